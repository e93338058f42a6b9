"""The picture of the chosen map, on the setup screen."""

import functools

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import PAPER, QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board import preview
from bugbattle.engine.messages import Message, content, msg, plural
from bugbattle.session.table.seats import MatchPlan
from bugbattle.war import library
from bugbattle.war.mapping import generator
from bugbattle.war.model.maps import Map
from bugbattle.war.options import ANY, RANDOM
from bugbattle.war.rules import cake


def draw_map_preview(ui: Ui, box: Box, plan: MatchPlan) -> None:
    name, seats = str(plan.options["map"]), len(plan.seats)
    if plan.options["cake"] and name in (ANY, RANDOM):
        maps, about = [_cake_sample(seats)], msg("A new party table each time. This is one example.")
    elif name == RANDOM:
        maps, about = [_sample(seats)], msg("A new, fair map each time. This is one example.")
    elif name == ANY and len(library.maps_for(seats)) > 1:
        maps, about = library.maps_for(seats)[:4], msg("One of these, by chance")
    else:
        map_ = library.MAPS.playable().get(name) or library.maps_for(seats)[0]
        maps, about = [map_], _caption(map_)
    ui.rounded(box, PAPER, 14)
    caption, pictures = box.inset(8, 6).cut_bottom(24)
    cells = pictures.place(340, pictures.h).grid(2, 2) if len(maps) == 4 else pictures.columns(len(maps), 4)
    for shown, cell in zip(maps, cells, strict=True):
        ui.stamp(preview(shown, ui.rect(cell).size), cell.center)
    ui.text(about, caption, 16, QUIET, align="center")


def _caption(map_: Map) -> Message:
    width, depth = (f"{side / 10:.0f}" for side in map_.size)
    return plural(
        "{name}: {width} × {depth} cm, for up to {n} player",
        "{name}: {width} × {depth} cm, for up to {n} players",
        len(map_.starts),
        name=content(map_.name),
        width=width,
        depth=depth,
    )


@functools.cache
def _sample(seats: int) -> Map:
    return generator.generate(seats, 1)


@functools.cache
def _cake_sample(seats: int) -> Map:
    return generator.cake_table(max(seats, cake.MIN_SEATS), 1)
