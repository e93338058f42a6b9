"""After the fight: sites change hands, and players go out."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.geometry.contact import guards, meets
from bugbattle.war.model.events import DefeatCause, Defeated, Seized
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules import cake
from bugbattle.war.rules.moves import take_post


def can_seize(battle: Battle, bug: Bug, site: Site) -> bool:
    gone = site.is_artefact and site.owner is None
    return (
        not battle.allied(site.owner, bug.owner)
        and not gone
        and not battle.is_wild(bug.owner)
        and meets(bug, site)
        and not guards(battle, site)
    )


def seize(battle: Battle) -> list[Event]:
    """Bugs that acted this turn and survived take the unguarded sites that they touch, artefacts first."""
    seat = battle.turn.seat
    survivors = [bug for bug in battle.bugs if bug.id in battle.turn.acted]
    events: list[Event] = []
    for index in sorted(range(len(battle.sites)), key=lambda i: not battle.sites[i].is_artefact):
        site = battle.sites[index]
        if any(can_seize(battle, bug, site) for bug in survivors):
            if site.is_artefact and site.owner is not None:
                events.append(Seized(index, seat, site.owner, site))
                events += (
                    cake.rob(battle, index, seat)
                    if battle.points
                    else defeat(battle, site.owner, "seized", seat)
                )
            else:
                battle.sites[index] = replace(site, owner=seat, money=0)
                events.append(Seized(index, seat, site.owner, battle.sites[index]))
    for bug in survivors:
        events += take_post(battle, bug)
    return events


def defeat(battle: Battle, seat: int, cause: DefeatCause, by: int | None = None) -> list[Event]:
    """The seat's bases go to whoever took its artefact; if nobody did, they are places again."""
    removed = tuple(bug.id for bug in battle.army(seat))
    battle.alive = tuple(other for other in battle.alive if other != seat)
    battle.bugs = [bug for bug in battle.bugs if bug.id not in removed]
    battle.sites = [
        replace(site, owner=None if site.is_artefact else by, money=0) if site.owner == seat else site
        for site in battle.sites
    ]
    if battle.points:
        battle.points = tuple(points * (other != seat) for other, points in enumerate(battle.points))
    if battle.progress:
        waiting = tuple(bug for bug in battle.progress.waiting if bug.owner != seat)
        battle.progress = replace(battle.progress, waiting=waiting)
    return [Defeated(seat, cause, by, removed, tuple(battle.sites), battle.alive)]
