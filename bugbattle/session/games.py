"""The games in the box, by name."""

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import Game
from bugbattle.war.game import WAR

GAMES: dict[str, Game] = {game.name: game for game in (CARDS, WAR)}
