"""The map editor's tools and panels, through mouse and key events."""

import tempfile
import time
from pathlib import Path

import pygame
import pytest
import shapely
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from bugbattle.client.kit.box import Box
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.editor import analysis
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.panels.table_panel import SYMMETRIES
from bugbattle.client.war.editor.tools.editor_input import EditorInput
from bugbattle.client.war.editor.tools.handles import handles_of
from bugbattle.client.war.editor.tools.toolbox import TOOLS, Toolbox, ToolId
from bugbattle.engine.content.writer import write_json
from bugbattle.war import library
from bugbattle.war.geometry.outlines import frame_of
from bugbattle.war.mapping import edits, photos
from bugbattle.war.mapping.generator import generate
from bugbattle.war.mapping.props import GAP, PROPS
from bugbattle.war.model.maps import Obstacle, Part, Place, Start, Symmetry, read_map
from bugbattle.war.playtest import trial
from tests.support.editor import Mapmaker
from tools.translation import pseudo

DESK = library.shipped_maps()["desk"]
BOOK = PROPS["book-red"].at((400, 300))
ONE_BOOK = replace(edits.BLANK, obstacles=(BOOK,))


@pytest.fixture
def maker(window):
    return Mapmaker(window)


def near(*figures):
    """Equal within the precision of the pointer."""
    return pytest.approx(figures, abs=4)


def bounds(obstacle):
    return shapely.Polygon(obstacle.outline).bounds


def test_a_map_is_built_saved_offered_and_fought_on(maker):
    maker.window.push(MainMenu(maker.window))
    for label in ("Editor", "Blank table", *["Symmetry: next"] * 3, "Snap", "Atlas"):
        maker.click(label)
    maker.tap((600, 400))
    maker.drag("Mug", maker.at((400, 200)))
    for key, point in ((pygame.K_s, (150, 600)), (pygame.K_b, (150, 450)), (pygame.K_l, (600, 400))):
        maker.press(key)
        maker.tap(point)
    maker.click("Tier 3")
    maker.click("Hole")
    maker.drag_on_map((400, 560), (480, 760))
    maker.click("Map")
    maker.enter("Name", "Émile’s desk")
    maker.wait_for_text("Ready to play")
    maker.command(pygame.K_s)

    path = library.MAPS.folder / "émile-s-desk.json"
    saved = read_map(path)
    assert saved == maker.map
    assert [obstacle.look for obstacle in saved.obstacles] == ["book-blue", "mug", "mug", "", ""]
    assert saved.starts == (Start((150, 600), (0,)), Start((1050, 200), (1,)))
    assert saved.places[2] == Place((600, 400), 3)
    assert saved in library.MAPS.playable().values()
    assert trial(path, 2, 0) in (0, 1)


def test_the_editor_works_by_the_same_control_ids_in_another_language(maker):
    with pseudo.spoken():
        maker.open(edits.BLANK).drag("Mug", maker.at((400, 300)))
        maker.click("Selected")
        maker.enter("Height", 40)
        maker.enter("Height", "tall")
        assert pseudo.unmarked(maker.text, allowed=("My table", "tall")) == []
        maker.click("Base")  # there is no start yet, so the editor picks that tool instead
        maker.tap((900, 500))
    assert [(obstacle.look, obstacle.height) for obstacle in maker.map.obstacles] == [("mug", 40)]
    assert [start.artefact for start in maker.map.starts] == [near(900, 500)]


def test_a_random_map_comes_from_its_seats_and_seed(maker):
    maker.open(DESK).click("Open")
    maker.click("Seats: next")
    maker.enter("Seed", 42)
    maker.click("Use this one")
    assert maker.map == generate(3, 42)


