"""Finds a route to a point or a card, and measures this turn's part of it, for screens and bots alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.war.analysis.targets import Spot, around_wall
from bugbattle.war.geometry.contact import Card, contact_cards
from bugbattle.war.geometry.measure import Measured
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.model.state import MAX_LEGS, Battle, Bug, Leg
from bugbattle.war.routing.routes import Route, RouteFinder, routes_for
from bugbattle.war.rules.rules import WarRules


class RouteProgress(NamedTuple):
    route: Route  # the whole way
    now: Measured  # this turn's part of it


def routes(rules: WarRules, bug: Bug) -> RouteFinder:
    return routes_for(rules.terrain(bug.kind), rules.mobilities[bug.kind], bug)


def route_to_touch(rules: WarRules, battle: Battle, bug: Bug, card: Card) -> Route | None:
    cards = contact_cards(battle, card, bug.owner) if isinstance(card, Bug) else [card]
    found = filter(None, map(routes(rules, bug).to_touch, cards))
    return min(found, key=lambda route: route.cost, default=None)


def route_to_cling(rules: WarRules, battle: Battle, bug: Bug, spot: Spot) -> Route | None:
    """The cheapest way to hang at a spot on a wall: up from its foot, down from its top, or on along it."""
    terrain, found = rules.terrain(bug.kind), []
    ends = around_wall(terrain, spot)
    for start, end in (ends, ends[::-1]):
        climb, level = Leg("crawl", *end, cling=spot.level), terrain.stands(*start)
        if bug.foot is not None and math.dist((bug.x, bug.y), end) < min(bug.size) / 2:
            found.append(Route((climb,), abs(spot.level - bug.level)))
        if level is not None and (way := routes(rules, bug).to(*start)):
            found.append(Route((*way.legs, climb), way.cost + abs(spot.level - level)))

    def leads_there(route: Route) -> bool:
        if route.cost > rules.mobilities[bug.kind].reach:
            return True  # only a later turn can tell
        return rules.measure(battle, bug, route.legs).move.end.level == spot.level

    return min(filter(leads_there, found), key=lambda route: route.cost, default=None)


def follow(rules: WarRules, battle: Battle, bug: Bug, route: Route) -> RouteProgress:
    """This turn's part of a route. It stops before a jump that is too long, and falls if that helps."""
    legs = within_reach(rules, bug, route.legs)
    now = rules.measure(battle, bug, legs)
    if now.cut == "reach":
        last, end = legs[-1], now.move.end
        if last.mode in ("jump", "fly") and len(legs) > 1:
            before = rules.measure(battle, bug, legs[:-1])
            if (
                end.level
                < min(before.move.end.level, rules.terrain(bug.kind).footing(last.x, last.y).level) - LIP
            ):
                now = before._replace(cut="reach")  # half a jump would end in the gap
        elif last.mode == "crawl":
            fallen = rules.measure(battle, bug, (*legs[:-1], replace(last, mode="fall")))
            if fallen.cut == "fall" and fallen.move.end.along > end.along:
                now = fallen  # no reach left to climb down, but falling is free
    return RouteProgress(route, now)


def within_reach(rules: WarRules, bug: Bug, legs: Sequence[Leg]) -> tuple[Leg, ...]:
    """The legs that the bug can begin this turn; the log need not carry the rest."""
    reach, at, length = rules.mobilities[bug.kind].reach, (bug.x, bug.y), 0.0
    for count, leg in enumerate(legs[:MAX_LEGS], start=1):
        length += math.dist(at, at := (leg.x, leg.y))
        if length > reach:
            return tuple(legs[:count])
    return tuple(legs[:MAX_LEGS])
