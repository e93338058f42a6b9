"""No move is lost to a full disk, a power cut or a wrong clock."""

import errno
import io
import os
import threading
from pathlib import Path

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.engine import saves
from bugbattle.engine.rng import Rng
from bugbattle.engine.system import disk_thread
from bugbattle.engine.system.files import write_atomically
from bugbattle.games import GAMES
from bugbattle.session.saving import save_folder
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest


class Disk:
    """Takes only `room` more bytes into appended files, and tears a write as a real disk does."""

    def __init__(self, monkeypatch):
        self.room = None
        disk, usual_open = self, Path.open

        class File(io.FileIO):
            def write(self, data):
                if disk.room == 0:
                    raise OSError(errno.ENOSPC, "No space left on device")
                count = super().write(data[: disk.room])
                disk.room = disk.room and disk.room - count
                return count

        def open_(path, mode="r", *args, **kwargs):
            return File(path, "a") if mode == "ab" else usual_open(path, mode, *args, **kwargs)

        monkeypatch.setattr(Path, "open", open_)


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


def begin(seed=1):
    return Session.offline(MatchPlan(CARDS, [SeatRequest(ME)] * 2, seed=seed), autosave=True)


def play(session, entries):
    match = session.table.match
    for _ in range(entries):
        seat = match.waiting_for[0]
        assert session.act(seat, CARDS.bots["normal"](match.rules, match.view(seat), Rng(0))) is None
    return session


def only_save():
    (path,) = save_folder.files()
    return saves.load(path, GAMES)


def notices(session):
    return [str(notice.text) for notice in iter(session.next_notice, None)]


@pytest.mark.parametrize("room", [0, 3, 20, 70])
def test_a_save_catches_up_with_the_next_move_after_the_disk_was_full(disk, room):
    session = play(begin(), 2)
    disk.room = room
    play(session, 8)
    assert session.autosave.path is None
    assert ["No space left" in notice for notice in notices(session)] == [True]
    disk.room = None
    play(session, 1)
    assert (only_save().hashes, only_save().damage) == (session.table.hashes, None)
    assert notices(session) == ["Saving works again, and no move was lost."]


def test_a_match_played_wholly_on_a_full_disk_is_saved_even_after_it_was_left(disk):
    play(begin(seed=2), 1).close()
    disk.room = 0
    session = play(begin(), 5)
    session.close()
    disk.room = None
    disk_thread.run_round()
    assert saves.load(save_folder.to_continue("cards").path, GAMES).hashes == session.table.hashes


def test_a_save_that_never_got_a_byte_does_not_count(disk):
    good = play(begin(), 2).autosave.path
    empty = good.with_name("cards-later.save")
    empty.touch()
    save_folder.note_played(empty)
    assert (save_folder.to_continue("cards").path, list(save_folder.files())) == (good, [good])
    disk.room = 0
    play(begin(seed=2), 3).close()  # its file is empty too, but this copy of the game has its moves
    assert sorted(save_folder.describe(path).entries for path in save_folder.files()) == [2, 3]


def left_behind(disk):
    session = play(begin(), 2)
    path, disk.room = session.autosave.path, 3
    play(session, 8).close()
    return path, session.table.hashes


def test_continue_takes_up_the_moves_that_could_not_be_written(disk):
    path, hashes = left_behind(disk)
    assert save_folder.to_continue("cards").entries == 10
    session = Session.resume(path)
    assert session.table.hashes == hashes
    assert ["No space left" in notice for notice in notices(session)] == [True]
    play(session, 1).close()
    disk.room = None
    disk_thread.run_round()
    assert only_save().hashes == session.table.hashes


def test_a_deleted_save_that_was_behind_does_not_come_back(disk):
    save_folder.delete(left_behind(disk)[0])
    disk.room = None
    disk_thread.run_round()
    assert save_folder.files() == {}


def test_two_matches_begun_on_a_full_disk_in_one_second_get_a_save_each(disk, monkeypatch):
    monkeypatch.setattr(save_folder, "new_path", lambda game: save_folder.folder() / "cards-1.save")
    disk.room = 0
    for seed in (1, 2):
        play(begin(seed), 2).close()
    disk.room = None
    disk_thread.run_round()
    assert sorted(saves.load(path, GAMES).match.seed for path in save_folder.files()) == [1, 2]


@pytest.mark.parametrize("resumed", [False, True])
def test_a_match_goes_on_when_the_folder_cannot_be_read(resumed, monkeypatch):
    def stat(path, usual=os.stat, **options):
        if save_folder.folder() in Path(path).parents:
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(path, **options)

    path = play(begin(), 2).autosave.path
    path.write_bytes(path.read_bytes()[:-1])  # a damaged save goes on under a new name
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", stat)
        session = play(Session.resume(path) if resumed else begin(), 2)
        assert any("Permission denied" in notice for notice in notices(session))
    disk_thread.run_round()
    assert saves.load(session.autosave.path, GAMES).hashes == session.table.hashes


def test_a_folder_that_could_not_be_made_is_made_later(home):
    home.write_text("a file in the folder's way")
    session = play(begin(), 3)
    home.unlink()
    disk_thread.run_round()
    assert only_save().hashes == session.table.hashes


def test_a_move_is_synced_without_being_asked_and_not_on_the_callers_thread(monkeypatch):
    session = begin()
    disk_thread.run_round()
    path, threads, synced = session.autosave.path, set(), threading.Event()

    def fsync(descriptor):
        threads.add(threading.current_thread())
        if os.path.samestat(os.fstat(descriptor), path.stat()) and len(only_save().hashes) == 3:
            synced.set()

    monkeypatch.setattr(os, "fsync", fsync)
    play(session, 3)
    assert synced.wait(60)
    assert threading.current_thread() not in threads


def test_a_replaced_file_is_synced_whole_before_it_is_renamed(tmp_path, monkeypatch):
    path, seen = tmp_path / "map.json", []
    path.write_bytes(b"old")
    disk_thread.run_round()
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, path.read_bytes())))
    write_atomically(path, b"newer")
    assert seen[0] == (5, b"old")


def test_continue_opens_the_match_played_last_whatever_the_files_dates_say():
    def last_played(session):
        path = session.autosave.path
        session.close()
        earliest = min(other.stat().st_mtime for other in save_folder.files())
        os.utime(path, (earliest - 86400,) * 2)  # the clock has been put back
        return path

    first, second = (last_played(play(begin(seed), 2)) for seed in (1, 2))
    assert list(save_folder.files()) == [second, first]
    Session.resume(first).close()
    assert save_folder.to_continue("cards").path == second  # merely opening a match is not playing it
    last_played(play(Session.resume(first), 1))
    assert save_folder.to_continue("cards").path == first


def test_continue_is_right_after_a_kill_too():
    play(begin(1), 2).close()
    killed = play(begin(2), 2).autosave.path
    os.utime(killed, (0, 0))
    assert save_folder.to_continue("cards").path == killed
