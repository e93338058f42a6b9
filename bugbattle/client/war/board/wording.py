"""The names and descriptions of obstacles and bugs."""

from bugbattle.client.war.board.solids import GAP_THRESHOLD
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import Obstacle


def title(obstacle: Obstacle) -> str:
    if obstacle.look in PROPS:
        return PROPS[obstacle.look].title
    if obstacle.height < 0:
        return "Gap" if obstacle.height <= -GAP_THRESHOLD else "Hole"
    return "Block"


def describe(obstacle: Obstacle) -> tuple[str, str]:
    """A tooltip's title and text."""
    height = obstacle.height
    level = f"{abs(height)} mm {'high' if height > 0 else 'deep'}." if height else "Level with the table."
    return title(obstacle), level + " Unstable: bugs may cross it, but cannot stop on it." * obstacle.unstable
