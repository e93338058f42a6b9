"""The games in the box, by name."""

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import Game

GAMES: dict[str, Game] = {game.name: game for game in (CARDS,)}
