"""What is put on an obstacle stands on it."""

from functools import partial

import pytest
from msgspec.structs import replace

from bugbattle.war import library
from bugbattle.war.mapping import edits, stacking
from bugbattle.war.mapping.props import GAP, PROPS
from bugbattle.war.mapping.symmetry import move_points, twins
from bugbattle.war.model.maps import Part, Symmetry

BOOK, ATLAS, ERASER, BASIN = (PROPS[look] for look in ("book-green", "book-blue", "eraser", "basin"))
HERE, THERE = (300, 300), (800, 300)


def built(*obstacles, map_=edits.BLANK):
    for obstacle in obstacles:
        map_ = stacking.set_down(map_, [obstacle]).map
    return map_


def parts(*numbers):
    return tuple(Part("obstacles", number) for number in numbers)


def moved(map_, numbers, dx):
    return stacking.move(map_, parts(*numbers), partial(move_points, move=lambda at: (at[0] + dx, at[1])))


def heights(map_):
    return [obstacle.height for obstacle in map_.obstacles]


@pytest.mark.parametrize(
    ("obstacles", "expected"),
    [
        ([BOOK.at(HERE)] * 3, [20, 40, 60]),
        ([BOOK.at(HERE), BOOK.at((450, 300))], [20, 20]),
        ([BOOK.at(HERE), GAP.at(HERE)], [20, -750]),
        ([GAP.at(HERE), BOOK.at(HERE)], [-750, 20]),
        ([BASIN.at(HERE), ERASER.at(HERE)], [-70, -58]),
        ([BASIN.at(HERE), BOOK.at((480, 300))], [-70, 20]),
    ],
    ids=["a stack", "a corner", "a hole", "a bridge", "in a basin", "over its rim"],
)
def test_a_thing_stands_on_what_is_under_its_middle(obstacles, expected):
    assert heights(built(*obstacles)) == expected


@pytest.mark.parametrize(("number", "dx", "order"), [(1, -500, [ATLAS, BOOK]), (0, 500, [BOOK, ATLAS])])
def test_a_thing_climbs_onto_an_earlier_or_a_later_one_and_off_again(number, dx, order):
    stack, selection = moved(built(ATLAS.at(HERE), BOOK.at(THERE)), [number], dx)
    assert [obstacle.look for obstacle in stack.obstacles] == [prop.look for prop in order]
    assert (heights(stack), selection) == ([order[0].height, 50], parts(1))
    assert heights(moved(stack, [1], -dx).map) == [prop.height for prop in order]


def test_what_is_on_top_stays_through_a_nudge_and_comes_down_when_its_support_goes():
    stack = built(ATLAS.at(HERE), BOOK.at(HERE), ERASER.at(HERE))
    assert heights(moved(stack, [0], 1).map) == [30, 50, 62]
    assert heights(moved(stack, [0], 500).map) == [30, 20, 32]
    assert heights(stacking.take_away(stack, parts(1)).map) == [30, 42]


def test_a_stack_is_moved_and_copied_whole():
    map_ = built(BOOK.at(THERE), ATLAS.at(HERE), BOOK.at(HERE), ERASER.at(HERE))
    assert heights(moved(map_, [3, 1, 2], 500).map) == [20, 50, 70, 82]
    copies = stacking.picked_up(map_, parts(2, 3))
    assert [copy.height for copy in copies] == [20, 32]
    assert heights(stacking.set_down(map_, copies).map)[4:] == [82, 94]


def test_twins_stay_twins_on_a_stack_and_where_they_overlap():
    map_ = built(ATLAS.at(HERE), BOOK.at(HERE), map_=replace(edits.BLANK, symmetry=Symmetry(1, "left-right")))
    assert heights(map_) == [30, 30, 50, 50]
    overlapping = moved(map_, [2], 280).map
    assert heights(overlapping) == [30, 30, 20, 20]
    assert twins(overlapping, *parts(2)) == [*parts(3)]
    assert moved(overlapping, [2], -280).map == moved(overlapping, [3], 280).map == map_


@pytest.mark.parametrize("name", library.shipped_maps())
def test_a_shipped_map_keeps_its_heights_when_all_of_it_moves_or_a_site_goes(name):
    map_ = replace(library.shipped_maps()[name], symmetry=Symmetry())
    assert heights(moved(map_, range(len(map_.obstacles)), 7).map) == heights(map_)
    assert stacking.take_away(map_, (Part("places", 0),)).map.obstacles == map_.obstacles
