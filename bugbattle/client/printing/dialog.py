"""Print and play, from the menu."""

import datetime
import itertools
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from bugbattle.cards.deck import pictured
from bugbattle.cards.decks.library import DECKS, STANDARD
from bugbattle.cards.options import TIMES_OPTION, deck_of
from bugbattle.cards.wording import equation
from bugbattle.cards.worksheets import children, level_of, weak_sums
from bugbattle.client.cards import faces
from bugbattle.client.common.choices.option_rows import draw_option
from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.common.files.homemade import draw_homemade_button
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import PAPER, QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.printing import outlines
from bugbattle.client.printing.print_job import WORKSHEET, PrintJob, make_pdf, team_colors
from bugbattle.client.shell import desktop
from bugbattle.client.shell.background import Job
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.job_dialog import JobDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import pieces
from bugbattle.client.war.board.sites import site_picture
from bugbattle.engine.content.library import MINE, is_file
from bugbattle.engine.content.validation import fold
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import (
    Text,
    capitalized,
    english,
    joined,
    locale,
    msg,
    msg_in,
    plural,
    sentence,
)
from bugbattle.engine.system.files import home
from bugbattle.games import BOXED_GAMES, GAMES
from bugbattle.session.table.seats import shown_as
from bugbattle.war.model.races import RACES

PAPERS: dict[str, Text] = {"a4": "A4", "letter": msg("US Letter")}
_LETTER_COUNTRIES, _THEIR_LANGUAGES = ("US", "CA", "MX"), ("en", "es", "fr")
_MOST_FACTS_SHOWN = 3
_CONTENTS = {
    "cards": msg("The whole deck, and rules for three ways to play. Stiff paper is best."),
    "war": msg("Bugs, bases, dice cards, coins, a ruler and a rule sheet."),
    WORKSHEET: msg("A page for each child, from their weak facts. The answers come last."),
}


