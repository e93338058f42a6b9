"""Picking, playing and sharing missions, through the mouse."""

from pathlib import Path

import msgspec
import pygame
import pytest

from bugbattle.cards.decks.library import DECKS
from bugbattle.client.lobby.lobby import Lobby
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.battlefield.goals.speech import tint_of
from bugbattle.client.war.campaign.page import MissionsPage
from bugbattle.client.war.campaign.result import MissionResult
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profiles
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.library import MAPS
from bugbattle.war.model.missions import Say
from bugbattle.war.model.races import RACES
from bugbattle.war.model.state import EndTurn, Leg, Resign
from tests.support.missions import TOGETHER, YARD, yard_file
from tools.scenes.family import add_player

FIXTURES = Path(__file__).parents[3] / "fixtures"


@pytest.fixture
def menu(driver):
    driver.window.push(MainMenu(driver.window))
    driver.wait()
    return driver


def press(driver, *labels):
    for label in labels:
        driver.click(label)


def until_result(driver):
    driver.wait_until(lambda: isinstance(driver.screen, MissionResult), step=2)


def test_a_dropped_mission_is_installed_briefed_and_won_and_its_medal_is_kept(menu, tmp_path, home):
    sides = [side | {"artefact": False} for side in YARD["sides"]]  # the log then has no site to name
    menu.post(pygame.DROPFILE, file=str(yard_file(tmp_path, sides=sides)))
    press(menu, "Show it", "Who is playing?")
    add_player(menu, "Maya")
    press(menu, "Play")
    assert all(words in menu.text for words in ("Pip", "Run for the ring!", "Defeat no enemy."))
    menu.click("Let’s go!")
    battle = menu.screen
    battle.act(
        0,
        battle.scene.rules.measure(
            battle.scene.battle, battle.scene.battle.bug(0), [Leg("crawl", 420, 250)]
        ).move,
    )
    until_result(menu)
    assert "Home at last." in menu.text
    menu.click("Go on")
    assert isinstance(menu.screen, MissionsPage)
    disk_thread.run_round()
    assert msgspec.json.decode((home / "profiles.json").read_bytes(), type=Profiles).missions_of("maya") == {
        "my/yard": {0}
    }


def test_a_lost_mission_keeps_nothing_and_can_be_tried_again(menu):
    yard_file(MISSIONS.folder)
    press(menu, "Campaign", "My missions", "Play", "Let’s go!")
    battle = menu.screen
    battle.act(0, Resign())
    until_result(menu)
    assert "Not this time" in menu.text
    assert not menu.window.profiles.value.missions_of("Player 1")
    press(menu, "Try again", "Menu", "Start again")
    menu.wait_until(lambda: battle.ready and battle.latest.match == 3)
    assert menu.screen is battle


def test_a_mission_opens_only_after_the_one_before_and_for_the_one_who_won(menu):
    first, second = (stop.mission for stop in CAMPAIGNS.shipped["house"].stops[:2])
    menu.window.profiles.value.of("Maya").missions[first] = set()
    press(menu, "Campaign", second)
    assert "Win this first" in str(menu.find("Play").refusal)
    press(menu, "Who is playing?", "Maya")
    assert menu.can_press("Play")
    assert MISSIONS.shipped[second].name in menu.text


def test_a_solution_is_shown_a_move_at_a_time(menu):
    press(menu, "Campaign", "Puzzles", "Play", "Let’s go!", "Menu", "A solution")
    shown = menu.screen.session.table.match
    menu.wait(3, step=1)
    assert not shown.log
    assert all(words in menu.text for words in ("Defeat the earwig", "Round 1 of 1"))
    menu.click("Show it all")
    menu.wait_until(lambda: shown.result and menu.screen.ready, step=2)
    menu.click("Back to my own try")
    assert not menu.screen.session.table.match.log
    assert not menu.window.profiles.value.players


