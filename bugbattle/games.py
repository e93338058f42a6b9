"""The games in the box, by name."""

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import AnyGame
from bugbattle.swarm.game import SWARM
from bugbattle.war.game import WAR

GAMES: dict[str, AnyGame] = {game.name: game for game in (CARDS, SWARM, WAR)}
