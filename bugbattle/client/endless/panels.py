"""The panels around the lane: the round, the ways to match, and the team of helpers."""

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.labels import draw_caption
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GOOD,
    INK,
    PAPER,
    QUIET,
    SUN,
    SUN_LIP,
    TEAL,
    TINTS,
    WHITE,
    Weight,
    mix,
)
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.endless.helpers import Member, Team
from bugbattle.endless.model import TEAM_SIZE, State, target_of
from bugbattle.endless.scoring import Gain
from bugbattle.endless.wording import ways_to_match
from bugbattle.engine.messages import figure, in_turn, joined, msg, plural, sign

VACANT = mix(TEAL, INK, 0.25)  # a place for a card or a helper
EFFECT_TINTS = {"points": TINTS["blue"], "plus": TINTS["red"], "times": TINTS["red"]}


def draw_round(ui: Ui, box: Box, state: State, banked: int, record: int) -> None:
    """`banked` is the part of a counted chain's score that `state` does not hold yet."""
    ui.panel(box)
    ui.keep_readable(box)
    score, total = state.round_score + banked, state.total + banked
    heading, rest = box.inset(14, 10).cut_top(36, gap=4)
    meter, rest = rest.cut_top(42, gap=4)
    chains, rest = rest.cut_top(32, gap=6)
    ui.text(msg("Round {number}", number=state.round), heading, 28, weight=Weight.BLACK, align="center")
    ui.rounded(meter, PAPER, 12)
    if score:
        filled = meter._replace(w=max(24, meter.w * min(1, score / state.target)))
        ui.rounded(filled, TINTS["green"].light if score >= state.target else SUN, 12)
    ui.rounded(meter, None, 12, INK)
    standing = joined(" / ", [figure(score), figure(state.target)])
    ui.text(standing, meter.inset(6, 0), 23 if len(str(standing)) < 18 else 18, INK, Weight.BLACK, "center")
    if state.phase == "pick":
        ahead = msg("Next: {target}", target=figure(target_of(state.round + 1)))
        ui.text(ahead, chains, 19, INK, Weight.BLACK, "center", "flag")
    else:
        left = plural("{n} chain left", "{n} chains left", state.chains_left)
        color = INK if state.chains_left > 1 else TINTS["red"].main
        ui.text(left, chains, 19, color, Weight.BLACK, "center", "chain")
    figures = (msg("This run"), total), (msg("Record"), max(record, total))
    for (label, value), row in zip(figures, rest.cut_bottom(6)[1].rows(2), strict=True):
        ui.text(label, row, 17, QUIET)
        ui.text(figure(value), row, 19, GOOD if total > record > 0 else INK, Weight.BLACK, "right")


def draw_matches(ui: Ui, area: Box, state: State) -> None:
    ways = ways_to_match(state.scorer)
    panel = area._replace(h=min(area.h, 56 + 31 * len(ways)))
    ui.panel(panel)
    ui.keep_readable(panel)
    ui.area("Matches", panel, msg("Red numbers add to the multiplier, and blue ones to the points."))
    heading, rows = panel.inset(14, 10).cut_top(28, gap=2)
    ui.text(msg("What matches"), heading, 19, weight=Weight.BLACK, align="center")
    for (rule, gain), row in zip(ways, rows.cut_bottom(5)[1].rows(len(ways), 3), strict=True):
        chip, words = row.cut_right(44, gap=4)
        ui.text(rule, words, 17)
        draw_chip(ui, gain, chip)


@recorded
def draw_chip(canvas: Canvas, gain: Gain, box: Box) -> None:
    canvas.rounded(box, EFFECT_TINTS[gain.effect].main if gain.amount else EDGE, 7)
    canvas.text(f"+{gain.amount}", box, 16, WHITE if gain.amount else INK, Weight.BLACK, "center")


def draw_team(ui: Ui, area: Box, team: Team, paying: str) -> None:
    """`paying` is the species of the helper whose gain is being counted."""
    boxes = area.place(min(area.w, 800), area.h).columns(TEAM_SIZE, 8)
    for member, box in zip(team, boxes, strict=False):
        control = Control(f"helper-{member.species}", box, tip=Tip(member.power, member.helper.name))
        control.label = in_turn(member.helper.name, member.power)
        ui.add(control)
        box = box.moved(0, ui.tween((control.id, "drop"), 10 * (member.species == paying)))
        if member.species == paying:
            ui.glow(box)
        ui.panel(box, SUN if member.species == paying else CREAM, 16)
        ui.focus_ring(control)
        draw_helper(ui, member, box.at(0.5, 0.39), 74)
        draw_caption(ui, member.helper.name, box.inset(5, 8).cut_bottom(24)[0])
    for box in boxes[len(team) :]:
        ui.area("Free place", box, msg("Win a round, and a helper bug joins you here."))
        ui.disc(box.center, 70, VACANT, CREAM, 2)
        ui.icon("bug", box.center, 34, CREAM)


@recorded
def draw_helper(canvas: Canvas, member: Member, center: Point, size: float) -> None:
    """Its picture, with a star for each level once it has risen."""
    canvas.disc(center, size, PAPER, EDGE, 1.6)
    canvas.art(art.species(member.species), Box.around(center, size * 0.98), TINTS[member.helper.color])
    for star in range(member.level if member.level > 1 else 0):
        at = center[0] + size * 0.66, center[1] + size * 0.3 * (star - (member.level - 1) / 2)
        canvas.icon("star", at, size * 0.3, SUN_LIP)


def draw_gain(canvas: Canvas, gain: Gain, center: Point) -> None:
    words = (
        msg("{sign} {number}", sign=sign("×"), number=gain.amount)
        if gain.effect == "times"
        else f"+{gain.amount}"
    )
    pill = canvas.pill(words, center, 28, EFFECT_TINTS[gain.effect].main, WHITE)
    if gain.helper:
        draw_helper(canvas, Member(gain.helper), (pill.right + 22, center[1]), 58)
