"""Teams, handicaps, given armies, the secret muster and Cake."""

import pytest
from msgspec.structs import replace

from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.session.update_feed import update_for
from bugbattle.war import library
from bugbattle.war.analysis.default_army import placed_army, ready_made
from bugbattle.war.game import WAR
from bugbattle.war.mapping import map_errors
from bugbattle.war.model.events import ArmiesShown, Threw
from bugbattle.war.model.state import Attack, Buy, EndTurn, Produce, Resign, Turn, placed
from bugbattle.war.rules import cake
from tests.support.war_positions import end, field, move, play

TEAMS = {"seats": 4, "more": {"teams": [1, 2, 1, 2]}}


def begun(seats, seed=1, **options):
    match = Match(WAR, WAR.setup(seats, seed, options), seed)
    for seat in range(seats):
        match.play(seat, ready_made(match.rules, match.state.battle, seat, match.setup.suggested[seat]))
    return match


def names(match, seat):
    return sorted(match.setup.kinds[bug.kind].name for bug in match.state.battle.army(seat))


# Teams


def test_allies_do_not_bump_and_cannot_be_attacked():
    scripted = field(a=("ant", 0, 300, 400), b=("ant", 2, 400, 400), **TEAMS)
    assert str(scripted.rules.refusal(scripted.state, 0, Attack(scripted.id("a")))) == "It touches no enemy."
    report = play(scripted, move("a", ["crawl", 480, 400], bumps=["intercept"]))
    assert (report["bumps"], report["bugs"]["a"]) == (0, [480, 400, 0])


def test_an_ally_guards_a_base_and_does_not_seize_it():
    bugs = {"a": ("tank", 0, 400, 400), "x": ("ant", 1, 650, 400)}
    scripted = field(places=[(500, 400, 1)], bases={"0": {"owner": 2, "money": 4}}, **bugs, **TEAMS)
    attack = move("x", ["crawl", 500, 400], bumps=["attack"])
    report = play(scripted, move("a", ["crawl", 470, 400]), end(), attack, end())
    assert (report["bases"], "x" in report["bugs"]) == ({"0": {"owner": 2, "money": 4}}, False)


def test_a_team_wins_with_the_ally_who_is_out():
    scripted = field(**TEAMS)
    assert play(scripted, {"resign": 2}, {"resign": 1})["winner"] is None
    play(scripted, {"resign": 3})
    result = scripted.rules.result(scripted.state)
    assert (result.winners, result.places) == ((0, 2), (1, 2, 1, 2))


def test_at_the_limit_a_teams_points_are_added():
    bugs = {"a": ("ant", 0, 300, 400), "b": ("ant", 2, 400, 400), "x": ("hopper", 1, 800, 400)}
    scripted = field(rules={"round_limit": 1}, **bugs, **TEAMS)
    play(scripted, *[end()] * 4)
    result = scripted.rules.result(scripted.state)
    assert (result.winners, result.scores) == ((0, 2), (8, 7, 8, 7))


def test_an_empty_list_of_teams_from_a_peer_means_none():
    setup = WAR.read_setup(plain(WAR.setup(2, 1, {})) | {"teams": []})
    assert not Match(WAR, setup, 1).state.battle.allied(0, 1)


# Handicaps and given armies


def test_a_handicap_is_for_its_seat_alone():
    match = begun(2, extra_coins="0,10", extra_dice="2,0")
    worths = [sum(match.setup.kinds[bug.kind].price for bug in match.state.battle.army(s)) for s in (0, 1)]
    assert worths[0] <= 15 < worths[1] <= 25
    events = [event for _ in range(6) for event in match.play(match.waiting_for[0], EndTurn())]
    assert {(event.seat, len(event.dice)) for event in events if isinstance(event, Threw)} == {(0, 7), (1, 5)}


def test_a_given_army_decides_the_race_and_no_other_is_allowed():
    options = {"armies": "Stag-Beetle, ant + bee+ant", "races": "wing"}
    match = begun(2, **options)
    assert (names(match, 0), names(match, 1)) == (["stag beetle"], ["ant", "ant", "bee"])
    match = Match(WAR, match.setup, 1)
    other = placed_army(match.rules, match.state.battle, 1, match.setup.army_of(1)[:1])
    assert "give you your army" in str(match.refusal(1, other))


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (2, {"armies": "ant"}, "armies needs 2 armies"),
        (2, {"armies": "ant+,auto"}, "no bug called"),
        (2, {"armies": "aunt,auto"}, "no bug called .aunt.*ant"),
        (2, {"armies": "ant+wasp,auto"}, "not all of one race"),
        (2, {"armies": "auto," + "+".join(["ant"] * 16)}, "army of seat 2 costs .*budget is 15"),
        (2, {"teams": "1,1"}, "nobody to play against"),
        (2, {"extra_dice": "9,0"}, "dice must be from 1 to 10"),
        (2, {"cake": True}, "at least 3 players"),
        (3, {"cake": True, "round_limit": 0}, "Cake needs a round limit"),
    ],
)
def test_options_that_cannot_be_played_are_refused_with_the_cause(seats, options, reason):
    with pytest.raises(UserError, match=reason):
        WAR.setup(seats, 1, options)


