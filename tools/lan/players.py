"""Headless copies of the game as real processes, for the LAN lab and the tests."""

import json
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

TIMEOUT = 120  # seconds; only ends a hang


class GameProcess:
    """One run of `bugbattle ... --headless`, with its output kept in files beside `stem`."""

    def __init__(
        self,
        stem: Path,
        *arguments: object,
        inside: Sequence[str] = (),
        python: Sequence[str] = (sys.executable,),
    ) -> None:
        self._out, self._err = stem.with_suffix(".out"), stem.with_suffix(".err")
        command = [*inside, *python, "-m", "bugbattle", *map(str, arguments), "--headless"]
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.process = subprocess.Popen(command, stdout=out, stderr=err)

    @property
    def lines(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self._out.read_text().split("\n")[:-1]]

    @property
    def hashes(self) -> list[str]:
        return [line["hash"] for line in self.lines if line["event"] == "entry"]

    @property
    def stderr(self) -> str:
        return self._err.read_text(encoding="utf-8", errors="replace")

    def finish(self, timeout: float = TIMEOUT) -> dict[str, Any]:
        """Wait for the end, and give the last line."""
        if self.process.wait(timeout):
            raise RuntimeError(f"exit status {self.process.returncode}: {self.stderr}")
        return self.lines[-1]

    def interrupt(self) -> None:
        """Leave with a goodbye, as Ctrl+C does."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def wait_until(condition: Callable[[], object], timeout: float = TIMEOUT) -> float:
    """Returns the seconds that it took."""
    began = time.monotonic()
    while not condition():
        if time.monotonic() - began > timeout:
            raise TimeoutError(f"the condition did not hold within {timeout} seconds")
        time.sleep(0.01)
    return time.monotonic() - began


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        port: int = server.getsockname()[1]
    return port
