"""The grid of children by facts, as it stands today or stood on an earlier day."""

import datetime
from functools import partial

from bugbattle.cards.learning.memory import FLUENT_MILLIS, LEARNED, SLOW_MILLIS, Standing, standing
from bugbattle.cards.learning.topics import NAMES, Topic, days_worked, learned_count, title_of, topics_of
from bugbattle.cards.sums import Sum
from bugbattle.client.cards.faces import picture_of
from bugbattle.client.cards.guide import specimens
from bugbattle.client.cards.progress import work_in_words
from bugbattle.client.common.dates import day_name
from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, GOOD, INK, PAPER, QUIET, TINTS, Weight, mix
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import Text, figure, joined, msg, sign
from bugbattle.session.table.seats import shown_as

_MOST_COLUMNS = 24
_RED, _YELLOW, _GREEN = TINTS["red"].light, TINTS["yellow"].light, TINTS["green"].light
_BY_STARS = (_RED, _YELLOW, mix(_GREEN, CREAM, 0.35), mix(_GREEN, GOOD, 0.45))
_FLUENT, _SLOW = FLUENT_MILLIS // 1000, SLOW_MILLIS // 1000
_NOT_ASKED = (PAPER, msg("Not asked yet"))
_VIEWS = {"stars": msg("Stars"), "speed": msg("Speed")}
_LEGENDS: dict[str, tuple[tuple[str, Text], ...]] = {
    "stars": (
        _NOT_ASKED,
        (_RED, msg("0: missed last time")),
        (_YELLOW, msg("1 good day")),
        (_BY_STARS[2], msg("2 good days in a row")),
        (_BY_STARS[LEARNED], msg("3: learned")),
    ),
    "speed": (
        (PAPER, msg("No right answer timed")),
        (_RED, msg("Over {seconds} seconds", seconds=_SLOW)),
        (_YELLOW, msg("Worked out")),
        (_BY_STARS[LEARNED], msg("Under {seconds} seconds", seconds=_FLUENT)),
    ),
}


