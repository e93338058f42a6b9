"""The column beside the table. Its middle shows whatever the player is attending to."""

from functools import partial

import pygame

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.hud import status
from bugbattle.client.war.battlefield.input import shop
from bugbattle.client.war.battlefield.input.battle_input import Commander
from bugbattle.client.war.battlefield.scene import Scene
from bugbattle.client.war.board import pieces
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Attack, Bug, EndTurn, Mode

WIDTH = 304

_GAP = 10
_MODES: tuple[Mode, ...] = ("crawl", "jump", "fly", "fall")


def draw_sidebar(
    ui: Ui, box: Box, scene: Scene, commander: Commander, pointed: Card | None, progress: float
) -> None:
    battle = scene.battle
    players, box = box.cut_top(status.players_height(scene.rules.seats), _GAP)
    buttons, box = box.cut_bottom(58, _GAP)
    status.draw_players(ui, players, scene, scene.rules.referee.waiting_for(battle))
    if builder := commander.builder:
        builder.draw_panel(ui, box)
        refusal = commander.refusal(builder.action)
        ui.button(
            "Ready",
            buttons,
            partial(commander.do, builder.action),
            primary=True,
            icon="check",
            refusal=refusal,
        )
        return
    if battle.round and not battle.ending:
        dice, box = box.cut_top(status.DICE_HEIGHT, _GAP)
        status.draw_dice(ui, dice, scene, progress)
    if commander.base is not None:
        shop.draw_shop(ui, box, scene.rules, battle, commander.base, commander.do)
    elif isinstance(pointed, Bug) and not (commander.aim and pointed == commander.aim.bug):
        _draw_card(ui, box, scene, pointed)
    elif commander.aim:
        _draw_card(ui, _draw_orders(ui, box, commander, commander.aim), scene, commander.aim.bug)
    else:
        status.draw_log(ui, box, scene.log)
    _draw_buttons(ui, buttons, commander)


def _draw_card(ui: Ui, box: Box, scene: Scene, bug: Bug) -> None:
    reach = f"Reach {scene.rules.gaits[bug.kind].reach} mm"
    pieces.draw_card(ui, scene.rules.kinds[bug.kind], TEAMS[bug.owner], box, reach)


def _draw_orders(ui: Ui, box: Box, commander: Commander, aim: Aim) -> Box:
    """The selected bug's other choices. Returns the room that is left."""
    gait = aim.rules.gaits[aim.bug.kind]
    panel, rest = box.cut_bottom(146 if gait.sticky else 106, _GAP)
    ui.panel(panel)
    modes, actions, *cling = panel.inset(9).rows(3 if gait.sticky else 2, 4, height=40)
    names: dict[Mode | None, str] = {None: "Best"}
    names |= {mode: mode.capitalize() for mode in _MODES if gait.can(mode)}
    ui.tabs(modes, aim.mode, names, partial(setattr, aim, "mode"), size=16)
    stay, attack = actions.columns(2, 8)
    ui.button(
        "Stay",
        stay,
        lambda: commander.send_bug(commander.stay()),
        icon="flag",
        size=18,
        tip="Act without moving: take or guard the site that it touches.",
    )
    strike = Attack(aim.bug.id)
    refusal = commander.refusal(strike)
    ui.button(
        "Attack here",
        attack,
        partial(commander.send_bug, strike),
        refusal=refusal,
        size=18,
        tip="Attack what it touches, without moving.",
    )
    for row in cling:
        _draw_cling(ui, row, aim, gait.reach)
    return rest


def _draw_cling(ui: Ui, row: Box, aim: Aim, reach: int) -> None:
    """The slider's left end is off; the rest of it covers the levels that this bug could get to."""
    heights = [0, *(obstacle.height for obstacle in aim.rules.setup.map.obstacles)]
    low, high = max(min(heights), aim.bug.level - reach), min(max(heights), aim.bug.level + reach)

    def slide(share: float) -> None:
        aim.cling = round(low + share * (high - low)) if share else None

    share = 0 if aim.cling is None else (aim.cling - low) / max(high - low, 1)
    caption = "Cling: no" if aim.cling is None else f"At {aim.cling} mm"
    ui.slider("Cling", row, share, slide, width=150, caption=caption)


def _draw_buttons(ui: Ui, box: Box, commander: Commander) -> None:
    undo, onward = box.cut_left(118, _GAP)
    ui.button(
        "Undo",
        undo,
        commander.undo,
        icon="undo",
        refusal=commander.undo_refusal(),
        hotkey=pygame.K_z,
        size=21,
    )
    if commander.in_turn and commander.at_bases:
        tip = "Leave your other bases unused this turn."
        ui.button(
            "On to bugs", onward, commander.leave_bases, primary=True, hotkey=pygame.K_e, tip=tip, size=23
        )
    else:
        fighting, done = bool(commander.battle.turn.engaged), not commander.ready_bugs()
        ui.button(
            "End turn",
            onward,
            commander.end_turn,
            caption="Fight!" if fighting else None,
            icon="sword" if fighting else "check",
            primary=done,
            default=not commander.asked,
            refusal=commander.refusal(EndTurn()),
            hotkey=pygame.K_e,
            size=23,
        )
