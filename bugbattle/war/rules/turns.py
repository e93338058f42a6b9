"""Dice, the order of play, and the end of the battle."""

from bugbattle.engine.game import Event
from bugbattle.war.model.events import Threw, ThrewForStart
from bugbattle.war.model.state import Battle, Ending, Setup, State, Turn

POINTS_A_TIER = 5  # what a base scores at the round limit, for each of its tiers


def throw_for_start(setup: Setup, state: State) -> list[Event]:
    """Every seat throws, and the highest begins. Seats that tie for it throw again."""
    events: list[Event] = []
    seats = state.battle.alive
    while len(seats) > 1:
        throws = tuple((seat, sum(_dice(setup, state))) for seat in seats)
        events.append(ThrewForStart(throws))
        best = max(number for _, number in throws)
        seats = tuple(seat for seat, number in throws if number == best)
    return events + open_battle(setup, state, seats[0])


def open_battle(setup: Setup, state: State, first: int) -> list[Event]:
    state.battle.first = first
    return pass_turn(setup, state, to=first)


def pass_turn(setup: Setup, state: State, to: int) -> list[Event]:
    """Throw for each seat from `to` on, until one has something to do or the battle is over."""
    battle, events = state.battle, list[Event]()
    while True:
        seat = to % len(battle.races)
        battle.ending = _ending(setup, battle, new_round=seat == battle.first)
        if battle.ending:
            battle.turn = Turn(battle.turn.seat)
            return events
        battle.round += seat == battle.first
        if _can_act(battle, seat):
            battle.turn = Turn(seat, _turn_dice(setup, state))
            events.append(Threw(seat, battle.turn.dice, battle.round))
            if battle.turn.actions_left:
                return events
        to += 1


def army_worth(setup: Setup, battle: Battle, seat: int) -> int:
    kinds = setup.kinds
    return sum(kinds[bug.kind].price for bug in battle.army(seat))


def score(setup: Setup, battle: Battle, seat: int) -> int:
    """The points that decide the battle at the round limit."""
    bases = [battle.sites[index] for index in battle.bases(seat)]
    return army_worth(setup, battle, seat) + sum(base.money + POINTS_A_TIER * base.tier for base in bases)


def _ending(setup: Setup, battle: Battle, *, new_round: bool) -> Ending | None:
    if len(battle.alive) == 1:
        return Ending(battle.alive[0], "last")
    if not any(_can_act(battle, seat) for seat in battle.alive):
        return Ending(None, "stuck")
    if new_round and 0 < setup.round_limit <= battle.round:
        scores = {seat: score(setup, battle, seat) for seat in battle.alive}
        leaders = [seat for seat, points in scores.items() if points == max(scores.values())]
        return Ending(leaders[0] if len(leaders) == 1 else None, "limit")
    return None


def _can_act(battle: Battle, seat: int) -> bool:
    return bool(battle.army(seat) or battle.bases(seat))


def _turn_dice(setup: Setup, state: State) -> tuple[bool, ...]:
    number, state.battle.throws = state.battle.throws, state.battle.throws + 1
    if setup.rolls is None:
        return _dice(setup, state)
    roll = setup.rolls[number] if number < len(setup.rolls) else 1
    return tuple(card < roll for card in range(max(setup.dice, roll)))


def _dice(setup: Setup, state: State) -> tuple[bool, ...]:
    return tuple(state.rng.below(2) == 1 for _ in range(setup.dice))
