"""Renders every screen, and every card, at three window sizes.

    python tools/gallery.py --out gallery                 all of it
    python tools/gallery.py --size 1024x640 table quiz    the scenes whose names hold one of these words

It lists text that is cut short or overlaps, and then exits with status 1.
To add a scene, write a function under `@scene`: it gets a driver at the main menu, and uses it until the
window shows what is to be pictured.
"""

import argparse
import contextlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

import pygame

from bugbattle.cards.deck import standard_deck
from bugbattle.cards.game import CARDS, PRESETS
from bugbattle.cards.model import Setup, State
from bugbattle.client.app import new_window
from bugbattle.client.cards import faces
from bugbattle.client.cards.learning import QuizDialog
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.theme import TEAL
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.match import Match
from bugbattle.engine.options import Value
from bugbattle.games import GAMES
from bugbattle.session.lan.discovery import Listing, typed_address
from bugbattle.session.link import Failure, Link
from bugbattle.session.session import Session
from bugbattle.session.table.orders import FillSeat, Order, Ready, Say, Start
from bugbattle.session.table.seats import HERE, ME, OPEN, MatchPlan, Seat, SeatRequest
from tools.scenes import editor, homemade, saves, war
from tools.scenes.driver import Driver

SIZES = ("1024x640", "1920x1080", "3840x2160")
NAMES = ("Player 1", "Dot", "Соня", "Flit", "Grandmother", "Zip", "Nib", "Glow")
HAND = (
    "red ant",
    "yellow butterfly",
    "yellow ladybug",
    "green grasshopper",
    "black spider",
    "gold dragonfly",
)

Scene = Callable[[Driver], Any]
SCENES: dict[str, Scene] = {
    **war.SCENES,
    **editor.SCENES,
    **saves.SCENES,
    **homemade.SCENES,
}


def scene(stage: Scene) -> Scene:
    SCENES[stage.__name__.replace("_", "-")] = stage
    return stage


def clicks(name: str, *labels: str, after: Scene | None = None) -> None:
    """Add a scene that is only a few clicks away."""

    def stage(driver: Driver) -> None:
        if after:
            after(driver)
        for label in labels:
            driver.click(label)
        driver.hover((0, 0))

    SCENES[name] = stage


def card_table(
    driver: Driver, seats: int = 4, hand: Sequence[str] = HAND, people: int = 1, **options: Value
) -> CardTable:
    """A table at which seat 0 is to play on a green termite."""
    setup: Setup = CARDS.setup(seats, 3, options)
    state: State = Match(CARDS, setup, 3).state
    state.hands[0], state.table.discards, state.table.color = list(hand), ["green termite"], "green"
    bots = [Seat(name, bot="normal") for name in NAMES[people:seats]]
    session = Session.staged(CARDS, setup, state, NAMES[:people], bots)
    table = CardTable(driver.window, session)
    driver.window.push(table)
    driver.wait(0.2)
    return table


# Menus

clicks("menu")
clicks("settings", "Settings")
clicks("setup-cards", "Play Bug Battle")
clicks(
    "setup-cards-8", "Play Bug Battle", *["Add a player"] * 6, "Seat 2: next", "Seat 3: next", "Little bugs"
)
clicks("setup-war", "Play War of Bugs")
clicks("learning-options", "Play Bug Battle", "Learning for Player 1")
clicks("field-guide", "Field guide", "Centipede")


@scene
def progress_names(driver: Driver) -> None:
    profile = driver.window.profiles.value.of("Player 1")
    for count, fact in enumerate(
        ("bee", "12 ÷ 4 = 3", "ant", "3 × 2 = 6", "moth", "7 + 1 = 8", "ladybug"), 1
    ):
        for answer in range(count):
            profile.note_answer(fact, right=answer != 2)
    profile.note_match("cards", won=True)
    driver.click("Progress")


clicks("progress-sums", "Sums", after=progress_names)

# The card table


@scene
def table(driver: Driver) -> None:
    card_table(driver)
    driver.hover("yellow butterfly")


