"""Painting only what has changed leaves the same pixels as painting everything."""

import random

import pygame
import pytest

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.dirty_rects import Repainter, dirty_rects
from bugbattle.client.shell.dialogs import MessageDialog
from tools import gallery, monkey

WHOLE = pygame.Rect(0, 0, 200, 120)


def patch(size, color):
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(color)
    return picture


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def painted_whole(like, blits):
    surface = like.copy()
    surface.fill("magenta")
    surface.fblits(blits)
    return pixels(surface)


def test_only_the_old_and_the_new_place_of_a_picture_are_dirty():
    backdrop, card = (patch(WHOLE.size, "green"), (0, 0)), patch((10, 20), "red")
    before = [backdrop, (card, (5, 5))]
    assert dirty_rects(before, before, WHOLE) == []
    assert dirty_rects(before, [backdrop, (card, (8, 5))], WHOLE) == [(5, 5, 13, 20)]
    apart = dirty_rects(before, [backdrop, (card, (195, 50))], WHOLE)
    assert sorted(map(tuple, apart)) == [(5, 5, 10, 20), (195, 50, 5, 20)]


def test_pictures_that_come_go_repeat_and_change_their_order_are_painted_right():
    dice, surface, repainter = random.Random(1), pygame.Surface(WHOLE.size), Repainter()
    pictures = [patch((dice.randint(1, 40),) * 2, (*dice.randbytes(3), 150)) for _ in range(6)]
    pool = [(dice.choice(pictures), (dice.randint(-30, 210), dice.randint(-30, 130))) for _ in range(30)]
    backdrop, blits = (patch(WHOLE.size, "green"), (0, 0)), []
    for _ in range(400):
        blits = [blit for blit in blits if dice.random() < 0.9]
        for blit in dice.choices(pool, k=dice.choice((0, 1, 1, 12))):
            blits.insert(dice.randint(0, len(blits)), blit)
        repainter.paint(surface, [backdrop, *blits])
        assert pixels(surface) == painted_whole(surface, [backdrop, *blits])


def test_pending_pictures_are_painted_before_anybody_gets_at_the_pixels():
    canvas = Canvas(pygame.Surface(WHOLE.size), 1)
    canvas.pending = []
    canvas.blit(patch(WHOLE.size, "red"))
    assert canvas.surface.get_at((3, 3)) == pygame.Color("red")
    assert canvas.pending is None


def test_a_polygon_that_leaves_the_canvas_is_cut_to_it():
    canvas = Canvas(pygame.Surface(WHOLE.size), 2)
    canvas.polygons([("red", Box(-9000, 10, 9050, 20).corners), ("blue", Box(20, 15, 10, 10).corners)])
    seen = [canvas.surface.get_at(at) for at in ((0, 40), (50, 40), (99, 59), (104, 40))]
    assert seen == [pygame.Color(name) for name in ("red", "blue", "red", "black")]


@pytest.mark.parametrize("scene", ["table", "swarm-8", "war-route", "endless-count"])
def test_a_screen_in_use_always_shows_all_of_its_latest_frame(scene, monkeypatch):
    paint, right = Repainter.paint, []

    def check(repainter, surface, blits):
        paint(repainter, surface, blits)
        right.append(pixels(surface) == painted_whole(surface, blits))

    dice = random.Random(scene)
    with monkey.sealed(dice), gallery.staged(scene, gallery.SIZES[0]) as driver:
        monkeypatch.setattr(Repainter, "paint", check)
        for turn in range(12):
            driver.hover(dice.choice(list(driver.controls.values())).box.center)
            driver.wait(0.1)
            if turn % 4 == 0:
                driver.window.push(dialog := MessageDialog(driver.window, "Title", "Text"))
                driver.wait()
                dialog.close()
    assert len(right) > 12
    assert all(right)
