"""Changes to a campaign's stops. Each gives a new campaign."""

import math

from msgspec.structs import replace

from bugbattle.engine.content.validation import fold
from bugbattle.engine.letters import numbered
from bugbattle.war.campaign.library import MISSIONS, Listed, title_of
from bugbattle.war.model.campaigns import PICTURE, Campaign, Stop
from bugbattle.war.model.maps import MAX_NAME

_STEP = 170  # between a new stop and the one before it


def namesake(campaign: Campaign, listed: Listed) -> int | None:
    """The stop whose mission has this one's name."""
    return next(
        (n for n, stop in enumerate(campaign.stops) if fold(title_of(stop)) == fold(listed.mission.name)),
        None,
    )


def renew(campaign: Campaign, index: int, listed: Listed) -> Campaign:
    return change(campaign, index, mission=listed.id if listed.id in MISSIONS.shipped else listed.mission)


def add(campaign: Campaign, listed: Listed, after: int | None) -> Campaign:
    """A player's mission is copied in. So is one whose name is taken, with a number."""
    taken = {fold(title_of(stop)) for stop in campaign.stops}
    name = next(name for name in numbered(listed.mission.name, MAX_NAME) if fold(name) not in taken)
    as_shipped = listed.id in MISSIONS.shipped and name == listed.mission.name
    mission = listed.id if as_shipped else replace(listed.mission, name=name)
    stop = Stop(mission, _free_spot(campaign, after), () if after is None else (after,))
    return replace(campaign, stops=(*campaign.stops, stop))


def change(campaign: Campaign, index: int, **fields: object) -> Campaign:
    stops = (replace(stop, **fields) if n == index else stop for n, stop in enumerate(campaign.stops))
    return replace(campaign, stops=tuple(stops))


def remove(campaign: Campaign, index: int) -> Campaign:
    """What came after the stop now comes after whatever led to it."""
    gone = campaign.stops[index]

    def relinked(number: int, stop: Stop) -> Stop:
        after = {*stop.after, *(gone.after if index in stop.after else ())} - {index, number}
        return replace(stop, after=tuple(sorted(earlier - (earlier > index) for earlier in after)))

    return replace(
        campaign, stops=tuple(relinked(n, stop) for n, stop in enumerate(campaign.stops) if n != index)
    )


def _free_spot(campaign: Campaign, after: int | None) -> tuple[int, int]:
    x, y = (0, PICTURE[1]) if after is None else campaign.stops[after].at
    grid = (
        (a, b)
        for a in range(_STEP, PICTURE[0] - 60, _STEP)
        for b in range(_STEP // 2, PICTURE[1] - 60, _STEP // 2)
    )
    free = (at for at in grid if all(math.dist(at, stop.at) >= _STEP * 0.7 for stop in campaign.stops))
    return min(free, key=lambda at: math.dist(at, (x + _STEP, y)), default=(x, y))
