"""The rules of War of Bugs. docs/players/war-of-bugs.md has them in words.

Only `measure` and `check_measurement` use pymunk. Checking and applying an action is integer arithmetic.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.engine.game import Event, Rules
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result
from bugbattle.engine.rng import Rng
from bugbattle.war.geometry import measure
from bugbattle.war.geometry.terrain import Terrain, terrain_for
from bugbattle.war.geometry.walk import Mobility
from bugbattle.war.model.events import (
    ArmiesShown,
    Arrived,
    Bought,
    Defeated,
    Fought,
    Mustered,
    Produced,
    Spoke,
    Threw,
)
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Bug,
    Buy,
    EndTurn,
    Leg,
    Move,
    Muster,
    Produce,
    Resign,
    Setup,
    Share,
    State,
    View,
)
from bugbattle.war.rules import cake, endings, fights, moves, opening, seizing, turns
from bugbattle.war.rules.referee import Referee


class WarRules(Rules[State, Action, View]):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = len(setup.map.starts)
        self.kinds = setup.kinds
        self.referee = Referee(setup)
        self.mobilities = [Mobility.of(kind, setup.step, setup.sticky) for kind in self.kinds]
        self._terrains: dict[tuple[int, int], Terrain] = {}

    def start(self, seed: int) -> tuple[State, list[Event]]:
        state = State(opening.new_battle(self.setup), [], Rng.of(seed, "war"))
        return state, [] if None in state.battle.races else turns.open_battle(self.setup, state)

    def waiting_for(self, state: State) -> tuple[int, ...]:
        return self.referee.waiting_for(state.battle)

    def refusal(self, state: State, seat: int, action: Action) -> Text | None:
        return self.referee.refusal(state.battle, seat, action)

    # Measuring

    def terrain(self, kind: int) -> Terrain:
        size = self.kinds[kind].size
        if size not in self._terrains:  # `terrain_for` caches too, but hashes the whole map
            self._terrains[size] = terrain_for(self.setup.map, size)
        return self._terrains[size]

    def measure(self, battle: Battle, bug: Bug, route: Sequence[Leg]) -> measure.Measured:
        return measure.measure(self.terrain(bug.kind), self.mobilities[bug.kind], battle, bug, route)

    def check_measurement(self, state: State, seat: int, action: Action) -> Text | None:
        if isinstance(action, Move):
            kind = state.battle.bug(action.bug).kind
            return measure.check_measurement(self.terrain(kind), self.mobilities[kind], state.battle, action)
        if isinstance(action, Muster) and any(
            self.terrain(recruit.kind).stands(recruit.x, recruit.y) != recruit.level
            for recruit in action.army
        ):
            return msg("A bug cannot stand there.")
        return None

    # Applying actions

    def apply(self, state: State, seat: int, action: Action) -> list[Event]:
        events, battle = self._carry_out(state, seat, action), state.battle
        may_decide = self.setup.mission or isinstance(action, Resign)  # other battles end between turns
        if may_decide and battle.round and not (battle.ending or battle.pending or battle.sharing):
            events += turns.judge(self.setup, battle)
            if not battle.ending and battle.turn.seat not in battle.alive:
                events += turns.pass_turn(self.setup, state, to=battle.turn.seat + 1)
        return events

    def _carry_out(self, state: State, seat: int, action: Action) -> list[Event]:
        battle = state.battle
        match action:
            case Muster():
                return self._muster(state, seat, action)
            case Produce():
                base = battle.sites[action.base]
                battle.sites[action.base] = replace(base, money=base.money + base.tier)
                battle.turn = replace(battle.turn, bases=(*battle.turn.bases, action.base))
                return [Produced(action.base, base.tier)]
            case Buy():
                base, kind = battle.sites[action.base], self.kinds[action.kind]
                battle.sites[action.base] = replace(base, money=base.money - kind.price)
                bug = battle.add(action.kind, seat, kind.size, base)
                battle.turn = replace(battle.turn, bought=(*battle.turn.bought, bug.id))
                return [Bought(bug)]
            case Move():
                return moves.begin(battle, action)
            case Answer():
                return moves.answer(battle, seat, action.fight)
            case Attack():
                return moves.attack(battle, action.bug)
            case EndTurn():
                battle.sharing = tuple(sorted({bug.owner for bug in fights.fight_of(battle)}))
                return [] if battle.sharing else self._close_turn(state)
            case Share():
                return self._share(state, seat, action)
            case Resign():
                return self._resign(state, seat)

    def _muster(self, state: State, seat: int, muster: Muster) -> list[Event]:
        battle = state.battle
        battle.races[seat] = muster.race
        for recruit in muster.army:
            moves.take_post(battle, battle.add(recruit.kind, seat, self.kinds[recruit.kind].size, recruit))
        if None in battle.races:
            return [Mustered(seat)]
        shown = ArmiesShown(tuple(race or 0 for race in battle.races), tuple(battle.bugs))
        return [Mustered(seat), shown, *turns.open_battle(self.setup, state)]

    def _share(self, state: State, seat: int, share: Share) -> list[Event]:
        battle = state.battle
        state.strikes += [strike for strike in share.strikes if strike.points]
        battle.sharing = tuple(other for other in battle.sharing if other != seat)
        if battle.sharing:
            return []
        strikes, state.strikes = state.strikes, []
        return fights.resolve(self.kinds, battle, strikes) + self._close_turn(state)

    def _close_turn(self, state: State) -> list[Event]:
        battle = state.battle
        events = seizing.seize(battle) + cake.score_crumbs(battle, battle.turn.seat)
        return events + turns.pass_turn(self.setup, state, to=battle.turn.seat + 1)

    def _resign(self, state: State, seat: int) -> list[Event]:
        events = seizing.defeat(state.battle, seat, "resigned")
        if seat == state.battle.turn.seat:
            events += turns.pass_turn(self.setup, state, to=seat + 1)
        return events

    # Views and results

    def view(self, state: State, seat: int | None) -> View:
        return View(seat, opening.as_seen_by(self.setup, state.battle, seat))

    def sample(self, view: View, rng: Rng) -> State:
        # The shares already made are secret. Sharing out nothing is allowed, so the sample assumes that.
        return State(view.battle.copy(), [], Rng(rng.next()))

    def result(self, state: State) -> Result | None:
        battle = state.battle
        return endings.result(self.setup, battle, battle.ending) if battle.ending else None

    def reveals(self, event: Event, seat: int) -> bool:
        return isinstance(event, ArmiesShown | Threw | Fought | Defeated | Arrived | Spoke)
