"""What a base buys. In these positions a tank costs 5, an ant 2 and a grub, which cannot climb, 1."""

from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.bots.shopping import best_buy
from tests.support.war_bots import HOME
from tests.support.war_positions import block, field

ARMY = {"guard": ("ant", 0, *HOME), "scout": ("hopper", 0, 200, 200)}


def bought(coins, *obstacles, **bugs):
    scripted = field(*obstacles, places=[(300, 600, 2)], bases={"0": {"owner": 0}}, **ARMY | bugs)
    rules, battle = scripted.rules, scripted.state.battle
    kind = best_buy(Outlook(rules, battle, 0, LEVELS["hard"]), battle.sites[0], coins)
    return None if kind is None else rules.kinds[kind].name


def test_a_base_saves_for_a_strong_bug_and_then_buys_it():
    assert (bought(3), bought(5)) == (None, "tank")


def test_a_base_does_not_wait_while_the_artefact_could_fall():
    assert bought(3, raider=("tank", 1, 100, 550)) == "grub"


def test_it_buys_a_bug_that_can_get_to_the_enemy():
    chasm = block(600, 0, 700, 800, -750, unstable=True)
    tanks = {f"tank{n}": ("tank", 0, 100, 100 * n) for n in range(1, 4)}
    assert (bought(5, **tanks), bought(5, chasm, **tanks)) == ("tank", "hopper")


def test_an_army_of_one_kind_gets_another():
    assert bought(5, **{f"tank{n}": ("tank", 0, 100, 60 * n) for n in range(1, 9)}) not in (None, "tank")
