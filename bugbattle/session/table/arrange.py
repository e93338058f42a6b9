"""Builds the host's orders: those that configure a table, and the one that starts its match."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MIN_SEATS, AnyGame, FixedSeat
from bugbattle.engine.options import Value, settle
from bugbattle.engine.rng import Rng
from bugbattle.session.table.orders import Configure, Start
from bugbattle.session.table.seats import (
    STAND_IN,
    MatchPlan,
    Seat,
    SeatRequest,
    check_players,
    fill,
    seat_for,
    sharing_fault,
    with_fixed_seats,
)
from bugbattle.session.table.state import TableState

_SEED_BITS = 53  # too many for a phone to find the seed from its hand, and few enough for JSON


class Arranger:
    """Remembers what only this machine knows: its seed, and options that name its files.

    The methods raise UserError for options that cannot be played.
    """

    def __init__(self) -> None:
        self._seed = secrets.randbits(_SEED_BITS)
        self._options: dict[str, Mapping[str, Value]] = {}  # as this machine last chose them, by game

    def configure(self, plan: MatchPlan, me: str, hands: int = 1) -> Configure:
        self._seed = self._seed if plan.seed is None else plan.seed
        seats = fill(with_fixed_seats(plan), me)
        if fault := sharing_fault(plan.game, seats, hands):
            raise UserError(fault)
        return self._configure(plan.game, seats, plan.options)

    def configure_again(
        self, game: AnyGame, seats: Sequence[Seat | int], options: Mapping[str, Value]
    ) -> Configure:
        """The lobby of an earlier table, without the options that are no longer offered."""
        return self._configure(game, seats, shareable(game, len(seats), options))

    def reconfigure(
        self,
        table: TableState,
        game: AnyGame,
        seats: Sequence[Seat | int] | None,
        changes: Mapping[str, Value],
    ) -> Configure:
        """The table with another game, other seats or changed options, and the rest as it is."""
        wanted = seats_kept(table) if seats is None else seats
        seats = [_with_known_bot(table, game, seat) for seat in wanted]
        agreed = _reseated(table, wanted) if game is table.game else dict(table.evening.rules).get(game.name)
        options = _carry_over(game, len(seats), self._options.get(game.name, {}), agreed)
        return self._configure(game, seats, {**options, **changes})

    def start(self, table: TableState) -> Start:
        """The first match gets the plan's seed, and each later one a seed that follows from it."""
        if not table.matches:
            return Start(self._seed)
        last = table.match
        rng = Rng.of(last.seed, "rematch") if last else Rng.of(self._seed, "match", table.matches)
        is_short = (last.seed if last else self._seed) < 1 << 32  # as --seed gives it, to repeat an evening
        return Start(rng.below(1 << (32 if is_short else _SEED_BITS)))

    def _configure(
        self, game: AnyGame, seats: Sequence[Seat | int], options: Mapping[str, Value]
    ) -> Configure:
        setup = game.setup(len(seats), self._seed, options)
        settled = settle(game.options(len(seats)), options)
        self._options[game.name] = options
        return Configure(
            game.name, game.rules_version, plain(setup), tuple(seats), shareable(game, len(seats), settled)
        )


def seats_kept(table: TableState, *, without: int | None = None) -> list[Seat | int]:
    return [index for index in range(len(table.seats)) if index != without]


def seats_for(table: TableState, fixed: Sequence[FixedSeat]) -> list[Seat | int]:
    """A mission's seats, with the table's people in the players'. Raises UserError for too many."""
    people = [index for index, seat in enumerate(table.seats) if seat.peer]
    check_players(len(people), sum(not seat.bot for seat in fixed))
    seats: list[Seat | int] = []
    taken = [table.seats[index].name for index in people]
    for index, (bot, name) in enumerate(fixed):
        if bot:
            seats.append(seat := seat_for(SeatRequest(bot, name), index, "", taken))
            taken.append(seat.name)
        else:
            seats.append(people.pop(0) if people else Seat())
    return seats


def shareable(game: AnyGame, seats: int, values: Mapping[str, Value]) -> dict[str, Value]:
    """The values that suit this many seats and are no free text, which may name a file on one machine."""
    return {each.id: values[each.id] for each in game.options(seats) if each.offers(values.get(each.id))}


def _reseated(table: TableState, seats: Sequence[Seat | int]) -> dict[str, Value]:
    """The table's options, with those that are set by seat following their players to the new seats."""
    assert table.game
    origins = [seat if isinstance(seat, int) else None for seat in seats]
    by_seat = (option for option in table.game.options(len(table.seats)) if option.seats)
    return {
        **table.options,
        **{each.id: each.reseated(table.options.get(each.id, ""), origins) for each in by_seat},
    }


def _with_known_bot(table: TableState, game: AnyGame, seat: Seat | int) -> Seat | int:
    """A kept seat whose bot has a level that the new game lacks gets the stand-in."""
    kept = dict(enumerate(table.seats)).get(seat) if isinstance(seat, int) else None
    return replace(kept, bot=STAND_IN) if kept and kept.bot not in (None, *game.bots) else seat


def _carry_over(
    game: AnyGame, seats: int, own: Mapping[str, Value], agreed: Mapping[str, Value] | None
) -> dict[str, Value]:
    """The options that a lobby keeps: those `agreed` for this game, and any file that we named."""
    listed = game.options(MIN_SEATS)
    usual = shareable(game, MIN_SEATS, own)
    files = {o.id: own[o.id] for o in listed if o.free_text and o.id in own and o.id not in usual}
    return files | shareable(game, seats, own if agreed is None else agreed)
