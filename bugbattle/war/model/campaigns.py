"""Campaigns as their files hold them. docs/makers/missions.md has the format."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bugbattle.engine.content.reader import read_json
from bugbattle.war.model.maps import Author, Description, FileStruct, Name
from bugbattle.war.model.mission_map import MAX_MEDALS, MissionMap, completed_from
from bugbattle.war.model.missions import Index

FORMAT = 1
MAX_STOPS = 60
PICTURE = (1600, 1000)  # the units in which stops are placed

Spot = tuple[Annotated[int, Meta(ge=0, le=PICTURE[0])], Annotated[int, Meta(ge=0, le=PICTURE[1])]]
Backdrop = Literal["house", "garden"]


class Stop(FileStruct, frozen=True):
    mission: Name | MissionMap  # a name is that of a shipped mission
    at: Spot
    after: Annotated[tuple[Index, ...], Meta(max_length=MAX_STOPS)] = ()  # winning any of these opens it
    medals: Annotated[int, Meta(ge=0, le=MAX_STOPS * MAX_MEDALS)] = 0  # that it takes too, from this campaign


class Campaign(FileStruct, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: Name
    stops: Annotated[tuple[Stop, ...], Meta(max_length=MAX_STOPS)]
    author: Author = ""
    description: Description = ""
    backdrop: Backdrop = "house"
    picture: str = ""  # a JPEG in base64, in place of the backdrop


def read_campaign(path: Path) -> Campaign:
    campaign: Campaign = read_json(path, Campaign, FORMAT)
    stops = (
        stop if isinstance(stop.mission, str) else replace(stop, mission=completed_from(path, stop.mission))
        for stop in campaign.stops
    )
    return replace(campaign, stops=tuple(stops))
