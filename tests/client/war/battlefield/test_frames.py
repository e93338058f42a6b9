"""Slow work is spread over frames, and the picture ends up the same."""

import pygame
import pytest

from bugbattle.client.kit import frame_budget
from bugbattle.client.kit.cache import clear_caches
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.war.routing.routes import RouteFinder
from tests.support.battlefield import BattleDriver
from tests.support.war_positions import block, field

BUGS = {"a": ("grub", 0, 300, 300), "b": ("tank", 0, 400, 420), "x": ("ant", 1, 300, 700)}


@pytest.fixture
def no_time(monkeypatch):
    """As on a very slow computer, each job gets one step a frame."""
    monkeypatch.setattr(frame_budget, "_SECONDS_A_FRAME", 0)
    monkeypatch.setattr(frame_budget, "_SHORTEST_SLICE", 0)


def test_the_route_is_drawn_in_the_frame_in_which_the_pointer_moves(driver, monkeypatch):
    monkeypatch.setattr(frame_budget, "_SECONDS_A_FRAME", 60)
    player = BattleDriver.of(driver, field(**BUGS))
    player.select("a")
    for x, title in ((400, "4.0 of 8 steps"), (450, "6.0 of 8 steps")):
        driver.hover(player.target((x, 300)))  # one frame
        assert title in [writing.text for writing in driver.window.writings]


def test_drawing_searches_for_nothing_and_every_search_finishes(driver, monkeypatch, no_time):
    player = BattleDriver.of(driver, field(block(360, 260, 380, 340, 90), **BUGS))
    draw = player.screen.draw

    def draw_without_routes(ui):
        with monkeypatch.context() as patch:
            for search in ("to", "toward", "to_touch", "area"):
                patch.delattr(RouteFinder, search)
            draw(ui)

    monkeypatch.setattr(player.screen, "draw", draw_without_routes)
    driver.press(pygame.K_t)
    player.select("a")
    driver.hover(player.target((430, 300)))
    assert "of 8 steps" in driver.text
    assert "In danger!" in driver.text
    assert player.screen.battle_input.aim.reach


@pytest.mark.slow
def test_after_a_zoom_the_pieces_end_up_sharp(driver, no_time):
    player = BattleDriver.of(driver, field(**BUGS))
    driver.wheel(player.target((230, 360)), 4)
    assert player.screen.unfinished  # at first they are only stretched
    driver.window.settings.reduced_motion = True
    driver.hover((0, 0))
    driver.wait_until(lambda: not player.screen.unfinished and not driver.window.busy)
    box = driver.find(bug_control(player.bug("a"))).box
    settled = driver.pixels(box)
    lay_out_afresh(player)
    assert driver.pixels(box) == settled


@pytest.mark.parametrize("drag", [(-30, 20), (-300, -250)])
def test_the_reach_after_a_pan_is_as_if_painted_afresh(driver, no_time, drag):
    player = BattleDriver.of(driver, field(block(360, 260, 380, 340, 90), **BUGS))
    player.select("a")
    driver.wait_until(lambda: not player.screen.unfinished)
    view = player.screen.camera_input
    view.zoom(4)
    view.camera.center_on((300, 300))
    reach = player.screen.battle_input.aim.reach

    def painted(shade):
        surface = pygame.Surface(view.camera.viewport.size)
        shade.draw(Canvas(surface, 1), view.camera)
        return pygame.surfarray.array3d(surface).astype(int)

    before = painted(reach)
    view.camera.pan(1, 1)
    painted(reach)  # now with a margin
    view.camera.pan(*drag)
    moved = painted(reach)
    reach._layer = None
    assert (before != moved).any()
    assert abs(moved - painted(reach)).max() <= 2  # the dashes' soft edges may be rounded otherwise


def test_the_reach_is_laid_on_the_view_from_above_too(driver, no_time):
    player = BattleDriver.of(driver, field(block(360, 260, 380, 340, 90), **BUGS))
    player.select("a")
    driver.wait_until(lambda: not player.screen.unfinished)
    camera = player.screen.camera_input.camera
    camera.toggle_flat()
    driver.wait()
    driver.wait_until(lambda: not player.screen.unfinished)
    assert player.screen.battle_input.aim.reach.lies_on is camera.relief


def test_a_spinning_wheel_draws_once_a_frame(driver, monkeypatch):
    player = BattleDriver.of(driver, field(**BUGS))
    driver.wheel(player.target((230, 360)), 1)
    camera, drawn = player.screen.camera_input.camera, []
    zoom, draw = camera.zoom, player.screen.draw
    monkeypatch.setattr(player.screen, "draw", lambda ui: drawn.append(draw(ui)))
    notch = pygame.Event(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=1.0)
    driver.window.step(0, [notch] * 3)
    assert len(drawn) == 1
    assert camera.zoom > zoom


def lay_out_afresh(player):
    player.screen._table.pieces.sprites.zooming = Zooming(player.screen.window.budget)
    clear_caches()
    player.screen.redraw()


def bug_boxes(screen):
    return {id_: control.box for id_, control in screen.controls.all.items() if id_.startswith("Bug ")}


@pytest.mark.parametrize("drag", [(-30, 20), (-500, -300), (900, 0)])
@pytest.mark.slow
def test_a_pan_shows_the_pieces_at_once_where_a_fresh_layout_has_them(driver, no_time, drag):
    rows = {f"{x} {y}": ("ant", 0, x, y) for x in range(100, 1000, 160) for y in range(150, 900, 180)}
    player = BattleDriver.of(driver, field(**rows))
    driver.window.settings.reduced_motion = True
    player.screen.camera_input.zoom(6)
    lay_out_afresh(player)
    driver.wait_until(lambda: not player.screen.unfinished and not driver.window.busy)
    before = bug_boxes(player.screen)
    player.screen.camera_input.look(drag)
    player.screen.redraw()
    driver.wait()  # one frame
    moved = bug_boxes(player.screen)
    lay_out_afresh(player)
    driver.wait()
    assert moved != before
    assert moved == {id_: pytest.approx(box) for id_, box in bug_boxes(player.screen).items()}


def test_zooming_out_shows_every_piece_at_once(driver, no_time):
    player = BattleDriver.of(driver, field(**BUGS))
    everyone = bug_boxes(player.screen).keys()
    driver.wheel(player.target((900, 100)), 8)
    driver.wait_until(lambda: not player.screen.unfinished)
    assert not bug_boxes(player.screen)
    player.screen.camera_input.fit()
    player.screen.redraw()
    driver.wait()  # one frame
    assert bug_boxes(player.screen).keys() == everyone


def test_a_crowd_that_is_laid_out_over_many_frames_arrives_whole(driver, no_time):
    crowd = {f"{x} {y}": ("ant", 0, x, y) for x in range(100, 1000, 100) for y in range(150, 900, 100)}
    player = BattleDriver.of(driver, field(**crowd))
    assert all(driver.can_press(bug_control(player.bug(name))) for name in crowd)
