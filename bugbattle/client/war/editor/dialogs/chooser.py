"""The dialog that picks a map, a mission or a campaign to start from."""

import functools
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from bugbattle.client.common.files.file_browser import FileBrowser
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import EDGE, NOTICE, PAPER, QUIET, WHITE, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import preview
from bugbattle.client.war.campaign.picture import draw_picture, picture_in
from bugbattle.client.war.editor.campaigns.screen import BLANK_CAMPAIGN, CampaignEditor
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, content, english, msg, msg_in, plural
from bugbattle.file_kinds import kind_of
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, every_mission
from bugbattle.war.library import MAPS
from bugbattle.war.mapping import edits, generator, photos
from bugbattle.war.model.campaigns import Campaign, read_campaign
from bugbattle.war.model.maps import Map, Start
from bugbattle.war.model.mission_map import MissionMap

_TWO_SIDES = replace(
    edits.BLANK, name="My mission", starts=(Start((120, 400)), Start((1080, 400)))
)  # untranslated: stored
_COLUMNS = 4
_SEEDS = 10**6
_SEATS = {seats: str(seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)}


class _Offer(NamedTuple):
    title: Text
    detail: Text
    held: Map | Campaign | None
    path: Path | None = None
    refusal: Text | None = None


_TABS: dict[ContentLibrary[Any], Text] = {
    MAPS: msg("Maps"),
    MISSIONS: msg("Missions"),
    CAMPAIGNS: msg("Campaigns"),
}
_BLANKS = {
    MAPS: _Offer(msg("Blank table"), msg("Start from nothing"), edits.BLANK),
    MISSIONS: _Offer(msg("New mission"), msg("A table with two sides"), MissionMap.on(_TWO_SIDES)),
    CAMPAIGNS: _Offer(msg("New campaign"), msg("Missions on a picture"), BLANK_CAMPAIGN),
}


