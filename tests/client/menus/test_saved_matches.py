"""Autosave, Continue, the list of matches, and unforeseen errors."""

import os
import signal
import subprocess
import sys
import threading
from unittest import mock

import pygame
import pytest

from bugbattle import cli
from bugbattle.cards.game import CARDS
from bugbattle.client import recovery
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.engine import saves
from bugbattle.engine.letters import END_ISOLATE, ISOLATE
from bugbattle.engine.messages import isolated
from bugbattle.engine.saves.records import StoredResult
from bugbattle.engine.system import disk_thread
from bugbattle.games import BOXED_GAMES, GAMES
from bugbattle.session.saving import save_folder
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from tests.support.lan_party import think_here
from tools.scenes.saves import pressing, saved

KILLED_AFTER_ITS_NINTH_ENTRY = """
import os, signal, sys
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.session.table.seats import MatchPlan, SeatRequest
from bugbattle.session.session import Session

session = Session.offline(MatchPlan(GAMES[sys.argv[1]], [SeatRequest("me")] * 2, seed=1), autosave=True)
match = session.table.match
for _ in range(9):
    seat = match.waiting_for[0]
    session.act(seat, match.game.bots["random"](match.rules, match.view(seat), Rng(0)))
print(match.hash, flush=True)
os.kill(os.getpid(), signal.SIGTERM)
"""


@pytest.fixture(autouse=True)
def menu(window, monkeypatch):
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    window.push(MainMenu(window))


@pytest.mark.parametrize("game", BOXED_GAMES.values(), ids=BOXED_GAMES)
def test_continue_resumes_from_the_last_action_before_a_kill(driver, game):
    command = [sys.executable, "-c", KILLED_AFTER_ITS_NINTH_ENTRY, game.name]
    killed = subprocess.run(command, capture_output=True, text=True)
    assert abs(killed.returncode) == signal.SIGTERM, killed.stderr
    pressing(driver, f"Continue {game.title}")
    assert (driver.screen.latest.entries, driver.screen.session.table.match.hash) == (
        9,
        killed.stdout.strip(),
    )
    assert len(driver.screen.scene.log) > 3  # it tells what happened last


def test_a_first_game_is_two_clicks_away_and_leaving_it_says_that_it_is_saved(driver):
    assert not driver.can_press("Continue Bug Battle")
    pressing(driver, "Play Bug Battle", "Start")
    position = driver.screen.session.table.match.hash
    pressing(driver, "Menu", "Leave")
    assert "It is saved" in driver.text
    driver.click("Leave")
    driver.click("Continue Bug Battle")
    assert (driver.screen.session.table.match.hash, len(save_folder.files())) == (position, 1)


def test_a_match_that_cannot_be_saved_says_so_and_asks_before_the_window_closes(driver, home):
    home.mkdir(exist_ok=True)
    save_folder.folder().write_text("a file in the folder's way")
    pressing(driver, "Play Bug Battle", "Start", "Menu")
    assert "This match cannot be saved now." in driver.text_drawn_by(driver.window.redraw)
    driver.click("Back to the game")
    driver.post(pygame.WINDOWCLOSE)
    driver.post(pygame.QUIT)  # SDL sends both
    assert "It cannot be saved now: " in driver.text
    driver.click("Stay")
    assert isinstance(driver.screen, CardTable)
    driver.post(pygame.QUIT)
    driver.find("Leave").press()
    assert not driver.window.screens


def test_once_saving_works_again_the_warning_goes_and_the_window_just_closes(driver, home):
    home.mkdir(exist_ok=True)
    save_folder.folder().write_text("a file in the folder's way")
    pressing(driver, "Play Bug Battle", "Start", "Menu")
    save_folder.folder().unlink()
    disk_thread.run_round()
    assert "This match cannot be saved now." not in driver.text_drawn_by(driver.window.redraw)
    driver.post(pygame.QUIT)
    assert not driver.window.screens


def test_each_right_to_left_name_in_a_list_of_players_is_isolated(driver, monkeypatch):
    monkeypatch.setattr("tools.scenes.saves.NAMES", ("שרה", "דן", "Sam"))
    saved("cards", seats=3, share=0.5)
    with mock.patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
        pressing(driver, "Matches")
    drawn = {isolated(call.args[1]) for call in text.call_args_list}
    assert f"{ISOLATE}שרה{END_ISOLATE}, {ISOLATE}דן{END_ISOLATE}, Sam" in drawn


