"""The files that releases wrote, and whether they come back whole."""

import json
from pathlib import Path

import msgspec

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAYERS_FOLDER = FIXTURES / "0.2.0" / "home"


def lost(written, opened, where=""):
    """The places at which something that was written did not come back. New fields are welcome."""
    if isinstance(written, dict) and isinstance(opened, dict):
        return [at for key in written for at in lost(written[key], opened.get(key), f"{where}.{key}")]
    if isinstance(written, list) and isinstance(opened, list) and len(written) == len(opened):
        if all(isinstance(item, str) for item in written + opened) and sorted(written) == sorted(opened):
            return []  # it may be a set
        return [at for n, item in enumerate(written) for at in lost(item, opened[n], f"{where}[{n}]")]
    return [] if written == opened else [where]


def as_json(value):
    return json.loads(msgspec.json.encode(value))
