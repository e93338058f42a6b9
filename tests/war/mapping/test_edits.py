"""Editing a map, with and without symmetry."""

from functools import partial

import pytest
from msgspec.structs import replace

from bugbattle.engine.errors import UserError
from bugbattle.war import library
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.mapping.symmetry import move_points, transforms, twin
from bugbattle.war.model.maps import Part, Place, Start, Symmetry

SYMMETRIES = [
    *(Symmetry(turns) for turns in range(2, 9)),
    *(Symmetry(turns, mirror) for turns in (1, 2, 4) for mirror in ("left-right", "top-bottom")),
]
BOOK, PENCIL = PROPS["book-red"], PROPS["pencil"]


def square(*symmetry):
    return replace(edits.BLANK, size=(2000, 2000), symmetry=Symmetry(*symmetry))


def shifted(dx, dy):
    return partial(move_points, move=lambda point: (point[0] + dx, point[1] + dy))


def is_symmetric(map_):
    return all(twin(map_, part, transform) for part in map_.parts() for transform in transforms(map_))


@pytest.mark.parametrize("symmetry", SYMMETRIES, ids=str)
def test_symmetry_holds_through_adding_changing_and_removing(symmetry):
    blank = replace(square(), symmetry=symmetry)
    shares = len(transforms(blank)) + 1
    map_, selection = edits.add(blank, [PENCIL.at((700, 300), 20), Place((800, 200), 1), Start((600, 150))])
    for alter in (shifted(0, 0), shifted(31, 17), shifted(-9, 40)):
        map_, selection = edits.change(map_, selection, alter)
        assert len(map_.parts()) == 3 * shares
        assert is_symmetric(map_)
    assert map_[selection[1]].at == (822, 257)
    assert edits.remove(map_, selection).map == blank


def test_a_mirrored_pencil_points_the_other_way_but_a_book_stays_upright():
    map_, _ = edits.add(square(1, "left-right"), [PENCIL.at((500, 300), 10), BOOK.at((500, 900), 10)])
    assert [obstacle.angle for obstacle in map_.obstacles] == [10, 170, 10, 350]


def test_twins_split_on_leaving_the_middle_and_merge_on_coming_back():
    alone = edits.add(square(4), [Place((1000, 1000), 3)])
    apart = edits.change(*alone, shifted(200, 0))
    assert (len(alone.map.places), len(apart.map.places)) == (1, 4)
    assert edits.change(*apart, shifted(-200, 0)) == alone


def test_moving_twins_together_moves_each_once():
    map_, _ = edits.add(square(2), [Place((300, 300), 1)])
    moved = edits.change(map_, tuple(map_.parts()), shifted(10, 0)).map
    assert [place.at for place in moved.places] == [(310, 300), (1690, 1700)]


def test_a_twin_keeps_its_own_look_until_the_look_is_changed():
    desk, red = library.shipped_maps()["desk"], (Part("obstacles", 5),)
    higher = edits.change(desk, red, partial(replace, height=70)).map
    assert [(each.look, each.height) for each in higher.obstacles[5:7]] == [
        ("book-red", 70),
        ("book-green", 70),
    ]
    boxes = edits.change(desk, red, partial(replace, look="box")).map
    assert [each.look for each in boxes.obstacles[5:7]] == ["box", "box"]


def test_bases_stay_with_their_starts_as_numbers_change():
    map_, (spare, base, start) = edits.add(
        square(3), [Place((900, 700), 1), Place((900, 300), 2), Start((1000, 200))]
    )
    map_ = edits.set_owner(map_, base.number, start.number)
    owned = [map_.places[each.bases[0]] for each in map_.starts]
    assert len(set(owned)) == 3
    map_ = edits.change(edits.remove(map_, (spare,)).map, (start,), shifted(40, 0)).map
    assert [map_.places[each.bases[0]] for each in map_.starts] == owned
    assert {each.bases for each in edits.remove(map_, (Part("places", 0),)).map.starts} == {()}


def test_missing_twins_can_be_added_afterward():
    map_, parts = edits.add(square(), [BOOK.at((500, 500)), Place((300, 200), 1), Start((200, 200))])
    map_ = edits.add_missing_twins(replace(edits.set_owner(map_, 0, 0), symmetry=Symmetry(4)), parts).map
    assert is_symmetric(map_)
    assert [edits.nearest_seat(map_, start.bases[0]) for start in map_.starts] == [0, 1, 2, 3]
    assert edits.add_missing_twins(map_, tuple(map_.parts())).map == map_


def test_new_starts_take_their_seats_clockwise():
    corners = [(200, 200), (1800, 200), (1800, 1800), (200, 1800)]
    map_, _ = edits.add(square(), [Start(corners[index]) for index in (0, 2, 3, 1)])
    assert [start.artefact for start in map_.starts] == corners


def test_restacking_changes_what_is_on_top_and_keeps_the_selection():
    map_, (book, _) = edits.add(square(), [BOOK.at((500, 500)), PENCIL.at((500, 500))])
    raised, selection = edits.restack(map_, (book,), upward=True)
    assert (raised.obstacles, selection) == (map_.obstacles[::-1], (Part("obstacles", 1),))
    assert edits.restack(raised, selection, upward=False).map == map_


def test_a_larger_table_keeps_its_symmetry_and_a_photo_keeps_its_tracing():
    assert is_symmetric(edits.resize(library.shipped_maps()["desk"], (1501, 900)))
    traced = edits.add(replace(square(), photo="x"), [Place((500, 400), 1)]).map
    assert edits.resize(traced, (1000, 3000)).places[0].at == (250, 600)


def test_an_edit_beyond_a_limit_is_refused():
    with pytest.raises(UserError, match="at most 8 starts, not 10"):
        edits.add(square(5), [Start((300, 300)), Start((900, 200))])