def test_shapes_are_drawn_where_the_pointer_went(maker):
    maker.open(edits.BLANK)
    for tool, y in (("Block", 100), ("Oval", 400)):
        maker.click(tool)
        maker.drag_on_map((300, y + 150), (100, y))
        assert bounds(maker.selected[0]) == near(100, y, 300, y + 150)
    corners = [(500, 100), (800, 100), (800, 400), (650, 200), (500, 400)]
    maker.click("Hole")
    maker.tap(*corners, (900, 700))
    maker.press(pygame.K_BACKSPACE)
    maker.tap(corners[0])
    block, oval, hole = maker.map.obstacles
    assert (len(block.outline), len(oval.outline)) == (4, 32)
    assert [near(*corner) for corner in corners] == list(hole.outline)
    assert hole.height < 0


def test_a_thing_is_moved_resized_and_turned_by_its_handles(maker):
    maker.open(ONE_BOOK).drag_on_map((400, 300), (500, 400))
    assert bounds(maker.selected[0]) == near(400, 330, 600, 470)
    maker.drag_on_map((600, 470), (700, 530), 40)
    assert bounds(maker.selected[0]) == near(400, 330, 700, 530)
    commands = maker.editor.commands
    with maker.shift():
        maker.drag_on_map(handles_of(commands, commands.shown)[0].at, (800, 430), 40)
    assert maker.selected[0].angle == 90
    assert bounds(maker.selected[0]) == near(450, 280, 650, 580)


def test_corners_are_moved_added_and_removed(maker):
    maker.open(ONE_BOOK).double_click(maker.at((400, 300)))
    maker.drag_on_map((300, 230), (200, 200), 40)
    maker.drag_on_map((500, 300), (420, 300), 40)
    maker.hover(maker.at((300, 370), 40))
    maker.press(pygame.K_DELETE)
    assert list(maker.selected[0].outline) == [near(200, 200), (500, 230), near(420, 300), (500, 370)]


def test_undo_ends_the_editing_of_corners(maker):
    maker.open(ONE_BOOK).double_click(maker.at((400, 300)))
    maker.drag_on_map((300, 230), (200, 200), 40)
    maker.command(pygame.K_z)
    assert "Done with the corners" not in maker.text
    maker.press(pygame.K_DELETE)
    assert maker.map == edits.BLANK


def test_a_book_dropped_or_moved_on_a_book_stands_on_it_until_that_is_undone(maker):
    def heights():
        return [obstacle.height for obstacle in maker.map.obstacles]

    maker.open(ONE_BOOK).drag("Green book", maker.at((400, 300)))
    assert heights() == [40, 60]
    assert frame_of(maker.selected[0]).center == near(400, 300)
    maker.drag_on_map((400, 300), (800, 500))
    assert heights() == [40, 20]
    maker.drag_on_map((400, 300), (800, 500))
    assert (heights(), maker.selected[0].look) == ([20, 60], "book-red")
    maker.command(pygame.K_z, pygame.K_z)
    assert heights() == [40, 60]


def test_a_thing_is_taken_by_its_wall_and_does_not_jump(maker):
    parcel = PROPS["box"].at((400, 420))  # it hides the front of the book
    maker.open(replace(ONE_BOOK, obstacles=(parcel, replace(BOOK, height=10))))
    maker.click(maker.at((400, 330), 10))
    assert maker.selected == [parcel]
    maker.drag_on_map((440, 490), (840, 590), 30)
    assert frame_of(maker.selected[0]).center == near(800, 520)


def test_a_hole_is_taken_by_its_mouth_and_a_site_where_it_stands(maker):
    gap, place = GAP.at((800, 400), size=(200, 200)), Place((400, 300), 1)
    maker.open(replace(edits.BLANK, obstacles=(PROPS["box"].at((400, 300)), gap), places=(place,)))
    for point, thing in (((800, 320), gap), ((400, 300), place)):
        maker.tap(point)
        assert maker.selected == [thing]


def test_a_box_selects_what_it_encloses_on_the_screen(maker):
    tower = replace(PROPS["jar"].at((800, 500)), height=300)
    x, y = maker.open(replace(ONE_BOOK, obstacles=(BOOK, tower))).at((800, 500))
    maker.drag((x - 50, y - 40), (x + 50, y + 40))
    assert maker.selected == [tower]


