"""Who plays with whom."""

from collections.abc import Iterable, Sequence
from functools import partial

from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.engine.options import Choice, Option, numbers

TEAMS_OPTION = "teams"
ALONE = 0  # the team number of a seat that has no team


class Teams:
    def __init__(self, seats: int, numbers: Sequence[int] = ()) -> None:
        """`numbers` has each seat's team. Without them, everyone plays alone."""
        self.numbers = tuple(numbers) or (ALONE,) * seats
        self._allies = [
            tuple(other for other, theirs in enumerate(self.numbers) if theirs == own) if own else (seat,)
            for seat, own in enumerate(self.numbers)
        ]
        self.all = tuple(dict.fromkeys(self._allies))  # the seats of each team, or of each lone player

    @property
    def uneven(self) -> bool:
        return len(set(map(len, self.all))) > 1

    def of(self, seat: int) -> tuple[int, ...]:
        """The seat and its allies."""
        return self._allies[seat]

    def allied(self, seat: int, other: int) -> bool:
        return other in self._allies[seat]

    def one_side(self, seats: Iterable[int]) -> bool:
        return len({self._allies[seat] for seat in seats}) <= 1

    def places(self, by_seat: Sequence[int]) -> tuple[int, ...]:
        """Places that count each team once, so that the one after the winners is second."""
        return tuple(1 + sum(by_seat[team[0]] < place for team in self.all) for place in by_seat)

    def totals(self, points: Sequence[int]) -> tuple[int, ...]:
        """By seat: its team's points. A smaller team's are scaled up to the size of the largest."""
        largest = max(map(len, self.all))
        sums = ((sum(points[seat] for seat in team), len(team)) for team in self._allies)
        return tuple((total * largest + size // 2) // size for total, size in sums)


def team_name(number: int) -> Text:
    return msg("Team {number}", number=number)


def teams_option(seats: int) -> Option:
    choices = Choice(ALONE, msg_in("no team", "None")), *numbers(range(1, seats + 1), team_name)
    return Option(
        TEAMS_OPTION,
        msg("Teams"),
        msg("Players of one team win together."),
        "",
        choices,
        seats=seats,
        fault=partial(teams_fault, seats),
    )


def teams_fault(seats: int, numbers: Sequence[int]) -> Text | None:
    if len(numbers) != seats or not set(numbers) <= set(range(seats + 1)):
        return msg("each seat needs a team from 1 to {seats}, or 0 for none", seats=seats)
    if Teams(seats, numbers).one_side(range(seats)):
        return msg("everyone is in the same team, so there is nobody to play against")
    return None
