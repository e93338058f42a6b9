"""Errors, warnings and limits, as the editor lists them and `bugbattle check` reports them."""

import json
import math
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec import to_builtins

from bugbattle.cli import main
from bugbattle.engine.system.files import asset
from bugbattle.war.mapping import fairness
from bugbattle.war.mapping.fairness import TRAVELERS
from bugbattle.war.mapping.map_warnings import review
from bugbattle.war.model.maps import Map, Obstacle, Part, Place, Start, read_map
from bugbattle.war.model.races import RACES, Kind, Race
from tools.translation import pseudo

STARTS = (Start((100, 400)), Start((1100, 400)))


def table(*obstacles, places=(), starts=STARTS, **fields):
    return Map(1, "Test", (1200, 800), starts, obstacles, tuple(Place(at, 1) for at in places), **fields)


def block(left, top, right, bottom, height, **fields):
    return Obstacle(((left, top), (right, top), (right, bottom), (left, bottom)), height, **fields)


ERRORS = {
    "obstacles[0]: An outline crosses itself": table(Obstacle(((0, 0), (90, 90), (90, 0), (0, 90)), 9)),
    "obstacles[0]: An outline encloses nothing": table(Obstacle(((0, 0), (5, 5), (9, 9)), 9)),
    "places[1] and places[0]: The place at 663, 90 overlaps": table(places=[(600, 90), (663, 90)]),
    "places[0]: The place at 600, 90 is on uneven": table(block(0, 0, 569, 99, 1), places=[(600, 90)]),
    "starts[0]: Start 1 is on uneven or unstable": table(block(0, 300, 200, 500, 0, unstable=True)),
    "places[0]: The place at 31, 90 is not wholly on the table": table(places=[(31, 90)]),
    "A map needs at least 2 starts": table(starts=STARTS[:1]),
    "starts[0]: Start 1 has the base 3": table(starts=(Start((100, 400), (3,)), STARTS[1])),
    "places[0]: A place is given as a starting base more than once": table(
        places=[(600, 90)], starts=tuple(Start(start.artefact, (0,)) for start in STARTS)
    ),
}
WARNINGS = {
    "places[0]: No race can reach": table(block(540, 30, 660, 150, 400), places=[(600, 90)]),
    "places[0]: Ants cannot reach": table(block(540, 30, 660, 150, 240), places=[(600, 90)]),
    "obstacles[0]: A crawler that falls into the pit": table(block(540, 30, 660, 150, -300)),
    "obstacles[1]: A crawler that falls into the pit": table(
        block(500, 0, 700, 200, 260), block(540, 30, 660, 150, 0)
    ),
    "starts[0] and starts[1]: Starts 1 and 2 are too close": table(
        starts=(Start((400, 400)), Start((800, 400)))
    ),
    "starts[0] and starts[1]: Some starts are nearer": table(places=[(300, 400)]),
    "obstacles[0]: There is no look called 'Mug'": table(block(590, 0, 610, 20, 9, look="Mug")),
    "There is no surface called 'ice'": table(surface="ice"),
    "The photo cannot be read": table(photo="not a photo"),
    "With so many vertices so close together": table(
        *(Obstacle((*((x, y + x % 2) for x in range(299)), (0, y - 9)), 9) for y in range(10, 290, 20))
    ),
}
HARMLESS = {
    "sites that only meet": table(places=[(568, 90), (632, 90)]),
    "a site that only meets a book": table(block(0, 0, 568, 99, 30), places=[(600, 90)]),
    "a pit that can be climbed": table(block(540, 30, 660, 150, -100)),
    "a pit that nobody can stop in": table(block(540, 30, 660, 150, -300, unstable=True)),
    "a crack that every card bridges": table(block(590, 30, 610, 150, -300)),
    "a deep pit with sticky backs": table(block(540, 30, 660, 150, -300), sticky=True),
}


@pytest.fixture(autouse=True)
def races(monkeypatch):
    """The shipped races are rebalanced now and then; these stay as they are."""
    kinds = {"Ants": Kind("ant", 8, 1, 1, 1), "Bees": Kind("bee", 10, 1, 1, 1, fly=True)}
    monkeypatch.setattr(RACES, "_shipped", {name: Race(1, name, (kind,)) for name, kind in kinds.items()})


