"""The panels shown between turns on a shared screen, and between hands."""

from collections.abc import Sequence

from bugbattle.cards.model import Deal
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import msg, msg_in


def draw_handover(ui: Ui, hand: Box, seat: int, name: str, reveal: Callback) -> None:
    """Shown in place of a hand on a shared screen, until its owner asks to see it."""
    panel = hand.place(560, 190, down=0.8)
    ui.panel(panel, radius=26)
    avatar, content = panel.inset(24, 18).moved(0, -2).cut_left(120, gap=20)
    heading, content = content.cut_top(44)
    button, note = content.cut_bottom(60, gap=8)
    draw_avatar(ui, seat, avatar.center, 120)
    ui.text(msg("Pass to {name}", name=name), heading, 32, weight=Weight.BLACK, align="center")
    ui.text(msg("Everyone else, look away!"), note, 19, QUIET, align="center")
    ui.button(msg("Show my cards"), button, reveal, primary=True, icon="eye")


def draw_hand_result(
    ui: Ui, mat: Box, scene: TableScene, names: Sequence[str], hands_to_win: int, deal: Callback | None
) -> None:
    """Who won the hand. `deal` is given if the next dealer is at this screen."""
    assert scene.hand_result
    winner = scene.hand_result.winner
    panel = Box.around(mat.at(0.5, 0.98), 660 if deal else 560, 104)
    ui.panel(panel, radius=26)
    avatar, words = panel.inset(16, 14).moved(0, -2).cut_left(76, gap=14)
    if deal:
        button, words = words.cut_right(150, gap=12)
        ui.button(
            msg_in("card game", "Deal"),
            button.inset(0, 8),
            deal,
            id=control_for(Deal()),
            primary=True,
            icon="cards",
        )
    heading, detail = words.cut_top(44)
    if winner is None:
        ui.icon("cards", avatar.center, 60)
        ui.text(msg("Nobody wins this hand"), heading, 30, weight=Weight.BLACK)
        ui.text(msg("No one can go on, and it is a tie."), detail, 18, QUIET)
    else:
        draw_avatar(ui, winner, avatar.center, 76)
        ui.text(msg("{name} wins the hand!", name=names[winner]), heading, 30, weight=Weight.BLACK)
        tally = msg("That makes {won} of {needed}.", won=scene.table.won[winner], needed=hands_to_win)
        ui.text(
            msg("No one can go on: the fewest cards win.") if scene.hand_result.blocked else tally,
            detail,
            18,
            QUIET,
        )
