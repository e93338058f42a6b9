"""Bug Battle on paper: the deck, its backs and the rules."""

from pygame import Surface

from bugbattle.cards.deck import Deck, pictured
from bugbattle.client.cards import faces
from bugbattle.client.kit.theme import CREAM
from bugbattle.client.printing.card_rules import more_ways_sheet, rule_sheet
from bugbattle.client.printing.pdf_writer import PIXELS_PER_MM, PdfWriter, Picture, blank, picture
from bugbattle.engine.messages import msg

CARD = (58, 84)  # nine fit a page of either paper

_WIDTH = round(CARD[0] * PIXELS_PER_MM)


def lay_out(pdf: PdfWriter, deck: Deck, *, backs: bool) -> None:
    fronts = [
        front for card in pictured(deck) for front in [_trimmed(faces.face(card, _WIDTH))] * card.copies
    ]
    if backs:
        pdf.begin(msg("print on both sides, turned on the long edge"))
        pdf.two_sided(fronts, _trimmed(faces.back(_WIDTH)), CARD, bleed=CREAM)
    else:
        pdf.begin(msg("the cards"))
        pdf.cards(fronts, CARD)
    pdf.begin(msg("the rules"))
    pdf.text_sheet(rule_sheet(deck))
    pdf.text_sheet(more_ways_sheet(deck))


def _trimmed(card: Surface) -> Picture:
    """The card without its dark outline, on which uneven cutting would make each card recognizable."""
    canvas = blank(CARD, CARD[0] / faces.WIDTH, CREAM)
    canvas.stamp(card, canvas.box.center)
    canvas.rounded(canvas.box.inset(-4.5), None, 22, CREAM, 9)
    return picture(canvas)
