"""The field guide: every species of the deck, with a fact about it."""

import itertools
import math
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from bugbattle.cards.deck import SIX_COLORS, Card, Deck, pictured
from bugbattle.cards.decks.library import specimen, standard_deck
from bugbattle.cards.wording import power_text, species_label
from bugbattle.client.cards import faces
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.players import player_name
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.labels import draw_caption
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GOOD,
    NOTICE,
    PAPER,
    QUIET,
    SUN,
    SUN_LIP,
    TINTS,
    WHITE,
    Weight,
)
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.reader import read_rows
from bugbattle.engine.messages import Text, capitalized, content, joined, msg, msg_in
from bugbattle.engine.system.files import asset
from bugbattle.session.table.seats import AVATARS

_NOT_AN_INSECT = "not an insect"  # untranslated: a value of the file's column `kind`


class _GuideRow(Struct):
    species: str  # its id
    kind: str
    legs: str
    wings: str
    fact: str


class GuideEntry(NamedTuple):
    kind: Text
    legs: Text
    wings: Text
    fact: Text
    not_an_insect: bool = False


_UNKNOWN = GuideEntry(
    msg_in("kind of bug", "homemade"),
    "?",
    "?",
    msg(
        "This one comes from a homemade deck, and is not in the guide. "
        "Can you find out how many legs it has, and what it eats?"
    ),
)


def read_guide() -> dict[str, GuideEntry]:
    """By species id."""
    return {
        row.species: GuideEntry(
            content(row.kind),
            content(row.legs),
            content(row.wings),
            content(row.fact),
            row.kind == _NOT_AN_INSECT,
        )
        for row in read_rows(asset("lessons", "field-guide.csv"), _GuideRow).values()
    }


def specimens(deck: Deck | None = None) -> list[Card]:
    """One card of each species, in colors that vary from one to the next."""
    kinds: dict[str, list[Card]] = {}
    for card in pictured(deck or standard_deck()):
        kinds.setdefault(card.species_id, []).append(card)
    return [cards[(index + 2) % len(cards)] for index, cards in enumerate(kinds.values())]


def _found_on_expedition(window: Window) -> list[Card]:
    found = window.profiles.value.peek(player_name(window)).avatar_choices[len(AVATARS) :]
    in_deck = {card.species_id for card in standard_deck()}
    return list(map(specimen, (bug for bug in found if bug not in in_deck), itertools.cycle(SIX_COLORS)))


def draw_specimen(ui: Ui, card: Card, box: Box) -> None:
    name, picture = box.cut_bottom(22)
    ui.art(faces.picture_of(card), picture, TINTS[card.color])
    draw_caption(ui, species_label(card), name)


class FieldGuide(Page):
    def __init__(self, window: Window, deck: Deck | None = None) -> None:
        super().__init__(window)
        self._entries = read_guide()
        self._found = [] if deck else _found_on_expedition(window)
        self._specimens = specimens(deck) + self._found
        self._deck = deck or standard_deck()
        self.shown = self._specimens[1 % len(self._specimens)]

    def draw(self, ui: Ui) -> None:
        library, page = self.frame(ui, msg("Field guide")).cut_left(730, gap=20)
        ui.panel(library)
        note, grid = library.inset(18).cut_bottom(44, gap=8)
        rows = max(4, math.ceil(len(self._specimens) / 6))
        with ui.scrolling("Species", grid, (grid.h + 10) * rows / 4 - 10) as room:
            for card, cell in zip(self._specimens, room.grid(6, rows, 10), strict=False):
                chosen = card is self.shown
                control = Control(
                    card.species_id.capitalize(), cell, partial(self._show, card), default=chosen
                )
                control.label = card.species
                face = ui.pad(control, *((SUN, SUN_LIP) if chosen else (CREAM, EDGE)))
                draw_specimen(ui, card, face.inset(5, 9))
        sentences = [msg("An insect has six legs and three body parts.")]
        if self._deck == standard_deck() and not self._found:
            sentences.append(msg("Can you find the two that are not insects?"))
        ui.paragraph(joined(" ", sentences), note, 17, QUIET, Weight.EXTRA_BOLD, "center", down=0.5)
        self._draw_page(ui, page)

    def _draw_page(self, ui: Ui, panel: Box) -> None:
        card, entry = self.shown, self._entries.get(self.shown.species_id, _UNKNOWN)
        ui.panel(panel)
        top, words = panel.inset(24).cut_top(316, gap=14)
        picture, figures = top.cut_left(214, gap=18)
        faces.draw_card(ui, card, picture.center, 210)
        kind, *cells = figures.inset(0, 6).rows(4, 10)
        ui.pill(capitalized(entry.kind), kind.center, 19, NOTICE if entry.not_an_insect else GOOD, WHITE)
        number = str(card.number) if card.number else msg_in("card number", "None")
        if any(other.species == card.species and other.number != card.number for other in self._deck):
            number = msg_in("card number", "Varies")
        counts = {msg("Legs"): entry.legs, msg("Wings"): entry.wings, msg("Card number"): number}
        for (label, count), cell in zip(counts.items(), cells, strict=True):
            ui.rounded(cell, PAPER, 14)
            caption, figure = cell.inset(8, 7).cut_top(22)
            ui.text(label, caption, 16, QUIET, align="center")
            ui.text(count, figure, 26, weight=Weight.BLACK, align="center")
        heading, words = words.cut_top(50, gap=4)
        power, fact = words.cut_bottom(54)
        ui.text(species_label(card), heading, 38 if len(card.species) < 17 else 32, weight=Weight.BLACK)
        ui.paragraph(entry.fact, fact, 22)
        if card.power:
            ui.paragraph(msg("In the game: {power}", power=power_text(card)), power, 18, QUIET, down=1)

    def _show(self, card: Card) -> None:
        self.shown = card
        self.window.voice.say(card.species)
        self.window.voice.guide(self._entries.get(card.species_id, _UNKNOWN).fact, queue=True)
