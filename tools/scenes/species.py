"""The gallery's scenes of the species that are earned."""

from bugbattle.cards.deck import Card
from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.common.people.players import player_name
from bugbattle.session.table.seats import EARNED_AVATARS
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = (*EARNED_AVATARS, "ockroac")  # a card draws its end letters apart
DECK = tuple(
    Card(("red", "yellow", "green", "blue")[index % 4], species, index + 1)
    for index, species in enumerate(EARNED_AVATARS)
)


@SCENES.add
def species_avatars(driver: Driver) -> None:
    profile = driver.window.profiles.value.of(player_name(driver.window))
    profile.earned = {f"species:{species}" for species in EARNED_AVATARS}
    profile.pick_avatar("snail")
    driver.click("Play Bug Battle")
    driver.click("Bug of seat 1")


@SCENES.add
def species_guide(driver: Driver) -> None:
    driver.window.push(FieldGuide(driver.window, DECK))
    driver.click("Cockroach")
