import copy
import random

import pytest

from bugbattle.engine.codec import digest
from bugbattle.war.analysis.fight_forecast import best_shares
from bugbattle.war.analysis.preview import Wish, preview
from bugbattle.war.model.events import Fought, Seized
from bugbattle.war.model.state import Answer, EndTurn, Leg, Share
from bugbattle.war.rules.fights import fight_of
from bugbattle.war.rules.moves import in_question
from tests.support.war_positions import KINDS, clutter, field


def random_wish(rng, battle, bug, mobility):
    point = (bug.x + rng.uniform(-250, 250), bug.y + rng.uniform(-250, 250))
    target = rng.choice([point, point, rng.choice(battle.army(1)), rng.choice(battle.sites)])
    waypoints = (Leg("crawl", bug.x + rng.randint(-9, 9), bug.y),) * (rng.random() < 0.2)
    mode = rng.choice([None, None, *filter(mobility.can, ("crawl", "jump", "fly", "fall"))])
    return Wish(target, waypoints, mode, rng.choice([None, None, 15]) if mobility.sticky else None)


def act(rules, state, seat, action):
    assert (rules.refusal(state, seat, action) or rules.check_measurement(state, seat, action)) is None
    return rules.apply(state, seat, action)


def end_turn(rules, state):
    """The dead, and the sites that were taken, when everyone shares at their best."""
    state = copy.deepcopy(state)
    events = act(rules, state, 0, EndTurn())
    for seat in state.battle.sharing:
        events += act(rules, state, seat, Share(best_shares(rules.kinds, fight_of(state.battle), seat)))
    dead = {bug for event in events if isinstance(event, Fought) for bug in event.dead}
    return dead, {event.site for event in events if isinstance(event, Seized)}


@pytest.mark.parametrize("seed", range(40))
def test_the_preview_is_what_then_happens(seed):
    rng = random.Random(seed)
    bugs = {
        f"b{n}": (rng.choice(list(KINDS)), n % 2, rng.randint(350, 750), rng.randint(250, 550))
        for n in range(12)
    }
    scripted = field(*clutter(seed, 4), places=[(500, 400, 1)], sticky=seed % 2 == 1, rolls=(6,), **bugs)
    rules, state, battle = scripted.rules, scripted.state, scripted.battle
    for bug in battle.army(0)[1:]:
        before = digest(state)
        seen = preview(rules, battle, bug, random_wish(rng, battle, bug, rules.mobilities[bug.kind]))
        assert digest(state) == before
        taken_anyway = end_turn(rules, state)[1]
        act(rules, state, 0, seen.action)
        bumped = []
        while pending := battle.pending:
            here = battle.bug(bug.id)
            attacking = pending.bump == seen.attack
            if pending.asking[0] == 1:
                bumped.append(((here.x, here.y), in_question(battle, pending)))
                intercepted = copy.deepcopy(state)
                act(rules, intercepted, 1, Answer(fight=True))
                assert end_turn(rules, intercepted)[0] == {
                    dead.id for dead in seen.risks[pending.bump].outcome.dead
                }
            act(rules, state, pending.asking[0], Answer(attacking))
        assert bumped == [((risk.at.x, risk.at.y), risk.enemies) for risk in seen.risks]
        end, expected = (
            battle.bug(bug.id),
            seen.guards if seen.guards and not seen.outcome.fighting else seen.stop,
        )
        assert (end.x, end.y, end.level) == (expected.x, expected.y, expected.level)
        dead, taken = end_turn(rules, state)
        assert dead == {bug.id for bug in seen.outcome.dead}
        promised = {battle.sites.index(site) for site in seen.outcome.taken}
        assert taken - taken_anyway <= promised <= taken
