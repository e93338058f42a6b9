"""From a mission's file to a battle's setup, and back."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.mapping import map_errors
from bugbattle.war.model import references
from bugbattle.war.model.maps import SITE, Map, PlacedBug, Suggested, Zone
from bugbattle.war.model.mission_map import MissionMap, Role, completed
from bugbattle.war.model.missions import Mission, Side, Story
from bugbattle.war.model.state import Setup, StartingBase, StartingBug, StartingPosition


def setup_of(mission: MissionMap, id_: str = "") -> Setup:
    """The mission must have no errors in its map, its sides or its bugs."""
    ground, numbers = mission.ground, mission.suggested
    mission = references.with_zones(mission, lambda zone: on_the_ground(ground, zone))
    roles, seats = mission.sides, range(len(mission.sides))
    bases = (
        StartingBase(index, owner, place.coins)
        for index, place in enumerate(mission.places)
        if place.coins and (owner := mission.owner(index)) is not None
    )
    teams, coins, dice = (
        [getattr(role, key) for role in roles] for key in ("team", "extra_coins", "extra_dice")
    )
    bots, names = tuple(role.bot for role in roles), tuple(role.name for role in roles)
    return Setup(
        ground,
        map_errors.sites_of(ground),
        mission.races,
        tuple(_usual_race(mission, seat) for seat in seats),
        sticky=mission.sticky,
        **asdict(numbers),
        start=StartingPosition(
            tuple(_starting_bug(mission, ground, bug) for bug in mission.bugs), tuple(bases)
        ),
        mission=Mission(mission.goals, mission.triggers, tuple(_side(mission, role) for role in roles)),
        story=Story(id_, bots, names, mission.briefing, mission.epilogue),
        teams=tuple(teams) if any(teams) else UNSET,
        extra_coins=tuple(coins) if any(coins) else UNSET,
        extra_dice=tuple(dice) if any(dice) else UNSET,
    )


def mission_of(setup: Setup) -> MissionMap:
    """The file that gives this setup, without its solutions."""
    assert setup.start
    assert setup.mission
    assert setup.story
    coins = {base.site: base.money for base in setup.start.bases}
    ground = replace(
        setup.map,
        places=tuple(replace(place, coins=coins.get(n, 0)) for n, place in enumerate(setup.map.places)),
        suggested=Suggested(setup.step, setup.dice, setup.budget, setup.round_limit),
    )
    bugs = (
        PlacedBug(
            setup.kinds[bug.kind].name, bug.owner, (bug.x, bug.y), setup.races[setup.race_of(bug.kind)].name
        )
        for bug in setup.start.bugs
    )
    mission = MissionMap(
        **asdict(ground),
        sides=tuple(
            _role(setup, setup.story, setup.mission.side(seat), seat) for seat in range(len(ground.starts))
        ),
        bugs=tuple(bugs),
        goals=setup.mission.goals,
        triggers=setup.mission.triggers,
        briefing=setup.story.briefing,
        epilogue=setup.story.epilogue,
        races=setup.races,
    )
    return completed(references.with_zones(mission, lambda zone: replace(zone, level=0)))


def on_the_ground(ground: Map, zone: Zone) -> Zone:
    return replace(zone, level=terrain_for(ground, SITE).footing(zone.x, zone.y).level)


def _race_indexes(mission: MissionMap, role: Role) -> tuple[int, ...]:
    return tuple(mission.races.index(race) for race in map(mission.race_called, role.races) if race)


def _usual_race(mission: MissionMap, seat: int) -> int:
    """The first that the side names, or else that of its first bug."""
    placed = (found[0] for bug in mission.bugs if bug.seat == seat and (found := mission.kind_of(bug)))
    return next(iter((*_race_indexes(mission, mission.sides[seat]), *map(mission.races.index, placed))), 0)


def _side(mission: MissionMap, role: Role) -> Side:
    return Side(role.artefact, role.musters, role.guards, role.throws, _race_indexes(mission, role))


def _role(setup: Setup, story: Story, side: Side, seat: int) -> Role:
    return Role(
        races=tuple(setup.races[race].name for race in side.races),
        musters=side.musters,
        artefact=side.artefact,
        guards=side.guards,
        throws=side.throws,
        bot=story.bots[seat],
        name=story.names[seat],
        team=setup.teams[seat] if setup.teams else 0,
        extra_coins=setup.budget_of(seat) - setup.budget,
        extra_dice=setup.dice_of(seat) - setup.dice,
    )


def _starting_bug(mission: MissionMap, ground: Map, bug: PlacedBug) -> StartingBug:
    found = mission.kind_of(bug)
    assert found
    race, kind = found
    earlier = sum(len(each.bugs) for each in mission.races[: mission.races.index(race)])
    level = terrain_for(ground, kind.size).footing(*bug.at).level
    return StartingBug(earlier + race.bugs.index(kind), bug.seat, *bug.at, level)
