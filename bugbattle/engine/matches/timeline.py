"""Any moment of a match, reached quickly."""

import copy
from collections.abc import Iterator

from bugbattle.engine.game import Event
from bugbattle.engine.matches.match import AnyMatch, Bookmark

_BOOKMARK_EVERY = 32


class Timeline:
    """Moves a match of its own back and forth along another's log."""

    def __init__(self, played: AnyMatch) -> None:
        self._log = tuple(played.log)
        self.first, self.last = played.origin.entries, len(self._log)
        self.match = copy.copy(played)  # the rules hold no state, and the jump replaces the rest
        self._bookmarks = [played.origin]
        self._jump(played.origin)

    @property
    def position(self) -> int:
        """The number of entries played."""
        return len(self.match.log)

    def step(self) -> list[Event]:
        entry = self._log[self.position]
        events = self.match.play(entry.seat, entry.action)
        if self.position == self._bookmarks[-1].entries + _BOOKMARK_EVERY:
            self._bookmarks.append(self.match.bookmark())
        return events

    def seek(self, position: int) -> None:
        position = self.within(position)
        self._jump(next(mark for mark in reversed(self._bookmarks) if mark.entries <= position))
        while self.position < position:
            self.step()

    def within(self, position: int) -> int:
        return max(self.first, min(position, self.last))

    def __iter__(self) -> Iterator[AnyMatch]:
        """The match at each of its moments."""
        self.seek(self.first)
        yield self.match
        while self.position < self.last:
            self.step()
            yield self.match

    def _jump(self, bookmark: Bookmark) -> None:
        self.match.log = list(self._log[: bookmark.entries])
        self.match.go_back(bookmark)
