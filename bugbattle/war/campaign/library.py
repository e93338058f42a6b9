"""The missions and campaigns that can be played: the shipped ones, and the player's own."""

import contextlib
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from bugbattle.engine.content.library import MINE, ContentLibrary
from bugbattle.engine.content.validation import advice, fold, shown
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import Text, figure, msg
from bugbattle.war.campaign import problems, progress
from bugbattle.war.campaign.setups import mission_of, setup_of
from bugbattle.war.model.campaigns import Campaign, Stop, read_campaign
from bugbattle.war.model.mission_map import MissionMap, read_mission
from bugbattle.war.model.state import Setup

MAX_CAMPAIGN_VERTICES = 60_000  # in all its missions, so that checking one stays quick


class Listed(NamedTuple):
    id: str  # what `--mission` takes, and under which a profile keeps its medals
    mission: MissionMap
    campaign: str | None = None  # its id


def _read_playable_mission(path: Path) -> MissionMap:
    mission = read_mission(path)
    if errors := problems.errors(mission):
        raise FileError(path, errors[0].message)
    return mission


def _read_playable_campaign(path: Path) -> Campaign:
    campaign = read_campaign(path)
    if fault := next(campaign_faults(campaign), None):
        raise FileError(path, fault)
    return campaign


MISSIONS = ContentLibrary(
    "mission", ".json", _read_playable_mission, title=lambda mission: mission.name, read_shipped=read_mission
)
CAMPAIGNS = ContentLibrary(
    "campaign",
    ".json",
    _read_playable_campaign,
    title=lambda campaign: campaign.name,
    read_shipped=read_campaign,
)


def mission_at(stop: Stop) -> MissionMap:
    return MISSIONS.shipped[stop.mission] if isinstance(stop.mission, str) else stop.mission


def title_of(stop: Stop) -> str:
    """Also for a stop that names a mission which the game does not have."""
    known = not isinstance(stop.mission, str) or stop.mission in MISSIONS.shipped
    return mission_at(stop).name if known else str(stop.mission)


def stops_of(id_: str, campaign: Campaign) -> list[Listed]:
    def id_of(mission: str | MissionMap) -> str:
        return mission if isinstance(mission, str) else f"{id_}/{fold(mission.name).replace(' ', '-')}"

    return [Listed(id_of(stop.mission), mission_at(stop), id_) for stop in campaign.stops]


def every_mission() -> dict[str, Listed]:
    """The shipped ones, then the player's: each campaign's in its order, then those that stand alone."""
    listed: dict[str, Listed] = {}
    campaigns = CAMPAIGNS.playable().items()
    found = [
        *(each for pair in campaigns for each in stops_of(*pair)),
        *starmap(Listed, MISSIONS.playable().items()),
    ]
    for each in sorted(found, key=lambda each: (each.campaign or each.id).startswith(MINE)):
        listed.setdefault(each.id, each)
    return listed


def listed_for(setup: Setup) -> Listed | None:
    """The mission here that a battle is of. Its id alone does not tell, since a host may have chosen that."""
    listed = every_mission().get(setup.story.id) if setup.story else None
    with contextlib.suppress(UserError):  # a host's setup may be past the limits of a file
        if listed and mission_of(setup_of(listed.mission)) == mission_of(setup):
            return listed
    return None


def playable_together(record: progress.Record) -> list[Listed]:
    """The missions for several players that are open to somebody with this record."""
    found = [listed for listed in every_mission().values() if not listed.campaign]
    for id_, campaign in CAMPAIGNS.playable().items():
        stops = stops_of(id_, campaign)
        ids = [listed.id for listed in stops]
        found += [
            each
            for each, stop in zip(stops, campaign.stops, strict=True)
            if progress.is_open(stop, ids, record)
        ]
    return [listed for listed in found if len(listed.mission.players) > 1]


def find_mission(name: str) -> Listed:
    """A mission by its id or its file. One from a file elsewhere has no id."""
    if listed := every_mission().get(name):
        return listed
    path = MISSIONS.file(name)
    id_ = (
        MISSIONS.name_of(path)
        if path.parent == MISSIONS.folder
        else fold(name) * (fold(name) in MISSIONS.shipped)
    )
    return Listed(id_, MISSIONS.find(name))


def campaign_faults(campaign: Campaign) -> Iterator[Text]:
    """Why the campaign cannot be played. Each check may rely on those before it."""
    embedded = [stop.mission for stop in campaign.stops if not isinstance(stop.mission, str)]
    if not campaign.stops:
        yield msg("a campaign needs at least one mission")
    if sum(mission.vertices for mission in embedded) > MAX_CAMPAIGN_VERTICES:
        yield msg("a campaign can have at most {most} vertices in all", most=figure(MAX_CAMPAIGN_VERTICES))
    for number, stop in enumerate(campaign.stops, start=1):
        for fault in _stop_faults(campaign, stop):
            yield msg("mission {number}: {problem}", number=number, problem=fault)
    stops = stops_of("", campaign)
    for number, listed in enumerate(stops):
        if listed.id in (earlier.id for earlier in stops[:number]):
            yield msg("two of its missions are called {name}", name=shown(listed.mission.name))
    for number in _never_open(campaign):
        yield msg(
            "{name} can never open: check what leads to it, and its medals",
            name=shown(stops[number].mission.name),
        )


def _stop_faults(campaign: Campaign, stop: Stop) -> Iterator[Text]:
    if any(earlier >= len(campaign.stops) for earlier in stop.after):
        yield msg("it comes after a mission that the campaign does not have")
    if not isinstance(stop.mission, str):
        yield from (problem.message for problem in problems.errors(stop.mission))
    elif stop.mission not in MISSIONS.shipped:
        given, hint = shown(stop.mission), advice(stop.mission, MISSIONS.shipped)
        yield msg("the game has no mission called {name}; {advice}", name=given, advice=hint)


def _never_open(campaign: Campaign) -> list[int]:
    """The stops that stay closed for a player who wins every medal."""
    closed = dict(enumerate(campaign.stops))
    medals = 0
    while opened := [
        number
        for number, stop in closed.items()
        if stop.medals <= medals and not (stop.after and closed.keys() >= set(stop.after))
    ]:
        medals += sum(len(mission_at(closed.pop(number)).medals) for number in opened)
    return list(closed)
