"""The species that are earned: in decks, as avatars, and in profiles."""

import re
from pathlib import Path

from bugbattle.client.adults.records.combining import combined
from bugbattle.client.cards.guide import FieldGuide, read_guide
from bugbattle.client.common.people.players import look_of, player_name
from bugbattle.client.common.people.seating import looks_of
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.content.pictures import shipped_species
from bugbattle.profiles.players import Profile, Profiles
from bugbattle.session.table.orders import PickAvatar
from bugbattle.session.table.seats import ALL_AVATARS, AVATARS, Seat, bugs_of
from tests.support.lobby import click, sees, show
from tools.scenes.species import DECK

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "makers" / "files.md"


def test_every_species_with_a_picture_is_an_avatar_and_is_in_the_guide_and_the_manual():
    listed = re.search(r"These species have pictures[^:]*: ([^.]*)\.", " ".join(MANUAL.read_text().split()))
    assert sorted(ALL_AVATARS) == sorted(shipped_species()) == sorted(read_guide())
    assert re.split(", | and ", listed[1]) == sorted(ALL_AVATARS)


def test_a_homemade_deck_gets_the_pages_of_its_species(driver):
    driver.window.push(FieldGuide(driver.window, DECK))
    click(driver, "Pill bug")
    sees(driver, "Not an insect")
    sees(driver, "14")


def test_the_picker_offers_only_what_this_player_has_earned(driver):
    profiles, name = driver.window.profiles.value, player_name(driver.window)
    profiles.of(name).earned = {"species:pill bug", "species:unicorn", "table:pond"}
    profiles.of("Ben").earned = {"species:snail"}
    driver.window.push(MainMenu(driver.window))
    click(driver, "Play Bug Battle", "Bug of seat 1")
    assert not driver.can_press("snail")
    click(driver, "pill bug", "Start")
    assert driver.screen.looks[0].species == look_of(name, profiles.peek(name)).species == "pill bug"
    assert profiles.peek(name).avatar_choices == (*AVATARS, "pill bug")


def test_a_seat_with_no_known_bug_gets_the_one_at_its_index():
    seats = [Seat(avatar="snail"), Seat(), Seat(avatar="unicorn")]
    assert bugs_of(seats) == ["snail", "ladybug", "grasshopper"]


def test_removing_a_seat_replaces_an_earned_avatar_as_older_releases_do(party):
    host = party.host("me,easy,easy")
    assert party.order(host, PickAvatar(0, "snail")) is None
    host.rearrange(seats=[0, 1])
    party.until(lambda: len(host.seats) == 2)
    assert [seat.avatar for seat in host.seats] == ["butterfly", "ladybug"]


def test_a_guest_brings_an_earned_avatar_and_has_it_again_after_a_seat_is_removed(driver, party):
    host, ben = party.host("me,open,easy"), party.join("Ben")
    driver.window.profiles.value.of("Ben").avatar = "snail"
    show(driver, party, ben)
    driver.wait_until(lambda: host.seats[1].avatar == "snail")
    host.rearrange(seats=[0, 1])
    driver.wait_until(lambda: [look.species for look in looks_of(host.seats)] == ["butterfly", "snail"])


def test_merging_and_gathering_unite_what_is_earned():
    one, other = Profile(earned={"species:snail"}), Profile(earned={"table:pond"})
    assert combined({"Ada": one}, {"Ada": other})["Ada"].earned == {"species:snail", "table:pond"}
    profiles = Profiles(players={"Ada": one, "Adda": other})
    profiles.move("Adda", "Ada")
    assert profiles.peek("Ada").earned == {"species:snail", "table:pond"}
