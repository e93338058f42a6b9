"""The frame of a full-screen menu."""

from bugbattle.client.common.backgrounds import draw_meadow
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import Text, msg_in

_TITLE_ROOM = 680  # between the buttons at the ends of the heading


class Page(Screen):
    def frame(self, ui: Ui, title: Text) -> Box:
        """Draw the meadow, the title and the way back. Returns the 1200 x 680 units for the content."""
        draw_meadow(ui)
        heading, content = ui.box.place(1200, 764).cut_top(72, gap=12)
        width = ui.measure(title, 48, Weight.BLACK)
        ui.title(title, heading.center, 48 * min(1, _TITLE_ROOM / max(1, width)))
        ui.keep_readable(heading.place(min(width, _TITLE_ROOM), 48))
        ui.button(msg_in("to the screen before", "Back"), heading.place(140, 54, 0), self.back, icon="left")
        return content

    @staticmethod
    def corner(content: Box) -> Box:
        """The room for a button at the heading's right end."""
        return Box(content.right - 240, content.y - 77, 240, 58)
