"""A battle played from phones."""

import contextlib
import json
import math

import pytest
from playwright.sync_api import TimeoutError as NotInTime
from playwright.sync_api import expect

from bugbattle.phones.controllers.war.moves import Point
from bugbattle.phones.controllers.war.pad import Pad
from bugbattle.war.geometry.projection import TILTED
from bugbattle.war.model.state import Answer, Buy, Move, Muster, Produce, Resign, Share
from tests.support.phone_page import press
from tests.support.war_phones import ask, at_position, duel, tap
from tests.support.war_positions import block
from tools.phones.browser import HOST

SEED = 2718281828
BOOK = block(380, 200, 600, 400, 30)
BRISK = {"map": "desk", "step": 60, "dice": 8, "round_limit": 6}


@pytest.fixture(autouse=True)
def _no_limits(monkeypatch):
    monkeypatch.setattr("bugbattle.phones.server.BURST", 10**6)  # these phones are faster than any thumb
    monkeypatch.setattr("bugbattle.session.lan.replication.replica.BURST", 10**6)


def seated(sofa, seats, options):
    host = sofa.host(seats, "war", options=options)
    host.arranger._seed, room = SEED, sofa.serve(host)
    return host, [sofa.phone(room, name) for name in ("Maya", "Leo", "Zoe")[: seats.count("open")]]


def play_out(sofa, phones):
    seen = {}

    def is_over():
        for phone in phones:
            if seen.get(phone) is not (view := phone.view):
                seen[phone] = view
                if move := tap(view):
                    phone.move(**move)
        return all(phone.view["screen"] == "result" for phone in phones)

    sofa.until(is_over)


def secrets_in(received, match):
    """The seed, and any hash or state of the dice, from which later throws follow."""
    replayed, secrets = type(match)(match.game, match.setup, match.seed), [str(match.seed)]
    for entry in match.log:
        replayed.play(entry.seat, entry.action)
        secrets += [replayed.hash, str(replayed.state.rng.state)]
    text = "".join(received)
    return [secret for secret in (*secrets, "obstacles", "corners") if secret in text]


def actions(host, kind):
    return [entry.action for entry in host.table.match.log if isinstance(entry.action, kind)]


def test_a_whole_battle_is_played_from_phones_which_are_sent_no_secret(sofa):
    host, phones = seated(sofa, "open,open", BRISK)
    sofa.start()
    play_out(sofa, phones)
    match = host.table.match
    assert all(actions(host, kind) for kind in (Muster, Produce, Buy, Move, Answer, Share))
    assert [secrets_in(phone.received, match) for phone in phones] == [[], []]
    assert secrets_in([match.hash], match)
    assert all(update.views.keys() == {None} for update in sofa.updates[host])


@pytest.mark.parametrize(
    ("seats", "options"),
    [("open,open,easy", {"cake": True, "round_limit": 2}), ("open", {"mission": "puzzle-01"})],
    ids=["cake", "mission"],
)
def test_cake_and_missions_are_played_to_their_end(sofa, monkeypatch, seats, options):
    monkeypatch.setattr("tests.support.lan_party.SHORT", {})
    host, phones = seated(sofa, seats, options)
    sofa.start()
    play_out(sofa, phones)
    assert actions(host, Move)


def test_what_a_rival_is_sent_does_not_depend_on_a_secret_army(sofa):
    def sent_to_leo(race):
        host, (maya, leo) = seated(sofa, "open,open", BRISK)
        sofa.start(host)
        sofa.until(lambda: maya.view["screen"] == leo.view["screen"] == "war")
        maya.move(type="race", race=race)
        sofa.until(lambda: maya.view["races"][race]["isChosen"])
        maya.move(**maya.view["buttons"][0]["move"])
        sofa.until(lambda: leo.view["buttons"][0]["move"]["entries"] == 1)
        assert actions(host, Muster)[0].race == race
        sofa.leave(host)
        return [
            [
                view | {"token": "", "secret": ""}
                for view in map(json.loads, phone.received)
                if view["screen"] == "war"
            ]
            for phone in (maya, leo)
        ]

    (maya, leo), (other_maya, other_leo) = sent_to_leo(0), sent_to_leo(1)
    assert leo == other_leo
    assert maya != other_maya


