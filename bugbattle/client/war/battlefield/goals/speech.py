"""A line that a bug speaks."""

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import QUIET, TINTS, Tint, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import content, msg
from bugbattle.war.model.missions import Say
from bugbattle.war.model.races import drawn_as
from bugbattle.war.model.state import Setup
from bugbattle.war.wording.goal_words import speaker_name

_FACE = 80
_COLORS = ("gold", "green", "orange", "brown")  # not those of the first two sides
_SPARE_COLORS = ("black", "yellow")
_HEROES = ("Pip", "Granny Nettle")  # untranslated: the campaign's, who never give up their colors


def tint_of(line: Say, setup: Setup) -> Tint:
    triggers = setup.mission.triggers if setup.mission else ()
    lines = [effect for trigger in triggers for effect in trigger.then if isinstance(effect, Say)]
    lines += (*setup.story.briefing, *setup.story.epilogue) if setup.story else ()
    return TINTS[_colors({_character(each) for each in (line, *lines)})[_character(line)]]


def draw_portrait(ui: Ui, line: Say, setup: Setup, center: Point, size: float) -> None:
    ui.avatar(drawn_as(line.speaker, setup.kinds), tint_of(line, setup), center, size)


def draw(ui: Ui, strip: Box, line: Say, setup: Setup, go_on: Callback) -> None:
    """In the strip under the table, where it hides no bug."""
    text = content(line.text)
    box = strip.place(strip.w, max(ui.height(text, strip.w - _FACE - 42, 19) + 42, strip.h), down=1)
    ui.panel(box, radius=22)
    ui.add(Control("Speech", box, go_on, focusable=False))
    face, rest = box.inset(14, 8).cut_left(_FACE, gap=14)
    heading, words = rest.cut_top(24)
    draw_portrait(ui, line, setup, face.moved(0, -2).center, _FACE)
    ui.text(speaker_name(line), heading, 18, weight=Weight.BLACK)
    ui.text(msg("Click to go on"), heading, 14, QUIET, align="right")
    ui.paragraph(text, words, 19)


def _character(line: Say) -> str:
    return line.name or line.speaker


def _colors(names: set[str]) -> dict[str, str]:
    """A name has its color in every mission, unless another one there has taken it."""
    colors: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (name not in _HEROES, name)):
        usual = _COLORS[sum(map(ord, name)) % len(_COLORS)]
        free = (color for color in (usual, *_SPARE_COLORS, *_COLORS) if color not in colors.values())
        colors[name] = next(free, usual)
    return colors
