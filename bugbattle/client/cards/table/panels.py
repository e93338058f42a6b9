"""The panel that takes the place of the near player's hand once they have finished."""

from bugbattle.client.cards.table.podium import draw_medal
from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text, msg


def draw_out(ui: Ui, hand: Box, look: Look, place: int, skip: Callback | None, note: Text) -> None:
    """Shown to a player who has gone out while the others play on. `skip` is given if it can be used."""
    panel = hand.place(560, 190, down=0.8)
    ui.panel(panel, radius=26)
    medal, content = panel.inset(24, 18).moved(0, -2).cut_left(120, gap=20)
    heading, content = content.cut_top(44)
    draw_medal(ui, place, medal.center, 110)
    ui.text(msg("{name} has finished!", name=look.name), heading, 32, weight=Weight.BLACK, align="center")
    if skip:
        button, content = content.cut_bottom(60, gap=8)
        ui.button(msg("Skip to the end"), button, skip, primary=True, icon="fast-forward")
    ui.paragraph(note, content, 19, QUIET, align="center", down=0.5)
