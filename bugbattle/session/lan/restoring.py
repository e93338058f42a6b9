"""Going on with a saved match or evening: what its host opens, and what a guest adds who holds more of it."""

import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.engine import saves
from bugbattle.engine.codec import digest, plain
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg
from bugbattle.games import GAMES
from bugbattle.session.saving import evenings, save_folder
from bugbattle.session.saving.evenings import EveningRecord
from bugbattle.session.table.arrange import Arranger
from bugbattle.session.table.evening import Evening
from bugbattle.session.table.orders import Act, Configure, NothingFurther, SavedLog
from bugbattle.session.table.permissions import goes_further
from bugbattle.session.table.seats import Seat
from bugbattle.session.table.state import TableState

RECORDS_SEARCHED = 100


def record_of(save: saves.Save) -> EveningRecord | None:
    """The evening that stopped in this match."""
    records = (each.record for each in evenings.latest(RECORDS_SEARCHED))
    wanted = _id_of(save), save.keeper
    return next((record for record in records if (record.unfinished, record.keeper) == wanted), None)


def _id_of(save: saves.Save) -> str:
    """A branch is a match of its own, or the side that it was given up for would replace it."""
    return digest((save.match_id, save.keeper)) if save_folder.is_branch(save.path) else save.match_id


def of_save(save: saves.Save, record: EveningRecord | None, me: str) -> Configure:
    """A saved match, with each seat kept for whoever had it. Whoever made the save is `me` now."""
    match, match_id = save.match, _id_of(save)
    if save.keeper is None:
        raise FileError(save.path, msg("that match was not played on the LAN"))
    if not save.replayable:
        raise FileError(save.path, msg("the rules have changed since, so that match can only go on offline"))
    seats = [Seat(player.name, player.peer, player.bot, avatar=player.avatar) for player in save.players]
    return Configure(
        match.game.name,
        match.game.rules_version,
        plain(match.setup),
        _taken_over(seats, save.keeper, me),
        record.options if record else {},
        SavedLog(match.seed, tuple(Act(entry.seat, plain(entry.action)) for entry in match.log), match_id),
        record.evening if record else Evening(digest(match_id), started=1),
    )


def of_evening(record: EveningRecord, arranger: Arranger, me: str) -> Configure:
    """In its unfinished match, if that is still there. Otherwise in its lobby."""
    if record.unfinished and (save := save_folder.find(record.unfinished, record.keeper)):
        return of_save(save, record, me)
    if record.game not in GAMES:
        raise UserError(msg("That evening needs a newer version of the game."))
    seats = [Seat(s.name, s.peer, None if s.peer else s.bot, avatar=s.avatar) for s in record.seats]
    lobby = arranger.configure_again(
        GAMES[record.game], _taken_over(seats, record.keeper, me), record.options
    )
    return replace(lobby, evening=record.evening)


def offer(table: TableState, me: str) -> Configure | NothingFurther:
    """What to tell a restored table."""
    with contextlib.suppress(UserError):  # a save that cannot be hosted cannot be offered either
        if (held := _held(table, me)) and goes_further(table, held):
            return replace(held, seats=tuple(_as_seated(table, seat) for seat in held.seats))
    return NothingFurther()


def _held(table: TableState, me: str) -> Configure | None:
    evening, own = table.evening, evenings.load(table.evening.id, me)
    if own and (own.evening.started > evening.started or not (table.saved_log or own.unfinished)):
        return of_evening(own, Arranger(), me)
    if not (table.saved_log and (save := save_folder.find(table.match_id, me))):
        return None
    # The points for this match come when the table has played its log, so they are not taken from `own`.
    if own and own.evening.last_line > evening.last_line:
        evening = replace(evening, chat=own.evening.chat)
    return replace(of_save(save, None, me), options=dict(table.options), evening=evening)


def _taken_over(seats: Sequence[Seat], keeper: str, me: str) -> tuple[Seat | int, ...]:
    return tuple(replace(seat, peer=me) if seat.peer == keeper else seat for seat in seats)


def _as_seated(table: TableState, seat: Seat | int) -> Seat | int:
    """A person who is at the table under another token than our save knows keeps their seat."""
    if isinstance(seat, Seat) and seat.peer:
        here = (each for each in table.seats if each.peer and not table.is_absent(each))
        return next((each for each in here if each.name == seat.name), seat)
    return seat
