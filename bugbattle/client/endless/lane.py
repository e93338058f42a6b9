"""The middle of the table: the lead card, the chain with the reason for each link, and its tally."""

import math
from collections.abc import Callable, Container
from functools import partial

from bugbattle.client.cards import faces
from bugbattle.client.cards.speech import card_label
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.endless.count import Count
from bugbattle.client.endless.layout import Layout
from bugbattle.client.endless.panels import EFFECT_TINTS, VACANT, draw_chip, draw_gain
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, INK, QUIET, SUN, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.endless.model import State
from bugbattle.endless.scoring import Gain, Paid
from bugbattle.endless.wording import caption
from bugbattle.engine.messages import figure, msg, sign

_TAKE_BACK = Tip(msg("Take it back, with the cards after it."))


def draw_lane(
    ui: Ui,
    layout: Layout,
    state: State,
    flying: Container[str],
    counted: int | None,
    take_back: Callable[[str], object],
) -> dict[str, CardPose]:
    """`counted` is the place of the card that is being counted. Returns where each card lies."""
    places, laid = layout.places(state.chain_size), (state.lead, *state.chain)
    for place, pose in enumerate(places):
        if place >= len(laid) or laid[place] in flying:
            ui.rounded(pose.box, VACANT, 12, SUN if place == len(laid) else CREAM, 2.5)
        if place:
            between = (places[place - 1].center[0] + pose.center[0]) / 2, pose.center[1]
            ui.icon("right", between, 18, SUN if place <= len(laid) else CREAM)
    for place, (name, pose) in enumerate(zip(laid, places, strict=False)):
        if place:
            control = Control(
                f"chain-{place}", pose.box, partial(take_back, name), tip=_TAKE_BACK, sound=None
            )
            control.label = card_label(state.cards[name])
            ui.add(control)
            ui.focus_ring(control, 12)
        if name not in flying:
            face = faces.face(state.cards[name], ui.px(pose.width))
            y = pose.center[1] - ui.tween((name, "lift"), 10 * (place == counted))
            ui.stamp(faces.lying(face, 0, "glow" if place == counted else "plain"), (pose.center[0], y))
    ui.pill(msg("Lead card"), layout.caption(state.chain_size, 0).at(0.5, 0.3), 16)
    for place, paid in enumerate(state.links, 1):
        _draw_caption(ui, paid, layout.caption(state.chain_size, place))
    if not state.chain and state.phase == "chain":
        prompt = layout.lane.cut_bottom(56)[0].at(0.5 + 0.5 / len(places), 0.3)
        ui.pill(msg("Lay cards that match, one after another."), prompt, 18)
    ui.keep_clear(places[len(state.chain)].box)
    return dict(zip(laid, places, strict=False))


def _draw_caption(ui: Ui, paid: Paid, box: Box) -> None:
    ui.rounded(box, CREAM, 12, INK, 2)
    why, gains = box.inset(5, 4).rows(2)
    size, color = (19, INK) if paid.link.by_number else (16, QUIET)
    ui.text(caption(paid.link), why, size, color, Weight.BLACK, "center")
    points, multiplier = paid.added
    shown = [gain for gain in (Gain("points", points), Gain("plus", multiplier)) if gain.amount]
    for gain, chip in zip(shown, gains.place(52 * len(shown), 21).columns(len(shown), 4), strict=True):
        draw_chip(ui, gain, chip)


def draw_tally(ui: Ui, box: Box, state: State, count: Count | None, *, moving: bool) -> None:
    """While a chain is being laid, its product is left for the player to work out."""
    tally = count.tally if count else state.scorer.tally(state.links)
    step = count.step if count else None
    swell = 9 * math.sin(count.progress * math.pi) if count and moving else 0
    ui.panel(box, radius=22)
    ui.keep_readable(box)
    points, times, multiplier, equals, score = box.inset(12, 9).moved(0, -2).shared_out([7, 2, 7, 2, 10])
    for effect, cell, label, value in (
        ("points", points, msg("Points"), tally.points),
        ("plus", multiplier, msg("Multiplier"), tally.multiplier),
    ):
        growing = step is not None and (step.gain.effect == "points") == (effect == "points")
        ui.rounded(cell.inset(-round(swell / 2) * growing), EFFECT_TINTS[effect].main, 14, INK)
        heading, number = cell.inset(4).cut_top(18)
        ui.text(label, heading, 15, WHITE, align="center")
        ui.text(figure(value), number, 36 + swell * growing, WHITE, Weight.BLACK, "center")
    ui.text(sign("×"), times, 36, weight=Weight.BLACK, align="center")
    ui.text("=", equals, 36, weight=Weight.BLACK, align="center")
    banking = count is not None and step is None
    if banking:
        ui.glow(score, 14)
    ui.rounded(score, SUN if banking else INK, 14, INK)
    product = figure(tally.score) if count else "?"
    ui.text(product, score.inset(6, 0), 44, INK if banking else SUN, Weight.BLACK, "center")


def draw_step(ui: Ui, layout: Layout, count: Count, *, moving: bool) -> None:
    """The gain that is being counted, over its card or beside the tally."""
    if step := count.step:
        if step.place:
            x, y = layout.places(count.state.chain_size)[step.place].box.at(0.72, 0)
        else:
            x, y = layout.tally.x - 122, layout.tally.center[1] + 14
        draw_gain(ui, step.gain, (x, y - 8 - 12 * count.progress * moving))
