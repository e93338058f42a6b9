"""The dice cards, Undo and the button that goes on; and the advice on what a click will do."""

from collections.abc import Sequence
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import INK, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.effects import Tumble
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.moments.dice import dice_card
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import Text, all_of, msg, plural
from bugbattle.war.analysis.sides import allies_left
from bugbattle.war.model.state import EndTurn
from bugbattle.war.wording.battle import being_out

WIDTH = 420


def draw(ui: Ui, box: Box, scene: BattleScene, battle_input: BattleInput, *, has_player: bool) -> list[Box]:
    """Returns the places of the dice cards. A screen that only watches has no buttons."""
    onward, rest = box.cut_right(178, gap=8)
    undo, dice = rest.cut_right(box.h - 4, gap=8)
    if builder := battle_input.builder:
        send, refusal = partial(battle_input.send, builder.action), battle_input.refusal(builder.action)
        ui.button(msg("Ready"), onward, send, primary=True, icon="check", refusal=refusal)
        return []
    if battle_input.handing_to is not None:
        return []
    if has_player:
        ui.icon_button(
            msg("Undo"),
            "undo",
            undo.place(undo.w, undo.w),
            battle_input.undo,
            refusal=battle_input.undo_refusal(),
            hotkey=Input.TAKE_BACK,
            repeats=True,
        )
        _draw_onward(ui, onward, battle_input)
    is_under_way = scene.battle.round and not scene.battle.ending
    return _draw_dice(ui, dice if has_player else box, scene, wide=not has_player) if is_under_way else []


def _draw_dice(ui: Ui, box: Box, scene: BattleScene, *, wide: bool) -> list[Box]:
    turn, tumbling = scene.battle.turn, isinstance(scene.effect, Tumble)
    ui.panel(box, radius=14)
    ui.area("Dice cards", box, msg("Each card that lands bug side up lets one base or one bug take part."))
    inside = box.inset(8, 3).cut_bottom(5)[1]
    heading, row = inside.inset(0, 6).cut_left(210, gap=6) if wide else inside.cut_top(17)
    words = plural(
        "{left} of {n} action left", "{left} of {n} actions left", sum(turn.dice), left=turn.actions_left
    )
    ui.text(
        msg("Throwing…") if tumbling else words,
        heading,
        23 if wide else 14,
        weight=Weight.BLACK,
        align="center",
    )
    count, used = len(turn.dice), sum(turn.dice) - turn.actions_left
    cards = [
        cell.place(min(cell.w, 22), cell.h)
        for cell in row.place(min(row.w, count * 28), row.h).columns(count, 2)
    ]
    for index, card in enumerate([] if tumbling else cards):
        spent = turn.dice[index] and sum(turn.dice[: index + 1]) <= used
        ui.stamp(dice_card(ui.rect(card).size, turn.dice[index]), card.center, 0.3 if spent else 1)
        if spent:
            ui.icon("check", card.center, min(card.w, 16), INK)
    return cards


def _draw_onward(ui: Ui, onward: Box, battle_input: BattleInput) -> None:
    if battle_input.in_turn and battle_input.at_bases:
        tip = msg("Leave your other bases unused this turn.")
        ui.button(
            msg("On to bugs"),
            onward,
            battle_input.leave_bases,
            primary=True,
            hotkey=Input.END_TURN,
            tip=tip,
            size=21,
        )
    else:
        fighting, done = bool(battle_input.battle.turn.engaged), not battle_input.ready_bugs()
        ui.button(
            msg("Fight!") if fighting else msg("End turn"),
            onward,
            battle_input.end_turn,
            id="End turn",
            icon="sword" if fighting else "check",
            primary=done,
            default=not battle_input.answering,
            refusal=battle_input.refusal(EndTurn()),
            hotkey=Input.END_TURN,
            size=21,
        )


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
        return msg(
            "Drag across the table to measure. Press {key} to put the ruler away.", key=key_name(Input.RULER)
        )
    if battle_input.handing_to is not None:
        return msg("Armies are picked in secret, and then shown together.")
    if battle_input.builder and battle_input.builder.given:
        return msg("Drag your bugs about inside the dotted ring, and press Ready.")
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
        return msg("Nothing more can act. Press Fight!")
    if battle_input.in_turn:
        return msg("Nothing more can act. End your turn.")
    if people and not any(seat in battle.alive for seat in people) and not battle.ending:
        return being_out(has_allies=any(allies_left(battle, seat) for seat in people))
    if awaited:
        return msg("Waiting for {names}.", names=all_of([*map(scene.text.name_of, awaited)]))
    return scene.caption


def pad_advice(battle_input: BattleInput, *, measuring: bool, pinging: bool) -> Text:
    """Empty where the advice for a mouse holds for a gamepad too."""
    if pinging:
        return msg("Point at the spot that your allies should see, and press A.")
    if measuring:
        return msg("Hold A and move the stick to measure. B puts the ruler away.")
    if battle_input.builder:
        return msg("To move a bug, choose it, point inside the dotted ring, and press A. Then press Ready.")
    if battle_input.aim:
        return msg("Point with the stick at a spot or an enemy, and press A.")
    if battle_input.in_turn and battle_input.at_bases:
        return msg("Bases come first: choose one to earn coins and buy bugs. Then go on to your bugs.")
    if battle_input.ready_bugs():
        return msg("Choose a glowing bug, with the d-pad or the stick, to see where it can go.")
    return ""
