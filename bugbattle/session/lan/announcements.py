"""The notices that players get for log entries other than moves."""

import time
from collections.abc import Iterator

import net
from bugbattle.engine.messages import Text, all_of, msg, plural
from bugbattle.session.table.orders import (
    AnswerSeatRequest,
    AskForSeat,
    Configure,
    Kick,
    LetBack,
    Order,
    ReplaceAbsent,
    ReturnToLobby,
    TimeOut,
    Unseat,
    WaitLonger,
)
from bugbattle.session.table.state import TableState

BRIEF_ABSENCE = 1.8  # seconds. A computer that is back sooner only stalled, and nobody is told.


class Announcements:
    """Each method takes the table after an entry. `before` is a shallow copy from before that entry."""

    def __init__(self) -> None:
        self.reported: set[str] = set()  # the lost peers that the player has been told of
        self._lost_since: dict[str, float] = {}

    def due(self, table: TableState) -> Iterator[Text]:
        now = time.monotonic()
        lost = [peer for peer, g in table.guests.items() if g.presence == "lost" and not g.watching]
        self._lost_since = {peer: self._lost_since.get(peer, now) for peer in lost}
        for peer, since in self._lost_since.items():
            awaited = set(table.seats_of(peer)) & set(table.missing)
            if peer not in self.reported and (now - since >= BRIEF_ABSENCE or not awaited):
                self.reported.add(peer)
                names = table.names_at(peer)
                yield plural(
                    "{names} has lost the connection.",
                    "{names} have lost the connection.",
                    len(names),
                    names=all_of(names),
                )

    def of_entry(
        self, before: TableState, table: TableState, me: str, entry: net.LogEntry, order: Order | None
    ) -> Iterator[Text]:
        if isinstance(order, ReplaceAbsent):
            yield from self.due(table)
        body = entry.body
        if order and (notice := _of_order(before, table, me, entry.author, order)):
            yield notice
        if isinstance(body, net.Joined | net.Returned | net.Left):
            was_missed = body.peer in self.reported
            self.reported.discard(body.peer)
            self._lost_since.pop(body.peer, None)
            noticed = was_missed or not isinstance(body, net.Returned)
            if noticed and body.peer != me and (notice := _of_membership(before, table, body)):
                yield notice
        if table.host != before.host:
            name = table.name_of(table.host)
            yield (
                msg("You are the host now.")
                if table.host == me
                else msg("{name} is the host now.", name=name)
            )


def _of_membership(
    before: TableState, table: TableState, body: net.Joined | net.Returned | net.Left
) -> Text | None:
    guest, names = table.guests[body.peer], table.names_at(body.peer)
    if guest.presence == "kicked" or table.stopped:
        return None
    match body:
        case net.Joined() if guest.watching:
            return msg("{name} is watching.", name=names[0])
        case net.Joined():
            return plural("{names} has joined.", "{names} have joined.", len(names), names=all_of(names))
        case net.Returned() if not guest.watching:
            return plural("{names} is back.", "{names} are back.", len(names), names=all_of(names))
        case net.Left(peer) if not guest.watching and table.seats_of(peer):
            return msg("{name} has left. A bot keeps the seat.", name=names[0])
        case net.Left(peer) if not guest.watching:
            return msg("{name} has left.", name=before.name_of(peer))
    return None


def _of_order(before: TableState, table: TableState, me: str, author: str, order: Order) -> Text | None:
    match order:
        case ReplaceAbsent(index) if table.fresh:
            return msg(
                "{name}’s seat is open. They get one again on coming back.", name=before.seats[index].name
            )
        case ReplaceAbsent(index):
            return msg("A bot keeps the seat until {name} is back.", name=table.seats[index].name)
        case WaitLonger(peer):
            return msg("The table waits a minute longer for {name}.", name=table.name_of(peer))
        case TimeOut(index):
            return msg("Time is up: a bot finishes the turn for {name}.", name=table.seats[index].name)
        case ReturnToLobby() if before.playing:
            return msg("{name} has ended the match. It gives no points.", name=table.name_of(author))
        case Configure(evening=evening) if evening and before.restored:
            return _of_offer(before, table, table.name_of(author))
        case Kick(peer) if peer != me:
            return _sent_away(before.names_at(peer))
        case Unseat(name):
            return _sent_away([name])
        case LetBack(peer):
            return msg("{name} may join again.", name=table.name_of(peer))
        case AskForSeat() if author == me and table.guests[me].wanted_seat is not None:
            return msg("The host has been asked.")
        case AnswerSeatRequest(peer, consent=False) if peer == me:
            return msg("The host has said no.")
    return None


def _sent_away(names: list[str]) -> Text:
    return plural("{names} was sent away.", "{names} were sent away.", len(names), names=all_of(names))


def _of_offer(before: TableState, table: TableState, name: str) -> Text | None:
    if table.evening.started > before.evening.started:
        return msg("{name} played later matches of this evening, so the table goes on from there.", name=name)
    if table.saved_log and table.saved_log != before.saved_log:
        return plural(
            "{name}’s save goes further, so the match goes on after {n} move.",
            "{name}’s save goes further, so the match goes on after {n} moves.",
            len(table.saved_log.acts),
            name=name,
        )
    return None