class ClassGrid(Page):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        profiles = window.profiles.value
        players = {name: profiles.players[name] for name in profiles.names}
        self._players = {
            name: each for name, each in players.items() if each.level or each.work or each.facts
        } or players
        self._pictures = {card.species_id: card for card in specimens()}
        self._topics = {
            page.id: page for topic in topics_of(self._players.values()) for page in _pages(topic)
        }
        self.view, self._today = "stars", datetime.date.today()
        levels = [each.level for each in self._players.values() if each.level in self._topics]
        self._show(max(levels, key=levels.count, default=NAMES), self._today)

    def _show(self, topic: str, day: datetime.date) -> None:
        self.topic, self.day = self._topics[topic], day
        worked = days_worked(self._players.values(), self.topic)
        self._days = sorted({self._today, day, *(each for each in worked if each < self._today)})
        week_before = max(day, datetime.date.min + datetime.timedelta(7)) - datetime.timedelta(7)
        self._standings = {
            name: [standing(profile, fact, day) for fact in self.topic.facts]
            for name, profile in self._players.items()
        }
        self._learned_before = {
            name: learned_count(profile, self.topic, week_before) for name, profile in self._players.items()
        }

    def draw(self, ui: Ui) -> None:
        panel = self.frame(ui, msg("Class grid"))
        ui.panel(panel)
        bar, room = panel.inset(16, 12).cut_top(42, gap=4)
        legend, room = room.cut_bottom(26, gap=4)
        heading, rows = room.cut_top(40, gap=2)
        self._draw_bar(ui, bar)
        names = list(self._players)
        height = max(22, min(rows.h / max(len(names), 1), 44))
        self._draw_heading(ui, heading.cut_right(SCROLLBAR)[1])
        for index, row in ui.listing("Children", rows, len(names), height):
            self._draw_row(ui, row._replace(w=rows.w - SCROLLBAR), names[index])
        keys = _LEGENDS[self.view]
        for (fill, words), box in zip(keys, legend.columns(len(keys), 8), strict=True):
            swatch, label = box.cut_left(26, gap=6)
            ui.rounded(swatch.place(24, 18), fill, 4)
            ui.text(words, label, 16, QUIET)

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        topic, bar = bar.cut_left(380, gap=30)
        view, day = bar.cut_right(260, gap=60)
        titles = {id_: each.title for id_, each in self._topics.items()}
        ui.choice("", topic, self.topic.id, titles, lambda id_: self._show(id_, self.day), id="Topic")
        ui.choice(
            msg("As it stood on"),
            day,
            self.day,
            {each: day_name(each) for each in self._days},
            partial(self._show, self.topic.id),
            id="Day",
            width=240,
            refusal=None if len(self._days) > 1 else msg("Nobody worked at these on an earlier day."),
        )
        ui.tabs(view, self.view, _VIEWS, partial(setattr, self, "view"))

    def _cut(self, row: Box) -> tuple[Box, list[Box], Box]:
        """The name's room, a cell for each fact, and the total's room."""
        name, row = row.cut_left(200, gap=4)
        total, cells = row.cut_right(84, gap=4)
        return name, cells.columns(len(self.topic.facts), 2), total

    def _draw_heading(self, ui: Ui, row: Box) -> None:
        _, cells, total = self._cut(row)
        for fact, cell in zip(self.topic.facts, cells, strict=True):
            ui.area(f"Column {fact}", cell, title_of(fact))
            if sum_ := Sum.of_fact(fact):
                lines: list[Text] = [str(sum_.left), joined("", [sign(sum_.operator), str(sum_.right)])]
                for words, line in zip(lines, cell.rows(2), strict=True):
                    ui.text(words, line, 15, align="center")
            elif card := self._pictures.get(fact):
                ui.art(picture_of(card), cell.place(36, 36), TINTS[card.color])
            else:
                title = title_of(fact)
                fits = ui.measure(title, 15) <= cell.w
                ui.text(title if fits else cut(str(title), 3), cell, 15, align="center")
        ui.area("Learned", total, msg("How many are learned, and the change over the seven days before."))
        ui.text(msg("Learned"), total, 16, align="center")

    def _draw_row(self, ui: Ui, row: Box, name: str) -> None:
        label, cells, total = self._cut(row)
        standings = self._standings[name]
        ui.text(shown_as(name), label, 16)
        for fact, now, cell in zip(self.topic.facts, standings, cells, strict=True):
            fill, figure = _speed(now) if self.view == "speed" else _stars(now)
            is_pointed_at = ui.area(f"{name}: {fact}", cell)
            ui.rounded(cell.inset(0, 1), fill, 4, INK if is_pointed_at else None)
            if figure:
                ui.text(figure, cell, 15, align="center")
            if is_pointed_at:
                about = work_in_words(self._players[name], fact, self.day)
                ui.tooltip(Tip(about, title=joined(": ", [shown_as(name), title_of(fact)])), cell)
        learned = sum(now.learned for now in standings)
        count, change = total.columns(2, 6)
        ui.text(str(learned), count, 16, weight=Weight.BLACK, align="right")
        if gain := learned - self._learned_before[name]:
            ui.text(f"{gain:+}", change, 15, QUIET)


def _pages(topic: Topic) -> list[Topic]:
    if len(topic.facts) <= _MOST_COLUMNS:
        return [topic]
    return [
        Topic(
            f"{topic.id} {number}",
            joined(" ", [topic.title, str(number)]),
            topic.facts[start : start + _MOST_COLUMNS],
        )
        for number, start in enumerate(range(0, len(topic.facts), _MOST_COLUMNS), 1)
    ]


def _stars(now: Standing) -> tuple[str, str]:
    return (_BY_STARS[now.stars], str(now.stars)) if now.right + now.wrong else (PAPER, "")


def _speed(now: Standing) -> tuple[str, str]:
    if now.seconds is None:
        return PAPER, ""
    fill = _BY_STARS[LEARNED] if now.seconds < _FLUENT else _RED if now.seconds > _SLOW else _YELLOW
    return fill, str(figure(now.seconds, 1 if now.seconds < 9.95 else 0))