class Chooser(Dialog):
    def __init__(
        self, window: Window, choose: Callable[[Document], None], open_file: Callable[[Path], None]
    ) -> None:
        super().__init__(window)
        self._choose, self._open_file = choose, open_file
        self._form = Form(self)
        self._show(MAPS)
        self._previewed: set[Map | Campaign] = set()
        self._may_render = True
        self._generate(MIN_SEATS, secrets.randbelow(_SEEDS))

    def draw(self, ui: Ui) -> None:
        self._may_render = True
        random, offers = self.frame(ui, msg("Start from…"), 1140, 630).cut_right(290, gap=24)
        bar, offers = offers.cut_top(46, gap=10)
        ui.tabs(bar.place(480, 46, 0), self._library, _TABS, self._show)
        ui.button(msg("Browse…"), bar.place(180, 44, 1), self._browse, icon="folder", size=19)
        self._draw_random(ui, Column(random))
        for index, row in ui.listing(self._library.noun, offers, -(-len(self._offers) // _COLUMNS), 196, 10):
            for offer, cell in zip(self._offers[index * _COLUMNS :], row.columns(_COLUMNS, 10), strict=False):
                self._draw_offer(ui, offer, cell)
        self._form.commit_if_left()

    def _draw_offer(self, ui: Ui, offer: _Offer, box: Box) -> None:
        control = Control(english(offer.title), box, partial(self._pick, offer), offer.refusal)
        ui.rounded(box, mix(PAPER, WHITE, 0.55) if ui.add(control) else PAPER, 14, EDGE, 1.5)
        words, picture = box.inset(8).cut_bottom(42, gap=2)
        title, detail = words.rows(2)
        ui.text(offer.title, title, 18, weight=Weight.BLACK, align="center")
        ui.text(offer.detail, detail, 15, QUIET, align="center")
        ui.focus_ring(control, 14, box.inset(4))
        if offer.held is None:
            ui.icon("warning", picture.center, 56, NOTICE)
        elif offer.held in self._previewed or self._may_render:
            self._may_render &= offer.held in self._previewed  # a preview is slow: render one a frame
            self._previewed.add(offer.held)
            _draw_picture(ui, picture, offer.held)
        else:
            self.redraw()

    def _draw_random(self, ui: Ui, column: Column) -> None:
        column.heading(ui, msg("A random map"))
        picture = column.row(270)
        ui.stamp(preview(self._random, ui.rect(picture).size), picture.center)
        ui.choice(
            msg("Seats"),
            column.row(),
            self._seats,
            _SEATS,
            partial(self._generate, seed=self._seed),
            width=142,
        )
        self._form.number(
            ui,
            msg_in("random map", "Seed"),
            column.row(gap=10),
            self._seed,
            (0, _SEEDS - 1),
            partial(self._generate, self._seats),
            "",
        )
        another = partial(self._generate, self._seats, secrets.randbelow(_SEEDS))
        ui.button(msg("Another one"), column.row(48, gap=10), another, icon="dice")
        ui.button(
            msg("Use this one"),
            column.row(48, gap=16),
            partial(self._pick, _Offer("", "", self._random)),
            primary=self._library is MAPS,
            default=False,
        )
        column.note(ui, msg("You can also drop a map file, or a photo of your own table, on this window."))

    def _generate(self, seats: int, seed: int) -> None:
        self._seats, self._seed, self._random = seats, seed, generator.generate(seats, seed)

    def _show(self, library: ContentLibrary[Any]) -> None:
        self._library, self._offers = (
            library,
            [_BLANKS[library], *map(_own, sorted(library.folder.glob("*.json")))],
        )
        shipped = library.shipped
        if library is MISSIONS:  # in the campaign's order
            shipped = {id_: shipped[id_] for id_ in every_mission() if id_ in shipped}
        self._offers += [_Offer(content(each.name), _detail(each), each) for each in shipped.values()]

    def _browse(self) -> None:
        folder = self._library.folder if self._library.folder.is_dir() else Path.home()

        def pick(path: Path) -> None:
            self.close_and(self._open_file, path)

        self.window.push(
            FileBrowser(
                self.window,
                msg("Open a file"),
                folder,
                (".json", *photos.SUFFIXES),
                pick,
                thumbnail=draw_thumbnail,
            )
        )

    def _pick(self, offer: _Offer) -> None:
        assert offer.held
        if isinstance(offer.held, Campaign):
            self.window.push(CampaignEditor(self.window, offer.held, offer.path))
        else:
            self.close_and(self._choose, Document(offer.held, offer.path))

    def uncovered(self) -> None:
        self._show(self._library)


def draw_thumbnail(ui: Ui, box: Box, path: Path) -> None:
    """For the file browser."""
    if held := _own(path).held:
        _draw_picture(ui, box, held)
    else:
        ui.icon("log", box.center, 44, QUIET)


def _draw_picture(ui: Ui, box: Box, held: Map | Campaign) -> None:
    if isinstance(held, Campaign):
        draw_picture(ui, picture_in(box.inset(3)), held)
    else:
        ui.stamp(preview(held, ui.rect(box).size), box.center)


def _detail(held: Map | Campaign) -> Text:
    if isinstance(held, Campaign):
        return plural("{n} mission", "{n} missions", len(held.stops))
    if isinstance(held, MissionMap) and held.is_puzzle:
        return msg("Puzzle")
    return plural("{n} seat", "{n} seats", len(held.starts))


def _own(path: Path) -> _Offer:
    try:
        status = path.stat()
    except OSError as error:
        return _Offer(path.name, msg("Cannot be opened"), None, refusal=FileError(path, error).message)
    return _read(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=128)
def _read(path: Path, *version: int) -> _Offer:
    try:
        held = read_campaign(path) if kind_of(path) == "campaign" else Document.open(str(path)).map
    except UserError as error:
        return _Offer(path.name, msg("Cannot be opened"), None, refusal=error.message)
    return _Offer(held.name, msg("Mine: {file}", file=path.name), held, path)
