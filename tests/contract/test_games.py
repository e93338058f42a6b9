"""What every game promises, checked on every step of seeded random play for 2 to 8 seats."""

import copy
import json
import os
import subprocess
import sys
from collections import Counter
from itertools import chain

import pytest

from bugbattle.engine import saves
from bugbattle.engine.codec import digest, pack, plain, unpack
from bugbattle.engine.errors import Refused
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from tests.support.war_positions import true_footing

SHORT = {
    "cards": {"hands_to_win": 2},
    "party": {**GAMES["cards"].presets["party"].values, "hands_to_win": 2, "reserve": 4},
    "swarm": {"reserve": 8},
    "war": {"round_limit": 7, "step": 35},
    "cake": {"cake": True, "round_limit": 4, "step": 35},
}
WAR_GAMES = ("war", "cake")
EVERY_TABLE = pytest.mark.parametrize(
    ("name", "seats"),
    [
        pytest.param(name, seats, marks=() if seats in (2, 5) else pytest.mark.slow)
        for name in SHORT
        for seats in range(2, 9)
        if name != "cake" or seats in (3, 5, 8)
    ],
)


def new_match(name, seats, seed=0):
    options = SHORT[name] | (
        {"sticky": seats % 2 == 0} if name in WAR_GAMES else {"neighbors": seats % 2 == 0}
    )
    if name in ("party", *WAR_GAMES) and seats > 4:
        options["teams"] = ",".join(str(seat % 3) for seat in range(seats))
    game = GAMES.get(name, GAMES["war" if name == "cake" else "cards"])
    return Match(game, game.setup(seats, seed + seats, options), seed + seats)


def steps(match):
    """Play to the end. Random bots try the odd corners; a normal one now and then brings on fights."""
    rng = Rng.of(match.seed, "test")
    while not match.result:
        assert len(match.log) < 20_000, "the match does not end"
        seat = rng.choice(match.waiting_for)
        bot = match.game.bots["normal" if match.game.name == "war" and rng.below(2) else "random"]
        action = bot(match.rules, match.view(seat), rng)
        assert match.check_as_leader(seat, action) is None
        match.play(seat, action)
        yield rng
    assert match.waiting_for == ()


def leaves(data):
    if isinstance(data, dict | list | tuple):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from leaves(item)
    else:
        yield data


def check_cards(match, rng, _):
    state = match.state
    everywhere = [*state.pile, *state.table.discards, *(card for hand in state.hands for card in hand)]
    assert len(everywhere) == 108
    assert Counter(everywhere) == Counter(match.rules.deck)
    # Deal everything that a seat may not know afresh: its view must not notice.
    seat = rng.choice([None, *range(match.rules.seats)])
    other = copy.deepcopy(state)
    hidden = [other.pile, *(hand for index, hand in enumerate(other.hands) if index != seat)]
    cards = [card for place in hidden for card in place]
    rng.shuffle(cards)
    for place in hidden:
        place[:] = [cards.pop() for _ in place]
    other.rng.next()
    assert match.rules.view(other, seat) == match.view(seat)


def check_swarm(match, rng, _):
    state, racers = match.state, match.state.table.racers
    held = [[card for card in hand if card] for hand in state.hands]
    everywhere = [*state.stock, *chain(*held), *chain(*(pile.cards for pile in state.table.piles))]
    assert Counter(everywhere) == Counter(match.rules.deck)
    assert [len(hand) for hand in held] == [racer.held for racer in racers]
    assert (
        sum(racer.cards_left for racer in racers)
        <= sum(match.setup.reserves) + 5 * len(racers) - state.table.plays
    )
    assert state.table.over or any(match.view(seat).fits for seat in range(len(racers))), "the table is stuck"
    other = copy.deepcopy(state)
    other.hands.reverse()
    other.stock.reverse()
    assert match.rules.view(other, None) == match.view(None)