clicks("table-color", "black spider", after=card_table)
clicks("table-jump", "green grasshopper", after=lambda driver: card_table(driver, 8))
clicks("table-menu", "Menu", after=card_table)
clicks("table-leave", "Play Bug Battle", "Start", "Menu", "Leave")
clicks("table-cover", after=lambda driver: card_table(driver, 3, people=2))
clicks("rules-matching", "Rules", after=card_table)
clicks("rules-turn", "Rules", "Your turn", after=card_table)
clicks("rules-powers", "Rules", "Powers", after=card_table)


@scene
def table_refusal(driver: Driver) -> None:
    card_table(driver, 2)
    driver.click("red ant")


@scene
def table_8_seats(driver: Driver) -> None:
    card_table(driver, 8, (*HAND, "brown water strider", "blue stag beetle"))
    for label in ("yellow butterfly", "yellow ladybug", "black spider", "Blue"):
        driver.click(label)
        driver.wait(1.5)
    driver.hover((0, 0))


clicks("table-log", "Recent plays", after=table_8_seats)


@scene
def table_shout(driver: Driver) -> None:
    card_table(driver, 5)
    driver.click("gold dragonfly")
    driver.hover((0, 0))
    driver.wait(0.2)


@scene
def table_skipping(driver: Driver) -> None:
    card_table(driver, 5, ["black water strider", "brown water strider", "gold dragonfly", "red ant"])
    for label in ("gold dragonfly", "black water strider", "brown water strider", "End turn"):
        driver.click(label)
    driver.hover((0, 0))
    driver.wait(1)


@scene
def table_jumping(driver: Driver) -> None:
    card_table(driver)
    for label in ("green grasshopper", f"Jump to {NAMES[3]}", "End turn"):
        driver.click(label)
    driver.hover((0, 0))


@scene
def table_bot_playing(driver: Driver) -> None:
    table = card_table(driver, 6)
    driver.click("yellow butterfly")
    driver.click("End turn")
    driver.hover((0, 0))
    driver.wait_until(lambda: len(table.scene.table.discards) > 2, step=0.1)


@scene
def table_open_hands(driver: Driver) -> None:
    card_table(driver, 7, HAND, 1, **PRESETS["Little bugs"])
    driver.hover("Cards of Dot")


@scene
def table_hint(driver: Driver) -> None:
    card_table(driver, 3)
    driver.press(pygame.K_h)
    driver.wait_until(lambda: "Play the" in driver.text)


@scene
def table_16_cards(driver: Driver) -> None:
    card_table(driver, 3, [card.name for card in standard_deck()[::5]][:16])


@scene
def table_40_cards(driver: Driver) -> None:
    card_table(driver, 8, [card.name for card in standard_deck()[::2]][:40])


@scene
def table_hand_won(driver: Driver) -> None:
    card_table(driver, 4, ["green bee"], hands_to_win=2)
    driver.click("green bee")
    driver.wait_until(lambda: "wins the hand" in driver.text)


@scene
def result(driver: Driver) -> None:
    card_table(driver, 8, ["green bee"], hands_to_win=1)
    driver.click("green bee")
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))
    driver.wait(1)


# Learning


@scene
def quiz_name(driver: Driver) -> None:
    learning = card_table(driver).profile.learning
    learning.name_cards = learning.give_reasons = True
    driver.click("yellow butterfly")


clicks("quiz-name-wrong", "Firefly", after=quiz_name)
clicks("quiz-sum", "Firefly", "Go on", after=quiz_name)


@scene
def quiz_why(driver: Driver) -> None:
    card_table(driver).profile.learning.give_reasons = True
    driver.click("green grasshopper")
    assert isinstance(driver.screen, QuizDialog)


clicks("lessons", "Learn")
clicks("lesson", "Learn", "Grasshopper")


@scene
def lesson_done(driver: Driver) -> None:
    for label in ("Learn", "Times 2 and times 4", "yellow firefly", "red stag beetle"):
        driver.click(label)
    driver.wait_until(lambda: "Well done!" in driver.text)


