"""A campaign's picture, with its stops and the paths between them."""

import math

import pygame
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, INK
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board.ground.surfaces import to_surface
from bugbattle.war.mapping import photos
from bugbattle.war.model.campaigns import PICTURE, Campaign, Stop

STOP = 36  # the size of a stop's button
_DOT_SPACING = 11


def picture_in(box: Box) -> Box:
    """The largest box of the picture's shape."""
    zoom = min(box.w / PICTURE[0], box.h / PICTURE[1])
    return box.place(PICTURE[0] * zoom, PICTURE[1] * zoom)


def center_of(stop: Stop, picture: Box) -> Point:
    return picture.at(stop.at[0] / PICTURE[0], stop.at[1] / PICTURE[1])


def draw_picture(ui: Ui, box: Box, campaign: Campaign) -> None:
    ui.stamp(_picture(campaign.backdrop, campaign.picture, ui.rect(box).size), box.center)
    ui.rounded(box.inset(-2), None, 6, INK, 3)


def draw_path(ui: Ui, start: Point, end: Point, color: str = CREAM) -> None:
    length = math.dist(start, end)
    for along in range(STOP // 2 + 6, int(length) - STOP // 2, _DOT_SPACING):
        x, y = pygame.Vector2(start).lerp(end, along / length)
        ui.disc((x, y), 7, color, INK, 1.2)


@cached_picture(megabytes=24)
def _picture(backdrop: str, photo: str, size: art.Size) -> Surface:
    if photo and (decoded := photos.decode(photo)):
        return pygame.transform.smoothscale(to_surface(decoded), size)
    return art.picture(f"scene/campaign-{backdrop}", size)
