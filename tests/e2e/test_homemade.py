"""Homemade decks and races: from the player's folder into a match, a save and a LAN table."""

import shutil
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from bugbattle.cards.deck import COLORS, POWERS, Card, load_deck
from bugbattle.cards.decks.library import DECKS, standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import SWITCHES, HouseRules, Setup
from bugbattle.cli import main
from bugbattle.engine import saves
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.war.game import WAR
from bugbattle.war.model.races import RACES, Kind, Race, read_race

DECK, RACE = (Path(__file__).parent.parent / "fixtures" / name for name in ("deck-1.csv", "race-1.json"))
OWN = {"cards": {"deck": "my/deck-1", "hands_to_win": 1}, "war": {"races": "my/race-1", "round_limit": 2}}


@pytest.fixture
def stocked(home):
    for library, file in ((DECKS, DECK), (RACES, RACE)):
        library.folder.mkdir(parents=True)
        shutil.copy(file, library.folder)


def play_out(match, level, most=20_000):
    rng = Rng(1)
    for _ in range(most):
        if result := match.rules.sim_result(match.state):
            return result
        seat = match.waiting_for[0]
        match.play(seat, match.game.bots[level](match.rules, match.view(seat), rng))
    return None


def test_the_first_versions_deck_opens_whole():
    assert load_deck(DECK) == (
        *(Card(color, "ant", 3, copies=2) for color in ("red", "green", "blue")),
        *(Card(color, "bee", 6, copies=2) for color in ("red", "yellow")),
        Card("blue", "butterfly", 9, "reverse"),
        *(Card(color, "éphémère", 12, copies=3) for color in ("blue", "brown")),
        Card("black", "water strider", 18, "skip", 1),
        Card("orange", "ladybug", 24, "penalty", 2, copies=2),
        Card("green", "grasshopper", 36, "jump"),
        Card("green", "snail", copies=2),
        Card("black", "spider", power="hunter"),
        Card("gold", "dragonfly", power="king"),
    )


def test_the_first_versions_race_opens_whole():
    bugs = (
        Kind("pond snail", 4, 1, 6, 3, climb=False),
        Kind("flea", 9, 1, 1, 2, (30, 42), jump=True),
        Kind("mayfly", 10, 3, 2, 5, fly=True),
    )
    army = ("pond snail", "flea", "mayfly")
    assert read_race(RACE) == Race(1, "Pond Life", bugs, "Skate, leap and dive.", "meadow", army)


def test_every_file_in_the_folder_is_offered_or_reported(stocked):
    for name in ("broken.csv", "sheet.txt", ".~lock.sheet.ods#", ".DS_Store", "~$sheet.xlsx"):
        (DECKS.folder / name).write_text("species,colors\nant,pink")
    assert [str(choice.label) for choice in CARDS.options(2)[0].choices] == [
        "Standard",
        "Deck 1 (mine)",
        "Deutsch",
        "Español",
    ]
    broken, sheet = map(str, DECKS.faults())
    assert 'broken.csv, row 2: colors cannot be "pink"' in broken
    assert "sheet.txt: a deck must be saved as a .csv, .xlsx or .ods file" in sheet
    shutil.copy(DECK, DECKS.folder / "broken.csv")
    assert "my/broken" in DECKS.playable()


def test_a_copy_never_replaces_a_file():
    first, second = DECKS.copy("standard"), DECKS.copy("standard")
    assert first != second
    assert load_deck(second) == standard_deck()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (
            "cards --deck deck-1 --seats normal,normal,normal,normal",
            "4 players with 7 cards each need a deck of 29",
        ),
        ("cards --deck standart", 'did you mean "standard"?'),
        (f"cards --deck {'x' * 5000}", "there is no deck called"),
        ("war --rule races=wing,shel", 'did you mean "shell"?'),
    ],
    ids=["too few cards", "mistyped deck", "endless name", "mistyped race"],
)
def test_what_cannot_be_played_is_refused_with_the_reason(arguments, words, stocked, capsys):
    assert main(["sim", *arguments.split()]) == 2
    assert words in capsys.readouterr().err


def test_a_deck_in_which_nothing_can_match_is_refused(tmp_path):
    (path := tmp_path / "wordless.csv").write_text("species,colors,copies\nant,red blue,10")
    assert CARDS.setup(2, 1, {"deck": str(path)})
    with pytest.raises(UserError, match="no card of this deck could ever be played"):
        CARDS.setup(2, 1, {"deck": str(path), **CARDS.presets["math"].values})


