"""The saved matches: going on with one, watching one, and clearing them out."""

import functools
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bugbattle.client.common.dates import when
from bugbattle.client.common.emblems import draw_emblem
from bugbattle.client.common.open_match import open_match, watch_replay
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.seating import names_that_fit
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, INK, NOTICE, PAPER, QUIET, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, content, figure, joined, msg, msg_in, plural, sentence
from bugbattle.engine.saves import Summary
from bugbattle.games import GAMES
from bugbattle.session.link import Access
from bugbattle.session.saving import evenings, save_folder
from bugbattle.session.saving.evenings import EveningRecord, SavedEvening
from bugbattle.session.session import Session
from bugbattle.session.table.seats import all_named, shown_as

BRANCH_TIP = msg("This is how the match went on this computer while the others played on without it.")


class MatchList(Page):
    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._list_files()

    def _list_files(self) -> None:
        self._files, self._evenings = save_folder.files(), evenings.between_matches()
        self._describe = functools.cache(save_folder.describe)  # only the rows that come into view are read

    def draw(self, ui: Ui) -> None:
        panel = self.frame(ui, msg("Matches"))
        ui.panel(panel)
        foot, content = panel.inset(22, 20).cut_bottom(48, gap=12)
        paths = list(self._files)
        above = len(self._evenings)
        for index, row in ui.listing("Matches", content, above + len(paths), 76, gap=8):
            if index < above:
                self._draw_evening(ui, row, self._evenings[index], index + 1)
            else:
                self._draw_row(ui, row, paths[index - above], index - above + 1)
        if not (paths or above):
            picture, words = content.place(520, 250).cut_top(130, gap=8)
            heading, words = words.cut_top(40, gap=4)
            ui.art("species/firefly", picture.place(130, 130), TEAMS[3])
            ui.text(msg("No matches yet"), heading, 26, weight=Weight.BLACK, align="center")
            note = msg("Every match that you play is kept here, to go on with or to watch again.")
            ui.paragraph(note, words, 19, QUIET, align="center")
            return
        clear, words = foot.cut_right(320, gap=12)
        megabytes = max(0.1, sum(self._files.values()) / 1e6)
        total = plural(
            "{n} save, {size} MB. They are kept until you delete them.",
            "{n} saves, {size} MB. They are kept until you delete them.",
            len(paths),
            size=figure(megabytes, 1),
        )
        ui.area(
            "Folder", ui.text(total, words.inset(8, 0), 18, QUIET, Weight.BOLD), str(save_folder.folder())
        )
        ui.button(msg("Delete finished matches"), clear, self._ask_to_clear, icon="bin", size=20)

    def _draw_evening(self, ui: Ui, row: Box, saved: SavedEvening, number: int) -> None:
        evening = saved.record.evening
        ui.rounded(row, PAPER, 16)
        mascot, row = row.inset(12, 0).cut_left(58, gap=12)
        delete, row = row.cut_right(46, gap=148)
        onward, row = row.cut_right(152, gap=12)
        status, words = row.inset(0, 11).cut_right(290, gap=12)
        (title, players), (outcome, details) = words.rows(2), status.rows(2)
        ui.icon("cup", mascot.center, 44, SUN_LIP)
        heading = ui.text(msg("LAN evening"), title, 22, weight=Weight.BLACK)
        ui.text(when(saved.written), title.cut_left(heading.w, gap=14)[1], 17, QUIET, Weight.BOLD)
        ui.text(names_that_fit(ui, list(evening.placings), players.w), players, 17, INK, Weight.BOLD)
        ui.text(msg("Unfinished"), outcome, 19, INK, Weight.BLACK, icon="clock")
        played = plural("After {n} match", "After {n} matches", len(evening.outcomes))
        ui.text(played, details, 17, QUIET, Weight.BOLD)
        press, box = partial(_continue_evening, self.window, saved.record), onward.place(onward.w, 48)
        ui.button(msg("Continue"), box, press, primary=True, icon="play", id=f"Continue evening {number}")
        question = msg("Delete this evening’s points?")
        ask = partial(self._ask_to_delete, question, [saved.record])
        ui.icon_button(msg("Delete evening {number}", number=number), "bin", delete.place(46, 46), ask)

    def _draw_row(self, ui: Ui, row: Box, path: Path, number: int) -> None:
        save = self._describe(path)
        ui.rounded(row, PAPER, 16)
        mascot, row = row.inset(12, 0).cut_left(58, gap=12)
        delete, row = row.cut_right(46, gap=10)
        named = not save_folder.holds(path)
        question = msg("Delete {file}?", file=path.name) if named else msg("Delete this match?")
        ask = partial(self._ask_to_delete, question, [path])
        if isinstance(save, Summary):
            draw_emblem(ui, save.game, mascot.center, 58)
            self._draw_save(ui, row, save, number)
        else:
            name, problem = row.inset(0, 11).rows(2)
            ui.icon("warning", mascot.center, 44, NOTICE)
            ui.text(path.name, name, 22, weight=Weight.BLACK)
            ui.text(msg("Cannot be opened: {cause}.", cause=save.detail), problem, 17, NOTICE)
        ui.icon_button(msg("Delete match {number}", number=number), "bin", delete.place(46, 46), ask)

    def _draw_save(self, ui: Ui, row: Box, save: Summary, number: int) -> None:
        watch, row = row.cut_right(128, gap=10)
        onward, row = row.cut_right(152, gap=12)
        status, words = row.inset(0, 11).cut_right(290, gap=12)
        title, players = words.rows(2)
        outcome, details = status.rows(2)
        name = content(save.mission) if save.mission else GAMES[save.game].title
        tip = joined(", ", (shown_as(player.name) for player in save.players))
        if save_folder.is_branch(save.path):
            name, tip = msg("Branch of {game}", game=name), joined("\n", [tip, BRANCH_TIP])
        if not save_folder.holds(save.path):
            tip = joined("\n", [tip, str(save.path)])
        heading = ui.text(name, title, 22, weight=Weight.BLACK)
        ui.text(when(save.written), title.cut_left(heading.w, gap=14)[1], 17, QUIET, Weight.BOLD)
        ui.text(
            names_that_fit(ui, [player.name for player in save.players], players.w),
            players,
            17,
            INK,
            Weight.BOLD,
        )
        ui.area(f"Players of match {number}", words, tip)
        moves = (
            plural("{n} move on the LAN", "{n} moves on the LAN", save.entries)
            if save.keeper
            else plural("{n} move", "{n} moves", save.entries)
        )
        if result := save.result:
            names = [save.players[seat].name for seat in result.winners]
            who = (
                plural("{names} won", "{names} won", len(names), names=all_named(names))
                if names
                else msg("A draw")
            )
            ui.text(who, outcome, 19, GOOD, Weight.BLACK, icon="cup")
        else:
            ui.text(msg("Unfinished"), outcome, 19, INK, Weight.BLACK, icon="clock")
            press = partial(continue_match, self.window, save)
            box = onward.place(onward.w, 48)
            ui.button(msg("Continue"), box, press, primary=True, icon="play", id=f"Continue match {number}")
        if save.damage:
            ui.text(msg("Damaged after {moves}", moves=moves), details, 17, NOTICE, icon="warning")
            ui.area(
                f"Damage to match {number}", details, sentence(joined(": ", [save.path.name, save.damage]))
            )
        else:
            ui.text(moves, details, 17, QUIET, Weight.BOLD)
        press = partial(watch_replay, self.window, save.path)
        ui.button(
            msg_in("a replay", "Watch"),
            watch.place(watch.w, 48),
            press,
            icon="eye",
            id=f"Watch match {number}",
        )

    def _ask_to_clear(self) -> None:
        if paths := save_folder.finished():
            self._ask_to_delete(
                plural("Delete {n} finished match?", "Delete {n} finished matches?", len(paths)), paths
            )
        else:
            self.window.toast(msg("None of these matches is finished."))

    def _ask_to_delete(self, question: Text, saved: Sequence[Path | EveningRecord]) -> None:
        answers = [Answer(msg("Keep")), Answer(msg("Delete"), partial(self._delete, saved))]
        self.window.push(_Deletion(self.window, question, msg("This cannot be undone."), answers))

    def _delete(self, saved: Sequence[Path | EveningRecord]) -> None:
        try:
            for each in saved:
                if isinstance(each, Path):
                    save_folder.delete(each)
                else:
                    evenings.delete(each)
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("That cannot be deleted"), error.message))
        self._list_files()


