"""The panels for a mission's goals, its triggers and its story."""

from functools import partial

from bugbattle.client.war.editor.edit_commands import DEPENDENTS_GONE
from bugbattle.client.war.editor.mission import kinds
from bugbattle.client.war.editor.mission.rows import Rows, goal_title
from bugbattle.client.war.editor.mission.slot import Slot
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.model import missions, references
from bugbattle.war.model.missions import Goal, Trigger

_STAGES = {stage: str(stage + 1) for stage in range(8)}


class FoldingList:
    """A list of which one item at a time shows its rows."""

    def __init__(self) -> None:
        self.open: int | None = None

    def toggle(self, index: int) -> None:
        self.open = None if self.open == index else index

    def draw(self, rows: Rows, root: Slot) -> None:
        raise NotImplementedError


class GoalsPanel(FoldingList):
    def draw(self, rows: Rows, root: Slot) -> None:
        mission, goals = root.mission, root / "goals"
        if not mission.goals:
            rows.column.note(rows.ui, msg("Without goals, the last side on the table wins."))
        for index in range(len(mission.goals)):
            remove = partial(self._remove, root, index)
            slot, is_open = goals / index, index == self.open
            rows.header(
                slot.id, goal_title(mission, index), partial(self.toggle, index), remove, is_open=is_open
            )
            if is_open:
                self._draw_goal(rows, slot)
        rows.add_from(
            goals, msg("Add a goal"), kinds.TASKS, missions.MAX_GOALS, partial(self._add, goals, bonus=False)
        )
        medal = partial(self._add, goals, bonus=True)
        rows.add_from(goals, msg("Add a medal"), kinds.TASKS, missions.MAX_GOALS, medal, "medal")

    def _draw_goal(self, rows: Rows, goal: Slot) -> None:
        rows.kind(goal / "task", msg("Task"), kinds.TASKS)
        rows.fields(goal / "task")
        rows.number(goal / "by_round", msg("By round"), zero=msg("No limit"))
        rows.reference(goal / "seat")
        rows.toggle(goal / "bonus", msg("Medal"), msg("It is not needed to win."))
        rows.stepper(
            goal / "stage", msg("Stage"), _STAGES, msg("It opens when the goals of earlier stages are met.")
        )
        rows.toggle(goal / "hidden", msg("Hidden"), msg("Only a trigger opens it."))
        rows.text(goal / "text", msg("Your own words for it"), missions.MAX_LINE)
        rows.column.row(4)

    def _add(self, goals: Slot, task: missions.Task, *, bonus: bool) -> None:
        self.open = len(goals.value)
        goals.append(Goal(task, next(iter(goals.mission.players), 0), bonus=bonus))

    def _remove(self, root: Slot, index: int) -> None:
        self.open = None
        triggers = len(root.mission.triggers)
        root.set(references.without_goal(root.mission, index))
        if len(root.mission.triggers) < triggers:
            root.commands.refuse(DEPENDENTS_GONE)


class TriggersPanel(FoldingList):
    def draw(self, rows: Rows, root: Slot) -> None:
        triggers = root / "triggers"
        if not triggers.value:
            rows.column.note(
                rows.ui, msg("A trigger makes something happen in the battle: an ambush, a line, a gift.")
            )
        for index, trigger in enumerate(root.mission.triggers):
            slot, is_open = triggers / index, index == self.open
            title = msg("{number}. {kind}", number=index + 1, kind=kinds.CONDITIONS[type(trigger.when)].label)
            rows.header(
                slot.id, title, partial(self.toggle, index), partial(triggers.remove, index), is_open=is_open
            )
            if is_open:
                self._draw_trigger(rows, slot)
        ask = partial(self._ask_for_effect, rows, triggers)
        rows.add_from(triggers, msg("Add a trigger"), kinds.CONDITIONS, missions.MAX_TRIGGERS, ask)

    def _draw_trigger(self, rows: Rows, trigger: Slot) -> None:
        rows.kind(trigger / "when", msg("When"), kinds.CONDITIONS)
        rows.fields(trigger / "when")
        effects = trigger / "then"
        for index, effect in enumerate(effects.value):
            remove = partial(effects.remove, index) if len(effects.value) > 1 else None
            rows.header(
                (effects / index).id,
                msg("Then: {effect}", effect=kinds.EFFECTS[type(effect)].label),
                None,
                remove,
            )
            rows.fields(effects / index)
        add = partial(_append, rows, effects)
        rows.add_from(effects, msg("And then…"), kinds.EFFECTS, missions.MAX_EFFECTS, add)

    def _ask_for_effect(self, rows: Rows, triggers: Slot, when: missions.Condition) -> None:
        def add(effect: missions.Effect) -> None:
            self.open = len(triggers.value)
            _focus_words(rows, triggers / self.open / "then" / 0, effect)
            triggers.append(Trigger(when, (effect,)))

        rows.window.push(rows.kind_menu(triggers, msg("What happens then?"), kinds.EFFECTS, add))


def draw_story(rows: Rows, root: Slot) -> None:
    _draw_lines(rows, root / "briefing", msg("Briefing"))
    _draw_lines(rows, root / "epilogue", msg("After a win"))


def _draw_lines(rows: Rows, lines: Slot, heading: Text) -> None:
    rows.column.heading(rows.ui, heading)
    for index in range(len(lines.value)):
        title = msg_in("of a briefing", "Line {number}", number=index + 1)
        rows.header((lines / index).id, title, None, partial(lines.remove, index))
        rows.fields(lines / index)

    def add() -> None:
        _append(rows, lines, kinds.new(missions.Say, lines.commands))

    rows.add(lines, msg("Add a line"), missions.MAX_LINES, add)


def _append(rows: Rows, effects: Slot, effect: missions.Effect) -> None:
    _focus_words(rows, effects / len(effects.value), effect)
    effects.append(effect)


def _focus_words(rows: Rows, slot: Slot, effect: missions.Effect) -> None:
    """A new line is typed at once, and its letters must not pick tools."""
    if isinstance(effect, missions.Say):
        rows.ui.controls.focus((slot / "text").id)