def test_a_key_and_a_button_switch_between_the_tilted_and_the_flat_view(maker):
    maker.open(ONE_BOOK).press(pygame.K_c)
    assert maker.at((400, 300), 0) == maker.at((400, 300), 40)
    maker.click("From above")
    assert maker.at((400, 300), 0)[1] > maker.at((400, 300), 40)[1]


def test_a_drag_leaves_the_scenery_alone(maker):
    commands, reliefs = maker.open(ONE_BOOK).editor.commands, set()
    maker.click("Mug")
    for x in (500, 600, 700):
        maker.hover(maker.at((x, 600)))
        assert frame_of(commands.shown.map.obstacles[1]).center == near(x, 600)
        reliefs.add(commands.camera.relief)
    assert [relief.map for relief in reliefs] == [ONE_BOOK]


def test_many_things_are_selected_by_a_box_or_with_shift(maker):
    maker.open(replace(DESK, symmetry=Symmetry())).press(pygame.K_c)
    maker.drag_on_map((20, 420), (460, 680))
    assert set(maker.editor.commands.selection) == {
        Part("obstacles", 7),
        Part("places", 0),
        Part("starts", 0),
    }
    with maker.shift():
        maker.tap((120, 470), (330, 350))
    maker.press(pygame.K_DELETE)
    assert (len(maker.map.obstacles), len(maker.map.places), len(maker.map.starts)) == (9, 7, 1)


def test_the_inspector_sets_what_is_typed_and_explains_what_it_refuses(maker):
    maker.open(ONE_BOOK).tap((400, 300))
    for label, value in {"Height": -20, "Length": 150, "Turned by": 90, "From the left": 700}.items():
        maker.enter(label, value)
    maker.click("Unstable")
    maker.click("Look: next")
    maker.enter("Height", "tall")
    assert "Height must be a whole number from -10,000 to 10,000, not 'tall'." in maker.text
    (book,) = maker.selected
    assert (book.height, book.unstable, book.look) == (-20, True, "notebook")
    assert (*frame_of(book).center, *frame_of(book).size) == pytest.approx((700, 300, 150, 140))


def test_a_typed_value_goes_to_its_own_thing_when_another_is_clicked(maker):
    maker.open(replace(ONE_BOOK, obstacles=(BOOK, PROPS["jar"].at((800, 500))))).tap((400, 300))
    maker.fill("Height", "77")
    maker.tap((800, 500))
    assert [obstacle.height for obstacle in maker.map.obstacles] == [77, 110]


def test_the_map_panel_sets_the_table_and_the_suggested_options(maker):
    maker.open(ONE_BOOK).click("Map")
    for label, value in {"Table width": 2000, "Budget": 30, "Name": " "}.items():
        maker.enter(label, value)
    assert "A map needs a name." in maker.text
    maker.click("Sticky backs")
    maker.click("Surface: next")
    map_ = maker.map
    assert (map_.size, map_.suggested.budget, map_.sticky, map_.surface) == (
        (2000, 800),
        30,
        True,
        "tablecloth",
    )


def test_the_view_zooms_and_pans_and_the_ruler_measures(maker):
    camera = maker.open(DESK).editor.commands.camera
    maker.wheel(maker.at((600, 400)), 4)
    before = maker.at((600, 400))
    maker.drag(before, (before[0] + 50, before[1]), pygame.BUTTON_RIGHT)
    assert maker.at((600, 400)) == near(before[0] + 50, before[1])
    maker.press(pygame.K_f, pygame.K_g, pygame.K_m)
    maker.drag(maker.at((200, 200)), maker.at((500, 600)))
    assert camera.shows_all
    assert "500 mm, 20.0 steps" in maker.text
    assert maker.map == DESK


