"""The chart of how often each level of bot wins each mission."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from tools.bots.arena import WinRate


def draw_chart(table: Mapping[str, Mapping[str, WinRate]], battles: int, path: Path) -> None:
    levels = list(next(iter(table.values())))
    figure = Figure(figsize=(6.4, 1.2 + 0.27 * len(table)), layout="constrained")
    axes = figure.subplots()
    rates = [[rate.rate for rate in row.values()] for row in table.values()]
    axes.imshow(rates, cmap="YlGn", vmin=0, vmax=1.4, aspect="auto")
    for y, row in enumerate(rates):
        for x, rate in enumerate(row):
            axes.text(x, y, f"{rate:.0%}", ha="center", va="center", fontsize=8)
    axes.set_xticks(range(len(levels)), levels)
    axes.set_yticks(range(len(table)), [f"{n}. {name}" for n, name in enumerate(table, start=1)], fontsize=8)
    axes.xaxis.tick_top()
    axes.set_title(f"Wins in the player's seat, of {battles} battles each")
    figure.savefig(path, dpi=110)
