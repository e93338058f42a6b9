"""Plays the endless chain with simulated players, to measure its length and its balance.

    python -m tools.endless players --runs 200    how far each kind of player gets, and in what time
    python -m tools.endless helpers --runs 100    what each helper adds, and how often it is the best offer

docs/developers/balance.md describes the players and has the figures.
"""

import argparse
import itertools
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bugbattle.endless import rules
from bugbattle.endless.helpers import HELPERS, Member, Team
from bugbattle.endless.model import Lay, Move, Pass, Pick, Score, State, Swap
from bugbattle.endless.scoring import Paid
from bugbattle.engine.rng import Rng
from tools.bots.arena import positive

# The assumed pace of a person, in seconds. Scoring includes a look at the new hand, and the count.
SECONDS = {Lay: 3, Score: 12, Swap: 6, Pick: 12, Pass: 12}

_BEAM = 6  # the chains of each length that a planner keeps in mind
_TRIAL_HANDS = 12  # on which a choosy player tries each offer

Chain = tuple[Paid, ...]


def _next_links(state: State, chain: Chain) -> list[Paid]:
    if len(chain) == state.chain_size:
        return []
    laid = [paid.link.card.name for paid in chain]
    top, follow = laid[-1] if laid else state.lead, state.scorer.follow
    return [paid for card in (*state.chain, *state.hand) if card not in laid and (paid := follow(top, card))]


def _card_by_card(state: State, choose: Callable[[Chain, list[Paid]], Paid | None]) -> Chain:
    chain = tuple(state.links)
    while (links := _next_links(state, chain)) and (chosen := choose(chain, links)):
        chain += (chosen,)
    return chain


def careless(state: State, rng: Rng) -> Chain:
    return _card_by_card(state, lambda _, links: rng.choice(links))


def by_color(state: State, rng: Rng) -> Chain:
    """It uses another match only where a chain could not begin without one."""

    def choose(chain: Chain, links: list[Paid]) -> Paid | None:
        alike = [paid for paid in links if paid.link.card.color == paid.link.on.color]
        return rng.choice(alike or links) if alike or not chain else None

    return _card_by_card(state, choose)


def greedy(state: State, _: Rng) -> Chain:
    return _card_by_card(
        state, lambda chain, links: max(links, key=lambda paid: _score(state, (*chain, paid)))
    )


def planned(state: State, _: Rng | None = None) -> Chain:
    """The best chain that a beam search finds. It begins with the cards that are laid already."""
    beam = [tuple(state.links)]
    found = list(beam)
    while longer := [(*chain, paid) for chain in beam for paid in _next_links(state, chain)]:
        beam = sorted(longer, key=lambda chain: -_score(state, chain))[:_BEAM]
        found.append(beam[0])
    return max(found, key=lambda chain: _score(state, chain))


def _score(state: State, chain: Chain) -> int:
    return state.scorer.tally(chain).score


def strength(team: Team, seeds: range) -> float:
    """The mean score of a planned chain, from fresh hands."""
    states = (rules.begin(seed, team) for seed in seeds)
    return statistics.mean(_score(state, planned(state)) for state in states)


def any_offer(state: State, rng: Rng) -> Move:
    """With a full team it only raises levels."""
    fitting = [offer.species for offer in state.offers if not state.needs_room_for(offer.species)]
    return Pick(rng.choice(fitting)) if fitting else Pass()


def best_offer(state: State, rng: Rng) -> Move:
    """It tries each offer on the same hands, none of which is to come in the run."""
    seeds = range(first := rng.below(10**9), first + _TRIAL_HANDS)
    leaving = ""
    if any(state.needs_room_for(offer.species) for offer in state.offers):
        rests = {gone.species: tuple(each for each in state.team if each != gone) for gone in state.team}
        leaving = max(rests, key=lambda species: strength(rests[species], seeds))
    teams: dict[Move, Team] = {Pass(): state.team}
    for offer in state.offers:
        pick = Pick(offer.species, leaving if state.needs_room_for(offer.species) else "")
        teams[pick] = rules.with_member(state.team, offer, pick.leaving)
    return max(teams, key=lambda move: strength(teams[move], seeds))


class Player(NamedTuple):
    chain: Callable[[State, Rng], Chain]
    pick: Callable[[State, Rng], Move] = any_offer
    gambles: bool = False  # it keeps only its number matches when it swaps


PLAYERS = {
    "colors": Player(by_color),
    "careless": Player(careless),
    "greedy": Player(greedy),
    "planning": Player(planned, gambles=True),
    "choosy": Player(planned, best_offer, gambles=True),
}


def play(player: Player, seed: int) -> Iterator[tuple[State, Move, State]]:
    """Each move of a whole run, between the states before and after it."""
    state, rng = rules.begin(seed), Rng.of(seed, "player")
    while state.phase != "over":
        for move in [player.pick(state, rng)] if state.phase == "pick" else _turn(player, state, rng):
            before, state = state, rules.after(state, move)
            yield before, move, state


def _turn(player: Player, state: State, rng: Rng) -> list[Move]:
    """Every player swaps when its chain falls short of that chain's share of what is still needed."""
    chain = player.chain(state, rng)
    kept = chain
    if player.gambles:
        most = state.chain_size - 1 if state.chains_left == 1 else None  # a last chain has nothing to lose
        kept = tuple(itertools.takewhile(lambda paid: paid.link.by_number, chain[:most]))
    behind = _score(state, chain) * state.chains_left < state.target - state.round_score
    swapping = behind and state.swaps > 0 and len(kept) < state.chain_size
    lays = [Lay(paid.link.card.name) for paid in (kept if swapping else chain)[len(state.chain) :]]
    return [*lays, Swap() if swapping else Score()]


def player_row(name: str, seeds: range) -> str:
    runs = [list(play(PLAYERS[name], seed)) for seed in seeds]
    ends = [run[-1][2] for run in runs]
    rounds = statistics.quantiles([end.round for end in ends], n=10, method="inclusive")
    minutes = statistics.median(sum(SECONDS[type(move)] for _, move, _ in run) / 60 for run in runs)
    return (
        f"{name:9} round {rounds[4]:4.1f} ({rounds[0]:.0f} to {rounds[-1]:.0f})"
        f"  score {statistics.median(end.total for end in ends):9,.0f}"
        f"  moves {statistics.median(map(len, runs)):4.0f}  minutes {minutes:4.1f}"
    )


def helper_rows(seeds: range) -> Iterator[str]:
    offered, taken = Counter[str](), Counter[str]()
    for seed in seeds:
        for state, move, _ in play(PLAYERS["choosy"], seed):
            offered.update(offer.species for offer in state.offers)
            taken.update([move.species] if isinstance(move, Pick) else [])
    hands = range(seeds.start, seeds.start + 4 * len(seeds))
    alone = strength((), hands)
    for species in HELPERS:
        gain = strength((Member(species),), hands) / alone - 1
        share = taken[species] / max(1, offered[species])
        yield f"{species:18} alone {gain:+4.0%}  taken {share:4.0%} of {offered[species]} offers"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["players", "helpers"])
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--runs", type=positive, default=100)
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first run's seed")
    options = parser.parse_args(arguments)
    seeds = range(options.seed, options.seed + max(2, options.runs))  # quantiles need two
    by_player = (player_row(name, seeds) for name in options.players)
    for row in by_player if options.what == "players" else helper_rows(seeds):
        print(row, flush=True)


if __name__ == "__main__":
    main()
