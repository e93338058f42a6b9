"""Reading words aloud through the system's own voice, where there is one."""

import contextlib
import functools
import shutil
import subprocess
import threading
from collections import deque

from bugbattle.engine.messages import Text

_WINDOWS_SCRIPT = (  # untranslated: PowerShell
    "Add-Type -AssemblyName System.Speech;"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
# Each takes its words on standard input, so that none can be mistaken for an option or a command.
_PROGRAMS = (
    ("espeak-ng", "-v", "en-us", "--stdin"),
    ("espeak", "-v", "en-us", "--stdin"),
    ("spd-say", "--wait", "--pipe-mode", "--language", "en"),
    ("say",),
    ("powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT),
)
_LONGEST_SPEECH = 30  # seconds


class Voice:
    """Speaks on a thread of its own. When play outruns it, it goes on with the latest words."""

    def __init__(self) -> None:
        self.volume = 1.0  # 0 is off
        self.speaking = False
        self._next: deque[str | None] = deque(maxlen=1)  # None stops the thread
        self._wake = threading.Event()
        self._thread: threading.Thread | None = None

    @functools.cached_property
    def command(self) -> list[str] | None:
        return next(([path, *options] for name, *options in _PROGRAMS if (path := shutil.which(name))), None)

    def say(self, words: Text) -> None:
        if self.volume > 0 and self.command:
            if self._thread is None:
                self._thread = threading.Thread(target=self._speak, args=[self.command], daemon=True)
                self._thread.start()
            self._send(str(words))

    def close(self) -> None:
        self._send(None)

    def _send(self, words: str | None) -> None:
        self._next.append(words)
        self._wake.set()

    def _speak(self, command: list[str]) -> None:
        while self._wake.wait():
            self._wake.clear()
            while self._next:
                if (words := self._next.popleft()) is None:
                    return
                self.speaking = True
                with contextlib.suppress(OSError, subprocess.SubprocessError):
                    subprocess.run(
                        command,
                        input=words.encode(errors="ignore"),
                        capture_output=True,
                        timeout=_LONGEST_SPEECH,
                        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                    )
                self.speaking = False
