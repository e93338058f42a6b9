"""The column beside the table. Its middle shows the army builder, a shop, a bug's card or the log."""

from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.hud import status
from bugbattle.client.war.battlefield.input import shop
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import pieces
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Attack, Bug, EndTurn, Mode

WIDTH = 304

_GAP = 10
_MODES: dict[Mode, Text] = {
    "crawl": msg_in("way of moving", "Crawl"),
    "jump": msg_in("way of moving", "Jump"),
    "fly": msg_in("way of moving", "Fly"),
    "fall": msg_in("way of moving", "Fall"),
}


def draw_sidebar(
    ui: Ui, box: Box, scene: BattleScene, battle_input: BattleInput, pointed: Card | None, progress: float
) -> None:
    battle = scene.battle
    players, box = box.cut_top(status.players_height(scene.rules.seats), _GAP)
    buttons, box = box.cut_bottom(58, _GAP)
    status.draw_players(ui, players, scene, scene.rules.referee.waiting_for(battle))
    if builder := battle_input.builder:
        builder.draw_panel(ui, box)
        refusal = battle_input.refusal(builder.action)
        ui.button(
            msg("Ready"),
            buttons,
            partial(battle_input.send, builder.action),
            primary=True,
            icon="check",
            refusal=refusal,
        )
        return
    if battle.round and not battle.ending:
        dice, box = box.cut_top(status.DICE_HEIGHT, _GAP)
        status.draw_dice(ui, dice, scene, progress)
    if battle_input.base is not None:
        shop.draw_shop(ui, box, scene.rules, battle, battle_input.base, battle_input.shop)
    elif isinstance(pointed, Bug) and not (battle_input.aim and pointed == battle_input.aim.bug):
        _draw_card(ui, box, scene, pointed)
    elif battle_input.aim:
        _draw_card(
            ui, _draw_move_options(ui, box, battle_input, battle_input.aim), scene, battle_input.aim.bug
        )
    else:
        status.draw_log(ui, box, scene.log)
    _draw_buttons(ui, buttons, battle_input)


def _draw_card(ui: Ui, box: Box, scene: BattleScene, bug: Bug) -> None:
    reach = msg("Reach {length} mm", length=scene.rules.mobilities[bug.kind].reach)
    pieces.draw_card(ui, scene.rules.kinds[bug.kind], TEAMS[bug.owner], box, reach)


def _draw_move_options(ui: Ui, box: Box, battle_input: BattleInput, aim: Aim) -> Box:
    """The selected bug's other choices. Returns the room that is left."""
    mobility = aim.rules.mobilities[aim.bug.kind]
    panel, rest = box.cut_bottom(146 if mobility.sticky else 106, _GAP)
    ui.panel(panel)
    modes, actions, *cling = panel.inset(9).rows(3 if mobility.sticky else 2, 4, height=40)
    names: dict[Mode | None, Text] = {None: msg_in("way of moving", "Best")}
    names |= {mode: name for mode, name in _MODES.items() if mobility.can(mode)}
    ui.tabs(modes, aim.mode, names, partial(setattr, aim, "mode"), size=16)
    stay, attack = actions.columns(2, 8)
    ui.button(
        msg_in("a bug does not move", "Stay"),
        stay,
        partial(battle_input.stay, aim.bug),
        icon="flag",
        size=18,
        tip=msg("Act without moving: take or guard the site that it touches."),
    )
    strike = Attack(aim.bug.id)
    refusal = battle_input.refusal(strike)
    ui.button(
        msg("Attack here"),
        attack,
        partial(battle_input.send_bug, strike),
        refusal=refusal,
        size=18,
        tip=msg("Attack what it touches, without moving."),
    )
    for row in cling:
        _draw_cling(ui, row, aim, mobility.reach)
    return rest


def _draw_cling(ui: Ui, row: Box, aim: Aim, reach: int) -> None:
    """The slider's left end is off; the rest of it covers the levels that this bug could get to."""
    heights = [0, *(obstacle.height for obstacle in aim.rules.setup.map.obstacles)]
    low, high = max(min(heights), aim.bug.level - reach), min(max(heights), aim.bug.level + reach)

    def slide(share: float) -> None:
        aim.cling = round(low + share * (high - low)) if share else None

    share = 0 if aim.cling is None else (aim.cling - low) / max(high - low, 1)
    caption = msg("Cling: no") if aim.cling is None else msg("At {height} mm", height=aim.cling)
    ui.slider(caption, row, share, slide, width=150, id="Cling")


def _draw_buttons(ui: Ui, box: Box, battle_input: BattleInput) -> None:
    ui.keep_clear(box)
    undo, onward = box.cut_left(118, _GAP)
    ui.button(
        msg("Undo"),
        undo,
        battle_input.undo,
        icon="undo",
        refusal=battle_input.undo_refusal(),
        hotkey=Input.TAKE_BACK,
        size=21,
        repeats=True,
    )
    if battle_input.in_turn and battle_input.at_bases:
        tip = msg("Leave your other bases unused this turn.")
        ui.button(
            msg("On to bugs"),
            onward,
            battle_input.leave_bases,
            primary=True,
            hotkey=Input.END_TURN,
            tip=tip,
            size=23,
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
            size=23,
        )
