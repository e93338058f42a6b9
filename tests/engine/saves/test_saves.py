import dataclasses
import struct
import zlib

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bugbattle.cards.deck import COLORS, Card
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Draw, HouseRules, Setup
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine import saves
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.timeline import Timeline
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import file_format
from bugbattle.engine.saves.recorder import SNAPSHOT_EVERY
from bugbattle.engine.saves.records import StoredResult
from bugbattle.games import GAMES

PLAYERS = (saves.Player("Ann"), saves.Player("Dot", "normal"))
DECK = tuple(Card(color, "ant", 7, copies=8) for color in COLORS[:2])  # small, so that saves are


class Recording:
    """A match that is being saved, with the file's size after each entry."""

    def __init__(self, path, hands=9):
        self.path, self.rng = path, Rng(1)
        self.match = Match(CARDS, Setup(2, DECK, HouseRules(hands_to_win=hands)), 5)
        self.recorder = saves.Recorder.create(path, self.match, PLAYERS)
        self.sizes, self.hashes = [path.stat().st_size], [self.match.hash]

    def play(self, entries=1):
        for _ in range(entries):
            play(self.match, self.rng)
            self.recorder.played()
            self.sizes.append(self.path.stat().st_size)
            self.hashes.append(self.match.hash)
        return self


def play(match, rng):
    seat = match.waiting_for[0]
    match.play(seat, CARDS.bots["random"](match.rules, match.view(seat), rng))


@pytest.fixture
def recording(tmp_path):
    return Recording(tmp_path / "match.save")


def framed(*bodies):
    """A save, put together as docs/developers/save-format.md says and not as the game does."""
    packed = map(msgpack.packb, bodies)
    return b"BUGBATTLE SAVE\n" + b"".join(struct.pack(">II", len(b), zlib.crc32(b)) + b for b in packed)


def bodies_of(path):
    data, bodies = path.read_bytes()[15:], []
    while data:
        end = 8 + int.from_bytes(data[:4])
        bodies.append(msgpack.unpackb(data[8:end]))
        data = data[end:]
    return bodies


def check_opens_up_to(recording, damaged, first_bad_byte):
    entries = sum(size <= first_bad_byte for size in recording.sizes) - 1
    if entries < 0:
        with pytest.raises(UserError, match=damaged.name):
            saves.load(damaged, GAMES)
        return None
    save = saves.load(damaged, GAMES)
    assert (len(save.match.log), save.match.hash) == (entries, recording.hashes[entries])
    assert saves.peek(damaged, GAMES).entries == entries
    return save


# Damage


def test_a_save_cut_at_any_byte_opens_up_to_its_last_whole_entry(recording, tmp_path):
    data, cut = recording.play(6).path.read_bytes(), tmp_path / "cut.save"
    for size in range(len(data) + 1):
        cut.write_bytes(data[:size])
        if save := check_opens_up_to(recording, cut, size):
            assert (
                save.damage is None
                if size in recording.sizes
                else "cut.save: the save is cut" in str(save.damage)
            )


def test_a_flipped_byte_anywhere_is_noticed(recording, tmp_path):
    data, flipped = recording.play(6).path.read_bytes(), tmp_path / "flipped.save"
    for at in range(len(data)):
        flipped.write_bytes(data[:at] + bytes([data[at] ^ (1 << at % 8)]) + data[at + 1 :])
        if save := check_opens_up_to(recording, flipped, at):
            assert "flipped.save" in str(save.damage)


def test_zeros_at_the_end_are_damage(recording):
    path = recording.play(2).path
    path.write_bytes(path.read_bytes() + bytes(64))
    assert f"damaged at byte {recording.sizes[-1]}" in str(saves.load(path, GAMES).damage)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "seed": "of a new kind"}, "format 2 and needs a newer version"),
        ({"format": 0}, "format 0"),
        ({"game": "chess"}, "needs a newer version"),
        ({"rules_version": CARDS.rules_version + 1}, "needs a newer version"),
        ({"players": []}, "0 players for 2 seats"),
        ({"seed": 6}, "entry 0"),
    ],
)
def test_a_wrong_header_is_refused_with_its_cause(recording, change, cause):
    header, *rest = bodies_of(recording.play(2).path)
    recording.path.write_bytes(framed(header | change, *rest))
    with pytest.raises(UserError, match=f"match.save: .*{cause}"):
        saves.load(recording.path, GAMES)


