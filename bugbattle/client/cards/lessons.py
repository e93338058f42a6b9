"""The card game's lessons on screen: the list, and the overlay that guides the learner at the real table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.lessons import LEARNER, CardLesson
from bugbattle.cards.model import Action, Play
from bugbattle.cards.wording import instruction
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.common.course import Course, Tile
from bugbattle.client.common.people.players import player_name
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lesson_overlay import LessonOverlay
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.matches.match import Match
from bugbattle.engine.messages import Text, content, in_turn, locale, msg
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.table.seats import bot_name

GO_ON = "Next lesson"  # untranslated: an id
_OVER = msg("This lesson is over.")


def tile_for(id_: str, title: str, picture: str) -> Tile:
    card = next(card for card in standard_deck() if card.name == picture)
    return Tile(id_, content(title), faces.picture_of(card), TINTS[card.color])


def lesson_players(course: Course, seats: int) -> list[Player]:
    return [
        Player(player_name(course.window), avatar=course.profile.avatar),
        *(Player(bot_name(seat)) for seat in range(1, seats)),
    ]


def card_lesson_screen(course: Course, index: int, lesson: CardLesson) -> Screen:
    setup = lesson.position.setup(locale())
    session = Session.of_match(Match(CARDS, setup, 0), lesson_players(course, setup.seats))
    return CardTable(course.window, session, CardLessonOverlay(course, index, lesson))


class CardLessonOverlay(LessonOverlay[CardTable]):
    """Plays the other seats' moves, and refuses the learner's moves that the lesson does not ask for."""

    prompt = msg("Follow the lesson")
    undo_refusal = msg("Nothing can go wrong in a lesson. The menu lets you start it again.")

    def __init__(self, course: Course, index: int, lesson: CardLesson) -> None:
        super().__init__(course, index)
        self.lesson = lesson
        self._focused_after: int | None = None  # the entries after which the focus last went with the hand

    @property
    def wanted(self) -> Action | None:
        return self.lesson.action_after(self.screen.latest.entries)

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return (LEARNER,)

    def refusal(self, action: Action, usual: Text | None) -> Text | None:
        wanted = self.wanted
        if wanted is None:
            return _OVER
        if usual is None and control_for(action) != control_for(wanted):
            advice = self._instruction(wanted)
            return msg("That is allowed, but this lesson asks for something else. {advice}", advice=advice)
        if usual and isinstance(action, Play) and self.course.profile.level and self.screen.my_turn:
            return msg("Not this one.")  # the usual reasons are of matches that a child may not have met
        return usual

    def act(self, action: Action, usual: Callable[[], Text | None]) -> Text | None:
        if isinstance(self.wanted, Play) and action != self.wanted:
            return msg("Good try! {advice}", advice=self._instruction(self.wanted))
        return usual()

    def _instruction(self, action: Action) -> Text:
        return instruction(action, self.screen.rules.cards, self.screen.names)

    def hint(self) -> Action | None:
        return self.wanted

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        table = self.screen
        if not table.ready or not table.on_top or self.solved:
            return
        if self.wanted is None:
            self.hint_refusal = _OVER
            self.finish(solved=True)
            table.controls.focus(GO_ON)
        elif table.latest.waiting_for != (LEARNER,):
            table.act(table.latest.waiting_for[0], self.wanted)
        elif self._focused_after != table.latest.entries:
            self._focused_after = table.latest.entries
            table.controls.focus(control_for(self.wanted))
            table.redraw()

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)
        if self.solved:
            point_at(ui, GO_ON)
        elif self.wanted and self.screen.my_turn and self.screen.ready:
            point_at(ui, control_for(self.wanted))

    def narration(self, usual: Text) -> Text:
        return in_turn(msg("Well done!") if self.solved else "", self._words)

    def draw_panel(self, ui: Ui, room: Box) -> None:
        draw_lesson_panel(ui, room, self, content(self.lesson.title), self._words)

    @property
    def _words(self) -> Text:
        table, lesson = self.screen, self.lesson
        # Keep the previous step's text while its move is still being animated.
        reached = table.latest.entries - (not table.latest.afresh and table.animating and not table.my_turn)
        return content(lesson.moral if self.solved else lesson.text_after(reached))


def draw_lesson_panel(ui: Ui, room: Box, overlay: LessonOverlay[Any], title: Text, words: Text) -> None:
    w = min(470, room.w)
    panel = Box(room.x, room.y, w, ui.height(words, w - 40, 21) + (154 if overlay.solved else 84))
    ui.panel(panel, radius=22)
    ui.keep_clear(panel)
    heading, body = panel.inset(20, 16).cut_top(36, gap=6)
    if overlay.solved:
        ui.text(msg("Well done!"), heading, 26, GOOD, Weight.BLACK, icon="check")
    else:
        numbered = msg("{number}. {title}", number=overlay.index + 1, title=title)
        ui.text(numbered, heading, 26, INK, Weight.BLACK, icon="learn")
    ui.paragraph(words, body, 21)
    if overlay.solved:
        back, onward = body.cut_bottom(54)[0].moved(0, -4).cut_left(130, gap=12)
        course, close = overlay.course, overlay.screen.close
        ui.button(course.back_label, back, close)
        if overlay.is_last:
            ui.button(course.end_label, onward, course.end, primary=True, icon="play", id=GO_ON)
        else:
            go_on = partial(overlay.go_to, overlay.index + 1)
            ui.button(msg("Next lesson"), onward, go_on, primary=True, icon="play", id=GO_ON)
