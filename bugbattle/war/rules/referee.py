"""Who may do what now, and if not, why. It needs only what everyone can see, so screens and bots ask too."""

from bugbattle.war.geometry.contact import enemies_touching
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Buy,
    EndTurn,
    Move,
    Muster,
    Produce,
    Recruit,
    Resign,
    Setup,
    Share,
)
from bugbattle.war.rules.fights import fight_of, share_refusal

MUSTER_RADIUS = 150  # starting bugs stand at most this far from their artefact


class Referee:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._kinds = setup.kinds

    def waiting_for(self, battle: Battle) -> tuple[int, ...]:
        if battle.ending:
            return ()
        if battle.round == 0:
            return tuple(seat for seat, race in enumerate(battle.races) if race is None)
        return battle.pending.asking[:1] if battle.pending else battle.sharing or (battle.turn.seat,)

    def refusal(self, battle: Battle, seat: int, action: Action) -> str | None:
        if reason := self._untimely(battle, seat, type(action)):
            return reason
        match action:
            case Muster():
                return self._muster(battle, seat, action)
            case Produce():
                return self._produce(battle, seat, action.base)
            case Buy():
                return self._buy(battle, seat, action)
            case Move():
                return self._ready(battle, seat, action.bug) or self._move(battle, action)
            case Attack():
                if reason := self._ready(battle, seat, action.bug):
                    return reason
                return None if enemies_touching(battle, battle.bug(action.bug)) else "It touches no enemy."
            case Share():
                return share_refusal(self._kinds, fight_of(battle), seat, action.strikes)
            case Answer() | EndTurn() | Resign():
                return None

    def bug_refusal(self, battle: Battle, seat: int, bug: int) -> str | None:
        """Why this seat cannot act with this bug now."""
        return self._untimely(battle, seat, Move) or self._ready(battle, seat, bug)

    def recruit_refusal(self, battle: Battle, seat: int, recruit: Recruit) -> str | None:
        home = battle.sites[battle.artefact(seat)]
        if (recruit.x - home.x) ** 2 + (recruit.y - home.y) ** 2 > MUSTER_RADIUS**2:
            return f"Starting bugs stand within {MUSTER_RADIUS} mm of your artefact."
        if not self._setup.map.holds(recruit.x, recruit.y, self._kinds[recruit.kind].size):
            return "A bug must stay wholly on the table."
        return None

    def _untimely(self, battle: Battle, seat: int, kind: type[Action]) -> str | None:
        if battle.ending:
            return "The battle is over."
        if seat not in battle.alive:
            return "You are out of this battle."
        for now, wanted, wait, too_late in (
            (battle.round == 0, Muster, "The armies are still mustering.", "The battle has begun."),
            (battle.pending is not None, Answer, "A bump must be answered first.", "Nobody has been bumped."),
            (bool(battle.sharing), Share, "The fight must be fought first.", "There is no fight now."),
        ):
            if now != (kind is wanted):
                return wait if now else too_late
        if kind is Resign or seat in self.waiting_for(battle):
            return None
        return "It is not your turn." if kind not in (Muster, Answer, Share) else "The others are choosing."

    def _muster(self, battle: Battle, seat: int, muster: Muster) -> str | None:
        setup = self._setup
        if not 0 <= muster.race < len(setup.races):
            return "There is no such race."
        if not muster.army:
            return "You need at least one bug."
        if any(recruit.kind not in setup.roster(muster.race) for recruit in muster.army):
            return "All your bugs must be of your race."
        if (price := sum(self._kinds[recruit.kind].price for recruit in muster.army)) > setup.budget:
            return f"That army costs {price}, and the budget is {setup.budget}."
        return next(
            filter(None, (self.recruit_refusal(battle, seat, recruit) for recruit in muster.army)), None
        )

    def _base(self, battle: Battle, seat: int, base: int) -> str | None:
        if base not in battle.bases(seat):
            return "That is not one of your bases."
        return "Bases come first, and a bug has acted already." if battle.turn.acted else None

    def _produce(self, battle: Battle, seat: int, base: int) -> str | None:
        if reason := self._base(battle, seat, base):
            return reason
        return "This base has had its turn." if base in battle.turn.bases else _no_action(battle)

    def _buy(self, battle: Battle, seat: int, buy: Buy) -> str | None:
        if reason := self._base(battle, seat, buy.base):
            return reason
        if buy.base not in battle.turn.bases:
            return "A base buys only in a turn in which it earns."
        if buy.kind not in self._setup.roster(battle.races[seat] or 0):
            return "That bug is not of your race."
        kind, money = self._kinds[buy.kind], battle.sites[buy.base].money
        if kind.price > money:
            return f"The {kind.name} costs {kind.price}, and this base has saved {money}."
        return None

    def _ready(self, battle: Battle, seat: int, id_: int) -> str | None:
        bug = battle.find(id_)
        if bug is None or bug.owner != seat:
            return "That is not one of your bugs."
        if id_ in battle.turn.bought:
            return "A new bug waits until your next turn."
        return "This bug has had its turn." if id_ in battle.turn.acted else _no_action(battle)

    def _move(self, battle: Battle, move: Move) -> str | None:
        bug = battle.bug(move.bug)
        kind = self._kinds[bug.kind]
        for mode, able in (("jump", kind.jump), ("fly", kind.fly)):
            if not able and any(leg.mode == mode for leg in move.route):
                return f"The {kind.name} cannot {mode}."
        if any(leg.cling is not None for leg in move.route) and not (self._setup.sticky and kind.climb):
            return "Only a bug that climbs, with sticky backs, can cling to a wall."
        enemies = {other.id for other in battle.bugs if other.owner != bug.owner}
        if any(enemy not in enemies for bump in move.bumps for enemy in bump.enemies):
            return "A bug that this move bumps is no longer there."
        return None


def _no_action(battle: Battle) -> str | None:
    return None if battle.turn.actions_left else "You have used all the actions that you threw."
