"""What each player has learned and won."""

import itertools
from functools import partial

from bugbattle.cards.learning.learner import MASTERED, FactHistory
from bugbattle.cards.learning.quiz import SUM_REASONS
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import explain
from bugbattle.client.cards.guide import draw_specimen, specimens
from bugbattle.client.cards.learning import LearningDialog
from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, NOTICE, PAPER, QUIET, SUN_LIP, TINTS, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.profiles import Score
from bugbattle.client.shell.window import Window
from bugbattle.games import GAMES
from bugbattle.session.table.seats import fit_name

_TABS = {"bugs": "Bug names", "sums": "Sums"}


def sums_by_reason() -> dict[str, list[str]]:
    """Every sum that two cards of the deck can make."""
    sums: dict[str, list[str]] = {reason: [] for reason in SUM_REASONS}
    for top, card in itertools.product(specimens(), repeat=2):
        for reason in sums.keys() & reasons(card, top, top.color, HouseRules(neighbors=True)):
            sums[reason].append(explain(reason, card, top))
    return sums


class ProgressScreen(Page):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        own = fit_name(window.settings.name, 0, ())
        self.profile = window.profiles.value.of(own)
        self.name = next(
            name for name, profile in window.profiles.value.players.items() if profile is self.profile
        )
        self.tab = "bugs"
        self._specimens, self._sums = specimens(), sums_by_reason()

    def draw(self, ui: Ui) -> None:
        summary, facts = self.frame(ui, "Progress").cut_left(300, gap=20)
        self._draw_summary(ui, summary)
        ui.panel(facts)
        tabs, content = facts.inset(20, 18).cut_top(50, gap=14)
        legend, content = content.cut_bottom(30, gap=8)
        ui.tabs(tabs.place(420, tabs.h), self.tab, _TABS, partial(setattr, self, "tab"), size=21)
        if self.tab == "bugs":
            for card, cell in zip(self._specimens, content.grid(7, 3, 8), strict=False):
                stars, picture = self._draw_cell(ui, card.species, cell).inset(5, 10).cut_bottom(24, gap=2)
                draw_specimen(ui, card, picture)
                self._draw_stars(ui, card.species, stars.place(72, stars.h))
        else:
            for sums, column in zip(self._sums.values(), content.columns(len(self._sums), 8), strict=True):
                for fact, cell in zip(sums, column.rows(max(map(len, self._sums.values())), 4), strict=False):
                    stars, words = self._draw_cell(ui, fact, cell).inset(4, 3).cut_bottom(15)
                    ui.text(fact, words, 18, weight=Weight.BLACK, align="center")
                    self._draw_stars(ui, fact, stars.place(48, stars.h))
        ui.text(
            "A star for each right answer in a row. A red edge means that it will be asked again soon.",
            legend,
            17,
            QUIET,
            align="center",
        )

    def _draw_summary(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        picker, content = panel.inset(20).cut_top(48, gap=14)
        names = {name: name for name in sorted(self.window.profiles.value.players)}
        ui.choice("", picker, self.name, names, self._show, id="Player")
        button, content = content.cut_bottom(54, gap=12)
        note, content = content.cut_bottom(76)
        rows = iter(content.rows(2 + len(GAMES), 6, height=84))
        sums = [fact for facts in self._sums.values() for fact in facts]
        for label, facts in (
            ("Names learned", [card.species for card in self._specimens]),
            ("Sums learned", sums),
        ):
            learned = sum(self.profile.streak(fact) >= MASTERED for fact in facts)
            _draw_figure(ui, next(rows), label, learned, len(facts), GOOD)
        for game in GAMES.values():
            score = self.profile.scores.get(game.name, Score())
            _draw_figure(ui, next(rows), f"{game.title} wins", score.won, score.played, SUN_LIP)
        ui.paragraph(
            "Stars are earned by answering questions during play.", note, 17, QUIET, align="center", down=1
        )
        ui.button(
            "Learning options",
            button,
            lambda: self.window.push(LearningDialog(self.window, self.name)),
            icon="learn",
            size=20,
        )

    def _draw_cell(self, ui: Ui, fact: str, cell: Box) -> Box:
        record = self.profile.facts.get(fact, FactHistory())
        fill = mix(TINTS["green"].light, CREAM, 0.45) if record.streak >= MASTERED else PAPER
        ui.rounded(cell, fill, 10, None if record.due is None else NOTICE)
        ui.area(
            fact,
            cell,
            f"{record.right} right, {record.wrong} wrong" if record.right + record.wrong else "Not asked yet",
        )
        return cell

    def _draw_stars(self, ui: Ui, fact: str, box: Box) -> None:
        for index, star in enumerate(box.columns(MASTERED)):
            ui.icon(
                "star",
                star.center,
                star.h,
                SUN_LIP if index < self.profile.streak(fact) else mix(EDGE, PAPER, 0.45),
            )

    def _show(self, name: str) -> None:
        self.name, self.profile = name, self.window.profiles.value.of(name)


def _draw_figure(ui: Ui, box: Box, label: str, count: int, total: int, color: str) -> None:
    words, meter = box.inset(2, 14).cut_top(34, gap=4)
    figure, caption = words.cut_right(84, gap=4)
    ui.text(label, caption, 19)
    ui.text(f"{count} of {total}", figure, 19, QUIET, align="right")
    ui.meter(meter.cut_top(14)[0], count / max(total, 1), color)
