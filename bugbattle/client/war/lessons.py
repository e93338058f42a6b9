"""The tutorial and the challenges, played on the real battlefield against the real bot."""

from functools import partial

from bugbattle.client.common.course import Course, Tile
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, GOOD, INK, NOTICE, QUIET, TEAMS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.screen import MenuItem
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.field.stacks import stacks_of
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.game import Result
from bugbattle.session.session import Session
from bugbattle.session.table.seats import STAND_IN, Seat
from bugbattle.war.game import WAR
from bugbattle.war.missions.lessons import FLAG_RADIUS, lessons
from bugbattle.war.missions.position import Skirmish

_BUTTON = 190


class School(Course):
    def __init__(self, window: Window) -> None:
        tiles = [
            Tile(one.id, one.title, art.species(one.picture), TEAMS[1 if one.challenge else 0], one.challenge)
            for one in lessons()
        ]
        super().__init__(window, "Bug school", tiles)

    def lesson_screen(self, index: int) -> "LessonField":
        return LessonField(self.window, index)


class LessonField(Battlefield):
    no_hints = "A hint knows nothing of this lesson’s goal."

    def __init__(self, window: Window, index: int) -> None:
        self.index, self.lesson = index, lessons()[index]
        self.skirmish = Skirmish(self.lesson.position)
        self.stage = 0
        self.solved: bool | None = None
        setup, state = self.skirmish.rules.setup, self.skirmish.state
        super().__init__(window, Session.staged(WAR, setup, state, ["Blue"], [Seat("Red", bot=STAND_IN)]))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        battle = self.scene.battle
        if self.solved is not None or not (self.battle_input.in_turn or (self.ready and battle.ending)):
            return
        if self.lesson.stages[self.stage].met(self.skirmish, battle):
            self.window.sounds.play("right")
            self._next_stage()
        elif self.lesson.lost(battle):
            self.window.sounds.play("wrong")
            self.solved = False
            self.redraw()

    def conclude(self, result: Result) -> None:
        """The lesson's own panel says how it ended."""

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem("Start again", "again", partial(self._go_to, self.index))]

    def ask_to_leave(self) -> None:
        self.close()

    def advice_height(self, ui: Ui, width: float) -> float:
        return 150

    def draw_advice(self, ui: Ui, box: Box) -> None:
        lesson, panel = self.lesson, box.inset(10, 0)
        ui.panel(panel, radius=20)
        buttons, body = panel.inset(18, 12).cut_right(_BUTTON, gap=16)
        heading, words = body.cut_top(32, gap=2)
        title, icon, color, text = {
            None: (lesson.title, "cup" if lesson.challenge else "learn", INK, lesson.stages[self.stage].say),
            True: ("Well done!", "check", GOOD, lesson.moral),
            False: ("Not this time", "cross", NOTICE, f"Try again. {lesson.stages[self.stage].say}"),
        }[self.solved]
        ui.text(title, heading, 24, color, Weight.BLACK, icon=icon)
        if self.solved is None:
            ui.text(
                f"Turn {min(self.scene.battle.round, lesson.turns)} of {lesson.turns}",
                heading,
                17,
                QUIET,
                align="right",
            )
        ui.paragraph(text, words, 20 if ui.height(text, words.w, 20) <= words.h else 17)
        first, second = buttons.cut_bottom(4)[1].rows(2, 10)
        if self.solved and self.index + 1 < len(lessons()):
            ui.button("Next", first, partial(self._go_to, self.index + 1), primary=True, icon="play", size=21)
        else:
            again = partial(self._go_to, self.index)
            ui.button("Start again", first, again, primary=self.solved is False, icon="again", size=21)
        ui.button("Bug school", second, self.close, size=21)

    def draw_goal(self, ui: Ui) -> None:
        camera = self.viewer.camera
        for stack in stacks_of(self.scene.battle) if self.scene.effect is None else ():
            if not stack.fans:  # a newcomer cannot yet tell an ant from a termite
                below = camera.card((stack.x, stack.y), stack.bugs[0].size).at(0.5, 1)
                name = self.scene.rules.kinds[stack.bugs[0].kind].name
                ui.pill(name.capitalize(), (below[0], below[1] + 22), 13)
        for name, at in self.lesson.stages[self.stage].flags.items():
            center, across = camera.to_screen(at), 2 * FLAG_RADIUS * camera.zoom
            ui.disc(center, across, None, WHITE, 7)
            ui.disc(center, across - 3, None, GOOD, 4)
            ui.icon("flag", center, across * 0.45, GOOD)
            ui.pill(f"{name.capitalize()} goes here", (center[0], center[1] - across / 2 - 8), 14, CREAM, INK)

    def _next_stage(self) -> None:
        if self.stage + 1 < len(self.lesson.stages):
            self.stage += 1
        else:
            self.solved = True
            self.window.settings.lessons_done.add(self.lesson.id)
            self.window.save_settings()
        self.redraw()

    def _go_to(self, index: int) -> None:
        self.window.replace(self, LessonField(self.window, index))
