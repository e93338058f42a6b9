"""Which resting cards touch, and who guards what. All in integers, so that every peer agrees."""

from bugbattle.war.model.maps import SITE, Zone
from bugbattle.war.model.races import MAX_BUG_SIDE
from bugbattle.war.model.state import Battle, Bug, Recruit, Site, Stop

GAP = 1  # cards this far apart still touch
LEVEL_GAP = 10  # and so do cards whose levels differ by this much
FURTHEST = MAX_BUG_SIDE + max(SITE) + 2 * GAP  # between the centers of two bugs that touch through a site

Card = Bug | Site


def meets(a: Card, b: Card) -> bool:
    """Whether the two cards themselves touch."""
    return (
        2 * (abs(a.x - b.x) - GAP) <= a.size[0] + b.size[0]
        and 2 * (abs(a.y - b.y) - GAP) <= a.size[1] + b.size[1]
        and abs(a.level - b.level) <= LEVEL_GAP
    )


def is_in(bug: Bug, zone: Zone) -> bool:
    return squared_distance(bug, zone) <= zone.radius**2 and abs(bug.level - zone.level) <= LEVEL_GAP


def squared_distance(a: Card | Stop | Recruit, b: Card | Recruit | Zone) -> int:
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


def contact_cards(battle: Battle, enemy: Bug, seat: int) -> list[Card]:
    """A bug of `seat` touches `enemy` when it meets any of these.

    Touching a guarded site is touching its guards, both ways. So besides the enemy itself there are the
    sites that it guards, and the sites of `seat` that it meets.
    """
    sites = [
        site
        for site in battle.sites
        if meets(enemy, site)
        and (_would_guard(battle, enemy.owner, site) or _would_guard(battle, seat, site))
    ]
    return [enemy, *sites]


def touches(battle: Battle, bug: Bug, enemy: Bug) -> bool:
    return (
        abs(bug.x - enemy.x) <= FURTHEST
        and abs(bug.y - enemy.y) <= FURTHEST
        and any(meets(bug, card) for card in contact_cards(battle, enemy, bug.owner))
    )


def enemies_touching(battle: Battle, bug: Bug) -> list[Bug]:
    return [other for other in battle.enemies(bug.owner) if touches(battle, bug, other)]


def guards(battle: Battle, site: Site) -> list[Bug]:
    return [bug for bug in battle.bugs if _would_guard(battle, bug.owner, site) and meets(bug, site)]


def post(battle: Battle, bug: Bug) -> Site | None:
    """The nearest site that this bug guards, on whose center it is put. A tie goes to the map's first."""
    guarded = [site for site in battle.sites if battle.allied(site.owner, bug.owner) and meets(bug, site)]
    return min(guarded, key=lambda site: squared_distance(site, bug), default=None)


def _would_guard(battle: Battle, seat: int, site: Site) -> bool:
    """Wild bugs guard the places that nobody owns."""
    if site.owner is None:
        return bool(battle.wild) and site.is_place and battle.is_wild(seat)
    return battle.allied(seat, site.owner)
