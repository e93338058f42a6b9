"""Notes on how a file was read, where the reader had to guess.

A note goes to standard error, unless a screen or a listing collects it.
"""

import contextlib
import functools
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.output import warn

_collector: ContextVar[list[Text] | None] = ContextVar("notes", default=None)
_warn_once = functools.cache(warn)  # `sim` reads its files again for every game


def note(path: Path, text: Text) -> None:
    collector = _collector.get()
    if collector is None:
        _warn_once(str(msg("{path}: note: {text}", path=path, text=text)))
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