def test_paste_undo_paste_undo(maker):
    maker.open(ONE_BOOK).tap((400, 300))
    maker.command(pygame.K_c)
    for at in ((800, 500), (200, 600)):
        maker.hover(maker.at(at))
        maker.command(pygame.K_v)
        assert frame_of(maker.map.obstacles[1]).center == near(*at)
        maker.command(pygame.K_z)
        assert (maker.map, maker.selected) == (ONE_BOOK, [BOOK])
    assert not maker.can_press("Undo")


def test_escape_cancels_a_drag(maker):
    x, y = maker.open(ONE_BOOK).at((400, 300))
    ratio = maker.window.units_per_point
    maker.post(pygame.MOUSEBUTTONDOWN, pos=(x / ratio, y / ratio), button=1)
    maker.post(pygame.MOUSEMOTION, pos=(400, 400), rel=(138, 134), buttons=(1, 0, 0))
    assert maker.editor.commands.shown.map != ONE_BOOK
    maker.press(pygame.K_ESCAPE)
    maker.post(pygame.MOUSEBUTTONUP, pos=(400, 400), button=1)
    assert maker.editor.commands.shown.map == ONE_BOOK


def test_a_limit_is_explained_and_changes_nothing(maker):
    maker.open(kitchen := library.shipped_maps()["kitchen-table"]).click("Start")
    maker.tap((700, 640))
    assert "at most 8 starts" in maker.text
    assert maker.map == kitchen


def test_a_problem_is_listed_leads_to_its_cause_and_goes_when_mended(maker):
    maker.open(
        replace(DESK, obstacles=(*DESK.obstacles, bow := Obstacle(((0, 0), (70, 40), (70, 0), (0, 40)), 9)))
    )
    maker.click("Test game")
    assert "An outline crosses itself." in maker.text
    maker.click("OK")
    maker.wait_for_text("1 error to mend")
    maker.click("An outline crosses itself.")
    assert maker.selected == [bow]
    maker.press(pygame.K_DELETE)
    maker.wait_for_text("Ready to play")


def test_a_long_check_shows_its_progress_and_an_edit_drops_it(maker, monkeypatch):
    monkeypatch.setattr(analysis.map_warnings, "review", review_half_way)
    checks = maker.open(DESK).editor.analysis
    maker.wait_until(lambda: checks.progress == 0.5, step=0.05)
    assert "Checking…" in maker.text
    checks.update(replace(DESK, name="Another"), 0)
    assert checks.progress == 0


def review_half_way(map_, progress):
    progress(0.5)
    time.sleep(3600)


@pytest.mark.slow
def test_the_fairness_panel_measures_charts_and_runs_battles(maker, monkeypatch):
    monkeypatch.setattr(analysis, "BATTLES", 2)
    maker.open(DESK).click("Fairness")
    maker.click("Run 20 battles")
    maker.click("Reach")
    maker.wait_for_text("Fair Jump")
    assert "2.0 / 5.1" in maker.text
    maker.wait_until(
        lambda: maker.editor.analysis.chart(maker.map) and not maker.editor.panel.series.running, step=0.05
    )
    assert len(maker.editor.panel.series.outcomes) == 2
    assert "2 of 20 played" in maker.text


def test_a_test_game_comes_back_to_the_editor(maker):
    maker.open(DESK).tap((330, 350))
    maker.press(pygame.K_DELETE, pygame.K_F5)
    assert maker.screen.session.table.setup.map == maker.map
    maker.click("Menu")
    maker.click("Leave")
    maker.click("Leave")
    assert maker.screen is maker.editor
    maker.command(pygame.K_z)
    assert maker.map == DESK


