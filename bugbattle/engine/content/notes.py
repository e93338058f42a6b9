"""Notes on how a file was read, where the reader had to guess.

A note goes to standard error, unless a screen or a listing collects it.
"""

import contextlib
import functools
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from bugbattle.engine.messages import Text, msg

_collector: ContextVar[list[Text] | None] = ContextVar("notes", default=None)


def note(path: Path, text: Text) -> None:
    collector = _collector.get()
    if collector is None:
        _print_once(str(msg("{path}: note: {text}", path=path, text=text)))
    elif text not in collector:
        collector.append(text)


@contextlib.contextmanager
def collected_notes() -> Iterator[list[Text]]:
    notes: list[Text] = []
    token = _collector.set(notes)
    try:
        yield notes
    finally:
        _collector.reset(token)


@functools.cache  # `sim` reads its files again for every game
def _print_once(line: str) -> None:
    print("bugbattle:", " ".join(line.splitlines()), file=sys.stderr, flush=True)
