"""The small honors at the end of a match, which a player can earn without winning it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from bugbattle.cards.model import LETTER_REASONS, Dealt, Drew, Played, TurnEnded
from bugbattle.cards.sums import is_sum
from bugbattle.cards.wording import card_count
from bugbattle.engine.game import Event
from bugbattle.engine.messages import Text, msg, plural

Kind = Literal["chain", "sums", "letters", "patience"]


class Honor(NamedTuple):
    kind: Kind
    title: Text
    seats: tuple[int, ...]  # several, if they tie
    feat: Text


def award(
    kind: Kind, title: Text, counts: Counter[int], feat: Callable[[int], Text], least: int = 2
) -> Iterator[Honor]:
    """The honor for whoever has the highest count, unless even that is too low to mention."""
    if (best := max(counts.values(), default=0)) >= least:
        yield Honor(kind, title, tuple(sorted(seat for seat in counts if counts[seat] == best)), feat(best))


def for_matches(plays: Iterable[tuple[int, tuple[str, ...]]]) -> Iterator[Honor]:
    """The honors for sums and letters, from each play's seat and reasons."""
    sums, letters = Counter[int](), Counter[int]()
    for seat, reasons in plays:
        sums[seat] += is_sum(reasons)
        letters[seat] += reasons[0] in LETTER_REASONS
    yield from award("sums", msg("Most sums"), sums, lambda n: plural("{n} sum", "{n} sums", n), least=1)
    yield from award("letters", msg("Most letter matches"), letters, card_count)


def honors(events: Iterable[Event]) -> list[Honor]:
    longest, taken, plays, chain = Counter[int](), Counter[int](), [], 0
    for event in events:
        match event:
            case Played(seat, reasons=reasons):
                chain += 1
                longest[seat] = max(longest[seat], chain)
                plays.append((seat, reasons))
            case Drew(seat, count, penalty=True):
                taken[seat] += count
            case TurnEnded() | Dealt():
                chain = 0
    return [
        *award("chain", msg("Longest chain"), longest, card_count),
        *for_matches(plays),
        *award(
            "patience", msg("Good sport"), taken, lambda n: plural("{n} penalty card", "{n} penalty cards", n)
        ),
    ]
