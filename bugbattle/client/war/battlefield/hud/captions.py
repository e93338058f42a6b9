"""The strips above and below the table: whose turn it is, the tools, and what a click will do."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import CREAM, GLOW, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.hud import status
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.scene import BattleScene, Clash, Wounds
from bugbattle.engine.messages import Text, joined, msg


class BattleToolbar(NamedTuple):
    hint_refusal: Text | None
    ask_for_hint: Callback
    show_threats: bool
    toggle_threats: Callback
    camera_input: CameraInput
    open_rules: Callback
    open_menu: Callback


def draw_top(
    ui: Ui,
    box: Box,
    scene: BattleScene,
    battle_input: BattleInput,
    people: Sequence[int],
    tools: BattleToolbar,
) -> None:
    battle = scene.battle
    toolbar, box = box.cut_right(6 * 48 + 8)
    phases, words = box.cut_right(336, gap=4)
    small, large = words.inset(12, 0).cut_top(20)
    ui.text(_round(battle.round, scene.rules.setup.round_limit), small, 16, CREAM)
    ui.text(_headline(scene, battle_input, people), large, 26, SUN, Weight.BLACK)
    if battle.round and not battle.ending:
        fighting = battle.sharing or isinstance(scene.effect, Clash | Wounds)
        phase: status.TurnPhase = "fight" if fighting else "bases" if battle_input.at_bases else "bugs"
        status.draw_phases(ui, phases.inset(0, 1), phase)
    _draw_toolbar(ui, toolbar.cut_left(8)[1], tools)


def advice(
    scene: BattleScene,
    battle_input: BattleInput,
    people: Sequence[int],
    awaited: Sequence[int],
    measuring: bool,
) -> Text:
    """What a click will do now. `awaited` is the seats at other computers that the battle waits for."""
    battle = scene.battle
    if measuring:
        return msg("Drag across the table to measure. Press R to put the ruler away.")
    if battle_input.builder:
        return msg("Pick a race and spend your coins. Drag your bugs about inside the dotted ring.")
    if battle_input.aim:
        return msg(
            "Click where to go, or an enemy to attack. Shift-click sets a waypoint. Right-click lets go."
        )
    if battle_input.in_turn and battle_input.at_bases:
        return msg("Bases come first: click one to earn coins and buy bugs. Then go on to your bugs.")
    if battle_input.ready_bugs():
        return msg("Click a glowing bug to see where it can go. Drag the table to pan, and scroll to zoom.")
    if battle_input.in_turn and battle.turn.engaged:
        return msg("No actions are left. Press Fight!")
    if battle_input.in_turn:
        return msg("No actions are left. End your turn.")
    if people and not any(seat in battle.alive for seat in people) and not battle.ending:
        return msg("You are out, but you can watch the rest.")
    if awaited:
        return msg("Waiting for {names}.", names=joined(", ", map(scene.text.name_of, awaited)))
    return scene.log[-1][1] if scene.log else ""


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


def _draw_toolbar(ui: Ui, box: Box, tools: BattleToolbar) -> None:
    hint, threats, ruler, fit, rules, menu = (cell.place(44, 44) for cell in box.columns(6))
    camera_input = tools.camera_input
    ui.icon_button(
        msg("Hint (H)"), "hint", hint, tools.ask_for_hint, refusal=tools.hint_refusal, hotkey=Input.HINT
    )
    for cell, on in ((threats, tools.show_threats), (ruler, camera_input.measuring)):
        if on:
            ui.glow(cell, 22, GLOW, 4)
    ui.icon_button(
        msg("Where enemies can strike (T)"), "eye", threats, tools.toggle_threats, hotkey=Input.THREATS
    )
    ui.icon_button(msg("Ruler (R)"), "ruler", ruler, camera_input.toggle_ruler, hotkey=Input.RULER)
    ui.icon_button(msg("Whole table (F)"), "search", fit, camera_input.camera.fit, hotkey=Input.FIT_MAP)
    ui.icon_button(msg("Rules (F1)"), "help", rules, tools.open_rules, hotkey=Input.HELP)
    ui.icon_button(msg("Menu"), "menu", menu, tools.open_menu)
