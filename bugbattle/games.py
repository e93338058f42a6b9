"""The games in the box, by name. Each is imported on first use, so that the menu opens sooner."""

from collections.abc import Iterator, Mapping

from bugbattle.engine.game import AnyGame


def _imported(name: str) -> AnyGame:
    match name:
        case "cards":
            from bugbattle.cards.game import CARDS

            return CARDS
        case "swarm":
            from bugbattle.swarm.game import SWARM

            return SWARM
        case "war":
            from bugbattle.war.game import WAR

            return WAR
    raise KeyError(name)


class _Games(Mapping[str, AnyGame]):
    def __init__(self, *names: str) -> None:
        self._names = names

    def __getitem__(self, name: str) -> AnyGame:
        if name not in self._names:
            raise KeyError(name)
        return _imported(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


GAMES = _Games("cards", "swarm", "war")

# The main menu has two games. Swarm is one of the ways to play the first.
BOXED_GAMES = _Games("cards", "war")
CARD_GAMES = ("cards", "swarm")
