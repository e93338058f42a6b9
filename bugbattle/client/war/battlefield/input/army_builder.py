"""The army builder: a race, bugs for the budget, and their spots around the artefact."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, PAPER, QUIET, TEAMS, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.field.piece_painter import READY
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.input import shop
from bugbattle.client.war.board import Camera
from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.analysis import default_army
from bugbattle.war.analysis.targets import Spot, center_for
from bugbattle.war.geometry.outlines import turned
from bugbattle.war.model.state import Battle
from bugbattle.war.planning.army import ArmyPlan
from bugbattle.war.rules.referee import MUSTER_RADIUS
from bugbattle.war.rules.rules import WarRules


class ArmyBuilder(ArmyPlan):
    def __init__(self, rules: WarRules, battle: Battle, seat: int, refuse: Callable[[Text], None]) -> None:
        super().__init__(rules, battle, seat)
        self._refuse = refuse
        self.held: int | None = None  # the recruit that the next click on the table puts down

    def put(self, index: int, at: Spot) -> None:
        if reason := self.place(index, at):
            self._refuse(reason)
        else:
            self.held = None

    def draw_panel(self, ui: Ui, box: Box) -> None:
        setup = self.rules.setup
        ui.panel(box)
        ui.keep_clear(box)
        picker, body = box.inset(10).cut_top(44, gap=4)
        motto, body = body.cut_top(44, gap=2)
        footer, body = body.cut_bottom(44, gap=6)
        if len(self.races) == 1:
            ui.text(
                content(setup.races[self.race].name),
                picker,
                22,
                weight=Weight.BLACK,
                align="center",
                icon="lock",
            )
        else:
            ui.choice("", picker, self.race, self.races, self._choose_race, id="Race")
        ui.paragraph(self.about, motto.inset(4, 0), 16, QUIET, align="center", down=0.5)
        roster = self.roster
        for row, cell in ui.listing(
            "Recruits", body, len(roster), max(52, min(72, (body.h - 16) / 5)), gap=4
        ):
            self._draw_offer(ui, roster[row], cell)
        self._draw_footer(ui, footer.moved(0, -3))

    def draw_recruits(self, ui: Ui, pieces: PieceView) -> None:
        home, camera = self.home, pieces.camera
        ring = [turned((home.x + MUSTER_RADIUS, home.y), 6 * step, (home.x, home.y)) for step in range(60)]
        for x, y in ring:
            if self.rules.setup.map.holds(x, y, (0, 0)):
                ui.disc(camera.on_ground((x, y)), 8, TEAMS[self.seat].main, CREAM, 1.5)
        for index, recruit in sorted(enumerate(self.army), key=lambda each: each[1].y):
            bug = default_army.as_bug(self.rules, self.seat, recruit)
            if (bug.x, bug.y) == (home.x, home.y):  # a guard stands aside, so that the artefact shows
                bug = replace(bug, x=bug.x + 34 + 4 * index, y=bug.y + 22)
            control = Control(
                f"Recruit {index + 1}",
                pieces.box_of(bug).kept_in(camera.box),
                partial(self._hold, index),
                drop=partial(self._drop, index, camera),
            )
            ui.add(control)
            carried = index == self.held or (ui.controls.dragging and ui.controls.held == control.id)
            pieces.draw_ghost(ui, bug, 1, WHITE if carried else READY)
            ui.focus_ring(control, 8)
            if carried and camera.box.holds(ui.controls.pointer):
                spot = camera.spot_at(ui.controls.pointer)
                x, y = center_for(self.rules.terrain(bug.kind), spot)
                pieces.draw_ghost(ui, replace(bug, x=x, y=y, level=camera.relief.level_at(x, y)))

    def _draw_footer(self, ui: Ui, footer: Box) -> None:
        if self.given:
            ui.button(msg("Back to the usual places"), footer.inset(0, 3), self._start_again, size=17)
            return
        reset, coins = footer.cut_right(128, gap=4)
        ui.text(self.purse, coins.inset(2, 0), 19, icon="coin")
        tip = msg("Back to this race’s usual army.")
        ui.button(msg("Ready-made"), reset.inset(0, 3), self._start_again, size=17, tip=tip)

    def _draw_offer(self, ui: Ui, index: int, cell: Box) -> None:
        kind, count = self.rules.kinds[index], self.count(index)
        ui.rounded(cell, PAPER, 12)
        ui.area(kind.name, cell, shop.kind_tip(kind))
        stepper, facts = cell.inset(4, 2).cut_right(84)
        shop.draw_offer(ui, kind, TEAMS[self.seat], facts)
        if self.given:
            ui.text(msg("×{count}", count=count), stepper, 22, weight=Weight.BLACK, align="center")
            return
        price, stepper = stepper.place(stepper.w, 48).cut_top(19)
        ui.text(str(kind.price), price, 16, QUIET, align="center", icon="coin")
        fewer, number, more = stepper.columns(3)
        bug = content(kind.name)
        ui.icon_button(
            msg("One {bug} fewer", bug=bug),
            "minus",
            fewer.place(28, 28),
            partial(self._remove_recruit, index),
            id=f"One {kind.name} fewer",
            refusal=self.remove_refusal(index),
        )
        ui.text(str(count), number, 19, weight=Weight.BLACK, align="center")
        ui.icon_button(
            msg("One {bug} more", bug=bug),
            "plus",
            more.place(28, 28),
            partial(self.add, index),
            id=f"One {kind.name} more",
            refusal=self.add_refusal(index),
        )

    def _choose_race(self, race: int) -> None:
        self.choose_race(race)
        self.held = None

    def _start_again(self) -> None:
        self.use_ready_made()
        self.held = None

    def _remove_recruit(self, kind: int) -> None:
        self.remove(kind)
        self.held = None

    def _drop(self, index: int, camera: Camera, pointer: Point) -> None:
        self.put(index, camera.spot_at(pointer))

    def _hold(self, index: int) -> None:
        self.held = None if self.held == index else index
