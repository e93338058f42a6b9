"""What a move would do, worked out before it is made. Nothing here changes the battle."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.war.analysis.fight_forecast import forecast, suppose
from bugbattle.war.analysis.steering import follow, route_to_cling, route_to_touch, routes, within_reach
from bugbattle.war.analysis.targets import Spot, center_for
from bugbattle.war.analysis.walls import WallMoves
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.contact import Card, guards, post, touches
from bugbattle.war.geometry.measure import Measured
from bugbattle.war.model.orders import Order
from bugbattle.war.model.state import Attack, Battle, Bug, Leg, Mode, Move, Site, Stop, placed
from bugbattle.war.routing.routes import Route
from bugbattle.war.rules import seizing
from bugbattle.war.rules.moves import take_post
from bugbattle.war.rules.rules import WarRules

Target = Vertex | Spot | Card  # a vertex is where the bug's center is to go


class Wish(NamedTuple):
    """Where a player points a bug, and any constraints on the route."""

    target: Target
    waypoints: tuple[Leg, ...] = ()
    mode: Mode | None = None  # forces a straight leg; with none, the cheapest route is found
    cling: int | None = None


class Outcome(NamedTuple):
    """How the turn would end, counting the bugs already engaged, if everyone shares damage at their best."""

    fighting: bool  # whether the bug in question takes part in the fight
    dead: list[Bug]
    taken: list[Site]  # the sites that this bug would seize


class Risk(NamedTuple):
    """A bump on the way, at which the enemy may intercept."""

    at: Stop
    enemies: list[Bug]
    outcome: Outcome  # if they intercept


class Preview(NamedTuple):
    action: Move | Attack
    route: Route  # the whole way, which may take turns; its cost is infinite if it never gets there
    now: Measured  # this turn's part of the route
    attack: int | None  # the bump at which the mover means to attack
    stop: Stop  # where the bug ends up if nobody intercepts, before a guard is put on the center
    risks: list[Risk]
    outcome: Outcome
    guards: Site | None  # the site that the bug would guard


def preview(rules: WarRules, battle: Battle, bug: Bug, wish: Wish) -> Preview:
    targets = _enemies_meant(battle, bug, wish.target)
    on_the_spot = not wish.waypoints and any(touches(battle, bug, enemy) for enemy in targets)
    route, now = (
        (Route((), 0), rules.measure(battle, bug, ())) if on_the_spot else plot(rules, battle, bug, wish)
    )
    bumps, wanted = now.move.bumps, {enemy.id for enemy in targets}
    attack = next((index for index, bump in enumerate(bumps) if wanted & set(bump.enemies)), None)
    stop, engaged = now.move.end if attack is None else bumps[attack].at, on_the_spot or attack is not None
    risks = [
        Risk(bump.at, [battle.bug(enemy) for enemy in bump.enemies], outcome(rules, battle, bug, bump.at))
        for bump in bumps[:attack]
    ]
    return Preview(
        Attack(bug.id) if on_the_spot else now.move,
        route,
        now,
        attack,
        stop,
        risks,
        outcome(rules, battle, bug, stop, engaged=engaged),
        post(battle, placed(bug, stop)),
    )


def plot(rules: WarRules, battle: Battle, bug: Bug, wish: Wish) -> tuple[Route, Measured]:
    """The whole route for a wish, and this turn's part of it."""
    so_far = rules.measure(battle, bug, wish.waypoints)
    onward, target = placed(bug, so_far.move.end), wish.target
    rest: Route | None = None
    if isinstance(target, Spot):
        if target.wall and rules.mobilities[bug.kind].sticky and not wish.mode:
            rest = route_to_cling(rules, battle, onward, target)
        terrain = rules.terrain(bug.kind)
        target = center_for(terrain, target)
        if not wish.mode and terrain.stands(*target) is None and terrain.footing(*target).level < 0:
            rest = Route((Leg("crawl", *target),), math.inf)  # to the gap's edge, and not round it
    if rest is None:
        plain = _route(rules, battle, onward, target, wish.mode)
        rest = Route(tuple(replace(leg, cling=wish.cling) for leg in plain.legs), plain.cost)
        far, clings = (
            rest.cost > rules.mobilities[bug.kind].reach,
            isinstance(target, Bug) and target.foot is not None,
        )
        if isinstance(target, Bug | Site) and not wish.mode and (far or clings):
            rest = _by_a_wall(rules, battle, onward, target) or rest
    route = Route((*wish.waypoints, *rest.legs), so_far.cost + rest.cost)
    if wish.mode:
        return route, rules.measure(battle, bug, within_reach(rules, bug, route.legs))
    return route, follow(rules, battle, bug, route).now


