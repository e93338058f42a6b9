"""profiles.json: the wins, learning options and progress of each person who has played on this computer."""

import datetime
import time
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from bugbattle.cards.learning.learner import Count, Learner, joined_work, tries
from bugbattle.cards.learning.levels import LADDER
from bugbattle.endless.progress import Progress as EndlessProgress
from bugbattle.engine.game import MAX_SEATS, SEAT_COLORS
from bugbattle.expedition.journey import Journey
from bugbattle.profiles.merging import merged
from bugbattle.profiles.store import Stored
from bugbattle.session.table.seats import AVATARS, EARNED_AVATARS, fit_name

_UNNAMED = {fit_name("", seat, ()) for seat in range(MAX_SEATS)}  # anybody may sit under these


class Score(Struct):
    played: Count = 0
    won: Count = 0


class Week(Struct):
    """A times table that an adult has set for a while, and the level to go back to."""

    table: int
    until: datetime.date  # its last day
    level: str
    level_fixed: bool
    level_since: datetime.date | None


class Profile(Learner):
    scores: dict[str, Score] = field(default_factory=dict)  # by game
    avatar: str = ""
    best_times: dict[str, float] = field(default_factory=dict)  # alone in Swarm: seconds, by the setup's hash
    missions: dict[str, set[int]] = field(
        default_factory=dict
    )  # the medals of each one that is won, by its id
    color: str = ""  # of the avatar, away from a table
    table: str = ""  # the design of the card table
    back: str = ""  # the design of the cards' backs
    lessons: set[str] = field(default_factory=set)  # that are done
    week: Week | None = None
    seen: bool = False  # by an adult, in the adults' corner
    former_names: set[str] = field(default_factory=set)  # casefolded; saved matches still hold them
    decided: dict[str, int] = field(default_factory=dict)  # when each topic of `decide` was last chosen
    expedition: Journey = field(default_factory=Journey)
    earned: set[str] = field(default_factory=set)  # such as "species:snail", "table:pond" and "back:pond"
    endless: EndlessProgress = field(default_factory=EndlessProgress)

    @property
    def avatar_choices(self) -> tuple[str, ...]:
        return (*AVATARS, *(species for species in EARNED_AVATARS if f"species:{species}" in self.earned))

    def note_match(self, game: str, won: bool) -> None:
        score = self.scores.setdefault(game, Score())
        score.played += 1
        score.won += won

    def decide(self, topic: Literal["level", "week", "learning", "avatar", "decor"]) -> None:
        """Note that a person has just chosen this, so that gathering prefers it to earlier choices."""
        self.decided[topic] = max(int(time.time()), self.decided.get(topic, 0) + 1)

    def pick_avatar(self, species: str) -> None:
        if species != self.avatar:
            self.avatar = species
            self.decide("avatar")

    def pick_decor(self, table: str, back: str) -> None:
        self.table, self.back = table, back
        self.decide("decor")

    def begin_week(self, table: int, today: datetime.date, until: datetime.date) -> None:
        self.set_week(table, today, until)
        self.decide("week")

    def cancel_week(self) -> None:
        self.end_week()
        self.decide("week")

    def set_week(self, table: int, since: datetime.date | None, until: datetime.date) -> None:
        self.end_week()
        self.week = Week(table, until, self.level, self.level_fixed, self.level_since)
        self.level, self.level_fixed, self.level_since = f"table-{table}", True, since

    def end_week(self) -> None:
        if week := self.week:
            self.level, self.level_fixed, self.level_since = week.level, week.level_fixed, week.level_since
            self.week = None


