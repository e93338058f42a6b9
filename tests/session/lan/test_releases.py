"""Which releases play together. A later one is faked in this process, on its own node's thread."""

import dataclasses
import socket
import threading
from collections import ChainMap
from unittest import mock

import msgpack
import pytest
from msgspec import UNSET, UnsetType, structs

import net
from bugbattle.cards import model
from bugbattle.cards.game import CARDS
from bugbattle.engine.codec import pack, plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import english
from bugbattle.engine.options import Option, SeatOption
from bugbattle.games import GAMES
from bugbattle.session.lan import connect, discovery, link
from bugbattle.session.lan.replication import compatibility
from bugbattle.session.link import Access
from bugbattle.session.table.orders import Act, Configure, FillSeat, Pick, Ready, ReturnToLobby, SavedLog
from bugbattle.session.table.state import TableState

# What 0.1.0 sends first on every connection: [0, 1, "0.1.0 (rules 1.1)"].
FIRST_FRAME_OF_0_1_0 = b"\x00\x00\x00\x15\x93\x00\x01\xb10.1.0 (rules 1.1)"


class SetupWithJokers(model.Setup, frozen=True):
    jokers: bool | UnsetType = UNSET


def setup_with_jokers(seats, seed, options):
    setup = CARDS.build_setup(seats, seed, {id_: value for id_, value in options.items() if id_ != "jokers"})
    return SetupWithJokers(**structs.asdict(setup), jokers=options["jokers"] or UNSET)


LATER_CARDS = dataclasses.replace(
    CARDS,
    setup_type=SetupWithJokers,
    options=lambda seats: [*CARDS.options(seats), Option("jokers", "Jokers", "", False)],
    build_setup=setup_with_jokers,
    bots={**CARDS.bots, "expert": CARDS.bots["normal"]},
    seat_options=[
        SeatOption("team", "", lambda setup: "AB", lambda setup: (0, 1), lambda setup, teams: setup)
    ],
)
CHESS = dataclasses.replace(CARDS, name="chess")


@pytest.fixture
def host_later(party, monkeypatch):
    """Hosts a table with release 9.9.9, which has the given games in place of ours or besides."""
    this_thread = threading.local()

    class GamesOfThisThread(ChainMap):
        def __getitem__(self, name):
            return getattr(this_thread, "games", GAMES)[name]

        def __contains__(self, name):
            return name in getattr(this_thread, "games", GAMES)

    for module in ("lan.replication.compatibility", "table.state"):
        monkeypatch.setattr(f"bugbattle.session.{module}.GAMES", GamesOfThisThread())

    def host(*games, seats="me,open", **options):
        class LaterReplica(link.TableReplica):
            def apply(self, entry):
                this_thread.games = dict(GAMES) | {game.name: game for game in games}
                return super().apply(entry)

        with (
            mock.patch.object(link, "TableReplica", LaterReplica),
            mock.patch.object(discovery, "BANNER", "9.9.9"),
        ):
            return party.host(seats, games[0], options=options)

    return host


def listed_as_compatible(host):
    with host.lock:
        advert = host.link._advert
    return discovery.listing(net.FoundTable("id", (), advert, locked=False)).compatible


@pytest.mark.parametrize("game", [CARDS, LATER_CARDS], ids=["only the number differs", "new field unused"])
def test_a_later_release_plays_with_ours(party, host_later, game):
    host, guest = host_later(game), party.join("Ben")
    assert listed_as_compatible(host)
    party.start()
    party.play()
    assert guest.table.match.result
    assert guest.table.hashes == host.table.hashes


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (LATER_CARDS, {"jokers": True}, "does not have (jokers)"),
        (LATER_CARDS, {"seats": "me,open,expert"}, "does not have (the bot level expert)"),
        (CHESS, {}, "does not have (the game chess)"),
        (dataclasses.replace(CARDS, rules_version=99), {}, "rules for Bug Battle (theirs are version 99,"),
    ],
    ids=["field", "bot", "game", "rules"],
)
def test_a_table_that_uses_something_new_turns_us_away_before_we_sit(party, host_later, game, options, cause):
    host = host_later(game, **options)
    assert listed_as_compatible(host) == ("jokers" in cause)  # an advert does not describe the setup
    failure = party.failure_of_joining("Ben")
    assert failure.cause == "version"
    assert cause in str(failure.message)
    assert list(host.table.guests) == [host.link.me]


