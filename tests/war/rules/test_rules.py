"""Corners of the rules that tests/cases leaves out."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bugbattle.engine.errors import Refused
from bugbattle.engine.matches.match import Match
from bugbattle.war.analysis.default_army import ready_made
from bugbattle.war.analysis.fight_forecast import best_shares, has_choice
from bugbattle.war.game import WAR
from bugbattle.war.model.events import Threw, ThrewForStart
from bugbattle.war.model.state import Answer, Battle, EndTurn, Leg, Muster, Resign, Share, Strike
from bugbattle.war.rules.fights import casualties, fight_of
from tests.support.war_positions import block, end, field, move, play

ATTACK = {"bumps": ["attack"]}


def act(scripted, seat, action):
    assert scripted.rules.refusal(scripted.state, seat, action) is None
    return scripted.rules.apply(scripted.state, seat, action)


def test_enemies_met_at_one_point_are_one_bump_and_each_owner_is_asked():
    scripted = field(seats=3, a=("ant", 0, 300, 300), x=("ant", 2, 420, 270), y=("ant", 1, 420, 330))
    rules, battle = scripted.rules, scripted.battle
    action = rules.measure(battle, battle.bug(scripted.id("a")), [Leg("crawl", 500, 300)]).move
    assert [len(bump.enemies) for bump in action.bumps] == [2]
    act(scripted, 0, action)
    for seat in (0, 1, 2):
        assert rules.waiting_for(scripted.state) == (seat,)
        act(scripted, seat, Answer(fight=False))
    assert scripted.report()["bugs"]["a"] == [500, 300, 0]


def test_no_bump_where_the_bug_cannot_stand():
    puddle = block(380, 100, 385, 500, 0, unstable=True)
    scripted = field(puddle, a=("ant", 0, 300, 300), x=("ant", 1, 420, 300))
    assert play(scripted, move("a", ("crawl", 500, 300), **ATTACK))["bugs"]["a"] == [405, 300, 0]


def test_an_enemy_touched_at_the_start_cannot_be_attacked_at_the_end():
    scripted = field(a=("tank", 0, 400, 300), x=("ant", 1, 420, 300))
    assert "x" in play(scripted, move("a", ("crawl", 430, 300), then="attack"), end())["bugs"]


def test_a_guard_attacks_whoever_touches_its_site():
    scripted = field(
        places=[(450, 300, 1)], bases={"0": {"owner": 0}}, a=("tank", 0, 450, 300), x=("ant", 1, 502, 300)
    )
    assert "x" not in play(scripted, {"attack": "a"}, end())["bugs"]


def test_an_engaged_guard_is_put_on_the_center_after_the_fight():
    scripted = field(
        places=[(450, 300, 1)], bases={"0": {"owner": 0}}, a=("tank", 0, 300, 300), x=("ant", 1, 502, 300)
    )
    assert play(scripted, move("a", ("crawl", 450, 300), **ATTACK))["bugs"]["a"] == [397, 300, 0]
    assert play(scripted, end())["bugs"]["a"] == [450, 300, 0]


def test_one_bug_takes_two_places_and_guards_the_nearer():
    scripted = field(places=[(450, 250, 1), (450, 340, 3)], a=("ant", 0, 300, 300))
    report = play(scripted, move("a", ("crawl", 420, 300)), end())
    assert (list(report["bases"]), report["bugs"]["a"]) == (["0", "1"], [450, 340, 0])


def test_a_place_up_on_a_book_is_not_taken_from_below():
    scripted = field(block(360, 100, 700, 500, 11), places=[(392, 300, 1)], a=("grub", 0, 300, 300))
    assert play(scripted, move("a", ("crawl", 900, 300)), end())["bases"] == {}


def test_a_clinging_defender_falls_and_a_clinging_attacker_does_not():
    scripted = field(
        block(360, 100, 700, 500, 250), sticky=True, a=("tank", 0, 300, 300), x=("tank", 1, 300, 400)
    )
    play(scripted, move("a", ("crawl", 900, 300, 80)), end())
    report = play(scripted, move("x", ("crawl", 330, 340), ("crawl", 900, 340, 85), **ATTACK), end())
    assert (report["bugs"]["a"], report["bugs"]["x"]) == ([340, 300, 0], [340, 340, 85])


def test_shares_are_secret_until_all_are_in():
    scripted = field(a=("tank", 0, 400, 300), x=("ant", 1, 420, 300), y=("ant", 1, 380, 300))
    play(scripted, {"attack": "a"})
    act(scripted, 0, EndTurn())
    views = []
    for target in "xy":
        state = replace(scripted.state, battle=scripted.battle.copy(), strikes=[])
        scripted.rules.apply(state, 0, Share((Strike(scripted.id("a"), scripted.id(target), 4),)))
        views.append(scripted.rules.view(state, 1))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    "shares", [{"a": {"x": -1}}, {"a": {"spare1": 1}}, {"spare0": {"x": 1}}, {"a": {"x": 5}}]
)
def test_a_refused_share_leaves_the_position_as_it_was(shares):
    scripted = field(a=("tank", 0, 400, 300), x=("ant", 1, 420, 300))
    before = play(scripted, {"attack": "a"})
    with pytest.raises(Refused):
        play(scripted, end(**shares))
    assert scripted.report() == before
    assert "x" in play(scripted, end(a={"x": 1}))["bugs"]  # less than the whole attack may be dealt


def test_the_best_split_moves_points_about_to_kill_most():
    # Only b reaches y, so a must take x, though b touches x too.
    scripted = field(
        b=("ant", 0, 440, 300), a=("ant", 0, 360, 300), x=("ant", 1, 400, 300), y=("ant", 1, 480, 300)
    )
    play(scripted, {"attack": "b"}, {"attack": "a"})
    kinds, fight = scripted.rules.kinds, fight_of(scripted.battle)
    assert {bug.id for bug in casualties(kinds, fight, best_shares(kinds, fight, 0))} == set(
        map(scripted.id, "xy")
    )
    assert not has_choice(kinds, fight, 0)


def test_one_kill_among_two_is_a_choice():
    scripted = field(a=("ant", 0, 400, 300), x=("ant", 1, 420, 300), y=("hopper", 1, 380, 300))
    play(scripted, {"attack": "a"})
    kinds, fight = scripted.rules.kinds, fight_of(scripted.battle)
    assert best_shares(kinds, fight, 0) == (Strike(scripted.id("a"), scripted.id("y"), 2),)
    assert (has_choice(kinds, fight, 0), has_choice(kinds, fight, 1)) == (True, False)


@pytest.mark.parametrize(("seat", "turn"), [(0, 1), (1, 0)])
def test_resigning_in_turn_or_out_of_it_gives_the_bases_back_as_places(seat, turn):
    scripted = field(seats=3, places=[(450, 300, 2)], bases={"0": {"owner": seat, "money": 4}})
    report = play(scripted, {"resign": seat})
    assert (report["turn"], report["bases"], report["winner"]) == (turn, {}, None)
    assert f"spare{seat}" not in report["bugs"]
    assert play(scripted, {"resign": 2})["winner"] == 1 - seat


def test_nobody_resigns_in_the_middle_of_a_fight():
    scripted = field(a=("ant", 0, 400, 300), x=("ant", 1, 420, 300))
    play(scripted, {"attack": "a"})
    act(scripted, 0, EndTurn())
    assert str(scripted.rules.refusal(scripted.state, 1, Resign())) == "The fight must be fought first."


def test_a_player_with_no_bug_and_no_base_is_passed_over_without_a_throw():
    scripted = field(seats=3, spare1=None, rolls=(1, 2))
    report = play(scripted, end())
    assert (report["turn"], report["alive"], scripted.battle.turn.actions_left) == (2, [0, 1, 2], 2)


def test_a_field_where_nobody_can_act_is_a_draw():
    scripted = field(spare0=("ant", 0, 400, 300), spare1=("ant", 1, 420, 300))
    play(scripted, {"attack": "spare0"}, end())
    assert scripted.rules.result(scripted.state).winner is None


@pytest.mark.parametrize(("money", "winner"), [(1, 0), (0, None)])
def test_the_round_limit_counts_prices_savings_and_five_a_tier(money, winner):
    bases = {"0": {"owner": 0, "money": money}}
    scripted = field(places=[(450, 300, 1)], bases=bases, rules={"round_limit": 2}, x=("tank", 1, 900, 300))
    play(scripted, end(), end(), end())
    assert scripted.rules.result(scripted.state) is None
    play(scripted, end())
    result = scripted.rules.result(scripted.state)
    assert (result.winner, result.scores, result.rounds, result.at_limit) == (winner, (7 + money, 7), 2, True)


def test_a_seat_is_allied_only_with_itself_and_nobody_with_an_ownerless_site():
    battle = field(seats=3).battle
    owners = [0, 1, 2, None]
    assert [(a, b) for a in owners for b in owners if battle.allied(a, b)] == [(0, 0), (1, 1), (2, 2)]


@pytest.fixture
def first_two_allied(monkeypatch):
    monkeypatch.setattr(Battle, "allied", lambda _, a, b: None not in (a, b) and (a < 2) == (b < 2))


@pytest.mark.usefixtures("first_two_allied")
def test_allies_neither_bump_nor_attack_each_other():
    scripted = field(seats=3, a=("ant", 0, 300, 300), friend=("ant", 1, 340, 300), far=("ant", 1, 450, 300))
    with pytest.raises(Refused, match="It touches no enemy"):
        play(scripted, {"attack": "a"})
    assert play(scripted, move("a", ("crawl", 500, 300)))["bumps"] == 0


@pytest.mark.parametrize("mode", ["jump", "fly"])
def test_a_refusal_names_the_bug_and_what_it_cannot_do(mode):
    with pytest.raises(Refused) as refused:
        play(field(a=("ant", 0, 300, 300)), move("a", (mode, 400, 300)))
    assert str(refused.value.message) == f"The ant cannot {mode}."


def mustered(seed, seats=3, **options):
    match = Match(WAR, WAR.setup(seats, seed, options), seed)
    for seat in range(seats):
        events = match.play(seat, ready_made(match.rules, match.state.battle, seat, 0))
    return match, events


@pytest.mark.parametrize("seed", range(8))
def test_the_highest_throw_starts_and_ties_throw_again(seed):
    _, events = mustered(seed, dice=2)
    seats = [0, 1, 2]
    for event in (event for event in events if isinstance(event, ThrewForStart)):
        assert [seat for seat, _ in event.throws] == seats
        seats = [seat for seat, number in event.throws if number == max(n for _, n in event.throws)]
    assert seats == [next(event.seat for event in events if isinstance(event, Threw))]


def test_dice_cards_land_bug_side_up_half_the_time():
    match, _ = mustered(1, dice=10, round_limit=0)
    sides = Counter()
    for _ in range(300):
        sides.update(match.state.battle.turn.dice)
        match.play(match.waiting_for[0], EndTurn())
    assert sides.total() == 3000
    assert 0.47 < sides[True] / 3000 < 0.53


def test_a_muster_is_refused_with_its_reason():
    match = Match(WAR, WAR.setup(2, 1, {}), 1)
    army = ready_made(match.rules, match.state.battle, 0, 0).army
    assert match.check_as_leader(0, Muster(0, army)) is None
    for muster, reason in [
        (Muster(0, ()), "at least one bug"),
        (Muster(0, army * 2), "the budget is 15"),
        (Muster(1, army), "of your race"),
        (Muster(9, army), "no such race"),
        (Muster(0, (replace(army[0], x=army[0].x + 151),)), "within 150 mm"),
        (Muster(0, (replace(army[0], level=77),)), "cannot stand there"),
    ]:
        assert reason in str(match.check_as_leader(0, muster))


@pytest.mark.parametrize("budget", [5, 15, 100])
def test_ready_made_armies_are_legal_and_spend_what_they_can(budget):
    match = Match(WAR, WAR.setup(2, 1, {"budget": budget}), 1)
    for race in range(len(match.setup.races)):
        muster = ready_made(match.rules, match.state.battle, 0, race)
        prices = [match.rules.kinds[kind].price for kind in match.setup.roster(race)]
        assert match.check_as_leader(0, muster) is None
        assert budget - sum(match.rules.kinds[recruit.kind].price for recruit in muster.army) < min(prices)
