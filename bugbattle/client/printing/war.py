"""War of Bugs on paper: each race's team, what all players share, and the rules."""

from collections.abc import Sequence

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import (
    CREAM,
    INK,
    PAPER,
    PLUM,
    SUN,
    TINTS,
    WHITE,
    Tint,
    Weight,
    mix,
)
from bugbattle.client.printing import badges, outlines, war_rules
from bugbattle.client.printing.pdf_writer import SHEET, PdfWriter, Picture, Size, blank, picture
from bugbattle.client.war.board import pieces
from bugbattle.client.war.board.sites import site_picture
from bugbattle.client.war.board.wording import bug_title
from bugbattle.engine.messages import content, msg
from bugbattle.war.model.maps import SITE, Suggested
from bugbattle.war.model.races import Kind, Race
from bugbattle.war.wording.talents import talents_of

DICE_CARD = (32, 44)
COIN = (21, 21)
STEP = Suggested().step

_BASES = (1, 1, 1, 2, 2, 2, 3, 3)  # by tier
_PLACES = (1, 1, 1, 1, 2, 2, 2, 3, 3)
_STEPS_A_STRIP = 7
_TAB = 12  # of a strip of the ruler, which is glued under the next one
_STRIP = (_STEPS_A_STRIP * STEP + _TAB, 20)
_BUG = (40, 56)  # the size that a bug's card is designed at


def lay_out(writer: PdfWriter, teams: Sequence[tuple[Race, Tint]], *, low_ink: bool = False) -> None:
    for race, tint in teams:
        writer.begin(content(race.name))
        sites = {tier: _site(tier, tint, race.art, low_ink) for tier in {0, *_BASES}}
        writer.cards([sites[tier] for tier in (0, *_BASES)], SITE)
        for size in dict.fromkeys(kind.size for kind in race.bugs):
            kinds = [kind for kind in race.bugs if kind.size == size]
            writer.cards(
                [card for kind in kinds for card in [_bug(kind, tint, low_ink)] * _copies(kind)], size
            )
    # Translators: this says what a printed page holds, at its foot.
    writer.begin(msg("for all players"))
    writer.cards([_site(tier, None, "", low_ink) for tier in _PLACES], SITE)
    writer.cards([_dice_card(low_ink)] * 12, DICE_CARD)
    writer.cards([_coin(1, low_ink)] * 27 + [_coin(5, low_ink)] * 9, COIN)
    longest = max(kind.move for race, _ in teams for kind in race.bugs)
    writer.cards([_strip(first, low_ink) for first in range(0, max(longest, 1), _STEPS_A_STRIP)], _STRIP)
    writer.begin(msg("the rules"))
    writer.text_sheet(war_rules.rule_sheet(low_ink=low_ink))


