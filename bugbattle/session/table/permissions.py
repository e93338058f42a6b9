"""Who may ask what of a table. The sender checks first, for a quick answer; the leader's check counts."""

from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text
from bugbattle.session.table.orders import (
    PHRASES,
    Act,
    AnswerSeatRequest,
    AskForSeat,
    ChangeSeat,
    Configure,
    FillSeat,
    Kick,
    LobbyOrder,
    Order,
    Pick,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    Say,
    Start,
    TableSettings,
    TimeOut,
)
from bugbattle.session.table.seats import ME, OPEN, Seat, printable
from bugbattle.session.table.state import TableState

KICKED = "The host has sent you away from this table."
HOST_ONLY = "Only the host can do that."
NOT_YOURS = "That is not your seat."
TAKEN = "Somebody is sitting there."
BEGUN = "The match has begun."
AS_IT_WAS = "A saved match goes on as it was."
FULL = "The table is full."

_HostOrder = Configure | TableSettings | Start | ReturnToLobby | TimeOut | AnswerSeatRequest | Kick


def to_newcomer(table: TableState, peer: str, *, watching: bool) -> Text | None:
    """Why `peer` may not come to the table."""
    if _is_kicked(table, peer):
        return KICKED
    if watching or table.seats_of(peer) or any(seat.open for seat in table.seats):
        return None
    takeover = ", and ask for a bot's seat" if any(seat.peer is None for seat in table.seats) else ""
    return f"{FULL} You can still watch{takeover}."


def to_order(table: TableState, peer: str, order: Order) -> Text | None:
    """Why `peer` may not give this order."""
    if _is_kicked(table, peer):
        return KICKED
    if isinstance(order, _HostOrder):
        return _to_host(table, order) if peer == table.leader else HOST_ONLY
    match order:
        case Act():
            return _to_act(table, peer, order)
        case ReplaceAbsent(index):
            if peer != table.leader and not table.seats_of(peer):
                return "Only the players can decide that."
            return None if index in table.missing else "Nobody is being waited for there."
        case AskForSeat(index):
            if table.seats_of(peer):
                return "You have a seat already."
            return None if table.may_have(index) else TAKEN
        case Say(text):
            return _to_saying(table, text)
        case _:
            return _in_lobby(table, peer, order)


def _to_act(table: TableState, peer: str, act: Act) -> Text | None:
    if table.match is None:
        return "The match has not begun."
    seat = _seat(table, act.seat)
    in_person = seat.peer == peer and not seat.bot and not table.is_absent(seat)
    if not (in_person or (peer == table.leader and table.bot_for(act.seat))):
        return NOT_YOURS
    return table.match.check_as_leader(act.seat, table.match.game.read_action(act.action))


def _to_host(table: TableState, order: _HostOrder) -> Text | None:
    match order:
        case Configure() | Start() | ReturnToLobby() if table.playing:
            return BEGUN
        case Configure() | ReturnToLobby() if table.past:
            return AS_IT_WAS
        case Configure(seats=seats):
            unseated = [seat for index, seat in enumerate(table.seats) if index not in seats]
            return TAKEN if any(seat.peer and not table.is_absent(seat) for seat in unseated) else None
        case Start() if any(seat.open for seat in table.seats):
            return "A seat is still open. Wait for a player, or give it to a bot."
        case Start() if table.missing:
            return f"{table.seats[table.missing[0]].name} is not here. Wait, or go on without them."
        case TimeOut(index) if not table.match or index not in table.match.waiting_for:
            return "That seat has already acted."
        case AnswerSeatRequest(peer) | Kick(peer) if peer not in table.guests or peer == table.leader:
            return "There is no such guest."
        case AnswerSeatRequest(peer, consent=True):
            return None if table.may_have(table.guests[peer].asks) else TAKEN
    return None


def _to_saying(table: TableState, text: str) -> Text | None:
    if table.settings.chat == "off":
        return "The host has switched the chat off."
    if table.settings.chat == "phrases" and text not in PHRASES:
        return "At this table only the ready-made phrases can be sent."
    return None if printable(text) else "Type something first."


def _in_lobby(table: TableState, peer: str, order: LobbyOrder) -> Text | None:
    if not table.fresh and not isinstance(order, Ready):  # which may cross the start on its way
        return BEGUN if table.match else AS_IT_WAS
    match order:
        case FillSeat():
            return _to_filling(table, peer, order)
        case ChangeSeat(index, to):
            return NOT_YOURS if _seat(table, index).peer != peer else None if _seat(table, to).open else TAKEN
        case Pick():
            return _to_picking(table, peer, order)
    return None if table.seats_of(peer) else "You have no seat."


def _to_picking(table: TableState, peer: str, pick: Pick) -> Text | None:
    if (_seat(table, pick.seat).peer or table.leader) != peer:
        return NOT_YOURS
    options = table.game.seat_options if table.game else ()
    choices = next((option.choices(table.setup) for option in options if option.id == pick.option), ())
    return None if pick.value in range(len(choices)) else "There is no such choice."


def _to_filling(table: TableState, peer: str, fill: FillSeat) -> Text | None:
    seat, own = _seat(table, fill.seat), table.seats_of(peer)
    if seat.peer not in (None, peer) and not table.is_absent(seat):
        return TAKEN
    if peer == table.leader:
        assert table.game
        return None if fill.player in (ME, OPEN, *table.game.bots) else "This game has no such bot."
    adding = fill.player == ME and own and (seat.open or seat.peer == peer)
    removing = fill.player == OPEN and seat.peer == peer and len(own) > 1
    return None if adding or removing else HOST_ONLY


def _is_kicked(table: TableState, peer: str) -> bool:
    return peer in table.guests and table.guests[peer].presence == "kicked"


def _seat(table: TableState, index: int) -> Seat:
    if not 0 <= index < len(table.seats):
        raise UserError("There is no such seat.")
    return table.seats[index]
