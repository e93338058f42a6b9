"""The Progress screen: a player's place on the ladder, their stars, and their wins."""

import datetime
import math
from functools import partial

from bugbattle.cards.learning.levels import LEVELS
from bugbattle.cards.learning.memory import LEARNED, MISSED, days_of, need, standing
from bugbattle.cards.learning.topics import NAMES, Topic, learned_count, stars_by_day, title_of, topics_of
from bugbattle.client.cards.guide import draw_specimen, specimens
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.players import look_of, player_name
from bugbattle.client.common.people.seating import draw_avatar
from bugbattle.client.common.people.who_plays import draw_player_button
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GOOD,
    INK,
    NOTICE,
    PAPER,
    QUIET,
    SUN,
    SUN_LIP,
    TINTS,
    Weight,
    mix,
)
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, figure, joined, msg, plural
from bugbattle.games import GAMES
from bugbattle.profiles.players import Profile, Score

_DAYS_SHOWN = 14
_NO_STAR = mix(EDGE, PAPER, 0.45)


class ProgressScreen(Page):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._specimens = {card.species_id: card for card in specimens()}
        self._load()

    def _load(self) -> None:
        self.name, self._today = player_name(self.window), datetime.date.today()
        self.profile = self.window.profiles.value.peek(self.name)
        self._topics = {topic.id: topic for topic in topics_of([self.profile])}
        self._learned = {id_: learned_count(self.profile, topic) for id_, topic in self._topics.items()}
        self._stars = stars_by_day(self.profile)
        self.topic = self._topics.get(self.profile.level, self._topics[NAMES])

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, msg("Progress"))
        draw_player_button(ui, self.window, self.corner(room), self._load)
        ladder, room = room.cut_left(340, gap=14)
        bottom, facts = room.cut_bottom(128, gap=14)
        wins, days = bottom.cut_right(270, gap=14)
        self._draw_ladder(ui, ladder)
        self._draw_facts(ui, facts)
        self._draw_days(ui, days)
        self._draw_wins(ui, wins)

    def _draw_ladder(self, ui: Ui, panel: Box) -> None:
        """It is climbed from the bottom. What is no level lies under it."""
        ui.panel(panel)
        levels = [topic for topic in self._topics.values() if topic.id in LEVELS]
        rest = [topic for topic in self._topics.values() if topic.id not in LEVELS]
        rows = panel.inset(12, 16).cut_bottom(12)[1].rows(len(self._topics), 2)
        rail = Box(rows[0].x + 18, rows[0].center[1], 4, rows[len(levels) - 1].y - rows[0].y)
        ui.rounded(rail, EDGE, 2)
        for topic, row in zip([*reversed(levels), *rest], rows, strict=True):
            self._draw_rung(ui, topic, row.moved(0, 10 * (topic in rest)))

    def _draw_rung(self, ui: Ui, topic: Topic, row: Box) -> None:
        control = Control(topic.id, row, partial(setattr, self, "topic", topic), default=topic is self.topic)
        mark, words = row.cut_left(40, gap=2)
        if ui.add(control) or topic is self.topic:
            ui.rounded(words, SUN if topic is self.topic else PAPER, 10)
        learned = self._learned[topic.id]
        if topic.id == self.profile.level:
            draw_avatar(ui, look_of(self.name, self.profile), mark.center, 42)
        elif topic.id in LEVELS:
            ui.disc(mark.center, 16, GOOD if learned == len(topic.facts) else CREAM, INK, 1.6)
        meter, words = words.inset(8, 0).cut_right(48, gap=6)
        ui.text(topic.title, words, 18)
        ui.meter(meter.place(meter.w, 10), learned / len(topic.facts), GOOD)
        ui.focus_ring(control, 10)

    def _draw_facts(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, room = panel.inset(20, 14).cut_top(44, gap=8)
        legend, room = room.cut_bottom(30, gap=8)
        count, title = heading.cut_right(220)
        facts, is_level = self.topic.facts, self.topic.id == self.profile.level
        words = msg("Your level: {level}", level=self.topic.title) if is_level else self.topic.title
        ui.text(words, title, 28, weight=Weight.BLACK)
        learned = msg("{count} of {total} learned", count=self._learned[self.topic.id], total=len(facts))
        ui.text(learned, count, 20, QUIET, align="right")
        columns, rows = (7, 3) if self.topic.id == NAMES else (3, 3) if len(facts) <= 3 else (6, 4)
        height = (room.h + 8) / rows - 8
        for row, line in ui.listing(
            f"Facts of {self.topic.id}", room, math.ceil(len(facts) / columns), height, 8
        ):
            for fact, cell in zip(facts[row * columns :], line.columns(columns, 8), strict=False):
                self._draw_fact(ui, fact, cell)
        about = msg("A star for each good day in a row. A red edge means that it will come back soon.")
        ui.text(about, legend, 17, QUIET, align="center")

    def _draw_fact(self, ui: Ui, fact: str, cell: Box) -> None:
        now = standing(self.profile, fact)
        fill = mix(TINTS["green"].light, CREAM, 0.45) if now.learned else PAPER
        ui.rounded(cell, fill, 10, NOTICE if need(self.profile, fact, self._today) == MISSED else None)
        if ui.area(fact, cell):
            ui.tooltip(work_in_words(self.profile, fact), cell)
        stars, face = cell.inset(5, 8).cut_bottom(24, gap=2)
        if fact in self._specimens:
            draw_specimen(ui, self._specimens[fact], face)
        elif ui.measure(title_of(fact), 17, Weight.BLACK) <= face.w:
            ui.text(title_of(fact), face, 20, weight=Weight.BLACK, align="center")
        else:
            ui.paragraph(title_of(fact), face, 16, weight=Weight.BLACK, align="center", down=0.5)
        for index, star in enumerate(stars.place(72, stars.h).columns(LEARNED)):
            ui.icon("star", star.center, star.h, SUN_LIP if index < now.stars else _NO_STAR)

    def _draw_days(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, room = panel.inset(16, 12).cut_top(30, gap=4)
        ui.text(msg("Stars of the last two weeks"), heading, 19)
        ui.text(msg("Today"), heading, 15, QUIET, align="right")
        for ago, cell in enumerate(reversed(room.inset(0, 3).columns(_DAYS_SHOWN, 3))):
            count = self._stars[self._today - datetime.timedelta(ago)]
            ui.rounded(cell, PAPER, 8, None if ago else INK, 1.6)
            star, number = cell.inset(0, 5).rows(2)
            ui.icon("star", star.center, 26 if count else 14, SUN_LIP if count else _NO_STAR)
            ui.text(str(count or ""), number, 17, weight=Weight.BLACK, align="center")

    def _draw_wins(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        for game, row in zip(GAMES.values(), panel.inset(16, 14).rows(len(GAMES)), strict=True):
            score = self.profile.scores.get(game.name, Score())
            figure, caption = row.cut_right(80, gap=4)
            # Translators: a label for the number of matches won in a game, as in "War of Bugs wins".
            ui.text(msg("{game} wins", game=game.title), caption, 17)
            ui.text(
                msg("{count} of {total}", count=score.won, total=score.played),
                figure,
                17,
                QUIET,
                align="right",
            )


def work_in_words(profile: Profile, fact: str, until: datetime.date = datetime.date.max) -> Text:
    now = standing(profile, fact, until)
    practice = sum(
        day.practice_right + day.practice_wrong for day in days_of(profile, fact) if day.date <= until
    )
    parts: list[Text] = []
    if now.right + now.wrong:
        parts.append(msg("{right} right, {wrong} wrong", right=now.right, wrong=now.wrong))
    if now.seconds is not None:
        parts.append(msg("{seconds} seconds an answer", seconds=figure(now.seconds, 1)))
    if practice:
        parts.append(
            plural("{n} try for practice, with no star", "{n} tries for practice, with no star", practice)
        )
    return joined(" · ", parts) if parts else msg("Not asked yet")
