"""The report of a hash mismatch, for a developer to find the bug behind it.

Every peer writes down its own state. The one that differed adds the state that it has at the same entry after
playing the log again, so its report holds both.
"""

import json
import platform
import time
from pathlib import Path
from typing import Any

import net
from bugbattle.engine.codec import plain
from bugbattle.engine.system.files import home, write_atomically
from bugbattle.session.lan.discovery import VERSION
from bugbattle.session.table.state import TableState


class DesyncReport:
    def __init__(self, mismatch: net.Mismatch, me: str, table: TableState, applied: int) -> None:
        self.applied = applied  # entries, when the first state was taken
        self._path = home() / "reports" / f"mismatch-{time.strftime('%Y%m%d-%H%M%S')}-{me[:6]}.json"
        python = platform.python_version()
        system = f"{platform.system()} {platform.machine()}, Python {python}"  # untranslated: JSON output
        self._content = {
            "entry": mismatch.index,
            "differs": table.name_of(mismatch.peer),
            "written_by": table.name_of(me),
            "version": VERSION,
            "system": system,
            "match": table.match
            and {"setup": table.match.setup, "seed": table.match.seed, "log": table.match.log[:]},
        }

    def add(self, heading: str, table: TableState) -> Path | None:
        """Add a state, and write the report. Returns where, unless that failed."""
        state: Any = table.match and table.match.state
        self._content[heading] = plain({"hash": table.hash, "seats": table.seats, "state": state})
        try:
            write_atomically(self._path, json.dumps(plain(self._content), indent=1).encode())
        except OSError:
            return None
        return self._path
