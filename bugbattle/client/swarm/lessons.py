"""Swarm's lessons on screen. They follow the card game's in one list."""

from collections.abc import Callable, Sequence

from bugbattle.cards.lessons import CardLesson, with_own_bugs
from bugbattle.cards.lessons import lessons as card_lessons
from bugbattle.cards.wording import card_name
from bugbattle.client.cards.lessons import (
    GO_ON,
    card_lesson_screen,
    draw_lesson_panel,
    lesson_players,
    tile_for,
)
from bugbattle.client.common.course import Course
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lesson_overlay import LessonOverlay
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine.matches.match import Match
from bugbattle.engine.messages import Text, content, in_turn, locale, msg
from bugbattle.session.session import Session
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.lessons import LEARNER, SwarmLesson, lessons
from bugbattle.swarm.model import Action, Play
from bugbattle.swarm.scenario import parse_step


class CardCourse(Course):
    def __init__(self, window: Window, only: Sequence[str] = ()) -> None:
        """With all the lessons, or `only` those with these ids."""
        every: list[CardLesson | SwarmLesson] = [
            *map(with_own_bugs, card_lessons()),
            *map(with_own_bugs, lessons()),
        ]
        by_id = {lesson.id: lesson for lesson in every}
        self._lessons = [by_id[id_] for id_ in only] or every
        tiles = [tile_for(each.id, each.title, each.picture) for each in self._lessons]
        super().__init__(window, msg("Learn to play"), tiles)

    def lesson_screen(self, index: int) -> Screen:
        lesson = self._lessons[index]
        if isinstance(lesson, CardLesson):
            return card_lesson_screen(self, index, lesson)
        players = lesson_players(self, 2)
        session = Session.of_match(Match(SWARM, lesson.position.setup(locale()), 0), players, timed=False)
        return SwarmTable(self.window, session, SwarmLessonOverlay(self, index, lesson))


class SwarmLessonOverlay(LessonOverlay[SwarmTable]):
    """Allows only the lesson's throws, and lets the rival get in first where the lesson says so."""

    def __init__(self, course: Course, index: int, lesson: SwarmLesson) -> None:
        super().__init__(course, index)
        self.lesson, self.step = lesson, 0

    def _parsed(self, step: str) -> tuple[int, Action]:
        assert self.screen.session.table.match
        return parse_step(step, self.screen.session.table.match.state)

    def hint(self) -> Action | None:
        steps = self.lesson.steps
        return self._parsed(steps[self.step].do)[1] if self.step < len(steps) and self.screen.ready else None

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return (LEARNER,)

    def refusal(self, action: Play | None, usual: Text | None) -> Text | None:
        wanted = self.hint()
        if not isinstance(wanted, Play):
            return msg("This lesson is over.")
        if action and (action.card, action.pile) != (wanted.card, wanted.pile):
            card, top = (card_name(self.screen.rules.cards[name]) for name in (wanted.card, wanted.on))
            return msg("This lesson asks for the {card} on the {top}.", card=card, top=top)
        return usual

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        if rival := self.lesson.steps[self.step].rival_first:
            self.screen.session.act(*self._parsed(rival))
        self.step += 1
        return usual()

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        if self.step == len(self.lesson.steps) and not (self.solved or self.screen.scene.throws):
            self.finish(solved=True)

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)
        if self.solved:
            point_at(ui, GO_ON)
        elif isinstance(wanted := self.hint(), Play):
            point_at(
                ui, pile_id(wanted.pile) if self.screen.selected == wanted.slot else card_id(wanted.slot)
            )

    def narration(self, usual: Text) -> Text:
        return in_turn(msg("Well done!") if self.solved else "", self._words)

    def draw_panel(self, ui: Ui, room: Box) -> None:
        draw_lesson_panel(ui, room, self, content(self.lesson.title), self._words)

    @property
    def _words(self) -> Text:
        steps = self.lesson.steps
        return content(self.lesson.moral if self.solved else steps[min(self.step, len(steps) - 1)].say)
