"""A line that a bug speaks."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import QUIET, TINTS, Tint, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.effects import Speech
from bugbattle.engine.messages import content, msg
from bugbattle.war.model.missions import Say
from bugbattle.war.model.races import Kind, drawn_as
from bugbattle.war.wording.goal_words import speaker_name

_WIDTH, _FACE = 640, 84
_COLORS = ("gold", "green", "orange", "brown")


def tint_of(line: Say) -> Tint:
    """A character has one color everywhere, which is not that of the first two sides."""
    return TINTS[_COLORS[sum(map(ord, line.name or line.speaker)) % len(_COLORS)]]


def draw(ui: Ui, room: Box, speech: Speech, kinds: Sequence[Kind], go_on: Callback) -> None:
    line, width = content(speech.line.text), min(_WIDTH, room.w)
    box = room.place(width, max(ui.height(line, width - _FACE - 50, 20) + 62, _FACE + 28), down=1)
    ui.panel(box, radius=22)
    ui.add(Control("Speech", box, go_on, focusable=False))
    face, rest = box.inset(18, 12).cut_left(_FACE, gap=14)
    heading, words = rest.cut_top(28)
    ui.avatar(drawn_as(speech.line.speaker, kinds), tint_of(speech.line), face.center, _FACE)
    ui.text(speaker_name(speech.line), heading, 19, weight=Weight.BLACK)
    ui.text(msg("Click to go on"), heading, 14, QUIET, align="right")
    ui.paragraph(line, words, 20)