@pytest.mark.parametrize(("data", "cause"), [(b"", "is empty"), (b'{"format": 1}', "not a Bug Battle save")])
def test_what_is_no_save_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "other").write_bytes(data)
    for path, words in ((tmp_path / "other", cause), (tmp_path / "none", "No such file"), (tmp_path, "")):
        with pytest.raises(UserError, match=f"{path.name}: .*{words}"):
            saves.load(path, GAMES)


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places_in(data[key])


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.randoms(use_true_random=False), st.sampled_from([None, -1, 0, 9, 2**62, 0.5, "", "x", [], {}, [[]]])
)
def test_nonsense_under_a_right_checksum_gives_a_mistake_or_a_saved_position(recording, dice, value):
    if not recording.match.log:
        recording.play(3).recorder.close()
    bodies, path = [*bodies_of(recording.path), ["undone", 2]], recording.path.with_stem("odd")
    holder, key = dice.choice(list(places_in(bodies)))
    holder[key] = value
    path.write_bytes(framed(*bodies))
    try:
        outcome = saves.load(path, GAMES)
    except UserError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert outcome.startswith(str(path))
    else:
        assert not outcome.match.log or outcome.match.hash in recording.hashes


# Nothing is overwritten


def test_a_new_save_never_replaces_a_file(recording):
    before = recording.path.read_bytes()
    with pytest.raises(UserError, match="never overwritten"):
        saves.check_unused(recording.path)
    assert Recording(recording.path).recorder.path.name == "match-2.save"
    assert recording.path.read_bytes() == before


@pytest.mark.parametrize("torn", [False, True])
def test_a_whole_save_is_appended_to_and_a_damaged_one_goes_on_in_a_copy(recording, torn):
    path = recording.play(4).path
    path.write_bytes(before := path.read_bytes()[: -1 if torn else None])
    save = saves.load(path, GAMES)
    recorder = saves.Recorder.resume(save)
    play(save.match, Rng(2))
    recorder.played()
    again = saves.load(recorder.path, GAMES)
    assert (again.match.hash, len(again.match.log), again.damage) == (save.match.hash, 5 - torn, None)
    assert path.read_bytes() == before if torn else path.read_bytes().startswith(before)
    assert recorder.path.name == ("match-2.save" if torn else "match.save")


def test_opening_a_save_and_making_no_move_leaves_it_as_it_was(recording):
    before = recording.play(2).path.read_bytes()
    saves.Recorder.resume(saves.load(recording.path, GAMES)).close()
    assert recording.path.read_bytes() == before


def test_two_games_that_go_on_with_one_save_each_keep_their_own_match(recording):
    save = saves.load(recording.play(2).path, GAMES)
    second = saves.Recorder.resume(save)
    recording.play(3)
    play(save.match, Rng(2))
    second.played()
    recording.play()
    assert saves.load(recording.path, GAMES).match.hash == recording.match.hash
    assert saves.load(second.path, GAMES).match.hash == save.match.hash


def test_a_save_that_is_deleted_during_its_match_comes_back_whole(recording):
    recording.play(2).path.unlink()
    assert saves.load(recording.play().path, GAMES).match.hash == recording.match.hash


# Records


def test_undo_takes_back_entries_their_snapshots_and_their_result(tmp_path):
    recording = Recording(tmp_path / "match.save", hands=1)
    mark = recording.play(2).match.bookmark()
    while not recording.match.result:
        recording.play()
    recording.recorder.close()
    assert saves.peek(recording.path, GAMES).result == StoredResult.of(recording.match.result)
    recording.match.go_back(mark)
    recording.recorder.undone()
    assert saves.load(recording.path, GAMES).match.hash == recording.hashes[2]
    assert (saves.peek(recording.path, GAMES).result, file_format.read(recording.path).snapshots) == (
        None,
        {},
    )
    assert saves.load(recording.play(2).path, GAMES).match.hash == recording.match.hash


