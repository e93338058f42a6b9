"""Files that earlier versions wrote, which every later one must open whole. They are never made anew."""

import json
import shutil
from pathlib import Path

import pytest

from bugbattle.client.shell.settings import Settings
from bugbattle.engine import saves
from bugbattle.engine.codec import typed
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import file_format
from bugbattle.games import GAMES
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from bugbattle.session.session import Session
from bugbattle.war.mapping import map_errors, photos
from bugbattle.war.model.maps import read_map
from tests.support.fixtures import FIXTURES, as_json, lost

# Each release's folder has a saves.json: how that release read the saves beside it.
RECORDED = {
    f"{index.parent.name}/{name}": expected
    for index in sorted(FIXTURES.glob("*/saves.json"))
    for name, expected in json.loads(index.read_bytes()).items()
}


@pytest.mark.parametrize(
    ("name", "players", "entries", "winner"),
    [("cards-1.save", ["Player 1", "Dot", "Соня"], 86, 1), ("war-1.save", ["Player 1", "Dot"], 80, None)],
)
def test_a_save_opens_whole(name, players, entries, winner):
    save, contents = saves.load(FIXTURES / name, GAMES), file_format.read(FIXTURES / name)
    match = save.match
    assert (save.damage, [player.name for player in save.players], len(match.log)) == (None, players, entries)
    assert (match.result and match.result.winner) == winner
    assert lost(contents.header.setup, as_json(match.setup)) == []
    assert lost(contents.snapshots[entries].state, as_json(match.state)) == []


@pytest.mark.parametrize("name", RECORDED)
def test_a_save_replays_from_its_first_move_to_the_same_hashes(name):
    contents = file_format.read(FIXTURES / name)
    game = GAMES[contents.header.game]
    match = Match(game, game.read_setup(contents.header.setup), contents.header.seed)
    for record in contents.played:
        action = typed(record.action, game.action_type)
        assert match.check_as_leader(record.seat, action) is None
        match.play(record.seat, action)
        assert match.hash == record.hash
    result = match.result
    found = {"entries": len(match.log), "hash": match.hash, "winner": result and result.winner}
    assert found | {"over": result is not None} == RECORDED[name]


def test_every_save_of_a_release_is_in_its_index():
    found = {path.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("*/**/*.save")}
    assert found == set(RECORDED) != set()


@pytest.mark.parametrize("name", RECORDED)
def test_a_releases_save_opens_with_its_whole_setup_and_its_last_snapshot(name):
    save, contents = saves.load(FIXTURES / name, GAMES), file_format.read(FIXTURES / name)
    assert (save.damage, save.replayable, lost(contents.header.setup, as_json(save.match.setup))) == (
        None,
        True,
        [],
    )
    if snapshot := contents.snapshots.get(len(save.match.log)):
        assert lost(snapshot.state, as_json(save.match.state)) == []


@pytest.mark.parametrize("name", ["war-1.save", *(name for name in RECORDED if not RECORDED[name]["over"])])
def test_an_unfinished_match_can_be_played_on_and_saved_again(tmp_path, name):
    path = Path(shutil.copy(FIXTURES / name, tmp_path))
    session = Session.resume(path)
    match, rng = session.table.match, Rng(1)
    for _ in range(8):
        seat = match.waiting_for[0]
        if session.live:
            session.live.advance(session.live.pause_left(seat) + 1)
        assert session.act(seat, match.game.bots["random"](match.rules, match.view(seat), rng)) is None
    session.close()
    save = saves.load(path, GAMES)
    assert (save.match.hash, save.replayable, save.damage) == (match.hash, True, None)


def test_the_map_opens_whole_and_can_be_played():
    map_ = read_map(path := FIXTURES / "map-1.json")
    assert lost(json.loads(path.read_bytes()), as_json(map_)) == []
    assert (map_errors.faults(map_), photos.decode(map_.photo).size) == ([], (16, 12))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("settings-1.json", Settings),
        ("profiles-1.json", Profiles),
        ("0.1.0/profiles.json", Profiles),
        ("0.2.0/home/settings.json", Settings),
        ("0.2.0/home/profiles.json", Profiles),
    ],
)
def test_settings_and_profiles_open_whole(home, name, kind):
    home.mkdir()
    shutil.copy(FIXTURES / name, home)
    complaints = []
    opened = as_json(Store(Path(name).name, kind, complaints.append).value)
    assert (complaints, lost(json.loads((FIXTURES / name).read_bytes()), opened)) == ([], [])
