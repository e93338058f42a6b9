"""Turns what `net` reports into messages: its cause codes, and our own refusals, which it carries as bytes.

A refusal travels as a `Message`, so that the reader's computer words it in the reader's language.
"""

import unicodedata

from msgspec import Struct

import net
from bugbattle.engine import codec
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import PLACEHOLDER, Message, Text, english, joined, msg
from bugbattle.session.link import Failure, FailureCause
from bugbattle.session.table.seats import printable

MAX_DEPTH = 8  # of messages inside messages
MAX_LENGTH = 1000  # characters, once worded
_SHORTENED = 300  # characters; even at four bytes each they fit in net.MAX_REASON

GET_A_COPY = msg("Whoever has the newer one can pass it on: Share the game, in LAN play, shows how.")
UNREADABLE = msg("The table said no, but its reason cannot be read.")
NOT_ANNOUNCED = msg(
    "Other computers cannot see this table in their list. They can still join by typing its address."
)
TOKEN_NOT_STORED = msg("The game's folder cannot be written. Until it can, a crash would cost you your seat.")
BROWSE_PROBLEMS: dict[net.BrowseProblem, Text] = {
    "unavailable": msg("This computer cannot look for tables. You can still join one by typing its address."),
    "blocked": msg(
        "A table was announced but does not answer. The host's firewall may be blocking the game."
    ),
}

_FAILURES: dict[net.Cause, Failure] = {
    "unreachable": Failure(
        "unreachable",
        msg(
            "No table answers at that address. Check the address, that you are both on the same network, "
            "and that the host's firewall lets the game through."
        ),
    ),
    "no_leader": Failure("unreachable", msg("The table's host cannot be reached. Try again in a moment.")),
    "code_needed": Failure("code", msg("This table has a join code. Ask the host for it.")),
    "code_wrong": Failure("code", msg("That is not this table's join code. Ask the host for it.")),
    "too_many_guesses": Failure("code", msg("Too many wrong codes. Wait half a minute, then try again.")),
    "already_here": Failure("refused", msg("You are already at this table, in another window.")),
    "invalid_hello": Failure("refused", msg("The table could not make sense of your game. Start it again.")),
    "crowded": Failure("busy", msg("This table is too crowded. Try again in a minute.")),
    "stalled": Failure("busy", msg("This table is waiting for a lost player. Try again in a moment.")),
    "replaced": Failure("refused", msg("You joined this table again from somewhere else.")),
    "desynced": Failure(
        "refused",
        msg(
            "Your game keeps getting different results from the others. "
            "Install the same version as they have."
        ),
    ),
}


class Reason(Struct, frozen=True, array_like=True):
    text: Text
    table_full: bool = False  # so the joiner may be offered to watch


def pack(text: Text, *, table_full: bool = False) -> bytes:
    """A reason for `net` to carry. One that a reader would reject goes as its English wording, cut short."""
    if _is_safe(text) and len(data := codec.pack(Reason(text, table_full))) <= net.MAX_REASON:
        return data
    return codec.pack(Reason(printable(english(text))[:_SHORTENED], table_full))


def unpack(data: bytes) -> Reason:
    """Read a reason from a peer. Whatever the bytes, the result is safe to word and to draw."""
    try:
        reason: Reason = codec.unpack(data, Reason)
    except UserError:
        return Reason(UNREADABLE)
    return reason if _is_safe(reason.text) and english(reason.text) else Reason(UNREADABLE)


def of_refusal(notice: net.ProposalRefused) -> Text:
    match notice.cause:
        case "refused":
            return unpack(notice.reason).text
        case "closed":
            return msg("You are not at the table.")
        case "branch_left":
            return msg("The table has moved on.")


def of_failure(notice: net.JoinFailed | net.Dismissed, our_version: str) -> Failure:
    detail = printable(notice.detail)
    match notice.cause:
        case "protocol":
            return Failure("version", _other_version(detail.partition(";")[0], our_version))
        case "unsupported":
            return Failure("version", unpack(notice.reason).text)
        case "refused":
            reason = unpack(notice.reason)
            cause: FailureCause = "full" if reason.table_full else "refused"
            return Failure(cause, reason.text)
        case "error":
            return Failure("refused", msg("The game ran into an error: {error}", error=detail))
    return _FAILURES[notice.cause]


def of_moving(notice: net.JoinFailed, our_version: str) -> Failure:
    """We left our table for another one of the same match, and were not let in."""
    cause, text = of_failure(notice, our_version)
    advice = msg("The others are at another table now. Join them from LAN play.")
    return Failure(cause, joined(" ", [text, advice]))


def stopped_by(host: Text) -> Failure:
    text = msg(
        "{name} has stopped the table for today, and everything is saved. "
        "Any of its players can open it again from LAN play.",
        name=host,
    )
    return Failure("stopped", text)


def of_listening(error: net.CannotListen) -> Text:
    match error.cause:
        case "bad_port":
            return msg("The port must be a number from 1 to 65535.")
        case "port_in_use":
            return msg("Port {port} is in use. Close what uses it, or choose another.", port=error.port)
        case "port_forbidden":
            return msg("This computer does not let the game use port {port}.", port=error.port)
        case "bad_interface":
            return msg("{address} is not an address of this computer.", address=error.interface or "")
    return msg("The network cannot be used: {cause}.", cause=error.detail)


def of_address(error: net.BadAddress) -> Text:
    if error.part == "port":
        return msg("The port, after the colon, must be a number from 1 to 65535.")
    example = f"192.168.1.20:{net.DEFAULT_PORT}"
    return msg("That is not an address. One looks like {example}.", example=example)


def _other_version(theirs: str, ours: str) -> Text:
    if theirs == ours:
        return msg("The host has another version of the game. {advice}", advice=GET_A_COPY)
    return msg(
        "The host has another version of the game (theirs is {theirs}, yours is {ours}). {advice}",
        theirs=theirs,
        ours=ours,
        advice=GET_A_COPY,
    )


def _is_safe(text: Text) -> bool:
    return _worded_length(text, MAX_DEPTH) <= MAX_LENGTH


def _worded_length(text: Text | int, depth: int) -> float:
    """An upper bound, or infinity for text that is nested too deeply or holds control characters.

    It is computed without wording, since a few nested templates that repeat a placeholder make gigabytes.
    """
    if not isinstance(text, Message):
        words = str(text)
        return float("inf") if any(unicodedata.category(c) in ("Cc", "Cs") for c in words) else len(words)
    if depth == 0:
        return float("inf")
    templates = text.id + (text.plural[0] if text.plural else "")
    # An argument that the English does not use counts once, because a translation may use it.
    used = PLACEHOLDER.findall(text.id) + PLACEHOLDER.findall(text.plural[0] if text.plural else "")
    arguments = (max(1, used.count(name)) * _worded_length(value, depth - 1) for name, value in text.args)
    return _worded_length(templates, depth) + sum(arguments)