def _route(rules: WarRules, battle: Battle, bug: Bug, target: Vertex | Card, mode: Mode | None) -> Route:
    (x, y), finder = (target.x, target.y) if isinstance(target, Bug | Site) else target, routes(rules, bug)
    if mode:
        return Route((Leg(mode, round(x), round(y)),), 0)
    touching = route_to_touch(rules, battle, bug, target) if isinstance(target, Bug | Site) else None
    return touching or finder.to(x, y) or finder.toward(x, y)


def _by_a_wall(rules: WarRules, battle: Battle, bug: Bug, card: Card) -> Route | None:
    """A fall onto a card or a climb to an enemy that clings, which the route finder does not know."""
    mobility = rules.mobilities[bug.kind]
    moves = WallMoves(rules.terrain(bug.kind), mobility, bug)
    if isinstance(card, Bug) and card.foot is not None:
        move = moves.climb_to(card, rules.terrain(card.kind)) if mobility.sticky else None
    else:
        move = moves.drop_onto(card) if card.level < bug.level else None
    return Route(move.route, rules.measure(battle, bug, move.route).cost) if move else None


def outcome(rules: WarRules, battle: Battle, bug: Bug, at: Stop | None, *, engaged: bool = True) -> Outcome:
    """How the turn would end if the bug stopped at a point, or with none where it is."""
    after = suppose(battle, bug, at, engaged=engaged)
    if not engaged:
        take_post(after, after.bug(bug.id))
    fight, dead = forecast(rules.kinds, after)
    after.bugs = [other for other in after.bugs if other not in dead]
    survivor = after.find(bug.id)
    taken = [site for site in after.sites if survivor and seizing.can_seize(after, survivor, site)]
    return Outcome(any(fighter.id == bug.id for fighter in fight), dead, taken)


def standing_answer(rules: WarRules, battle: Battle, seat: int, order: Order) -> bool | None:
    """A seat's automatic answer to the pending bump; None if the player has to be asked."""
    pending = battle.pending
    assert pending
    if pending.at_end and pending.move.bumps[-1].at == pending.move.end:
        return False  # the mover has just declined to attack at this same point
    if order != "wins":
        return {"always": True, "never": False}.get(order)
    bug = battle.bug(pending.move.bug)
    fought = outcome(rules, battle, bug, None)
    spared = outcome(rules, battle, bug, pending.move.end, engaged=False)
    return _gain(rules, battle, seat, fought.dead) > _gain(rules, battle, seat, spared.dead)


def _gain(rules: WarRules, battle: Battle, seat: int, dead: Sequence[Bug]) -> int:
    """The price of the dead enemies, less that of the dead on the seat's own side."""
    return sum(rules.kinds[bug.kind].price * (-1 if battle.allied(bug.owner, seat) else 1) for bug in dead)


def _enemies_meant(battle: Battle, bug: Bug, target: Target) -> list[Bug]:
    """The enemies that pointing at this target means to attack."""
    meant = guards(battle, target) if isinstance(target, Site) else [target]
    return [enemy for enemy in meant if isinstance(enemy, Bug) and not battle.allied(enemy.owner, bug.owner)]
