"""What players are told of an entry that is not a move."""

import net
from bugbattle.session.table.orders import AnswerSeatRequest, AskForSeat, Kick, Order, ReplaceAbsent, TimeOut
from bugbattle.session.table.state import TableState


def of_people(table: TableState, me: str, body: net.Body, last_leader: str) -> str | None:
    if isinstance(body, net.Payload | net.Branched) or table.guests[body.peer].presence == "kicked":
        return None
    name, seated = table.name_of(body.peer), table.seats_of(body.peer)
    match body:
        case net.NewLeader(peer) if peer != last_leader:
            return "You are the host now." if peer == me else f"{name} is the host now."
        case _ if body.peer == me:
            return None
        case net.Joined():
            return f"{name} has joined." if seated else f"{name} is watching."
        case net.Returned() if seated:
            return f"{name} is back."
        case net.Lost() if seated:
            return f"{name} has lost the connection."
        case net.Left(peer) if not table.guests[peer].watching:
            return f"{name} has left. A bot keeps the seat." if seated else f"{name} has left."
    return None


def of_order(table: TableState, me: str, author: str, order: Order) -> str | None:
    match order:
        case ReplaceAbsent(index) if not table.seats[index].open:
            return f"A bot keeps the seat until {table.seats[index].name} is back."
        case TimeOut(index):
            return f"Time is up: a bot finishes the turn for {table.seats[index].name}."
        case Kick(peer) if peer != me:
            return f"{table.name_of(peer)} was sent away."
        case AskForSeat() if author == me and not table.seats_of(me):
            return "The host has been asked."
        case AnswerSeatRequest(peer, consent=False) if peer == me:
            return "The host would rather keep the bot."
    return None
