"""What each level of bot does in a position, and that bots are deterministic."""

import pytest

from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.war.analysis.attack_odds import Fighter, expected_gain
from bugbattle.war.analysis.steering import route_to_touch
from bugbattle.war.bots import distances, evaluation
from bugbattle.war.game import WAR
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import Buy, Move, Produce
from bugbattle.war.routing import routes
from tests.support.war_bots import ENEMY_HOME, MOAT, actions, against_idle_enemy, run
from tests.support.war_positions import block, clutter, field

BOTH_PLANNERS = pytest.mark.parametrize("level", ["normal", "expert"])


@BOTH_PLANNERS
@pytest.mark.parametrize(
    ("kind", "obstacle", "turns", "mode"),
    [
        ("grub", block(560, 250, 600, 800, 60), 9, "crawl"),  # round the wall's end, away from the goal
        ("ant", block(560, 0, 660, 800, 60), 5, "crawl"),  # over a book across the table
        ("hopper", block(560, 0, 660, 800, -750, unstable=True), 4, "jump"),
        ("gnat", block(560, 0, 660, 800, 180, unstable=True), 4, "fly"),
    ],
)
def test_it_finds_its_way_to_an_open_artefact(level, kind, obstacle, turns, mode):
    match = run(against_idle_enemy(obstacle, bug=(kind, 0, 400, 700)), level, turns)
    assert match.result.winner == 0
    assert mode in {leg.mode for move in actions(match, Move) for leg in move.route}


@BOTH_PLANNERS
def test_it_builds_earns_and_buys(level):
    match = run(against_idle_enemy(MOAT, throw=2, places=[(400, 500, 3)], bug=("ant", 0, 150, 500)), level, 6)
    assert match.state.battle.bases(0) == [0]
    assert len(actions(match, Produce)) >= 3
    assert len(match.state.battle.army(0)) == 1 + len(actions(match, Buy)) > 1


@BOTH_PLANNERS
def test_it_guards_a_threatened_artefact_before_taking_a_base(level):
    scripted = against_idle_enemy(
        places=[(100, 320, 3)], tank=("tank", 0, 100, 520), raider=("ant", 1, 340, 760)
    )
    battle = run(scripted, level, 1).state.battle
    assert guards(battle, battle.sites[battle.artefact(0)]) == [battle.bug(scripted.ids["tank"])]
    assert battle.bases(0) == []


@BOTH_PLANNERS
def test_it_gangs_up_on_a_bug_that_none_could_kill_alone(level):
    pair = {"one": ("tank", 0, 450, 300), "other": ("tank", 0, 450, 440)}
    scripted = against_idle_enemy(MOAT, throw=2, tank=("tank", 1, 600, 370), **pair)
    assert run(scripted, level, 1).state.battle.find(scripted.ids["tank"]) is None


@BOTH_PLANNERS
def test_it_does_not_throw_a_bug_away(level):
    scripted = against_idle_enemy(ant=("ant", 0, 950, 750), tank=("tank", 1, *ENEMY_HOME))
    assert run(scripted, level, 2).state.battle.find(scripted.ids["ant"])


@BOTH_PLANNERS
def test_it_wears_down_a_garrison_too_large_for_one_blow(level):
    garrison = {f"grub{n}": ("grub", 1, *ENEMY_HOME) for n in range(4)}
    army = {f"tank{n}": ("tank", 0, 800, 600 + 70 * n) for n in range(2)}
    assert run(against_idle_enemy(throw=2, **garrison, **army), level, 5).result.winner == 0


def test_expert_climbs_out_of_reach_of_bugs_that_cannot_follow():
    hunters = {f"grub{n}": ("grub", 1, 160 + 110 * n, 420 - 130 * (n % 2)) for n in range(3)}
    pen = [block(0, 560, 1200, 680, 900), block(450, 0, 520, 560, 900), block(0, 0, 450, 60, 900)]
    scripted = against_idle_enemy(
        *pen, block(20, 100, 150, 200, 60), gnat=("gnat", 0, 270, 180), spare1=None, **hunters
    )
    assert run(scripted, "expert", 1).state.battle.bug(scripted.ids["gnat"]).level == 60


@pytest.mark.parametrize(
    ("level", "enemy"), [("normal", "random"), ("beginner", "random"), ("hard", "beginner")]
)
def test_it_wins_a_whole_battle(level, enemy):
    match, rng = Match(WAR, WAR.setup(2, 3, {"map": "desk"}), 3), Rng(3)
    while not match.result:
        seat = match.waiting_for[0]
        match.play(seat, WAR.bots[enemy if seat else level](match.rules, match.view(seat), rng))
    assert (match.result.winner, match.result.at_limit) == (0, False)


def test_a_decision_does_not_depend_on_what_was_worked_out_before():
    def battle():
        match = Match(WAR, WAR.setup(2, 5, {"map": "two-tables", "round_limit": 3}), 5)
        while not match.result:
            seat = match.waiting_for[0]
            yield (
                match.rules,
                match.view(seat),
                (action := WAR.bots["expert"](match.rules, match.view(seat), Rng(0))),
            )
            match.play(seat, action)

    for rules, view, action in list(battle())[::-4]:
        for cache in (
            distances._site_distances,
            distances._search_to_site,
            distances._measured_moves,
            evaluation._bug_info,
            routes._routes,
        ):
            cache.cache_clear()
        assert WAR.bots["expert"](rules, view, Rng(0)) == action


@pytest.mark.parametrize("kind", ["ant", "grub", "hopper", "gnat"])
def test_the_distance_to_a_site_agrees_with_the_route_to_it(kind):
    scripted = field(*clutter(2, 6), bug=(kind, 0, 100, 200))
    rules, battle = scripted.rules, scripted.state.battle
    bug, site = battle.bug(scripted.ids["bug"]), battle.sites[battle.artefact(1)]
    route = route_to_touch(rules, battle, bug, site)
    assert distances.distances_from(rules, bug).cost(site) == pytest.approx(route.cost, rel=0.05)


def test_the_odds_of_an_attack_count_the_dice():
    ant, grub = Fighter(2, 2, 2), Fighter(1, 3, 6)
    assert expected_gain((ant,), (grub,), 100, 5) == 0
    # It takes both ants, so two actions, which five cards give 26 times in 32.
    assert expected_gain((ant, ant), (grub,), 100, 5) == pytest.approx((6 + 100 - 2) * 26 / 32)
