"""Which actions are allowed now, and why the others are refused.

The referee needs only the public `Battle`, so screens and bots ask it too.
"""

from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.geometry.contact import enemies_touching, squared_distance
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Bug,
    Buy,
    EndTurn,
    Move,
    Muster,
    Produce,
    Recruit,
    Resign,
    Setup,
    Share,
    Stop,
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

    def refusal(self, battle: Battle, seat: int, action: Action) -> Text | None:
        if reason := self._check_timing(battle, seat, type(action)):
            return reason
        match action:
            case Muster():
                return self._check_muster(battle, seat, action)
            case Produce():
                return self._check_produce(battle, seat, action.base)
            case Buy():
                return self._check_buy(battle, seat, action)
            case Move():
                return self._check_bug(battle, seat, action.bug) or self._check_move(battle, action)
            case Attack():
                return self._check_bug(battle, seat, action.bug) or _check_attack(battle, action)
            case Share():
                return share_refusal(self._kinds, fight_of(battle), seat, action.strikes)
            case Answer() | EndTurn() | Resign():
                return None

    def bug_refusal(self, battle: Battle, seat: int, bug: int) -> Text | None:
        """Why this seat cannot act with this bug now."""
        return self._check_timing(battle, seat, Move) or self._check_bug(battle, seat, bug)

    def recruit_refusal(self, battle: Battle, seat: int, recruit: Recruit) -> Text | None:
        home = battle.sites[battle.artefact(seat)]
        if squared_distance(recruit, home) > MUSTER_RADIUS**2:
            return msg("Starting bugs stand within {mm} mm of your artefact.", mm=MUSTER_RADIUS)
        if not self._setup.map.holds(recruit.x, recruit.y, self._kinds[recruit.kind].size):
            return msg("A bug must stay wholly on the table.")
        return None

    def strays(self, bug: Bug, end: Stop) -> bool:
        """Whether a wild bug would leave its zone. One that a fight has stopped outside may come nearer."""
        zone = self._setup.mission.side(bug.owner).guards if self._setup.mission else None
        return zone is not None and squared_distance(end, zone) > max(
            zone.radius**2, squared_distance(bug, zone)
        )

    def _check_timing(self, battle: Battle, seat: int, action_type: type[Action]) -> Text | None:
        if battle.ending:
            return msg("The battle is over.")
        if seat not in battle.alive:
            return msg("You are out of this battle.")
        # Each of these three phases allows one type of action, and that action is allowed at no other time.
        if (mustering := battle.round == 0) != (action_type is Muster):
            return msg("The armies are still mustering.") if mustering else msg("The battle has begun.")
        if (bumped := battle.pending is not None) != (action_type is Answer):
            return msg("A bump must be answered first.") if bumped else msg("Nobody has been bumped.")
        if (fighting := bool(battle.sharing)) != (action_type is Share):
            return msg("The fight must be fought first.") if fighting else msg("There is no fight now.")
        if action_type is Resign or seat in self.waiting_for(battle):
            return None
        if action_type in (Muster, Answer, Share):
            return msg("The others are choosing.")
        return msg("It is not your turn.")

    def _check_muster(self, battle: Battle, seat: int, muster: Muster) -> Text | None:
        setup = self._setup
        if not 0 <= muster.race < len(setup.races):
            return msg("There is no such race.")
        if muster.race not in setup.races_for(seat):
            return msg("This mission does not offer you that race.")
        if not muster.army:
            return msg("You need at least one bug.")
        if any(recruit.kind not in setup.roster(muster.race) for recruit in muster.army):
            return msg("All your bugs must be of your race.")
        kinds, budget = sorted(recruit.kind for recruit in muster.army), setup.budget_of(seat)
        if (price := sum(self._kinds[kind].price for kind in kinds)) > budget:
            return msg("That army costs {price}, and the budget is {budget}.", price=price, budget=budget)
        if setup.army_of(seat) and kinds != sorted(setup.army_of(seat)):
            return msg("This battle’s rules give you your army. You only choose where it stands.")
        return next(
            filter(None, (self.recruit_refusal(battle, seat, recruit) for recruit in muster.army)), None
        )

    def _check_base(self, battle: Battle, seat: int, base: int) -> Text | None:
        if base not in battle.bases(seat):
            return msg("That is not one of your bases.")
        return msg("Bases come first, and a bug has acted already.") if battle.turn.acted else None

    def _check_produce(self, battle: Battle, seat: int, base: int) -> Text | None:
        if reason := self._check_base(battle, seat, base):
            return reason
        if base in battle.turn.bases:
            return msg("This base has had its turn.")
        return _check_actions_left(battle)

    def _check_buy(self, battle: Battle, seat: int, buy: Buy) -> Text | None:
        if reason := self._check_base(battle, seat, buy.base):
            return reason
        if buy.base not in battle.turn.bases:
            return msg("A base buys only in a turn in which it earns.")
        if buy.kind not in self._setup.roster(battle.races[seat] or 0):
            return msg("That bug is not of your race.")
        kind, money = self._kinds[buy.kind], battle.sites[buy.base].money
        if kind.price > money:
            return msg(
                "The {bug} costs {price}, and this base has saved {money}.",
                bug=content(kind.name),
                price=kind.price,
                money=money,
            )
        return None

    def _check_bug(self, battle: Battle, seat: int, id_: int) -> Text | None:
        bug = battle.find(id_)
        if bug is None or bug.owner != seat:
            return msg("That is not one of your bugs.")
        if id_ in battle.turn.bought:
            return msg("A new bug waits until your next turn.")
        return msg("This bug has had its turn.") if id_ in battle.turn.acted else _check_actions_left(battle)

    def _check_move(self, battle: Battle, move: Move) -> Text | None:
        bug = battle.bug(move.bug)
        kind = self._kinds[bug.kind]
        if not kind.jump and any(leg.mode == "jump" for leg in move.route):
            return msg("The {bug} cannot jump.", bug=content(kind.name))
        if not kind.fly and any(leg.mode == "fly" for leg in move.route):
            return msg("The {bug} cannot fly.", bug=content(kind.name))
        if any(leg.cling is not None for leg in move.route) and not (self._setup.sticky and kind.climb):
            return msg("Only a bug that climbs, with sticky backs, can cling to a wall.")
        enemies = {other.id for other in battle.enemies(bug.owner)}
        if any(enemy not in enemies for bump in move.bumps for enemy in bump.enemies):
            return msg("A bug that this move bumps is no longer there.")
        if self.strays(bug, move.end):
            return msg("Wild bugs stay at the place that they guard.")
        return None


def _check_attack(battle: Battle, attack: Attack) -> Text | None:
    return None if enemies_touching(battle, battle.bug(attack.bug)) else msg("It touches no enemy.")


def _check_actions_left(battle: Battle) -> Text | None:
    return None if battle.turn.actions_left else msg("You have used all the actions that you threw.")
