"""No message from a modified page stops the table."""

import contextlib
import json
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

from bugbattle.phones.commands import AnyCommand, Leave
from tests.support.fuzzing import ANYTHING, fuzz
from tests.support.war_phones import ask, at_position, duel
from tests.support.war_positions import block

NUMBERS = st.integers(-2, 3) | st.sampled_from([255, 10**4, 2**63, -(2**70)])
WORDS = st.sampled_from(["", "race", "red", "bee", "bug-1", "bug-9", "site-0", "Maya"]) | st.text(max_size=30)
LAST_PRESSES = ("ready", "end", "fight", "resign")  # after these, no more moves would be looked at


@pytest.fixture(autouse=True)
def _no_limits(monkeypatch):
    monkeypatch.setattr("bugbattle.session.lan.replication.replica.BURST", 10**6)
    monkeypatch.setattr("bugbattle.phones.room._CHAT_GAP", 0)
    monkeypatch.setattr("bugbattle.phones.room._PICK_GAP", 0)


def values_of(kind, words):
    """Mostly of the right type, so that they get past the decoder."""
    match kind:
        case inspect.UnionType():
            return st.one_of(*(values_of(each, words) for each in kind.types))
        case inspect.StructType():
            fields = {field.name: values_of(field.type, words) for field in kind.fields}
            return st.fixed_dictionaries(fields | {kind.tag_field: st.just(kind.tag)})
        case inspect.LiteralType():
            return st.sampled_from([value for value in kind.values if value not in LAST_PRESSES])
        case inspect.IntType():
            return NUMBERS
        case inspect.FloatType():
            return st.floats(-2, 2)
        case inspect.StrType():
            return words
        case inspect.BoolType():
            return st.booleans()
    return st.none() | ANYTHING


def bombard(sofa, host, room, messages, examples):
    """They are put in the server's inbox, so that each is handled before the next is drawn."""
    connection = next(page.connection for page in room._pages.values() if page.phone)

    @fuzz(examples)
    @given(messages)
    def send(message):
        with contextlib.suppress(msgspec.DecodeError):
            room._server._deliver(connection, msgspec.json.decode(json.dumps(message), type=AnyCommand))
        sofa.until(lambda: room._server.inbox.empty() and not host.link.sending)

    send()
    assert host.link.failure is None


def moves_of(room, words=WORDS):
    moves = inspect.type_info(next(iter(room.phones.values())).controller.moves)
    return values_of(moves, words).map(lambda move: {"do": "move", "move": move})


def test_any_command_in_the_lobby(sofa):
    host = sofa.host("open,easy", "war")
    sofa.phone(room := sofa.serve(host), "Eve")
    commands = (inspect.type_info(each) for each in get_args(AnyCommand) if each is not Leave)
    bombard(sofa, host, room, st.one_of(*(values_of(each, WORDS) for each in commands)), 60)


def test_any_name_and_avatar_on_joining(sofa):
    room = sofa.serve(host := sofa.host("open,easy"))

    @fuzz(12)
    @given(WORDS, WORDS)
    def join(name, avatar):
        page = sofa.connect(room, secret=room.gate.secret)
        page.send(do="join", name=name, avatar=avatar)
        page.send(do="leave")
        page.close()

    join()
    sofa.until(room._server.inbox.empty)
    assert host.link.failure is None


@pytest.mark.parametrize("game", ["cards", "swarm", "war"])
def test_any_move_as_a_match_begins(sofa, game):
    host = sofa.host("open,me", game)
    phone = sofa.phone(room := sofa.serve(host), "Eve")
    sofa.start()
    sofa.until(lambda: phone.view["screen"] == game)
    cards = [held["id"] for held in phone.view.get("hand", ())]
    bombard(sofa, host, room, moves_of(room, st.sampled_from(cards) | WORDS if cards else WORDS), 60)


@pytest.mark.parametrize("doing", ["steering", "shopping", "sharing"])
def test_any_move_in_a_battle(sofa, doing):
    bugs = {"a": ("ant", 0, 300, 300), "b": ("ant", 1, 341, 280), "c": ("ant", 1, 341, 330)}
    position = duel(
        block(100, 200, 200, 400, 90),
        places=[(600, 90, 1)],
        bases={"0": {"owner": 0, "money": 9}},
        sticky=True,
        **bugs,
    )
    host, room, (maya, _) = at_position(sofa, position)
    if doing == "shopping":
        assert ask(sofa, maya, type="base", base=0)["shop"]
    else:
        ask(sofa, maya, type="bug", bug=0)
    if doing == "sharing":
        maya.move(**ask(sofa, maya, type="target", mark="bug-1")["buttons"][1]["move"])
        sofa.until(lambda: any(tile["done"] for tile in maya.view["tiles"]))
        maya.move(**maya.view["buttons"][0]["move"])
        sofa.until(lambda: maya.view.get("fighters"))
    bombard(sofa, host, room, moves_of(room), 60)
