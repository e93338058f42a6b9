"""What the bugs say before a mission, and its goals."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, PAPER, QUIET, WHITE, Weight
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.goals import speech
from bugbattle.client.war.campaign import medals
from bugbattle.engine.messages import Text, content, joined, msg, plural
from bugbattle.war.model.missions import Goal, Say
from bugbattle.war.model.state import Setup
from bugbattle.war.wording import goal_words

_FACE = 68
_GAP = 8
_TALLEST = 580


class Briefing(Dialog):
    def __init__(self, window: Window, setup: Setup, medals_won: Sequence[int]) -> None:
        super().__init__(window)
        self._setup, self._won = setup, medals_won

    def draw(self, ui: Ui) -> None:
        setup = self._setup
        lines = setup.story.briefing if setup.story else ()
        tasks, medal_tasks = _tasks_of(setup), medal_tasks_of(setup)
        aims = 34 + medals.ROW * (len(tasks) + len(medal_tasks)) + 44 * bool(medal_tasks) + 60
        height = min(max(lines_height(ui, lines, 600), aims), _TALLEST)
        button, body = self.frame(
            ui, content(setup.map.name), 1000 if lines else 460, height + 76
        ).cut_bottom(58, 18)
        aside, story = body.cut_right(380, gap=20) if lines else (body, body)
        if lines:
            draw_lines(ui, story, lines, setup)
        with ui.scrolling("Goals", aside, aims) as room:
            self._draw_aims(ui, room, tasks, medal_tasks)
        ui.button(msg("Let’s go!"), button.place(280, button.h), self.close, primary=True, icon="play")

    def _draw_aims(
        self, ui: Ui, box: Box, tasks: Sequence[tuple[int, Text]], medal_tasks: Sequence[Text]
    ) -> None:
        heading, box = box.cut_top(34)
        ui.text(msg("To win"), heading, 22, weight=Weight.BLACK)
        stages = sorted({stage for stage, _ in tasks})
        for stage, task in tasks:
            row, box = box.cut_top(medals.ROW)
            mark, words = row.cut_left(32, gap=10)
            if len(stages) > 1:
                ui.disc(mark.center, 30, GOOD, INK, 2)
                ui.text(str(stages.index(stage) + 1), mark, 18, WHITE, Weight.BLACK, "center")
            else:
                ui.icon("flag", mark.center, 24, GOOD)
            ui.paragraph(task, words, 17, down=0.5)
        limits, box = box.cut_top(60)
        ui.paragraph(_limits(self._setup), limits, 16, QUIET, down=0.3)
        if medal_tasks:
            heading, box = box.cut_top(34)
            ui.text(msg("Medals"), heading, 22, weight=Weight.BLACK)
            medals.draw_medal_list(ui, box, medal_tasks, self._won)


def medal_tasks_of(setup: Setup) -> list[Text]:
    return [_with_deadline(setup, goal) for goal in _players_goals(setup) if goal.bonus]


def _tasks_of(setup: Setup) -> list[tuple[int, Text]]:
    """What the players must do, each with its stage, in order."""
    goals = sorted(_players_goals(setup), key=lambda goal: goal.stage)
    tasks = [(goal.stage, _with_deadline(setup, goal)) for goal in goals if not (goal.bonus or goal.hidden)]
    if not any(goal.wins for goal in goals):
        tasks.insert(0, (0, msg("Be the last side on the table.")))
    return tasks


def _players_goals(setup: Setup) -> list[Goal]:
    assert setup.story
    assert setup.mission
    side = setup.alliances.of(setup.story.players[0])
    return [goal for goal in setup.mission.goals if goal.seat in side]


def lines_height(ui: Ui, lines: Sequence[Say], width: float) -> float:
    return sum(_height_of(ui, line, width) + _GAP for line in lines) - _GAP * bool(lines)


def draw_lines(ui: Ui, box: Box, lines: Sequence[Say], setup: Setup) -> None:
    with ui.scrolling("Lines", box, lines_height(ui, lines, box.w)) as room:
        for line in lines:
            row, room = room.cut_top(_height_of(ui, line, box.w), gap=_GAP)
            face, bubble = row.cut_left(_FACE, gap=10)
            speech.draw_portrait(ui, line, setup, face.center, _FACE)
            ui.rounded(bubble, PAPER, 14)
            name, words = bubble.inset(12, 6).cut_top(22)
            ui.text(goal_words.speaker_name(line), name, 16, QUIET, Weight.BLACK)
            ui.paragraph(content(line.text), words, 19)


def _height_of(ui: Ui, line: Say, width: float) -> float:
    return max(_FACE, ui.height(content(line.text), width - _FACE - 34 - SCROLLBAR, 19) + 36)


def _with_deadline(setup: Setup, goal: Goal) -> Text:
    task = goal_words.task_of(setup, goal)
    unsaid = goal_words.has_unsaid_deadline(goal)
    return msg("{goal} (by round {number})", goal=task, number=goal.by_round) if unsaid else task


def _limits(setup: Setup) -> Text:
    assert setup.story
    assert setup.mission
    rounds, throws = setup.round_limit, setup.mission.side(setup.story.players[0]).throws
    parts = [plural("You have {n} round.", "You have at most {n} rounds.", rounds)] if rounds else []
    if throws:
        numbers = joined(", ", map(str, throws[:rounds]))
        parts.append(msg("Your actions in each round: {numbers}.", numbers=numbers))
    return joined(" ", parts)
