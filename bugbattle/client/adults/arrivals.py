"""Takes other computers' records in, and lists what came of each."""

import datetime
from typing import NamedTuple

from bugbattle.cards.learning.learner import tries
from bugbattle.client.adults.records.combining import combined
from bugbattle.client.adults.records.file import Players
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, joined, msg, plural
from bugbattle.profiles.players import Profiles
from bugbattle.session.table.seats import shown_as

_MOST_NAMES = 4
_ICONS = {GOOD: "check", NOTICE: "warning", INK: "log"}


class Arrival(NamedTuple):
    source: str
    outcome: Text
    color: str = GOOD  # NOTICE for one that was refused, INK for one that waits


def gather(window: Window, source: str, players: Players) -> Arrival:
    def take_in(profiles: Profiles) -> None:
        profiles.players = combined(profiles.players, players)
        profiles.refresh(datetime.date.today())

    before = window.profiles.value.players
    window.profiles.rearrange(take_in)  # a plain save would add to what another copy has gathered
    return Arrival(source, gains(before, window.profiles.value.players))


def gains(before: Players, after: Players) -> Text:
    answers = sum(map(tries, after.values())) - sum(map(tries, before.values()))
    known = {name.casefold() for name in before}
    names: list[Text] = [shown_as(name) for name in after if name.casefold() not in known]
    parts = [plural("{n} new answer.", "{n} new answers.", answers)] if answers > 0 else []
    if names:
        some = joined(", ", names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES))
        parts.append(plural("{n} new name: {names}", "{n} new names: {names}", len(names), names=some))
    if parts:
        return joined(" ", parts)
    return (
        msg("Nothing new.") if before == after else msg("No new answers, but levels or other details differ.")
    )


def draw_arrivals(ui: Ui, box: Box, arrivals: list[Arrival], empty: Text) -> None:
    """The latest first."""
    ui.rounded(box, PAPER, 14)
    if not arrivals:
        ui.paragraph(empty, box.inset(30, 10), 19, QUIET, align="center", down=0.5)
        return
    box = box.inset(16, 12)
    heights = [32 + ui.height(arrival.outcome, box.w - 56, 17) for arrival in arrivals]
    with ui.scrolling("Arrivals", box, sum(heights)) as room:
        for arrival, height in zip(reversed(arrivals), reversed(heights), strict=True):
            row, room = room.cut_top(height)
            mark, words = row.cut_left(26, gap=8)
            title, outcome = words.cut_top(26)
            ui.icon(_ICONS[arrival.color], (mark.center[0], title.center[1]), 22, arrival.color)
            ui.text(arrival.source, title, 19, weight=Weight.BLACK)
            ui.paragraph(arrival.outcome, outcome, 17, NOTICE if arrival.color == NOTICE else QUIET)
