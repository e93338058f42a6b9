"""Windows will not rename, replace or delete a file that is open, and the disk thread opens files to sync."""

import os
import threading
from pathlib import Path

import pytest

from bugbattle.engine.saves.save_file import SaveFile
from bugbattle.engine.system import disk_thread, files


@pytest.fixture
def being_synced(tmp_path, monkeypatch):
    """A file that the disk thread has open, until whoever wants it has waited a while."""
    path = tmp_path / "match.save"
    path.write_bytes(b"old")
    began, test_over, is_open = threading.Event(), threading.Event(), threading.Event()

    def slow_sync(descriptor):
        if threading.current_thread() is not threading.main_thread() and not began.is_set():
            is_open.set()
            began.set()
            test_over.wait(0.3)
            is_open.clear()

    def as_on_windows(change):
        def refusing(*paths, **options):
            if is_open.is_set() and path in paths:
                raise PermissionError("the file is being used")
            return change(*paths, **options)

        return refusing

    disk_thread.run_round()
    monkeypatch.setattr(os, "fsync", slow_sync)
    if os.name != "nt":
        for name in ("rename", "replace", "unlink"):
            monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    disk_thread.sync_soon(path)
    assert began.wait(60)
    yield path
    test_over.set()


def test_replacing_a_file_waits_for_no_sync_and_leaves_only_its_folder_to_sync(tmp_path, monkeypatch):
    writer = threading.Thread(target=files.write_atomically, args=(tmp_path / "map.json", b"new"))
    disk_thread.run_round()
    opened, usual_open = [], os.open
    monkeypatch.setattr(os, "open", lambda path, mode: opened.append(path) or usual_open(path, mode))
    with disk_thread.between_syncs:
        writer.start()
        writer.join(20)
        assert not writer.is_alive()
    disk_thread.run_round()
    assert opened == [tmp_path]


def test_a_job_that_raises_is_reported_once_and_the_others_still_run(tmp_path, monkeypatch):
    failures, done = [], []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    disk_thread.schedule("bad", lambda: 1 / 0)
    disk_thread.schedule(tmp_path, lambda: done.append(1) or True)
    for _ in range(2):
        disk_thread.run_round()
    assert ([failure.exc_type for failure in failures], done) == ([ZeroDivisionError], [1])


def test_a_save_that_is_being_synced_can_be_moved(being_synced, tmp_path):
    (tmp_path / "finished").mkdir()
    SaveFile(being_synced, b"old").move_to(tmp_path / "finished")
    assert (tmp_path / "finished" / "match.save").read_bytes() == b"old"


def test_a_file_that_is_being_synced_can_be_deleted(being_synced):
    files.delete_file(being_synced)
    assert not being_synced.exists()