def test_the_usual_places_keep_what_was_bought(sofa):
    _, (maya, _) = seated(sofa, "open,open", BRISK)
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "war")
    kind = next(kind for kind in maya.view["roster"] if kind["count"])
    bought = ask(sofa, maya, **kind["steps"][0]["move"])["roster"]
    ask(sofa, maya, type="place", recruit=0, x=0.4, y=0)
    view = ask(sofa, maya, **maya.view["again"]["move"])
    assert (view["roster"], view["recruits"][0]["at"]) == (bought, [0, 0])


def test_a_tap_on_a_race_loses_no_army_and_ready_made_starts_again(sofa):
    _, (maya, _) = seated(sofa, "open,open", BRISK)
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "war")
    usual, races = maya.view["roster"], sorted(maya.view["races"], key=lambda race: race["isChosen"])
    bought = ask(sofa, maya, **next(kind for kind in usual if kind["count"])["steps"][0]["move"])["roster"]
    maya.move(**races[-1]["move"])
    assert ask(sofa, maya, **races[0]["move"])["roster"] != bought
    assert ask(sofa, maya, **races[-1]["move"])["roster"] == bought
    assert ask(sofa, maya, **maya.view["readyMade"]["move"])["roster"] == usual


def test_the_race_of_the_lobby_comes_with_an_army_that_can_be_changed_and_placed(sofa):
    host, (maya, _) = seated(sofa, "open,open", BRISK)
    race = (maya.view["options"][0]["value"] + 1) % 4
    maya.send(do="pick", option="race", value=race)
    sofa.until(lambda: maya.view["options"][0]["value"] == race)
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "war")
    kind = next(kind for kind in maya.view["roster"] if kind["count"])
    fewer, more = (step["move"] for step in kind["steps"])
    assert "and you have" in ask(sofa, maya, **more)["notice"]["text"]
    size = len(maya.view["recruits"])
    assert len(ask(sofa, maya, **fewer)["recruits"]) == size - 1
    assert "within 150 mm" in ask(sofa, maya, type="place", recruit=0, x=1.2, y=0)["notice"]["text"]
    ask(sofa, maya, type="place", recruit=0, x=0.4, y=0)
    ask(sofa, maya, **maya.view["buttons"][0]["move"])
    muster = next(entry.action for entry in host.table.match.log if entry.seat == 0)
    home = host.table.setup.sites[-2]
    assert (muster.race, len(muster.army)) == (race, size - 1)
    assert (muster.army[0].x, muster.army[0].y) == (home.x + 60, home.y)


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-0.3, 0.4)])
def test_a_direction_on_the_pad_is_that_direction_on_the_big_screen(way):
    pad = Pad((0, 0), 200)
    at = pad.to_map(*way)
    assert math.atan2(*TILTED.to_plane(*at)) == pytest.approx(math.atan2(*way))
    assert math.hypot(*at) == pytest.approx(200 * math.hypot(*way))
    assert pad.to_pad(*at) == way


def test_the_move_is_the_one_whose_forecast_was_shown(sofa):
    host, room, (maya, _) = at_position(sofa, duel(a=("ant", 0, 300, 300), b=("ant", 1, 900, 600)))
    ask(sofa, maya, type="bug", bug=0)
    earlier = ask(sofa, maya, type="point", x=0.2, y=0)["buttons"][1]["move"]
    latest = ask(sofa, maya, type="point", x=0.8, y=0)["buttons"][1]["move"]
    previewed = room.controller_of(0).steering.forecast.preview.action
    assert "route has changed" in ask(sofa, maya, **earlier)["notice"]["text"]
    maya.move(**latest)
    ask(sofa, maya, **latest)  # a doubled tap
    sofa.settle()
    assert actions(host, Move) == [previewed]
    assert previewed.end.x == 300 + 0.8 * host.table.match.rules.mobilities[0].reach


