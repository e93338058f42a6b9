"""The card table's screen: its controls, and what the near player may do with them."""

import contextlib
from collections.abc import Iterator
from functools import partial

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.turn import LearnersTurn
from bugbattle.cards.model import Action, Deal, End, Miss, Play, TurnEnded, View
from bugbattle.cards.rules.honors import honors
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.rules.turn_order import next_turn
from bugbattle.cards.wording import instruction
from bugbattle.client.cards.coaching.explanation import Explanation
from bugbattle.client.cards.coaching.tutor import SeatTutor
from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.cards.result import HonorsResult
from bugbattle.client.cards.rulebook import card_rulebook, puzzle_rulebook
from bugbattle.client.cards.table import buttons, panels
from bugbattle.client.cards.table.before_play import BeforePlay
from bugbattle.client.cards.table.big_screen import BigScreen
from bugbattle.client.cards.table.board import Board
from bugbattle.client.cards.table.hand import Hand, HandCard
from bugbattle.client.cards.table.hint import CardHint
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.cards.table.look_for import draw_look_for
from bugbattle.client.cards.table.podium import draw_podium, podium_box
from bugbattle.client.cards.table.prompts import LogDialog
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.people.handover import draw_handover
from bugbattle.client.common.people.seating import Look, looks_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.recording import Recording
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.result import outcome_aloud
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, in_turn, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update

_AUTO_END = 0.9  # seconds in which to see a drawn card, or to take a play back


