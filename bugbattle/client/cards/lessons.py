"""The tutorial: short lessons from assets/lessons/, played on the real table under the real rules."""

from functools import partial

from msgspec import Struct

from bugbattle.cards.deck import standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Action, Play
from bugbattle.cards.scenario import Position, parse_step
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.board import Board
from bugbattle.client.cards.table.screen import CardTable, label_of
from bugbattle.client.common.course import Course, Tile
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.screen import MenuItem
from bugbattle.client.shell.profiles import Profile
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.files import asset
from bugbattle.session.session import Session

FORMAT = 1
_NAMES = ("You", "Dot", "Flit", "Hop")


class Step(Struct, forbid_unknown_fields=True):
    """One move, by whichever seat's turn it is. Its words stay up until a later step has others."""

    do: str
    say: str = ""


class Lesson(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    picture: str  # a card
    position: Position
    steps: list[Step]
    moral: str


class _Course(Struct):
    format: int
    lessons: list[Lesson]


def read_lessons() -> list[Lesson]:
    course: _Course = read_json(asset("lessons", "cards.json"), _Course, FORMAT)
    return course.lessons


class LessonList(Course):
    def __init__(self, window: Window) -> None:
        self.lessons, cards = read_lessons(), {card.name: card for card in standard_deck()}
        pictured = [(lesson, cards[lesson.picture]) for lesson in self.lessons]
        tiles = [Tile(one.id, one.title, faces.picture_of(card), TINTS[card.color]) for one, card in pictured]
        super().__init__(window, "Learn to play", tiles)

    def lesson_screen(self, index: int) -> "LessonTable":
        return LessonTable(self.window, self.lessons, index)


class LessonTable(CardTable):
    """The learner has seat 0. The lesson moves for the others, and turns down moves that leave its path."""

    def __init__(self, window: Window, lessons: list[Lesson], index: int) -> None:
        self.lessons, self.index, self.lesson = lessons, index, lessons[index]
        setup, state = self.lesson.position.build()
        super().__init__(window, Session.staged(CARDS, setup, state, _NAMES[: setup.seats]))
        self._finished = False

    @property
    def people(self) -> tuple[int, ...]:
        return (0,)

    @property
    def profile(self) -> Profile:
        return Profile()

    @property
    def wanted(self) -> Action | None:
        steps = self.lesson.steps
        return parse_step(steps[self.latest.entries].do) if self.latest.entries < len(steps) else None

    @property
    def prompt(self) -> str:
        return "Follow the lesson"

    def refusal(self, action: Action) -> str | None:
        wanted = self.wanted
        if wanted is None:
            return "This lesson is over."
        refusal = super().refusal(action)
        if refusal is None and label_of(action) != label_of(wanted):
            return f"That is allowed, but this lesson asks for something else. {self.put_in_words(wanted)}"
        return refusal

    def submit(self, action: Action, seat: int | None = None) -> None:
        if isinstance(self.wanted, Play) and action != self.wanted:
            self.window.sounds.play("refuse")
            self.window.toast(f"Good try! {self.put_in_words(self.wanted)}")
        else:
            super().submit(action, seat)

    def ask_for_hint(self) -> None:
        self.advise(self.wanted)

    def undo_refusal(self) -> str | None:
        return "Nothing can go wrong in a lesson. The menu lets you start it again."

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.ready or not self.on_top or self._finished:
            return
        if self.wanted is None:
            self._finished = True
            self.window.sounds.play("right")
            self.window.settings.lessons_done.add(self.lesson.id)
            self.window.save_settings()
        elif self.latest.waiting_for != self.people:
            self.act(self.latest.waiting_for[0], self.wanted)

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem("Start again", "again", partial(self._go_to, self.index))]

    def ask_to_leave(self) -> None:
        self.close()

    def draw_corner(self, ui: Ui, board: Board) -> None:
        # The words move on when the table has caught up with the step before.
        reached = self.latest.entries - (bool(self.latest.entry) and self.animating and not self.my_turn)
        said = [step.say for step in self.lesson.steps[: reached + 1] if step.say]
        words, corner = self.lesson.moral if self._finished else said[-1], board.layout.log
        w = min(470, board.layout.mat.x - corner.x - 14)
        panel = Box(corner.x, corner.y, w, ui.height(words, w - 40, 21) + (154 if self._finished else 84))
        ui.panel(panel, radius=22)
        heading, body = panel.inset(20, 16).cut_top(36, gap=6)
        title = "Well done!" if self._finished else f"{self.index + 1}. {self.lesson.title}"
        ui.text(
            title,
            heading,
            26,
            GOOD if self._finished else INK,
            Weight.BLACK,
            icon="check" if self._finished else "learn",
        )
        ui.paragraph(words, body, 21)
        if self._finished:
            back, onward = body.cut_bottom(54)[0].moved(0, -4).cut_left(130, gap=12)
            last = self.index + 1 == len(self.lessons)
            ui.button("Lessons", back, self.close)
            if last:
                ui.button("Main menu", onward, self.window.go_home, primary=True, icon="home")
            else:
                ui.button(
                    "Next lesson", onward, partial(self._go_to, self.index + 1), primary=True, icon="play"
                )

    def draw_verdict(self, ui: Ui, mat: Box) -> None:
        """The lesson's own panel says how it ended."""

    def _go_to(self, index: int) -> None:
        self.window.replace(self, LessonTable(self.window, self.lessons, index))
