"""The card that passes a shared screen to the next person."""

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text, msg

EVERYONE_ELSE = msg("Everyone else, look away!")


def draw_handover(
    ui: Ui, room: Box, look: Look, label: Text, reveal: Callback, note: Text = EVERYONE_ELSE
) -> None:
    """Shown in place of a secret, until its owner asks to see it."""
    panel = room.place(560, 190, down=0.8)
    ui.panel(panel, radius=26)
    ui.area("Handover", panel)
    avatar, content = panel.inset(24, 18).moved(0, -2).cut_left(120, gap=20)
    heading, content = content.cut_top(44)
    button, line = content.cut_bottom(60, gap=8)
    draw_avatar(ui, look, avatar.center, 120)
    ui.text(msg("Pass to {name}", name=look.name), heading, 32, weight=Weight.BLACK, align="center")
    ui.text(note, line, 19, QUIET, align="center")
    ui.button(label, button, reveal, primary=True, icon="eye")
