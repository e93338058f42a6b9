"""The strips above and below the table: whose turn it is, the tools, and what a click will do."""

from typing import TYPE_CHECKING

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.inputs import Input
from bugbattle.client.kit.theme import CREAM, GLOW, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.hud import status
from bugbattle.client.war.battlefield.rulebook import Rulebook
from bugbattle.client.war.battlefield.scene import Clash, Wounds

if TYPE_CHECKING:
    from bugbattle.client.war.battlefield.screen import Battlefield


def draw_top(screen: "Battlefield", ui: Ui, box: Box) -> None:
    battle, limit = screen.scene.battle, screen.scene.rules.setup.round_limit
    tools, box = box.cut_right(6 * 48 + 8)
    phases, words = box.cut_right(336, gap=4)
    small, large = words.inset(12, 0).cut_top(20)
    ui.text(
        f"Round {battle.round}" + f" of {limit}" * bool(limit) if battle.round else "Before the battle",
        small,
        16,
        CREAM,
    )
    ui.text(_headline(screen), large, 26, SUN, Weight.BLACK)
    if battle.round and not battle.ending:
        fighting = battle.sharing or isinstance(screen.scene.effect, Clash | Wounds)
        phase = "Fight" if fighting else "Bases" if screen.battle_input.at_bases else "Bugs"
        status.draw_phases(ui, phases.inset(0, 1), phase)
    cells = tools.cut_left(8)[1].columns(6)
    hint, threats, ruler, fit, rules, menu = (cell.place(44, 44) for cell in cells)
    refusal = screen.overlay.hint_refusal or screen.battle_input.hint_refusal()
    ui.icon_button(
        "Hint (H)", "hint", hint, screen.battle_input.ask_for_hint, refusal=refusal, hotkey=Input.HINT
    )
    for cell, on in ((threats, screen.show_threats), (ruler, screen.viewer.measuring)):
        if on:
            ui.glow(cell, 22, GLOW, 4)
    ui.icon_button(
        "Where enemies can strike (T)", "eye", threats, screen.toggle_threats, hotkey=Input.THREATS
    )
    ui.icon_button("Ruler (R)", "ruler", ruler, screen.viewer.toggle_ruler, hotkey=Input.RULER)
    ui.icon_button("Whole table (F)", "search", fit, screen.viewer.camera.fit, hotkey=Input.FIT_MAP)
    ui.icon_button(
        "Rules (F1)", "help", rules, lambda: screen.window.push(Rulebook(screen.window)), hotkey=Input.HELP
    )
    ui.icon_button("Menu", "menu", menu, screen.open_menu)


def _headline(screen: "Battlefield") -> str:
    battle, builder = screen.scene.battle, screen.battle_input.builder
    seat, alone = builder.seat if builder else battle.turn.seat, len(screen.people) == 1
    if battle.ending:
        return "The battle is over"
    if not battle.round and not builder:
        return "Armies are mustering"
    whose = "Your" if alone and seat in screen.people else f"{screen.name_of(seat)}’s"
    return f"{whose} army" if builder else f"{whose} turn{'!' * (seat in screen.people)}"


def advice(screen: "Battlefield") -> str:
    """What a click will do now."""
    battle_input, battle = screen.battle_input, screen.scene.battle
    if screen.viewer.measuring:
        return "Drag across the table to measure. Press R to put the ruler away."
    if battle_input.builder:
        return "Pick a race and spend your coins. Drag your bugs about inside the dotted ring."
    if battle_input.aim:
        return "Click where to go, or an enemy to attack. Shift-click sets a waypoint. Right-click lets go."
    if battle_input.in_turn and battle_input.at_bases:
        return "Bases come first: click one to earn coins and buy bugs. Then go on to your bugs."
    if battle_input.ready_bugs():
        return "Click a glowing bug to see where it can go. Drag the table to pan, and scroll to zoom."
    if battle_input.in_turn:
        return "No actions are left. " + ("Press Fight!" if battle.turn.engaged else "End your turn.")
    waiting = [screen.name_of(seat) for seat in screen.latest.waiting_for if seat not in screen.people]
    if screen.people and not any(seat in battle.alive for seat in screen.people) and not battle.ending:
        return "You are out, but you can watch the rest."
    if screen.ready and waiting and not screen.offline:
        return f"Waiting for {', '.join(waiting)}."
    return screen.scene.log[-1][1] if screen.scene.log else ""
