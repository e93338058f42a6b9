"""The gallery's scenes of times tables on paper and in the rulebook, of worksheets, and of a deck's trial."""

import datetime

from bugbattle.cards.deck import SIX_COLORS
from bugbattle.cards.decks.library import DECKS
from bugbattle.cards.game import CARDS
from bugbattle.cards.options import times_values
from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.cards.rulebook import card_rulebook
from bugbattle.engine.system.files import write_atomically
from tools.scenes.driver import Driver
from tools.scenes.family import pass_gate
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ("Ada", "sevens.csv")

_BUGS = ("ant", "bee", "moth", "fly", "flea", "termite", "earwig", "weevil", "cicada", "firefly")
SEVENS = "species,number,colors\n" + "".join(
    f"{bug},{7 * factor},{' '.join(SIX_COLORS)}\n" for factor, bug in enumerate(_BUGS, start=1)
)


def enroll(driver: Driver) -> None:
    ada = driver.window.profiles.value.of("Ada")
    ada.set_level("table-7", datetime.date.today())
    for fact in ("8 × 7 = 56", "63 ÷ 7 = 9"):
        ada.note(fact, datetime.date.today(), right=False)
    driver.window.profiles.save()


SCENES.clicks("print-times", "Print", "Times tables", "3", "12", "Done", "Low ink")


@SCENES.add
def print_worksheets(driver: Driver) -> None:
    enroll(driver)
    driver.click("Print")
    driver.click("Worksheets")
    pass_gate(driver)
    driver.click("For: next")


@SCENES.add
def times_rules(driver: Driver) -> None:
    setup = CARDS.setup(2, 1, times_values("7,12"))
    driver.window.push(card_rulebook(driver.window, setup.deck, setup.house))


@SCENES.add
def times_guide(driver: Driver) -> None:
    driver.window.push(FieldGuide(driver.window, CARDS.setup(2, 1, times_values("12")).deck))


@SCENES.add
def homemade_trial(driver: Driver) -> None:
    write_atomically(DECKS.folder / "sevens.csv", SEVENS.encode())
    driver.click("Play Bug Battle")
    driver.click("My decks")
    driver.wait_until(lambda: "%" in driver.text)
