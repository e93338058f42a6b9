"""The page in Chromium, at a phone's size and by touch."""

import contextlib

import pytest
from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from bugbattle.cards.scenario import CardPosition
from bugbattle.engine.codec import plain
from bugbattle.session.table.orders import Configure
from tests.support.phone_page import double_tap, press, sit_down
from tools.lan.players import GameProcess, wait_until

expect.set_options(timeout=30_000)  # only ends a hang


def screen(page):
    return page.locator("main").get_attribute("data-screen")


def deal(sofa, host, hand, pile=("brown flea",) * 6):
    """The first seat gets this hand, on a red ant."""
    setup = CardPosition([list(hand), ["blue weevil", "green cicada"]], "red ant", list(pile)).setup()
    sofa.order(host, Configure("cards", 1, plain(setup), (0, 1)))
    sofa.start()


def lay(page, label):
    for _ in range(2):
        page.locator(".hand").get_by_label(label).first.tap()


def play_cards(page):
    """To the result, by what glows."""
    while screen(page) != "result":
        with contextlib.suppress(NotInTime):
            if (choice := page.locator(".choices button")).count():
                choice.first.tap(timeout=1000)
            elif (lit := page.locator(".held.glows")).count():
                lit.first.tap(timeout=1000)
            else:
                page.locator("footer .wide:not(.refused)").first.tap(timeout=300)


def test_the_first_load_is_small_and_names_and_chat_stay_text(sofa, open_phone):
    room = sofa.serve(sofa.host("open,me"))
    with sofa.running():
        page = open_phone(f"http://{room.address}/")
        assert not page.evaluate("isSecureContext")
        page.locator("input").fill(room.gate.code)
        page.get_by_role("button", name="Go on").tap()
        sit_down(page, "<img src=x onerror=a()>")
        page.get_by_label("Menu").tap()
        page.get_by_placeholder("Chat").fill("<script>a()</script>")
        page.get_by_role("button", name="Send").tap()
        expect(page.locator(".chat li")).to_have_text("<img src=x onerror=a()><script>a()</script>")
        sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 100_000 < sum(sizes) < 400_000


def test_a_reload_in_the_middle_of_a_chain_keeps_the_seat_and_the_turn(sofa, open_phone):
    host = sofa.host("open,me")
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        deal(sofa, host, ["red flea", "black spider", "blue cicada", "green weevil", "yellow earwig"])
        page.get_by_label("green Weevil").tap()
        expect(page.locator(".advice")).to_contain_text("It is not red")
        press(page.get_by_label("red Flea"))
        expect(page.locator(".advice")).to_contain_text("7 × 2 = 14")
        page.locator(".pile").tap()
        expect(page.locator(".held")).to_have_count(4)
        page.reload()
        lay(page, "black Spider")
        press(page.get_by_role("button", name="Blue").filter(has=page.locator("small")))
        expect(page.locator(".pile")).to_contain_text("Match blue")
        assert host.table.match.state.table.turn.played == 2


