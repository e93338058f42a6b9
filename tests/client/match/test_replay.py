import pygame
import pytest

from bugbattle import cli
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine import saves
from bugbattle.engine.matches.timeline import Timeline
from bugbattle.games import GAMES
from bugbattle.session.replay import Replay
from bugbattle.session.saving import save_folder
from tests.support.lan_party import think_here
from tools.scenes.saves import pressing, saved

EACH_GAME = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def watch(driver, monkeypatch):
    """Open a finished match as a replay, paused at its start."""
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)

    def watch(game):
        saved(game)
        driver.window.push(MainMenu(driver.window))
        pressing(driver, "Matches", "Watch match 1", "Play or pause")
        driver.press(pygame.K_HOME)
        return driver.screen

    return watch


def position_shown(driver):
    driver.wait(30, step=30)
    return driver.screen.latest.entries


@EACH_GAME
def test_it_plays_through_every_saved_position_and_stops_and_changes_nothing(driver, watch, game):
    screen, hashes = watch(game), {}
    before = screen.overlay.replay.save.path.read_bytes()
    screen.overlay.toggle()
    while screen.overlay.replay.playing:
        driver.window.step(60)
        hashes[screen.latest.entries] = screen.session.table.match.hash
    assert [
        hashes[n + 1] for n in range(screen.overlay.replay.timeline.last)
    ] == screen.overlay.replay.save.hashes
    assert f"{screen.name_of(screen.latest.result.winner)} wins" in driver.text
    driver.click("Play or pause")
    assert position_shown(driver) < 9  # from the start again
    driver.click("Leave the replay")
    assert (screen.overlay.replay.save.path.read_bytes(), driver.window.profiles.value.players) == (
        before,
        {},
    )


@EACH_GAME
def test_it_steps_either_way_and_stands_still_while_paused(driver, watch, game):
    watch(game)
    driver.press(*[pygame.K_RIGHT] * 4)
    driver.click("Step forward (Right)")
    assert (position_shown(driver), position_shown(driver)) == (5, 5)
    driver.click("Step back (Left)")
    driver.press(pygame.K_LEFT)
    assert position_shown(driver) == 3
    driver.press(pygame.K_HOME, pygame.K_LEFT)
    driver.click("Step back (Left)")
    assert ("This is the start" in driver.text, position_shown(driver)) == (True, 0)
    driver.press(pygame.K_END, pygame.K_RIGHT)
    assert position_shown(driver) == driver.screen.overlay.replay.timeline.last


@EACH_GAME
def test_a_position_reads_the_same_whether_it_was_scrubbed_to_or_stepped_to(driver, watch, game):
    screen, scrubber = watch(game), driver.find("Position").box
    driver.drag(scrubber.at(0.9, 0.7), scrubber.at(0.25, 0.7))
    driver.hover((0, 0))
    position, words = position_shown(driver), driver.text
    assert position == pytest.approx(screen.overlay.replay.timeline.last / 4, abs=2)
    driver.press(pygame.K_HOME, *[pygame.K_RIGHT] * position)
    driver.wait(5 * (game == "swarm"), step=1)  # for its bubbles to fade
    assert (position_shown(driver), driver.text) == (position, words)


def test_a_higher_speed_gets_further_in_the_same_time(driver, watch):
    watch("cards")
    reached = []
    for _ in range(2):
        driver.press(pygame.K_HOME, pygame.K_SPACE)
        driver.wait(3, step=0.25)
        driver.press(pygame.K_SPACE)
        reached.append(position_shown(driver))
        pressing(driver, "Speed: next", "Speed: next")
    assert 0 < reached[0] < reached[1]


def test_each_seats_view_shows_that_seats_cards_and_none_can_be_played(driver, watch):
    screen = watch("cards")
    driver.press(pygame.K_RIGHT, pygame.K_RIGHT)
    timeline = Timeline(screen.overlay.replay.save.match)
    timeline.seek(position_shown(driver))
    for seat in (0, 1, None):
        cards = {label for label in driver.controls if label in screen.rules.cards}
        assert cards == set(timeline.match.view(seat).hand)
        for label in (*sorted(cards)[:1], "Draw", "Hint", "Undo"):
            driver.click(label)
            assert "This is a replay" in driver.text
        driver.click("View: next")
        assert position_shown(driver) == 2


def test_a_seats_view_of_a_battle_looks_at_its_home(driver, watch):
    screen = watch("war")
    camera, starts = screen.camera_input.camera, screen.scene.rules.setup.map.starts
    for seen in ([True, True], [True, False], [False, True], [True, True]):
        assert [camera.clear.holds(camera.on_ground(start.artefact)) for start in starts] == seen
        driver.click("View: next")


@EACH_GAME
def test_playing_on_makes_a_new_match_and_leaves_the_old_one_untouched(driver, watch, game):
    screen = watch(game)
    original = screen.overlay.replay.save.path
    before = original.read_bytes()
    driver.press(pygame.K_END)
    assert not driver.can_press("Play on from here")
    screen.overlay.seek(7)
    driver.click("Play on from here")
    session = driver.screen.session
    assert (driver.screen.overlay.watching, session.my_seats) == (False, (0,))
    assert session.table.hashes[:7] == screen.overlay.replay.save.hashes[:7]
    session.bots.autopilot = 0
    driver.wait_until(lambda: len(session.table.hashes) > 9, step=9)
    driver.window.go_home()
    assert saves.load(save_folder.to_continue(game).path, GAMES).match.hash == session.table.match.hash
    assert original.read_bytes() == before


def test_the_result_of_a_battle_that_was_jumped_through_has_its_whole_graph(driver, watch):
    watch("war")
    driver.press(pygame.K_END)
    pressing(driver, "Menu", "Result", "Rematch")
    assert sorted(driver.screen.history) == list(range(1, max(driver.screen.history) + 1))
    assert "This is a replay" in driver.text


def test_a_finished_match_can_be_watched_from_its_own_menu(driver, watch):
    watch("cards").overlay.seek(driver.screen.overlay.replay.timeline.last - 1)
    driver.click("Play on from here")
    driver.screen.session.bots.autopilot = 0
    driver.wait_until(lambda: driver.can_press("See the table"), step=9)
    pressing(driver, "See the table", "Menu", "Watch it again")
    assert driver.screen.overlay.watching


def test_the_command_line_and_a_dropped_save_open_a_replay(driver, monkeypatch):
    path, sessions = saved("cards"), []
    monkeypatch.setattr("bugbattle.client.app.run", lambda session, **_: sessions.append(session))
    assert (cli.main(["replay", str(path)]), [type(session) for session in sessions]) == (0, [Replay])
    driver.window.push(MainMenu(driver.window))
    driver.post(pygame.DROPFILE, file=str(path))
    assert driver.screen.overlay.watching
