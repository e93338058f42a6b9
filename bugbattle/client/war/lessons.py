"""War's lessons and challenges on screen: the list, and the overlay on the real battlefield."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.course import Course, Tile
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, QUIET, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lesson_overlay import START_AGAIN, LessonOverlay
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.field.stacks import stacks_of
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.client.war.board.wording import bug_title
from bugbattle.engine.matches.match import Match
from bugbattle.engine.messages import Text, content, joined, msg
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.table.seats import STAND_IN
from bugbattle.war.game import WAR
from bugbattle.war.missions.lessons import LEARNER, lessons
from bugbattle.war.wording import goal_words

_BUTTON = 190


class WarCourse(Course):
    guided = False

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
    """Shows the text of the lesson's present goal. The other side is the real bot."""

    hint_refusal = msg("A hint knows nothing of this lesson’s goal.")

    def __init__(self, course: Course, index: int) -> None:
        super().__init__(course, index)
        self.lesson = lessons()[index]

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        if self.solved is None and self.screen.ready and (ending := self.screen.scene.battle.ending):
            self.finish(solved=ending.winner == LEARNER)

    def draw_panel(self, ui: Ui, room: Box) -> None:
        lesson, panel = self.lesson, room.inset(10, 0)
        ui.panel(panel, radius=20)
        buttons, body = panel.inset(18, 12).cut_right(_BUTTON, gap=16)
        heading, words = body.cut_top(32, gap=2)
        scene = self.screen.scene
        index, task = self._instruction()
        title, icon, color, text = {
            None: (content(lesson.title), "cup" if lesson.challenge else "learn", INK, task),
            True: (msg("Well done!"), "check", GOOD, content(lesson.moral)),
            False: (msg("Not this time"), "cross", NOTICE, msg("Try again. {task}", task=task)),
        }[self.solved]
        ui.text(title, heading, 24, color, Weight.BLACK, icon=icon)
        if self.solved is None:
            setup = scene.rules.setup
            turn = msg("Turn {turn} of {turns}", turn=scene.battle.round, turns=setup.round_limit)
            progress = goal_words.progress_words(setup, scene.battle, index)
            ui.text(joined(" · ", [progress, turn]) if progress else turn, heading, 17, QUIET, align="right")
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

    def _instruction(self) -> tuple[int, Text]:
        """The latest goal that has a text of its own, with its index."""
        index, text = max((index, goal.text) for index, goal, _ in self.screen.scene.goals() if goal.text)
        return index, content(text)
