"""An evening: the matches that one table plays in a row, their points, and the chat."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, plural
from bugbattle.engine.options import Value
from bugbattle.session.table.seats import Avatar, Seat, all_named

CHAT_LINES = 100
WIN_POINTS = MAX_SEATS  # at any table, so that a win is worth more than any other place at the largest

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{0,16}$")]


class ChatLine(Struct, frozen=True):
    number: int
    peer: str
    name: str
    text: str
    ready_made: bool = False  # the text is a key of PHRASES


class Placing(Struct, frozen=True):
    name: str  # points belong to the name, and move with it
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    peer: str | None = None
    avatar: Avatar = ""


class Outcome(Struct, frozen=True):
    """One finished match."""

    game: str
    placings: Annotated[tuple[Placing, ...], Meta(max_length=MAX_SEATS)]

    @property
    def points(self) -> dict[str, int]:
        """One point, and one more for each player who is behind. A first place that beat anybody is a win."""
        points = {}
        for each in self.placings:
            behind = sum(other.place > each.place for other in self.placings)
            points[each.name] = WIN_POINTS if each.place == 1 and behind else 1 + behind
        return points


class Standing(NamedTuple):
    place: int
    name: str
    points: int
    firsts: int  # breaks a tie in points


def champions(names: Sequence[str]) -> Text:
    return plural(
        "{names} is the champion!", "{names} are the champions!", len(names), names=all_named(names)
    )


class Evening(Struct, frozen=True):
    id: Id = ""  # stays when the evening goes on at a new table
    started: int = 0  # matches, also those that were ended early or whose points have been cleared
    outcomes: tuple[Outcome, ...] = ()
    ended: bool = False  # by the host, before the planned number of matches
    chat: Annotated[tuple[ChatLine, ...], Meta(max_length=CHAT_LINES)] = ()
    rules: tuple[
        tuple[str, dict[str, Value]], ...
    ] = ()  # each game's options, the game chosen last at the end

    @property
    def last_line(self) -> int:
        return self.chat[-1].number if self.chat else 0

    @property
    def standings(self) -> list[Standing]:
        """Best first. Players who are equal in points and in first places share a place."""
        merits: dict[str, tuple[int, int]] = {}
        for outcome in self.outcomes:
            for each in outcome.placings:
                points, firsts = merits.get(each.name, (0, 0))
                merits[each.name] = points + outcome.points[each.name], firsts + (each.place == 1)
        rows = (
            Standing(1 + sum(other > merit for other in merits.values()), name, *merit)
            for name, merit in merits.items()
        )
        return sorted(rows, key=lambda row: row.place)

    @property
    def placings(self) -> Mapping[str, Placing]:
        """Each player's latest, by name."""
        return {each.name: each for outcome in self.outcomes for each in outcome.placings}

    def is_over(self, planned: int) -> bool:
        """Whether there is a champion. With no matches `planned`, it goes on until the host ends it."""
        return bool(self.outcomes) and (self.ended or 0 < planned <= len(self.outcomes))

    def people_at(self, peer: str) -> tuple[Seat, ...]:
        """Who last played at that machine."""
        for outcome in reversed(self.outcomes):
            if people := [each for each in outcome.placings if each.peer == peer]:
                return tuple(Seat(each.name, peer, avatar=each.avatar) for each in people)
        return ()

    def with_result(self, game: str, seats: Sequence[Seat], places: Sequence[int]) -> Self:
        pairs = zip(seats, places, strict=True)
        placings = tuple(Placing(seat.name, place, seat.peer, seat.avatar) for seat, place in pairs)
        return replace(self, outcomes=(*self.outcomes, Outcome(game, placings)))

    def with_rules(self, game: str, options: dict[str, Value]) -> Self:
        others = (each for each in self.rules if each[0] != game)
        return replace(self, rules=(*others, (game, options)))

    def with_line(self, peer: str, name: str, text: str, ready_made: bool) -> Self:
        line = ChatLine(self.last_line + 1, peer, name, text, ready_made)
        return replace(self, chat=(*self.chat, line)[-CHAT_LINES:])

    def renamed(self, old: str, new: str) -> Self:
        """Points follow a new name, unless that has points of its own: then another player has sat down."""
        if new in self.placings:
            return self
        outcomes = (
            replace(o, placings=tuple(replace(p, name=new) if p.name == old else p for p in o.placings))
            for o in self.outcomes
        )
        return replace(self, outcomes=tuple(outcomes))
