import pytest

from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.system import disk_thread
from bugbattle.war.missions.lessons import lessons
from tests.support.battlefield import BattleDriver

END = ("fight",)

# How a player solves each one: (a method of BattleDriver, with which bug, where).
SOLUTIONS = {
    "First steps": [
        ("move", "ant", (330, 260)),
        END,
        ("move", "ant", (510, 300)),
        ("move", "termite", (300, 150)),
    ],
    "Over and round": [
        ("move", "ant", (290, 120)),
        ("move", "caterpillar", (440, 330)),
        END,
        ("move", "caterpillar", (440, 330)),
    ],
    "Jump and fly": [("move", "grasshopper", (475, 370)), ("move", "bee", (460, 130))],
    "Falls and walls": [
        ("move", "caterpillar", (310, 110)),
        ("move", "ant", (470, 360)),
        END,
        ("move", "ant", (470, 360)),
    ],
    "Bases": [("move", "ant", "Site 0"), END, ("click", "Site 0", "Buy termite")],
    "A fight": [("move", "earwig", "red ant"), END],
    "Ganging up": [
        ("move", "ant", "red ladybug"),
        ("move", "termite", "red ladybug"),
        END,
        ("move", "mantis", "red earwig"),
        END,
    ],
    "Bumps": [("move", "termite", (290, 120), (400, 120))],
    "Guards": [("move", "weevil", (90, 380)), END],
    "Winning": [("move", "earwig", "Site 0"), END, ("move", "centipede", (770, 120)), END],
    "Three at a blow": [("move", "mantis", (474, 245)), ("click", "Go on", "Attack"), END],
    "Land grab": [("move", "ant", (385, 250)), END, ("move", "ant", (595, 340)), END],
    "The picket line": [
        ("move", "ant", (470, 340), (520, 340)),
        END,
        ("move", "ant", (565, 340), "Site 1"),
        END,
    ],
    "The right bug": [
        ("click", "Site 0", "Buy bee"),
        END,
        ("move", 0, "Site 2"),
        END,
        ("move", 0, "Site 2"),
        END,
    ],
    "Hold the line": [("move", "ant", "red earwig #2"), ("move", "ant #2", "red earwig #2"), END],
    "The last survivor": [*(("move", bug, (720, 245)) for bug in ("weevil", "ladybug", "termite")), END],
}

# What comes to mind first does not solve a challenge.
BLUNDERS = {
    "Three at a blow": [("move", "mantis", "red ant"), END],
    "Land grab": [("move", "ant", "Site 0"), END, ("move", "ant", "Site 2"), END],
    "The picket line": [("move", "ant", "Site 1"), ("click", "Go on"), END],
    "The right bug": [("click", "Site 0", "Buy grasshopper"), END, ("move", 0, (460, 245)), END, END],
    "Hold the line": [("click", "Site 0", "Buy weevil", "Buy weevil"), END],
    "The last survivor": [*(("move", bug, (720, 245)) for bug in ("mantis", "wasp", "weevil")), END],
}


def attempt(driver, title, steps):
    driver.window.push(MainMenu(driver.window))
    driver.click("Learn War of Bugs")
    driver.click(title)
    player = BattleDriver(driver, driver.screen.overlay.lesson.position.ids)
    for name, *arguments in steps:
        assert player.screen.overlay.solved is None
        getattr(player, name)(*arguments)
        assert driver.blemishes() == []
    return player.screen


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.title)
def test_each_is_solved_with_the_mouse_and_remembered(driver, home, lesson):
    assert attempt(driver, lesson.title, SOLUTIONS[lesson.title]).overlay.solved
    assert lesson.moral.split()[0] in driver.text
    disk_thread.run_round()
    assert lesson.id in (home / "profiles.json").read_text()


@pytest.mark.parametrize("title", [lesson.title for lesson in lessons() if lesson.challenge])
@pytest.mark.slow
def test_a_blunder_fails_a_challenge_which_can_be_started_again(driver, title):
    assert attempt(driver, title, BLUNDERS[title]).overlay.solved is False
    assert driver.window.profiles.value.peek("Player 1").lessons == set()
    driver.click("Start again")
    assert (driver.screen.overlay.solved, driver.screen.scene.battle.round) == (None, 1)


def test_a_solved_challenge_shows_no_further_throws_or_rounds(driver):
    seen = driver.text_drawn_by(lambda: attempt(driver, "Three at a blow", SOLUTIONS["Three at a blow"]))
    assert "Well done!" in seen
    assert [text for text in seen if "throws nothing" in text or text.startswith("Round")] == []
