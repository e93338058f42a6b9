"""Refusals travel as messages, and no bytes from a peer can harm the reader."""

import typing

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

import net
from bugbattle.client.match.lan.chat import wording
from bugbattle.engine import codec
from bugbattle.engine.messages import Message, msg, plural
from bugbattle.session.lan import reasons
from bugbattle.session.table.orders import Say
from tools.translation import pseudo


def nested(template, depth):
    message = Message("x")
    for _ in range(depth):
        message = Message(template, (("a", message),))
    return message


def test_a_message_arrives_unworded():
    sent = plural("{name} has {n} card.", "{name} has {n} cards.", 2, name=msg("Somebody"))
    assert reasons.unpack(reasons.pack(sent, table_full=True)) == reasons.Reason(sent, table_full=True)


@pytest.mark.parametrize(
    "text",
    [
        nested("{a}", 100),
        nested("{a}" * 50, 7),
        "",
        Message(""),
        "\x1b[2J",
        msg("{a}", a="\0"),
        "x" * 2000,
        7,
    ],
    ids=["deep", "expanding", "empty", "empty message", "escape", "null", "long", "number"],
)
def test_a_harmful_reason_is_replaced(text):
    assert reasons.unpack(codec.pack([text])).text == reasons.UNREADABLE


@given(
    st.binary()
    | st.recursive(st.none() | st.integers(-9, 9) | st.text("a{}\0"), st.lists, max_leaves=8).map(
        msgpack.packb
    )
)
def test_any_bytes_give_something_to_show(data):
    assert 0 < len(str(reasons.unpack(data).text)) <= reasons.MAX_LENGTH


def test_a_reason_that_is_too_long_to_send_arrives_shortened():
    data = reasons.pack(msg("No: {why}", why="🐜" * 5000))
    assert len(data) <= net.MAX_REASON
    assert reasons.unpack(data).text.startswith("No: 🐜🐜")


def test_every_cause_has_words_of_its_own():
    causes = typing.get_args(net.Cause)
    notices = [net.JoinFailed(cause, reasons.pack(cause), "detail") for cause in causes]
    assert len({str(reasons.of_failure(notice, "1.0").message) for notice in notices}) == len(causes)


def test_refusals_and_phrases_are_worded_by_their_reader_but_typed_chat_is_not(party):
    host, guest = party.host(), party.join("Ben")
    party.order(guest, Say("Good luck!", ready_made=True))
    party.order(guest, Say("Good luck!"))
    party.order(guest, Say("A phrase of a later release", ready_made=True))
    failure = party.failure_of_joining("Cy")
    assert failure.cause == "full"
    with pseudo.spoken():
        assert not pseudo.unmarked(str(failure.message))
        assert [bool(pseudo.unmarked(str(wording(line)))) for line in host.table.evening.chat] == [
            False,
            True,
            True,
        ]
