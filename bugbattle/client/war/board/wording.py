"""The names and descriptions of obstacles and bugs."""

from bugbattle.engine.messages import Text, capitalized, content, joined, msg, msg_in
from bugbattle.war.mapping.props import BLOCK, GAP, PROPS
from bugbattle.war.mapping.stacking import GAP_THRESHOLD
from bugbattle.war.model.maps import Obstacle
from bugbattle.war.model.races import Kind


def title(obstacle: Obstacle) -> Text:
    if obstacle.look in PROPS:
        return PROPS[obstacle.look].title
    if obstacle.height < 0:
        return GAP.title if obstacle.height <= -GAP_THRESHOLD else msg_in("obstacle", "Hole")
    return BLOCK.title


def describe(obstacle: Obstacle) -> tuple[Text, Text]:
    """A tooltip's title and text."""
    if obstacle.height > 0:
        sentences = [msg("{height} mm high.", height=obstacle.height)]
    elif obstacle.height < 0:
        sentences = [msg("{depth} mm deep.", depth=-obstacle.height)]
    else:
        sentences = [msg("Level with the table.")]
    if obstacle.unstable:
        sentences.append(msg("Unstable: bugs may cross it, but cannot stop on it."))
    return title(obstacle), joined(" ", sentences)


def bug_title(kind: Kind) -> Text:
    return capitalized(content(kind.name))
