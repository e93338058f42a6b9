"""The corner of the table at a stop: the goal, and how near it is."""

from collections.abc import Mapping

from bugbattle.cards.deck import Card
from bugbattle.cards.model import View
from bugbattle.client.cards import faces
from bugbattle.client.expedition.pictures import Mood, draw_rival
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import EDGE, GOOD, INK, NOTICE, PAPER, QUIET, SUN, TINTS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import content, msg, plural
from bugbattle.expedition.attempt import Attempt, aims
from bugbattle.expedition.regions import region_of
from bugbattle.expedition.rounds import CHILD


def draw_goal(ui: Ui, room: Box, attempt: Attempt, view: View, cards: Mapping[str, Card]) -> None:
    stop, count = attempt.stop, len(attempt.plan.rounds)
    panel = room.place(
        min(room.w, 400), 138 if attempt.round.jars else 128 if attempt.plan.hearts else 96, 0, 0
    )
    ui.panel(panel, radius=22)
    ui.keep_clear(panel)
    body = panel.inset(16, 9).moved(0, -2)
    if stop.kind == "rival":
        face, body = body.cut_left(100, gap=12)
        lead = view.cards_left(1) - view.cards_left(CHILD)
        mood: Mood = "glad" if lead < -1 else "sad" if view.cards_left(CHILD) <= 2 and lead > 0 else "calm"
        draw_rival(ui, region_of(stop), face.place(116, 116, down=1).moved(0, 6), mood)
    heading, body = body.cut_top(32, gap=2)
    if count > 1:
        solved = attempt.solved + bool(attempt.verdict)
        dots, heading = heading.cut_right(28 * count)
        for index, dot in enumerate(dots.columns(count)):
            ui.disc(
                dot.center,
                24,
                GOOD if index < solved else SUN if index == attempt.solved else PAPER,
                INK,
                2,
            )
            if index < solved:
                ui.icon("check", dot.center, 15, WHITE)
    ui.text(content(stop.title), heading, 24, weight=Weight.BLACK)
    if attempt.plan.hearts:
        goal, body = body.cut_top(26)
        ui.text(aims(stop)[0], goal, 18, QUIET)
        for index, cell in enumerate(
            body.place(44 * attempt.plan.hearts, 48, 0).columns(attempt.plan.hearts)
        ):
            ui.icon("heart", cell.center, 42, INK)
            ui.icon("heart", cell.center, 35, TINTS["red"].main if index < attempt.hearts else EDGE)
        return
    if jars := attempt.round.jars:
        shelf, body = body.cut_left(62 * len(jars), gap=6)
        for name, cell in zip(jars, shelf.columns(len(jars)), strict=True):
            _draw_jar(ui, cell, cards[name], is_free=name in attempt.played)
    _draw_turns(ui, body, attempt.round.turns_left(view), attempt.round.turns)


def _draw_jar(ui: Ui, box: Box, card: Card, *, is_free: bool) -> None:
    """A bug that is freed flies up and away."""
    flight = ui.age(("freed", card.name), 1) if is_free else 0
    bug = Box.around(box.at(0.5, 0.6), 50).moved(90 * flight**2, -190 * flight)
    if flight < 1:
        ui.art(faces.picture_of(card), bug, TINTS[card.color])
    ui.art("expedition/cage", box, opacity=1 - is_free / 2)
    if flight == 1:
        ui.icon("check", box.at(0.5, 0.6), 32, GOOD)


def _draw_turns(ui: Ui, box: Box, left: int, turns: int) -> None:
    words = plural("{n} turn left", "{n} turns left", left)
    meter, line = box.place(box.w, 44).cut_bottom(14, gap=2)
    color = NOTICE if left <= 2 else QUIET
    ui.text(msg("Last turn!") if left == 1 else words, line, 18, color, Weight.BLACK)
    ui.meter(meter, left / turns, NOTICE if left <= 2 else GOOD)
