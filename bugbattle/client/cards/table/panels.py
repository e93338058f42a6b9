"""The panels that lie on the table between turns and between hands."""

from collections.abc import Sequence

from bugbattle.client.cards.table.scene import Scene
from bugbattle.client.common.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui


def draw_cover(ui: Ui, hand: Box, seat: int, name: str, uncover: Callback) -> None:
    """Stands in for a hand on a shared screen, until its owner has taken over."""
    panel = hand.place(560, 190, down=0.8)
    ui.panel(panel, radius=26)
    avatar, content = panel.inset(24, 18).moved(0, -2).cut_left(120, gap=20)
    heading, content = content.cut_top(44)
    button, note = content.cut_bottom(60, gap=8)
    draw_avatar(ui, seat, avatar.center, 120)
    ui.text(f"Pass to {name}", heading, 32, weight=Weight.BLACK, align="center")
    ui.text("Everyone else, look away!", note, 19, QUIET, align="center")
    ui.button("Show my cards", button, uncover, primary=True, icon="eye")


def draw_verdict(
    ui: Ui, mat: Box, scene: Scene, names: Sequence[str], hands_to_win: int, deal: Callback | None
) -> None:
    """Who won the hand. `deal` is given if the next dealer is at this screen."""
    assert scene.verdict
    winner = scene.verdict.winner
    panel = Box.around(mat.at(0.5, 0.98), 660 if deal else 560, 104)
    ui.panel(panel, radius=26)
    avatar, words = panel.inset(16, 14).moved(0, -2).cut_left(76, gap=14)
    if deal:
        button, words = words.cut_right(150, gap=12)
        ui.button("Deal", button.inset(0, 8), deal, primary=True, icon="cards")
    heading, detail = words.cut_top(44)
    if winner is None:
        ui.icon("cards", avatar.center, 60)
        ui.text("Nobody wins this hand", heading, 30, weight=Weight.BLACK)
        ui.text("No one can go on, and it is a tie.", detail, 18, QUIET)
    else:
        draw_avatar(ui, winner, avatar.center, 76)
        ui.text(f"{names[winner]} wins the hand!", heading, 30, weight=Weight.BLACK)
        tally = f"That makes {scene.table.won[winner]} of {hands_to_win}."
        ui.text(
            "No one can go on: the fewest cards win." if scene.verdict.blocked else tally, detail, 18, QUIET
        )