@pytest.fixture
def check(tmp_path, capsys):
    def run(content):
        path = tmp_path / "map.json"
        path.write_text(content if isinstance(content, str) else json.dumps(to_builtins(content)))
        return main(["check", str(path)]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("words", ERRORS)
def test_an_error_fails_the_check_and_refuses_play(words, check, tmp_path, capsys):
    status, printed, said = check(ERRORS[words])
    assert (status, printed, said.count("\n")) == (2, "", 1)
    assert f"error: {words}" in said
    assert main(["sim", "war", "--map", str(tmp_path / "map.json")]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("words", WARNINGS)
def test_a_warning_is_reported_and_the_map_passes(words, check, tmp_path):
    status, printed, said = check(WARNINGS[words])
    assert (status, said.count("\n")) == (0, 1)
    assert f"warning: {words}" in said
    (tmp_path / "clean.json").write_text(printed)
    assert read_map(tmp_path / "clean.json") == WARNINGS[words]


def test_a_warning_names_every_entry_that_it_concerns(check):
    said = check(table(starts=(*STARTS, Start((1100, 60)))))[2]
    assert "warning: starts[0] and starts[1] and starts[2]: Some starts are nearer" in said


@pytest.mark.parametrize("words", [*ERRORS, *WARNINGS])
def test_a_problem_from_a_worker_is_worded_in_the_readers_language(words):
    (problem,) = pickle.loads(pickle.dumps(review((ERRORS | WARNINGS)[words])))
    with pseudo.spoken():
        assert pseudo.unmarked(str(problem.text), allowed=("Ants", "Mug", "ice")) == []


@pytest.mark.parametrize("name", HARMLESS)
def test_near_misses_are_no_problem(name):
    assert review(HARMLESS[name]) == []


def test_a_pit_whose_only_way_out_is_into_a_trap_is_a_trap_too():
    pits = block(400, 30, 800, 230, -300), block(440, 70, 560, 190, -350), block(540, 600, 660, 720, -100)
    assert [problem.parts for problem in review(table(*pits))] == [(Part("obstacles", n),) for n in (0, 1)]


def test_a_large_map_is_checked_unless_its_vertices_are_crowded():
    def pebbles(pitch):
        corners = ((pitch * (number % 40), 700 + pitch * (number // 40)) for number in range(1100))
        blocks = (block(x, y, x + 5, y + 5, 9) for x, y in corners)
        return Map(1, "Test", (4000, 4000), STARTS, (*blocks, block(540, 30, 660, 150, -300)))

    assert not fairness.measurable(pebbles(10))
    assert ["no way out" in str(problem) for problem in review(pebbles(100))] == [True]


def test_progress_rises_to_the_whole():
    review(HARMLESS["a pit that can be climbed"], (shares := []).append)
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize("is_terminal", [False, True])
def test_only_a_terminal_is_shown_progress(is_terminal, check, monkeypatch):
    monkeypatch.setattr("bugbattle.commands.check._SHOW_PROGRESS_AFTER", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    status, printed, said = check(table())
    assert (status, json.loads(printed)["name"], bool(said), "%" in said) == (0, "Test", *[is_terminal] * 2)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"obstacles": [block(0, 0, 9, 9, 1)] * 2001}, "at most 2,000 obstacles, not 2,001"),
        ({"obstacles": [Obstacle(((0, 0),) * 20_001, 1)]}, "at most 20,000 vertices in all, not 20,001"),
        ({"size": (10_001, 800)}, "size[0] must be a whole number from 100 to 10,000, not 10001"),
        ({"starts": [{"artefact": (99, 99), "bases": [2**70]}]}, "bases[0] must be a whole number from"),
        ({"photo": "x" * 2**23}, "larger than 8 MB"),
        ({"format": 2}, "needs a newer version"),
    ],
)
def test_a_map_beyond_the_limits_is_refused(fields, words, check):
    status, _, said = check(to_builtins(table()) | fields)
    assert status == 2
    assert words in said


@pytest.mark.parametrize(
    ("path", "words"), [("races/wing.json", "dragonfly"), ("decks/standard.csv", "ladybug")]
)
def test_races_and_decks_are_checked_too(path, words, capsys):
    assert main(["check", str(asset(path))]) == 0
    assert words in json.dumps(json.loads(capsys.readouterr().out))


def test_the_manuals_example_passes_with_no_warning(check):
    manual = (Path(__file__).parents[3] / "docs" / "makers" / "editor.md").read_text(encoding="utf-8")
    example = manual.split("```json\n")[1].split("```")[0]
    assert check(example) == (0, example, "")


def test_turns_of_travel_depend_on_the_way_of_moving():
    walled = table(block(560, 0, 640, 800, 150))
    turns = {name: fairness.travel_turns(walled, kind)[0].enemy for name, kind in TRAVELERS.items()}
    flat = 1000 - 32 - 20 - 1  # to touch the artefact
    assert turns == pytest.approx(
        {
            "crawler": (flat + 300) / 200,
            "jumper": (flat + 150) / 200,
            "flier": flat / 200,
            "non-climber": math.inf,
        },
        rel=0.02,
    )


def test_the_chart_gives_each_half_of_a_bare_table_to_its_seat():
    seats, turns = fairness.chart(table(), TRAVELERS["crawler"])
    assert np.array_equal(seats.mean(axis=1), [0] * 24 + [1] * 24)
    assert turns[23, 16] == pytest.approx(487.5 / 200, abs=0.01)
