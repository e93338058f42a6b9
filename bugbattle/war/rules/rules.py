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
from bugbattle.war.model.events import Bought, Defeated, Fought, Mustered, Produced, Threw
from bugbattle.war.model.state import (
    Action,
    Answer,
    Attack,
    Battle,
    Bug,
    Buy,
    Ending,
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
from bugbattle.war.rules import fights, moves, seizing, turns
from bugbattle.war.rules.referee import Referee

_ENDINGS = {
    "last": msg("The last artefact on the table."),
    "limit": msg("The round limit was reached, so the points decide."),
    "stuck": msg("Nobody has a bug or a base left."),
}


class WarRules(Rules[State, Action, View]):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = len(setup.map.starts)
        self.kinds = setup.kinds
        self.referee = Referee(setup)
        self.mobilities = [Mobility.of(kind, setup.step, setup.sticky) for kind in self.kinds]
        self._terrains: dict[tuple[int, int], Terrain] = {}

    def start(self, seed: int) -> tuple[State, list[Event]]:
        battle = Battle(list(self.setup.sites), [None] * self.seats, tuple(range(self.seats)))
        state, start = State(battle, [], Rng.of(seed, "war")), self.setup.start
        if not start:
            return state, []
        battle.races = list(self.setup.suggested)
        for bug in start.bugs:
            battle.add(bug.kind, bug.owner, self.kinds[bug.kind].size, bug)
        for base in start.bases:
            battle.sites[base.site] = replace(battle.sites[base.site], owner=base.owner, money=base.money)
        return state, turns.open_battle(self.setup, state, first=0)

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
        opening = [] if None in battle.races else turns.throw_for_start(self.setup, state)
        return [Mustered(seat, muster.race), *opening]

    def _share(self, state: State, seat: int, share: Share) -> list[Event]:
        battle = state.battle
        state.strikes += [strike for strike in share.strikes if strike.points]
        battle.sharing = tuple(other for other in battle.sharing if other != seat)
        if battle.sharing:
            return []
        strikes, state.strikes = state.strikes, []
        return fights.resolve(self.kinds, battle, strikes) + self._close_turn(state)

    def _close_turn(self, state: State) -> list[Event]:
        events = seizing.seize(state.battle)
        return events + turns.pass_turn(self.setup, state, to=state.battle.turn.seat + 1)

    def _resign(self, state: State, seat: int) -> list[Event]:
        battle = state.battle
        events = seizing.defeat(battle, seat, by=None)
        if seat == battle.turn.seat:
            events += turns.pass_turn(self.setup, state, to=seat + 1)
        elif len(battle.alive) == 1:
            battle.ending = Ending(battle.alive[0], "last")
        return events

    # Views and results

    def view(self, state: State, seat: int | None) -> View:
        return View(seat, state.battle.copy())

    def sample(self, view: View, rng: Rng) -> State:
        # The shares already made are secret. Sharing out nothing is allowed, so the sample assumes that.
        return State(view.battle.copy(), [], Rng(rng.next()))

    def result(self, state: State) -> Result | None:
        battle = state.battle
        if battle.ending is None:
            return None
        scores = tuple(turns.score(self.setup, battle, seat) for seat in range(self.seats))
        winner, cause = battle.ending.winner, battle.ending.cause
        winners = () if winner is None else (winner,)
        return Result.ranked(
            winners, _ENDINGS[cause], scores, "points", battle.round, at_limit=cause == "limit"
        )

    def reveals(self, event: Event, seat: int) -> bool:
        return isinstance(event, Threw | Fought | Defeated)