def test_a_guest_keeps_the_mission_that_the_host_brought(menu, party, tmp_path):
    options = {"mission": str(yard_file(tmp_path, **TOGETHER)), "round_limit": "map"}
    host = party.host("me,open", "war", options=options)
    menu.window.push(Lobby(menu.window, guest := party.join("Bo")))
    assert guest.my_seats == (2,)
    press(menu, "Keep a copy", "keep.0")
    assert setup_of(MISSIONS.playable()["my/the-yard"]) == host.table.setup


def test_a_guest_keeps_a_map_and_a_race_but_is_offered_nothing_shipped(menu, party):
    host = party.host("me,open", "war", options={"map": "random", "races": str(FIXTURES / "race-1.json")})
    menu.window.push(Lobby(menu.window, party.join("Bo")))
    press(menu, "Keep a copy", "keep.0", "keep.1")
    assert list(MAPS.own().values()) == [host.table.setup.map]
    assert list(RACES.own().values()) == [host.table.setup.races[-1]]
    assert not host.game.brought(host.game.setup(2, 0, {"map": "four-desks"}))


def test_a_guest_keeps_a_deck(menu, party):
    host = party.host("me,open", options={"deck": str(FIXTURES / "deck-1.csv")})
    menu.window.push(Lobby(menu.window, party.join("Bo")))
    press(menu, "Keep a copy", "keep.0")
    assert list(DECKS.own().values()) == [host.table.setup.deck]
    assert not host.game.brought(host.game.setup(2, 0, {}))


def test_a_lobby_changes_to_a_mission_and_back(menu, party):
    yard_file(MISSIONS.folder, **TOGETHER)
    host = party.host("me,open", "war", options={"budget": 20})
    guest = party.join("Bo")
    menu.window.push(Lobby(menu.window, host))
    menu.click("Mission: next")
    party.until(lambda: guest.table.setup.story)
    assert [seat.name for seat in guest.seats] == ["Ann", "Fleas", "Bo"]
    menu.click("Mission: next")
    party.until(lambda: not guest.table.setup.story)


def test_a_mission_that_was_left_is_named_among_the_matches_and_can_be_continued(menu):
    yard_file(MISSIONS.folder)
    press(menu, "Campaign", "My missions", "Play", "Let’s go!")
    menu.screen.act(0, EndTurn())
    menu.window.go_home()
    menu.wait()
    menu.click("Continue")
    assert menu.window.screens[2].session.table.match.log
    menu.window.remove(menu.window.screens[1])
    menu.wait()
    menu.click("Matches")
    assert "The yard" in menu.text


def test_continue_comes_first_for_a_mission_that_was_left_even_after_a_puzzle(menu):
    yard_file(MISSIONS.folder)
    press(menu, "Campaign", "My missions", "Play", "Let’s go!")
    menu.screen.act(0, EndTurn())
    press(menu, "Menu", "Leave", "Leave", "Puzzles", "Play", "Let’s go!", "Menu", "Leave", "Leave")
    menu.click("My missions")
    assert menu.find("Continue").default
    assert menu.can_press("Start again")
    menu.click("Continue")
    assert menu.window.screens[2].session.table.match.log


def test_a_briefing_lists_the_goals_of_every_stage_in_order(menu):
    goals = [
        {"task": {"kind": "survive", "rounds": 2}, "stage": 1, "text": "Rest there"},
        {"task": YARD["goals"][0]["task"], "text": "Run away"},
    ]
    yard_file(MISSIONS.folder, goals=goals)
    press(menu, "Campaign", "My missions", "Play")
    listed = menu.text.partition("To win")[2]
    assert listed.index("Run away") < listed.index("Rest there")


def test_no_two_characters_of_a_mission_share_a_color_and_the_heroes_keep_theirs():
    seen = set()
    for mission in MISSIONS.shipped.values():
        spoken = [effect for each in mission.triggers for effect in each.then if isinstance(effect, Say)]
        setup, lines = setup_of(mission), (*mission.briefing, *spoken, *mission.epilogue)
        colors = {line.name: tint_of(line, setup).name for line in lines}
        assert len(set(colors.values())) == len(colors), mission.name
        seen |= {pair for pair in colors.items() if pair[0] in ("Pip", "Granny Nettle")}
    assert seen == {("Pip", "green"), ("Granny Nettle", "brown")}
