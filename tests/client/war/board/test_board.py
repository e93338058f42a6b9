"""The camera, and that the picture of a map can be trusted."""

import itertools

import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.war.board import Camera, Scenery, describe, obstacle_at, preview, site_picture
from bugbattle.client.war.board.looks import LOOKS, SURFACES
from bugbattle.engine.system.files import asset
from bugbattle.war import library
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import Obstacle

DESK = library.shipped_maps()["desk"]
VIEW = Box(20, 10, 600, 400)


def camera_on(map_):
    camera = Camera(map_)
    camera.frame(VIEW)
    return camera


def pixels(scenery, camera):
    surface = pygame.Surface((640, 420))
    while scenery.draw(Canvas(surface, 1), camera):
        surface.fill("black")
        list(itertools.islice(scenery.idle_work(), 5))  # a few at a time, as a window takes them
    return pygame.surfarray.array3d(surface).astype(int)


@given(st.lists(st.tuples(st.floats(0.3, 3), st.floats(-900, 900), st.floats(-900, 900)), max_size=6))
def test_the_table_never_leaves_the_view(moves):
    camera = camera_on(DESK)
    for factor, dx, dy in moves:
        camera.zoom_by(factor, (100, 100))
        camera.pan(dx, dy)
    assert camera.relief.bounds.holds(camera.center)
    assert camera.zoom >= camera.widest
    assert camera.to_map(camera.to_screen((123, 456))) == pytest.approx((123, 456))


def test_zooming_keeps_the_point_under_the_pointer():
    camera = camera_on(DESK)
    point = camera.to_map((250, 180))
    camera.zoom_by(3, (250, 180))
    assert camera.to_screen(point) == pytest.approx((250, 180), abs=1)


def test_the_whole_map_stays_in_view_when_the_window_changes():
    camera = camera_on(DESK)
    camera.frame(Box(0, 0, 1000, 300), scale=2)
    assert camera.shows_all
    assert camera.pixels_per_mm == pytest.approx(2 * (300 - 2 * camera.margin) / camera.bounds.h)


def test_every_prop_and_surface_has_its_art():
    def drawn(folder):
        return {path.stem for path in asset("art", folder).iterdir()}

    assert PROPS.keys() == LOOKS.keys() == drawn("props")
    assert SURFACES.keys() == drawn("surfaces")
    for prop in PROPS.values():
        assert all(shapely.Polygon(prop.at((0, 0), angle).outline).is_valid for angle in range(0, 360, 7)), (
            prop
        )


CONCAVE = ((60, 40), (240, 50), (230, 160), (180, 160), (170, 90), (110, 95), (120, 170), (50, 150))


@pytest.mark.parametrize(
    "obstacle",
    [
        Obstacle(CONCAVE, 0),
        Obstacle(CONCAVE, -40),
        Obstacle(CONCAVE, 0, look="book-blue", angle=30),
        Obstacle(CONCAVE, 0, look="no such prop"),
        replace(PROPS["mug"].at((150, 100), 50), height=0, unstable=False),
    ],
)
@pytest.mark.parametrize("flat", [False, True])
def test_the_drawn_face_is_the_rules_outline(obstacle, flat, window):
    bare = replace(edits.BLANK, size=(300, 200), surface="mat")
    camera = camera_on(bare)
    if flat:
        camera.toggle_flat()
    before = pixels(Scenery(), camera)
    camera.show(replace(bare, obstacles=(obstacle,)))
    drawn = (pixels(Scenery(), camera) != before).any(axis=2)
    x, y = camera.to_map(np.indices(drawn.shape) + 0.5)
    outline = shapely.Polygon(obstacle.outline)
    assert drawn[shapely.contains_xy(outline.buffer(-1), x, y)].all()
    assert not drawn[shapely.contains_xy(shapely.box(5, 5, 295, 195) - outline.buffer(3), x, y)].any()


def test_all_heights_are_drawn_to_one_scale(window):
    bare = replace(edits.BLANK, size=(600, 600))
    camera = camera_on(bare)
    before = pixels(Scenery(), camera)
    for height in (5, 30, 120):
        camera.show(replace(bare, obstacles=(replace(PROPS["book-red"].at((300, 400)), height=height),)))
        rows = (pixels(Scenery(), camera) != before).any(axis=(0, 2))
        assert rows.argmax() == pytest.approx(camera.to_screen((300, 330), height)[1], abs=2)