class CardTable(MatchScreen[View, Action]):
    music = "cards"
    hurries_for_phones = True

    def __init__(self, window: Window, session: Session, overlay: "Overlay[CardTable] | None" = None) -> None:
        super().__init__(window, session, overlay)
        self.scene = TableScene(window, self.rules, self.latest, self.people, self.name_of)
        self.hand = Hand(self._pick_up)
        self.scene.solo, self.hand.order = self.overlay.solo, None if self.overlay.solo else "color"
        self.near = self.people[0] if self.people else 0  # the seat at the bottom of the screen
        self.hint = CardHint(self)
        self._revealed: int | None = None  # on a shared screen: the seat that has asked to see its cards
        self._before_play = BeforePlay(window, self.rules.cards)
        self._tutors: dict[int, SeatTutor] = {}  # by seat
        # A resumed match does not say which of these cards were tried or hinted at before.
        self._held_before = {
            name for view in self.latest.views.values() for name in view.hand if self.latest.entries
        }
        self._background, self._big_screen = Recording(), BigScreen(self.scene)
        self._skipping = False  # the bots are playing out the hand unseen
        self._idle = 0.0  # seconds for which the near player has had nothing left to do

    # Who is playing

    @property
    def rules(self) -> CardRules:
        assert isinstance(self.latest.rules, CardRules)
        return self.latest.rules

    @property
    def names(self) -> list[Text]:
        return [seat.shown_name for seat in self.session.seats]

    @property
    def looks(self) -> list[Look]:
        return self.overlay.looks(looks_of(self.session.seats, self.rules.teams.numbers))

    @property
    def view(self) -> View:
        view: View = self.latest.views.get(self.near, self.latest.views[None])
        return view

    @property
    def tutor(self) -> SeatTutor:
        if self.near not in self._tutors:
            tutor = self._tutors[self.near] = SeatTutor(self, self.near, self.rules.matcher, self.rules.house)
            tutor.follow((self.latest.match, self.view.table.hand_number))
            for held in self._held_before.intersection(self.view.hand):
                tutor.coach.aided(self.rules.cards[held])
            self.overlay.set_up(tutor)
        return self._tutors[self.near]

    @property
    def turn(self) -> LearnersTurn:
        """The table as the near player is shown it."""
        return LearnersTurn(self.tutor, self.rules, self.view)

    @property
    def hand_hidden(self) -> bool:
        """Whether the near hand lies face down."""
        if self.scene.open_hands:
            return False
        return self._revealed != self.near if len(self.people) > 1 else not self.people

    @property
    def my_turn(self) -> bool:
        """Whether the near player may act. They need not wait for their own last card to land."""
        if (
            self.overlay.watching
            or self.near not in self.people
            or self.near not in self.latest.waiting_for
            or self.view.table.hand_over
        ):
            return False
        passed_on = any(isinstance(event, TurnEnded) for event in self.latest.events)
        return not self.animating or (self.latest.actor == self.near and not passed_on)

    @property
    def is_in_play(self) -> bool:
        """Whether the near player still has turns to come in this hand."""
        return not (self.scene.hand_result or self.scene.place_of(self.near))

    @property
    def hint_refusal(self) -> Text | None:
        cannot_act = None if self.my_turn and not self.hand_hidden else self.refusal(End())
        return self.overlay.hint_refusal or cannot_act or self.turn.hint_refusal

    @property
    def prompt(self) -> Text:
        """What there is to do now, in a few words."""
        table = self.view.table
        if self.overlay.prompt:
            return self.overlay.prompt
        if table.hand_over:
            return msg("The hand is over")
        if self.scene.place_of(self.near):
            return msg("Has finished")
        if self.overlay.watching:
            return msg("Has the turn") if self.scene.table.turn.seat == self.near else msg("Is waiting")
        if not self.my_turn or self.hand_hidden:
            return (
                msg("Get ready")
                if self.near in (next_turn(self.view.table).next_seat, *self.latest.waiting_for)
                else msg("Watch and wait")
            )
        return self.turn.prompt

    @property
    def narration(self) -> Text:
        return self.overlay.narration(self._own_narration() if self.ready else "")

    def _own_narration(self) -> Text:
        table, turn = self.view.table, self.turn
        if self.scene.hand_result and not self.latest.result:
            winners = [] if table.hand_winner is None else [table.hand_winner]
            return in_turn(self.prompt, outcome_aloud(self.session, winners))
        if not self.my_turn or self._has_nothing_left_to_do:
            return ""
        if self.hand_hidden:
            return in_turn(self.name_of(self.near), msg("Your turn!"))
        has_begun = table.turn.played or table.turn.drew
        # What to look for is the same in every turn, so it is said only in the first round.
        is_news = turn.tutor.is_helping(table.turns) or not (has_begun or table.turns >= self.rules.seats)
        return in_turn("" if has_begun else msg("Your turn!"), self.prompt, turn.advice if is_news else "")

    def refusal(self, action: Action) -> Text | None:
        return self.overlay.refusal(action, self._own_refusal(action))

    def _own_refusal(self, action: Action) -> Text | None:
        if not self.people:
            return msg("You are watching this match.")
        if self.scene.hand_result:
            return msg("This hand is over.")
        if self.scene.place_of(self.near):
            return msg("You are out until the next hand.")
        if not self.my_turn:
            return msg("Wait for your turn.")
        if self.hand_hidden:
            return msg("Turn your cards over first.")
        if isinstance(action, Play):
            return self.rules.card_refusal(self.view.table, self.view.hand, action.card)
        return self.rules.turn_refusal(self.view.table, action)

    def perform(self, update: Update[View]) -> Script:
        self.hint.clear()
        for tutor in self._tutors.values():
            tutor.follow((update.match, update.views[None].table.hand_number))
        self._idle, self._skipping = 0, self._skipping and not update.views[None].table.hand_over
        self.scene.people, self.scene.has_phones = self.people, bool(self.phone_seats)
        if self.people and self.near not in self.people:
            self.near = self.people[0]
        if self.near not in update.waiting_for or update.views[None].table.hand_over:
            self._revealed = None
        elif update.actor != self.near:
            self.controls.rest()  # the turn brings new tips for whatever the pointer was left on
        yield from self.scene.perform(update)
        turn = self.scene.table.turn.seat
        if turn in self.people and not self.scene.hand_result:
            self.near = turn

    def clear_log(self) -> None:
        self.scene.log.clear()

    def update_match(self, seconds: float) -> None:
        with self.unwatched() if self._skipping else contextlib.nullcontext():
            super().update_match(seconds)
        if suggestion := self.hint.poll():
            action = self.turn.hinted(suggestion)
            self.hint.show(action)
            self.window.voice.guide(instruction(action, self.rules.cards, self.names))
        self.guided = self.tutor.guided
        if self.on_top and self.my_turn and not self.hand_hidden:
            self.tutor.thinking += seconds
        self._idle = self._idle + seconds if self._has_nothing_left_to_do else 0
        if self._idle >= _AUTO_END / self.window.settings.speed:
            self._idle = 0
            self.submit(End())

    def idle_work(self) -> Iterator[object]:
        """While skipping, take the bots' moves as fast as they come, and not one a frame."""
        while self._skipping and not self.paused:
            with self.unwatched():
                self.finish_animation()
                self.take_update()
            self.session.wait(0.001)
            self.redraw()
            yield None

    @property
    def _has_nothing_left_to_do(self) -> bool:
        """Not after an undo, which it would cancel, and not in a lesson, which teaches End turn."""
        wanted = self.window.settings.auto_end_turn and self.overlay.coached and not self.latest.afresh
        able = self.on_top and self.ready and not self.session.link.problem
        return wanted and able and not self.turn.may_have_a_play and not self.refusal(End())

    def result_screen(self, result: Result) -> Screen:
        return HonorsResult(
            self.window,
            self.session,
            result,
            honors(self.session.updates.past_events()),
            teams=self.rules.teams.numbers,
        )

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(msg("Rules"), "help", self.show_rules),
            MenuItem(msg("Field guide"), "book", self._show_field_guide),
        ]

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        if self.people or self.overlay.watching:
            self._draw_from_near_seat(ui)
        else:
            dealer = next(
                (seat for seat in self.latest.waiting_for if not self.session.seats[seat].bot), None
            )
            self._big_screen.draw_table(ui, self.looks, self._motion, self.decor, dealer)
            buttons.draw_onlookers_tools(
                ui, self, self._show_log, None if self.offline else self.invite_phones
            )
            ui.floating = True
        self.draw_problem(ui)

    def _draw_from_near_seat(self, ui: Ui) -> None:
        self.hand.dots = self.scene.dots = self.tutor.coach.counts_dots
        board = self._board(ui)
        heading = msg("Your turn!") if self.my_turn and len(self.people) == 1 else self.name_of(self.near)
        on_podium = self.scene.hand_result and not self.overlay.has_panel and not self.showing_result
        podium = podium_box(board.layout.mat, self.rules.seats) if on_podium else None
        own = heading, self.prompt, podium

        def paint(canvas: Canvas) -> None:
            self._board(canvas).draw_middle()
            self._board(canvas).plates.draw(*own)

        spin = board.progress if self.scene.effects.turning else None
        self._background.draw(ui, (self.scene.revision, spin, self.near, self.looks, own), paint)
        ui.keep_clear(*board.to_match)
        ui.keep_readable(board.layout.pile.box, *(plate.inset(-20, 0) for plate in board.layout.plates))
        board.draw_race(ui)
        self.overlay.draw_marks(ui)
        self._draw_buttons(ui, board)
        if not (podium and podium.overlap(board.layout.log)):
            self._draw_corner(ui, board)
        self._draw_hand(ui, board.layout.hand, [*board.to_match, *board.layout.plates])
        if podium:
            self._draw_hand_result(ui, board.layout.mat)
        ui.floating = True
        board.draw_effects(self.hand.poses)
        board.render_ahead(ui)
        for seat, name in enumerate(self.names):
            if self.scene.open_hands and seat != self.near:
                look = Control(f"Cards of {name}", board.plates.box(seat).inset(0, -22).moved(0, -22))
                if ui.add(look) and self.scene.hands[seat]:
                    board.draw_open_hand(seat)
        self.hint.draw(ui, self.rules.cards, self.names)

    @property
    def _motion(self) -> float | None:
        return None if self.window.reduced_motion else self.progress

    def _board(self, canvas: Canvas) -> Board:
        return Board(canvas, self.scene, self.looks, self.near, self._motion, self.decor)

    def _draw_corner(self, ui: Ui, board: Board) -> None:
        if self.overlay.has_panel:
            corner = board.layout.log
            self.overlay.draw_panel(ui, corner._replace(w=board.layout.mat.x - corner.x - 14))
            return
        board.draw_log(ui, self._show_log)

    def _show_log(self) -> None:
        self.window.push(LogDialog(self.window, self.scene, self.names))

    def _draw_hand_result(self, ui: Ui, mat: Box) -> None:
        dealer = next((seat for seat in self.latest.waiting_for if seat in self.people), None)
        deal = None if dealer is None or self.overlay.watching else partial(self.submit, Deal(), dealer)
        ui.area("Podium", podium_box(mat, self.rules.seats))
        draw_podium(ui, mat, self.scene, self.looks, deal)

    def _draw_buttons(self, ui: Ui, board: Board) -> None:
        layout = board.layout
        count, actions = layout.actions.place(layout.actions.w, 236, down=1).cut_top(96, gap=12)
        board.draw_turn_count(count)
        self.overlay.draw_actions(
            ui, actions, partial(buttons.draw_actions, ui, self, actions, layout.pile.box)
        )
        buttons.draw_tools(ui, self, layout.tools, with_undo=not self.overlay.solo)
        if self.people and self.hand.order:
            buttons.draw_sort(ui, self.hand, layout.own.place(layout.own.w, 44, down=1))

    def _draw_hand(self, ui: Ui, area: Box, taken: list[Box]) -> None:
        arriving = self.scene.effects.arriving.get(self.near, 0)
        if (place := self.scene.place_of(self.near)) and not (
            self.scene.hand_result or self.overlay.has_panel
        ):
            panels.draw_out(ui, area, self.look_of(self.near), place, *self._offer_to_skip())
            return
        if self.hand_hidden:
            if self.my_turn:
                draw_handover(ui, area, self.look_of(self.near), msg("Show my cards"), self._reveal_hand)
            else:
                self.hand.draw_backs(ui, area, self.scene.counts[self.near] - arriving, self.decor.back)
            return
        turn, names = self.turn, self.scene.hands[self.near]
        hand = [
            HandCard.of(
                card,
                turn.offer(card, self.refusal(Play(card.name)), my_turn=self.my_turn),
                arriving=index >= len(names) - arriving,
            )
            for index, card in enumerate(turn.faces(names))
        ]
        # The focus must not give away a card that does not glow.
        offered = (held.card for held in hand if self.my_turn and (held.playable or turn.must_search))
        self.hand.default = self.hand.first(offered)
        self.hand.naming = "ends" if self.tutor.profile.learning.name_cards else "full"
        self.hand.draw(ui, area, hand)
        if self.my_turn:
            draw_look_for(ui, turn, area.at(0.5, -0.02), taken)

    def _offer_to_skip(self) -> tuple[Callback | None, Text]:
        """The leader's screen sets the bots' pace, so only it can hurry them."""
        seats = self.session.seats
        if self.overlay.watching or any(not seats[seat].bot for seat in self.scene.table.playing):
            return None, msg("The others play on for their places.")
        if self._skipping or self.view.table.hand_over:
            return None, msg("The bots are finishing the hand…")
        if not self.session.link.leading:
            return None, msg(
                "Only bots are left. {name} can skip to the end.",
                name=self.session.table.shown_name(self.session.table.leader),
            )
        return partial(setattr, self, "_skipping", True), msg("Only bots are left.")

    # Acting

    def submit(self, action: Action, seat: int | None = None) -> None:
        self.finish_animation()
        self.controls.focus(None)
        if not self.act(self.near if seat is None else seat, action):
            self.scene.released_at, self.scene.found = None, ""

    def ask_for_hint(self) -> None:
        self.overlay.give_hint(partial(self.hint.request, partial(self.request_hint, self.near)))

    def undo(self) -> bool:
        self.finish_animation()
        return super().undo()

    def _reveal_hand(self) -> None:
        self._revealed = self.near
        self.controls.focus(None)

    def show_rules(self) -> None:
        rulebook = puzzle_rulebook if self.overlay.solo else card_rulebook
        self.window.push(rulebook(self.window, tuple(self.rules.cards.values()), self.rules.house))

    def _show_field_guide(self) -> None:
        self.window.push(FieldGuide(self.window, tuple(self.rules.cards.values())))

    def _pick_up(self, card: Card, pose: CardPose) -> None:
        """`pose` is where the card's flight to the discards will start."""

        turn = self.turn

        def play(action: Play) -> None:
            self.scene.released_at, self.scene.found = pose, turn.found(card)
            self.submit(action)

        def miss() -> None:
            turn.tutor.missed(turn.view.table.turns)
            self.submit(Miss())

        self.finish_animation()
        if card.name in turn.view.playable:
            self._before_play.ask(card, turn.view, turn.tutor, self.looks, play, miss)
        else:
            explanation = Explanation(self.window, turn.top, card, *turn.missed(card), turn.tutor.miss_cost)
            miss()
            self.window.sounds.play("wrong")
            self.window.push(explanation)