class _Deletion(MessageDialog):
    def back(self) -> None:
        """Both Enter and Escape keep the saves."""
        self.close()


def continue_match(window: Window, save: Summary) -> None:
    here = partial(_enter, window, partial(_resume_here, window, save))
    if not save.keeper:
        here()
        return
    _ask_how(window, msg("This match was played on the LAN"), save, Answer(msg("On this screen"), here))


def _resume_here(window: Window, save: Summary) -> Session:
    session = Session.resume(save.path, hands=len(window.pads.all) + 1)
    seats = zip(save.players, session.seats, strict=False)
    if left_out := [player.name for player, seat in seats if seat.bot and not player.bot]:
        window.toast(msg("Without a gamepad, bots play for {names}.", names=all_named(left_out)))
    return session


def _continue_evening(window: Window, record: EveningRecord) -> None:
    _ask_how(window, msg("Go on with this evening"), record)


def _ask_how(window: Window, title: Text, saved: Summary | EveningRecord, *more: Answer) -> None:
    host = partial(_host_again, saved, window.settings.name)
    answers = [
        Answer(msg("Find the table"), partial(open_match, window, window.routes.lan_browser)),
        Answer(msg("Host it again"), partial(_enter, window, host)),
        *more,
        Answer(msg("Cancel")),
    ]
    text = msg("If the others are still playing, find their table and your seat is yours again.")
    window.push(MessageDialog(window, title, text, answers))


def _host_again(saved: Summary | EveningRecord, name: str) -> Session:
    from bugbattle.session.lan import connect  # the network is loaded only for LAN play

    if isinstance(saved, Summary):
        return connect.host_saved(saved.path, Access(name))
    return connect.host_evening(saved, Access(name))


def _enter(window: Window, session: Callable[[], Session]) -> None:
    def screen() -> Layer:
        opened = session()
        window.go_home()
        return window.routes.for_session(opened)

    open_match(window, screen)