def check_war(match, rng, checked):
    for bug in set(match.state.battle.bugs) - checked:
        ground = bug.level if bug.foot is None else bug.foot
        assert true_footing(match.setup.map, bug.size, bug.x, bug.y) == (ground, False)
        assert match.setup.map.holds(bug.x, bug.y, bug.size)
        assert bug.foot is None or (match.setup.sticky and bug.level > bug.foot)
        checked.add(bug)
    assert match.state.rng.state not in leaves(plain(match.view(None)))


@EVERY_TABLE
def test_every_match_ends_and_keeps_its_invariants(name, seats):
    match, checked = new_match(name, seats), set()
    for rng in steps(match):
        {"cards": check_cards, "swarm": check_swarm, "war": check_war}[match.game.name](match, rng, checked)
        assert {type(leaf) for leaf in leaves(plain(match.state))} <= {int, bool, str, type(None)}
        view = match.view(seat := rng.below(seats))
        assert match.rules.view(match.rules.sample(view, rng), seat) == view
    assert match.result.winner in (None, *range(seats))


@EVERY_TABLE
def test_a_refused_action_changes_nothing_and_says_why(name, seats):
    match, refused = new_match(name, seats, seed=10), 0
    for rng in steps(match):
        before, entries, view = match.hash, len(match.log), match.view(0)
        frozen = digest(view)
        for _ in range(3):  # actions from other moments, by any seat
            seat, action = (
                rng.choice([-1, seats, *range(seats), *match.waiting_for * 4]),
                rng.choice(match.log).action,
            )
            if reason := match.check_as_leader(seat, action):
                assert str(reason).endswith(".")
                refused += 1
            if match.refusal(seat, action):
                with pytest.raises(Refused):
                    match.play(seat, action)
        assert (match.hash, len(match.log), digest(view)) == (before, entries, frozen)
    assert refused


@EVERY_TABLE
def test_replaying_and_saving_give_the_same_hashes(name, seats, tmp_path):
    match = new_match(name, seats, seed=20)
    game, path = match.game, tmp_path / "match.save"
    recorder = saves.Recorder.create(path, match, (saves.Player("a"),) * seats)
    twin = Match(game, unpack(pack(match.setup), game.setup_type), match.seed)
    views = []
    for _ in steps(match):
        recorder.played()
        twin.state = unpack(pack(twin.state), game.state_type)  # saved and loaded at every step
        twin.play(match.log[-1].seat, unpack(pack(match.log[-1].action), game.action_type))
        assert twin.hash == match.hash
        views.append((view := match.view(0), digest(view)))
    assert all(digest(view) == then for view, then in views), "a view changed after it was given out"
    assert saves.load(path, GAMES).match.hash == match.hash  # and `load` checks every hash on the way
    recorder.close()


@pytest.mark.parametrize("game", [game for game in GAMES.values() if not game.seeded_setup])
def test_a_match_that_starts_again_is_as_a_new_one(game):
    used, new = (Match(game, game.setup(4, seed, {}), seed) for seed in (1, 2))
    play_out(used, [game.bots["random"]] * 4, Rng(1))
    assert used.origin != new.origin
    used.start(2)
    assert (used.hash, used.log, used.origin, used.opening) == (new.hash, [], new.bookmark(), new.opening)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_hashes_do_not_depend_on_pythons_hash_seed(name, tmp_path):
    def bugbattle(hash_seed, *args):
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        done = subprocess.run(
            [sys.executable, "-m", "bugbattle", *args], env=env, capture_output=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    rules = [f"--rule={rule}={value}" for rule, value in SHORT[name].items()]
    play = ["play", name, "--headless", "--seed=5", "--seats=me,random,normal", *rules]
    lines = bugbattle("1", *play, f"--save={tmp_path / 'match.save'}")
    assert [line["index"] for line in lines[:-1]] == list(range(lines[-1]["entries"]))
    assert bugbattle("2", *play) == lines
    assert bugbattle("3", "replay", "--verify", tmp_path / "match.save") == lines[-1:]
