"""Bug Battle on paper: the deck, its backs and the rules."""

from pygame import Surface

from bugbattle.cards.deck import Deck, pictured
from bugbattle.cards.model import HouseRules
from bugbattle.client.cards import faces
from bugbattle.client.kit.theme import CREAM, WHITE
from bugbattle.client.printing import outlines
from bugbattle.client.printing.card_rules import more_ways_sheet, rule_sheet
from bugbattle.client.printing.pdf_writer import PIXELS_PER_MM, PdfWriter, Picture, blank, picture
from bugbattle.engine.messages import msg

CARD = (58, 84)  # nine fit a page of either paper

_WIDTH = round(CARD[0] * PIXELS_PER_MM)


def lay_out(pdf: PdfWriter, deck: Deck, house: HouseRules, *, backs: bool, low_ink: bool) -> None:
    face, back, paper = (outlines.face, outlines.back, WHITE) if low_ink else (faces.face, faces.back, CREAM)
    fronts = [
        front for card in pictured(deck) for front in [_trimmed(face(card, _WIDTH), paper)] * card.copies
    ]
    if backs:
        pdf.begin(msg("print on both sides, turned on the long edge"))
        pdf.two_sided(fronts, _trimmed(back(_WIDTH), paper), CARD, bleed=paper)
    else:
        pdf.begin(msg("the cards"))
        pdf.cards(fronts, CARD)
    pdf.begin(msg("the rules"))
    pdf.text_sheet(rule_sheet(deck, house, low_ink=low_ink))
    pdf.text_sheet(more_ways_sheet(deck, house, low_ink=low_ink))


def _trimmed(card: Surface, paper: str) -> Picture:
    """The card without its dark outline, on which uneven cutting would make each card recognizable."""
    canvas = blank(CARD, CARD[0] / faces.WIDTH, paper)
    canvas.stamp(card, canvas.box.center)
    canvas.rounded(canvas.box.inset(-4.5), None, 22, paper, 9)
    return picture(canvas)
