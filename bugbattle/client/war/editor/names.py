"""What the editor calls the things of a map or a mission. A number may be one that the map lacks."""

from bugbattle.client.war.board.wording import title
from bugbattle.engine.messages import Text, capitalized, content, msg
from bugbattle.war.model.maps import Map, Obstacle, Part, Place, PlacedBug, Start
from bugbattle.war.model.mission_map import MissionMap

MISSING = msg("(missing)")


def name_of(map_: Map, part: Part) -> Text:
    if part.number >= len(map_.things(part.group)):
        return MISSING
    number = part.number + 1
    match thing := map_[part]:
        case Obstacle():
            return title(thing)
        case Start():
            return msg("Start {number}", number=number)
        case Place() if map_.owner(part.number) is None:
            return msg("Place {number}", number=number)
        case Place():
            return msg("Base {number}", number=number)
        case PlacedBug():
            return msg("{bug} {number}", bug=capitalized(content(thing.kind)), number=number)
    return msg("Zone {number}", number=number)


def side_name(map_: Map, seat: int) -> Text:
    if not isinstance(map_, MissionMap):
        return name_of(map_, Part("starts", seat))
    if seat >= len(map_.sides):
        return MISSING
    role = map_.sides[seat]
    who = content(role.name) if role.name else msg("Bot") if role.bot else msg("Person")
    return msg("Side {number}: {name}", number=seat + 1, name=who)


def site_name(map_: Map, site: int) -> Text:
    """A mission counts its sites as a battle does: the places, then the artefacts."""
    seat = site - len(map_.places)
    if 0 <= seat < len(map_.starts):
        return msg("Artefact {number}", number=seat + 1)
    return name_of(map_, Part("places", site))
