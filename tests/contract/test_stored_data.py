"""Stored data can grow, and what a release wrote keeps its hashes."""

import dataclasses
import json

import pytest
from msgspec import UNSET, UnsetType, defstruct

from bugbattle.cards import game as card_game
from bugbattle.cards import options as card_options
from bugbattle.cards.deck import Row
from bugbattle.cards.model import Draw, HouseRules, Setup
from bugbattle.cards.rules.rules import CardRules
from bugbattle.client.shell.settings import Settings
from bugbattle.endless import model as endless
from bugbattle.engine import saves
from bugbattle.engine.errors import FileError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.options import Option
from bugbattle.engine.saves import records
from bugbattle.games import GAMES
from bugbattle.profiles.players import Profiles
from bugbattle.session.saving.evenings import EveningRecord
from bugbattle.war.model.campaigns import Campaign
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.races import Race
from tests.support.fixtures import FIXTURES
from tests.support.schema import fields_of

CARD_SAVES = sorted(FIXTURES.rglob("*cards*.save"))
# Each release's folder has a fields.json, which `fields_of` made from that release's own code.
RELEASED = [json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob("*/fields.json"))]

HASHED = {
    f"{game.name}.{part}": getattr(game, f"{part}_type")
    for game in GAMES.values()
    for part in ("setup", "state", "action")
} | {"endless.state": endless.State}
NOT_HASHED = {
    "save.header": records.Header,
    "save.record": records.SaveRecord,
    "settings": Settings,
    "profiles": Profiles,
    "endless.move": endless.Move,
    "evening": EveningRecord,
    "deck.row": Row,
    "race": Race,
    "mission": MissionMap,
    "campaign": Campaign,
}


def breaks(released, roots):
    """How today's types would misread, or hash differently, what a release wrote."""
    today = {path: field for root, kind in roots.items() for path, field in fields_of(root, kind).items()}
    found = [f"{path} has changed" for path in released if today.get(path) != released[path]]
    old_structs = {path.rpartition(".")[0] for path in released}
    for path, field in today.items():
        if path in released or path.rpartition(".")[0] not in old_structs:
            continue
        left_out = field["default"] == "unset" or (field["omitted_at_default"] and field["index"] is None)
        if field["default"] == "required":
            found.append(f"{path} is new, and needs a default")
        elif path.startswith(tuple(HASHED)) and not left_out:
            found.append(f"{path} is new and hashed, so it must default to UNSET")
    return found


@pytest.mark.parametrize("released", RELEASED)
def test_released_fields_keep_their_names_places_and_defaults(released):
    assert breaks(released, HASHED | NOT_HASHED) == []


class DoubleDrawRules(CardRules):
    def apply(self, state, seat, action):
        events = super().apply(state, seat, action)
        if isinstance(action, Draw) and self.house.double_draw:
            events += super().apply(state, seat, action)
        return events


def with_a_new_house_rule(monkeypatch, default):
    """The card game after the steps that the manual gives for adding a house rule."""
    house = defstruct(
        "HouseRules", [("double_draw", bool | UnsetType, default)], bases=(HouseRules,), frozen=True
    )
    setup = defstruct("Setup", [("house", house)], bases=(Setup,), frozen=True)
    option = Option("double_draw", "Double draw", "Drawing takes two cards.", default=False)
    monkeypatch.setattr(card_game, "Setup", setup)
    monkeypatch.setattr(card_options, "HouseRules", house)
    monkeypatch.setattr(card_options, "OPTIONS", (*card_options.OPTIONS, option))
    return dataclasses.replace(card_game.CARDS, setup_type=setup, rules=DoubleDrawRules)


def test_with_a_new_house_rule_every_released_card_save_still_replays(monkeypatch):
    grown = with_a_new_house_rule(monkeypatch, UNSET)
    assert breaks(RELEASED[0], HASHED | NOT_HASHED | {"cards.setup": grown.setup_type}) == []
    assert len(CARD_SAVES) > 10
    for path in CARD_SAVES:
        save = saves.load(path, {"cards": grown})  # which checks the hash after every entry
        assert (save.replayable, save.damage, save.match.hash) == (True, None, save.hashes[-1])


def test_the_new_rule_changes_only_matches_that_switch_it_on(monkeypatch, tmp_path):
    before = Match(card_game.CARDS, card_game.CARDS.setup(2, 1, {}), 1).hash
    grown = with_a_new_house_rule(monkeypatch, UNSET)
    assert Match(grown, grown.setup(2, 1, {"double_draw": "off"}), 1).hash == before
    match = Match(grown, grown.setup(2, 1, {"double_draw": "on"}), 1)
    recorder = saves.Recorder.create(tmp_path / "new.save", match, (saves.Player("Ann"),) * 2)
    match.play(0, Draw())
    recorder.played()
    assert saves.load(recorder.path, {"cards": grown}).match.view(0).counts == (9, 7)


def test_a_new_house_rule_with_a_plain_default_would_break_them_and_is_caught(monkeypatch):
    grown = with_a_new_house_rule(monkeypatch, False)
    assert breaks(RELEASED[0], HASHED | NOT_HASHED | {"cards.setup": grown.setup_type}) == [
        "cards.setup.house.double_draw is new and hashed, so it must default to UNSET"
    ]
    with pytest.raises(FileError, match="entry 0 does not lead to the position that was saved"):
        saves.load(CARD_SAVES[0], {"cards": grown})


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("*.save")), ids=lambda path: path.stem)
def test_a_released_saves_one_winner_is_read_as_the_ranking_that_its_replay_gives(path):
    result = saves.load(path, GAMES).match.result
    assert saves.peek(path, GAMES).result == (result and records.StoredResult.of(result))
