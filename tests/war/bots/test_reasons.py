"""The reasons that hints give are facts of the position. Every bug here has a reach of 200 mm."""

import pytest

from bugbattle.war.bots.reasons import reason_not_to_fight, reason_to_fight, reason_to_move
from bugbattle.war.model.state import Stop
from tests.support.war_positions import block, field


def named(scripted, reason):
    names = {id_: name for name, id_ in scripted.ids.items()}
    return reason.does, [names[bug.id] for bug in reason.bugs], reason.site and (reason.site.x, reason.site.y)


def to_move(start, end, *obstacles, **position):
    scripted = field(*obstacles, bug=("grub", 0, *start), **position)
    battle = scripted.state.battle
    stop = Stop(*end, level=0, foot=None, along=200)
    return named(scripted, reason_to_move(scripted.rules, battle, battle.bug(scripted.ids["bug"]), stop))


def test_a_move_onto_a_place_seizes_it():
    assert to_move((300, 400), (480, 400), places=[(500, 400, 2)]) == ("seizes", [], (500, 400))


def test_a_guard_is_needed_only_against_enemies_that_can_come():
    enemies = {"near": ("ant", 1, 340, 760), "far": ("ant", 1, 600, 760)}
    assert to_move((100, 550), (100, 720), **enemies) == ("guards", ["near"], (100, 750))
    wall = block(200, 300, 260, 800, 900)
    assert to_move((100, 550), (100, 720), wall, **enemies) == ("guards", [], (100, 750))


@pytest.mark.parametrize(("end", "escapes"), [((300, 400), True), ((520, 300), False)])
def test_a_move_escapes_only_if_it_ends_out_of_reach(end, escapes):
    reason = to_move((500, 400), end, hunter=("tank", 1, 650, 400))
    assert (reason == ("escapes", ["hunter"], None)) == escapes


def test_a_detour_approaches_the_site_behind_the_wall():
    wall = block(560, 250, 600, 800, 60)
    assert to_move((500, 700), (500, 500), wall) == ("approaches", [], (1100, 750))


@pytest.mark.parametrize(
    ("prey", "throw", "reason"),
    [("hopper", 1, ("kills", ["prey"])), ("grub", 2, ("begins", ["helper"])), ("grub", 1, ("nothing", []))],
)
def test_an_attack_kills_or_needs_a_helper_and_an_action_for_it(prey, throw, reason):
    bugs = {"ant": ("ant", 0, 560, 300), "helper": ("ant", 0, 600, 450), "prey": (prey, 1, 600, 300)}
    scripted = field(rolls=(throw,), **bugs)
    battle = scripted.state.battle
    ant, enemy = (battle.bug(scripted.ids[name]) for name in ("ant", "prey"))
    assert named(scripted, reason_to_fight(scripted.rules, battle, 0, ant, None, enemy))[:2] == reason


def test_a_fight_is_declined_for_the_bugs_that_it_would_cost():
    scripted = field(ant=("ant", 0, 560, 300), tank=("tank", 1, 600, 300))
    battle = scripted.state.battle
    reason = reason_not_to_fight(scripted.rules, battle, 0, battle.bug(scripted.ids["ant"]))
    assert named(scripted, reason) == ("loses", ["ant"], None)
