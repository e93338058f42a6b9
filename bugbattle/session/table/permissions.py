"""Who may ask what of a table. The sender checks first, for a quick answer; the leader's check counts."""

from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, msg
from bugbattle.session.table.evening import Evening
from bugbattle.session.table.orders import (
    PHRASES,
    Act,
    AddPerson,
    AnswerSeatRequest,
    AskForSeat,
    ChangeSeat,
    Configure,
    EndEvening,
    FillSeat,
    FromPhone,
    HandOver,
    Hold,
    Kick,
    LetBack,
    LobbyOrder,
    MatchOrder,
    Order,
    Pause,
    PhoneArrived,
    PhoneOrder,
    Pick,
    PickAvatar,
    Ping,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    SaveAndStop,
    SavedLog,
    Say,
    SeatingOrder,
    Start,
    TableSettings,
    TimeOut,
    Unseat,
    Waited,
    WaitLonger,
)
from bugbattle.session.table.seats import ME, MOST_HANDS, OPEN, is_phone, printable, sharing_fault
from bugbattle.session.table.state import TableState

KICKED = msg("The host has sent you away from this table.")
HOST_ONLY = msg("Only the host can do that.")
NOT_YOURS = msg("That is not your seat.")
TAKEN = msg("Somebody is sitting there.")
SEATS_CHANGED = msg("The seats have changed meanwhile.")
BEGUN = msg("The match has begun.")
SAVED_MATCH_IS_FIXED = msg("A saved match goes on as it was.")
_NO_SUCH_SEAT = msg("There is no such seat.")
_NO_NEW_SEAT = msg("No seat can be added now.")
_NOBODY_MISSED = msg("Nobody is being waited for there.")
PAUSED = msg("The game is paused.")
STOPPED = msg("This table has stopped for today.")

_MOST_PHONES = 100  # in an evening, since every peer keeps them all

_HostOrder = (
    Configure
    | TableSettings
    | Start
    | ReturnToLobby
    | AnswerSeatRequest
    | Kick
    | LetBack
    | Unseat
    | HandOver
    | EndEvening
    | SaveAndStop
)


def to_take_a_seat(table: TableState, peer: str) -> Text | None:
    """Why a joining peer can get no seat."""
    if table.seats_of(peer) or table.can_grow or any(seat.open for seat in table.seats):
        return None
    if any(seat.peer and table.can_be_claimed(index) for index, seat in enumerate(table.seats)):
        return msg("The table is full. If a seat is being kept for you, watch and ask the host for it.")
    if any(seat.peer is None for seat in table.seats):
        return msg("The table is full. You can still watch, and ask for a bot's seat.")
    return msg("The table is full. You can still watch.")


def to_order(table: TableState, peer: str, order: Order) -> Text | None:
    """Why `peer` may not give this order."""
    if table.is_kicked(peer):
        return KICKED
    if table.stopped:
        return STOPPED
    if not all(index in range(len(table.seats)) for index in _seats_named(order)):
        return _NO_SUCH_SEAT  # the host may have removed it a moment ago
    if isinstance(order, Configure) and order.evening and table.configurations:
        further = owes_save(table, peer) and goes_further(table, order)
        return _to_seat(table, order) if further else SAVED_MATCH_IS_FIXED
    if isinstance(order, PhoneOrder):
        return _for_phone(table, peer, order)
    if isinstance(order, _HostOrder):
        return _to_host(table, order) if peer == table.host else HOST_ONLY
    return _for_anyone(table, peer, order)


def _for_anyone(
    table: TableState, peer: str, order: MatchOrder | LobbyOrder | SeatingOrder | Say
) -> Text | None:
    match order:
        case Act():
            return _to_act(table, peer, order)
        case Ping(index):
            return _to_ping(table, peer, index)
        case TimeOut(index):
            waiting = table.match and index in table.match.waiting_for
            return (
                HOST_ONLY
                if peer != table.leader
                else None
                if waiting
                else msg("That seat has already acted.")
            )
        case ReplaceAbsent() | WaitLonger() | Pause():
            allowed = peer in (table.leader, table.host) or table.seats_of(peer) or table.phones_at(peer)
            return _to_hold_up(table, order) if allowed else msg("Only the players can decide that.")
        case Hold() | Waited():
            return _to_hold_up(table, order) if peer == table.leader else HOST_ONLY
        case AskForSeat(index):
            return _to_ask(table, peer, index)
        case Say():
            return _to_say(table, order)
    return _in_lobby(table, peer, order) if isinstance(order, LobbyOrder) else None


