"""What the player is doing, as a state machine. Every transition is in this file.

The player is always in exactly one state. Most of the time that is Idle: watching, or free to pick something.

Before the battle, a player is Mustering until the rules have accepted their army. If a rival shares the
screen, HandingOver comes first, until the player says that nobody is looking.

In their turn, picking a base is Shopping and picking a bug is Aiming, and each replaces the other. A shop
stays open while its base earns and buys. Sending a bug off starts Moving, which remembers the bump that the
player aimed at, so that they are not asked about it. Any other bump that no standing order covers is
Answering, for the mover and then for whoever may intercept. Each answer leads back to Moving, and the end of
the move to Idle.

When a fight leaves a choice of targets, the player is Sharing until their shares are in.

An undo takes back one action, but to the player a move and its answers are one. So Undoing goes on taking
back actions until no bump is open, and then returns to the shop if one was open.

Two things change the state. `after` handles triggers: what the player does, and what the battle asks of
them. `revalidated` ends a state that the battle has left behind, as when a LAN turn times out.
"""

from dataclasses import dataclass

from bugbattle.client.shell.screen import Screen
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.input.army_builder import ArmyBuilder
from bugbattle.war.model.state import Action, Attack, Battle, Move

# States


@dataclass(frozen=True)
class Idle:
    pass


@dataclass(frozen=True)
class HandingOver:
    seat: int


@dataclass(frozen=True)
class Mustering:
    builder: ArmyBuilder


@dataclass(frozen=True)
class Shopping:
    base: int


@dataclass(frozen=True)
class Aiming:
    aim: Aim


@dataclass(frozen=True)
class Moving:
    attack_at: int | None  # the index of the bump at which the player means to attack


@dataclass(frozen=True)
class Answering:
    attack_at: int | None


@dataclass(frozen=True)
class Sharing:
    seat: int
    dialog: Screen


@dataclass(frozen=True)
class Undoing:
    base: int | None  # whose shop stays open


InputState = Idle | HandingOver | Mustering | Shopping | Aiming | Moving | Answering | Sharing | Undoing


# Triggers


@dataclass(frozen=True)
class Begin:
    """The player has picked a base or a bug, or the battle needs their army or their shares."""

    state: HandingOver | Mustering | Shopping | Aiming | Sharing


@dataclass(frozen=True)
class Deselect:
    pass


@dataclass(frozen=True)
class SendAction:
    action: Action
    attack_at: int | None = None


@dataclass(frozen=True)
class AskAboutBump:
    pass


@dataclass(frozen=True)
class SendUndo:
    pass


@dataclass(frozen=True)
class StopUndoing:
    pass


Trigger = Begin | Deselect | SendAction | AskAboutBump | SendUndo | StopUndoing


def after(state: InputState, trigger: Trigger) -> InputState:
    """The first line that fits applies. If none does, the state stays."""
    match state, trigger:
        case _, Begin(new):
            return new
        case Shopping() | Aiming(), Deselect():
            return Idle()
        case _, SendAction(Move() | Attack(), attack_at):
            return Moving(attack_at)
        case Aiming(), SendAction():
            return Idle()
        case Answering(attack_at), SendAction():
            return Moving(attack_at)
        case Moving(attack_at), AskAboutBump():
            return Answering(attack_at)
        case _, AskAboutBump():
            return Answering(None)
        case Shopping(base) | Undoing(base), SendUndo():
            return Undoing(base)
        case _, SendUndo():
            return Undoing(None)
        case Undoing(base), StopUndoing():
            return Idle() if base is None else Shopping(base)
    return state


def revalidated(state: InputState, battle: Battle, waiting: tuple[int, ...], at_rest: bool) -> InputState:
    """`waiting` is the seats at this screen that the battle waits for.

    `at_rest` says that `battle` is the present position: nothing is being animated or sent.
    """
    match state:
        case HandingOver(seat) if waiting[:1] != (seat,):
            return Idle()
        case Mustering(builder) if waiting[:1] != (builder.seat,) or battle.races[builder.seat] is not None:
            return Idle()
        case Sharing(seat) if seat not in waiting:
            return Idle()
        case Answering(attack_at) if not (at_rest and waiting and battle.pending):
            return Moving(attack_at)
        case _ if not at_rest:
            return state
        case Aiming(aim) if aim.battle is not battle:
            return Idle()
        case Shopping(base) if battle.turn.seat not in waiting or base not in battle.bases(battle.turn.seat):
            return Idle()
        case Moving() if not battle.pending:
            return Idle()
        case Undoing() if not battle.pending:
            return after(state, StopUndoing())
    return state
