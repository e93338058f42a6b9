"""Phones at a table: their seats, their secrets, and their coming back."""

import json
import random
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bugbattle.cards.learning.learner import tries
from bugbattle.engine import languages
from bugbattle.session.table import permissions
from bugbattle.session.table.orders import (
    AnswerSeatRequest,
    FillSeat,
    FromPhone,
    HandOver,
    Kick,
    Pause,
    PhoneArrived,
    PhoneLost,
    Say,
)
from bugbattle.session.table.seats import OPEN


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("bugbattle.phones.room._RELOAD", 0)
    monkeypatch.setattr("bugbattle.phones.server.BURST", 10**6)  # these phones are faster than any thumb
    monkeypatch.setattr("bugbattle.session.lan.replication.replica.BURST", 10**6)
    monkeypatch.setattr("bugbattle.phones.server.MESSAGES_A_SECOND", 10**6)


def tap(phone):
    """One sensible tap at cards, made from the view alone."""
    view = phone.view
    if view["screen"] != "cards":
        return
    if held := next((held for held in view["hand"] if held["glows"] and not held["refusal"]), None):
        target = next((other["seat"] for other in view["others"] if other["canBeNamed"]), None)
        named = {"hunter": {"color": "red"}, "jump": {"target": target}}.get(held["face"]["power"], {})
        phone.move(type="lay", card=held["id"], entries=view["entries"], **named)
    elif button := next((each for each in view["buttons"] if not each["refusal"]), None):
        phone.move(**button["move"])


def play(sofa, host, phones, until):
    seen = {}

    def step():
        for phone in phones:
            if seen.get(phone) is not phone.view:
                seen[phone] = phone.view
                tap(phone)
        return until()

    sofa.until(step)


def cards_in(data):
    """The names of all the cards that a message shows or names."""
    if isinstance(data, dict):
        own = {f"{data['color']} {''.join(data['name']).lower()}"} if "colorName" in data else set()
        return own.union(*map(cards_in, data.values()))
    return set().union(*map(cards_in, data)) if isinstance(data, list) else {data}


def leaks(received, match, seat):
    """What these messages hold that a seat may not know, in the position that each one shows."""
    text, known, hashes = "".join(received), {}, []
    replayed = type(match)(match.game, match.setup, match.seed)
    for entry in (None, *match.log):
        if entry:
            replayed.play(entry.seat, entry.action)
        view = replayed.view(seat)
        tops = [view.table.top] if match.game.name == "cards" else [pile.top for pile in view.table.piles]
        known[len(replayed.log)] = {*view.hand, *tops}
        hashes += [replayed.hash, str(replayed.state.rng.state)]
    found = [secret for secret in (str(match.seed), *hashes) if secret in text]
    for view in map(json.loads, received):
        shown = {name for name in cards_in(view) if name in match.rules.cards}
        moments = [known[view["entries"]]] if "entries" in view else known.values()
        found += [] if any(shown <= moment for moment in moments) else [shown]
    return found


@pytest.mark.parametrize(
    "options", [{}, {"reserve": 4, "places": True, "hand_size": 5}], ids=["classic", "party"]
)
def test_in_a_whole_match_a_phone_is_sent_no_other_hand_no_pile_no_seed_and_no_hash(sofa, options):
    host = sofa.host("open,open,easy", options=options)
    host.arranger._seed = 2718281828
    guest = sofa.join("TV", watch=True)
    phones = [sofa.phone(sofa.serve(host), "Maya"), sofa.phone(sofa.serve(guest), "Leo")]
    sofa.start()
    play(sofa, host, phones, lambda: all(phone.view["screen"] == "result" for phone in phones))
    match = host.table.match
    assert [leaks(phone.received, match, seat) for seat, phone in enumerate(phones)] == [[], []]
    assert leaks(phones[0].received, match, 1)  # the measure finds a hand that is not the seat's
    assert leaks([f'{{"n": {match.seed}}}'], match, 0)
    assert all(update.views.keys() == {None} for update in sofa.updates[host])
    assert guest.table.hash == host.table.hash


