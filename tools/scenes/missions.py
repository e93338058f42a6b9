"""The gallery's scenes of the campaign, and of making missions."""

from bugbattle.client.common.files.keeping import KeepDialog
from bugbattle.client.war.campaign.result import MissionResult
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import Editor, open_editor
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, stops_of
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = ("Maya", "My mission", "My campaign", "Toast gang")
SAMPLE = "the-tax-collector"


def win(driver: Driver, count: int) -> None:
    """Note the first missions as won by Maya, each with some medals."""
    driver.window.settings.name = "Maya"
    for number, listed in enumerate(stops_of("house", CAMPAIGNS.shipped["house"])[:count]):
        driver.window.profiles.value.of("Maya").missions[listed.id] = set(range(number % 4))


@SCENES.add
def campaign(driver: Driver) -> None:
    win(driver, 7)
    driver.click("Campaign")


@SCENES.add
def campaign_continue(driver: Driver) -> None:
    """The fullest card: a mission for two that was left."""
    win(driver, 26)
    for label in ("Campaign", "under-the-sofa", "Play", "Let’s go!", "Menu", "Leave", "Leave"):
        driver.click(label)


@SCENES.add
def campaign_puzzles(driver: Driver) -> None:
    for label in ("Campaign", "Puzzles"):
        driver.click(label)
    driver.wait(2.5)


@SCENES.add
def campaign_result(driver: Driver) -> None:
    mission = MISSIONS.shipped[SAMPLE]
    solution = solutions.current(mission)[0]
    match = Match(WAR, setup_of(mission, SAMPLE), solution.seed)
    for entry in solutions.entries_of(solution):
        match.play(entry.seat, entry.action)
    players = [Player(role.name or "Maya", role.bot or None) for role in mission.sides]
    driver.window.push(driver.window.routes.for_session(Session.of_match(match, players)))
    driver.wait_until(lambda: isinstance(driver.screen, MissionResult))


@SCENES.add
def campaign_keep(driver: Driver) -> None:
    driver.window.push(KeepDialog(driver.window, WAR.brought(setup_of(MISSIONS.shipped[SAMPLE]))))


def edit_mission(driver: Driver) -> Editor:
    open_editor(driver.window, Document(MISSIONS.shipped[SAMPLE]))
    driver.wait()
    editor = driver.window.screens[1]
    assert isinstance(editor, Editor)
    return editor


SCENES.clicks("campaign-briefing", "Campaign", "Play")
SCENES.clicks("campaign-solution", "Campaign", "Puzzles", "Play", "Let’s go!", "Menu", "A solution")
SCENES.clicks("mission-bugs", "Bugs", after=edit_mission)
SCENES.clicks("mission-sides", "Sides", "sides.1", after=edit_mission)
SCENES.clicks("mission-goals", "Goals", "goals.0", after=edit_mission)
SCENES.clicks("mission-tasks", "Goals", "goals:add", after=edit_mission)
SCENES.clicks("mission-triggers", "Triggers", "triggers.0", after=edit_mission)
SCENES.clicks("mission-story", "Story", after=edit_mission)
SCENES.clicks("mission-list", "List", "bugs[0]:lock", "bugs[1]", after=edit_mission)
SCENES.clicks("mission-trial", "Trial", after=edit_mission)
SCENES.clicks("mission-campaign", "Editor", "Campaigns", "The Long Way Up", "stop.4")