def test_lessons_are_not_saved(driver):
    pressing(driver, "Learn", "Grasshopper")
    driver.window.go_home()
    pressing(driver, "Learn War of Bugs", "Falls and walls")
    assert save_folder.files() == {}


def test_the_editors_test_game_is_not_saved_and_says_so(driver):
    pressing(driver, "Editor", "Desk", "Test game", "Menu", "Leave")
    assert ("It is not saved" in driver.text, save_folder.files()) == (True, {})


@pytest.mark.parametrize(("flags", "count"), [([], 1), (["--headless"], 0)])
def test_the_command_line_autosaves_what_it_shows_in_a_window(monkeypatch, flags, count):
    monkeypatch.setattr("bugbattle.client.app.run", lambda session, **_: None)
    assert cli.main(["play", "cards", "--rule", "hands_to_win=1", *flags]) == 0
    assert len(save_folder.files()) == count


def test_a_resumed_battles_graph_covers_all_of_it_and_its_rematch_gets_a_save_of_its_own(driver):
    path = saved("war", share=0.9)
    pressing(driver, "Continue War of Bugs")
    driver.screen.session.bots.autopilot = 0
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult), step=9)
    rounds = sorted(driver.screen.history)
    assert rounds == list(range(1, rounds[-1] + 1))
    assert saves.peek(path, GAMES).result == StoredResult.of(driver.screen.result)
    assert save_folder.to_continue("war") is None
    driver.click("Rematch")
    assert save_folder.to_continue("war").path != path


def test_the_list_shows_date_players_and_result_with_the_last_played_first(driver):
    won = saves.peek(saved("cards", hours_ago=400), GAMES)
    saved("war", share=0.5)
    pressing(driver, "Matches")
    newer, older = driver.text.split("Bug Battle")
    assert all(words in newer for words in ("War of Bugs", "Today", "Player 1, Dot", "Unfinished"))
    assert f"{won.written:%b} {won.written.day}, {won.written.year}" in older
    assert f"{won.players[won.result.winner].name} won" in older
    assert (driver.can_press("Continue match 1"), driver.can_press("Continue match 2")) == (True, False)


def test_a_damaged_save_is_named_goes_on_in_a_copy_and_stays_as_it_was(driver):
    path = saved("cards", 4, share=0.8)
    path.write_bytes(torn := path.read_bytes()[:-2000])
    pressing(driver, "Matches")
    assert "Damaged after" in driver.text
    driver.click("Continue match 1")
    assert (type(driver.screen), path.name in driver.text.replace(" ", "")) == (CardTable, True)
    driver.window.go_home()
    assert (path.read_bytes(), save_folder.to_continue("cards").damage) == (torn, None)


