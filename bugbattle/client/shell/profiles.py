"""profiles.json: the wins, learning options and progress of each person who has played on this computer."""

from msgspec import Struct, field

from bugbattle.cards.learning.learner import Count, Learner
from bugbattle.client.shell.store import Stored


class Score(Struct):
    played: Count = 0
    won: Count = 0


class Profile(Learner):
    scores: dict[str, Score] = field(default_factory=dict)  # by game
    avatar: str = ""
    best_times: dict[str, float] = field(default_factory=dict)  # alone in Swarm: seconds, by the setup's hash
    missions: dict[str, set[int]] = field(
        default_factory=dict
    )  # the medals of each one that is won, by its id

    def note_match(self, game: str, won: bool) -> None:
        score = self.scores.setdefault(game, Score())
        score.played += 1
        score.won += won


class Profiles(Stored):
    COUNTERS = frozenset(
        {"played", "won", "answered", "right", "wrong", "millis", "practice_right", "practice_wrong"}
    )

    players: dict[str, Profile] = field(default_factory=dict)

    def of(self, name: str) -> Profile:
        """A person's profile, created if there is none. The name's letter case is ignored."""
        return self.players.setdefault(self._spelled(name), Profile())

    def avatar_of(self, name: str) -> str:
        return self.players.get(self._spelled(name), Profile()).avatar

    def missions_of(self, name: str) -> dict[str, set[int]]:
        return self.players.get(self._spelled(name), Profile()).missions

    def _spelled(self, name: str) -> str:
        return next((known for known in self.players if known.casefold() == name.casefold()), name)
