"""The pictures on the title screen's three panels."""

import pygame
from pygame import Surface

from bugbattle.cards.decks.library import standard_deck
from bugbattle.client.cards import faces
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, TEAL, TINTS
from bugbattle.engine.palette import tinted_art

SIZE = (362, 236)
_DESK, _GRAIN = "#cd9859", "#b98446"


@cached_picture(megabytes=1)
def expedition(scale: float) -> Surface:
    """The right part of a wide scene."""
    canvas = Canvas.blank(*SIZE, scale)
    scene = art.rasterize(tinted_art("expedition/cover"), (canvas.px(780), canvas.px(260)))
    shown = canvas.surface.get_rect(midright=(scene.width - canvas.px(14), scene.height // 2))
    return art.framed(scene.subsurface(shown), canvas.px(16), INK, 2.2 * scale)


@cached_picture(megabytes=1)
def cards(scale: float) -> Surface:
    canvas = Canvas.blank(*SIZE, scale)
    canvas.rounded(canvas.box, TEAL, 16, INK)
    canvas.art("scene/rays", canvas.box.place(230, 230), CREAM, opacity=0.4)
    by_name = {card.name: card for card in standard_deck()}
    fan = {
        -2: "green grasshopper",
        2: "gold dragonfly",
        -1: "blue butterfly",
        1: "yellow bee",
        0: "red ladybug",  # untranslated: the cards' ids
    }
    for place, name in fan.items():
        card = art.turned(faces.face(by_name[name], canvas.px(116)), place * 8)
        center = canvas.box.center[0] + place * 52, canvas.box.center[1] - 8 + place * place * 5
        canvas.stamp(art.silhouette(card, canvas.px(4)), (center[0] + 2, center[1] + 4))
        canvas.stamp(card, center)
    return canvas.surface


@cached_picture(megabytes=1)
def war(scale: float) -> Surface:
    canvas = Canvas.blank(*SIZE, scale)
    canvas.rounded(canvas.box, _DESK, 16)
    for plank in canvas.box.rows(4)[1:]:
        canvas.rounded(plank._replace(h=2), _GRAIN, 1)
    for team, site, species, way in (("blue", "colony", "ant", -1), ("red", "meadow", "grasshopper", 1)):
        tint = TINTS[team]
        for name, down, size in ((f"{site}-artefact", 0.22, 76), (f"{site}-base-2", 0.56, 60)):
            canvas.art(f"sites/{name}", Box.around(canvas.box.at(0.5 + way * 0.37, down), size), tint)
        # Bugs are drawn facing left, and these two are to face each other.
        bug = pygame.transform.flip(
            art.picture(f"species/{species}", (canvas.px(112),) * 2, tint), way < 0, False
        )
        canvas.stamp(bug, canvas.box.at(0.5 + way * 0.155, 0.72))
    canvas.rounded(canvas.box, None, 16, INK)
    return canvas.surface
