"""The output of commands: JSON lines for programs, and messages for people."""

import errno
import json
import sys
from typing import TextIO

from bugbattle.engine.messages import Text


def emit(**fields: object) -> None:
    """One JSON line for programs, flushed so that they can follow along."""
    write(json.dumps(fields) + "\n")


def write(text: str) -> None:
    """Text for programs, as it is."""
    _send(text, sys.stdout)


def warn(message: Text) -> None:
    """One line for people."""
    _send("bugbattle: " + " ".join(str(message).splitlines()) + "\n", sys.stderr)


def _send(text: str, stream: TextIO) -> None:
    """Raises BrokenPipeError, on every system, once the reader has gone."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # what Windows reports for a closed pipe
            raise BrokenPipeError from error
        raise