def test_a_photo_becomes_the_table_at_its_real_size(maker, tmp_path):
    picture = Image.new("RGB", (800, 600), "blue")
    picture.paste("red", (400, 0, 800, 600))
    picture.save(path := tmp_path / "desk.PNG", "PNG")
    maker.open(edits.BLANK).drop(path)
    top, bottom = (maker.find(corner).box.center for corner in ("Top left", "Bottom left"))
    middle = (top[0] + maker.find("Top right").box.center[0]) / 2
    maker.drag("Top left", (2 * middle - top[0] - 60, bottom[1] - 60))
    assert not maker.can_press("Use the photo")
    maker.drag("Top left", (middle + 4, top[1]))
    maker.drag("Bottom left", (middle + 4, bottom[1]))
    maker.enter("Left to right", 600)
    maker.click("Use the photo")
    assert maker.map.size == pytest.approx((600, 900), rel=0.03)
    assert photos.decode(maker.map.photo).getextrema()[0][0] > 200
    camera = maker.editor.commands.camera
    assert camera.flat
    assert maker.pixels(Box.around(maker.at((300, 300)), 4))[0] > 240
    maker.click("Map")
    maker.click("Remove the photo")
    assert maker.map.photo == ""


# Any sequence of gestures. They go straight to the board, since drawing each would take most of the time.

POINTS = st.tuples(st.integers(0, 24), st.integers(0, 16)).map(lambda at: (at[0] * 50, at[1] * 50))
KEYS = (pygame.K_q, pygame.K_RIGHT, pygame.K_DELETE, pygame.K_RETURN, pygame.K_HOME, pygame.K_END)
COMMANDS = (pygame.K_a, pygame.K_c, pygame.K_x, pygame.K_v, pygame.K_d, pygame.K_z, pygame.K_y)
GESTURES = st.one_of(
    st.tuples(st.just("drag"), st.sampled_from([*TOOLS, "mug", "pencil"]), POINTS, POINTS),
    st.tuples(
        st.just("drag"), st.just(ToolId.SELECT), st.sampled_from([(330, 350), (560, 105), (140, 630)]), POINTS
    ),
    st.tuples(st.just("key"), st.sampled_from(KEYS), st.just(0)),
    st.tuples(st.just("key"), st.sampled_from(COMMANDS), st.just(pygame.KMOD_CTRL)),
    st.tuples(st.just("symmetry"), st.sampled_from(list(SYMMETRIES))),
    st.tuples(st.just("name"), st.text(max_size=40)),
)


def perform(commands, toolbox, editor_input, kind, *details):
    if kind == "name":
        commands.rename(*details)
    elif kind == "symmetry":
        commands.set_map(symmetry=details[0])
    elif kind == "key":
        editor_input.key(pygame.Event(pygame.KEYDOWN, key=details[0], mod=details[1]))
    else:
        tool, start, end = details
        toolbox.pick_prop(PROPS[tool]) if tool in PROPS else toolbox.pick(tool)
        for event, at in (
            (pygame.MOUSEBUTTONDOWN, start),
            (pygame.MOUSEMOTION, end),
            (pygame.MOUSEBUTTONUP, end),
        ):
            editor_input.mouse(
                pygame.Event(event, pos=commands.camera.to_screen(at), button=1, buttons=(1, 0, 0))
            )


@pytest.mark.slow
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(gestures=st.lists(GESTURES, min_size=6, max_size=16))
def test_any_edits_undo_to_the_start_redo_to_the_end_and_survive_the_file(window, gestures):
    commands = EditCommands(lambda _: None)
    commands.load(document := Document(DESK))
    editor_input = EditorInput(commands, toolbox := Toolbox(commands), window.gestures)
    seen = {DESK}
    for gesture in gestures:
        perform(commands, toolbox, editor_input, *gesture)
        seen.add(commands.map)
        assert len(commands.selected) == len(set(commands.selection))
    end, undone = commands.map, 0
    while document.history.can_undo:
        document.history.undo()
        undone += 1
        assert commands.map in seen
    assert commands.map == DESK
    for _ in range(undone):
        document.history.redo()
    assert commands.map == end
    bases = [base for start in end.starts for base in start.bases]
    assert sorted(bases) == [number for number in range(len(end.places)) if number in bases]
    with tempfile.TemporaryDirectory() as folder:
        write_json(path := Path(folder, "map.json"), end)
        assert read_map(path) == end
