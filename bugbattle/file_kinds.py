"""What a file holds, told by its content. Drops on the window, `edit` and `check` all ask here."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from bugbattle.engine.content.notes import collected_notes
from bugbattle.engine.content.picture_files import is_picture
from bugbattle.engine.content.reader import has_header, read_json
from bugbattle.engine.content.text import NotText, decode, read_bytes, workbook_suffix
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.saves.file_format import SIGNATURE
from bugbattle.war.model import campaigns, maps, mission_map, races

FileKind = Literal["save", "deck", "race", "map", "mission", "campaign", "photo", "records"]
RECORDS_SIGNATURE = b"BUGBATTLE RECORDS\n"

_JSON_KINDS: dict[FileKind, type[Struct]] = {
    "race": races.Race,
    "map": maps.Map,
    "mission": mission_map.MissionMap,
    "campaign": campaigns.Campaign,
}
_DECK_COLUMNS = ("species", "colors")
_SPREADSHEETS = (".csv", ".xls", ".xlsx", ".ods", ".numbers")
_UNKNOWN = msg("this is not a deck, a race, a map, a mission, a campaign, a photo or a saved match")
_WHAT_IT_IS: dict[FileKind, Text] = {
    "save": msg("this is a saved match; `bugbattle replay` shows it, and checks it with --verify"),
    "deck": msg("this is a deck; change it in a spreadsheet, and test it with `bugbattle check`"),
    "race": msg("this is a race; change it under My races, and test it with `bugbattle check`"),
    "map": msg("this is a map; `bugbattle edit` opens it"),
    "mission": msg(
        "this is a mission; `bugbattle play war --mission` plays it, and `bugbattle edit` opens it"
    ),
    "campaign": msg("this is a campaign; drop it on the game's window to install it"),
    "photo": msg("this is a photo; `bugbattle edit` traces a map over it"),
    "records": msg("these are children’s records; drop them on the game's window to gather them"),
}


def kind_of(path: Path) -> FileKind:
    """Any other file raises FileError. Its ending counts only in choosing that error's advice."""
    try:
        with path.open("rb") as file:
            start = file.read(max(len(SIGNATURE), len(RECORDS_SIGNATURE)))
        if start.startswith((SIGNATURE, RECORDS_SIGNATURE)):
            return "save" if start.startswith(SIGNATURE) else "records"
    except OSError as error:
        raise FileError(path, error) from None
    try:
        with collected_notes():  # whoever then reads the file gets them again
            data = read_bytes(path)
            return "deck" if workbook_suffix(data) else _kind_of_text(path, decode(path, data))
    except FileError as error:
        if is_picture(path):
            return "photo"
        if not isinstance(error, NotText) or path.suffix.lower() in _SPREADSHEETS:
            raise
        if not error.media_type:
            raise FileError(path, _UNKNOWN) from None
        problem = msg(
            "this is a file of type {type}, "
            "not a deck, a race, a map, a mission, a campaign, a photo or a saved match",
            type=error.media_type,
        )
        raise FileError(path, problem) from None


def wrong_kind(path: Path, kind: FileKind) -> FileError:
    """The error for a file that is of no use where it was given."""
    return FileError(path, _WHAT_IT_IS[kind])


def _kind_of_text(path: Path, text: str) -> FileKind:
    like_deck = has_header(text, _DECK_COLUMNS)
    if text.lstrip().startswith(("{", "[")) or path.suffix.lower() == ".json":
        try:
            return _kind_of_json(path)
        except FileError:
            if not like_deck:  # a deck's title may begin with a bracket
                raise
    if like_deck or path.suffix.lower() == ".csv":
        return "deck"
    raise FileError(path, _UNKNOWN)


def _kind_of_json(path: Path) -> FileKind:
    """Whichever has more of its keys is meant, so that one mistyped key gets the right advice."""
    newest = max(maps.FORMAT, races.FORMAT, mission_map.FORMAT, campaigns.FORMAT)
    keys = read_json(path, dict, newest).keys()
    known = {kind: len(keys & set(struct.__struct_fields__)) for kind, struct in _JSON_KINDS.items()}
    best = max(known, key=known.__getitem__)  # the first of equals: a mission has all the keys of a map
    if known["race"] == known["map"] == known[best]:
        raise FileError(path, msg('this is neither a race, which has "bugs", nor a map, which has "starts"'))
    return best
