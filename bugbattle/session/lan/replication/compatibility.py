"""Whether this release understands what a table uses.

Releases with the same protocol may sit at one table. Each peer checks every order before it applies it, and
leaves at the first that it does not understand in full. A later release leaves a new field out of its data
until the field is used, so only tables that use it turn older releases away.

The checks raise UserError, with a message that names what is unknown.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from bugbattle.engine.codec import plain, typed, unpack
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.games import GAMES
from bugbattle.session.lan.reasons import GET_A_COPY
from bugbattle.session.table.orders import Act, Configure, Order, Pick
from bugbattle.session.table.seats import printable
from bugbattle.session.table.state import TableState

_MAX_NAME = 100  # characters of an unknown name that a message repeats


def _not_understood(what: Text) -> Text:
    return msg(
        "This table uses something that your version of the game does not have ({what}). {advice}",
        what=what,
        advice=GET_A_COPY,
    )


def read_order(payload: bytes) -> Order:
    try:
        order: Order = unpack(payload, Order)
    except UserError as error:
        raise UserError(_not_understood(error.message)) from None
    return order


def check_order(table: TableState, order: Order) -> None:
    match order:
        case Configure():
            _check_configuration(order)
        case Act(_, action) if table.game:
            _check_data(action, table.game.action_type)
        case Pick(_, option) if table.game and all(option != known.id for known in table.game.seat_options):
            raise UserError(_not_understood(_name(option)))


def refusal_of_action(table: TableState, act: Act) -> Text | None:
    """The leader's answer to an action with a field that it does not know, from a later release."""
    assert table.game
    if field := _unknown_field(act.action, table.game.action_type):
        return msg(
            "That move uses something that the host's version of the game does not have ({what}).", what=field
        )
    return None


def check_bots(table: TableState) -> None:
    """Any player may become the host, and must then run every bot."""
    for seat in table.seats:
        if seat.bot and table.game and seat.bot not in table.game.bots:
            raise UserError(_not_understood(msg("the bot level {level}", level=_name(seat.bot))))


def _check_configuration(order: Configure) -> None:
    game = GAMES.get(order.game)
    if game is None:
        raise UserError(_not_understood(msg("the game {name}", name=_name(order.game))))
    if order.rules_version != game.rules_version:
        raise UserError(
            msg(
                "The host has other rules for {game} (theirs are version {theirs}, "
                "yours are version {ours}). {advice}",
                advice=GET_A_COPY,
                game=game.title,
                theirs=order.rules_version,
                ours=game.rules_version,
            )
        )
    _check_data(order.setup, game.setup_type)
    for act in order.saved_log.acts if order.saved_log else ():
        _check_data(act.action, game.action_type)


def _check_data(data: object, kind: Any) -> None:
    try:
        unknown: Text | None = _unknown_field(data, kind)
    except UserError as error:  # an unknown value or kind of action, or a struct that forbids unknown fields
        unknown = error.message
    if unknown:
        raise UserError(_not_understood(unknown))


def _unknown_field(data: object, kind: Any) -> str | None:
    """Decoding skips unknown fields, so encode the result again and see what is missing."""
    path = next(_dropped(data, plain(typed(data, kind))), None)
    return None if path is None else _name(".".join(map(str, path))) or "?"


def _dropped(sent: object, kept: Any) -> Iterator[tuple[object, ...]]:
    """The paths of the keys and trailing items that `sent` has and `kept` lacks."""
    if isinstance(sent, dict | list | tuple):
        for key in _keys(sent):
            if key in _keys(kept):
                yield from ((key, *path) for path in _dropped(sent[key], kept[key]))
            else:
                yield (key,)


def _keys(data: Collection[Any]) -> Collection[Any]:
    return data if isinstance(data, dict) else range(len(data))


def _name(text: str) -> str:
    return printable(text[:_MAX_NAME])


def requirements(table: TableState) -> dict[str, str]:
    """What an advert says a joiner must have. The setup is checked only on joining."""
    assert table.game
    bots = " ".join(sorted({seat.bot for seat in table.seats if seat.bot}))
    return {"game": table.game.name, "rules": str(table.game.rules_version), "bots": bots}


def meets(advert: Mapping[str, str]) -> bool:
    game = GAMES.get(advert.get("game", ""))
    return (
        game is not None
        and advert.get("rules") == str(game.rules_version)
        and set(game.bots).issuperset(advert.get("bots", "").split())
    )
