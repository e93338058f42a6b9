"""A race while it is being made. Its names are as typed, so for a while they may be empty or alike."""

import itertools
import unicodedata
from typing import Any, NamedTuple

from msgspec.structs import replace

from bugbattle.engine.content.validation import fold
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import Text, msg
from bugbattle.war.model.races import FORMAT, MAX_ARMY, MAX_MOTTO, MAX_NAME, Kind, Race, plainest
from bugbattle.war.race_making.prices import suggested_price


class Draft(NamedTuple):
    race: Race  # without its army
    army: tuple[int, ...]  # indexes of bugs, which no renaming can confuse

    @classmethod
    def of(cls, race: Race) -> "Draft":
        names = [kind.name for kind in race.bugs]
        return cls(replace(race, army=()), tuple(map(names.index, race.army or names)))

    @classmethod
    def blank(cls) -> "Draft":
        return cls(Race(FORMAT, str(msg("My race")), ()), ()).with_another_bug()

    def changed(self, **fields: Any) -> "Draft":
        return self._replace(race=replace(self.race, **fields))

    def with_bug_changed(self, index: int, **fields: Any) -> "Draft":
        bugs = self.race.bugs
        return self.changed(bugs=(*bugs[:index], replace(bugs[index], **fields), *bugs[index + 1 :]))

    def with_another_bug(self) -> "Draft":
        bugs = self.race.bugs
        names = (_bug_name(str(msg("bug {number}", number=n))) for n in itertools.count(len(bugs) + 1))
        taken = {_bug_name(kind.name) for kind in bugs}
        kind = Kind(next(name for name in names if name not in taken), move=8, attack=3, defence=3, price=1)
        grown = self.changed(bugs=(*bugs, replace(kind, price=suggested_price(kind))))
        return grown.with_in_army(len(bugs), wanted=True)

    def without_bug(self, index: int) -> "Draft":
        bugs = self.race.bugs[:index] + self.race.bugs[index + 1 :]
        army = tuple(each - (each > index) for each in self.army if each != index)
        return Draft(replace(self.race, bugs=bugs), army or tuple(range(len(bugs))))

    def with_in_army(self, index: int, wanted: bool) -> "Draft":
        others = tuple(each for each in self.army if each != index)
        return self._replace(army=(*others[: MAX_ARMY - 1], index) if wanted else others)

    def finished(self) -> Race:
        """The race as its file would be read."""
        bugs = tuple(replace(kind, name=_bug_name(kind.name)) for kind in self.race.bugs)
        name, motto = _stored(self.race.name, MAX_NAME), _stored(self.race.motto, MAX_MOTTO)
        army = tuple(bugs[index].name for index in self.army)
        return plainest(replace(self.race, name=name, motto=motto, bugs=bugs, army=army))

    def fault(self) -> Text | None:
        """Why it cannot be saved yet."""
        race = self.finished()
        names = [kind.name for kind in race.bugs]
        if not race.name:
            return msg("The race needs a name.")
        if not all(names):
            return msg("Every bug needs a name.")
        if twice := next((name for name in names if names.count(name) > 1), None):
            return msg("Two bugs are called “{name}”.", name=twice)
        return None


def _bug_name(typed: str) -> str:
    return _stored(fold(typed), MAX_NAME)


def _stored(typed: str, limit: int) -> str:
    return cut(unicodedata.normalize("NFC", typed).strip(), limit).strip()