def test_a_search_that_runs_out_of_time_goes_on_for_the_latest_aim_and_climbs_a_book(sofa, monkeypatch):
    monkeypatch.setattr("bugbattle.phones.controllers.war.controller._SLICE", 0)
    _, room, (maya, _) = at_position(sofa, duel(BOOK, a=("ant", 0, 300, 300), b=("ant", 1, 900, 600)))
    ask(sofa, maya, type="bug", bug=0)
    controller = room.controller_of(0)
    for x in (-0.5, 0.1, 0.6):
        controller.handle(Point(x, 0))
    assert controller.work()
    while controller.work():
        pass
    assert controller.steering.forecast.number == 0
    assert controller.steering.forecast.preview.stop.level == 30


def test_a_route_can_have_a_waypoint_and_end_on_a_wall(sofa):
    position = duel(BOOK, sticky=True, a=("ant", 0, 300, 300), b=("ant", 1, 900, 600))
    host, _, (maya, _) = at_position(sofa, position)
    waypoint = ask(sofa, maya, type="bug", bug=0)["aim"]["more"][0]["move"]
    ask(sofa, maya, type="point", x=-1.2, y=0)
    assert "A waypoint must be" in ask(sofa, maya, **waypoint)["notice"]["text"]
    ask(sofa, maya, type="point", x=-0.1, y=0)
    higher = ask(sofa, maya, **waypoint)["aim"]["cling"]["steps"][1]["move"]
    ask(sofa, maya, **higher)
    ask(sofa, maya, **ask(sofa, maya, type="point", x=0.6, y=0)["buttons"][1]["move"])
    (move,) = actions(host, Move)
    assert (move.route[0].x, move.end.level, move.end.foot) == (280, 10, 0)


def test_the_aim_snaps_to_an_enemy_whose_owner_is_asked_only_about_a_bug_that_passes(sofa):
    position = duel(
        a=("ant", 0, 300, 300), b=("ant", 0, 300, 500), c=("ant", 1, 400, 300), d=("ant", 1, 370, 500)
    )
    host, _, (maya, leo) = at_position(sofa, position)
    ask(sofa, maya, type="bug", bug=0)
    sofa.until(lambda: maya.view["aim"]["marks"][0]["inReach"])
    x, y = maya.view["aim"]["marks"][0]["at"]
    view = ask(sofa, maya, type="point", x=x + 0.05, y=y)
    assert view["aim"]["marks"][0]["isChosen"]
    assert view["aim"]["forecast"]["title"].startswith("Attack")
    maya.move(**view["buttons"][1]["move"])
    sofa.until(lambda: maya.view["tiles"][0]["done"] == "sword")
    assert "had its turn" in ask(sofa, maya, type="bug", bug=0)["notice"]["text"]
    ask(sofa, maya, type="bug", bug=1)
    view = ask(sofa, maya, type="point", x=0.95, y=0)
    assert "can intercept" in view["aim"]["forecast"]["text"]
    view = ask(sofa, maya, **view["buttons"][1]["move"])
    assert view["heading"] == "Attack?"
    maya.move(**view["buttons"][0]["move"])
    sofa.until(lambda: leo.view["heading"] == "Intercept?")
    ask(sofa, leo, **leo.view["buttons"][1]["move"])
    assert [answer.fight for answer in actions(host, Answer)] == [True, False, True]


def test_damage_is_shared_out_as_the_player_says(sofa):
    position = duel(a=("ant", 0, 300, 300), b=("ant", 1, 341, 280), c=("ant", 1, 341, 330))
    host, _, (maya, _) = at_position(sofa, position)
    ask(sofa, maya, type="bug", bug=0)
    maya.move(**ask(sofa, maya, type="target", mark="bug-1")["buttons"][1]["move"])
    sofa.until(lambda: maya.view["tiles"][0]["done"])
    maya.move(**maya.view["buttons"][0]["move"])
    sofa.until(lambda: actions(host, Share))  # Leo has no choice, so he is not asked
    sofa.until(lambda: maya.view["resign"]["move"]["entries"] == len(host.table.match.log))
    opponents = maya.view["fighters"][0]["opponents"]
    spared, struck = sorted(opponents, key=lambda each: each["count"])
    assert "Take a point back" in ask(sofa, maya, **spared["steps"][1]["move"])["notice"]["text"]
    for _ in range(struck["count"]):
        ask(sofa, maya, **struck["steps"][0]["move"])
        ask(sofa, maya, **spared["steps"][1]["move"])
    maya.move(**maya.view["buttons"][1]["move"])
    sofa.until(lambda: len(actions(host, Share)) == 2)
    assert [bug.id for bug in host.table.match.state.battle.army(1)] == [struck["steps"][0]["move"]["target"]]


