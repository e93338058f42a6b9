"""The card table's buttons: drawing and ending the turn, the tools, and sorting the hand."""

from functools import partial
from typing import Protocol

from bugbattle.cards.learning.turn import LearnersTurn
from bugbattle.cards.model import Action, Draw, End, Take
from bugbattle.client.cards.table.control_ids import UNDO, control_for
from bugbattle.client.cards.table.hand import ORDER_LABELS, Hand
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.phones import PLAY_WITH_PHONES
from bugbattle.engine.messages import Text, msg, msg_in


class Host(Protocol):
    """What the buttons need of the table's screen."""

    @property
    def turn(self) -> LearnersTurn: ...
    @property
    def my_turn(self) -> bool: ...
    @property
    def is_in_play(self) -> bool: ...
    @property
    def hint_refusal(self) -> Text | None: ...
    def refusal(self, action: Action) -> Text | None: ...
    def undo_refusal(self) -> Text | None: ...
    def submit(self, action: Action) -> None: ...
    def ask_for_hint(self) -> None: ...
    def undo(self) -> bool: ...
    def show_rules(self) -> None: ...
    def open_menu(self) -> None: ...


def draw_actions(ui: Ui, host: Host, room: Box, pile: Box) -> None:
    ui.keep_clear(room)
    turn, table = host.turn, host.turn.view.table
    draw = Take() if table.facing_penalty and host.my_turn else Draw()
    no_card_lit = not (turn.may_have_a_play if turn.tutor.is_learning else turn.lit)
    # Translators: a button to take a penalty of this many cards.
    take = msg("Take {count}", count=table.penalty)
    draw_label = take if isinstance(draw, Take) else msg_in("card game", "Draw")
    buttons = (draw, draw_label, "cards", Input.DRAW_CARD), (End(), msg("End turn"), "check", Input.END_TURN)
    for (action, label, icon, key), box in zip(buttons, room.rows(2, 10), strict=True):
        refusal = host.refusal(action)
        # Between turns the focus rests on End turn, where a stray key press does no harm.
        is_idle_focus = isinstance(action, End) and host.is_in_play
        ui.button(
            label,
            box,
            partial(host.submit, action),
            primary=no_card_lit and not refusal,
            default=not (turn.may_have_a_play or refusal) if host.my_turn else is_idle_focus,
            icon=icon,
            refusal=refusal,
            hotkey=key,
            id=control_for(action),
        )
    press, refusal = partial(host.submit, draw), host.refusal(draw)
    ui.add(Control("Draw pile", pile, press, refusal, focusable=False, label=draw_label))


def draw_puzzles_undo(ui: Ui, host: Host, box: Box) -> None:
    """A double-click takes back only one card, since going back twice costs a star."""
    ui.button(
        msg("Undo"), box, host.undo, id=UNDO, icon="undo", refusal=host.undo_refusal(), hotkey=Input.TAKE_BACK
    )


def draw_tools(ui: Ui, host: Host, room: Box, *, with_undo: bool) -> None:
    first, second, rules, menu = room.columns(4, 10)
    hint = first if with_undo else second
    ui.icon_button(msg("Hint"), "hint", hint, host.ask_for_hint, refusal=host.hint_refusal, hotkey=Input.HINT)
    if with_undo:
        refusal, key = host.undo_refusal(), Input.TAKE_BACK
        ui.icon_button(
            msg("Undo"), "undo", second, host.undo, id=UNDO, refusal=refusal, hotkey=key, repeats=True
        )
    ui.icon_button(msg("Rules"), "help", rules, host.show_rules, hotkey=Input.SHOW_RULES)
    ui.icon_button(msg("Menu"), "menu", menu, host.open_menu)


def draw_onlookers_tools(ui: Ui, host: Host, show_log: Callback, invite_phones: Callback | None) -> None:
    phones, log, rules, menu = ui.box.inset(20, 16).place(4 * 52 + 3 * 10, 52, 1, 0).columns(4, 10)
    if invite_phones:
        ui.icon_button(PLAY_WITH_PHONES, "phone", phones, invite_phones)
    ui.icon_button(msg("Recent plays"), "log", log, show_log, hotkey=Input.SHOW_LOG)
    ui.icon_button(msg("Rules"), "help", rules, host.show_rules, hotkey=Input.SHOW_RULES)
    ui.icon_button(msg("Menu"), "menu", menu, host.open_menu)


def draw_sort(ui: Ui, hand: Hand, box: Box) -> None:
    label, sort = ORDER_LABELS[hand.order or "color"], hand.sort_next_way
    icon = "sort" if ui.measure(label, 14) < box.w - 44 else None
    ui.button(label, box, sort, id="Sort", icon=icon, hotkey=Input.SORT_HAND, size=16, repeats=True)
