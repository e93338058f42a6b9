"""Which bug a base should buy: the one that brings the most strength for the actions that it takes."""

from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.model.state import Bug, Site

PATIENCE = 2  # how many more times a base will earn to afford a better bug
SMALL_ARMY = 2  # with fewer bugs than this, a player does not wait
CONCENTRATION = 1.25  # strength counts to this power, since only a few bugs can act in one attack
ATTACK_WEIGHT = 0.6  # the rest of a bug's strength is its defence
GUARD_ATTACK_WEIGHT = 0.3  # the same, for a bug that is bought to guard an artefact
SAME_KIND = 0.88  # multiplies a bug's worth for each of its kind in the army, which keeps armies mixed
LONGEST_TRIP = 10  # in moves; a bug with no route counts as this far away


def best_buy(outlook: Outlook, base: Site, coins: int) -> int | None:
    """The kind to buy at a base that has these coins, or None to save them."""
    rules, battle, seat = outlook.rules, outlook.battle, outlook.seat
    roster = rules.setup.roster(battle.races[seat] or 0)
    if not outlook.objectives.may_buy or all(rules.kinds[kind].price > coins for kind in roster):
        return None
    threatened = next(
        (battle.sites[i] for i in outlook.homes if _is_outnumbered(outlook, battle.sites[i])), None
    )
    urgent = threatened or len(battle.army(seat)) < SMALL_ARMY or _is_outnumbered(outlook, base)
    if outlook.objectives.coin_worth and not threatened:
        return None
    if outlook.objectives.bug_worth:
        return min(roster, key=lambda kind: rules.kinds[kind].price)
    budget = coins if urgent else coins + PATIENCE * base.tier
    best = max(
        (kind for kind in roster if rules.kinds[kind].price <= budget),
        key=lambda kind: _worth_per_action(outlook, base, kind, threatened),
    )
    return best if rules.kinds[best].price <= coins else None


def _is_outnumbered(outlook: Outlook, site: Site) -> bool:
    attack = sum(outlook.rules.kinds[bug.kind].attack for bug in outlook.raiders(site))
    return attack > 0 and attack >= outlook.defence(site)


def _worth_per_action(outlook: Outlook, base: Site, index: int, to_guard: Site | None) -> float:
    """A kind's strength, over the actions that it takes to pay for it and to bring it where it is needed."""
    battle, kind = outlook.battle, outlook.rules.kinds[index]
    goal = to_guard or (base if outlook.target is None else battle.sites[outlook.target])
    recruit = Bug(-1, index, outlook.seat, kind.size, base.x, base.y, base.level)
    actions = kind.price / base.tier + min(outlook.moves_to(recruit, goal), LONGEST_TRIP) + 1
    weight = GUARD_ATTACK_WEIGHT if to_guard else ATTACK_WEIGHT
    strength: float = (weight * kind.attack + (1 - weight) * kind.defence) ** CONCENTRATION
    return strength * SAME_KIND ** sum(bug.kind == index for bug in battle.army(outlook.seat)) / actions
