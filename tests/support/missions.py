"""A small mission, as a person would write its file."""

import json

from bugbattle.war.model.mission_map import read_mission

RING = {"x": 420, "y": 250, "radius": 70}
YARD = {
    "format": 1,
    "name": "The yard",
    "size": [900, 500],
    "starts": [{"artefact": [60, 440]}, {"artefact": [840, 60]}],
    "sides": [{"throws": [2]}, {"bot": "easy", "name": "Fleas", "artefact": False, "throws": [0]}],
    "bugs": [
        {"kind": "earwig", "seat": 0, "at": [250, 250]},
        {"kind": "ant", "seat": 0, "at": [200, 100]},
        {"kind": "flea", "seat": 1, "at": [330, 100]},
        {"kind": "flea", "seat": 1, "at": [800, 400]},
    ],
    "goals": [
        {"task": {"kind": "reach", "zone": RING}, "by_round": 3},
        {"task": {"kind": "spare"}, "bonus": True},
    ],
    "briefing": [{"speaker": "ant", "name": "Pip", "text": "Run for the ring!"}],
    "epilogue": [{"speaker": "ant", "text": "Home at last."}],
}
TOGETHER = {
    "starts": [*YARD["starts"], {"artefact": [60, 60]}],
    "sides": [{"team": 1, "throws": [2]}, YARD["sides"][1], {"team": 1, "throws": [2]}],
    "bugs": [*YARD["bugs"], {"kind": "bee", "seat": 2, "at": [150, 180]}],
}


def yard_file(folder, file="yard.json", **changes):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / file).write_text(json.dumps(YARD | changes))
    return folder / file


def yard(folder, **changes):
    return read_mission(yard_file(folder, **changes))
