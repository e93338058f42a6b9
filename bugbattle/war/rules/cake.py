"""Cake, the party battle: crumbs score points, and nobody is put out."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.model.events import Arrived, Robbed, Scored
from bugbattle.war.model.state import Battle, Setup

MIN_SEATS = 3
ROUNDS = 12
ARTEFACT_POINTS = 3  # everyone starts with these, and they go to whoever seizes the artefact


def crumbs_of(battle: Battle, seat: int) -> tuple[int, ...]:
    return tuple(index for index, site in enumerate(battle.sites) if site.is_crumb and site.owner == seat)


def points_a_turn(battle: Battle, seat: int) -> int:
    return sum(battle.sites[crumb].points for crumb in crumbs_of(battle, seat))


def score_crumbs(battle: Battle, seat: int) -> list[Event]:
    """At the end of its turn, a seat scores each crumb that it owns."""
    if not (points := points_a_turn(battle, seat)):
        return []
    return [Scored(seat, crumbs_of(battle, seat), points, _add_points(battle, seat, points))]


def rob(battle: Battle, artefact: int, by: int) -> list[Event]:
    """The artefact is gone, and its owner plays on."""
    site = battle.sites[artefact]
    assert site.owner is not None
    battle.sites[artefact] = replace(site, owner=None)
    _add_points(battle, site.owner, -ARTEFACT_POINTS)
    return [Robbed(site.owner, by, ARTEFACT_POINTS, _add_points(battle, by, ARTEFACT_POINTS))]


def reinforce(setup: Setup, battle: Battle, seat: int) -> list[Event]:
    """A seat whose bugs are worth less than half its budget gets a free one, at its start."""
    kinds, budget = setup.kinds, setup.budget_of(seat)
    if 2 * setup.price_of(battle.army(seat)) >= budget:
        return []
    by_price = sorted(setup.roster(battle.races[seat] or 0), key=lambda kind: kinds[kind].price)
    kind = [by_price[0], *(kind for kind in by_price if 3 * kinds[kind].price <= budget)][-1]
    return [Arrived((battle.add(kind, seat, kinds[kind].size, battle.sites[battle.artefact(seat)]),))]


def _add_points(battle: Battle, seat: int, points: int) -> tuple[int, ...]:
    """Returns every seat's points."""
    assert battle.points
    battle.points = tuple(own + points * (other == seat) for other, own in enumerate(battle.points))
    return battle.points
