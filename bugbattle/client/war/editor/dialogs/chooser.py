"""The dialog that picks a map to start from."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import EDGE, NOTICE, PAPER, QUIET, WHITE, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import preview
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, content, english, msg, msg_in, plural
from bugbattle.war import library
from bugbattle.war.mapping import edits, generator
from bugbattle.war.model.maps import Map, read_map

_COLUMNS = 4
_SEEDS = 10**6
_SEATS = {seats: str(seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)}


class _MapOffer(NamedTuple):
    title: Text
    detail: Text
    map: Map | None
    path: Path | None = None
    refusal: Text | None = None


class MapChooser(Dialog):
    def __init__(self, window: Window, choose: Callable[[Document], None]) -> None:
        super().__init__(window)
        self._choose = choose
        self._form = Form(self)
        self._offers = [
            _MapOffer(msg("Blank table"), msg("Start from nothing"), edits.BLANK),
            *map(_own, library.player_files()),
            *(
                _MapOffer(content(each.name), plural("{n} seat", "{n} seats", len(each.starts)), each)
                for each in library.shipped_maps().values()
            ),
        ]
        self._previewed: set[Map] = set()
        self._may_render = True
        self._generate(MIN_SEATS, secrets.randbelow(_SEEDS))

    def draw(self, ui: Ui) -> None:
        self._may_render = True
        random, offers = self.frame(ui, msg("Start from…"), 1140, 630).cut_right(290, gap=24)
        self._draw_random(ui, Column(random))
        for index, row in ui.listing("Maps", offers, -(-len(self._offers) // _COLUMNS), 196, 10):
            for offer, cell in zip(self._offers[index * _COLUMNS :], row.columns(_COLUMNS, 10), strict=False):
                self._draw_offer(ui, offer, cell)
        self._form.commit_if_left()

    def _draw_offer(self, ui: Ui, offer: _MapOffer, box: Box) -> None:
        control = Control(english(offer.title), box, partial(self._pick, offer), offer.refusal)
        ui.rounded(box, mix(PAPER, WHITE, 0.55) if ui.add(control) else PAPER, 14, EDGE, 1.5)
        words, picture = box.inset(8).cut_bottom(42, gap=2)
        title, detail = words.rows(2)
        ui.text(offer.title, title, 18, weight=Weight.BLACK, align="center")
        ui.text(offer.detail, detail, 15, QUIET, align="center")
        ui.focus_ring(control, 14, box.inset(4))
        if offer.map is None:
            ui.icon("warning", picture.center, 56, NOTICE)
        elif offer.map in self._previewed or self._may_render:
            self._may_render &= offer.map in self._previewed  # a preview is slow: render one a frame
            self._previewed.add(offer.map)
            ui.stamp(preview(offer.map, ui.rect(picture).size), picture.center)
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
            partial(self._pick, _MapOffer("", "", self._random)),
            primary=True,
            default=False,
        )
        column.note(ui, msg("You can also drop a map file, or a photo of your own table, on this window."))

    def _generate(self, seats: int, seed: int) -> None:
        self._seats, self._seed, self._random = seats, seed, generator.generate(seats, seed)

    def _pick(self, offer: _MapOffer) -> None:
        assert offer.map
        self.close()
        self._choose(Document(offer.map, offer.path))


def _own(path: Path) -> _MapOffer:
    try:
        map_ = read_map(path)
    except UserError as error:
        return _MapOffer(path.name, msg("Cannot be opened"), None, refusal=error.message)
    return _MapOffer(map_.name, msg("Mine: {file}", file=path.name), map_, path)