def _for_phone(table: TableState, computer: str, order: PhoneOrder) -> Text | None:
    phone = order.phone
    if not isinstance(order, PhoneArrived):
        if phone not in table.phones_at(computer):
            return NOT_YOURS
        return to_order(table, phone, order.order) if isinstance(order, FromPhone) else None
    if table.is_kicked(phone):
        return KICKED
    if table.is_here_to_play(phone):
        return TAKEN
    present = sum(map(table.is_here_to_play, table.served_by))
    is_new = phone not in table.served_by
    if (present >= MAX_SEATS and not table.seats_of(phone)) or (
        is_new and len(table.served_by) >= _MOST_PHONES
    ):
        return msg("The table has no room for another phone.")
    return None


def owes_save(table: TableState, peer: str) -> bool:
    return table.restored and table.is_here_to_play(peer) and table.guests[peer].owes_save


def goes_further(table: TableState, offer: Configure) -> bool:
    """Whether an offer holds more of a restored evening: a later match, more of this one, or more chat."""

    def progress(evening: Evening, log: SavedLog | None) -> tuple[int, ...]:
        played = len(log.acts) if log else 0
        return evening.started, log is None, played, len(evening.outcomes), evening.last_line

    evening = offer.evening
    if evening is None or evening.id != table.evening.id:
        return False
    return progress(evening, offer.saved_log) > progress(table.evening, table.saved_log)


def _to_hold_up(table: TableState, order: ReplaceAbsent | WaitLonger | Pause | Hold | Waited) -> Text | None:
    match order:
        case Pause() | Hold() if not table.playing:
            return msg("No match is being played.")
        case ReplaceAbsent(index) if index not in table.missing:
            return _NOBODY_MISSED
        case Hold() if not table.missing:
            return _NOBODY_MISSED
        case WaitLonger(peer) | Waited(peer) if not set(table.seats_of(peer)) & set(table.missing):
            return _NOBODY_MISSED
    return None


def _to_ask(table: TableState, peer: str, index: int | None) -> Text | None:
    if table.seats_of(peer):
        return msg("You have a seat already.")
    if index is not None:
        return None if table.can_be_claimed(index) else TAKEN
    if any(person.peer == peer for person in table.queue):
        return msg("You get the next seat that is free.")
    return None if table.can_grow else _NO_NEW_SEAT


def _to_act(table: TableState, peer: str, act: Act) -> Text | None:
    if table.match is None:
        return msg("The match has not begun.")
    if table.halted:
        return PAUSED
    seat = table.seats[act.seat]
    in_person = table.computer_of(seat.peer) == peer and not seat.bot and not table.is_absent(seat)
    if not (in_person or (peer == table.leader and table.bot_for(act.seat))):
        return NOT_YOURS
    return table.match.check_as_leader(act.seat, table.match.game.read_action(act.action))


def _to_ping(table: TableState, peer: str, index: int) -> Text | None:
    if index not in table.seats_of(peer):
        return NOT_YOURS
    return None if len(table.ping_readers(index)) > 1 else msg("You have no ally to ping a spot for.")


