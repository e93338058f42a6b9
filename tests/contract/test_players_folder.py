"""A player's folder as release 0.2.0 left it: every file in it opens whole, and can be used."""

import json
import shutil
import zlib

import pytest

from bugbattle.cards.deck import pictured
from bugbattle.cards.decks.library import DECKS, _standard_deck, standard_deck
from bugbattle.cards.learning import memory
from bugbattle.client.adults.records import file as records
from bugbattle.client.war.editor import drafts
from bugbattle.engine import languages
from bugbattle.engine.content import pictures
from bugbattle.engine.messages import content, figure, msg, plural
from bugbattle.language import switch_language
from bugbattle.profiles.stored_players import stored_players
from bugbattle.session.lan import connect
from bugbattle.session.saving import evenings
from bugbattle.session.table.seats import is_phone
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, find_mission
from bugbattle.war.mapping import photos
from bugbattle.war.model.races import RACES
from tests.support.fixtures import PLAYERS_FOLDER, as_json, lost


@pytest.fixture(autouse=True)
def _installed(home):
    shutil.copytree(PLAYERS_FOLDER, home)
    _standard_deck.cache_clear()  # other tests have their own French
    yield
    _standard_deck.cache_clear()


def written(pattern):
    (path,) = PLAYERS_FOLDER.glob(pattern)
    return json.loads(path.read_bytes())


@pytest.mark.parametrize(
    ("library", "name"), [(RACES, "drawn"), (MISSIONS, "leak"), (MISSIONS, "puzzle"), (CAMPAIGNS, "tour")]
)
def test_races_missions_and_campaigns_open_whole(library, name):
    opened = library.playable()[f"my/{name}"]
    assert lost(written(f"{library.noun}s/{name}.json"), as_json(opened)) == []


@pytest.mark.parametrize("name", ["my/leak", "my/puzzle", "my/tour/my-puzzle"])
def test_a_missions_solution_still_belongs_to_it_and_wins(name):
    mission = find_mission(name).mission
    assert [solutions.replay_fault(mission, solution) for solution in solutions.current(mission)] == [None]


def test_pictures_can_be_shown():
    cards = {card.species: card.picture for card in pictured(DECKS.find("my/drawn"))}
    snail, _, mayfly = RACES.find("my/drawn").bugs
    assert (cards["éphémère"], mayfly.picture) == ("moth", "moth")
    assert pictures.decode(cards["snail"]).size == pictures.decode(snail.picture).size == (12, 12)
    assert photos.decode(CAMPAIGNS.find("my/tour").picture).size == (16, 10)


def test_a_missions_draft_is_recovered():
    assert lost(written("drafts/*.json")["mission"], as_json(drafts.leftover().document.map)) == []


def test_a_learner_an_explorer_and_an_endless_run_go_on_where_they_were():
    maya, leo = map(stored_players().get, ("Maya", "Leo"))
    assert (memory.standing(maya, "bee").learned, maya.expedition.star_count) == (True, 8)
    run = leo.endless.run.replayed()
    assert (run.round, run.total) == (3, 964)


def test_gathered_records_open_whole(home):
    data = (home / "class.bugrecords").read_bytes()
    players = json.loads(zlib.decompress(data.split(b"\n", 2)[2]))
    assert list(players) == ["Leo", "Maya"]
    assert lost(players, as_json(records.load(home / "class.bugrecords"))) == []


def test_a_players_language_has_its_words_and_its_deck():
    switch_language(languages.named("fr_FR"))
    texts = msg("{name} has left.", name=content("bee")), plural("{n} point", "{n} points", 0), figure(1.5, 1)
    assert list(map(str, texts)) == ["abeille est partie.", "0 seul point", "1,5"]
    assert {card.species for card in standard_deck() if card.species_id == "bee"} == {"abeille"}


def test_an_evening_with_a_phone_is_hosted_again_with_its_points_chat_and_seats(party):
    ((record, _),) = evenings.latest(9)
    assert lost(written("evenings/*.json"), as_json(record)) == []
    (unfinished,) = connect.unfinished()
    host = party.host_again(unfinished.path)
    evening, seats = host.table.evening, host.table.seats
    assert (evening.outcomes, [line.text for line in evening.chat]) == (record.evening.outcomes, ["Hello"])
    assert (seats[0].peer, seats[1].name, is_phone(seats[1].peer)) == (host.link.me, "Maya", True)