class Profiles(Stored):
    COUNTERS = frozenset(
        {"played", "won", "answered", "right", "wrong", "millis", "practice_right", "practice_wrong"}
    )

    players: dict[str, Profile] = field(default_factory=dict)
    inherited_lessons: set[str] = field(default_factory=set)  # from the settings, and already handed out

    @property
    def names(self) -> list[str]:
        return sorted(self.players, key=str.casefold)

    @property
    def has_learners(self) -> bool:
        return any(profile.level for profile in self.players.values())

    def must_be_named(self, default_name: str) -> bool:
        """Where children have levels, a seat without a name would be a way around them."""
        return self.has_learners and not self.peek(default_name).level

    def known_as(self, name: str) -> str | None:
        """The spelling of the player who has this name now. Letter case is ignored."""
        if name in self.players:
            return name
        return next((known for known in self.players if known.casefold() == name.casefold()), None)

    def of(self, name: str) -> Profile:
        """A person's profile, created if there is none."""
        return self.players.setdefault(self._spelled(name), Profile())

    def seated(self, name: str) -> Profile:
        """Of a person at a table. Among children, one who is not known is a child until an adult says not."""
        is_new = self._spelled(name) not in self.players and name not in _UNNAMED
        return self.add(name, child=True) if is_new and self.has_learners else self.of(name)

    def peek(self, name: str) -> Profile:
        """A person's profile, or an empty one that is not kept."""
        return self.players.get(self._spelled(name), Profile())

    def avatar_of(self, name: str) -> str:
        return self.peek(name).avatar

    def missions_of(self, name: str) -> dict[str, set[int]]:
        return self.peek(name).missions

    def add(self, name: str, *, child: bool, avatar: str = "") -> Profile:
        new = Profile(level=LADDER[0].id if child else "")
        new.pick_avatar(avatar)
        profile = self.players.setdefault(self.known_as(name) or name, new)
        self._hand_out_looks()
        return profile

    def move(self, old: str, new: str) -> None:
        """Rename a player. If another has the new name, the two become one."""
        if (source := self.known_as(old)) is None:
            return
        profile = self.players.pop(source)
        if target := self.known_as(new):
            profile = _united(self.players.pop(target), profile)
        if source not in _UNNAMED:
            profile.former_names.add(source.casefold())
        for other in self.players.values():
            other.former_names -= profile.former_names
        self.players[new] = profile

    def remove(self, name: str) -> None:
        self.players.pop(self.known_as(name) or name, None)

    def inherit_lessons(self, lessons: set[str], player: str) -> None:
        """The first release kept lessons for the whole computer. All who saw them as done keep them."""
        if fresh := lessons - self.inherited_lessons:
            self.of(player)
            for profile in self.players.values():
                profile.lessons |= fresh
            self.inherited_lessons |= fresh

    def refresh(self, today: datetime.date) -> None:
        """End the tables whose time is over, and give an avatar to each player who has none."""
        for profile in self.players.values():
            if profile.week and profile.week.until < today:
                profile.end_week()
        self._hand_out_looks()

    def spare_avatar(self) -> str:
        return _rarest(AVATARS, (profile.avatar for profile in self.players.values()))

    def spare_color(self, avatar: str) -> str:
        everyone = self.players.values()
        alike = {profile.color for profile in everyone if profile.avatar == avatar}
        free = [color for color in SEAT_COLORS if color not in alike]
        return _rarest(free or SEAT_COLORS, (profile.color for profile in everyone))

    def _hand_out_looks(self) -> None:
        """A child who cannot read finds their own by its bug and color, so no two should be alike."""
        for profile in self.players.values():
            profile.avatar = profile.avatar or self.spare_avatar()
            profile.color = profile.color or self.spare_color(profile.avatar)

    def _spelled(self, name: str) -> str:
        renamed = (now for now, profile in self.players.items() if name.casefold() in profile.former_names)
        return self.known_as(name) or next(renamed, name)


def _rarest(choices: Iterable[str], used: Iterable[str]) -> str:
    return min(choices, key=Counter(used).__getitem__)


def _united(kept: Profile, other: Profile) -> Profile:
    """Wins add up, and work, medals, lessons and rewards are united. `kept` decides the rest, if set."""
    both: Profile = merged(None, kept, other, Profiles.COUNTERS)
    placed = max(kept, other, key=lambda each: (bool(each.level), not each.awaits_placement))
    both.level, both.level_fixed, both.level_since = placed.level, placed.level_fixed, placed.level_since
    both.week, both.learning = placed.week, placed.learning
    both.work = joined_work(kept, other)
    both.answered -= tries(kept) + tries(other) - tries(both)  # both may hold the same gathered work
    for setup in kept.best_times.keys() & other.best_times.keys():
        both.best_times[setup] = min(kept.best_times[setup], other.best_times[setup])
    for fact in kept.facts.keys() & other.facts.keys():
        both.facts[fact].streak = max(kept.facts[fact].streak, other.facts[fact].streak)
    return both
