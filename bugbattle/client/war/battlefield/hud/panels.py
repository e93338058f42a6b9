"""What opens over the table: the log, and banners."""

from collections.abc import Callable, Sequence

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import (
    GLOW,
    INK,
    QUIET,
    SUN,
    TEAMS,
    Weight,
)
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.effects import BattleBanner
from bugbattle.client.war.battlefield.moments.dice import dice_card
from bugbattle.engine.messages import Text, msg

_LOG_LINES = 60  # older ones are never drawn, so that a long battle costs no more than a short one


def draw_log(ui: Ui, box: Box, log: Sequence[tuple[int, Text]]) -> None:
    """The latest line first."""
    ui.panel(box)
    ui.area("Log", box)
    heading, body = box.inset(14, 10).cut_top(32, gap=4)
    ui.text(msg("Recent plays"), heading, 20, weight=Weight.BLACK, icon="log")
    lines = [(seat, text, ui.height(text, body.w - 48, 16) + 6) for seat, text in log[: -_LOG_LINES - 1 : -1]]
    with ui.scrolling("Recent plays", body.cut_bottom(4)[1], sum(height for _, _, height in lines)) as rest:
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
            ui.stamp(dice_card((ui.px(24), ui.px(33)), True), at)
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
