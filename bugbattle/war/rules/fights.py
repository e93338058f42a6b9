"""The turn's fight: who takes part, what they may strike, and who dies."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.engine.game import Event
from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.geometry.contact import enemies_touching
from bugbattle.war.model.events import Fought, Shifted
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Bug, Strike

Fight = dict[Bug, list[Bug]]  # each fighter, and the opposing fighters that it touches


def fight_of(battle: Battle) -> Fight:
    """The bugs that engaged this turn, and the enemies that they touch."""
    engaged = [bug for bug in battle.bugs if bug.id in battle.turn.engaged]
    touching = {bug: enemies for bug in engaged if (enemies := enemies_touching(battle, bug))}
    defenders = dict.fromkeys(enemy for enemies in touching.values() for enemy in enemies)
    fighters = {*touching, *defenders}
    return touching | {bug: [b for b in enemies_touching(battle, bug) if b in fighters] for bug in defenders}


def share_refusal(kinds: Sequence[Kind], fight: Fight, seat: int, strikes: Sequence[Strike]) -> Text | None:
    """Why a seat cannot share out its attack like this."""
    own = {bug.id: bug for bug in fight if bug.owner == seat}
    spent: Counter[int] = Counter()
    for strike in strikes:
        bug = own.get(strike.bug)
        if bug is None:
            return msg("Only your own bugs in this fight can strike.")
        if strike.target not in [opponent.id for opponent in fight[bug]]:
            return msg("A bug can only strike a fighter that it touches.")
        spent[bug.id] += strike.points
        kind = kinds[bug.kind]
        if strike.points < 0 or spent[bug.id] > kind.attack:
            return msg(
                "The {bug} has only {attack} attack to share out.", bug=content(kind.name), attack=kind.attack
            )
    if len({(strike.bug, strike.target) for strike in strikes}) < len(strikes):
        return msg("A bug strikes each opponent once.")
    return None


def casualties(kinds: Sequence[Kind], fight: Fight, strikes: Sequence[Strike]) -> list[Bug]:
    damage: Counter[int] = Counter()
    for strike in strikes:
        damage[strike.target] += strike.points
    return [bug for bug in fight if damage[bug.id] >= kinds[bug.kind].defence]


def resolve(kinds: Sequence[Kind], battle: Battle, strikes: Sequence[Strike]) -> list[Event]:
    """Deal all damage at once and remove the dead. A surviving defender that clings to a wall falls."""
    fight = fight_of(battle)
    dead = casualties(kinds, fight, strikes)
    battle.bugs = [bug for bug in battle.bugs if bug not in dead]
    if battle.progress:
        battle.progress = replace(battle.progress, killed=(*battle.progress.killed, *dead))
    events: list[Event] = [Fought(tuple(strikes), tuple(bug.id for bug in dead))]
    for bug in fight:
        if bug.foot is not None and not battle.allied(bug.owner, battle.turn.seat) and bug not in dead:
            fallen = replace(bug, level=bug.foot, foot=None)
            battle.put(fallen)
            events.append(Shifted(fallen))
    return events
