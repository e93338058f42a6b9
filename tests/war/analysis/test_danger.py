import random

import pytest
from msgspec.structs import replace

from bugbattle.war.analysis.preview import Wish, preview
from bugbattle.war.analysis.threats import DangerZone
from tests.support.war_positions import block, clutter, field


@pytest.mark.parametrize("seed", range(6))
def test_a_bug_that_can_be_attacked_stands_in_the_danger_zone(seed):
    rng, kind = random.Random(seed), ("ant", "gnat", "hopper")[seed % 3]
    skirmish = field(*clutter(seed, 6), sticky=seed > 2, x=(kind, 0, 160, 400), a=("tank", 1, 1100, 100))
    rules, battle = skirmish.rules, skirmish.state.battle
    attacker, victim = (battle.bug(skirmish.ids[name]) for name in "xa")
    zone, attacks, safe = DangerZone(rules, battle), 0, 0
    zone.add(attacker)
    for _ in range(120):
        x, y = rng.randint(250, 520), rng.randint(120, 680)
        if (level := rules.terrain(victim.kind).stands(x, y)) is not None:
            battle.put(target := replace(victim, x=x, y=y, level=level))
            shaded = zone.area.left[round(x / zone.area.cell), round(y / zone.area.cell)] > 0
            attacked = preview(rules, battle, attacker, Wish(target)).outcome.fighting
            assert shaded or not attacked, (x, y)
            attacks, safe = attacks + attacked, safe + (not shaded)
    assert attacks
    assert safe


def test_a_fall_from_unstable_ground_is_in_the_danger_zone():
    ledge = block(300, 200, 500, 600, 250), block(500, 200, 600, 600, 250, unstable=True)
    skirmish = field(*ledge, x=("ant", 0, 460, 400))
    zone = DangerZone(skirmish.rules, skirmish.state.battle)
    zone.add(skirmish.state.battle.bug(skirmish.ids["x"]))
    assert [zone.area.left[x // 6, 400 // 6] > 0 for x in (660, 760)] == [True, False]


@pytest.mark.parametrize(
    ("kind", "height", "shaded"), [("ant", 250, False), ("ant", 100, True), ("grub", 100, False)]
)
def test_a_top_that_is_too_high_is_not_in_the_danger_zone(kind, height, shaded):
    skirmish = field(block(400, 200, 700, 600, height), sticky=True, x=(kind, 0, 370, 400))
    zone = DangerZone(skirmish.rules, skirmish.state.battle)
    zone.add(skirmish.state.battle.bug(skirmish.ids["x"]))
    assert (zone.area.left[420 // 6, 400 // 6] > 0) == shaded
