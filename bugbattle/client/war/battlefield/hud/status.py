"""The panels that say how the battle stands: phases, players, dice and the log."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

import pygame
from pygame import Surface

from bugbattle.client.common.seating import Look, draw_avatar
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GLOW,
    GOOD,
    INK,
    PAPER,
    PLUM,
    QUIET,
    SUN,
    TEAMS,
    TINTS,
    Weight,
)
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.scene import BattleBanner, BattleScene, Tumble
from bugbattle.engine.messages import Text, content, joined, msg, msg_in, plural
from bugbattle.war.rules.turns import POINTS_A_TIER, score

TurnPhase = Literal["bases", "bugs", "fight"]

DICE_HEIGHT = 112

_PHASES: dict[TurnPhase, tuple[Text, str]] = {  # in order, with their labels and icons
    "bases": (msg_in("phase of a turn", "Bases"), "base"),
    "bugs": (msg_in("phase of a turn", "Bugs"), "bug"),
    "fight": (msg_in("phase of a turn", "Fight"), "sword"),
}
_ROW = 46
_LOG_LINES = 60  # older ones are never drawn, so that a long battle costs no more than a short one


def draw_phases(ui: Ui, box: Box, phase: TurnPhase) -> None:
    ui.panel(box, radius=box.h / 2)
    cells, current = box.inset(6).cut_bottom(3)[1].columns(3, 2), list(_PHASES).index(phase)
    for index, (label, own_icon) in enumerate(_PHASES.values()):
        cell, done, now = cells[index], index < current, index == current
        if now:
            ui.rounded(cell, SUN, cell.h / 2, INK, 2)
        icon, color = "check" if done else own_icon, INK if now else QUIET
        ui.text(label, cell, 20, color, Weight.BLACK, "center", icon, GOOD if done else color)


def players_height(seats: int) -> float:
    return 20 + _ROW * (seats if seats <= 4 else math.ceil(seats / 2))


def draw_players(ui: Ui, box: Box, scene: BattleScene, waiting: Sequence[int]) -> None:
    ui.panel(box)
    battle, setup, seats = scene.battle, scene.rules.setup, scene.rules.seats
    roomy, inner = seats <= 4, box.inset(8).cut_bottom(4)[1]
    for seat, row in zip(
        range(seats), inner.rows(seats) if roomy else inner.grid(2, math.ceil(seats / 2)), strict=False
    ):
        name, race, points = scene.text.name_of(seat), battle.races[seat], score(setup, battle, seat)
        bugs, bases = len(battle.army(seat)), len(battle.bases(seat))
        about = joined(" · ", [plural("{n} bug", "{n} bugs", bugs), plural("{n} base", "{n} bases", bases)])
        tip = "" if race is None else _player_tip(content(setup.races[race].name), about, points)
        ui.area(f"Player {seat + 1}", row, Tip(tip, name))
        if seat in waiting:
            ui.rounded(row, GLOW, 12)
        avatar, row = row.inset(4, 0).cut_left(40 if roomy else 29, gap=8 if roomy else 5)
        draw_avatar(ui, scene.text.look_of(seat), avatar.center, avatar.w - 2, symbol=True)
        if roomy and race is not None and seat in battle.alive:
            total, row = row.cut_right(62)
            ui.text(str(points), total, 20, align="right", icon="cup", icon_color=TINTS["gold"].dark)
        if seat not in battle.alive or race is None:
            about = msg_in("a player", "Choosing") if race is None else msg_in("a player", "Out")
        elif not roomy:
            about = plural("{n} point", "{n} points", points)
        top, bottom = row.inset(0, 3).rows(2)
        ui.text(name, top, 19 if roomy else 16, INK if seat in battle.alive else QUIET, Weight.BLACK)
        ui.text(about, bottom, 15, QUIET, Weight.BOLD)


def _player_tip(race: Text, forces: Text, points: int) -> Text:
    scoring = plural(
        "{n} point: bugs’ prices, savings and {bonus} for each base’s star.",
        "{n} points: bugs’ prices, savings and {bonus} for each base’s star.",
        points,
        bonus=POINTS_A_TIER,
    )
    return joined("\n", [joined(": ", [race, forces]), scoring])


def draw_dice(ui: Ui, box: Box, scene: BattleScene, progress: float) -> None:
    turn, tumbling = scene.battle.turn, isinstance(scene.effect, Tumble)
    ui.panel(box)
    ui.area("Dice cards", box, msg("Each card that lands bug side up lets one base or one bug take part."))
    heading, row = box.inset(12, 8).cut_top(30, gap=2)
    words = plural(
        "{left} of {n} action left", "{left} of {n} actions left", sum(turn.dice), left=turn.actions_left
    )
    ui.text(msg("Throwing…") if tumbling else words, heading, 20, weight=Weight.BLACK, align="center")
    count, used = len(turn.dice), sum(turn.dice) - turn.actions_left
    for index, cell in enumerate(row.cut_bottom(5)[1].place(min(row.w, count * 52), 56).columns(count, 4)):
        up, card = turn.dice[index], cell.place(min(cell.w, 42), cell.h)
        spent = up and sum(turn.dice[: index + 1]) <= used
        if tumbling and progress < 1:
            spin = (1 - progress) ** 2 * (5 + index % 3) * math.pi
            picture = _dice_card(ui.rect(card).size, up == (math.cos(spin) > 0))
            flat = pygame.transform.smoothscale_by(picture, (max(0.1, abs(math.cos(spin))), 1))
            ui.stamp(
                art.turned(flat, 40 * math.sin(spin / 3)),
                card.moved(0, -14 * math.sin(math.pi * progress)).center,
            )
        else:
            ui.stamp(_dice_card(ui.rect(card).size, up), card.center, 0.3 if spent else 1)
            if spent:
                ui.icon("check", card.center, min(card.w, 26), INK)


def draw_log(ui: Ui, box: Box, log: Sequence[tuple[int, Text]]) -> None:
    """The latest line first."""
    ui.panel(box)
    heading, body = box.inset(14, 10).cut_top(32, gap=4)
    ui.text(msg("Battle log"), heading, 20, weight=Weight.BLACK, icon="log")
    lines = [(seat, text, ui.height(text, body.w - 48, 16) + 6) for seat, text in log[: -_LOG_LINES - 1 : -1]]
    with ui.scrolling("Battle log", body.cut_bottom(4)[1], sum(height for _, _, height in lines)) as rest:
        for index, (seat, text, height) in enumerate(lines):
            row, rest = rest.cut_top(height)
            if row.overlap(ui.visible):
                ui.symbol(TEAMS[seat], (row.x + 10, row.y + 11), 19)
                words = Box(row.x + 28, row.y, body.w - 48, row.h)
                ui.paragraph(text, words, 16, QUIET if index else INK)


def draw_banner(
    ui: Ui, table: Box, banner: BattleBanner, look_of: Callable[[int], Look], progress: float
) -> None:
    if not banner.throws:
        ui.title(banner.title, table.at(0.5, 0.42), 48, SUN, opacity=min(1, 6 - 5.9 * progress))
        return
    panel = table.place(470, 134 + 46 * len(banner.throws))
    ui.panel(panel, radius=24)
    heading, body = panel.inset(22, 14).cut_top(46, gap=4)
    verdict, body = body.cut_bottom(44, gap=8)
    ui.text(banner.title, heading, 30, weight=Weight.BLACK, align="center")
    best, landed = max(number for _, number in banner.throws), progress > 0.3
    for (seat, number), row in zip(banner.throws, body.rows(len(banner.throws), 2), strict=True):
        if landed and number == best:
            ui.rounded(row, GLOW, 12)
        draw_avatar(ui, look_of(seat), (row.x + 26, row.center[1]), 38)
        ui.text(look_of(seat).name, Box(row.x + 54, row.y, 150, row.h), 20)
        ui.text(str(number) if landed else "…", row.inset(12, 0), 26, weight=Weight.BLACK, align="right")
        for card in range(min(number, int(progress * 40))):
            at = (row.x + 226 + card * min(27, 150 / number), row.center[1])
            ui.stamp(_dice_card((ui.px(24), ui.px(33)), True), at)
    winners = [seat for seat, number in banner.throws if number == best]
    if landed:
        starts = msg("{name} starts!", name=look_of(winners[0]).name)
        ui.text(
            starts if len(winners) == 1 else msg("A tie: they throw again."),
            verdict,
            24,
            weight=Weight.BLACK,
            align="center",
        )


@cached_picture(megabytes=1)
def _dice_card(size: art.Size, bug_side: bool) -> Surface:
    canvas = Canvas(Surface(size, pygame.SRCALPHA), size[1] / 56)
    across = min(canvas.box.w - 8, 32)
    if bug_side:
        canvas.rounded(canvas.box, PLUM, 7, INK, 2)
        canvas.disc(canvas.box.center, across, CREAM)
        canvas.art("species/ladybug", canvas.box.place(across * 0.84, across * 0.84), TINTS["red"])
    else:
        canvas.rounded(canvas.box, PAPER, 7, EDGE, 2)
        canvas.icon("leaf", canvas.box.center, across * 0.6, EDGE)
    return canvas.surface