def test_eight_phones_race_in_swarm_and_see_only_their_own_hands(sofa, monkeypatch):
    monkeypatch.setattr("bugbattle.session.live_play.LivePlay.pause_left", lambda self, seat: 0)
    monkeypatch.setattr("bugbattle.session.live_play.LivePlay.countdown_left", 0)
    host = sofa.host("open", "swarm", options={"reserve": 2}, grows=True)
    host.arranger._seed, room = 2718281828, sofa.serve(host)
    phones = [sofa.phone(room, f"Child {seat}") for seat in range(8)]
    ninth = sofa.connect(room, secret=room.gate.secret)
    ninth.send(do="join", name="Ninth")
    sofa.until(lambda: "no room" in ninth.view["refusal"])
    sofa.start()
    dice = random.Random(1)

    def race():
        phone = dice.choice(phones)
        if phone.view["screen"] == "swarm":
            slot, held = dice.choice([each for each in enumerate(phone.view["hand"]) if each[1]])
            pile = dice.randrange(4)
            phone.move(
                type="throw", slot=slot, card=held["id"], pile=pile, on=phone.view["piles"][pile]["id"]
            )
        return all(phone.view["screen"] == "result" for phone in phones)

    sofa.until(race)
    assert not any(leaks(phones[seat].received, host.table.match, seat) for seat in (0, 7))


@pytest.fixture
def table(sofa):
    """A match that has begun, with Maya's phone to play and Leo's beside it."""
    host = sofa.host("open,open", grace=60)
    room = sofa.serve(host)
    phones = sofa.phone(room, "Maya", "ant"), sofa.phone(room, "Leo")
    sofa.start()
    sofa.until(lambda: all(phone.view["screen"] == "cards" for phone in phones))
    return host, room, *phones


def test_a_phone_acts_only_for_its_own_seat_and_a_doubled_tap_counts_once(sofa, table):
    host, _, maya, leo = table
    leo.move(type="press", button="draw", entries=0)
    sofa.until(lambda: leo.view["notice"])
    assert not host.table.match.log
    for button in ("draw", "draw", "end"):
        maya.move(type="press", button=button, entries=0)
    maya.send(do="chat", text="Done")
    sofa.until(lambda: host.table.evening.chat)
    assert len(host.table.match.log) == 1


def test_a_bot_keeps_a_sleeping_phones_seat_after_the_grace_time_and_its_token_brings_it_back(sofa):
    host = sofa.host("open,me", grace=0)
    room = sofa.serve(host)
    maya = sofa.phone(room, "Maya")
    sofa.start()
    maya.close()
    sofa.until(lambda: host.table.match.log)
    assert host.table.seats[0].bot
    back = sofa.connect(room, token=maya.view["token"])
    sofa.until(lambda: not host.table.seats[0].bot and back.view["screen"] == "cards")
    assert back.view["me"]["name"] == "Maya"


def test_taking_a_sleeping_phones_name_shows_no_hand_until_the_host_agrees(sofa, table):
    host, room, maya, _ = table
    hand = maya.view["hand"]
    maya.close()
    sofa.until(lambda: host.table.missing)
    other = sofa.connect(room, secret=room.gate.secret)
    other.send(do="join", name="maya")
    sofa.until(lambda: "has been asked" in other.view.get("note", ""))
    assert '"hand"' not in "".join(other.received)
    (asker,) = (peer for peer, guest in host.table.guests.items() if guest.wanted_seat == 0)
    sofa.order(host, AnswerSeatRequest(asker, True))
    sofa.until(lambda: other.view.get("hand") == hand)


def test_when_its_computer_dies_a_player_gets_the_seat_back_at_another(sofa):
    host = sofa.host("me,open,open")
    guest = sofa.join("Ben")
    maya = sofa.phone(sofa.serve(guest), "Maya")
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "cards")
    hand = maya.view["hand"]
    sofa.crash(guest)
    sofa.until(lambda: host.link.lacks_majority)
    again = sofa.connect(room := sofa.serve(host), secret=room.gate.secret)
    assert (again.view["screen"], "Play on" in again.view["refusal"]) == ("closed", True)
    host.link.play_on()
    sofa.until(lambda: again.view.get("returning"))
    again.send(do="join", name=again.view["returning"][0]["name"])
    sofa.until(lambda: again.view["screen"] == "cards" and not host.table.seats[2].bot)
    assert [held["id"] for held in again.view["hand"]] == [held["id"] for held in hand]


def test_a_saved_match_is_hosted_again_and_its_phones_come_back_by_name(sofa, table):
    host, _, maya, _ = table
    tap(maya)
    sofa.until(lambda: host.table.match.log)
    path, hash_ = host.autosave.path, host.table.match.hash
    sofa.leave(host)
    room = sofa.serve(host := sofa.host_again(path))
    phones = [sofa.phone(room, name) for name in ("Leo", "Maya")]
    sofa.until(lambda: not host.table.missing)
    sofa.start(host)
    sofa.until(lambda: phones[1].view["screen"] == "cards")
    assert (host.table.match.hash, phones[1].view["myTurn"]) == (hash_, True)