def _to_host(table: TableState, order: _HostOrder) -> Text | None:
    match order:
        case Configure() | Start() | EndEvening() if table.playing:
            return BEGUN
        case Configure() | EndEvening() if table.saved_log:
            return SAVED_MATCH_IS_FIXED
        case Configure(seats=seats):
            unseated = [seat for index, seat in enumerate(table.seats) if index not in seats]
            taken = any(seat.peer and not table.is_absent(seat) for seat in unseated)
            return TAKEN if taken else _to_seat(table, order)
        case EndEvening() if not table.evening.outcomes:
            return msg("Nobody has any points yet.")
        case Start():
            return _to_start(table)
        case AnswerSeatRequest(peer) | Kick(peer) | HandOver(peer) if peer not in table.guests:
            return msg("There is no such guest.")
        case Kick(peer) | HandOver(peer) if peer == table.host:
            return msg("You are the host.")
        case LetBack(peer) if not table.is_kicked(peer):
            return msg("They are not being kept out.")
        case Unseat(name):
            return _to_unseat(table, name)
        case HandOver(peer) if is_phone(peer):
            return msg("A phone cannot be the host.")
        case HandOver(peer) if not (table.seats_of(peer) and table.is_here_to_play(peer)):
            return msg("Only a player who is here can be the host.")
        case AnswerSeatRequest(peer, consent=True):
            return None if table.can_be_claimed(table.guests[peer].wanted_seat) else TAKEN
    return None


def _to_start(table: TableState) -> Text | None:
    if any(owes_save(table, peer) for peer in table.guests):
        return msg("Just a moment: the players' saves are being compared.")
    if any(seat.open for seat in table.seats):
        return msg("A seat is still open. Wait for a player, or give it to a bot.")
    if table.missing:
        return msg(
            "{name} is not here. Wait, or go on without them.", name=table.seats[table.missing[0]].shown_name
        )
    return sharing_fault(table.game, table.seats, MOST_HANDS) if table.game else None


def _to_unseat(table: TableState, name: str) -> Text | None:
    peer = next((seat.peer for seat in table.seats if seat.name == name), None)
    if peer == table.host:
        return msg("You are the host.")
    return None if peer and len(table.seats_of(peer)) > 1 else SEATS_CHANGED


def _to_seat(table: TableState, order: Configure) -> Text | None:
    known = all(seat in range(len(table.seats)) for seat in order.seats if isinstance(seat, int))
    return None if known else _NO_SUCH_SEAT


def _to_say(table: TableState, say: Say) -> Text | None:
    if table.settings.chat == "off":
        return msg("The host has switched the chat off.")
    if table.settings.chat == "phrases" and say.text not in PHRASES:
        return msg("At this table only the ready-made phrases can be sent.")
    return None if printable(say.text) else msg("Type something first.")


def _in_lobby(table: TableState, peer: str, order: LobbyOrder) -> Text | None:
    if not table.fresh and not isinstance(order, Ready):  # a Ready may arrive just after the Start
        return BEGUN if table.match else SAVED_MATCH_IS_FIXED
    match order:
        case FillSeat():
            return _to_fill(table, peer, order)
        case ChangeSeat(index, to):
            return NOT_YOURS if table.seats[index].peer != peer else None if table.seats[to].open else TAKEN
        case Pick(index) | PickAvatar(index) if (
            table.computer_of(table.seats[index].peer) or table.host
        ) != peer:
            return NOT_YOURS
        case AddPerson() if not (table.can_grow or any(seat.open for seat in table.seats)):
            return _NO_NEW_SEAT
        case PickAvatar():
            return None
        case Pick():
            return _to_pick(table, order)
    return None if table.seats_of(peer) else msg("You have no seat.")


def _to_pick(table: TableState, pick: Pick) -> Text | None:
    options = table.game.seat_options if table.game else ()
    choices = next((option.choices(table.setup) for option in options if option.id == pick.option), ())
    return None if pick.value in range(len(choices)) else msg("There is no such choice.")


def _to_fill(table: TableState, peer: str, fill: FillSeat) -> Text | None:
    seat, own = table.seats[fill.seat], table.seats_of(peer)
    if seat.peer not in (None, peer) and not table.is_absent(seat):
        return TAKEN
    if peer == table.host:
        assert table.game
        return None if fill.player in (ME, OPEN, *table.game.bots) else msg("This game has no such bot.")
    adding = fill.player == ME and own and (seat.open or seat.peer == peer)
    removing = fill.player == OPEN and seat.peer == peer and len(own) > 1
    return None if adding or removing else HOST_ONLY


def _seats_named(order: Order) -> tuple[int, ...]:
    if isinstance(order, ChangeSeat):
        return order.seat, order.to
    return (order.seat,) if isinstance(order, Act | Ping | FillSeat | Pick | PickAvatar) else ()
