"""What a folder holds, read in small steps so that a huge one freezes no frame."""

import bisect
import contextlib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bugbattle.engine.errors import os_cause


class Entry(NamedTuple):
    """Entries sort as they are shown: folders first, and "photo 9" before "photo 10"."""

    is_file: bool
    order: str
    name: str


class FolderListing:
    def __init__(self, folder: Path, suffixes: Sequence[str]) -> None:
        self.folder = folder
        self.entries: list[Entry] = []
        self.fault = ""  # why the folder cannot be read, in the system's words
        self.done = False
        self.steps = self._read(tuple(suffix.lower() for suffix in suffixes))

    def _read(self, suffixes: tuple[str, ...]) -> Iterator[None]:
        try:
            with os.scandir(self.folder) as found:
                for each in found:
                    with contextlib.suppress(OSError):  # such as a link that leads to itself
                        self._take(each, suffixes)
                    yield
        except FileNotFoundError:
            pass  # the player's own folders are made by the first save
        except OSError as error:
            self.fault = os_cause(error)
        self.done = True

    def _take(self, found: os.DirEntry[str], suffixes: tuple[str, ...]) -> None:
        name = found.name.casefold()
        if (found.is_dir() or (name.endswith(suffixes) and found.is_file())) and not _is_hidden(found):
            order = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
            bisect.insort(self.entries, Entry(found.is_file(), order, found.name))


def _is_hidden(found: os.DirEntry[str]) -> bool:
    flags = getattr(found.stat(), "st_file_attributes", 0) if os.name == "nt" else 0
    return found.name.startswith(".") or bool(flags & stat.FILE_ATTRIBUTE_HIDDEN)