def test_each_of_40_cards_can_be_read_and_picked_at_360_pixels(sofa, open_phone):
    host = sofa.host("open,me")
    room = sofa.serve(host)
    colors, bugs = (
        ("red", "blue", "green", "brown", "yellow"),
        ("stag beetle", "grasshopper", "caterpillar", "bee"),
    )
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        deal(sofa, host, [f"{color} {bug}" for color in colors for bug in bugs] * 2)
        expect(page.locator(".held")).to_have_count(40)
        page.locator(".held").last.tap()
        expect(page.locator(".held").last).to_contain_class("picked")
        boxes = page.locator(".held").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        assert all(box["left"] >= 0 and box["right"] <= 360 and box["width"] >= 66 for box in boxes)
        assert page.locator(".name").evaluate_all(
            "all => all.every((each) => each.scrollWidth <= each.clientWidth)"
        )
        expect(page.get_by_role("button", name="End turn")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_double_tap_plays_a_card_but_presses_a_button_once(sofa, open_phone):
    host = sofa.host("open,me")
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        deal(sofa, host, ["red flea", "blue cicada", "green weevil"])
        with double_tap(page.get_by_role("button", name="Draw")):
            expect(page.locator(".held")).to_have_count(4)
        assert not page.locator(".toast").count()
        with double_tap(page.get_by_label("red Flea")):
            expect(page.locator(".picked")).to_be_visible()
        expect(page.locator(".held")).to_have_count(3)
        page.get_by_label("Menu").tap()
        with double_tap(page.get_by_role("button", name="Leave the table")):
            expect(page.locator(".sheet")).to_contain_text("Tap again to leave")
        press(page.get_by_role("button", name="Tap again to leave"))
        expect(page.locator(".entry")).to_be_visible()


@pytest.mark.slow
def test_in_a_battle_a_double_tap_steps_twice_and_answers_no_question(sofa, open_phone):
    host = sofa.host("open,easy", "war", options={"map": "desk", "budget": 30})
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        sofa.start()
        stepper = page.locator(".stepper").first
        count = int(stepper.inner_text())
        with double_tap(stepper.locator("button").first):
            expect(stepper).to_have_text(str(count - 1))
        expect(stepper).to_have_text(str(count - 2))
        page.get_by_role("button", name="Where they stand").tap()
        with double_tap(page.get_by_role("button", name="Done")):
            expect(page.locator(".sheet")).to_have_count(0)
        press(page.get_by_role("button", name="Ready", exact=True))
        with double_tap(page.get_by_role("button", name="End turn")):
            expect(page.locator(".sheet")).to_be_visible()
        assert page.locator(".sheet").count() == 1


@pytest.mark.parametrize("game", ["cards", "swarm", "war"])
@pytest.mark.slow
def test_on_its_side_a_phone_shows_every_button_whole(sofa, open_phone, game):
    host = sofa.host("open,me", game)
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url, (640, 360)), "Maya")
        sofa.start()
        expect(page.locator(f".table.{game}")).to_be_visible()
        for each in page.locator(".held, .pile, .chip, footer button").all():
            expect(each).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_back_closes_the_menu_and_switching_phones_off_is_no_lost_network(sofa, open_phone):
    room = sofa.serve(sofa.host("open,me"))
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        page.get_by_label("Menu").tap()
        expect(page.locator(".chat")).to_have_text("Nobody has said anything yet.")
        page.go_back()
        expect(page.locator(".sheet")).to_have_count(0)
        assert screen(page) == "lobby"
    room.switch_off()
    expect(page.locator("main")).to_contain_text("The host has switched phones off.")
    page.wait_for_timeout(1500)
    assert not page.locator(".offline").count()


@pytest.mark.slow
def test_a_whole_hand_with_the_headless_command(browser, open_phone, tmp_path):
    options = ("--seats", "open,easy", "--seed", 4, "--rule", "hands_to_win=1", "--interface", "127.0.0.1")
    game = GameProcess(tmp_path / "game", "play", "cards", "--phones", *options)
    try:
        wait_until(lambda: game.lines)
        assert game.lines[0].keys() == {"event", "url"}
        play_cards(sit_down(open_phone(game.lines[0]["url"]), "Maya"))
        assert (game.process.wait(30), game.lines[-1]["event"]) == (0, "over")
    finally:
        game.process.kill()


@pytest.mark.slow
def test_a_whole_party(sofa, open_phone):
    host = sofa.host("open,easy,easy", options={"reserve": 2, "places": True, "hand_size": 5})
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        sofa.start()
        play_cards(page)
        expect(page.locator(".players .own")).to_contain_text(str(host.table.match.result.score_text(0)))


@pytest.mark.slow
def test_a_whole_round_of_swarm(sofa, open_phone):
    host = sofa.host("open", "swarm", options={"reserve": 2, "piles": 4})
    room = sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(room.url), "Maya")
        sofa.start()
        while screen(page) != "result":
            with host.lock:
                fits = host.table.match.view(0).fits
            with contextlib.suppress(NotInTime):
                for fit in fits[:1]:
                    page.locator(".swarm:not(.paused) .held").nth(fit.play.slot).tap(timeout=500)
                    page.locator("button.pile").nth(fit.play.pile).tap(timeout=500)
        expect(page.locator("h1")).to_have_text("You win!")


@pytest.mark.slow
def test_after_a_dead_server_the_page_says_what_to_do_and_another_computer_gives_the_seat_back(
    sofa, open_phone
):
    host = sofa.host("me,open")
    guest = sofa.join("TV", watch=True)
    first, second = sofa.serve(guest), sofa.serve(host)
    with sofa.running():
        page = sit_down(open_phone(first.url), "Maya")
        sofa.start()
        expect(page.locator(".held")).to_have_count(7)
        hand = page.locator(".hand").inner_text()
        sofa.crash(guest)
        expect(page.locator(".banner")).to_contain_text("scan the code on another computer")
        page = open_phone(second.url)
        page.get_by_role("button", name="I am Maya").tap()
        expect(page.locator(".held")).to_have_count(7)
        assert page.locator(".hand").inner_text() == hand
