"""The campaign editor. Each change is saved at once, so there is no work to lose."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL import ImageOps

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.common.history import History, draw_undo_and_redo
from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, NOTICE, SUN, SUN_LIP, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import desktop
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.campaign import picture
from bugbattle.client.war.editor.dialogs.menu import Entry, Menu, MultipleMenu
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.engine.content.library import MINE
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, capitalized, content, english, msg, msg_in, plural, sentence
from bugbattle.war.campaign import stops
from bugbattle.war.campaign.library import (
    CAMPAIGNS,
    MISSIONS,
    Listed,
    campaign_faults,
    every_mission,
    title_of,
)
from bugbattle.war.mapping import photos
from bugbattle.war.model.campaigns import FORMAT, MAX_STOPS, PICTURE, Backdrop, Campaign, read_campaign
from bugbattle.war.model.maps import MAX_DESCRIPTION, MAX_NAME

BLANK_CAMPAIGN = Campaign(FORMAT, "My campaign", (), backdrop="garden")  # untranslated: the name is stored
_BACKDROPS: dict[Backdrop, Text] = {"garden": msg("Garden"), "house": msg("House")}
_TEXTS = (
    ("name", msg_in("of a map", "Name"), MAX_NAME),
    ("author", msg("Author"), MAX_NAME),
    ("description", msg("Description"), MAX_DESCRIPTION),
)
_MARGIN = 40  # that a stop keeps from the picture's edge


class CampaignEditor(Page):
    guided = False

    def __init__(self, window: Window, campaign: Campaign, path: Path | None) -> None:
        """Without a path, it gets a new file at its first change."""
        super().__init__(window)
        self._history, self._path, self._form = History(campaign), path, Form(self)
        self._picked: int | None = None
        self._rows_height = 0.0  # as last drawn
        self._fault = next(campaign_faults(campaign), None)

    @classmethod
    def of_file(cls, window: Window, path: Path) -> "CampaignEditor":
        """A file from elsewhere is edited as a copy. Raises UserError if it cannot be read."""
        is_own = path.parent.resolve() == CAMPAIGNS.folder.resolve()
        return cls(window, read_campaign(path), path if is_own else None)

    @property
    def campaign(self) -> Campaign:
        return self._history.now

    def closed(self) -> None:
        self._form.finish()

    # Changes

    def _commit(self, campaign: Campaign) -> None:
        if campaign != self.campaign and self._save(campaign):
            self._history.add(campaign)

    def _travel(self, there: Callable[[], None], back: Callable[[], None]) -> None:
        there()
        if self._save(self.campaign):
            self._picked = None
        else:
            back()

    def _save(self, campaign: Campaign) -> bool:
        path = self._path or CAMPAIGNS.free_path(campaign.name)
        try:
            write_json(path, campaign)
        except UserError as error:
            self.window.toast(sentence(error.message))
            return False
        self._path, self._fault = path, next(campaign_faults(campaign), None)
        return True

    def _set(self, field: str, value: str) -> None:
        if value or field != "name":
            self._commit(replace(self.campaign, **{field: value}))

    def _change_stop(self, index: int, field: str, value: object) -> None:
        self._commit(stops.change(self.campaign, index, **{field: value}))

    def _ask_for_mission(self) -> None:
        alone = (
            listed for listed in every_mission().values() if not (listed.campaign or "").startswith(MINE)
        )
        entries = [
            Entry(
                listed,
                MISSIONS.title(listed.id, listed.mission),
                msg("Mine") if listed.id.startswith(MINE) else "",
            )
            for listed in sorted(alone, key=lambda listed: not listed.id.startswith(MINE))
        ]
        self.window.push(Menu(self.window, msg("Add a mission"), entries, (), self._add_or_renew))

    def _add_or_renew(self, listed: Listed) -> None:
        if (index := stops.namesake(self.campaign, listed)) is None:
            self._add(listed)
            return
        answers = [
            Answer(msg("Replace it"), lambda: self._commit(stops.renew(self.campaign, index, listed))),
            Answer(msg("Add another"), partial(self._add, listed)),
            Answer(msg("Cancel")),
        ]
        text = msg("The campaign has a mission called “{name}” already.", name=content(listed.mission.name))
        self.window.push(MessageDialog(self.window, msg("Add a mission"), text, answers))

    def _add(self, listed: Listed) -> None:
        count = len(self.campaign.stops)
        self._commit(
            stops.add(self.campaign, listed, count - 1 if count and self._picked is None else self._picked)
        )
        self._picked = len(self.campaign.stops) - 1 if self.campaign.stops else None

    def _remove(self, index: int) -> None:
        self._picked = None
        self._commit(stops.remove(self.campaign, index))

    def _move(self, index: int, box: Box, to: Point) -> None:
        self._picked = index
        shares = (to[0] - box.x) / box.w, (to[1] - box.y) / box.h
        at = (
            max(_MARGIN, min(round(share * side), side - _MARGIN))
            for share, side in zip(shares, PICTURE, strict=True)
        )
        self._change_stop(index, "at", tuple(at))

    def _ask_for_picture(self) -> None:
        self.window.push(
            FileBrowser(self.window, msg("Choose a picture"), Path.home(), photos.SUFFIXES, self._use_picture)
        )

    def _use_picture(self, path: Path) -> None:
        try:
            self._commit(
                replace(self.campaign, picture=photos.encode(ImageOps.fit(photos.read_photo(path), PICTURE)))
            )
        except UserError as error:
            self.window.toast(sentence(error.message))

    # Drawing

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, content(self.campaign.name))
        history, (undo, redo) = self._history, Box(room.right - 118, room.y - 75, 118, 54).columns(2, 10)
        steps = (
            partial(self._travel, history.undo, history.redo),
            partial(self._travel, history.redo, history.undo),
        )
        draw_undo_and_redo(ui, history, (undo, redo), *steps)
        panel, room = room.cut_right(320, gap=14)
        status, room = room.cut_bottom(80, gap=14)
        self._draw_stops(ui, picture.picture_in(room))
        self._draw_status(ui, status)
        ui.panel(panel)
        with ui.scrolling("Rows", panel.inset(12, 16), self._rows_height) as area:
            column = Column(area)
            self._draw_campaign_rows(ui, column)
            if self._picked is not None:
                self._draw_stop_rows(ui, column, self._picked)
        self._rows_height = column.used
        self._form.commit_if_left()

    def _draw_stops(self, ui: Ui, box: Box) -> None:
        campaign, controls = self.campaign, self.controls
        picture.draw_picture(ui, box, campaign)
        ids = [f"stop.{number}" for number in range(len(campaign.stops))]
        centers = [
            controls.pointer if controls.dragging and controls.held == id_ else picture.center_of(stop, box)
            for id_, stop in zip(ids, campaign.stops, strict=True)
        ]
        for stop, center in zip(campaign.stops, centers, strict=True):
            for earlier in (earlier for earlier in stop.after if earlier < len(centers)):
                picture.draw_path(ui, centers[earlier], center)
        for index, center in enumerate(centers):
            pick, tip = partial(setattr, self, "_picked", index), Tip(self._title(index))
            control = Control(
                ids[index],
                Box.around(center, picture.STOP),
                pick,
                tip=tip,
                drop=partial(self._move, index, box),
            )
            face = ui.pad(
                control,
                *((SUN, SUN_LIP) if index == self._picked else (CREAM, EDGE)),
                radius=picture.STOP / 2,
            )
            ui.text(str(index + 1), face, 18, weight=Weight.BLACK, align="center")

    def _draw_status(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        button, rest = panel.inset(16, 14).cut_right(190, gap=12)
        mark, words = rest.cut_left(30, gap=10)
        ui.icon("warning" if self._fault else "check", mark.center, 28, NOTICE if self._fault else GOOD)
        ready = msg("Ready to play, under Campaign. Drag the missions about. Every change is saved.")
        ui.paragraph(sentence(capitalized(self._fault)) if self._fault else ready, words, 17, down=0.5)
        tip = msg("The file has all that it needs. Give it to a friend, who drops it on the game.")
        unsaved = None if self._path else msg("It gets a file at its first change.")
        show = partial(desktop.show, self.window, CAMPAIGNS.folder)
        ui.button(msg("Show in folder"), button, show, icon="folder", size=18, tip=tip, refusal=unsaved)

    def _draw_campaign_rows(self, ui: Ui, column: Column) -> None:
        campaign = self.campaign
        for field, label, limit in _TEXTS:
            accept = partial(self._set, field)
            self._form.sentences(ui, english(label), column, getattr(campaign, field), accept, limit, label)
        if campaign.picture:
            remove = partial(self._set, "picture", "")
            ui.button(msg("Remove the picture"), column.row(gap=10).inset(6, 0), remove, size=16)
        else:
            backdrop = column.row(), campaign.backdrop, _BACKDROPS
            ui.choice(msg("Picture"), *backdrop, partial(self._set, "backdrop"), width=176)
            ui.button(
                msg("A picture of my own…"), column.row(gap=10).inset(6, 0), self._ask_for_picture, size=16
            )
        full = (
            msg("There is room for at most {most}.", most=MAX_STOPS)
            if len(campaign.stops) >= MAX_STOPS
            else None
        )
        ui.button(
            msg("Add a mission"),
            column.row(48, gap=16).inset(6, 0),
            self._ask_for_mission,
            primary=True,
            default=False,
            icon="plus",
            refusal=full,
        )

    def _draw_stop_rows(self, ui: Ui, column: Column, index: int) -> None:
        stop, others = self.campaign.stops[index], [n for n in range(len(self.campaign.stops)) if n != index]
        column.heading(ui, self._title(index))

        def ask_for_earlier() -> None:
            entries, choose = (
                [Entry(n, self._title(n)) for n in others],
                partial(self._change_stop, index, "after"),
            )
            self.window.push(
                MultipleMenu(self.window, msg("Winning any of these opens it"), entries, stop.after, choose)
            )

        after = (
            plural("After {n} mission", "After {n} missions", len(stop.after))
            if stop.after
            else msg("Open from the start")
        )
        alone = None if others else msg("Add another mission first.")
        ui.button(after, column.row(gap=10).inset(6, 0), ask_for_earlier, id="After", size=16, refusal=alone)
        medals = {number: str(number) for number in range(3 * len(others) + 1)}
        tip = msg("It opens only for a player with so many medals.")
        ui.choice(
            msg("Medals"),
            column.row(gap=10),
            stop.medals,
            medals,
            partial(self._change_stop, index, "medals"),
            width=176,
            tip=tip,
        )
        ui.button(
            msg("Take it out"), column.row().inset(6, 0), partial(self._remove, index), icon="bin", size=16
        )
        column.note(ui, msg("The campaign holds a copy. After changing a mission, add it again."))

    def _title(self, index: int) -> Text:
        return msg("{number}. {kind}", number=index + 1, kind=content(title_of(self.campaign.stops[index])))
