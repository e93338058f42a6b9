"""Places, teams and reserves over whole matches. Single positions are in tests/cases/party.jsonl."""

import json

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Deal, End, Play
from bugbattle.cards.rules.honors import honors
from bugbattle.cards.scenario import CardPosition, parse_step
from bugbattle.cli import main
from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.engine.teams import Teams

PARTY = CARDS.presets["party"].values
OTHERS = [
    ["brown moth", "orange earwig"],
    ["blue fly", "orange flea", "blue flea"],
    ["brown cicada", "yellow weevil"],
]


def position(hand, top="red ant", others=OTHERS, **more):
    case = {"hands": [hand, *others], "top": top, "pile": ["brown earwig"] * 9, "rules": {"places": True}}
    return Match(CARDS, typed(case | more, CardPosition).setup(), 0)


def first_choice(match, level):
    return CARDS.bots[level](match.rules, match.view(0), Rng(1))


def sim(capsys, *arguments):
    assert main(["sim", "cards", "--seed", "1", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_a_match_is_three_hands_and_the_last_starts_the_next(seats):
    match, orders = Match(CARDS, CARDS.setup(seats, 1, PARTY), 1), []
    for seat in bot_moves(match, [CARDS.bots["normal"]] * seats, Rng(1)):
        table = match.state.table
        if table.hand_over:
            orders.append(table.finished.copy())
        elif match.log[-1].action == Deal():
            assert seat == table.turn.seat == orders[-1][-1]
            assert table.reserves == [10] * seats
    assert [sorted(order) for order in orders] == [list(range(seats))] * 3
    assert list(match.result.scores) == [
        sum(seats - order.index(seat) for order in orders) for seat in range(seats)
    ]
    assert match.result.scores[match.result.winner] == max(match.result.scores)


def test_any_seat_may_start_the_first_hand():
    assert {Match(CARDS, CARDS.setup(4, seed, PARTY), seed).waiting_for[0] for seed in range(20)} == {
        0,
        1,
        2,
        3,
    }


def test_a_tie_on_points_goes_to_whoever_was_out_first_in_the_last_hand():
    match = position(["red bee"], others=[["red moth"]], rules={"places": True, "hands_to_win": 2})
    for action in (Play("red bee"), Deal(), Play("red moth")):
        match.play(match.waiting_for[0], action)
    assert (match.result.scores, match.result.winners, match.result.places) == ((3, 3), (1,), (2, 1))
    assert "Level on points" in str(match.result.why)


def test_a_smaller_team_is_not_at_a_loss_for_its_size():
    one_against_three = Teams(4, (1, 2, 2, 2))
    assert one_against_three.totals([4, 3, 2, 1]) == (12, 6, 6, 6)
    assert one_against_three.totals([1, 4, 3, 2]) == (3, 9, 9, 9)
    assert Teams(4, (1, 2, 1, 2)).places((1, 3, 1, 3)) == (1, 2, 1, 2)


def test_sim_credits_each_player_of_the_winning_team(capsys):
    totals = sim(
        capsys,
        "--preset",
        "PARTY",
        "--rule",
        "teams=1,2,1,2",
        "--seats",
        "easy," * 3 + "easy",
        "--games",
        "6",
    )
    assert (sum(totals["wins"]), totals["draws"]) == (12, 0)
    assert totals["seat_wins"][:2] == totals["seat_wins"][2:]


def test_a_rule_overrides_a_preset_wherever_it_stands(capsys):
    def decisions(*arguments):
        return sim(capsys, *arguments, "--games", "3")["decisions"]

    spelled_out = decisions("--rule", "hand_size=5", "--rule", "places=on", "--rule", "reserve=2")
    assert (
        decisions("--rule", "reserve=2", "--preset", "party") == spelled_out != decisions("--preset", "party")
    )
    assert decisions("--preset", "Little Bugs") == decisions("--preset", "little-bugs") != decisions()
    assert decisions("--preset", "standard") == decisions()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"teams": "1,2"}, "each of the 3 seats"),
        ({"teams": "1,1,1"}, "nobody to play against"),
        ({"teams": "1,2,red"}, "teams cannot be 'red'"),
        ({"head_start": "0,0,-1"}, "head_start cannot be '-1'"),
        ({"reserve": 61}, "from 0 to 60"),
    ],
)
def test_a_bad_party_rule_is_refused_with_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        CARDS.setup(3, 0, {**PARTY, **options})


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_does_not_hand_its_ally_a_penalty(level):
    hand = ["yellow ladybug", "blue weevil", "green cicada"]
    for teams, wanted in (([1, 2, 1, 2], Play("yellow ladybug")), ([1, 1, 2, 2], End())):
        match = position(["yellow moth", *hand], top="yellow ant", teams=teams)
        match.play(0, Play("yellow moth"))
        assert first_choice(match, level) == wanted


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_jumps_to_its_ally(level):
    match = position(["red grasshopper", "blue weevil"], teams=[1, 2, 2, 1])
    assert first_choice(match, level) == Play("red grasshopper", target=3)


def test_a_jump_does_not_favor_a_seat_for_its_number():
    hands, targets = [["red grasshopper", "blue weevil"]] * 3, set()
    for seat in range(4):
        match = position(hands[0], others=hands)
        match.state.table.turn.seat = seat
        targets.add(CARDS.bots["normal"](match.rules, match.view(seat), Rng(1)).target)
    assert targets == {0, 1, 2, 3}


def test_honors_go_to_the_longest_chain_and_the_most_sums():
    match = position(["red bee", "red moth", "blue fly"], others=[["green earwig", "brown moth", "red flea"]])
    steps = ["play red bee", "play red moth", "end", "play green earwig", "play brown moth", "end"]
    events = [event for step in steps for event in match.play(match.waiting_for[0], parse_step(step))]
    assert [(honor.kind, honor.seats, str(honor.feat)) for honor in honors(events)] == [
        ("chain", (0, 1), "2 cards"),
        ("sums", (1,), "2 sums"),
    ]


def test_a_head_start_without_a_reserve_is_refused_on_the_command_line(capsys):
    assert main(["sim", "cards", "--rule", "head_start=0,4"]) == 2
    assert "without the rule reserve" in capsys.readouterr().err
