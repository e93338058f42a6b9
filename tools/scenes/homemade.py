"""The gallery's scenes of print and play, and of homemade decks and races at their limits."""

import json
from collections.abc import Callable

from bugbattle.cards.decks.library import DECKS
from bugbattle.cards.game import CARDS
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import Player
from bugbattle.engine.system.files import write_atomically
from bugbattle.war.game import WAR
from bugbattle.war.model.races import RACES
from tools.scenes import staging
from tools.scenes.driver import Driver

Scene = Callable[[Driver], None]

DECK = """species,number,colors,copies,power,strength
great diving beetles,100,red blue green,2,,
woodlouse,200,red blue yellow,2,,
жук,400,orange brown,2,,
snail,,green yellow,2,,
ant,999,red black,1,,
european paper wasps,50,yellow,3,penalty,9
earthworm,25,brown,2,skip,1
"""
RACE = {
    "format": 1,
    "name": "The Compost Heap Mob",
    "motto": "Wriggle under every leaf and munch whatever is left behind.",
    "bugs": [
        {
            "name": "great diving beetle",
            "move": 12,
            "attack": 10,
            "defence": 12,
            "price": 14,
            "size": [64, 64],
        },
        {"name": "mite", "move": 3, "attack": 0, "defence": 1, "price": 1, "size": [12, 12]},
        {
            "name": "moth",
            "move": 9,
            "attack": 1,
            "defence": 2,
            "price": 3,
            "fly": True,
            "jump": True,
            "climb": False,
        },
        *(
            {"name": f"grub {age}", "move": age, "attack": 1, "defence": age, "price": age}
            for age in range(2, 8)
        ),
    ],
}


def stock(*, broken: bool = False) -> None:
    files = {
        DECKS.folder / "big-numbers.csv": DECK,
        RACES.folder / "compost.json": json.dumps(RACE, indent=2),
    }
    if broken:
        files[DECKS.folder / "class 3.csv"] = DECK.replace("orange", "ornage")
        files[DECKS.folder / "fractions.xls"] = "PK"
        files[RACES.folder / "pond.json"] = json.dumps(RACE, indent=2).replace("defence", "defense")
        write_atomically(DECKS.folder / "old.csv", DECK.replace("жук", "guêpe").encode("cp1252"))
    for path, text in files.items():
        write_atomically(path, text.encode())


def table(driver: Driver) -> None:
    stock()
    match = Match(CARDS, CARDS.setup(2, 1, {"deck": "big-numbers"}), 1)
    match.state.hands[0] = [card.name for card in match.setup.deck[::2]]
    match.state.table.discards, match.state.table.color = ["red woodlouse"], "red"
    _sit(driver, match)


def quiz(driver: Driver) -> None:
    table(driver)
    driver.window.profiles.value.of("Player 1").learning.name_cards = True
    driver.click("red ant")


def chain(driver: Driver) -> None:
    table(driver)
    for card in ("red great diving beetles", "blue great diving beetles"):
        driver.click(card)
        driver.wait(1.5)


def army(driver: Driver) -> None:
    stock()
    match = Match(WAR, WAR.setup(2, 1, {"races": "compost"}), 1)
    match.play(1, WAR.bots["normal"](match.rules, match.view(1), Rng(0)))
    _sit(driver, match)


def _sit(driver: Driver, match: AnyMatch) -> None:
    session = staging.staged(
        match.game, match.setup, match.state, ["Player 1"], [Player("Dot", bot="normal")]
    )
    driver.window.push(driver.window.routes.for_session(session))
    driver.wait(0.2)


def _broken(driver: Driver) -> None:
    stock(broken=True)


def _clicks(*labels: str, after: Scene | None = None) -> Scene:
    def stage(driver: Driver) -> None:
        if after:
            after(driver)
        for label in labels:
            driver.click(label)
        driver.hover((0, 0))

    return stage


_SPECIES = [row.partition(",")[0] for row in DECK.splitlines()[1:]]
# A card draws a name's first and last letters apart from the rest.
PLAYERS_TEXT = (
    *_SPECIES,
    *(name[1:-1] for name in _SPECIES),
    *("Big numbers", "class 3.csv", "old.csv", "fractions.xls", ".csv", ".xlsx", ".ods", "Windows-1252"),
    *("colors", '"ornage"', '"orange"'),
    *(str(RACE["name"]), str(RACE["motto"]), "great diving beetle", "mite", "grub"),
    *('"defense"', '"defence"', "bugs[0]"),
)
SCENES: dict[str, Scene] = {
    "print-cards": _clicks("Print"),
    "print-war": _clicks("Print", "War of Bugs", "Races: previous", after=_broken),
    "homemade-none": _clicks("Play Bug Battle", "My decks"),
    "homemade-setup": _clicks("Play Bug Battle", "Deck: next", after=_broken),
    "homemade-decks": _clicks("Play Bug Battle", "My decks", after=_broken),
    "homemade-races": _clicks("Play War of Bugs", "My races", after=_broken),
    "homemade-table": chain,
    "homemade-quiz": quiz,
    "homemade-matching": _clicks("Rules", after=table),
    "homemade-powers": _clicks("Rules", "Powers", after=table),
    "homemade-guide": _clicks("Menu", "Field guide", "Great diving beetles", after=table),
    "homemade-army": army,
}
