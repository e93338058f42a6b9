"""The files of one kind that a match can be set up from: the shipped ones, and the player's own."""

import functools
import itertools
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bugbattle.engine.content.notes import collected_notes
from bugbattle.engine.content.text import WORKBOOKS, read_bytes, workbook_suffix
from bugbattle.engine.content.validation import NOUNS, advice, fold
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.letters import letters
from bugbattle.engine.messages import Text, content, msg, one_of
from bugbattle.engine.options import Choice
from bugbattle.engine.system.files import asset, home, write_atomically

MINE = "my/"  # before the name of a player's file, which may be a shipped one's too

T = TypeVar("T")
Noun = Literal["deck", "race", "map", "mission", "campaign"]  # with an "s", it names the folders

_CLUTTER = (".", "~$", "thumbs.db", "desktop.ini")  # how the names of the system's own files begin


def is_file(name: str) -> bool:
    return os.path.isfile(name)  # noqa: PTH113 - Path.is_file raises for a name that is too long


class ContentLibrary(Generic[T]):
    def __init__(
        self,
        noun: Noun,
        suffix: str,
        read: Callable[[Path], T],
        *,
        title: Callable[[T], str] | None = None,
        read_shipped: Callable[[Path], T] | None = None,
    ) -> None:
        """`read` raises FileError for a file that cannot be played. `title` defaults to the file's name."""
        self.noun, self.suffix = noun, suffix
        self._suffixes = (suffix, *WORKBOOKS) if suffix == ".csv" else (suffix,)
        self._read, self._read_shipped, self._title = read, read_shipped or read, title
        # The setup screen asks every frame, so each version of a file is read once.
        self._version = functools.lru_cache(maxsize=256)(lambda path, *version: self._attempt(path))

    @property
    def shipped(self) -> dict[str, T]:
        return self._shipped

    @functools.cached_property
    def _shipped(self) -> dict[str, T]:
        paths = sorted(asset(f"{self.noun}s").glob(f"*{self.suffix}"))
        return {path.stem: self._read_shipped(path) for path in paths}

    @property
    def folder(self) -> Path:
        """Where the player's own are kept. It may not exist yet."""
        return home() / f"{self.noun}s"

    def own(self) -> dict[Path, T | FileError]:
        """Every file in the player's folder: what it holds, or why it cannot be played."""
        return {path: held for path, (held, _) in self._listing().items()}

    def notes(self) -> dict[Path, list[Text]]:
        """What had to be guessed in reading each of the player's files."""
        return {path: notes for path, (_, notes) in self._listing().items()}

    def faults(self) -> list[FileError]:
        return [held for held in self.own().values() if isinstance(held, FileError)]

    def playable(self) -> dict[str, T]:
        """Of files that differ only in their ending, all but the first keep the ending in their name."""
        own, names = self.own(), dict[Path, str]()
        for path in sorted(own, key=self._rank):
            names[path] = path.name if path.stem in names.values() else path.stem
        return self.shipped | {
            MINE + names[path]: held for path, held in own.items() if not isinstance(held, FileError)
        }

    def title(self, name: str, held: T) -> Text:
        stem = name.removeprefix(MINE).replace("-", " ").replace("_", " ")
        title = self._title(held) if self._title else stem[:1].upper() + stem[1:]
        return title if name.startswith(MINE) else content(title)

    def choices(self, suits: Callable[[T], bool] = lambda held: True) -> list[Choice]:
        titles = {name: self.title(name, held) for name, held in self.playable().items() if suits(held)}
        return [
            Choice(name, msg("{title} (mine)", title=title) if name.startswith(MINE) else title)
            for name, title in titles.items()
        ]

    def file(self, name: str) -> Path:
        """The file of a shipped one or of the player's, by its name; or the file that is named."""
        if fold(name) in self.shipped:
            return asset(f"{self.noun}s", fold(name) + self.suffix)
        stem = name.removeprefix(MINE)
        own = [path for path in self.folder.glob("*") if fold(path.stem) == fold(stem)]
        if not own and not is_file(name):
            own = [path for path in self.folder.glob("*") if fold(path.name) == fold(stem)]
        own.sort(key=lambda path: (self._rank(path), path.stem != stem))
        path = own[0] if own else Path(name)
        if not path.suffix and not is_file(name):
            raise UserError(
                msg(
                    "there is no {thing} called {name}; {name2}",
                    thing=NOUNS[self.noun],
                    name=repr(name),
                    name2=advice(name, [str(choice.value) for choice in self.choices()]),
                )
            )
        return path

    def find(self, name: str) -> T:
        return self.shipped[fold(name)] if fold(name) in self.shipped else self._read(self.file(name))

    def name_of(self, path: Path) -> str:
        """The name of one of the player's files."""
        return MINE + path.stem

    def copy(self, name: str) -> Path:
        """Put a copy in the player's folder, to be changed there. It never replaces a file."""
        source = self.file(name)
        return self._store(f"my-{source.stem}", source.suffix, read_bytes(source))

    def add(self, source: Path) -> Path:
        """Copy a playable file to the player's folder, unless it is there. It never replaces a file."""
        with collected_notes():
            self._read(source)
        data = read_bytes(source)
        for path, held in self.own().items():
            if (
                not isinstance(held, FileError)
                and path.stem.startswith(source.stem)
                and read_bytes(path) == data
            ):
                return path
        hidden = source.name.lower().startswith(_CLUTTER) or not source.stem.isprintable()
        return self._store(self.noun if hidden else source.stem, workbook_suffix(data) or self.suffix, data)

    def keep(self, title: str, data: bytes) -> Path:
        """As `add`, for a file's contents."""
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, self._stem_for(title) + self.suffix)
            source.write_bytes(data)
            return self.add(source)

    def free_path(self, title: str) -> Path:
        """A name for a new file in the player's folder."""
        return self._unused(self._stem_for(title), self.suffix)

    def _stem_for(self, title: str) -> str:
        words = "".join(letter if letter[0].isalnum() else " " for letter in letters(title.lower())).split()
        stem = "-".join(words) or self.noun
        is_device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)  # on Windows
        return f"{stem}-{self.noun}" if is_device else stem

    def _unused(self, stem: str, suffix: str) -> Path:
        stems = (stem + (f"-{number}" if number > 1 else "") for number in itertools.count(1))
        taken = {fold(path.stem) for path in self.folder.glob("*")}
        return self.folder / (next(each for each in stems if fold(each) not in taken) + suffix)

    def _store(self, stem: str, suffix: str, data: bytes) -> Path:
        try:
            write_atomically(path := self._unused(stem, suffix), data)
        except OSError as error:
            raise FileError(self.folder, error) from None
        return path

    def _rank(self, path: Path) -> int:
        suffix = path.suffix.lower()
        return self._suffixes.index(suffix) if suffix in self._suffixes else len(self._suffixes)

    def _listing(self) -> dict[Path, tuple[T | FileError, list[Text]]]:
        found: dict[Path, tuple[T | FileError, list[Text]]] = {}
        for path in sorted(self.folder.glob("*")):
            try:
                if not path.name.lower().startswith(_CLUTTER) and not path.is_dir():
                    status = path.stat()
                    found[path] = self._version(path, status.st_mtime_ns, status.st_size)
            except OSError as error:
                found[path] = FileError(path, error), []
        return found

    def _attempt(self, path: Path) -> tuple[T | FileError, list[Text]]:
        if path.suffix.lower() not in self._suffixes:
            thing, suffixes = NOUNS[self.noun], one_of(self._suffixes)
            return FileError(
                path, msg("a {thing} must be saved as a {suffix} file", thing=thing, suffix=suffixes)
            ), []
        if not path.name.isprintable():
            return FileError(path, msg("the file's name cannot be shown; give it another")), []
        with collected_notes() as notes:
            try:
                return self._read(path), notes
            except FileError as error:
                return error, notes


class Brought(NamedTuple):
    """Something in a match's setup that the game does not ship, as a file for a library."""

    library: ContentLibrary[Any]
    title: str
    contents: Callable[[], bytes]  # may raise UserError
