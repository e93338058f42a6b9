"""Writes an unexpected error's traceback to a file that the player can send in."""

import platform
import sys
import time
import traceback

from bugbattle.engine.errors import os_cause
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.saves.save_file import unused_beside
from bugbattle.engine.system.files import home, write_atomically


def report(error: BaseException) -> Text:
    """Write the log. Returns words that tell the player where it is."""
    from importlib import metadata  # slow to load

    system = (
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"  # untranslated: a log
    )
    text = f"Bug Battle {metadata.version('bugbattle')} on {system}\n\n"  # untranslated: a log
    text += "".join(traceback.format_exception(error))
    try:
        path = unused_beside(home() / "reports" / f"error-{time.strftime('%Y%m%d-%H%M%S')}.txt")
        write_atomically(path, text.encode(errors="backslashreplace"))
    except OSError as failure:
        print(text, file=sys.stderr)
        return msg("No log could be written to {home}: {failure}.", home=home(), failure=os_cause(failure))
    return msg("A log of the error is in {path}", path=path)
