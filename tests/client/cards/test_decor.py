"""A player's choice of card table and card back."""

import numpy as np
import pygame
import pytest

from bugbattle.client.cards import faces
from bugbattle.client.common.backgrounds import picnic, table_picture
from bugbattle.client.common.decor import DESIGNS, Decor
from bugbattle.client.match.overlay import Overlay
from tools.scenes.cards import card_table
from tools.scenes.swarm import swarm_table

SMALL = (192, 108)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGB")


@pytest.fixture
def backs_drawn(monkeypatch):
    designs, draw = set(), faces.back

    def back(width, design=""):
        designs.add(design)
        return draw(width, design)

    monkeypatch.setattr(faces, "back", back)
    return designs


@pytest.mark.usefixtures("driver")
@pytest.mark.parametrize("draw", [lambda name: table_picture(name, SMALL), lambda name: faces.back(60, name)])
def test_each_design_is_its_own_and_an_unknown_one_is_the_usual(draw):
    assert len({pixels(draw(design)) for design in ("", *DESIGNS)}) == len(DESIGNS) + 1
    assert pixels(draw("volcano")) == pixels(draw(""))


@pytest.mark.usefixtures("driver")
def test_no_table_is_lighter_than_the_blanket():
    def lightness(design):
        middle = picnic(SMALL, 0.1, design).surface.subsurface(20, 14, 152, 94)
        return np.percentile(pygame.surfarray.array3d(middle) @ (0.21, 0.72, 0.07), 95)

    assert max(map(lightness, DESIGNS)) <= lightness("")


def test_the_card_table_takes_the_first_players_choice(driver, backs_drawn):
    profiles = driver.window.profiles.value
    profiles.of("Player 1").pick_decor("berries", "night")
    profiles.of("Dot").pick_decor("pond", "pond")
    card_table(driver, 3, people=2)
    assert backs_drawn == {"night"}
    red, green, blue = pygame.transform.average_color(driver.window.native.get_surface(), (60, 320, 60, 40))[
        :3
    ]
    assert red > blue > green


def test_an_overlay_overrides_the_players_choice(driver, backs_drawn, monkeypatch):
    monkeypatch.setattr(Overlay, "decor", Decor("sand", "logs"))
    driver.window.profiles.value.of("Player 1").pick_decor("berries", "night")
    assert card_table(driver, 2).decor == Decor("sand", "logs")
    assert backs_drawn == {"logs"}


def test_swarm_takes_the_players_card_back(driver, backs_drawn):
    driver.window.profiles.value.of("Player 1").pick_decor("berries", "lawn")
    swarm_table(driver, 2, 0.2)
    assert backs_drawn == {"lawn"}