class PrintDialog(JobDialog):
    guided = False
    start_label, busy_label = msg("Make the PDF"), msg("Drawing the pages…")
    how_long = msg("It takes a few seconds.")
    failure_title = msg("The PDF cannot be made")

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._job = PrintJob("cards", Path(), usual_paper(), STANDARD)
        self._is_adult = False
        self._weakest: dict[str, list[Text]] = {}  # by child; too slow to work out in every frame

    @classmethod
    def for_worksheets(cls, window: Window) -> "PrintDialog":
        """For an adult who has passed the gate already."""
        dialog = cls(window)
        dialog._admit()
        return dialog

    def draw(self, ui: Ui) -> None:
        job = self._job
        button, content = self.frame(ui, msg("Print and play"), 640, 630).cut_bottom(62, gap=14)
        tabs, content = content.cut_top(50, gap=12)
        titles = {name: game.title for name, game in BOXED_GAMES.items()}
        titles[WORKSHEET] = msg("Worksheets")
        ui.tabs(tabs, job.game, titles, self._show_tab, size=21)
        picture, content = content.cut_top(206, gap=4)
        about, content = content.cut_top(50, gap=2)
        ui.rounded(picture, PAPER, 16)
        if job.game in GAMES and (library := GAMES[job.game].libraries[0]).faults():
            draw_homemade_button(ui, self.window, [library], about.inset(0, 3), across=0.5)
        else:
            ui.text(_CONTENTS[job.game], about, 18, QUIET, align="center")
        paper, *rows = content.rows(5, height=46)
        ui.choice(
            msg_in("print option", "Paper"),
            paper,
            job.paper,
            PAPERS,
            lambda size: self._change(paper=size),
            width=340,
        )
        tab = {"cards": self._draw_cards, "war": self._draw_war, WORKSHEET: self._draw_worksheets}
        tab[job.game](ui, picture, rows)
        self.draw_start(ui, button.place(340, button.h), self._ask_where, "printer", self._refusal())

    def _show_tab(self, game: str) -> None:
        """Worksheets show each child's level and weak facts, so they are for adults."""
        if game == WORKSHEET and not self._is_adult:
            self.window.push(Gate(self.window, self._admit))
        else:
            self._change(game=game)

    def _admit(self) -> None:
        self._is_adult = True
        self._change(game=WORKSHEET)

    def _draw_cards(self, ui: Ui, picture: Box, rows: list[Box]) -> None:
        job, names = self._job, {str(choice.value): choice.label for choice in DECKS.choices()}
        times = {"times": "", **dict(job.matches)}
        if times["times"]:
            names[STANDARD] = msg("Products and sums")
        ui.choice(
            msg_in("print option", "Deck"),
            rows[0],
            job.deck,
            names,
            lambda name: self._change(deck=name),
            width=340,
        )
        draw_option(
            ui,
            self.window,
            (),
            TIMES_OPTION,
            times,
            rows[1],
            lambda tables: self._change(matches=(("times", tables),)),
        )
        tip = msg("For printing on both sides. Without backs it takes half the pages.")
        ui.toggle(
            msg_in("print option", "Backs"), rows[2], job.backs, lambda on: self._change(backs=on), tip=tip
        )
        self._draw_low_ink(ui, rows[3])
        if job.deck.startswith(MINE):  # its file may have been broken since it was chosen
            deck = pictured(DECKS.playable().get(job.deck) or DECKS.find(STANDARD))
        else:
            deck = pictured(deck_of({"deck": job.deck, **times}))
        face, back = (outlines.face, outlines.back) if job.low_ink else (faces.face, faces.back)
        shown = [face(deck[(len(deck) - 1) * share // 12], ui.px(128)) for share in (0, 3, 8, 12)]
        if job.backs:
            shown[-1] = back(ui.px(128))
        for card, cell in zip(shown, picture.inset(24, 0).columns(4), strict=True):
            ui.stamp(faces.lying(card), cell.center)

    def _draw_war(self, ui: Ui, picture: Box, rows: list[Box]) -> None:
        names: dict[tuple[str, ...], Text] = {(): msg("The four of the game")}
        names |= {(str(choice.value),): choice.label for choice in RACES.choices()}
        ui.choice(
            msg_in("print option", "Races"),
            rows[0],
            self._job.races,
            names,
            lambda some: self._change(races=some),
            width=340,
        )
        self._draw_low_ink(ui, rows[1])
        name = next(iter(self._job.races or RACES.shipped))
        race = RACES.playable().get(name) or next(iter(RACES.shipped.values()))
        tint = team_colors([name])[0]
        artefact, bugs = picture.inset(24, 0).cut_left(150, gap=10)
        ui.stamp(site_picture(0, ui.px(150), tint, race.art), artefact.center)
        for kind, cell in zip(race.bugs, bugs.columns(3), strict=False):
            pieces.draw_piece(ui, kind, tint, cell.inset(4, 20))

    def _draw_low_ink(self, ui: Ui, row: Box) -> None:
        tip = msg("Outlines on white. Each color keeps its symbol and its word.")
        ui.toggle(msg("Low ink"), row, self._job.low_ink, lambda on: self._change(low_ink=on), tip=tip)

    def _draw_worksheets(self, ui: Ui, picture: Box, rows: list[Box]) -> None:
        players, name = self.window.profiles.value.players, self._job.name
        names: dict[str, Text] = {"": msg("Every child with a level")}
        names |= {each: shown_as(each) for each in sorted(players, key=fold) if level_of(players[each])}
        label = msg_in("print option", "For")
        ui.choice(label, rows[0], name, names, lambda each: self._change(name=each), width=340)
        ui.paragraph(
            self._refusal() or self._about_worksheets(), picture.inset(24, 14), 21, align="center", down=0.5
        )

    def _about_worksheets(self) -> Text:
        chosen, name = children(self.window.profiles.value.players, self._job.name), self._job.name
        if not name:
            return plural("{n} child has a level.", "{n} children have a level.", len(chosen))
        if name not in self._weakest:
            sums = weak_sums(chosen[name], datetime.date.today())
            self._weakest[name] = [equation(sum_) for sum_ in sums[:_MOST_FACTS_SHOWN]]
        level, weak = level_of(chosen[name]), self._weakest[name]
        assert level
        return joined("\n", [level.title, *[msg("Weakest: {facts}", facts=joined(",  ", weak))] * bool(weak)])

    def _refusal(self) -> Text | None:
        try:
            if self._job.game == WORKSHEET:
                children(self.window.profiles.value.players, self._job.name)
        except UserError as error:
            return capitalized(sentence(error.message))
        return None

    def _change(self, **changes: Any) -> None:
        self._job = replace(self._job, **changes)

    def _ask_where(self) -> None:
        game = self._job.game
        stem = english(GAMES[game].title).lower().replace(" ", "-") if game in GAMES else game
        paths = (home() / "print" / f"{stem}-{number}.pdf" for number in itertools.count(1))
        free, title = next(path for path in paths if not is_file(str(path))), self.start_label
        self.window.push(
            FileBrowser(self.window, title, free.parent, [".pdf"], self._start, save_as=free.stem)
        )

    def _start(self, out: Path) -> None:
        self.start(Job(make_pdf, (replace(self._job, out=out),)))

    def success(self, job: Job, answer: int) -> MessageDialog:
        out, pages = job.arguments[0].out, answer
        text = plural(
            "It has {n} page. Print it at 100% or “actual size”.",
            "It has {n} pages. Print it at 100% or “actual size”.",
            pages,
        )
        answers = Answer(msg("Open it"), lambda: desktop.show(self.window, out)), Answer(msg("Later"))
        return MessageDialog(self.window, msg("Your PDF is ready"), joined("\n", [text, str(out)]), answers)


def usual_paper() -> str:
    """A system set to American English may be anywhere, so the game's language has a say too."""
    country = next((each["country"] for each in pygame.system.get_pref_locales()), None)
    is_letter = country in _LETTER_COUNTRIES and locale().partition("_")[0] in _THEIR_LANGUAGES
    return "letter" if is_letter else "a4"
