"""The card table as a guest sees it, over real sockets on loopback."""

from bugbattle.client.cards.coaching.questions import QuestionDialog
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from tests.support.card_table import next_move


def test_a_guest_plays_with_her_own_learning_options_and_follows_the_hosts_rematch(driver, party):
    host = party.host("me,open,normal")
    guest = party.join("Maya")
    party.start()
    party.sessions.remove(guest)  # the screen takes its updates from here on, and closes it
    guest.updates.skip_to_present()
    host.bots.autopilot = 0

    window = driver.window
    maya = window.profiles.value.of("Maya")
    maya.learning.name_cards = True
    window.push(MainMenu(window))
    window.push(table := CardTable(window, guest))
    own_step = window.step

    def step(seconds):
        host.next_update()
        own_step(seconds)

    window.step = step
    assert "LAN" in str(driver.find("Undo").refusal)
    while label := next_move(driver, table):
        driver.click(label)
        while isinstance(driver.screen, QuestionDialog):
            first_choice, *_ = driver.screen.question.choices.values()
            driver.click("Go on" if driver.screen.given else str(first_choice))

    assert maya.answered > 0
    assert maya.scores["cards"].played == 1
    assert list(window.profiles.value.players) == ["Maya"]
    driver.wait_until(lambda: host.table.match.hash == table.session.table.match.hash)
    assert not driver.can_press("Rematch")
    assert host.start() is None
    driver.wait_until(lambda: not isinstance(driver.screen, ResultScreen))
    assert table.latest.match == 2
