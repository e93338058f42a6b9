"""Measures a route as a `Move` in whole millimeters, and checks the moves that other computers measured."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bugbattle.engine.messages import Text, msg
from bugbattle.war.geometry.contact import FURTHEST, GAP, LEVEL_GAP, contact_cards, enemies_touching, touches
from bugbattle.war.geometry.terrain import EPSILON, Terrain, distance_to_rectangle
from bugbattle.war.geometry.walk import COST_TOLERANCE, Climb, Cut, Mobility, Span, Walk
from bugbattle.war.model.state import Battle, Bug, Bump, Leg, Move, Stop, placed

TOLERANCE = 1  # millimeters by which the mover's and the LAN leader's measurements may differ

_NEARBY = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]


class Measured(NamedTuple):
    """The part of a route that a bug covers in one move."""

    move: Move
    cost: float  # the reach that it uses
    climbs: list[Climb]
    cut: Cut | None  # why the bug stops before the route's end


def measure(terrain: Terrain, mobility: Mobility, battle: Battle, bug: Bug, route: Sequence[Leg]) -> Measured:
    walk = Walk(terrain, mobility, bug, route)
    spans, end, cost = walk.spans, Stop(bug.x, bug.y, bug.level, bug.foot, 0), 0.0
    while spans:
        last = spans[-1]
        if stop := next(_whole_points(terrain, last, last.length), None):
            end, cost = stop, last.cost + last.length
            break
        spans.pop()  # no whole-millimeter point has this span's level
    climbs = _climbs_until(walk.climbs, spans[-1]) if spans else []
    move = Move(bug.id, tuple(route), _bumps(terrain, mobility, battle, bug, spans, end), end)
    return Measured(move, min(cost, mobility.reach), climbs, walk.cut)


def check_measurement(terrain: Terrain, mobility: Mobility, battle: Battle, claimed: Move) -> Text | None:
    """Why a move differs from what this computer measures for its route."""
    bug = battle.bug(claimed.bug)
    own = measure(terrain, mobility, battle, bug, claimed.route).move
    if not _agree(terrain, claimed.end, own.end):
        return msg("That route does not take the bug there.")
    if [bump.enemies for bump in claimed.bumps] != [bump.enemies for bump in own.bumps] or not all(
        _agree(terrain, theirs.at, ours.at) and _touching(battle, bug, theirs.at, theirs.enemies)
        for theirs, ours in zip(claimed.bumps, own.bumps, strict=True)
    ):
        return msg("That route bumps other bugs than the move says.")
    return None


def _agree(terrain: Terrain, theirs: Stop, ours: Stop) -> bool:
    if theirs == ours:
        return True
    apart = (theirs.x - ours.x, theirs.y - ours.y, theirs.along - ours.along, theirs.level - ours.level)
    if max(map(abs, apart)) > TOLERANCE or theirs.foot != ours.foot:
        return False
    if ours.foot is None:
        return theirs.level == ours.level == terrain.stands(theirs.x, theirs.y)
    return theirs.level > ours.foot == terrain.stands(theirs.x, theirs.y)


def _whole_points(terrain: Terrain, span: Span, distance: float) -> Iterator[Stop]:
    """Whole-millimeter points beside a point of a span that keep its level, nearest first."""
    x, y = span.point(distance)
    x, y = x + EPSILON / 3, y + EPSILON / 5  # breaks ties, which rounding errors would otherwise decide
    ground = span.level if span.foot is None else span.foot
    for point in sorted(
        ((round(x) + dx, round(y) + dy) for dx, dy in _NEARBY), key=lambda p: math.dist(p, (x, y))
    ):
        if terrain.stands(*point) == ground:
            yield Stop(*point, span.level, span.foot, round(span.along + distance + COST_TOLERANCE))


def _climbs_until(climbs: list[Climb], last: Span) -> list[Climb]:
    """The climbs that were made. One at the very end counts if it led to the last span."""
    return [climb for climb in climbs if climb.along < last.along + EPSILON / 2]


def _bumps(
    terrain: Terrain, mobility: Mobility, battle: Battle, bug: Bug, spans: list[Span], end: Stop
) -> tuple[Bump, ...]:
    within = mobility.reach + FURTHEST + TOLERANCE
    untouched = [
        enemy
        for enemy in battle.enemies(bug.owner)
        if abs(enemy.x - bug.x) <= within
        and abs(enemy.y - bug.y) <= within
        and not touches(battle, bug, enemy)
    ]
    bumps: list[Bump] = []

    def bump(at: Stop, enemies: Sequence[int]) -> None:
        untouched[:] = [enemy for enemy in untouched if enemy.id not in enemies]
        bumps.append(Bump(at, tuple(sorted(enemies))))

    for span in (span for span in spans if span.grounded):
        for distance, enemies in _first_touches(battle, bug, span, untouched):
            stops = _whole_points(terrain, span, distance)
            if stop := next((stop for stop in stops if _touching(battle, bug, stop, enemies)), None):
                bump(stop, enemies)
    # The end may touch new enemies: a jump was cut short, the bug clings, or the point was rounded.
    if last := [enemy.id for enemy in enemies_touching(battle, placed(bug, end)) if enemy in untouched]:
        together = bumps.pop().enemies if bumps and bumps[-1].at == end else ()
        bump(end, [*together, *last])
    return tuple(bumps)


def _first_touches(battle: Battle, bug: Bug, span: Span, enemies: list[Bug]) -> list[tuple[float, list[int]]]:
    """How far along a span each enemy is first touched, with those at one point together."""
    firsts = []
    for enemy in enemies:
        entries = [
            distance_to_rectangle(
                span.start, span.end, (card.x, card.y), _touch_rectangle(bug.size, card.size)
            )
            for card in contact_cards(battle, enemy, bug.owner)
            if abs(card.level - span.level) <= LEVEL_GAP
        ]
        if met := [distance for distance in entries if distance is not None]:
            firsts.append((min(met), enemy.id))
    groups: list[tuple[float, list[int]]] = []
    for distance, id_ in sorted(firsts):
        if not groups or distance - groups[-1][0] > COST_TOLERANCE:
            groups.append((distance, []))
        groups[-1][1].append(id_)
    return groups


def _touch_rectangle(mover: tuple[int, int], card: tuple[int, int]) -> tuple[int, int]:
    """The rectangle around a card in which the mover's center touches it."""
    return mover[0] + card[0] + 2 * GAP, mover[1] + card[1] + 2 * GAP


def _touching(battle: Battle, bug: Bug, at: Stop, enemies: Sequence[int]) -> bool:
    return all(touches(battle, placed(bug, at), battle.bug(enemy)) for enemy in enemies)