def test_other_rules_for_the_game_that_is_not_being_played_do_not_matter(party, host_later):
    host = host_later(CARDS, dataclasses.replace(GAMES["war"], rules_version=99))
    assert listed_as_compatible(host)
    assert party.join("Ben").my_seats == (1,)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda host: host.rearrange(changes={"jokers": True}), "(jokers)"),
        (lambda host: host.rearrange(CHESS), "(the game chess)"),
        (lambda host: host.order(FillSeat(2, "expert")), "(the bot level expert)"),
    ],
    ids=["field", "game", "bot"],
)
def test_we_leave_when_the_host_chooses_something_new_and_return_once_it_is_undone(
    party, host_later, change, cause
):
    host, guest = host_later(LATER_CARDS, CHESS, seats="me,open,normal"), party.join("Ben")
    assert change(host) is None
    party.until(lambda: guest.link.failure and host.seats[1].open)
    assert cause in str(guest.link.failure.message)
    assert listed_as_compatible(host) == ("jokers" in cause)  # an advert does not describe the setup
    party.leave(guest)

    party.order(host, FillSeat(2, "normal"))
    assert host.rearrange(LATER_CARDS, changes={"jokers": False}) is None
    party.settle()
    assert listed_as_compatible(host)
    again = party.join("Ben")
    assert party.order(again, Ready(True)) is None
    assert not any("out of step" in str(notice) for notice in party.notices[host])


def test_a_match_played_with_something_new_keeps_us_out_since_we_cannot_replay_it(party, host_later):
    host = host_later(LATER_CARDS, seats="me,normal", jokers=True)
    party.start()
    party.play()
    party.order(host, ReturnToLobby())
    host.rearrange(changes={"jokers": False})
    party.order(host, FillSeat(1, "open"))
    assert "(jokers)" in str(party.failure_of_joining("Ben").message)


def test_we_leave_when_somebody_picks_a_new_seat_option(party, host_later):
    host, guest = host_later(LATER_CARDS), party.join("Ben")
    party.order(host, Pick(0, "team", 1))
    party.until(lambda: guest.link.failure)
    assert "(team)" in str(guest.link.failure.message)


def war(change):
    setup = plain(GAMES["war"].setup(2, 0, {}))
    change(setup)
    return pack(Configure("war", GAMES["war"].rules_version, setup, ()))


def cards(change=lambda setup: None, saved_log=None):
    setup = plain(CARDS.setup(2, 0, {}))
    change(setup)
    return pack(Configure("cards", CARDS.rules_version, setup, (), saved_log=saved_log))


@pytest.mark.parametrize(
    ("payload", "named"),
    [
        (lambda: cards(lambda setup: setup["deck"][3].update(glows=True)), "deck.3.glows"),
        (lambda: cards(lambda setup: setup["house"].update(stacking=True)), "stacking"),
        (lambda: cards(lambda setup: setup["house"].update(hand_size=12)), "hand_size"),
        (lambda: cards(saved_log=SavedLog(1, (Act(0, {"type": "draw", "twice": True}),))), "twice"),
        (lambda: war(lambda setup: setup.update(sites=[[*site, 1] for site in setup["sites"]])), "sites.0."),
        (lambda: pack(Act(0, {"type": "draw", "twice": True})), "twice"),
        (lambda: pack(Act(0, {"type": "swap"})), "swap"),
        (lambda: pack(["surrender", 0]), "surrender"),
        (lambda: pack(["ready", True, "one more field"]), "at most length"),
    ],
)
def test_nothing_unknown_is_dropped(payload, named):
    table = TableState()
    table.game = CARDS
    with pytest.raises(UserError, match="your version of the game does not have") as error:
        compatibility.check_order(table, compatibility.read_order(payload()))
    assert named in english(error.value.message)


def test_release_0_1_0_is_not_joined_and_both_versions_are_named(party):
    with socket.create_server(("127.0.0.1", 0)) as server:
        session = party.keep(connect.join((net.Address(*server.getsockname()),), Access("Ben")))
        with server.accept()[0] as connection:
            connection.sendall(FIRST_FRAME_OF_0_1_0)
            party.until(lambda: session.link.failure)
    assert session.link.failure.cause == "version"
    assert f"(theirs is 0.1.0 (rules 1.1), yours is {discovery.VERSION})" in str(session.link.failure.message)


def test_release_0_1_0_can_read_our_first_frame_and_finds_another_protocol_in_it(party):
    with socket.create_connection(("127.0.0.1", party.host().link.port)) as connection:
        stream = connection.makefile("rb")
        tag, protocol, version = msgpack.unpackb(stream.read(int.from_bytes(stream.read(4))))
    assert (tag, version) == (0, discovery.BANNER)
    assert version.startswith(discovery.VERSION)
    assert version.endswith("Share the game")  # 0.1.0 shows it to its player
    assert protocol > 1
