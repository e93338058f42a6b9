"""War's lessons and challenges on screen: the list, and the overlay on the real battlefield."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from bugbattle.client.common.course import Course, Tile
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, GOOD, INK, NOTICE, QUIET, TEAMS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lesson_overlay import START_AGAIN, LessonOverlay
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.effects import Tumble
from bugbattle.client.war.battlefield.field.stacks import stacks_of
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.client.war.board.wording import bug_title
from bugbattle.engine.match import Match
from bugbattle.engine.messages import capitalized, content, msg
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.table.seats import STAND_IN
from bugbattle.session.update_feed import Update
from bugbattle.war.game import WAR
from bugbattle.war.missions.lessons import FLAG_RADIUS, LEARNER, lessons
from bugbattle.war.model.state import View

_BUTTON = 190


class WarCourse(Course):
    def __init__(self, window: Window) -> None:
        tiles = [
            Tile(one.id, content(one.title), art.species(one.picture), TEAMS[one.challenge], one.challenge)
            for one in lessons()
        ]
        super().__init__(window, msg("Bug school"), tiles)

    def lesson_screen(self, index: int) -> Battlefield:
        players = Player(str(msg("Blue"))), Player(str(msg("Red")), STAND_IN)
        session = Session.of_match(Match(WAR, lessons()[index].position.setup(), 0), players)
        return Battlefield(self.window, session, WarLessonOverlay(self, index))


class WarLessonOverlay(LessonOverlay[Battlefield]):
    """Shows the lesson's stages one after the other. The other side is the real bot."""

    hint_refusal = msg("A hint knows nothing of this lesson’s goal.")

    def __init__(self, course: Course, index: int) -> None:
        super().__init__(course, index)
        self.lesson = lessons()[index]
        self.stage = 0

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        screen, lesson = self.screen, self.lesson
        if isinstance(screen.scene.effect, Tumble) and self._is_over(screen.latest):
            screen.skip()  # the throws of turns that nobody will play
        battle = screen.scene.battle
        if self.solved is not None or not (screen.battle_input.in_turn or (screen.ready and battle.ending)):
            return
        if not lesson.stages[self.stage].met(lesson.position.ids, battle):
            if lesson.lost(battle):
                self.finish(solved=False)
        elif self.stage + 1 == len(lesson.stages):
            self.finish(solved=True)
        else:
            self.stage += 1
            screen.window.sounds.play("right")
            screen.redraw()

    def _is_over(self, update: Update[View]) -> bool:
        battle, lesson = update.views[None].battle, self.lesson
        solved = all(stage.met(lesson.position.ids, battle) for stage in lesson.stages[self.stage :])
        return self.solved is None and battle.turn.seat == LEARNER and (solved or lesson.lost(battle))

    def draw_panel(self, ui: Ui, room: Box) -> None:
        lesson, panel = self.lesson, room.inset(10, 0)
        ui.panel(panel, radius=20)
        buttons, body = panel.inset(18, 12).cut_right(_BUTTON, gap=16)
        heading, words = body.cut_top(32, gap=2)
        task = content(lesson.stages[self.stage].say)
        title, icon, color, text = {
            None: (content(lesson.title), "cup" if lesson.challenge else "learn", INK, task),
            True: (msg("Well done!"), "check", GOOD, content(lesson.moral)),
            False: (msg("Not this time"), "cross", NOTICE, msg("Try again. {task}", task=task)),
        }[self.solved]
        ui.text(title, heading, 24, color, Weight.BLACK, icon=icon)
        if self.solved is None:
            turn = min(self.screen.scene.battle.round, lesson.turns)
            ui.text(
                msg("Turn {turn} of {turns}", turn=turn, turns=lesson.turns),
                heading,
                17,
                QUIET,
                align="right",
            )
        ui.paragraph(text, words, 20 if ui.height(text, words.w, 20) <= words.h else 17)
        first, second = buttons.cut_bottom(4)[1].rows(2, 10)
        if self.solved and not self.is_last:
            go_on = partial(self.go_to, self.index + 1)
            ui.button(msg("Next"), first, go_on, primary=True, icon="play", size=21)
        else:
            again = partial(self.go_to, self.index)
            ui.button(START_AGAIN, first, again, primary=self.solved is False, icon="again", size=21)
        ui.button(self.course.title, second, self.screen.close, size=21)

    def draw_marks(self, ui: Ui) -> None:
        scene, camera = self.screen.scene, self.screen.camera_input.camera
        for stack in stacks_of(scene.battle) if scene.effect is None else ():
            if not stack.fans:  # a newcomer cannot yet tell an ant from a termite
                bug = stack.bugs[0]
                x, y = camera.to_screen((bug.x, bug.y + bug.size[1] / 2), bug.level)
                ui.pill(bug_title(scene.rules.kinds[bug.kind]), (x, y + 36), 13)
        for species, at in self.lesson.stages[self.stage].flags.items():
            center, across = camera.on_ground(at), 2 * FLAG_RADIUS * camera.zoom
            ring = Box.around(center, across, across * camera.relief.projection.depth)
            ui.stamp(_ring(ui.rect(ring).size, ui.scale), center)
            ui.icon("flag", center, across * 0.45, GOOD)
            label = capitalized(msg("{bug} goes here", bug=content(species)))
            ui.pill(label, (center[0], ring.y - 12), 14, CREAM, INK)


@cached_picture(megabytes=2)
def _ring(size: art.Size, scale: float) -> Surface:
    (w, h), edge = size, 4 * scale
    ring = f'<ellipse cx="{w / 2}" cy="{h / 2}" rx="{w / 2 - edge}" ry="{h / 2 - edge}" fill="none"'
    lines = (
        f'{ring} stroke="{color}" stroke-width="{width * scale}"/>'
        for color, width in ((WHITE, 7), (GOOD, 4))
    )
    return art.shapes("".join(lines), size)
