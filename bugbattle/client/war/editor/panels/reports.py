"""The panels that report on the map: its problems, its fairness, and bot battles."""

import math
from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, PAPER, QUIET, SUN_LIP, TEAMS, WHITE, Weight, mix
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.war.editor.analysis import BATTLES, BattleSeries, MapAnalysis
from bugbattle.client.war.editor.form import Column
from bugbattle.engine.messages import Text, english, figure, joined, msg, msg_in, plural
from bugbattle.war.campaign import solutions
from bugbattle.war.mapping.fairness import FAIR, NEAREST, TRAVELERS, measurable, unfairness
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.model.maps import Map
from bugbattle.war.model.mission_map import MissionMap

_MAX_LISTED = 50
_REACH_LABELS: dict[str | None, Text] = {
    None: msg_in("reach chart", "Off"),
    "crawler": msg("Crawlers"),
    "jumper": msg("Jumpers"),
    "flier": msg("Fliers"),
    "non-climber": msg("Non-climbers"),
}
_COLUMN_TITLES = {
    "crawler": msg_in("way of moving", "Crawl"),
    "jumper": msg_in("way of moving", "Jump"),
    "flier": msg_in("way of moving", "Fly"),
    "non-climber": msg_in("way of moving", "No climb"),
}


def draw_problems(ui: Ui, box: Box, analysis: MapAnalysis, show: Callable[[Problem], None]) -> None:
    heading, rest = box.cut_top(28, gap=4)
    words, icon, color = _summary(analysis)
    if analysis.progress:
        meter, rest = rest.cut_top(12, gap=8)
        ui.meter(meter.inset(6, 0), analysis.progress)
    ui.text(words, heading.inset(6, 0), 18, weight=Weight.BLACK, icon=icon, icon_color=color)
    listed = analysis.problems[:_MAX_LISTED]
    if not listed and not analysis.checking:
        ui.paragraph(_all_clear(analysis.map), rest.inset(6, 0), 15, QUIET)
    heights = [ui.height(problem.text, rest.w - SCROLLBAR - 40, 15) + 10 for problem in listed]
    with ui.scrolling("Problems", rest, sum(heights) + 4 * (len(heights) - 1)) as area:
        column = Column(area)
        for problem, height in zip(listed, heights, strict=True):
            control = Control(english(problem.text), column.row(height, gap=4), partial(show, problem))
            ui.rounded(control.box, mix(PAPER, WHITE, 0.5) if ui.add(control) else PAPER, 10)
            mark, text = control.box.inset(5).cut_left(24, gap=4)
            icon, color = ("cross", NOTICE) if problem.error else ("warning", SUN_LIP)
            ui.icon(icon, mark.center, 18, color)
            ui.paragraph(problem.text, text, 15, QUIET if analysis.checking else INK, down=0.5)
            ui.focus_ring(control, 10, control.box.inset(4))


def _all_clear(map_: Map) -> Text:
    if not isinstance(map_, MissionMap):
        return msg("Every race can reach every site, and no start is favored.")
    if solutions.current(map_):
        return msg("It is solvable: you have won it.")
    return msg("Win a test game, and your solution is kept with it.")


def _summary(analysis: MapAnalysis) -> tuple[Text, str, str]:
    """The heading of the list of problems, with its icon and color."""
    count = len(analysis.problems)
    if analysis.checking:
        return msg("Checking…"), "search", QUIET
    if any(problem.error for problem in analysis.problems):
        return (
            plural("{n} error to mend before play", "{n} errors to mend before play", count),
            "cross",
            NOTICE,
        )
    if count:
        return plural("Playable, with {n} warning", "Playable, with {n} warnings", count), "warning", SUN_LIP
    return msg("Ready to play"), "check", GOOD


