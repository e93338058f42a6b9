"""The notices that players get for log entries other than moves."""

import net
from bugbattle.engine.messages import Text, msg
from bugbattle.session.table.orders import AnswerSeatRequest, AskForSeat, Kick, Order, ReplaceAbsent, TimeOut
from bugbattle.session.table.state import TableState


def of_membership(table: TableState, me: str, body: net.Body, last_leader: str) -> Text | None:
    if isinstance(body, net.Payload | net.Branched) or table.guests[body.peer].presence == "kicked":
        return None
    name, seated = table.name_of(body.peer), table.seats_of(body.peer)
    match body:
        case net.NewLeader(peer) if peer != last_leader:
            return msg("You are the host now.") if peer == me else msg("{name} is the host now.", name=name)
        case _ if body.peer == me:
            return None
        case net.Joined():
            return msg("{name} has joined.", name=name) if seated else msg("{name} is watching.", name=name)
        case net.Returned() if seated:
            return msg("{name} is back.", name=name)
        case net.Lost() if seated:
            return msg("{name} has lost the connection.", name=name)
        case net.Left(peer) if not table.guests[peer].watching:
            return (
                msg("{name} has left. A bot keeps the seat.", name=name)
                if seated
                else msg("{name} has left.", name=name)
            )
    return None


def of_order(table: TableState, me: str, author: str, order: Order) -> Text | None:
    match order:
        case ReplaceAbsent(index) if not table.seats[index].open:
            return msg("A bot keeps the seat until {name} is back.", name=table.seats[index].name)
        case TimeOut(index):
            return msg("Time is up: a bot finishes the turn for {name}.", name=table.seats[index].name)
        case Kick(peer) if peer != me:
            return msg("{name} was sent away.", name=table.name_of(peer))
        case AskForSeat() if author == me and not table.seats_of(me):
            return msg("The host has been asked.")
        case AnswerSeatRequest(peer, consent=False) if peer == me:
            return msg("The host would rather keep the bot.")
    return None
