"""Players' own pictures on the screen."""

import shutil
from pathlib import Path

import pygame
import pytest
from PIL import Image

from bugbattle.cards.deck import Card, load_deck
from bugbattle.cards.decks.library import DECKS
from bugbattle.client.cards import faces
from bugbattle.client.cards.deck_pictures import DeckPictures
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.board import figures, pieces
from bugbattle.engine.content import pictures
from bugbattle.war.model.races import Kind

PINK = "#ff40c0"


def drawings_of(picture, tint=TEAMS[0]):
    kind, card = Kind("newt", 1, 1, 1, 1, picture=picture), Card(tint.name, "newt", picture=picture)
    return [
        figures.figure(kind.drawn_as, tint, 80, figures.STRIKING),
        pieces.piece(kind, tint, 2),
        faces.face(card, 120),
        faces.tile(card, 90, 90, 1),
        faces.chip(card, 40),
    ]


def pixels_of(surface, color):
    return pygame.mask.from_threshold(surface, color, (24, 24, 24, 255)).count()


@pytest.mark.parametrize("tint", TEAMS[:2])
def test_a_picture_shows_inside_a_border_of_its_owners_color(window, tint):
    drawn = drawings_of(pictures.embed(Image.new("RGB", (60, 40), PINK)), tint)
    assert all(pixels_of(surface, PINK) > 100 for surface in drawn)
    assert pixels_of(drawn[0], tint.main) > 300


@pytest.mark.parametrize("picture", ["webp:", "webp:AAAA", "../icon", "x" * 9000, "\0"], ids=range(5))
def test_a_peers_broken_picture_is_drawn_as_a_beetle(window, picture):
    for broken, plain in zip(drawings_of(picture), drawings_of(""), strict=True):
        assert pygame.image.tobytes(broken, "RGBA") == pygame.image.tobytes(plain, "RGBA")


@pytest.mark.parametrize("size", [(1, 1), (384, 1), (1, 384)])
def test_a_picture_of_any_shape_can_be_drawn_at_any_size(window, size):
    picture = pictures.embed(Image.new("RGBA", size))
    assert drawings_of(picture)
    assert figures.figure(picture, TEAMS[0], 1, figures.BEATEN)


def test_a_decks_species_gets_a_picture_by_mouse(driver):
    driver.window.push(MainMenu(driver.window))
    for control in ("Play Bug Battle", "My decks", "Make a copy", "Pictures of my-standard.csv"):
        driver.click(control)
    driver.click("Picture of ladybug")
    driver.click("weevil")
    assert {card.species: card.picture for card in DECKS.find("my-standard") if card.picture} == {
        "ladybug": "weevil"
    }


def test_a_workbook_is_left_alone_and_its_copy_gets_the_pictures(driver):
    DECKS.folder.mkdir(parents=True)
    book = Path(shutil.copy(Path(__file__).parents[2] / "samples" / "class.xlsx", DECKS.folder))
    before, species = book.read_bytes(), load_deck(book)[0].species
    driver.window.push(DeckPictures(driver.window, book))
    for control in (f"Picture of {species}", "moth", "OK", f"Picture of {species}", "flea"):
        driver.click(control)
    assert (book.read_bytes(), DECKS.find("class-with-pictures")[0].picture) == (before, "flea")
    assert len(DECKS.own()) == 2
