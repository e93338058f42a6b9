"""Saves: `file_format` has their bytes, `recorder` writes them, and `loader` opens them."""

from bugbattle.engine.saves.loader import Save, Summary, load, peek
from bugbattle.engine.saves.recorder import Recorder, branch, check_unused
from bugbattle.engine.saves.records import Player
from bugbattle.engine.saves.save_file import delete, is_behind, unused_beside

__all__ = [
    "Player",
    "Recorder",
    "Save",
    "Summary",
    "branch",
    "check_unused",
    "delete",
    "is_behind",
    "load",
    "peek",
    "unused_beside",
]
