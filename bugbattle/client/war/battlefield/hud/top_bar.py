"""The strip along the top: whose turn it is, the players, and the phase."""

from collections.abc import Sequence
from typing import Literal

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, PAPER, QUIET, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import Text, content, joined, msg, msg_in, plural
from bugbattle.war.rules.turns import POINTS_A_TIER, score

TurnPhase = Literal["bases", "bugs", "fight"]

_PHASES: dict[TurnPhase, tuple[Text, str]] = {  # in order, with their labels and icons
    "bases": (msg_in("phase of a turn", "Bases"), "base"),
    "bugs": (msg_in("phase of a turn", "Bugs"), "bug"),
    "fight": (msg_in("phase of a turn", "Fight"), "sword"),
}
_TURN_WIDTH = 236
_CHIP_WIDTH, _NAMED_CHIP = 168, 118  # the most for a player, and the least that has room for a name


def draw(
    ui: Ui, box: Box, scene: BattleScene, battle_input: BattleInput, people: Sequence[int], *, rounds: bool
) -> None:
    battle, roomy = scene.battle, scene.rules.seats <= 3
    turn, rest = box.cut_left(_TURN_WIDTH, gap=8)
    phases, players = rest.cut_right(290 if roomy else 190, gap=8)
    own = battle_input.builder or (battle.round and battle.turn.seat in people and not battle.ending)
    _capsule(ui, "Turn", turn, lit=bool(own))
    small, large = turn.inset(18, 3).cut_bottom(3)[1].cut_top(16 * rounds)
    ui.text(
        _round(battle.round, scene.rules.setup.round_limit) if rounds else "", small, 13, INK, Weight.BOLD
    )
    ui.text(_headline(scene, battle_input, people), large, 21, INK, Weight.BLACK)
    _draw_players(ui, players._replace(w=min(players.w, _CHIP_WIDTH * scene.rules.seats)), scene)
    if battle.round and not battle.ending:
        phase: TurnPhase = "fight" if battle.sharing else "bases" if battle_input.at_bases else "bugs"
        _draw_phases(ui, phases, phase, roomy)


def _capsule(ui: Ui, id_: str, box: Box, *, lit: bool = False) -> Box:
    if lit:
        ui.panel(box, SUN, box.h / 2, SUN_LIP)
    else:
        ui.panel(box, radius=box.h / 2)
    ui.area(id_, box)
    return box.inset(6).cut_bottom(3)[1]


def _draw_phases(ui: Ui, box: Box, phase: TurnPhase, roomy: bool) -> None:
    current = list(_PHASES).index(phase)
    cells = _capsule(ui, "Phases", box).shared_out([3 if roomy or name == phase else 1.2 for name in _PHASES])
    for index, (label, own_icon) in enumerate(_PHASES.values()):
        cell, done, now = cells[index], index < current, index == current
        if now:
            ui.rounded(cell, SUN, cell.h / 2, INK, 2)
        icon, color = "check" if done else own_icon, INK if now else QUIET
        ui.text(
            label if roomy or now else "",
            cell,
            17,
            color,
            Weight.BLACK,
            "center",
            icon,
            GOOD if done else color,
        )


def _draw_players(ui: Ui, box: Box, scene: BattleScene) -> None:
    battle, setup = scene.battle, scene.rules.setup
    waiting = scene.rules.referee.waiting_for(battle)
    for seat, chip in enumerate(_capsule(ui, "Players", box).columns(scene.rules.seats, 3)):
        tint, name, race, playing = (
            TEAMS[seat],
            scene.text.name_of(seat),
            battle.races[seat],
            seat in battle.alive,
        )
        points = score(setup, battle, seat)
        if race is None or not playing:
            about: Text = msg_in("a player", "Choosing") if playing else msg_in("a player", "Out")
        else:
            about = _about(
                content(setup.races[race].name), len(battle.army(seat)), len(battle.bases(seat)), points
            )
        ui.area(f"Player {seat + 1}", chip, Tip(about, name))
        color = tint.lettering if seat in waiting else INK if playing else QUIET
        ui.rounded(chip, tint.main if seat in waiting else PAPER, chip.h / 2)
        symbol, words = chip.cut_left(chip.h, gap=2)
        ui.disc(symbol.center, chip.h - 4, tint.main if playing else QUIET, INK, 1.5)
        ui.icon(tint.symbol if playing else "cross", symbol.center, chip.h * 0.52, tint.lettering)
        total, words = words.cut_right(7)[1].cut_right(min(32, words.w - 4), gap=2)
        ui.text(name if chip.w >= _NAMED_CHIP else "", words, 16, color, Weight.BLACK)
        ui.text(str(points) if race is not None and playing else "", total, 16, color, Weight.BLACK, "right")


def _about(race: Text, bugs: int, bases: int, points: int) -> Text:
    forces = joined(" · ", [plural("{n} bug", "{n} bugs", bugs), plural("{n} base", "{n} bases", bases)])
    scoring = plural(
        "{n} point: bugs’ prices, savings and {bonus} for each base’s star.",
        "{n} points: bugs’ prices, savings and {bonus} for each base’s star.",
        points,
        bonus=POINTS_A_TIER,
    )
    return joined("\n", [joined(": ", [race, forces]), scoring])


def _round(number: int, limit: int) -> Text:
    if not number:
        return msg("Before the battle")
    if limit:
        return msg("Round {number} of {limit}", number=number, limit=limit)
    return msg("Round {number}", number=number)


def _headline(scene: BattleScene, battle_input: BattleInput, people: Sequence[int]) -> Text:
    battle, builder = scene.battle, battle_input.builder
    if battle.ending:
        return msg("The battle is over")
    if not battle.round and not builder:
        return msg("Armies are mustering")
    seat = builder.seat if builder else battle.turn.seat
    name, alone = scene.text.name_of(seat), len(people) == 1 and seat in people
    if builder:
        return msg("Your army") if alone else msg("{name}’s army", name=name)
    if alone:
        return msg("Your turn!")
    return msg("{name}’s turn!", name=name) if seat in people else msg("{name}’s turn", name=name)
