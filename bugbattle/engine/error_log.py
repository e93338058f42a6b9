"""The log of an error that nobody foresaw, for whoever is to mend it."""

import platform
import sys
import time
import traceback
from importlib import metadata

from bugbattle.engine.files import home, write_atomically
from bugbattle.engine.saves.recorder import unused_beside


def report(error: BaseException) -> str:
    """Write the log. Returns words that tell the player where it is."""
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    text = f"Bug Battle {metadata.version('bugbattle')} on {system}\n\n"
    text += "".join(traceback.format_exception(error))
    try:
        path = unused_beside(home() / "reports" / f"error-{time.strftime('%Y%m%d-%H%M%S')}.txt")
        write_atomically(path, text.encode(errors="backslashreplace"))
    except OSError as failure:
        print(text, file=sys.stderr)
        return f"No log could be written to {home()}: {failure.strerror}."
    return f"A log of the error is in {path}"
