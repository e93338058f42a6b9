"""Windows will not rename, replace or delete a file that is open, and the disk thread opens files to sync."""

import os
import threading
from pathlib import Path

import pytest

from bugbattle.engine import disk_thread, files
from bugbattle.engine.saves.save_file import SaveFile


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


def test_a_file_that_is_being_synced_can_be_replaced(being_synced):
    files.write_atomically(being_synced, b"new")
    assert being_synced.read_bytes() == b"new"


def test_a_save_that_is_being_synced_can_be_moved(being_synced, tmp_path):
    (tmp_path / "finished").mkdir()
    SaveFile(being_synced, b"old").move_to(tmp_path / "finished")
    assert (tmp_path / "finished" / "match.save").read_bytes() == b"old"


def test_a_file_that_is_being_synced_can_be_deleted(being_synced):
    files.delete_file(being_synced)
    assert not being_synced.exists()