def test_options_at_their_defaults_leave_the_setup_as_it_was():
    spelled_out = {"cake": False, "teams": "0,0", "extra_coins": "0,0", "armies": "auto,auto"}
    assert WAR.setup(2, 1, spelled_out) == WAR.setup(2, 1, {})


# The secret muster


def test_a_rival_is_told_the_same_whatever_army_was_picked_and_an_ally_is_not():
    def told(race, readers):
        match = Match(WAR, WAR.setup(4, 1, {"teams": "1,2,1,2"}), 1)
        match.play(0, ready_made(match.rules, match.state.battle, 0, race))
        events = match.play(1, ready_made(match.rules, match.state.battle, 1, 0))
        update = update_for(readers, match, 0, 1, events)
        return update.events, update.views

    assert all(told(race, [1, 3]) == told(0, [1, 3]) for race in range(1, 4))
    assert told(1, [2]) != told(0, [2])


def test_the_last_muster_shows_every_army():
    match = Match(WAR, WAR.setup(2, 1, {}), 1)
    for seat in (1, 0):
        events = match.play(seat, ready_made(match.rules, match.state.battle, seat, 3 - seat))
    assert ArmiesShown((3, 2), tuple(match.view(None).battle.bugs)) in events


# Cake


def at_turn_of_first_seat(match):
    match.state.battle.turn = Turn(0, (True,) * 3)
    return match.state.battle


def end_turn_on(match, site):
    """The first seat's bug has moved onto the site."""
    battle = at_turn_of_first_seat(match)
    bug = battle.army(0)[0]
    battle.put(placed(bug, battle.sites[site]))
    battle.turn = replace(battle.turn, acted=(bug.id,))
    match.play(0, EndTurn())
    return battle


def test_a_crumb_scores_at_the_end_of_each_of_its_owners_turns_and_is_no_base():
    match = begun(3, cake=True)
    middle = len(match.setup.map.places)
    battle = end_turn_on(match, middle)
    assert battle.points == (5, 3, 3)
    at_turn_of_first_seat(match)
    assert all(match.refusal(0, action) for action in (Produce(middle), Buy(middle, 0)))
    match.play(0, EndTurn())
    assert battle.points == (7, 3, 3)


def test_losing_the_artefact_costs_points_once_and_puts_nobody_out():
    match = begun(3, cake=True)
    battle = match.state.battle
    for _ in range(2):
        battle.bugs = [bug for bug in battle.bugs if bug.owner != 1]
        end_turn_on(match, battle.artefact(1))
        assert (battle.points, battle.alive) == ((6, 0, 3), (0, 1, 2))
        assert len(battle.army(1)) == 1, "a free bug has joined"
    assert battle.bases(1)


def test_whoever_resigns_from_cake_comes_last():
    match = begun(3, cake=True)
    end_turn_on(match, len(match.setup.map.places))
    match.play(0, Resign())
    while not match.result:
        match.play(match.waiting_for[0], EndTurn())
    assert match.result.places[0] == 3


@pytest.mark.parametrize("seats", range(3, 9))
def test_the_party_table_has_a_crumb_for_each_seat_and_is_the_same_for_all(seats):
    setup = WAR.setup(seats, seats, {"cake": True})
    crumbs = [site for site in setup.sites if site.is_crumb]
    assert (len(crumbs), map_errors.errors(setup.map)) == (seats + 1, [])
    spots = [complex(*start.artefact) for start in setup.map.starts]
    distances = [sorted(abs(complex(crumb.x, crumb.y) - spot) for crumb in crumbs) for spot in spots]
    assert all(own == pytest.approx(distances[0], abs=4) for own in distances)


@pytest.mark.parametrize(
    "name", [name for name, map_ in library.shipped_maps().items() if len(map_.starts) > 2]
)
def test_cake_can_be_played_on_every_shipped_map_with_room(name):
    seats = len(library.shipped_maps()[name].starts)
    assert sum(site.is_crumb for site in WAR.setup(seats, 1, {"cake": True, "map": name}).sites) >= seats


@pytest.mark.parametrize("seats", [3, 8])
def test_cake_ends_on_time_in_places_with_everyone_still_in(seats):
    match = Match(WAR, WAR.setup(seats, 5, WAR.preset("cake").values), 5)
    result = play_out(match, [WAR.bots["random"]] * seats, Rng(5))
    assert (result.rounds, result.at_limit, len(match.state.battle.alive)) == (cake.ROUNDS, False, seats)
    assert [result.scores[seat] for seat in result.ranking] == sorted(result.scores, reverse=True)
