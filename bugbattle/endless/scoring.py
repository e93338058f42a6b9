"""What a chain is worth to a team of helpers: its points times its multiplier."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bugbattle.endless.helpers import Effect, Member, Team
from bugbattle.endless.links import BONUSES, Link, cards, number_of, possible_links


class Gain(NamedTuple):
    """One step in counting a chain."""

    effect: Effect
    amount: int
    helper: str = ""  # its species; empty if the card or the match itself pays


class Tally(NamedTuple):
    points: int = 0
    multiplier: int = 1

    @property
    def score(self) -> int:
        return self.points * self.multiplier

    def after(self, gains: Iterable[Gain]) -> "Tally":
        points, multiplier = self
        for effect, amount, _ in gains:
            if effect == "points":
                points += amount
            else:
                multiplier = multiplier * amount if effect == "times" else multiplier + amount
        return Tally(points, multiplier)


class Paid(NamedTuple):
    """A link, and what it gives."""

    link: Link
    gains: tuple[Gain, ...]

    @property
    def added(self) -> Tally:
        return Tally(0, 0).after(self.gains)


class Scorer:
    def __init__(self, team: Team, language: str) -> None:
        self.team, self.cards = team, cards(language)
        # The match reasons that are in play, and what each pays.
        self.reasons = {reason: Gain("plus", bonus) for reason, bonus in BONUSES.items()}
        self.reasons |= {reason: _gain(member) for member in team for reason in member.helper.opens}
        self.follow = functools.cache(self._follow)

    def _follow(self, on: str, card: str) -> Paid | None:
        """How one card follows another, if it does. Of several matches, the one that pays most counts."""
        ways = [
            self._paid(link)
            for link in possible_links(self.cards[on], self.cards[card])
            if link.reason in self.reasons
        ]
        return max(ways, key=lambda way: (way.added.multiplier, way.added.points), default=None)

    def _paid(self, link: Link) -> Paid:
        gains = [Gain("points", number_of(link.card))]
        if (for_match := self.reasons[link.reason]).amount:
            gains.append(for_match)
        gains += [_gain(member) for member in self.team if member.helper.for_link(link)]
        return Paid(link, tuple(gains))

    def links(self, names: Sequence[str]) -> list[Paid]:
        """`names` are the lead card and a chain that may be laid on it."""
        return [paid for pair in itertools.pairwise(names) if (paid := self.follow(*pair))]

    def closing_gains(self, chain: Sequence[Paid]) -> list[Gain]:
        """What the helpers give for the chain as a whole. Factors come last, to multiply all the rest."""
        links = [paid.link for paid in chain]
        gains = [
            _gain(member, count)
            for member in self.team
            if links and (count := member.helper.for_chain(links))
        ]
        return sorted(gains, key=lambda gain: gain.effect == "times")

    def tally(self, chain: Sequence[Paid]) -> Tally:
        return Tally().after(itertools.chain(*(paid.gains for paid in chain), self.closing_gains(chain)))


def _gain(member: Member, count: int = 1) -> Gain:
    return Gain(member.helper.effect, member.amount * count, member.species)


@functools.lru_cache(maxsize=16)
def scorer_for(team: Team, language: str) -> Scorer:
    return Scorer(team, language)
