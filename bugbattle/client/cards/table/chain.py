"""The latest turn's chain, laid out in a row with the reason for each link."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.sums import SUM_REASONS
from bugbattle.cards.wording import explain
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import CREAM, INK, SUN, TINTS, Weight
from bugbattle.engine.messages import Text, joined, sign

BIG_CHAIN = 5  # cards, from which a chain is celebrated

_CARD = 46
_WORDS, _SIGN = 92, 36  # the width of a link with its reason in words, and with only a sign for it
_ICONS = {"species": "bug", "wild": "star", "king": "crown", "after-king": "crown"}


class Link(NamedTuple):
    card: Card
    on: Card
    reason: str
    turn: int  # the table's count of turns, which tells one chain from the next

    @property
    def why(self) -> Text:
        return explain(self.reason, self.card, self.on)


def _widths(links: int, room: float) -> list[int]:
    """For as many of the last links as fit. The latest ones get words, as far as there is room."""
    spare = room - 24 - _CARD - (_WORDS - _SIGN)
    shown = min(links, int(spare // (_CARD + _SIGN)))
    in_words = min(shown, 1 + int((spare - shown * (_CARD + _SIGN)) // (_WORDS - _SIGN)))
    return [_SIGN] * (shown - in_words) + [_WORDS] * in_words


def chain_box(links: int, lane: Box) -> Box:
    return lane.place(24 + _CARD + sum(width + _CARD for width in _widths(links, lane.w)), lane.h)


def render_chips(cards: Iterable[Card], scale: float) -> Iterator[object]:
    return (faces.numbered_chip(card, round(_CARD * scale)) for card in cards)


@recorded
def draw_chain(canvas: Canvas, links: tuple[Link, ...], lane: Box) -> None:
    box, widths = chain_box(len(links), lane), _widths(len(links), lane.w)
    big, links = len(links) >= BIG_CHAIN, links[-len(widths) :]
    if big:
        canvas.glow(box, 16, reach=4)
    canvas.rounded(box, INK, 16, SUN if big else CREAM)
    first, rest = box.inset(12, 4).cut_left(_CARD)
    canvas.stamp(faces.numbered_chip(links[0].on, canvas.px(_CARD)), first.center)
    for link, width in zip(links, widths, strict=True):
        reason, rest = rest.cut_left(width)
        card, rest = rest.cut_left(_CARD)
        color = SUN if link is links[-1] else CREAM
        canvas.icon("right", reason.at(0.5, 0.88), 14, color)
        words = reason.inset(3, 0).cut_bottom(12)[1]
        if width == _WORDS:
            canvas.paragraph(link.why, words, 14, color, Weight.BLACK, "center", down=0.5)
        else:
            _draw_sign(canvas, link, words)
        canvas.stamp(faces.numbered_chip(link.card, canvas.px(_CARD)), card.center)


def _draw_sign(canvas: Canvas, link: Link, box: Box) -> None:
    signs: dict[str, Text] = {
        **{
            reason: joined("", [sign(operator), str(number)])
            for reason, (operator, number) in SUM_REASONS.items()
        },
        "same-number": "=",
        "first-letter": f"{link.card.first_letter.upper()}–",
        "last-letter": f"–{link.card.last_letter.upper()}",
    }
    if link.reason in signs:
        canvas.text(signs[link.reason], box.inset(-2), 18, CREAM, Weight.BLACK, "center")
    elif link.reason == "color":
        canvas.symbol(TINTS[link.card.color], box.center, 22)
    else:
        canvas.icon(_ICONS[link.reason], box.center, 22, CREAM)