def test_a_save_from_a_newer_game_says_so(driver, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("bugbattle.engine.saves.recorder.FORMAT", 2)
        path = saved("cards", share=0.5)
    pressing(driver, "Matches")
    assert f"{path.name} Cannot be opened: it has format 2 and needs a newer version" in driver.text


def test_continuing_a_save_that_needs_newer_rules_says_so(driver, monkeypatch):
    with monkeypatch.context() as later:
        later.setitem(vars(CARDS), "rules_version", CARDS.rules_version + 1)
        saved("cards", share=0.5)
    driver.window.push(MainMenu(driver.window))
    driver.click("Continue Bug Battle")
    assert "needs a newer version of the game" in driver.text


def test_only_the_player_deletes_and_only_after_being_asked(driver):
    unfinished, finished = saved("cards", share=0.5), [saved("cards", hours_ago=n) for n in (1, 2, 3)]
    pressing(driver, "Matches")
    for key in (pygame.K_ESCAPE, pygame.K_RETURN):
        driver.click("Delete match 2")
        driver.press(key)
    assert list(save_folder.files()) == [unfinished, *finished]
    pressing(driver, "Delete match 2", "Delete")
    assert list(save_folder.files()) == [unfinished, *finished[1:]]
    pressing(driver, "Delete finished matches", "Delete")
    assert list(save_folder.files()) == [unfinished]


def test_a_crowded_folder_is_mentioned(driver):
    data = saved("cards").read_bytes()
    for number in range(save_folder.CROWDED - 2):
        (save_folder.folder() / f"cards-{number}.save").write_bytes(data)
    pressing(driver, "Play Bug Battle", "Start")
    assert f"You have {save_folder.CROWDED} saved matches" in driver.text


def test_a_folder_that_cannot_be_written_stops_the_saving_and_not_the_match(driver, home):
    home.mkdir(exist_ok=True)
    save_folder.folder().write_text("a file in the folder's place")
    pressing(driver, "Play Bug Battle", "Start")
    assert (type(driver.screen), "cannot be saved" in driver.text) == (CardTable, True)


def test_a_lan_match_can_be_hosted_again_or_played_on_at_one_screen(driver, party):
    host, _ = party.host(), party.join("Ben")
    party.start()
    party.play(3)
    position = host.table.match.hash
    party.close()
    pressing(driver, "Continue Bug Battle", "Host it again")
    assert "This saved match goes on after" in driver.text
    driver.window.go_home()
    pressing(driver, "Continue Bug Battle", "On this screen")
    assert (driver.screen.session.table.match.hash, driver.screen.people) == (position, (0, 1))


# Unforeseen errors


def run_with(window, monkeypatch, *turns):
    """Run the guarded loop, with each of these in the place of the window's own in turn."""
    left = list(turns)
    monkeypatch.setattr(Window, "run", lambda self: left.pop(0)() if left else self.quit())
    with monkeypatch.context() as kept:
        kept.setattr(Window, "destroy", lambda self: None)
        recovery.run_guarded(window)


def test_an_error_in_a_match_keeps_it_writes_a_log_and_says_where(driver, home, monkeypatch):
    saved("cards", share=0.5)
    pressing(driver, "Continue Bug Battle")
    table, seen = driver.screen, []
    position = table.session.table.match.hash
    monkeypatch.setattr(table, "draw", lambda ui: 1 / 0)
    driver.window.redraw()

    def go_on():
        seen.append(driver.text.replace(" ", ""))
        driver.click("Main menu")
        driver.click("Continue Bug Battle")
        seen.append(driver.screen.session.table.match.hash)

    run_with(driver.window, monkeypatch, driver.wait, go_on)
    (log,) = home.glob("reports/error-*.txt")
    assert (str(log) in seen[0], "Yourmatchissaved" in seen[0], seen[1]) == (True, True, position)
    assert "ZeroDivisionError" in log.read_text()


def test_an_error_on_another_thread_is_logged_and_shown(driver, home, monkeypatch):
    thread = threading.Thread(target=lambda: 1 / 0)

    def fail():
        thread.start()
        thread.join()
        assert str(recovery.TITLE) in driver.text

    run_with(driver.window, monkeypatch, fail)
    assert ["ZeroDivisionError" in log.read_text() for log in home.glob("reports/*")] == [True]


def test_an_error_in_the_apology_ends_the_loop(driver, monkeypatch):
    with pytest.raises(ZeroDivisionError):
        run_with(driver.window, monkeypatch, *[lambda: 1 / 0] * 2)


@pytest.mark.parametrize("writable", [True, False])
def test_an_error_without_a_window_gets_a_log_or_else_its_traceback(home, monkeypatch, capsys, writable):
    monkeypatch.setattr(Session, "offline", lambda *args, **kwargs: 1 / 0)
    if not writable:
        monkeypatch.setenv("BUGBATTLE_HOME", os.devnull)
    assert cli.main(["play", "cards", "--headless"]) == 1
    said = capsys.readouterr().err
    assert (str(home / "reports") in said, "Traceback" in said) == (writable, not writable)


def test_a_bot_of_a_level_that_is_gone_gets_a_stand_in(tmp_path):
    session = Session.offline(MatchPlan(GAMES["cards"], [SeatRequest(ME)] * 2))
    players = (saves.Player("Ann"), saves.Player("Dot", "fiendish"))
    saves.Recorder.create(tmp_path / "old.save", session.table.match, players)
    assert Session.resume(tmp_path / "old.save").seats[1].bot == "normal"
