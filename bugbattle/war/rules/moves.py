"""Carrying out a move: the bug pauses at each bump until the seats have answered whether they fight."""

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.war.geometry.contact import enemies_touching, post
from bugbattle.war.model.events import Engaged, Moved, Shifted
from bugbattle.war.model.state import Battle, Bug, Move, Pending, placed


def begin(battle: Battle, move: Move) -> list[Event]:
    bug = battle.bug(move.bug)
    battle.turn = replace(battle.turn, acted=(*battle.turn.acted, bug.id))
    return _advance(battle, Pending(move, (bug.x, bug.y), 0, ()))


def attack(battle: Battle, bug: int) -> list[Event]:
    battle.turn = replace(battle.turn, acted=(*battle.turn.acted, bug))
    return _engage(battle, bug, battle.turn.seat)


def answer(battle: Battle, seat: int, fight: bool) -> list[Event]:
    pending = battle.pending
    assert pending
    if fight:
        return _engage(battle, pending.move.bug, seat)
    if len(pending.asking) > 1:
        battle.pending = replace(pending, asking=pending.asking[1:])
        return []
    if pending.at_end:
        return _finish(battle, pending.move.bug)
    return _advance(battle, replace(pending, bump=pending.bump + 1))


def in_question(battle: Battle, pending: Pending) -> list[Bug]:
    """The enemies that the mover has bumped here, and that a fight would be with."""
    move = pending.move
    if not pending.at_end:
        return [battle.bug(enemy) for enemy in move.bumps[pending.bump].enemies]
    bumped = {enemy for bump in move.bumps for enemy in bump.enemies}
    return [enemy for enemy in enemies_touching(battle, battle.bug(move.bug)) if enemy.id in bumped]


def take_post(battle: Battle, bug: Bug) -> list[Event]:
    """If the bug guards a site, move it to that site's center."""
    site = post(battle, bug)
    if site is None or placed(bug, site) == bug:
        return []
    battle.put(placed(bug, site))
    return [Shifted(placed(bug, site))]


def _advance(battle: Battle, pending: Pending) -> list[Event]:
    """Move the bug to its next bump, or to the end, and note which seats must answer there."""
    move, mover = pending.move, battle.turn.seat
    since = move.bumps[pending.bump - 1].at.along if pending.bump else 0
    stop = move.end if pending.at_end else move.bumps[pending.bump].at
    battle.put(placed(battle.bug(move.bug), stop))
    events: list[Event] = [Moved(move.bug, pending.origin, move.route, since, stop)]
    enemies = in_question(battle, pending)
    if not enemies:
        return events + _finish(battle, move.bug)
    owners = set() if pending.at_end else {enemy.owner for enemy in enemies}
    clockwise = sorted(owners, key=lambda seat: (seat - mover) % len(battle.races))
    battle.pending = replace(pending, asking=(mover, *clockwise))
    return events


def _finish(battle: Battle, bug: int) -> list[Event]:
    battle.pending = None
    return take_post(battle, battle.bug(bug))


def _engage(battle: Battle, bug: int, by: int) -> list[Event]:
    battle.pending = None
    battle.turn = replace(battle.turn, engaged=(*battle.turn.engaged, bug))
    return [Engaged(bug, by)]