def test_a_phone_can_leave_or_be_sent_away_and_is_never_the_host(sofa):
    host = sofa.host("open,open")
    room = sofa.serve(host)
    maya, leo = sofa.phone(room, "Maya"), sofa.phone(room, "Leo")
    assert "cannot be the host" in sofa.order(host, HandOver(host.table.seats[0].peer))
    maya.send(do="leave")
    sofa.order(host, Kick(host.table.seats[1].peer))
    sofa.until(lambda: (maya.view["screen"], leo.view["screen"]) == ("join", "closed"))
    sofa.until(lambda: all(seat.open for seat in host.table.seats))
    assert not host.table.queue


def test_a_computer_cannot_speak_for_anothers_phone(sofa, table):
    host, *_ = table
    other, phone = sofa.join("Eve", watch=True), host.table.seats[0].peer
    for order in (FromPhone(phone, Say("Hi")), PhoneLost(phone), PhoneArrived(phone, "Maya", "")):
        assert permissions.to_order(host.table, other.link.me, order)
    assert "not your seat" in str(other.act(0, sofa.choice(host, 0)))


def test_a_child_has_their_level_on_the_phone_and_a_miss_is_explained_and_noted(sofa):
    learner = sofa.profiles.value.add("Maya", child=True)
    learner.level = "table-7"
    host = sofa.host("open,me", options={"times": "7"})
    maya = sofa.phone(sofa.serve(host), "maya")
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "cards")
    playable = host.table.match.view(0).playable
    sums = [held for held in maya.view["hand"] if held["face"]["isSum"] and held["id"] not in playable]
    assert (sums[0]["glows"], sums[0]["refusal"]) == (None, None)
    maya.move(type="lay", card=sums[0]["id"], entries=0)
    sofa.until(lambda: maya.view["miss"] and len(maya.view["hand"]) == 8)
    assert (sum(maya.view["miss"]["sum"]["rows"]) % 7, tries(learner)) == (0, 1)


ODD = (
    st.none()
    | st.booleans()
    | st.integers(-3, 2**70)
    | st.text(max_size=8)
    | st.sampled_from(["red", "draw"])
)


@pytest.mark.parametrize("game", ["cards", "swarm"])
def test_no_move_of_a_modified_page_stops_the_table(sofa, game):
    host = sofa.host("open,easy", game)
    phone = sofa.phone(sofa.serve(host), "Eve")
    sofa.start()
    sofa.until(lambda: phone.view["screen"] == game)
    values = ODD | st.sampled_from([held["id"] for held in phone.view["hand"]]) | st.integers(0, 2)
    keys = ("card", "entries", "color", "target", "button", "slot", "pile", "on")

    @settings(max_examples=40, suppress_health_check=list(HealthCheck))
    @given(st.fixed_dictionaries(dict.fromkeys(keys, values)), st.sampled_from(keys), st.data())
    def send(odd, kept, data):
        held = phone.view["hand"][0]["id"]
        usual = {"card": held, "entries": 0, "button": "hint", "slot": 0, "pile": 0, "on": held}
        phone.move(type=data.draw(st.sampled_from(["lay", "press", "throw"])), **usual | {kept: odd[kept]})
        host.companion.tick()

    send()
    phone.send(do="chat", text="Done")
    sofa.until(lambda: host.table.evening.chat)
    assert host.link.failure is None


def test_a_phone_whose_seat_was_opened_while_it_slept_sits_down_again(sofa):
    host = sofa.host("open,open,easy", grace=60)
    maya = sofa.phone(room := sofa.serve(host), "Maya")
    maya.close()
    sofa.until(lambda: host.table.missing)
    sofa.order(host, FillSeat(0, OPEN))
    back = sofa.connect(room, token=maya.view["token"])
    sofa.until(lambda: back.view.get("me"))
    assert host.table.seats[0].name == "Maya"


def test_of_two_pages_that_claim_one_name_at_once_only_one_gets_it(sofa):
    host = sofa.host("open,open", grace=60)
    sofa.phone(room := sofa.serve(host), "Maya").close()
    sofa.until(lambda: host.table.missing)
    pages = [sofa.connect(room, secret=room.gate.secret) for _ in range(2)]
    for page in pages:
        page.send(do="join", name="Maya")
    while room._server.inbox.qsize() < 2:  # so that one tick takes both
        time.sleep(0.01)
    sofa.until(lambda: any(page.view.get("me") for page in pages))
    assert sorted(page.view["screen"] for page in pages) == ["join", "lobby"]


def test_the_hand_of_a_phone_that_has_left_is_shown_only_if_the_host_agrees(sofa, table):
    host, room, maya, _ = table
    maya.send(do="leave")
    sofa.until(lambda: host.table.seats[0].bot)
    other = sofa.connect(room, secret=room.gate.secret)
    other.send(do="join", name="Maya")
    sofa.until(lambda: "has been asked" in other.view.get("note", ""))
    assert '"hand"' not in "".join(other.received)


