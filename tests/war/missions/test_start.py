"""A setup that holds a starting position is checked, saved and replayed like any other."""

import itertools

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves.loader import load
from bugbattle.engine.saves.recorder import Recorder
from bugbattle.engine.saves.records import Player
from bugbattle.war.game import WAR
from bugbattle.war.missions.lessons import lessons
from bugbattle.war.model.state import StartingBase, StartingBug, StartingPosition
from tests.support.war_positions import field

EVERY_LESSON = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
BUG = StartingBug(kind=0, owner=1, x=300, y=400, level=0)
BASE = StartingBase(site=0, owner=1, money=7)


def starting_with(bugs=(BUG,), bases=(BASE,), **changes):
    """A setup for two seats, with five kinds of bug and one place. Sites 1 and 2 are the artefacts."""
    setup = field(places=[(600, 300, 2)]).rules.setup
    return replace(setup, **{"start": StartingPosition(tuple(bugs), tuple(bases))} | changes)


def refusal(setup):
    with pytest.raises(UserError) as error:
        WAR.read_setup(plain(setup))
    return str(error.value.message)


@EVERY_LESSON
def test_a_lessons_setup_passes_the_checks_for_saves_and_peers(lesson):
    setup = lesson.position.setup()
    assert WAR.read_setup(plain(setup)) == setup


@EVERY_LESSON
def test_a_lesson_is_saved_and_replayed_to_the_same_hash(lesson, tmp_path):
    match = Match(WAR, lesson.position.setup(), 0)
    recorder = Recorder.create(tmp_path / "lesson.save", match, (Player("Ann"), Player("Bot", "random")))
    for _ in itertools.islice(bot_moves(match, [WAR.bots["random"]] * 2, Rng(1)), 20):
        recorder.played()
    recorder.close()
    save = load(recorder.path, {WAR.name: WAR})
    assert match.log
    assert (save.damage, save.replayable) == (None, True)
    assert (save.match.log, save.match.hash) == (match.log, match.hash)


def test_the_battle_begins_from_the_position_without_mustering():
    setup = starting_with(bugs=[BUG, replace(BUG, owner=0, x=500)], rolls=(4,))
    battle = Match(WAR, WAR.read_setup(plain(setup)), 0).state.battle
    assert [(bug.id, bug.owner, bug.x) for bug in battle.bugs] == [(0, 1, 300), (1, 0, 500)]
    assert (battle.bases(1), battle.sites[0].money) == ([0], 7)
    assert (battle.round, battle.turn.seat, battle.turn.actions_left) == (1, 0, 4)


def test_without_fixed_throws_the_seed_decides_the_dice():
    setup = WAR.read_setup(plain(starting_with(rolls=None)))
    assert len({Match(WAR, setup, seed).state.battle.turn.dice for seed in range(5)}) > 1


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"bugs": [replace(BUG, kind=5)]}, "a starting bug is of a kind that this battle does not have"),
        ({"bugs": [replace(BUG, kind=-1)]}, "a starting bug is of a kind that this battle does not have"),
        ({"bugs": [replace(BUG, owner=2)]}, "a starting bug belongs to no seat of this battle"),
        ({"bugs": [replace(BUG, owner=-1)]}, "a starting bug belongs to no seat of this battle"),
        ({"bugs": [replace(BUG, x=19)]}, "a starting bug is off the table"),
        ({"bugs": [BUG] * 801}, "a starting position can have at most 800 bugs"),
        ({"bugs": [], "bases": []}, "a starting position needs at least one bug or base"),
        ({"bases": [replace(BASE, owner=2)]}, "a starting base belongs to no seat of this battle"),
        ({"bases": [replace(BASE, site=1)]}, "a starting base is on a place that the map does not have"),
        ({"bases": [replace(BASE, site=-1)]}, "a starting base is on a place that the map does not have"),
        ({"bases": [replace(BASE, money=-1)]}, "a starting base must hold from 0 to 9999 coins"),
        ({"bases": [replace(BASE, money=10_000)]}, "a starting base must hold from 0 to 9999 coins"),
        ({"bases": [BASE, replace(BASE, owner=0)]}, "two starting bases are on the same place"),
        ({"rolls": (1, -1)}, "a fixed throw must be from 0 to 100"),
        ({"rolls": (101,)}, "a fixed throw must be from 0 to 100"),
        ({"rolls": (0,) * 1001}, "a starting position can have at most 1000 fixed throws"),
        ({"start": UNSET, "rolls": (5,)}, "the dice of a battle cannot be fixed"),
        ({"start": UNSET, "rolls": ()}, "the dice of a battle cannot be fixed"),
    ],
)
def test_a_bad_start_is_refused_with_its_reason(changes, reason):
    assert refusal(starting_with(**changes)) == reason


def test_a_start_at_every_limit_is_accepted():
    setup = starting_with([replace(BUG, x=20)] * 800, [replace(BASE, money=9999)], rolls=(0, 100) * 500)
    assert WAR.read_setup(plain(setup)) == setup


def test_the_budget_matters_only_when_armies_are_mustered():
    (race,) = starting_with().races
    dear = starting_with(races=(replace(race, bugs=(replace(race.bugs[0], price=20),)),))
    assert WAR.read_setup(plain(dear)) == dear
    assert "the budget is only 15" in refusal(replace(dear, start=UNSET, rolls=None))
