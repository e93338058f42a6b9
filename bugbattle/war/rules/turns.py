"""Dice, the order of play, and the moments at which the battle is judged."""

import itertools

from bugbattle.engine.game import Event
from bugbattle.war.model.events import Threw, ThrewForStart
from bugbattle.war.model.missions import Mission
from bugbattle.war.model.state import Battle, Setup, State, Turn
from bugbattle.war.rules import cake, endings, goals, seizing, triggers
from bugbattle.war.rules.tasks import progress_of


def open_battle(setup: Setup, state: State) -> list[Event]:
    """The highest throw begins, and ties throw again. From a starting position, the first seat begins."""
    events: list[Event] = []
    seats = (0,) if setup.start else state.battle.alive
    while len(seats) > 1:
        throws = tuple((seat, sum(_dice(setup.dice, state))) for seat in seats)
        events.append(ThrewForStart(throws))
        best = max(number for _, number in throws)
        seats = tuple(seat for seat, number in throws if number == best)
    state.battle.first = seats[0]
    return events + pass_turn(setup, state, to=seats[0])


def pass_turn(setup: Setup, state: State, to: int) -> list[Event]:
    """Throw for each seat from `to` on, until one has something to do or the battle is over."""
    battle, events = state.battle, list[Event]()
    for passed in itertools.count():
        seat = (to + passed) % len(battle.races)
        new_round = seat == battle.first
        if new_round or not passed:  # a turn that is passed changes nothing to judge
            events += judge(setup, battle, round_over=new_round and battle.round > 0)
        if new_round and not battle.ending:
            battle.round += 1
            events += judge(setup, battle)
        if battle.ending:
            battle.turn = Turn(battle.turn.seat)
            break
        if endings.can_act(battle, seat):
            events += cake.reinforce(setup, battle, seat) if setup.cake else []
            battle.turn = Turn(seat, _turn_dice(setup, state, seat))
            events.append(Threw(seat, battle.turn.dice, battle.round))
            if battle.turn.actions_left:
                break
            events += cake.score_crumbs(battle, seat)
    return events


def judge(setup: Setup, battle: Battle, *, round_over: bool = False) -> list[Event]:
    """Bring a mission up to date, and end the battle if it is decided."""
    mission, events = setup.mission, list[Event]()
    if mission:
        goals.count_holding(mission, battle, round_over=round_over)
        events += _advance(mission, battle, round_over=round_over)
        if round_over:
            events += goals.expire(mission, battle, last_round=endings.is_last_round(setup, battle))
    battle.ending = endings.ending(setup, battle, round_over=round_over)
    if mission and battle.ending and battle.ending.winner is not None:
        events += goals.close(mission, battle, battle.ending.winner)
    if not battle.ending and (failed := endings.failed_seats(setup, battle)):
        events += [event for seat in failed for event in seizing.defeat(battle, seat, "failed")]
    return events


def _advance(mission: Mission, battle: Battle, *, round_over: bool) -> list[Event]:
    """Make one kind of change at a time, and start again after each, since it may fire a trigger.

    Each change can happen only once, so this ends.
    """
    events: list[Event] = []
    while True:
        before = battle.progress, battle.alive
        events += triggers.fire(mission, battle) + triggers.empty_purses(battle)
        if battle.progress == before[0]:
            events += (
                goals.settle(mission, battle, round_over=round_over)
                or goals.open_stages(mission, battle)
                or _put_out_beaten(mission, battle)
            )
        if (battle.progress, battle.alive) == before:
            return events


def _put_out_beaten(mission: Mission, battle: Battle) -> list[Event]:
    """A seat with nothing left and nothing to come is out, unless an enemy can still seize its artefact."""
    awaiting = {bug.owner for bug in progress_of(battle).waiting}
    beaten = [
        seat
        for seat in battle.alive
        if not (endings.can_act(battle, seat) or seat in awaiting)
        and not (
            mission.side(seat).artefact
            and any(_can_seize_from(battle, other, seat) for other in battle.alive)
        )
    ]
    return [event for seat in beaten for event in seizing.defeat(battle, seat, "beaten")]


def _can_seize_from(battle: Battle, other: int, seat: int) -> bool:
    return not (battle.allied(other, seat) or battle.is_wild(other))


def _turn_dice(setup: Setup, state: State, seat: int) -> tuple[bool, ...]:
    number, state.battle.throws = state.battle.throws, state.battle.throws + 1
    if throws := setup.mission.side(seat).throws if setup.mission else ():
        roll = throws[min(state.battle.round, len(throws)) - 1]
    elif setup.rolls is not None:
        roll = setup.rolls[number] if number < len(setup.rolls) else 1
    else:
        return _dice(setup.dice_of(seat), state)
    return tuple(card < roll for card in range(max(setup.dice_of(seat), roll)))


def _dice(cards: int, state: State) -> tuple[bool, ...]:
    return tuple(state.rng.below(2) == 1 for _ in range(cards))