def test_a_map_opens_as_a_sketch_that_resembles_it(window):
    scenery, camera, surface = Scenery(), camera_on(DESK), pygame.Surface((640, 420))
    scenery.draw(Canvas(surface, 1), camera)
    assert scenery.opening
    sketch, sharp = pygame.surfarray.array3d(surface), pixels(scenery, camera)
    assert not scenery.opening
    assert 0 < np.abs(sketch - sharp).mean() < 16


def test_a_zoom_while_a_map_opens_leaves_no_sketch_behind(window):
    scenery, camera = Scenery(), camera_on(DESK)
    scenery.draw(Canvas(pygame.Surface((640, 420)), 1), camera)
    camera.zoom_by(3, (200, 150))
    pixels(scenery, camera)
    camera.fit()
    assert np.array_equal(pixels(scenery, camera), pixels(Scenery(), camera))


def test_a_map_that_shrinks_while_it_opens_still_gets_done(window):
    tower = replace(PROPS["jar"].at((600, 40)), height=1000)
    scenery, camera = Scenery(), camera_on(edits.add(DESK, [tower]).map)
    camera.frame(Box(0, 0, 1000, 1000))
    camera.zoom_by(4, (500, 900))
    scenery.draw(Canvas(surface := pygame.Surface((1000, 1000)), 1), camera)
    camera.relief = camera_on(DESK).relief
    for _ in range(5):
        scenery.draw(Canvas(surface, 1), camera)
        list(scenery.idle_work())
    assert not scenery.opening


def test_a_zoomed_view_is_rough_at_first_and_then_as_sharp_as_a_fresh_one(window):
    scenery, camera, surface = Scenery(), camera_on(DESK), pygame.Surface((640, 420))
    pixels(scenery, camera)
    camera.zoom_by(3, (200, 150))
    assert scenery.draw(Canvas(surface, 1), camera)
    rough, sharp = pygame.surfarray.array3d(surface), pixels(scenery, camera)
    assert 0 < np.abs(rough - sharp).mean() < 12
    assert np.array_equal(sharp, pixels(Scenery(), camera))


@pytest.mark.parametrize(
    "edited",
    [
        edits.add(DESK, [PROPS["jar"].at((300, 300))]).map,
        replace(DESK, obstacles=DESK.obstacles[1:]),
        replace(DESK, obstacles=DESK.obstacles[::-1]),
        replace(DESK, surface="lawn"),
    ],
)
def test_an_edited_map_looks_as_if_it_had_been_drawn_afresh(edited, window):
    scenery, camera = Scenery(), camera_on(DESK)
    pixels(scenery, camera)
    camera.zoom_by(2, (200, 150))
    pixels(scenery, camera)
    camera.show(edited)
    assert np.array_equal(pixels(scenery, camera), pixels(Scenery(), camera))
    camera.fit()
    assert np.array_equal(pixels(scenery, camera), pixels(Scenery(), camera))


@pytest.mark.parametrize("size", [(100, 100), (10_000, 100), (10_000, 10_000)])
def test_unfinished_and_outlandish_maps_are_drawn(size, window):
    outlines = [((0, 0), (90, 90), (90, 0), (0, 90)), ((5, 5),) * 3, ((-9000, 50), (90_000, 50), (50, 60))]
    obstacles = tuple(Obstacle(o, h, h % 2 == 1, "mug") for o in outlines for h in (-10_000, -3, 0, 9_999))
    picture = preview(replace(DESK, size=size, surface="no such surface", obstacles=obstacles), (200, 120))
    assert picture.get_bounding_rect().collidepoint(100, 60)


def test_hovering_finds_the_topmost_obstacle():
    kitchen = library.shipped_maps()["kitchen-table"]

    def tooltip(point):
        return tuple(map(str, describe(obstacle_at(kitchen, point))))

    assert tooltip((900, 900)) == ("Cookie tin", "70 mm high.")
    assert tooltip((750, 750)) == ("Cutting board", "18 mm high.")
    assert "cannot stop" in tooltip((560, 560))[1]
    assert obstacle_at(kitchen, (20, 500)) is None


def test_every_site_has_a_picture_of_its_own(window):
    arts = [race.art for race in library.races().values()]
    pictures = [site_picture(tier, 48) for tier in (1, 2, 3)]
    pictures += [site_picture(tier, 48, team, art) for tier in range(4) for team in TEAMS[:2] for art in arts]
    assert {picture.size for picture in pictures} == {(48, 48)}
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures)
    assert site_picture(0, 48, TEAMS[0], "../no such race").size == (48, 48)