def test_one_address_cannot_use_up_the_tables_ids(sofa, monkeypatch):
    monkeypatch.setattr("bugbattle.phones.room._JOINS_BY_ONE", 2)
    host = sofa.host("open,open")
    room = sofa.serve(host)
    for name in ("Ada", "Bea"):
        sofa.phone(room, name).send(do="leave")
    page = sofa.connect(room, secret=room.gate.secret)
    page.send(do="join", name="Cy")
    sofa.until(lambda: "no room" in page.view["refusal"])
    assert len(host.table.served_by) == 2


def test_each_phone_reads_its_browsers_language_or_else_the_computers(sofa):
    languages.use("es")
    room = sofa.serve(sofa.host("open,open"))
    pages = [sofa.connect(room, wanted) for wanted in ("tlh, de-CH;q=0.9, en;q=0.8", "en-GB", "tlh", "")]
    assert [page.view["language"] for page in pages] == ["de", "en", "es", "es"]
    assert len({page.view["words"]["leave"] for page in pages}) == 3


def test_the_heading_comes_with_the_bug_of_whom_it_names(sofa, table):
    host, _, maya, leo = table
    assert (maya.view["subject"], leo.view["subject"]) == (None, maya.view["me"])
    play(sofa, host, [maya, leo], lambda: maya.view["screen"] == leo.view["screen"] == "result")
    winner = [maya, leo][host.table.match.result.winner].view["me"]
    assert maya.view["subject"] == leo.view["subject"] == winner


def test_a_phone_is_asked_for_no_move_in_a_pause_and_can_end_it(sofa, table):
    host, _, maya, leo = table
    sofa.order(host, Pause(True))
    sofa.until(lambda: "pause" in maya.view)
    assert (maya.view["heading"], maya.view["prompt"]) == ("Paused", "")
    leo.send(do="resume")
    sofa.until(lambda: maya.view["myTurn"])
    assert not host.table.paused_by


def test_who_is_out_sees_places_and_points_and_then_who_deals(sofa):
    options = {"reserve": 2, "places": True, "hand_size": 5, "hands_to_win": 2}
    host = sofa.host("open,open,open", options=options)
    room = sofa.serve(host)
    phones = [sofa.phone(room, name) for name in ("Maya", "Leo", "Zoe")]
    sofa.start()

    def scores(phone):
        return [(each["place"], each["score"]) for each in phone.view.get("standings") or ()]

    play(sofa, host, phones, lambda: any(map(scores, phones)))
    first = next(filter(scores, phones))
    assert scores(first)[0] == (1, "+3, now 3")
    assert (scores(first)[1][0], first.view["buttons"]) == (None, [])
    while not host.table.match.state.table.hand_over:
        seat, entries = host.table.match.waiting_for[0], len(host.table.match.log)
        host.act(seat, sofa.choice(host, seat))
        sofa.until(lambda entries=entries: len(host.table.match.log) > entries)
    sofa.until(lambda: "deals the next hand" in first.view["prompt"])
    assert scores(first) == [(1, "+3, now 3"), (2, "+2, now 2"), (3, "+1, now 1")]


def test_the_join_page_shows_bugs_in_the_colors_of_the_table(sofa):
    room = sofa.serve(sofa.host("open,easy", grows=True))
    maya = sofa.phone(room, "Maya", "ant")
    page = sofa.connect(room, secret=room.gate.secret)
    offered = {bug["id"]: bug["picture"] for bug in page.view["bugs"]}
    page.send(do="join", name="Leo", avatar="bee")
    sofa.until(lambda: page.view.get("me"))
    assert [offered["ant"], offered["bee"]] == [maya.view["me"]["picture"], page.view["me"]["picture"]]


def test_a_swarm_pile_says_the_color_that_was_named_for_it(sofa, monkeypatch):
    monkeypatch.setattr("bugbattle.session.live_play.LivePlay.countdown_left", 0)
    host = sofa.host("open,open", "swarm")
    room = sofa.serve(host)
    maya, _ = sofa.phone(room, "Maya"), sofa.phone(room, "Leo")
    sofa.start()
    sofa.until(lambda: maya.view["screen"] == "swarm")
    assert not maya.view["piles"][0]["named"]
    color = "red" if maya.view["piles"][0]["color"] == "blue" else "blue"
    room.controller_of(0).view.table.piles[0].color = color
    sofa.until(lambda: maya.view["piles"][0]["named"])
    symbol = {"red": "heart", "blue": "drop"}[color]
    assert maya.view["piles"][0]["named"] == {"color": color, "label": color.title(), "symbol": symbol}
