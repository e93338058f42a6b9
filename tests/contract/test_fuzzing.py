"""Each reader gives something that can be used, or a UserError, for any damage to a good file."""

import contextlib
import io
import shutil
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bugbattle.cards.decks import library
from bugbattle.cards.decks.files import deck_bytes
from bugbattle.client.adults.records import file as records
from bugbattle.client.adults.records.combining import combined
from bugbattle.client.adults.records.report import write_report
from bugbattle.client.shell.settings import Settings
from bugbattle.client.war.editor import drafts
from bugbattle.engine import languages
from bugbattle.engine.codec import pack, unpack
from bugbattle.engine.content import drawings
from bugbattle.engine.content.name_lists import read_names
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.messages import content, figure, msg, plural
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import file_format
from bugbattle.file_kinds import kind_of
from bugbattle.games import GAMES
from bugbattle.profiles.store import Store
from bugbattle.profiles.stored_players import stored_players
from bugbattle.session.lan import connect
from bugbattle.session.saving import evenings
from bugbattle.war.campaign import problems
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, stops_of
from bugbattle.war.model.races import read_race
from tests.support.fixtures import PLAYERS_FOLDER
from tests.support.fuzzing import altered, altered_json, fuzz, reworded, spliced

SAMPLES = Path(__file__).parents[1] / "samples"


def use_mission(path):
    mission = MISSIONS.find(str(path))
    return [str(problem) for problem in problems.review(mission) + problems.solution_problems(mission)]


def use_players(players, folder):
    write_report(players, folder / "report.csv")
    for profile in combined(players, players).values():
        profile.expedition.gifts()
        profile.endless.run.replayed()


def use_catalog(_):
    languages.use("fr")
    counted = (plural("{n} point", "{n} points", count) for count in (0, 1, 2, 1000))
    return "".join(
        map(str, (msg("{name} has left.", name=content("bee")), figure(1.5, 1), *counted))
    ).encode()


def use_draft(_):
    found = drafts.leftover()
    return found and problems.errors_of(found.document.map)


READERS = {
    "missions/puzzle.json": use_mission,
    "missions/leak.json": lambda path: MISSIONS.find(str(path)),
    "campaigns/tour.json": lambda path: stops_of("tour", CAMPAIGNS.find(str(path))),
    "races/drawn.json": lambda path: pack(read_race(path)),
    "decks/drawn.csv": lambda path: deck_bytes(library.DECKS.find(str(path))),
    "drafts/*.json": use_draft,
    "profiles.json": lambda path: use_players(stored_players(), path.parent),
    "class.bugrecords": lambda path: use_players(records.load(path), path.parent),
    "settings.json": lambda path: Store(path.name, Settings, str).value,
    "evenings/*.json": lambda _: [each.record.evening.standings for each in evenings.latest(1)],
    "saves/order.txt": lambda _: connect.unfinished(),
    "languages/fr.po": use_catalog,
    "languages/fr.csv": lambda path: pack(library.translated_deck(path)),
}


def in_zip(data):
    """The archive with one part damaged, under a right checksum."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}

    def zipped(changes):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as target:
            for name, part in (parts | changes).items():
                target.writestr(name, part)
        return file.getvalue()

    changes = (
        st.fixed_dictionaries({name: reworded(part)}) for name, part in parts.items() if ".xml" in name
    )
    return st.one_of(*changes).map(zipped)


def damaged(path):
    data = path.read_bytes()
    match path.suffix:
        case ".json":
            return altered_json(data) | spliced(data)
        case ".po" | ".csv":
            return reworded(data) | spliced(data)
        case ".xlsx" | ".ods":
            return in_zip(data) | spliced(data)
        case records.SUFFIX:
            *head, body = data.split(b"\n", 2)
            inside = altered_json(zlib.decompress(body)).map(zlib.compress)
            return inside.map(lambda body: b"\n".join([*head, body])) | spliced(data)
    return spliced(data)


def check_reader(path, read, examples):
    def attempt(reader):
        try:
            reader(path)
        except UserError as error:
            assert str(error).encode()  # noqa: PT017 - a refusal is allowed, not required

    @fuzz(examples)
    @given(damaged(path))
    def read_damaged(data):
        path.write_bytes(data)
        attempt(kind_of)
        attempt(read)

    read(path)  # the file itself is good
    read_damaged()


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_in_the_players_folder_is_used_or_refused(home, name):
    shutil.copytree(PLAYERS_FOLDER, home)
    check_reader(next(home.glob(name)), READERS[name], 40)


@pytest.mark.parametrize("name", ["class.xlsx", "class.ods"])
def test_a_damaged_workbook_is_read_or_refused(tmp_path, name):
    check_reader(Path(shutil.copy(SAMPLES / name, tmp_path)), lambda path: library.DECKS.find(str(path)), 30)


def test_a_damaged_class_list_is_read_or_refused(tmp_path):
    (path := tmp_path / "class.csv").write_bytes("No;First name;Surname\n1;Zoë;Ng\n2;Leo;Park\n".encode())
    check_reader(path, read_names, 40)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".gif", ".bmp", ".tiff", ".heic"])
def test_a_damaged_picture_is_read_or_refused(tmp_path, suffix):
    path = tmp_path / f"drawing{suffix}"
    if suffix == ".heic":
        shutil.copy(SAMPLES / "turned.heic", path)
    else:
        Image.radial_gradient("L").resize((12, 9)).save(path)
    check_reader(path, lambda path: drawings.from_file(path, drawings.Treatment()), 15)


@pytest.mark.parametrize(
    "name",
    ["cards-party-teams-unfinished", "cards-times-unfinished", "swarm", "war-cake", "war-puzzle-unfinished"],
)
def test_an_altered_setup_from_a_save_or_a_peer_is_played_or_refused(name):
    header = file_format.read(PLAYERS_FOLDER.parent / f"{name}.save").header
    game = GAMES[header.game]

    @fuzz(30)
    @given(altered(header.setup))
    def play(data):
        packed, setup = b"", None
        with contextlib.suppress(OverflowError, UnicodeError):  # then msgpack cannot carry it
            packed = pack(data)
        with contextlib.suppress(UserError):
            setup = game.read_setup(unpack(packed, object))
        if setup:
            match, rng = Match(game, setup, 1), Rng(1)
            while match.waiting_for and len(match.log) < 4:
                seat = match.waiting_for[0]
                match.play(seat, game.bots["random"](match.public_rules, match.view(seat), rng))
            assert match.hash

    play()