def test_moves_that_fit_no_view_change_nothing_and_a_player_can_resign(sofa):
    host, _, (maya, leo) = at_position(sofa, duel(a=("ant", 0, 300, 300), b=("ant", 1, 900, 600)))
    ask(sofa, maya, type="bug", bug=0)
    for move in (
        {"type": "target", "mark": "nowhere"},
        {"type": "point", "x": 1e9, "y": 0},
        {"type": "way", "mode": "fly"},
        {"type": "cling", "level": 20},
        {"type": "base", "base": 99},
        {"type": "buy", "offer": -1, "entries": 0},
        {"type": "press", "button": "end", "entries": 7},
    ):
        maya.move(**move)
    assert ask(sofa, maya, type="bug", bug=1)["notice"]["text"] == "That is not one of your bugs."
    assert ask(sofa, leo, type="bug", bug=1)["notice"]["text"] == "It is not your turn."
    assert ask(sofa, leo, **leo.view["resign"]["move"])["screen"] == "result"
    assert [entry.action for entry in host.table.match.log] == [Resign()]


def drag(page, start, *points):
    """Playwright can only tap."""
    session = page.context.new_cdp_session(page)
    for kind, touches in (("Start", [start]), *(("Move", [at]) for at in points), ("End", [])):
        session.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in touches]},
        )


def touch_on(page):
    """One sensible tap."""
    for choice in (
        ".sheet .choices .wide >> nth=0",
        ".offer:not(.refused)",
        "footer .primary",
        ".targets:not(:has([aria-pressed=true])) .chip",
        ".tiles:not(:has(.bug.chosen)) button:not(.refused, .chosen, :has(.done))",
        ".war:not(:has(.pad), :has(.offer)) footer .wide:not(.refused)",
        ".war:has(.forecast b, .base.chosen .done) footer:has(.refused) .wide:not(.refused)",
    ):
        if page.locator(choice).count():
            with contextlib.suppress(NotInTime):
                page.locator(choice).first.tap(timeout=500)
            return


@pytest.mark.slow
def test_a_whole_battle_by_touch(sofa, open_phone):
    host = sofa.host("open,easy", "war", options=BRISK | {"round_limit": 3, "budget": 8})
    room, aims = sofa.serve(host), []
    with sofa.running():
        page = open_phone("about:blank")
        page.on(
            "websocket",
            lambda socket: socket.on("framesent", lambda text: '"point"' in text and aims.append(text)),
        )
        page.goto(room.url.replace("127.0.0.1", HOST))
        page.get_by_placeholder("Your name").fill("Maya")
        page.get_by_role("button", name="Join").tap()
        press(page.locator(".option .chip").first)
        expect(page.locator(".option .chip").first).to_have_attribute("aria-pressed", "true")
        sofa.start()
        press(page.get_by_role("button", name="Ready", exact=True))
        press(page.locator(".tile.bug:not(.refused)").first)
        expect(page.locator(".pad")).to_be_visible()
        began = page.evaluate("performance.now()")
        drag(page, (100, 300), *((100 + 2 * step, 300) for step in range(1, 40)))
        expect(page.locator(".forecast")).to_contain_text("steps")
        assert 1 < len(aims) <= 2 + (page.evaluate("performance.now()") - began) / 80
        sofa.until(lambda: touch_on(page) or page.locator("main").get_attribute("data-screen") == "result")
    assert host.table.match.state.battle.races[0] == 0
    assert any(entry.seat == 0 and isinstance(entry.action, Move) for entry in host.table.match.log)
