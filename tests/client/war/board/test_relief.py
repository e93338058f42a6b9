"""Pointing is exact, and what is drawn in front is what is in front."""

import math
import random
from itertools import pairwise

import msgspec
import pygame
import pytest
import shapely
from msgspec.structs import replace

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.war.board import Camera, Scenery, obstacle_at
from bugbattle.client.war.board.ground.labels import HeightLabels
from bugbattle.client.war.board.relief import TABLE, facing
from bugbattle.war import library
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.props import BLOCK, GAP, PROPS
from bugbattle.war.model.maps import Obstacle
from tools.benchmarks.crowds import crowded_map

HORSESHOE = ((100, 100), (500, 100), (500, 400), (400, 400), (380, 200), (220, 220), (200, 400), (100, 400))
AWKWARD = replace(
    edits.BLANK,
    obstacles=(
        Obstacle(HORSESHOE, 120),
        Obstacle(tuple((x + 600, 800 - y) for x, y in HORSESHOE), -60),
        GAP.at((600, 400), size=(90, 900)),
        PROPS["plank"].at((600, 600)),
        replace(BLOCK.at((150, 150), size=(60, 60)), height=40),  # a pit in the horseshoe
    ),
)
MAPS = {**library.shipped_maps(), "awkward": AWKWARD}


def camera_on(map_, *, flat=False):
    camera = Camera(map_)
    camera.frame(Box(0, 0, 800, 520))
    if flat:
        camera.toggle_flat()
    return camera


def level(map_, point):
    """By the rules' own outlines."""
    obstacle = obstacle_at(map_, point)
    return obstacle.height if obstacle else 0


def is_nearer(camera, spot, point, z):
    """Whether a spot hides a point: it is higher on the same line of sight, and within the ground there."""
    around = [(spot.x + dx, spot.y + dy) for dx in (-1.5, 0, 1.5) for dy in (-1.5, 0, 1.5)]
    apart = math.dist(camera.to_screen((spot.x, spot.y), spot.level), camera.to_screen(point, z))
    return (
        spot.level >= z
        and apart < camera.zoom
        and any(level(camera.relief.map, at) >= spot.level for at in around)
    )


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("name", MAPS)
def test_a_point_on_a_top_comes_back_from_the_screen_unless_it_is_hidden(name, flat):
    map_, dice, shown = MAPS[name], random.Random(1), 0
    camera = camera_on(map_, flat=flat)
    camera.zoom_by(1.7, (300, 200))
    edges = shapely.MultiLineString([(*each.outline, each.outline[0]) for each in map_.obstacles])
    for _ in range(80):
        point = dice.uniform(1, map_.size[0] - 1), dice.uniform(1, map_.size[1] - 1)
        if (z := level(map_, point)) <= -150 or edges.distance(shapely.Point(point)) < 1.5:
            continue
        spot = camera.spot_at(camera.on_ground(point))
        if camera.relief.hidden(shapely.Point(point).buffer(1), z).intersects(shapely.Point(point)):
            assert not flat
            assert is_nearer(camera, spot, point, z)
        else:
            assert (spot.x, spot.y, spot.level, spot.wall) == (*map(pytest.approx, point), z, None)
            shown += 1
    assert shown > 25


@pytest.mark.parametrize("name", MAPS)
def test_a_point_on_a_wall_comes_back_from_the_screen_unless_it_is_hidden(name):
    camera, dice, shown = camera_on(MAPS[name]), random.Random(2), 0
    walls = [
        (solid, edge)
        for solid in camera.relief.solids
        if solid.height > solid.rest + 4
        for run in facing(solid.area, camera.relief.projection.toward_viewer(1))
        for edge in pairwise(run)
        if abs(camera.to_screen(edge[0])[0] - camera.to_screen(edge[1])[0]) > 0.01  # not seen edge on
    ]
    for solid, (a, b) in dice.choices(walls, [math.dist(*edge) for _, edge in walls], k=50):
        point = tuple(pygame.Vector2(a).lerp(b, dice.uniform(0.1, 0.9)))
        z = dice.randint(max(solid.rest, solid.height - 100) + 1, solid.height - 1)
        spot = camera.spot_at(camera.to_screen(point, z))
        if spot.level == z and spot.wall:
            assert (spot.x, spot.y) == pytest.approx(point, abs=0.5)
            assert abs(pygame.Vector2(spot.wall).dot(pygame.Vector2(b) - a)) < 0.2 * math.dist(a, b)
            shown += 1
        else:
            assert is_nearer(camera, spot, point, z)
    assert shown > 10


