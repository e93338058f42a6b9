"""The gallery's scenes of a table for phones, staged with no network and no server."""

from collections.abc import Mapping

from bugbattle.client.common.choices.ways import PARTY
from bugbattle.engine.codec import plain
from bugbattle.engine.options import Value
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.phones.gate import Gate
from bugbattle.session.session import Companion, Session
from bugbattle.session.table.orders import Act, PhoneArrived, Start, TableSettings
from bugbattle.session.table.seats import HERE, OPEN, PHONE, MatchPlan, SeatRequest
from tools.scenes.driver import Driver
from tools.scenes.lan import StagedLink
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ("Maya", "Leo", "Dad", "Zoe", "Grandmother", "Nana", "Соня", "Omar")
_BUGS = ("ant", "grasshopper", "weevil", "bee", "butterfly", "caterpillar", "ladybug", "mantis")


class StagedRoom(Companion):
    def __init__(self) -> None:
        self.gate, self.address = Gate(), "192.168.178.120:28480"
        self.gate.code, self.url = "402817", f"http://{self.address}/#kQ3vX9mZr2LpT7wYb5NcHg"

    def controller_of(self, seat: int) -> None:
        """Its phones select nothing."""

    def switch_off(self) -> None:
        """It has no server to stop."""


def phone_table(game: str, phones: int, seats: int = 0, options: Mapping[str, Value] = {}) -> Session:
    """Its host has no seat."""
    session = Session()
    plan = MatchPlan(GAMES[game], [SeatRequest(OPEN)] * (seats or phones), options, seed=3)
    session.table.arrive(HERE, "Maya", watching=False)
    session.order(session.arranger.configure(plan, HERE))
    session.order(TableSettings(grows=True))
    session.link, session.companion = StagedLink(), StagedRoom()
    for number in range(phones):
        session.table.apply(HERE, PhoneArrived(f"{PHONE}{number:010}", PLAYERS_TEXT[number], _BUGS[number]))
    return session


def move(session: Session) -> None:
    """As the phone of a seat that may act would."""
    match = session.table.match
    assert match
    for seat in match.waiting_for:
        if action := match.game.bots["normal"](match.rules, match.view(seat), Rng.of(len(match.log))):
            order = Act(seat, plain(action))
            session.applied(order, session.table.apply(HERE, order))
            return


def big_screen(driver: Driver, session: Session, moves: int) -> None:
    session.applied(Start(3), session.table.apply(HERE, Start(3)))
    driver.window.push(driver.window.routes.for_session(session))
    driver.wait(4, step=1)
    for _ in range(moves):
        move(session)
    driver.wait(3, step=0.5)


@SCENES.add
def phones_invitation(driver: Driver) -> None:
    driver.window.push(driver.window.routes.for_session(phone_table("cards", 5, seats=6)))
    driver.click("Play with phones")
    driver.hover((0, 0))


SCENES.clicks("phones-lobby", "Seats and rules", after=phones_invitation)
SCENES["phones-party"] = lambda driver: big_screen(driver, phone_table("cards", 8, options=PARTY.values), 7)
SCENES["phones-swarm"] = lambda driver: big_screen(driver, phone_table("swarm", 8), 9)
SCENES["phones-cards"] = lambda driver: big_screen(driver, phone_table("cards", 3), 6)
