"""The card table: what the near player may do, and what happens when they do it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import quiz
from bugbattle.cards.model import Action, Deal, Draw, End, Play, Take, TurnEnded, View
from bugbattle.cards.rules import CardRules
from bugbattle.cards.wording import explain, power_text
from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.cards.learning import LearningDialog, QuizDialog
from bugbattle.client.cards.table import panels
from bugbattle.client.cards.table.board import Board
from bugbattle.client.cards.table.hand import Hand, Holding
from bugbattle.client.cards.table.layout import Pose
from bugbattle.client.cards.table.prompts import ColorPrompt, LogDialog, PlayerPrompt
from bugbattle.client.cards.table.rulebook import Rulebook
from bugbattle.client.cards.table.scene import Scene
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import CachedLayer, Canvas
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.inputs import Input
from bugbattle.client.kit.tips import SILENT, Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.profiles import Profile
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update


class CardTable(MatchScreen):
    def __init__(self, window: Window, session: Session, overlay: "Overlay[CardTable] | None" = None) -> None:
        super().__init__(window, session, overlay)
        self.scene = Scene(window, self.rules.cards, self.latest, self.people)
        self.hand = Hand(self._pick_up)
        self.near = self.people[0] if self.people else 0  # the seat at the bottom of the screen
        self._uncovered: int | None = None  # on a shared screen: the person who has asked to see their cards
        self._hint: Future[Action] | None = None
        self._advice: Action | None = None
        self._reviewed_turn = -1
        self._still = CachedLayer()

    # Who is playing

    @property
    def rules(self) -> CardRules:
        assert isinstance(self.latest.rules, CardRules)
        return self.latest.rules

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""
        return self.overlay.people(tuple(seat for seat in self.latest.views if seat is not None))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.session.seats]

    @property
    def view(self) -> View:
        view: View = self.latest.views.get(self.near, self.latest.views[None])
        return view

    @property
    def profile(self) -> Profile:
        own = self.people and self.overlay.counts
        return self.window.profiles.value.of(self.name_of(self.near)) if own else Profile()

    @property
    def covered(self) -> bool:
        """Whether the near hand lies face down."""
        if self.scene.open_hands:
            return False
        return self._uncovered != self.near if len(self.people) > 1 else not self.people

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
    def prompt(self) -> Text:
        """What there is to do now, in a few words."""
        table = self.view.table
        if self.overlay.prompt:
            return self.overlay.prompt
        if not (self.people or self.overlay.watching):
            return "You are watching"
        if table.hand_over:
            return "The hand is over"
        if self.overlay.watching:
            return "Has the turn" if self.scene.table.turn.seat == self.near else "Is waiting"
        if not self.my_turn or self.covered:
            return (
                "Get ready"
                if self.near in (self.view.next_seat, *self.latest.waiting_for)
                else "Watch and wait"
            )
        can_play = self.view.playable or not self.profile.learning.highlights
        if table.facing_penalty:
            return "Answer it or take it" if can_play else "Take the penalty"
        if table.turn.played or table.turn.drew:
            return "Play or end the turn" if can_play else "End your turn"
        return "Play a card or draw" if can_play else "No match: draw"

    def refusal(self, action: Action) -> Text | None:
        return self.overlay.refusal(action, self._own_refusal(action))

    def _own_refusal(self, action: Action) -> Text | None:
        if not self.people:
            return "You are watching this match."
        if self.scene.verdict:
            return "This hand is over."
        if not self.my_turn:
            return "Wait for your turn."
        if self.covered:
            return "Turn your cards over first."
        if isinstance(action, Play):
            return self.rules.card_refusal(self.view.table, self.view.hand, action.card)
        return self.rules.turn_refusal(self.view.table, action)

    def perform(self, update: Update) -> Script:
        self._hint = self._advice = None
        self.scene.people = self.people
        if self.people and self.near not in self.people:
            self.near = self.people[0]
        if self.near not in update.waiting_for or update.views[None].table.hand_over:
            self._uncovered = None
        yield from self.scene.perform(update)
        turn = self.scene.table.turn.seat
        if turn in self.people and not self.scene.verdict:
            self.near = turn

    def clear_log(self) -> None:
        self.scene.log.clear()

    def update_match(self, seconds: float) -> None:
        super().update_match(seconds)
        if self._hint and self._hint.done():
            hint, self._hint = self._hint, None
            self.advise(None if hint.exception() else hint.result())

    def menu_items(self) -> list[MenuItem]:
        window = self.window
        items = [
            MenuItem("Rules", "help", self._show_rules),
            MenuItem(
                "Field guide",
                "book",
                lambda: window.push(FieldGuide(window, tuple(self.rules.cards.values()))),
            ),
        ]
        if self.people and self.overlay.counts:
            items.append(
                MenuItem(
                    "Learning", "learn", lambda: window.push(LearningDialog(window, self.name_of(self.near)))
                )
            )
        return items

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        board = self._board(ui)
        own = "Your turn!" if self.my_turn and len(self.people) == 1 else self.name_of(self.near), self.prompt

        def paint(canvas: Canvas) -> None:
            self._board(canvas).draw_middle()
            self._board(canvas).draw_players(*own)

        spin = board.progress if self.scene.effects.turning else None
        self._still.draw(ui, (self.scene.revision, spin, self.near, self.names, own), paint)
        self._draw_actions(ui, board)
        self._draw_tools(ui, board)
        self._draw_corner(ui, board)
        self._draw_hand(ui, board.layout.hand)
        if self.scene.verdict and not self.overlay.has_panel:
            self._draw_verdict(ui, board.layout.mat)
        ui.floating = True
        board.draw_effects(self.hand.poses)
        for seat, name in enumerate(self.names):
            if self.scene.open_hands and seat != self.near:
                look = Control(f"Cards of {name}", board.plate(seat).inset(0, -22).moved(0, -22))
                if ui.add(look) and self.scene.hands[seat]:
                    board.draw_open_hand(seat)
        if self._advice and (target := ui.controls.all.get(control_for(self._advice))):
            ui.tooltip(Tip(self.put_in_words(self._advice), "Hint"), target.box)
        self.draw_problem(ui)

    def _board(self, canvas: Canvas) -> Board:
        progress = None if self.window.settings.reduced_motion else self.progress
        return Board(canvas, self.scene, self.names, self.near, progress)

    def _draw_corner(self, ui: Ui, board: Board) -> None:
        if self.overlay.has_panel:
            corner = board.layout.log
            self.overlay.draw_panel(ui, corner._replace(w=board.layout.mat.x - corner.x - 14))
            return
        log = LogDialog(self.window, self.scene, self.names)
        board.draw_log(ui, self.rules.house.hands_to_win, partial(self.window.push, log))

    def _draw_verdict(self, ui: Ui, mat: Box) -> None:
        dealer = next((seat for seat in self.latest.waiting_for if seat in self.people), None)
        deal = None if dealer is None or self.overlay.watching else partial(self.submit, Deal(), dealer)
        panels.draw_verdict(ui, mat, self.scene, self.names, self.rules.house.hands_to_win, deal)

    def _draw_actions(self, ui: Ui, board: Board) -> None:
        count, buttons = board.layout.actions.place(board.layout.actions.w, 236, down=1).cut_top(96, gap=12)
        board.draw_turn_count(count)
        first, second = buttons.rows(2, 10)
        table = self.view.table
        fetch = Take() if table.facing_penalty and self.my_turn else Draw()
        stuck = not self.view.playable or not self.profile.learning.highlights
        caption = f"Take {table.penalty}" if isinstance(fetch, Take) else "Draw"
        for action, box, icon, key in (
            (fetch, first, "cards", Input.DRAW_CARD),
            (End(), second, "check", Input.END_TURN),
        ):
            refusal = self.refusal(action)
            ui.button(
                caption if action is fetch else control_for(action),
                box,
                partial(self.submit, action),
                primary=stuck and not refusal,
                default=(not self.view.playable and not refusal) if self.my_turn else self._idle(action),
                icon=icon,
                refusal=refusal,
                hotkey=key,
                id=control_for(action),
            )
        pile = Control(
            "Draw pile",
            board.layout.pile.box,
            partial(self.submit, fetch),
            self.refusal(fetch),
            focusable=False,
        )
        ui.add(pile)

    def _idle(self, action: Action) -> bool:
        """Between turns the focus waits on End turn, where it is in nobody's way and can do no harm."""
        return isinstance(action, End) and not self.scene.verdict

    def _draw_tools(self, ui: Ui, board: Board) -> None:
        hint, undo, rules, menu = board.layout.tools.columns(4, 10)
        cannot_act = None if self.my_turn and not self.covered else self.refusal(End())
        ui.icon_button(
            "Hint",
            "hint",
            hint,
            partial(self.overlay.hint, self._ask_for_hint),
            refusal=cannot_act,
            hotkey=Input.HINT,
        )
        ui.icon_button("Undo", "undo", undo, self._undo, refusal=self.undo_refusal(), hotkey=Input.TAKE_BACK)
        ui.icon_button("Rules", "help", rules, self._show_rules, hotkey=Input.SHOW_RULES)
        ui.icon_button("Menu", "menu", menu, self.open_menu)
        if self.people:
            box = board.layout.own.place(board.layout.own.w, 44, down=1)
            caption = f"Sorted by {self.hand.order}"
            ui.button(
                caption, box, self.hand.sort_next_way, id="Sort", icon="sort", hotkey=Input.SORT_HAND, size=16
            )

    def _draw_hand(self, ui: Ui, area: Box) -> None:
        arriving = self.scene.effects.arriving.get(self.near, 0)
        if self.covered:
            if self.my_turn:
                panels.draw_cover(ui, area, self.near, self.name_of(self.near), self._uncover)
            else:
                self.hand.draw_backs(ui, area, self.scene.counts[self.near] - arriving)
            return
        learning, names = self.profile.learning, self.scene.hands[self.near]
        hand = [
            self._holding(name)._replace(arriving=index >= len(names) - arriving)
            for index, name in enumerate(names)
        ]
        # Without highlights, the focus must not give a playable card away either.
        offered = self.view.playable if learning.highlights else names
        self.hand.default = self.hand.first(self.rules.cards[name] for name in offered if self.my_turn)
        self.hand.naming = "ends" if learning.name_cards else "full"
        self.hand.draw(ui, area, hand)

    def _holding(self, name: str) -> Holding:
        card, learning = self.rules.cards[name], self.profile.learning
        refusal, power = self.refusal(Play(name)), power_text(card)
        if not self.my_turn or not learning.highlights:
            return Holding(card, None, refusal, Tip(power) if power else SILENT)
        reasons = self.view.playable.get(name)
        if refusal or not reasons:
            # No title: a taller tip would hide the top card, which is what this one is about.
            return Holding(card, bool(reasons), refusal)
        top = self.rules.cards[self.view.table.top]
        why = (
            "Can you tell why?"
            if learning.give_reasons and quiz.has_reason_to_ask(reasons)
            else explain(reasons[0], card, top)
        )
        return Holding(card, True, None, Tip(f"You can play it. {power}".strip(), why, verdict=True))

    def put_in_words(self, advice: Action) -> str:
        match advice:
            case Play(color=str(color)):
                return f"Play the {advice.card}, and name {color}."
            case Play(target=int(seat)):
                return f"Play the {advice.card}, and jump to {self.name_of(seat)}."
            case Play():
                return f"Play the {advice.card}."
        return {Draw: "Draw a card.", Take: "Take the penalty."}.get(type(advice), "End your turn.")

    # Acting

    def submit(self, action: Action, seat: int | None = None) -> None:
        self.finish_animation()
        self.controls.focus(None)
        if not self.act(self.near if seat is None else seat, action):
            self.scene.released_at = None

    def _ask_for_hint(self) -> None:
        self._hint = self._hint or self.session.request_hint(self.near)

    def advise(self, action: Action | None) -> None:
        self._advice = action
        self.controls.focus(control_for(action) if action else None)
        self.redraw()

    def _undo(self) -> None:
        self.finish_animation()
        self.undo()

    def _uncover(self) -> None:
        self._uncovered = self.near
        self.controls.focus(None)

    def _show_rules(self) -> None:
        self.window.push(Rulebook(self.window, tuple(self.rules.cards.values()), self.rules.house))

    def _pick_up(self, card: Card, pose: Pose) -> None:
        """Ask this player's questions about a card, then for its choice, and then play it."""
        self.finish_animation()
        table = self.view.table
        review = self._reviewed_turn != table.turns
        self._reviewed_turn = table.turns
        top, reasons = self.rules.cards[table.top], self.view.playable[card.name]
        questions = quiz.before_playing(card, top, reasons, self.profile, self.rules.cards, review=review)

        def play(action: Play) -> None:
            self.scene.released_at = pose
            self.submit(action)

        if questions:
            self.window.push(
                QuizDialog(self.window, self.profile, questions, partial(self._choose_for, card, play))
            )
        else:
            self._choose_for(card, play)

    def _choose_for(self, card: Card, play: Callable[[Play], None]) -> None:
        counts = self.view.counts
        others = {seat: (name, counts[seat]) for seat, name in enumerate(self.names) if seat != self.near}
        if card.power == "hunter":
            hand = [self.rules.cards[name] for name in self.view.hand]
            self.window.push(ColorPrompt(self.window, hand, lambda color: play(Play(card.name, color=color))))
        elif card.power == "jump" and len(others) > 1:
            self.window.push(
                PlayerPrompt(self.window, others, lambda seat: play(Play(card.name, target=seat)))
            )
        else:
            play(Play(card.name, target=next(iter(others)) if card.power == "jump" else None))


def control_for(action: Action) -> str:
    """The id of the control that does this."""
    if isinstance(action, Play):
        return action.card
    return {Draw: "Draw", Take: "Take the penalty", End: "End turn", Deal: "Deal"}[type(action)]
