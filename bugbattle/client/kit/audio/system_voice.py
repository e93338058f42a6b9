"""The system's own speech program, for words that have no clip."""

import contextlib
import functools
import re
import shutil
import subprocess
import threading
from pathlib import Path

from bugbattle.engine.messages import msg_in, sign

_PROGRAMS = ("espeak-ng", "espeak", "spd-say", "say", "powershell")
_WINDOWS_SCRIPT = (  # untranslated: PowerShell
    "Add-Type -AssemblyName System.Speech;"
    "$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$speaker.GetInstalledVoices() | Where-Object {{ $_.Enabled }} | ForEach-Object {{ $_.VoiceInfo }}"
    " | Where-Object {{ $_.Culture.TwoLetterISOLanguageName -eq '{language}' }}"
    " | Sort-Object {{ $_.Culture.Name -ne '{tag}' }} | Select-Object -First 1"
    " | ForEach-Object {{ $speaker.SelectVoice($_.Name) }};"
    "$speaker.Speak((New-Object IO.StreamReader([Console]::OpenStandardInput())).ReadToEnd())"  # as UTF-8
)
_MAC_VOICE = re.compile(r"^(.+?) +([a-z]{2,3})[_-](\w+) +#", re.MULTILINE)
_MAC_ENGLISH = "Samantha"  # the first English voices in the list are jokes, such as one of bells
_LOCALE = re.compile(r"([a-z]{2,3})(?:[_-]([A-Za-z]{2})\b)?")
_LONGEST_SPEECH = 30  # seconds
_POLL = 0.05  # seconds


class SystemVoice:
    """The program runs under a thread, since even starting one can take several frames."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._stopped = threading.Event()

    @functools.cached_property
    def program(self) -> str | None:
        return next(filter(None, map(shutil.which, _PROGRAMS)), None)

    @property
    def speaking(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def say(self, words: str, locale: str) -> None:
        self.stop()
        if self.program:
            self._stopped = threading.Event()
            job = functools.partial(_speak, self.program, words, locale, self._stopped)
            self._thread = threading.Thread(target=job, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread = None

    def close(self) -> None:
        """Wait for the program to be ended, or it would talk on after the game."""
        thread = self._thread
        self.stop()
        if thread:
            thread.join(timeout=1)


def with_signs_as_words(words: str) -> str:
    """Speech programs take a sum's signs for punctuation. A sign has a space on each side."""
    spoken = {
        str(sign("×")): msg_in("a sum, read aloud", "times"),
        str(sign("÷")): msg_in("a sum, read aloud", "divided by"),
        "−": msg_in("a sum, read aloud", "minus"),
        "?": msg_in("a sum, read aloud", "how many"),
    }
    return " ".join(str(spoken.get(word, word)) for word in words.split())


def options(program: str, locale: str) -> list[str]:
    """They ask for a locale, such as "de" or "pt_BR", and have the program read standard input.

    The words are never an argument, so that none can be mistaken for an option or a command.
    """
    found = _LOCALE.match(locale)
    language, region = found.groups("") if found else ("en", "")
    region = region.upper() or ("US" if language == "en" else "")
    tag = f"{language}-{region}" if region else language
    match Path(program).stem.lower():
        case "espeak-ng" | "espeak":
            return ["-v", tag.lower(), "-b", "1", "--stdin"]  # 1 is UTF-8
        case "spd-say":
            return ["--wait", "--pipe-mode", "--language", tag]
        case "say":
            voice = _mac_voice(program, language, region)
            return ["-v", voice] if voice else []
    script = _WINDOWS_SCRIPT.format(language=language, tag=tag)
    return ["-NoProfile", "-NonInteractive", "-Command", script]


@functools.cache
def _mac_voice(program: str, language: str, region: str) -> str | None:
    """`say` takes no language, only the name of a voice."""
    listing = subprocess.run([program, "-v", "?"], capture_output=True, timeout=_LONGEST_SPEECH).stdout
    voices = [each for each in _MAC_VOICE.findall(listing.decode(errors="ignore")) if each[1] == language]
    ranked = sorted(voices, key=lambda each: (each[2] != region, not each[0].startswith(_MAC_ENGLISH)))
    return str(ranked[0][0]) if ranked else None


def _speak(program: str, words: str, locale: str, stopped: threading.Event) -> None:
    with (
        contextlib.suppress(OSError, subprocess.SubprocessError),
        subprocess.Popen(
            [program, *options(program, locale)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process,
    ):
        assert process.stdin
        with process.stdin:
            process.stdin.write(words.encode(errors="ignore"))
        for _ in range(round(_LONGEST_SPEECH / _POLL)):
            if stopped.wait(_POLL) or process.poll() is not None:
                break
        process.kill()
