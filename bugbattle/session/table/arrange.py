"""The orders with which a host lays the table, and lays it anew."""

from collections.abc import Mapping, Sequence

from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MIN_SEATS, Game
from bugbattle.engine.options import Value, settle
from bugbattle.engine.saves import Save
from bugbattle.session.table.orders import Act, Configure, SavedLog
from bugbattle.session.table.seats import Seat
from bugbattle.session.table.state import TableState


def lay(game: Game, seats: Sequence[Seat | int], seed: int, options: Mapping[str, Value]) -> Configure:
    """Raises UserError for options that cannot be played."""
    setup = game.setup(len(seats), seed, options)
    settled = settle(game.options(len(seats)), options)
    return Configure(game.name, plain(setup), tuple(seats), shareable(game, len(seats), settled))


def lay_saved(save: Save, me: str) -> Configure:
    """A saved match, with each seat kept for whoever had it. Whoever made the save is `me` now."""
    match = save.match
    if match.result:
        raise UserError(f"{save.path}: that match is over")
    if save.keeper is None:
        raise UserError(f"{save.path}: that match was not played on the LAN")
    if not save.replayable:
        raise UserError(f"{save.path}: the rules have changed since, so that match can only go on offline")
    seats = tuple(Seat(p.name, me if p.peer == save.keeper else p.peer, p.bot) for p in save.players)
    past = SavedLog(match.seed, tuple(Act(entry.seat, plain(entry.action)) for entry in match.log))
    return Configure(match.game.name, plain(match.setup), seats, past=past)


def shareable(game: Game, seats: int, values: Mapping[str, Value]) -> dict[str, Value]:
    """The values that suit this many seats and are no free text, which may name a file on one machine."""
    return {
        option.id: values[option.id]
        for option in game.options(seats)
        if any(values.get(option.id) == choice.value for choice in option.choices)
        or (option.limits and values.get(option.id) in range(option.limits[0], option.limits[1] + 1))
    }


def carry_over(
    game: Game, seats: int, own: Mapping[str, Value], agreed: Mapping[str, Value] | None
) -> dict[str, Value]:
    """The options to go on from: those `agreed` for this game, and any file that this machine named."""
    listed = game.options(MIN_SEATS)
    usual = shareable(game, MIN_SEATS, own)
    files = {o.id: own[o.id] for o in listed if o.free_text and o.id in own and o.id not in usual}
    return files | shareable(game, seats, own if agreed is None else agreed)


def seats_kept(table: TableState, *, without: int | None = None) -> list[Seat | int]:
    return [index for index in range(len(table.seats)) if index != without]