class CardSheet(Screen):
    """A third of the deck."""

    def __init__(self, window: Window, third: int) -> None:
        super().__init__(window)
        self.cards = standard_deck()[32 * third :][:32]

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(TEAL)
        cells = ui.box.inset(10).grid(8, 4, 8)
        for card, cell in zip(self.cards, cells, strict=False):
            faces.draw_card(ui, card, cell.center, min(cell.w, cell.h / faces.ASPECT))
        if len(self.cards) < len(cells):
            ui.stamp(faces.back(ui.px(cells[-1].h / faces.ASPECT)), cells[-1].center)


def _card_sheet(third: int) -> Scene:
    return lambda driver: driver.window.push(CardSheet(driver.window, third))


SCENES.update({f"cards-{third + 1}": _card_sheet(third) for third in range(3)})


# LAN play, staged with no network


class _StagedLink(Link):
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
    session.order(session.lay_for(MatchPlan(GAMES[game], seats, seed=3), HERE))
    session.link = _StagedLink()
    for peer, name in ((HERE, "Maya"), ("b", "Соня"), ("c", "Granny"), ("d", "Sam")):
        table.arrive(peer, name, watching=peer == "d")
    table.wins = {"Соня": 2, "Granny": 1}
    for peer, order in (("b", Ready(True)), ("b", Say("Hello!")), ("c", Say("Who wants to be the ants?"))):
        table.apply(peer, order)
    if playing:
        table.apply(HERE, FillSeat(7, "normal"))
        session.show(Start(3), table.apply(HERE, Start(3)))
        table.lose("c")
    driver.window.push(driver.window.routes.for_session(session))
    driver.wait(4, step=1)
    return session


@scene
def lan_browser(driver: Driver) -> None:
    at = typed_address("192.168.1.20")
    tables = [
        Listing("a", at, "Grandmother", "war", 8, 3, "lobby", locked=True, compatible=True),
        Listing("b", at, "Соня", "cards", 2, 0, "over", locked=False, compatible=True),
        Listing("c", at, "Sam", "", 0, 0, "lobby", locked=False, compatible=False),
    ]
    with mock.patch(
        "bugbattle.client.lobby.browser.NearbyTables", return_value=mock.Mock(tables=tables, problem=None)
    ):
        driver.click("LAN play")


@scene
def lan_code(driver: Driver) -> None:
    lan_browser(driver)
    locked = mock.Mock(link=mock.Mock(failure=Failure("code", "This table has a join code.")))
    with mock.patch("bugbattle.session.lan.connect.join", return_value=locked):
        driver.click("Join Grandmother")


SCENES["lan-lobby-cards"] = lambda driver: lan_table(driver, "cards")
SCENES["lan-lobby-war"] = lambda driver: lan_table(driver, "war")
SCENES["lan-lost-cards"] = lambda driver: lan_table(driver, "cards", playing=True)
SCENES["lan-lost-war"] = lambda driver: lan_table(driver, "war", playing=True)
clicks("lan-seat", "Change seat 8", after=SCENES["lan-lobby-war"])
clicks("lan-naming", "Somebody at this computer", after=SCENES["lan-seat"])
clicks("lan-players", "Menu", "Players and chat", after=SCENES["lan-lost-cards"])


@contextlib.contextmanager
def staged(name: str, size: str) -> Iterator[Driver]:
    """A window that shows a scene: off the screen, off the network, and away from the player's files."""
    with tempfile.TemporaryDirectory() as home:
        sealed = {"BUGBATTLE_HOME": home, "BUGBATTLE_INTERFACE": "127.0.0.1"}
        with mock.patch.dict(os.environ, sealed, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"):
            width, height = map(int, size.split("x"))
            window = new_window((width, height))
            window.voice.command = None
            try:
                window.push(MainMenu(window))
                driver = Driver(window)
                SCENES[name](driver)
                driver.wait(0.6, step=0.3)  # for things to glide into place
                yield driver
            finally:
                window.destroy()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "bugbattle-gallery"))
    parser.add_argument("--size", action="append", choices=SIZES)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    clean = True
    for size in args.size or SIZES:
        for name in SCENES:
            if not args.words or any(word in name for word in args.words):
                with staged(name, size) as driver:
                    driver.screenshot(args.out / f"{name}-{size}.png")
                    for blemish in driver.blemishes():
                        print(f"{name} at {size}: {blemish}")
                        clean = False
    print(f"The pictures are in {args.out}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
