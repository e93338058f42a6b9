"""The profiles, for a command or a worker that has no window."""

import datetime

from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg
from bugbattle.engine.system.files import home
from bugbattle.profiles.players import Profile, Profiles
from bugbattle.profiles.store import DAMAGED, NewerFormat, read_stored


def stored_players() -> dict[str, Profile]:
    """Unlike a `Store`, this only reads, and a file that is of no use is an error."""
    path = home() / "profiles.json"
    try:
        profiles = read_stored(path, Profiles) or Profiles()
    except NewerFormat:
        raise FileError(path, msg("it is from a newer version of the game")) from None
    except OSError as error:
        raise FileError(path, error) from None
    except DAMAGED as error:
        raise FileError(path, msg("it is damaged ({cause})", cause=str(error))) from None
    profiles.refresh(datetime.date.today())  # a table of the week may have ended
    return profiles.players
