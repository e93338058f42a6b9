"""Any mission that passes the checks is played to an end that agrees with its goals."""

import random

import pytest

from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.war.game import WAR
from tests.support.war_positions import KINDS, field

SEATS, BUGS, GOALS = 3, "abcdef", 3


def random_setup(rng):
    def zone():
        return {"x": rng.randint(400, 800), "y": rng.randint(300, 500), "radius": rng.randint(40, 200)}

    def bug():
        return rng.choice(BUGS)

    def one_of(**kinds):
        kind = rng.choice(list(kinds))
        return {"kind": kind, **kinds[kind]}

    def goal():
        number, sites = rng.randint(1, 3), [rng.randrange(2)]
        task = one_of(
            seize={"sites": sites},
            hold={"sites": sites, "rounds": number},
            defeat={"bugs": rng.sample(BUGS, number - 1)},
            reach={"zone": zone(), "count": number},
            escort={"bug": bug(), "zone": zone()},
            survive={"rounds": number},
            protect={"bugs": [bug()]},
            gather={"coins": number},
        )
        return {
            "task": task,
            "seat": rng.randrange(2),
            "stage": rng.randrange(2),
            "bonus": rng.random() < 0.3,
        }

    def trigger():
        index = {"goal": rng.randrange(GOALS)}
        when = one_of(
            round={"round": 2}, zone={"zone": zone()}, dies={"bug": bug()}, taken={"site": 0}, met=index
        )
        return {"when": when, "then": [one_of(arrive={"bugs": [bug()]}, coins={"coins": 2}, drop=index)]}

    last = rng.choice([{}, {"artefact": False, "guards": zone()}])
    sides = [{"musters": rng.random() < 0.3}, {"artefact": rng.random() < 0.5}, last]
    mission = {
        "goals": [goal() for _ in range(GOALS)],
        "triggers": [trigger() for _ in range(3)],
        "sides": sides,
    }
    bugs = {
        name: (rng.choice(list(KINDS)), n % SEATS, zone()["x"], zone()["y"]) for n, name in enumerate(BUGS)
    }
    places, rolls = [(450, 400, 1), (750, 400, 2)], [rng.randrange(4) for _ in range(20)]
    scripted = field(
        places=places, seats=SEATS, rolls=rolls, rules={"round_limit": 4}, more={"mission": mission}, **bugs
    )
    return scripted.rules.setup


@pytest.mark.parametrize("seed", range(30))
def test_bots_play_it_out_and_the_winner_has_failed_no_required_goal(seed):
    rng = random.Random(seed)
    setup = random_setup(rng)
    assert WAR.setup_fault(setup) is None
    match, twin = Match(WAR, setup, seed), Match(WAR, unpack(pack(setup), WAR.setup_type), seed)
    for _ in bot_moves(
        match, [WAR.bots[level] for level in rng.sample(["random", "normal", "expert"], 3)], Rng(seed)
    ):
        twin.state = unpack(pack(twin.state), WAR.state_type)
        twin.play(match.log[-1].seat, match.log[-1].action)
    battle, winners = match.state.battle, match.result.winners
    assert (twin.hash, battle.round <= 4, set(winners) <= set(battle.alive)) == (match.hash, True, True)
    theirs = (
        s
        for goal, s in zip(setup.mission.goals, battle.progress.goals, strict=True)
        if goal.seat in winners and not goal.bonus
    )
    assert {"failed", "open"}.isdisjoint(theirs)
