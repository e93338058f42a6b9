"""The notices that players get for log entries other than moves."""

import time
from collections.abc import Iterator

import net
from bugbattle.engine.messages import Text, msg, plural
from bugbattle.session.link import Notice
from bugbattle.session.table.orders import (
    AnswerSeatRequest,
    AskForSeat,
    Configure,
    Kick,
    LetBack,
    Order,
    Pause,
    PhoneArrived,
    PhoneLost,
    ReplaceAbsent,
    ReturnToLobby,
    TimeOut,
    Unseat,
    WaitLonger,
)
from bugbattle.session.table.seats import all_named, shown_as
from bugbattle.session.table.state import TableState

BRIEF_ABSENCE = 1.8  # seconds. A computer that is back sooner only stalled, and nobody is told.
# A topic is a player's name or this one, which no name can equal.
_HOST = frozenset({"\nhost"})


class Announcements:
    """Each method takes the table after an entry. `before` is a shallow copy from before that entry."""

    def __init__(self) -> None:
        self.reported: set[str] = set()  # the lost peers that the player has been told of
        self._lost_since: dict[str, float] = {}

    def due(self, table: TableState, me: str) -> Iterator[Notice]:
        """Our own absence is over by the time we hear of it, so no notice here or below is about that."""
        now = time.monotonic()
        lost = [peer for peer, g in table.guests.items() if g.presence == "lost" and not g.watching]
        self._lost_since = {peer: self._lost_since.get(peer, now) for peer in lost if peer != me}
        for peer, since in self._lost_since.items():
            awaited = set(table.seats_of(peer)) & set(table.missing)
            if peer not in self.reported and (now - since >= BRIEF_ABSENCE or not awaited):
                self.reported.add(peer)
                names = table.names_at(peer)
                text = plural(
                    "{names} has lost the connection.",
                    "{names} have lost the connection.",
                    len(names),
                    names=all_named(names),
                )
                yield Notice(text, frozenset(names))

    def of_entry(
        self, before: TableState, table: TableState, me: str, entry: net.LogEntry, order: Order | None
    ) -> Iterator[Notice]:
        if isinstance(order, ReplaceAbsent):
            yield from self.due(table, me)
        body = _as_membership(before, order) or entry.body
        if order and (text := _of_order(before, table, me, entry.author, order)):
            yield Notice(text, _topics(before, order))
        if isinstance(body, net.Joined | net.Returned | net.Left):
            was_missed = body.peer in self.reported
            self.reported.discard(body.peer)
            self._lost_since.pop(body.peer, None)
            noticed = was_missed or not isinstance(body, net.Returned)
            if noticed and body.peer != me and (text := _of_membership(before, table, body)):
                known = before.names_at(body.peer) if body.peer in before.guests else []
                yield Notice(text, frozenset([*known, *table.names_at(body.peer)]))
        if table.host != before.host:
            name = table.shown_name(table.host)
            text = (
                msg("You are the host now.")
                if table.host == me
                else msg("{name} is the host now.", name=name)
            )
            yield Notice(text, _HOST)


def _as_membership(before: TableState, order: Order | None) -> net.Body | None:
    """A phone's coming and going is told as a computer's is."""
    match order:
        case PhoneArrived(phone) if phone in before.guests:
            return net.Returned(phone)
        case PhoneArrived(phone, name):
            return net.Joined(phone, name)
        case PhoneLost(phone, goodbye=True):
            return net.Left(phone)
    return None


def _topics(before: TableState, order: Order) -> frozenset[str]:
    match order:
        case ReplaceAbsent(index):
            return frozenset({before.seats[index].name})
        case WaitLonger(peer) | Kick(peer) | LetBack(peer):
            return frozenset(before.names_at(peer))
        case Unseat(name):
            return frozenset({name})
    return frozenset()


def _of_membership(
    before: TableState, table: TableState, body: net.Joined | net.Returned | net.Left
) -> Text | None:
    guest, names = table.guests[body.peer], table.names_at(body.peer)
    if guest.presence == "kicked" or table.stopped:
        return None
    match body:
        case net.Joined() if guest.watching:
            return msg("{name} is watching.", name=shown_as(names[0]))
        case net.Joined():
            return plural("{names} has joined.", "{names} have joined.", len(names), names=all_named(names))
        case net.Returned() if not guest.watching:
            return plural("{names} is back.", "{names} are back.", len(names), names=all_named(names))
        case net.Left(peer) if not guest.watching and table.seats_of(peer):
            return msg("{name} has left. A bot keeps the seat.", name=shown_as(names[0]))
        case net.Left(peer) if not guest.watching:
            return msg("{name} has left.", name=before.shown_name(peer))
    return None


def _of_order(before: TableState, table: TableState, me: str, author: str, order: Order) -> Text | None:
    match order:
        case ReplaceAbsent(index) if before.seats[index].peer == me:
            return None
        case Pause(False) if before.paused_by:
            return msg("{name} has ended the pause.", name=table.shown_name(author))
        case ReplaceAbsent(index) if table.fresh:
            return msg(
                "{name}’s seat is open. They get one again on coming back.",
                name=before.seats[index].shown_name,
            )
        case ReplaceAbsent(index):
            return msg("A bot keeps the seat until {name} is back.", name=table.seats[index].shown_name)
        case WaitLonger(peer) if peer != me:
            return msg("The table waits a minute longer for {name}.", name=table.shown_name(peer))
        case TimeOut(index):
            return msg("Time is up: a bot finishes the turn for {name}.", name=table.seats[index].shown_name)
        case ReturnToLobby() if before.playing:
            return msg("{name} has ended the match. It gives no points.", name=table.shown_name(author))
        case Configure(evening=evening) if evening and before.restored:
            return _of_offer(before, table, table.shown_name(author))
        case Kick(peer) if peer != me:
            return _sent_away(before.names_at(peer))
        case Unseat(name):
            return _sent_away([name])
        case LetBack(peer):
            return msg("{name} may join again.", name=table.shown_name(peer))
        case AskForSeat() if author == me and table.guests[me].wanted_seat is not None:
            return msg("The host has been asked.")
        case AnswerSeatRequest(peer, consent=False) if peer == me:
            return msg("The host has said no.")
    return None


def _sent_away(names: list[str]) -> Text:
    return plural("{names} was sent away.", "{names} were sent away.", len(names), names=all_named(names))


def _of_offer(before: TableState, table: TableState, name: Text) -> Text | None:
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
