"""Cake, the party battle: crumbs score points, and nobody is put out."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.model.events import Arrived, Robbed, Scored
from bugbattle.war.model.state import Battle, Setup

MIN_SEATS = 3
ROUNDS = 12
ARTEFACT_POINTS = 3  # everyone starts with these, and they go to whoever seizes the artefact


def score_crumbs(battle: Battle, seat: int) -> list[Event]:
    """At the end of its turn, a seat scores each crumb that it owns."""
    crumbs = [i for i, site in enumerate(battle.sites) if site.is_crumb and site.owner == seat]
    if not crumbs:
        return []
    _add_points(battle, seat, sum(battle.sites[crumb].points for crumb in crumbs))
    return [Scored(seat, tuple(crumbs))]


def rob(battle: Battle, artefact: int, by: int) -> list[Event]:
    """The artefact is gone, and its owner plays on."""
    site = battle.sites[artefact]
    assert site.owner is not None
    battle.sites[artefact] = replace(site, owner=None)
    _add_points(battle, site.owner, -ARTEFACT_POINTS)
    _add_points(battle, by, ARTEFACT_POINTS)
    return [Robbed(site.owner, by, ARTEFACT_POINTS)]


def reinforce(setup: Setup, battle: Battle, seat: int) -> list[Event]:
    """A seat whose bugs are worth less than half its budget gets a free one, at its start."""
    kinds, budget = setup.kinds, setup.budget_of(seat)
    if 2 * sum(kinds[bug.kind].price for bug in battle.army(seat)) >= budget:
        return []
    by_price = sorted(setup.roster(battle.races[seat] or 0), key=lambda kind: kinds[kind].price)
    kind = [by_price[0], *(kind for kind in by_price if 3 * kinds[kind].price <= budget)][-1]
    return [Arrived((battle.add(kind, seat, kinds[kind].size, battle.sites[battle.artefact(seat)]),))]


def _add_points(battle: Battle, seat: int, points: int) -> None:
    assert battle.points
    battle.points = tuple(own + points * (other == seat) for other, own in enumerate(battle.points))
