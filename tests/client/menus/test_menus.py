import pygame
import pytest

from bugbattle.cards.game import CARDS
from bugbattle.cards.options import PRESETS
from bugbattle.client.app import new_window
from bugbattle.client.kit.ui import Ui
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.shell.window import SMALLEST
from bugbattle.engine.errors import UserError
from bugbattle.engine.system import disk_thread
from tools.scenes.driver import Driver
from tools.scenes.family import add_player


@pytest.fixture
def launch():
    """Start the program, again and again, with the same player's folder."""
    windows = []

    def launch():
        if windows:
            windows.pop().destroy()
        windows.append(new_window(SMALLEST))
        windows[0].push(MainMenu(windows[0]))
        return Driver(windows[0])

    yield launch
    windows.pop().destroy()


def test_settings_persist(launch):
    driver = launch()
    driver.click("Who is playing?")
    add_player(driver, "<b>Zoë</b> {0}")
    driver.click("Settings")
    for label in (
        "Sound",
        "Game speed: next",
        "Reduced motion",
        "Interface size: next",
        "Full screen",
        "Done",
    ):
        driver.click(label)
    window = launch().window
    now = window.settings
    assert (now.name, now.speed, now.interface_scale) == ("<b>Zoë</b> {0}", 1.7, 1)
    assert (now.muted, now.reduced_motion, now.full_screen, window.sounds.volume) == (True, True, True, 0)


@pytest.mark.parametrize("file", ["settings.json", "profiles.json"])
@pytest.mark.parametrize(
    "damage", [b"", b'{"name": "Ma', b"[1]", b"\xff\xfe", b'{"volume": 9, "players": 9}']
)
def test_a_damaged_file_is_reported_and_kept(launch, home, file, damage):
    home.mkdir()
    (home / file).write_bytes(damage)
    driver = launch()
    assert f"{file} is damaged" in driver.text
    driver.window.save_settings()
    driver.window.profiles.save()
    disk_thread.run_round()
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [damage]
    assert "damaged" not in launch().text


def test_a_file_from_a_newer_version_is_left_alone(launch, home):
    home.mkdir()
    (home / "settings.json").write_text(newer := '{"format": 2, "volume": "loud"}')
    driver = launch()
    assert "newer version" in driver.text
    driver.window.save_settings()
    disk_thread.run_round()
    assert (home / "settings.json").read_text() == newer


def test_a_failed_save_is_reported_and_leaves_the_old_file_whole(launch, home, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    driver = launch()
    driver.window.save_settings()
    disk_thread.run_round()
    before = (home / "settings.json").read_bytes()
    monkeypatch.setattr("os.fsync", disk_full)
    for label in ("Settings", "Sound", "Done"):
        driver.click(label)
    disk_thread.run_round()
    driver.wait()
    assert "No space left on device" in driver.text
    assert [path.read_bytes() for path in home.iterdir() if path.suffix != ".lock"] == [before]


@pytest.mark.parametrize("preset", [name for name in PRESETS if PRESETS[name].listed])
def test_a_preset_sets_its_rules_and_leaves_the_length_of_the_match(launch, preset):
    driver = launch()
    for label in (
        "Play Bug Battle",
        "Hands: next",
        "Little bugs",
        "One less",
        str(PRESETS[preset].label),
        "Start",
    ):
        driver.click(label)
    assert driver.screen.rules.house == CARDS.setup(2, 0, {"hands_to_win": 4, **PRESETS[preset].values}).house


def test_the_setup_opens_as_it_was_left(launch):
    driver = launch()
    for label in ("Play Bug Battle", "Add a player", "Sums", "Party"):
        driver.click(label)
    driver.click("Seat 1: name")
    add_player(driver, "Maya")
    plan = driver.screen.plan
    driver.click("Start")
    driver = launch()
    driver.click("Play Bug Battle")
    assert driver.screen.plan == plan


def test_a_table_has_two_to_eight_seats(launch):
    driver = launch()
    driver.click("Play Bug Battle")
    driver.click("Remove seat 2")
    assert "at least 2 players" in driver.text
    for _ in range(7):
        driver.click("Add a player")
    assert "8 seats at most" in driver.text
    assert len(driver.screen.seats) == 8


def test_a_table_that_cannot_be_hosted_says_why(launch, monkeypatch):
    def no_network(*args, **kwargs):
        raise UserError("There is no network.")

    monkeypatch.setattr("bugbattle.session.lan.connect.host", no_network)
    driver = launch()
    driver.click("Play Bug Battle")
    while not driver.can_press("Open the table"):
        driver.click("Seat 2: next")
    driver.click("Open the table")
    assert "There is no network." in driver.text


def test_escape_stops_at_the_title_screen_and_quit_ends_the_program(launch):
    driver = launch()
    driver.click("Field guide")
    driver.press(pygame.K_ESCAPE, pygame.K_ESCAPE)
    driver.click("Quit")
    assert driver.window.screens == []


def test_the_logos_bugs_are_clear_of_the_buttons_in_the_smallest_window(driver, monkeypatch):
    bugs = {}
    monkeypatch.setattr(Ui, "art", lambda _, name, box, *__, **___: bugs.setdefault(name, box))
    driver.resize((1024, 640))
    driver.window.push(MainMenu(driver.window))
    for bug, button in (("butterfly", "Who is playing?"), ("bee", "Language")):
        assert not driver.find(button).box.inset(-10).overlap(bugs[f"species/{bug}"])