def test_undo_keeps_the_snapshot_of_the_very_entry_that_it_goes_back_to(recording):
    mark = recording.play(3).match.bookmark()
    for _ in range(2):
        recording.recorder.close()  # which writes a snapshot
        recording.play()
    recording.match.go_back(mark)
    recording.recorder.undone()
    assert list(file_format.read(recording.path).snapshots) == [3]


def test_the_state_of_an_action_that_failed_halfway_is_not_kept(recording, monkeypatch):
    monkeypatch.setattr(
        recording.play(2).match.rules, "apply", lambda state, *_: 1 / len(state.pile.clear() or "")
    )
    with pytest.raises(ZeroDivisionError):
        recording.play()
    recording.recorder.close()
    assert file_format.read(recording.path).snapshots == {}
    assert saves.load(recording.path, GAMES).match.hash == recording.hashes[2]


# Corrected rules


class SkimmingRules(CardRules):
    """Rules under which every deal differs from today's."""

    def start(self, seed):
        return super().start(seed + 1)


class NoDrawingRules(CardRules):
    def refusal(self, state, seat, action):
        return "No drawing." if isinstance(action, Draw) else super().refusal(state, seat, action)


def corrected(rules):
    return {"cards": dataclasses.replace(CARDS, rules_version=CARDS.rules_version + 1, rules=rules)}


def test_a_log_that_a_correction_does_not_touch_still_plays_from_its_start(recording):
    save = saves.load(recording.play(5).path, corrected(CardRules))
    assert (save.match.hash, save.replayable, save.damage) == (recording.match.hash, True, None)


@pytest.mark.parametrize("closed", [True, False], ids=["closed", "killed"])
def test_a_save_from_older_rules_opens_from_its_snapshot_and_goes_on(recording, closed):
    recording.play(SNAPSHOT_EVERY + 3)
    if closed:
        recording.recorder.close()
    games = corrected(SkimmingRules)
    save = saves.load(recording.path, games)
    assert (save.match.hash, save.replayable, save.damage) == (recording.match.hash, False, None)
    assert Timeline(save.match).first == SNAPSHOT_EVERY + 3 * closed
    saves.branch(save, save.match, branch := recording.path.with_stem("branch"))
    assert saves.load(branch, games).match.hash == save.match.hash

    recorder = saves.Recorder.resume(save)
    play(save.match, Rng(2))
    recorder.played()
    recorder.close()
    assert saves.load(recording.path, games).match.hash == save.match.hash
    with pytest.raises(UserError, match="needs a newer version"):
        saves.load(recording.path, GAMES)


def test_moves_after_the_last_snapshot_that_are_no_longer_allowed_are_left_out(recording):
    recording.play(2).recorder.close()
    while recording.match.refusal(seat := recording.match.waiting_for[0], Draw()):
        recording.play()
    recording.match.play(seat, Draw())
    recording.recorder.played()
    games = corrected(NoDrawingRules)
    save = saves.load(recording.path, games)
    assert (save.match.hash, "rules have been corrected" in str(save.damage)) == (recording.hashes[-1], True)
    assert saves.load(saves.Recorder.resume(save).path, games).damage is None


# The timeline


def test_a_timeline_reaches_every_moment_in_any_order_and_in_few_steps(recording, monkeypatch):
    timeline = Timeline(recording.play(110).match)
    assert [moment.hash for moment in timeline] == recording.hashes
    steps, step = [], timeline.step
    monkeypatch.setattr(timeline, "step", lambda: steps.append(step()))
    Rng(3).shuffle(positions := list(range(111)))
    for position in positions:
        steps.clear()
        timeline.seek(position)
        assert (timeline.match.hash, len(steps) < 32) == (recording.hashes[position], True)
    assert plain(timeline.match.log) == plain(recording.match.log[: positions[-1]])
