"""The Progress screen: what each player has learned and won."""

import datetime
import itertools
from functools import partial

from bugbattle.cards.learning.memory import LEARNED, MISSED, need, standing
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import SUM_REASONS, Sum
from bugbattle.cards.wording import equation
from bugbattle.client.cards.guide import draw_specimen, specimens
from bugbattle.client.cards.learning import LearningDialog
from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, NOTICE, PAPER, QUIET, SUN_LIP, TINTS, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.profiles import Score
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg
from bugbattle.games import GAMES
from bugbattle.session.table.seats import fit_name

_TABS = {"bugs": msg("Bug names"), "sums": msg("Sums")}


def sums_by_reason() -> dict[str, list[Sum]]:
    """Every sum that two cards of the deck can make."""
    sums: dict[str, list[Sum]] = {reason: [] for reason in SUM_REASONS}
    for top, card in itertools.product(specimens(), repeat=2):
        for reason in sums.keys() & reasons(card, top, top.color, HouseRules(neighbors=True)):
            sums[reason].append(Sum.of_match(reason, card, top))
    return {reason: found for reason, found in sums.items() if found}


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
        summary, facts = self.frame(ui, msg("Progress")).cut_left(300, gap=20)
        self._draw_summary(ui, summary)
        ui.panel(facts)
        tabs, content = facts.inset(20, 18).cut_top(50, gap=14)
        legend, content = content.cut_bottom(30, gap=8)
        ui.tabs(tabs.place(420, tabs.h), self.tab, _TABS, partial(setattr, self, "tab"), size=21)
        if self.tab == "bugs":
            for card, cell in zip(self._specimens, content.grid(7, 3, 8), strict=False):
                stars, picture = self._draw_cell(ui, card.species_id, cell).inset(5, 10).cut_bottom(24, gap=2)
                draw_specimen(ui, card, picture)
                self._draw_stars(ui, card.species_id, stars.place(72, stars.h))
        else:
            for sums, column in zip(self._sums.values(), content.columns(len(self._sums), 8), strict=True):
                for sum_, cell in zip(sums, column.rows(max(map(len, self._sums.values())), 4), strict=False):
                    stars, words = self._draw_cell(ui, sum_.fact, cell).inset(4, 3).cut_bottom(15)
                    ui.text(equation(sum_), words, 18, weight=Weight.BLACK, align="center")
                    self._draw_stars(ui, sum_.fact, stars.place(48, stars.h))
        ui.text(
            msg("A star for each right answer in a row. A red edge means that it will be asked again soon."),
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
        rows = iter(content.rows(2 + len(GAMES), 6, height=76))
        sums = [sum_.fact for column in self._sums.values() for sum_ in column]
        for label, facts in (
            (msg("Names learned"), [card.species_id for card in self._specimens]),
            (msg("Sums learned"), sums),
        ):
            learned = sum(standing(self.profile, fact).learned for fact in facts)
            _draw_figure(ui, next(rows), label, learned, len(facts), GOOD)
        for game in GAMES.values():
            score = self.profile.scores.get(game.name, Score())
            # Translators: a label for the number of matches won in a game, as in "War of Bugs wins".
            label = msg("{game} wins", game=game.title)
            _draw_figure(ui, next(rows), label, score.won, score.played, SUN_LIP)
        ui.paragraph(
            msg("Stars are earned by answering questions during play."),
            note,
            17,
            QUIET,
            align="center",
            down=1,
        )
        ui.button(
            msg("Learning options"),
            button,
            lambda: self.window.push(LearningDialog(self.window, self.name)),
            icon="learn",
            size=20,
        )

    def _draw_cell(self, ui: Ui, fact: str, cell: Box) -> Box:
        history = standing(self.profile, fact)
        fill = mix(TINTS["green"].light, CREAM, 0.45) if history.learned else PAPER
        ui.rounded(
            cell, fill, 10, NOTICE if need(self.profile, fact, datetime.date.today()) == MISSED else None
        )
        ui.area(
            fact,
            cell,
            msg("{right} right, {wrong} wrong", right=history.right, wrong=history.wrong)
            if history.right + history.wrong
            else msg("Not asked yet"),
        )
        return cell

    def _draw_stars(self, ui: Ui, fact: str, box: Box) -> None:
        for index, star in enumerate(box.columns(LEARNED)):
            ui.icon(
                "star",
                star.center,
                star.h,
                SUN_LIP if index < standing(self.profile, fact).stars else mix(EDGE, PAPER, 0.45),
            )

    def _show(self, name: str) -> None:
        self.name, self.profile = name, self.window.profiles.value.of(name)


def _draw_figure(ui: Ui, box: Box, label: Text, count: int, total: int, color: str) -> None:
    words, meter = box.inset(2, 14).cut_top(34, gap=4)
    figure, caption = words.cut_right(84, gap=4)
    ui.text(label, caption, 19)
    ui.text(msg("{count} of {total}", count=count, total=total), figure, 19, QUIET, align="right")
    ui.meter(meter.cut_top(14)[0], count / max(total, 1), color)
