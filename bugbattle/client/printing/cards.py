"""Bug Battle on paper: the deck, its backs and the rules."""

import math

from pygame import Surface

from bugbattle.cards.deck import HAND_SIZES, Deck, size_of
from bugbattle.cards.examples import matching_pairs, power_cards
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import MATCH_RULES, explain, penalty_answers
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, QUIET, Weight
from bugbattle.client.printing import leaflet
from bugbattle.client.printing.pdf_writer import PIXELS_PER_MM, PdfWriter, Picture, blank, picture
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, msg

CARD = (58, 84)  # nine fit a page of either paper

_WIDTH = round(CARD[0] * PIXELS_PER_MM)


def lay_out(pdf: PdfWriter, deck: Deck, *, backs: bool) -> None:
    fronts = [front for card in deck for front in [_trimmed(faces.face(card, _WIDTH))] * card.copies]
    if backs:
        pdf.begin(msg("print on both sides, turned on the long edge"))
        pdf.two_sided(fronts, _trimmed(faces.back(_WIDTH)), CARD, bleed=CREAM)
    else:
        pdf.begin(msg("the cards"))
        pdf.cards(fronts, CARD)
    pdf.begin(msg("the rules"))
    pdf.text_sheet(rule_sheet(deck))


def _trimmed(card: Surface) -> Picture:
    """The card without its dark outline, on which uneven cutting would make each card recognizable."""
    canvas = blank(CARD, CARD[0] / faces.WIDTH, CREAM)
    canvas.stamp(card, canvas.box.center)
    canvas.rounded(canvas.box.inset(-4.5), None, 22, CREAM, 9)
    return picture(canvas)


def rule_sheet(deck: Deck) -> Canvas:
    canvas, room = leaflet.headed(msg("Bug Battle"), _subtitle(size_of(deck)))
    left, right = room.columns(2, 30)
    answer = msg(
        "You may answer with {answers} that follows the top card, and go on with your turn. "
        "Or draw the whole penalty, and then take a normal turn.",
        answers=penalty_answers(deck),
    )
    penalties = [(msg("Facing a penalty"), [answer])] * any(card.power == "penalty" for card in deck)
    left = leaflet.passages(canvas, _HAND_RULES, left)
    right = leaflet.passages(canvas, [*_TURN_RULES, *penalties], right)
    room = room.cut_top(max(left.y, right.y) - room.y)[1]
    room = _draw_pairs(
        canvas, deck, leaflet.heading(canvas, msg("A card follows in any one of these ways"), room)
    )
    if any(card.power for card in deck):
        _draw_powers(canvas, deck, leaflet.heading(canvas, msg("Powers"), room))
    return canvas


def _subtitle(cards: int) -> Text:
    most = min(MAX_SEATS, (cards - 1) // min(HAND_SIZES))
    if most > 2:
        return msg(
            "For 2 to {most} players, with {cards} cards. Be the first to play all of yours.",
            most=most,
            cards=cards,
        )
    return msg("For 2 players, with {cards} cards. Be the first to play all of yours.", cards=cards)


def _draw_pairs(canvas: Canvas, deck: Deck, room: Box) -> Box:
    pairs = {why: pair for why, pair in matching_pairs(deck).items() if pair and HouseRules().allows(why)}
    rows = math.ceil(len(pairs) / 5)
    grid, room = room.cut_top(136 * rows, gap=6)
    for (reason, (top, card)), cell in zip(pairs.items(), grid.grid(5, rows), strict=False):
        title, rest = cell.inset(0, 3).cut_top(24)
        why, cards = rest.cut_bottom(24)
        canvas.text(MATCH_RULES[reason][0], title, 17, weight=Weight.BLACK, align="center")
        for shown, across in ((top, 0.255), (card, 0.745)):
            canvas.stamp(faces.tile(shown, 106, 106, canvas.scale * 0.72), cards.at(across, 0.5))
        canvas.icon("right", cards.center, 14)
        canvas.text(explain(reason, card, top), why, 15, QUIET, align="center")
    return room


def _draw_powers(canvas: Canvas, deck: Deck, room: Box) -> None:
    cells = room.cut_top(min(room.h, 310))[0].grid(3, 2, 10)
    for (card, title, words), cell in zip(power_cards(deck), cells, strict=False):
        face, rest = cell.cut_left(92, gap=10)
        canvas.stamp(faces.face(card, canvas.px(92)), face.place(92, 92 * faces.ASPECT, down=0).center)
        name, body = rest.cut_top(26)
        canvas.text(title, name, 18, weight=Weight.BLACK)
        canvas.paragraph(words, body, 16)


_TURN_RULES = (
    (
        msg("Your turn"),
        (
            msg(
                "1. If you like, draw one card. If you then play none, your turn is over. "
                "You must draw or play."
            ),
            msg(
                "2. Play up to three cards, each following the one before. "
                "Say each card’s color and name aloud."
            ),
            msg(
                "3. A black or gold card lifts the limit of three for the rest of the turn, "
                "and may itself be your fourth card."
            ),
        ),
    ),
)
_HAND_RULES = (
    (
        msg("Getting ready"),
        (
            msg(
                "Deal 7 cards each, or 5 or 6 for a shorter game. The rest is the draw pile. "
                "Turn up cards until one has no power: it starts the discard pile, and the others go back. "
                "Play goes clockwise, from the dealer’s left."
            ),
        ),
    ),
    (
        msg("Winning"),
        (
            msg("Your last card wins the hand, and three hands win the match. The deal moves on each hand."),
            msg(
                "When the draw pile is used up, shuffle all discards but the top one into a new pile. "
                "If nobody can draw or play, the fewest cards win."
            ),
        ),
    ),
)
