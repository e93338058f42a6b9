"""The stops, their stars, and how the path adapts."""

import datetime

import pytest
from msgspec.structs import replace

from bugbattle.cards import lessons as card_lessons
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.cards.model import Draw, Miss, Play
from bugbattle.cards.scenario import CardPosition
from bugbattle.engine.codec import plain
from bugbattle.engine.rng import Rng
from bugbattle.expedition import rivals
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.journey import CAREFUL, SHARP, WON, Estimate, Journey
from bugbattle.expedition.regions import Twist, regions, stops
from bugbattle.expedition.rounds import CHILD, Plan, Round, careful_play_wins, plan_for
from bugbattle.expedition.tables import deck_at, rules_at
from bugbattle.games import GAMES
from bugbattle.session.table.seats import ALL_AVATARS
from bugbattle.swarm import lessons as swarm_lessons
from tools import explorers

DAY = datetime.date(2027, 1, 4)
STOPS = {stop.id: stop for stop in stops()}


def with_ease(ease):
    return Journey(ease=dict.fromkeys(("hands", "sprint", "puzzles"), Estimate(1, ease)))


def test_each_region_begins_with_lessons_brings_something_in_and_ends_with_its_rival():
    assert len(STOPS) == len(stops()) >= 60
    for region in regions():
        assert (region.stops[0].kind, region.stops[-1].kind) == ("lessons", "rival")
        assert region.matches or region.powers
    taught = sorted(id_ for stop in stops() for id_ in stop.lessons)
    assert taught == sorted(lesson.id for lesson in (*card_lessons.lessons(), *swarm_lessons.lessons()))
    assert sorted(stop.gift for stop in stops() if stop.gift) == sorted(ALL_AVATARS)


@pytest.mark.parametrize("level", ["", "colors", "counting", "table-12"])
def test_every_stop_has_a_setup_that_the_game_accepts_and_careful_play_wins(level):
    for stop in stops():
        if stop.kind != "lessons":
            for round_ in plan_for(stop, Learner(level=level), Journey(), DAY, Rng.of(stop.id)).rounds:
                assert round_.game.read_setup(plain(round_.setup)) == round_.setup
                assert stop.kind in ("sprint", "puzzles") or careful_play_wins(round_)


def test_some_deals_are_not_won_by_careful_play():
    (round_,) = plan_for(STOPS["logs-2"], Learner(level="fours"), with_ease(-20), DAY, Rng.of(0)).rounds
    assert not all(careful_play_wins(round_._replace(seed=seed)) for seed in range(10))


@pytest.mark.parametrize("ease", [-200, 200])
def test_the_hardest_and_the_easiest_stops_can_be_dealt(ease):
    for stop in regions()[1].stops:
        if stop.kind != "lessons":
            for round_ in plan_for(stop, Learner(level="table-7"), with_ease(ease), DAY, Rng.of(0)).rounds:
                assert round_.game.read_setup(plain(round_.setup)) == round_.setup


def test_a_region_has_only_what_has_been_brought_in_and_what_the_child_practices():
    lawn, pond = regions()[:2]
    assert not any(card.power for card in deck_at(lawn, LADDER[0], Twist()))
    assert {card.power for card in deck_at(pond, LADDER[0], Twist())} == {None, "skip"}
    allowed = {
        (region.id, level): [
            r for r in ("first-letter", "half") if rules_at(region, LEVELS[level], Twist()).allows(r)
        ]
        for region, level in ((lawn, "colors"), (pond, "colors"), (lawn, "doubles"))
    }
    assert list(allowed.values()) == [[], ["first-letter"], ["first-letter", "half"]]


def position(*hand):
    other = ["blue weevil"]
    return Round(GAMES["cards"], CardPosition([list(hand), other], "red ant", ["brown flea"] * 4).setup())


@pytest.mark.parametrize(
    ("region", "card"), [(0, "blue ant"), (1, "brown water strider"), (2, "red ladybug"), (3, "green flea")]
)
def test_each_rival_has_a_style(region, card):
    match = position("yellow moth", "blue ant", "brown water strider", "red ladybug", "green flea").match()
    if "strider" in card:
        match.state.table.color = "brown"
    assert rivals.move(match.rules, match.view(0), replace(regions()[region].rival.style, most=1)) == Play(
        card
    )


@pytest.mark.parametrize(
    ("won", "faults", "stars"),
    [
        (True, [Miss(), Draw()], {WON, CAREFUL, SHARP}),
        (True, [Miss(), Miss()], {WON, SHARP}),
        (True, [Draw(), Draw()], {WON, CAREFUL}),
        (False, [], {CAREFUL, SHARP}),
        (False, [Draw(), Draw()], set()),
    ],
)
def test_stars_are_for_skill_and_a_faultless_loss_keeps_them(won, faults, stars):
    attempt = Attempt(STOPS["lawn-2"], Plan([position("red cicada")]))
    match = attempt.round.match()
    for action in faults:
        attempt.chose(action, match.view(CHILD), match.rules, 5)
    attempt.won = won
    assert attempt.stars == stars


def test_a_hand_ends_after_its_turns_and_the_fewest_cards_win():
    for hand, won in ((["blue bee"], True), (["blue bee", "blue fly"], False)):
        round_ = position(*hand)
        match = round_.match()
        match.state.table.turns = 20
        assert round_.is_won(match.view(CHILD), set()) is None
        match.state.table.turns = 21
        assert round_.is_won(match.view(CHILD), set()) is won


def test_nobody_is_stuck_and_each_retry_is_easier():
    journey, eases = Journey(stars={"lawn-1": {WON}}), []
    while journey.next_stop is STOPS["lawn-2"]:
        eases.append(journey.ease_at(STOPS["lawn-2"]))
        journey.record(STOPS["lawn-2"], set())
    assert eases == [0, 14, 21]
    assert journey.gifts() == ["species:ladybug"]


def test_playing_a_stop_again_adds_stars_and_does_not_move_the_path():
    journey = Journey()
    for stars in ({WON, CAREFUL}, {WON, SHARP}, {WON}):
        journey.record(STOPS["lawn-2"], stars)
    assert (journey.star_count, journey.ease) == (3, {"hands": (1, -3)})


def test_a_stale_copy_undoes_nothing():
    stale, later = Journey(), Journey()
    stale.record(STOPS["lawn-2"], {WON})
    for id_ in ("lawn-2", "lawn-3", "lawn-4"):
        later.record(STOPS[id_], {WON}, seconds_a_decision=3)
    assert stale.joined(later) == later.joined(stale) == later


def test_a_child_who_is_slow_at_the_table_gets_a_longer_lead_in_a_sprint():
    leads = []
    for seconds in (3, 10):
        journey = Journey()
        for stop in regions()[0].stops:
            journey.record(stop, {WON}, seconds)
        own, other = plan_for(STOPS["pond-6"], Learner(), journey, DAY, Rng.of(0)).rounds[0].setup.reserves
        leads.append(other - own)
    assert leads[1] > leads[0] + 40


@pytest.mark.slow
@pytest.mark.parametrize(("level", "ability"), [("colors", "slow"), ("table-7", "quick")])
def test_simulated_children_win_most_first_tries_and_reach_the_end(level, ability):
    children = [explorers.Explorer(level, explorers.ABILITIES[ability], seed) for seed in range(2)]
    assert 0.6 <= explorers.first_tries_won([each for child in children for each in child.travel()]) <= 0.85
    assert all(child.journey.has_passed(stop) for child in children for stop in stops())
