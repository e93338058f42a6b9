"""The gallery's scenes of LAN play, staged with no network."""

from pathlib import Path
from unittest import mock

from bugbattle.client.lobby import own_copy
from bugbattle.engine.messages import msg
from bugbattle.games import GAMES
from bugbattle.session.lan.discovery import Listing, typed_address
from bugbattle.session.link import Failure, Link
from bugbattle.session.session import Session
from bugbattle.session.table.orders import EndEvening, FillSeat, Kick, Order, Pause, Ready, Say, Start
from bugbattle.session.table.seats import BOT_NAMES, HERE, ME, OPEN, MatchPlan, SeatRequest
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
_STAGED_FAILURE = "This table has a join code."
LONG_NAME = "Maximiliana Wimmelmann"
PLAYERS_TEXT: tuple[str, ...] = (
    LONG_NAME,
    _STAGED_FAILURE,
    "Maya",
    "Granny",
    "Sam",
    "Grandmother",
    "acorn",
    "STICK",
    own_copy.system(),
    "Who wants to be the ants?",
    *BOT_NAMES,
)


class StagedLink(Link):
    addresses, code = ("192.168.1.20:28417",), "acorn"

    def send(self, order: Order) -> None:
        """The scene stays as it is."""

    def grace_left(self, seat: int) -> float:
        return 17


def lan_table(driver: Driver, game: str, *, playing: bool = False) -> Session:
    """Eight seats, with people at three machines and a spectator."""
    session = Session()
    table = session.table
    seats = [
        SeatRequest(ME, "Maya"),
        *[SeatRequest(OPEN)] * 2,
        *[SeatRequest("normal")] * 4,
        SeatRequest(OPEN),
    ]
    session.order(session.arranger.configure(MatchPlan(GAMES[game], seats, seed=3), HERE))
    session.link = StagedLink()
    for peer, name in ((HERE, "Maya"), ("b", "Соня"), ("c", "Granny"), ("d", "Sam")):
        table.arrive(peer, name, watching=peer == "d")
    for played, places in (
        ("cards", (2, 1, 3, 7, 5, 4, 6)),
        ("war", (3, 1, 2, 4, 4, 7, 6)),
        ("swarm", (1, 4, 2, 3, 7, 6, 5)),
    ):
        table.evening = table.evening.with_result(played, table.seats[:7], places)
    for peer, order in (
        ("b", Ready(True)),
        ("b", Say("Hello!", ready_made=True)),
        ("c", Say("Who wants to be the ants?")),
    ):
        table.apply(peer, order)
    if playing:
        table.apply(HERE, FillSeat(7, "normal"))
        session.applied(Start(3), table.apply(HERE, Start(3)))
        table.lose("c")
    driver.window.push(driver.window.routes.for_session(session))
    driver.wait(4, step=1)
    return session


@SCENES.add
def lan_browser(driver: Driver) -> None:
    at = typed_address("192.168.1.20")
    tables = [
        Listing("a", at, "Grandmother", "war", 8, 3, "lobby", locked=True, compatible=True),
        Listing("b", at, "Соня", "cards", 2, 0, "over", locked=False, compatible=True),
        Listing("d", at, "Big screen", "swarm", 2, 2, "lobby", locked=False, compatible=True, grows=True),
        Listing("e", at, "Sam", "war", 3, 0, "over", locked=False, compatible=True, grows=True),
        Listing("c", at, "Sam", "", 0, 0, "lobby", locked=False, compatible=False),
    ]
    with mock.patch(
        "bugbattle.client.lobby.browser.NearbyTables", return_value=mock.Mock(tables=tables, problem=None)
    ):
        driver.click("LAN play")


@SCENES.add
def lan_code(driver: Driver) -> None:
    lan_browser(driver)
    locked = Session()
    locked.link.failure = Failure("code", _STAGED_FAILURE)
    with mock.patch("bugbattle.session.lan.connect.join", return_value=locked):
        driver.click("Join Grandmother")


SCENES["lan-lobby-cards"] = lambda driver: lan_table(driver, "cards")
SCENES["lan-lost-swarm"] = lambda driver: lan_table(driver, "swarm", playing=True)
SCENES["lan-lobby-war"] = lambda driver: lan_table(driver, "war")
SCENES["lan-lost-cards"] = lambda driver: lan_table(driver, "cards", playing=True)
SCENES["lan-lost-war"] = lambda driver: lan_table(driver, "war", playing=True)
SCENES.clicks("lan-seat", "Change seat 8", after=SCENES["lan-lobby-war"])
SCENES.clicks("lan-naming", "Somebody at this computer", after=SCENES["lan-seat"])
SCENES.clicks("lan-players", "Menu", "Players and chat", after=SCENES["lan-lost-cards"])
SCENES.clicks("lan-stop", "Menu", "Stop for everyone", after=SCENES["lan-lost-war"])
SCENES.clicks("lan-menu", "Menu", after=SCENES["lan-lost-war"])
SCENES.clicks("lan-standings", "Standings", after=SCENES["lan-lobby-cards"])
SCENES.clicks("lan-share", "Share the game", after=SCENES["lan-lobby-cards"])


@SCENES.add
def lan_share_a_build(driver: Driver) -> None:
    places = [own_copy.Place("STICK", Path("/media/STICK")), own_copy.Place(msg("Desktop"), Path("Desktop"))]
    with mock.patch.multiple(own_copy, stand_alone_folder=Path, places=lambda: places):
        lan_browser(driver)
        driver.click("Share the game")


@SCENES.add
def lan_champion(driver: Driver) -> None:
    table = lan_table(driver, "war").table
    table.apply(HERE, FillSeat(7, "normal"))
    table.evening = table.evening.with_result("war", table.seats, (1, 2, 3, 4, 5, 6, 7, 8))
    table.apply(HERE, EndEvening())
    driver.wait(1.5)


@SCENES.add
def lan_notices(driver: Driver) -> None:
    """The longest name, a guest who was sent away, and notices that need room."""
    session = lan_table(driver, "cards")
    session.table.apply(HERE, FillSeat(0, ME, LONG_NAME))
    session.table.apply(HERE, Kick("c"))
    notify_twice(driver, session)


@SCENES.add
def lan_timer(driver: Driver) -> None:
    session = lan_table(driver, "cards", playing=True)
    session.table.arrive("c", "Granny", watching=False)
    session.link.turn_left = lambda: 9  # type: ignore[method-assign]
    notify_twice(driver, session)


def notify_twice(driver: Driver, session: Session) -> None:
    session.notify(msg("{name} is the host now.", name=LONG_NAME))
    session.notify(msg("A bot keeps the seat until {name} is back.", name="Grandmother"))
    driver.wait(0.2)


@SCENES.add
def lan_paused(driver: Driver) -> None:
    lan_table(driver, "swarm", playing=True).table.apply("b", Pause(True))
    driver.wait(0.2)