def _copies(kind: Kind) -> int:
    """How many to print: two rows of a cheap bug, since armies have many, and one row of any other."""
    return min(SHEET[0] // kind.size[0], 6) * (2 if kind.price <= 2 else 1)


def _framed(
    size: Size, unit: float, border: str, inside: str, radius: float, low_ink: bool
) -> tuple[Canvas, Box]:
    """An empty card, and the room inside its border."""
    canvas = blank(size, unit, WHITE if low_ink else border)
    face = canvas.box.inset(9)
    if low_ink:
        canvas.rounded(face.inset(-3), None, radius, border, 2.5)
    else:
        canvas.rounded(face, inside, radius)
    return canvas, face


def _stamp(canvas: Canvas, drawing: Surface, box: Box, low_ink: bool) -> None:
    canvas.stamp(outlines.sketch(drawing) if low_ink else drawing, box.center)


def _bug(kind: Kind, tint: Tint, low_ink: bool) -> Picture:
    """A printed bug. Unlike a piece on the screen, it also shows its move and price."""
    unit = min(kind.size[0] / _BUG[0], kind.size[1] / _BUG[1]) / 4
    canvas, face = _framed(kind.size, unit, tint.main, mix(CREAM, tint.light, 0.12), 12, low_ink)
    stats, rest = face.inset(3).cut_bottom(44)
    name, portrait = rest.cut_bottom(24)
    drawing = portrait.cut_top(20)[1]
    _stamp(canvas, art.picture(pieces.portrait(kind), canvas.rect(drawing).size, tint), drawing, low_ink)
    words = bug_title(kind)
    canvas.text(
        words,
        name,
        min(19, 19 * name.w / max(1, canvas.measure(words, 20, Weight.BLACK))),
        INK,
        Weight.BLACK,
        "center",
    )
    corner, price = portrait.cut_top(30)[0].cut_left(30)
    canvas.symbol(tint, corner.center, 27)
    badges.draw_coin(canvas, price.place(30, 30, 1), kind.price, low_ink=low_ink)
    if low_ink:
        canvas.text(outlines.color_word(tint), corner.moved(0, 22)._replace(w=60), 10, weight=Weight.BLACK)
    for place, talent in enumerate(talents_of(kind), start=1):
        canvas.disc(corner.moved(27 * place, 0).center, 24, INK)
        canvas.icon(talent.icon, corner.moved(27 * place, 0).center, 17, CREAM)
    boxes = [cell.place(38, 38) for cell in stats.columns(3)]
    badges.draw_stats(canvas, boxes, (kind.move, kind.attack, kind.defence), low_ink)
    return picture(canvas)


def _site(tier: int, tint: Tint | None, race_art: str, low_ink: bool) -> Picture:
    canvas, face = _framed(SITE, 1 / 4, tint.main if tint else PAPER, CREAM, 14, low_ink)
    name, drawing = face.inset(6).cut_bottom(28)
    _stamp(canvas, site_picture(tier, canvas.px(drawing.h), tint, race_art), drawing, low_ink)
    if tint and low_ink:  # over the picture's own symbol, which has faded
        outlines.draw_color(canvas, tint, face.inset(6).place(78, 60, 0, 0))
    if tint is None:
        words = msg("Place for a base")
    else:
        words = msg("Base: earns {coins}", coins=tier) if tier else msg("Artefact")
    canvas.text(words, name, 21, weight=Weight.BLACK, align="center")
    return picture(canvas)


def _dice_card(low_ink: bool) -> Picture:
    """The bug side of a dice card. The other side stays blank."""
    canvas = blank(DICE_CARD, 1 / 4, WHITE if low_ink else PLUM)
    canvas.disc(canvas.box.center, 104, WHITE if low_ink else CREAM, PLUM if low_ink else None)
    _stamp(canvas, art.picture("species/ladybug", (canvas.px(88),) * 2, TINTS["red"]), canvas.box, low_ink)
    return picture(canvas)


def _coin(worth: int, low_ink: bool) -> Picture:
    canvas = blank(COIN, 1 / 4)
    color = SUN if worth == 1 else TINTS["orange"].light
    badges.draw_coin(canvas, canvas.box.inset(4), worth, color, low_ink=low_ink)
    return picture(canvas)


def _strip(first: int, low_ink: bool) -> Picture:
    """A length of the ruler, from the step `first` on."""
    canvas = blank(_STRIP, 1 / 4, WHITE if low_ink else PAPER)
    tab, tape = canvas.box.cut_right(4 * _TAB)
    canvas.text(msg("glue"), tab, 14, align="center")
    for index, step in enumerate(tape.columns(_STEPS_A_STRIP)):
        if not low_ink:
            canvas.rounded(step, SUN if (first + index) % 2 else mix(SUN, CREAM, 0.55), 0)
        canvas.text(str(first + index + 1), step.inset(8, 0).moved(0, 12), 36, INK, Weight.BLACK, "right")
        canvas.rounded(step.place(1.2, step.h, 1), INK, 0)
        for tick in step.columns(5)[1:]:
            canvas.rounded(tick.place(0.8, 13, 0, 0), INK, 0)
    return picture(canvas)