def picture(camera):
    scenery, surface = Scenery(), pygame.Surface((800, 520))
    while scenery.draw(Canvas(surface, 1), camera):
        list(scenery.idle_work())
    return surface


@pytest.mark.parametrize("order", [1, -1])
def test_a_tall_thing_hides_a_low_one_behind_it_in_either_order(order, window):
    tall = replace(BLOCK.at((600, 400), size=(300, 60)), height=200)
    low = PROPS["eraser"].at((570, 330))
    with_it, without = (
        camera_on(replace(edits.BLANK, obstacles=obstacles)) for obstacles in ((tall, low)[::order], (tall,))
    )
    assert with_it.spot_at(with_it.on_ground((570, 330))).level > low.height
    where = pygame.Rect(Box.around(with_it.on_ground((570, 330)), 40, 20))
    one, other = (pygame.image.tobytes(picture(each).subsurface(where), "RGB") for each in (with_it, without))
    assert one == other


def test_each_of_the_playrooms_bricks_is_drawn_just_where_the_pointer_finds_it(window):
    playroom = MAPS["playroom"]
    looks = {80: "brick-red", 140: "brick-blue"}
    bricks = [replace(each, look=looks[each.height]) for each in playroom.obstacles if each.height in looks]
    camera = camera_on(replace(playroom, obstacles=tuple(bricks), surface="mat"))
    camera.zoom_by(2.5)
    drawn, dice, seen = picture(camera), random.Random(3), []
    for _ in range(500):
        x, y = dice.randrange(150, 650), dice.randrange(40, 480)
        around = (camera.to_map((x + dx, y + dy)) for dx, dy in ((-3, -3), (3, -3), (3, 3), (-3, 3)))
        struck = {camera.relief.struck(camera.relief.projection.to_plane(*at))[1] for at in around}
        color = pygame.transform.average_color(drawn, (x - 2, y - 2, 5, 5))
        if len(struck) == 1 and (solid := struck.pop()) and solid.height in looks:
            assert (color[0] > color[2]) == (solid.height == 80), (x, y)
            seen.append(solid.height)
    assert min(seen.count(80), seen.count(140)) > 15


def labels(*obstacles):
    """Where the height labels are, on the screen."""
    camera, surface = (
        camera_on(replace(edits.BLANK, obstacles=obstacles)),
        pygame.Surface((800, 520), pygame.SRCALPHA),
    )
    heights = HeightLabels(camera.relief)
    heights.finish(camera)
    heights.draw(Canvas(surface, 1), camera)
    return camera, pygame.mask.from_surface(surface).get_bounding_rects()


def test_a_label_hangs_below_a_book_and_a_hidden_thing_has_none(window):
    wall = replace(BLOCK.at((600, 400), size=(500, 60)), height=300)
    camera, (label,) = labels(wall, PROPS["brick-red"].at((560, 300)))
    assert label.top == pytest.approx(camera.to_screen((600, 430))[1], abs=2)


def test_a_gap_is_labeled_beside_its_bridge_and_not_off_the_tables_corner(window):
    corner = replace(GAP.at((0, 0)), outline=((0, 0), (300, 0), (0, 300)))
    camera, (label,) = labels(corner, GAP.at((600, 400), size=(120, 800)), PROPS["notebook"].at((600, 400)))
    assert level(camera.relief.map, camera.to_map(label.center)) == GAP.height
    assert camera.to_map(label.center)[0] > 500


def test_what_shows_of_each_top_on_a_crowded_map_is_a_valid_shape():
    relief = Camera(crowded_map(200)).relief
    assert [solid for solid in relief.solids if not relief.shown_top(solid).is_valid] == []


def test_no_file_can_make_an_obstacle_look_like_the_table():
    obstacle = {"outline": HORSESHOE, "height": 30}
    assert msgspec.convert(obstacle | {"look": "the table"}, Obstacle).look != TABLE
    with pytest.raises(msgspec.ValidationError, match="look"):
        msgspec.convert(obstacle | {"look": TABLE}, Obstacle)