def draw_fairness(ui: Ui, column: Column, map_: Map, analysis: MapAnalysis) -> None:
    def chart(traveler: str | None) -> None:
        analysis.charted = traveler

    column.heading(ui, msg("Turns of travel"))
    if analysis.playable is False:
        column.note(ui, msg("These are measured once the errors below are mended."))
        return
    if not measurable(map_):
        column.note(ui, msg("The map is too detailed for these to be measured."))
        return
    _draw_travel_turns(ui, column, map_, analysis)
    column.note(
        ui, msg("To the {count} nearest free places on average / to the nearest enemy.", count=NEAREST)
    )
    ui.choice(msg_in("reach chart", "Reach"), column.row(), analysis.charted, _REACH_LABELS, chart)
    if analysis.charted and analysis.chart(map_) is None:
        column.note(ui, msg("Measuring the whole table…"))
    else:
        column.note(ui, msg("Shows who gets where first, by turns."))


def _draw_travel_turns(ui: Ui, column: Column, map_: Map, analysis: MapAnalysis) -> None:
    seats = range(len(map_.starts))
    chips, table = column.row(24 * (len(seats) + 2)).inset(4, 0).cut_left(24, gap=2)
    for seat, chip in zip(seats, chips.rows(len(seats) + 2)[1:], strict=False):
        ui.symbol(TEAMS[seat], chip.center, 21)
    for traveler, strip in zip(TRAVELERS, table.columns(len(TRAVELERS), 2), strict=True):
        top, *cells, bottom = strip.rows(len(seats) + 2)
        ui.text(_COLUMN_TITLES[traveler], top, 14, QUIET, Weight.BLACK, "center")
        travel_turns = analysis.travel_turns(traveler)
        if travel_turns is None:
            ui.text("…", cells[0] if cells else bottom, 14, QUIET, align="center")
            continue
        for seat_turns, cell in zip(travel_turns, cells, strict=False):
            words = joined(" / ", ("–" if math.isinf(turns) else figure(turns, 1) for turns in seat_turns))
            ui.text(words, cell, 14, align="center")
        fair = unfairness(travel_turns) <= FAIR
        ui.text(
            msg_in("of a map", "Fair") if fair else msg_in("of a map", "Unfair"),
            bottom,
            14,
            GOOD if fair else NOTICE,
            Weight.BLACK,
            "center",
        )


def draw_series_button(ui: Ui, column: Column, series: BattleSeries | None, begin: Callback) -> bool:
    """Returns whether the series has outcomes to show."""
    row = column.row(gap=10).inset(6, 0)
    if series and series.running:
        stop, meter = row.cut_right(80, gap=10)
        ui.meter(meter.place(meter.w, 16), len(series.outcomes) / BATTLES)
        ui.button(msg("Stop"), stop, series.stop, size=16)
    else:
        ui.button(plural("Run {n} battle", "Run {n} battles", BATTLES), row, begin, icon="bot", size=16)
    if series and series.failure:
        column.note(ui, msg("A battle could not be played: {reason}", reason=series.failure))
    return bool(series and not series.failure)


def draw_battles(ui: Ui, column: Column, map_: Map, series: BattleSeries | None, begin: Callback) -> None:
    column.heading(ui, msg("Bot battles"))
    if not draw_series_button(ui, column, series, begin) or not series:
        return
    winners = series.outcomes
    for seat in range(len(series.map.starts)):
        chip, rest = column.row(22, gap=2).inset(6, 0).cut_left(22, gap=8)
        count, bar = rest.cut_right(66, gap=8)
        wins = winners.count(seat)
        ui.symbol(TEAMS[seat], chip.center, 21)
        ui.meter(bar.place(bar.w, 12), wins / max(1, len(winners)), TEAMS[seat].main)
        ui.text(plural("{n} win", "{n} wins", wins), count, 15, align="right")
    tally = msg(
        "{played} of {total} played, {drawn} drawn.",
        played=len(winners),
        total=BATTLES,
        drawn=winners.count(None),
    )
    caveat = (
        msg("The map has changed since.") if series.map != map_ else msg("Luck alone makes some difference.")
    )
    column.note(ui, joined(" ", [tally, caveat]))
