"""Draws the races' figures with their intervals."""

import math
from collections.abc import Sequence
from pathlib import Path

from tools.balance.races import sections
from tools.bots.arena import MatchupResult


def draw(outcomes: Sequence[MatchupResult], path: Path) -> None:
    from matplotlib.figure import Figure  # an optional dependency, and slow to import
    from matplotlib.ticker import PercentFormatter

    panels, levels = sections(outcomes), outcomes[0].matchup.levels
    rows, even = math.ceil(len(panels) / 2), 1 / len(levels)
    figure = Figure((10, 2.5 * rows), layout="constrained")
    figure.suptitle(f"{len(outcomes):,} battles of {levels[0]} bots: wins, 95% intervals, fair band")
    for index, (title, fair, rates) in enumerate(panels, start=1):
        axes = figure.add_subplot(
            rows, 2, index, title=title, xlim=(even - 0.25, even + 0.25), ylim=(len(rates) - 0.5, -0.5)
        )
        axes.axvspan(*fair, color="#dcefd8")
        axes.hlines(
            range(len(rates)), [s.low for s in rates.values()], [s.high for s in rates.values()], "#333"
        )
        axes.plot([win.rate for win in rates.values()], list(rates), "o", color="#1b7f79")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.savefig(path, dpi=90)
