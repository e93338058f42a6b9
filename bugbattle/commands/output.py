"""The output of commands: JSON lines for programs, and messages for people."""

import json
import sys

from bugbattle.engine.messages import Text


def emit(**fields: object) -> None:
    """One JSON line for programs, flushed so that they can follow along."""
    print(json.dumps(fields), flush=True)


def warn(message: Text) -> None:
    """One line for people."""
    print("bugbattle:", " ".join(str(message).splitlines()), file=sys.stderr, flush=True)