@st.composite
def cards(draw):
    power = draw(st.sampled_from((None, None, None, *POWERS)))
    return Card(
        draw(st.sampled_from(COLORS)),
        draw(st.sampled_from(("ant", "bee", "fly", "moth", "wasp"))),
        draw(st.sampled_from((None, 1, 2, 7, 50, 999))),
        power,
        draw(st.integers(1, 9)) if power in ("penalty", "skip") else 0,
        draw(st.integers(1, 12)),
    )


@given(
    st.lists(cards(), min_size=3, max_size=8, unique_by=lambda card: card.name),
    st.integers(2, 4),
    st.sets(st.sampled_from(list(SWITCHES.values()))),
    st.sampled_from(["random", "easy", "normal"]),
)
def test_any_deck_that_is_accepted_plays_a_hand_to_its_end(deck, seats, off, level):
    setup = Setup(seats, tuple(deck), HouseRules(hand_size=5, **dict.fromkeys(off, False)))
    assume(not CARDS.setup_fault(setup))
    assert play_out(Match(CARDS, setup, 1), level)


def test_two_cards_that_only_follow_each_other_do_not_circle_for_ever():
    deck = Card("red", "ant", copies=2), Card("blue", "bee", power="reverse", copies=10)
    assert play_out(Match(CARDS, Setup(2, deck, HouseRules(hand_size=5)), 1), "random", most=1000)


def test_a_battle_carries_only_the_homemade_races_that_it_names(stocked):
    shipped, pond = tuple(RACES.shipped.values()), read_race(RACE)
    assert WAR.setup(2, 1, {}).races == shipped
    offered = WAR.setup(2, 1, {"own_races": "all"})
    assert offered.races == (*shipped, pond)
    assert max(offered.suggested) < len(shipped)
    seated = WAR.setup(2, 1, {"races": f"Wing, {RACE}", "own_races": "race-1"})
    assert [seated.races[race] for race in seated.suggested] == [RACES.shipped["wing"], pond]
    assert seated.races.count(pond) == 1


@pytest.mark.parametrize("game", OWN)
def test_a_guest_and_a_save_need_none_of_the_hosts_files(game, stocked, home, party, tmp_path):
    host = party.host(game=game, options=OWN[game], save=tmp_path / "own.save")
    for library in (DECKS, RACES):
        shutil.rmtree(library.folder)
    guest = party.join("Ben")
    party.start()
    party.play(entries=6)
    for match in (guest.table.match, saves.load(tmp_path / "own.save", GAMES).match):
        assert match.hash == host.table.match.hash
        assert (
            match.setup.deck == load_deck(DECK) if game == "cards" else read_race(RACE) in match.setup.races
        )


UNSOUND_CARDS = {
    "need a deck of 15": lambda s: replace(s, deck=s.deck[:2]),
    "needs a plain card": lambda s: replace(s, deck=tuple(card for card in s.deck if card.power)),
    "the same color and species": lambda s: replace(s, deck=s.deck + s.deck[:1]),
}
UNSOUND_WAR = {
    "2 to 8 players, not 1": lambda s: replace(s, map=replace(s.map, starts=s.map.starts[:1])),
    "dice must be from 1 to 10": lambda s: replace(s, dice=10**9),
    "cannot be fixed": lambda s: replace(s, rolls=(5,)),
    "one of the battle's races": lambda s: replace(s, suggested=(0, 9)),
    "a race needs at least one": lambda s: replace(s, races=(*s.races, Race(1, "None", ()))),
    "no such bug": lambda s: replace(s, races=(*s.races, replace(s.races[0], army=("yeti",)))),
    "costs 99": lambda s: replace(s, races=(*s.races, Race(1, "Dear", (Kind("ant", 1, 1, 1, 99),)))),
    "not where the map has them": lambda s: replace(s, sites=s.sites[1:]),
}


@pytest.mark.parametrize("words", UNSOUND_CARDS | UNSOUND_WAR)
def test_an_unsound_setup_from_a_peer_or_a_save_is_refused(words):
    game, spoil = (CARDS, UNSOUND_CARDS[words]) if words in UNSOUND_CARDS else (WAR, UNSOUND_WAR[words])
    setup = game.setup(2, 1, {})
    assert game.read_setup(plain(setup)) == setup
    with pytest.raises(UserError, match=words):
        game.read_setup(plain(spoil(setup)))


def test_a_save_with_an_unsound_setup_is_reported_by_name(tmp_path):
    match = Match(WAR, replace(WAR.setup(2, 1, {}), suggested=(0, 9)), 1)
    saves.Recorder.create(tmp_path / "odd.save", match, (saves.Player("A"), saves.Player("B"))).close()
    with pytest.raises(UserError, match=r"odd\.save.*one of the battle's races"):
        saves.load(tmp_path / "odd.save", GAMES)
