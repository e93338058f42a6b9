"""The battle screen. It connects the session to the scene, the inputs and the views, and lays them out."""

import gc
from collections.abc import Iterator
from functools import partial

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import CREAM, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.hud import captions, sidebar, status
from bugbattle.client.war.battlefield.input import prompts
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.input.table_input import TableInput
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.rulebook import BattleRulebook
from bugbattle.client.war.battlefield.scene import BattleBanner, BattleScene
from bugbattle.client.war.battlefield.searches import TableSearches
from bugbattle.client.war.battlefield.table_view import TableView
from bugbattle.engine.messages import msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update
from bugbattle.war.model.events import Threw
from bugbattle.war.model.state import Action, Resign, View
from bugbattle.war.routing.contours import contours_for
from bugbattle.war.rules.rules import WarRules

_REDUCED_MOTION_PROGRESS = 0.75  # with reduced motion, each animation shows this one moment
_MOST_VERTICES_TO_PRELOAD = 5000  # a larger map's contours are computed only for the bugs that are used
_ADVICE_HEIGHT, _PANEL_HEIGHT = 30, 150  # under the table: the line of advice, or an overlay's panel
_BACKDROP = "#1f4f4b"


class Battlefield(MatchScreen[View, Action]):
    def __init__(
        self, window: Window, session: Session, overlay: "Overlay[Battlefield] | None" = None
    ) -> None:
        super().__init__(window, session, overlay)
        self._load_battle(self.latest)

    def _load_battle(self, update: Update[View]) -> None:
        """Called for the first battle, and again for each rematch."""
        rules, budget = update.rules, self.window.budget
        assert isinstance(rules, WarRules)
        text = BattleText(rules, self.look_of)
        self.scene = BattleScene(rules, update.views[None].battle, text, self.window.sounds.play)
        if update.entries:  # resumed or joined late, and the result's graph must cover all of it
            self._record_past_strengths()
        self.camera_input = CameraInput(rules.setup.map.size)
        self.battle_input = BattleInput(self, self.scene)
        self._table_input = TableInput(self.controls, self.camera_input, self.battle_input)
        self._searches = TableSearches(rules, budget)
        self._table = TableView(
            self.scene, self.camera_input, self.battle_input, self._table_input, self._searches, budget
        )
        if rules.setup.map.vertices <= _MOST_VERTICES_TO_PRELOAD:
            for kind in range(len(rules.kinds)):  # or the first click on each size of bug would stall
                contours_for(rules.terrain(kind))
        gc.collect()
        gc.freeze()  # a later collection would walk all that geometry, and stall a frame

    def _record_past_strengths(self) -> None:
        for view in self.session.updates.past_views():
            self.scene.record_strengths(view.battle)

    def closed(self) -> None:
        super().closed()
        gc.unfreeze()

    @property
    def unfinished(self) -> bool:
        return self._searches.unfinished or self._table.pieces.zooming.rough

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play at this screen, without those for which a bot stands in."""
        seats = self.session.seats
        return self.overlay.people(tuple(seat for seat in self.session.my_seats if not seats[seat].bot))

    def look_at_home(self, seat: int) -> None:
        self.camera_input.approach_in_next_frame(self._home_of(seat))
        self.redraw()

    def look_at_hint(self, at: Point) -> None:
        self.camera_input.follow(at)

    def _home_of(self, seat: int) -> Point:
        home = self.scene.battle.sites[self.scene.battle.artefact(seat)]
        return home.x, home.y

    # Updates

    def perform(self, update: Update[View]) -> Script:
        if update.rules is not self.scene.rules:
            self._load_battle(update)
        self.controls.rest()
        # A move and its answers are undone one by one, and the last step leaves no bump open.
        if update.afresh and self.offline and self.scene.log and not update.views[None].battle.pending:
            self.scene.log.append((self.scene.battle.turn.seat, msg("That is taken back.")))
        yield from self.scene.perform(update.events, update.views[None].battle)
        battle, seat = self.scene.battle, self.scene.battle.turn.seat
        if any(isinstance(event, Threw) for event in update.events) and seat in self.people:
            self.window.sounds.play("your-turn")
            visible = self.camera_input.camera.visible
            if not any(visible.holds((bug.x, bug.y)) for bug in battle.army(seat)):
                self.camera_input.follow(self._home_of(seat))

    def clear_log(self) -> None:
        self.scene.log.clear()

    def update_match(self, seconds: float) -> None:
        super().update_match(seconds)
        if self not in self.window.screens:
            return
        self.battle_input.tick()
        if self.scene.action_at:
            self.camera_input.follow(self.scene.action_at)
        moved = self.camera_input.update(seconds, self.window.settings.reduced_motion)
        found = self._search()
        if moved or found or self._table.ground_is_rough or self.unfinished:
            self.redraw()

    def _search(self) -> bool:
        """Comes after the input and the camera, so that this frame's route is for this frame's pointer."""
        aim, target = self.battle_input.aim, None
        if aim:
            attended = self.controls.active if self.on_top else None
            target = self._table_input.target(
                aim, attended.id if attended else None, self._table.pieces.cards
            )
        return self._searches.update(aim, target, None if self.animating else self.scene.battle, self.people)

    def idle_work(self) -> Iterator[object]:
        return self._table.idle_work()

    # Input

    def handle_match(self, event: pygame.Event) -> bool:
        return self._table_input.handle(event)

    def back(self) -> None:
        if self.camera_input.measuring:
            self.camera_input.toggle_ruler()
        elif not self.battle_input.cancel():
            self.open_menu()

    def menu_items(self) -> list[MenuItem]:
        items = [MenuItem(prompts.STANDING_ORDERS, "sword", partial(prompts.open_orders, self.window))]
        fighting = [seat for seat in self.people if seat in self.scene.battle.alive]
        if fighting and not self.latest.result:
            seat = self.battle_input.seat if self.battle_input.seat in fighting else fighting[0]
            resign = partial(self.act, seat, Resign())
            ask = partial(prompts.ask_to_resign, self.window, self.name_of(seat), resign)
            items.append(MenuItem(msg("Resign"), "flag", ask))
        return items

    def result_screen(self, result: Result) -> Screen:
        if self.overlay.watching:  # a replay's jumps have left gaps in the graph
            self._record_past_strengths()
        return BattleResult(self.window, self.session, result, self.scene.history)

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        ui.surface.fill(_BACKDROP)
        side, main = ui.box.inset(12).cut_right(sidebar.WIDTH, gap=8)
        top, main = main.cut_top(52, gap=2)
        bottom, table = main.cut_bottom(_PANEL_HEIGHT if self.overlay.has_panel else _ADVICE_HEIGHT)
        progress = _REDUCED_MOTION_PROGRESS if self.window.settings.reduced_motion else self.progress
        self.camera_input.frame(table, ui.scale)
        question = None
        if self.battle_input.answering and self.scene.battle.pending:  # placed first, for fans to avoid
            question = prompts.place_bump(
                ui, table, self.scene.text, self.scene.battle, self._table.pieces.box_of
            )
        with ui.clipped(table):
            self._table.draw(ui, progress, self.overlay.draw_marks)
        captions.draw_top(ui, top, self.scene, self.battle_input, self.people, self._toolbar())
        if self.overlay.has_panel:
            ui.keep_clear(bottom)
            self.overlay.draw_panel(ui, bottom)
        else:
            self._draw_advice(ui, bottom)
        sidebar.draw_sidebar(ui, side, self.scene, self.battle_input, self._table.pieces.pointed, progress)
        self._draw_over_table(ui, table, question)
        self.draw_problem(ui, table)

    def _toolbar(self) -> captions.BattleToolbar:
        return captions.BattleToolbar(
            hint_refusal=self.battle_input.hint_refusal(),
            ask_for_hint=self.battle_input.ask_for_hint,
            show_threats=self._searches.show_threats,
            toggle_threats=self._searches.toggle_threats,
            camera_input=self.camera_input,
            open_rules=lambda: self.window.push(BattleRulebook(self.window)),
            open_menu=self.open_menu,
        )

    def _draw_advice(self, ui: Ui, box: Box) -> None:
        people = self.people
        awaited = self.latest.waiting_for if self.ready and not self.offline else ()
        others = [seat for seat in awaited if seat not in people]
        advice = captions.advice(self.scene, self.battle_input, people, others, self.camera_input.measuring)
        ui.text(self.overlay.prompt or advice, box.inset(14, 0), 18, CREAM, Weight.BOLD, "center")

    def _draw_over_table(self, ui: Ui, table: Box, question: Box | None) -> None:
        battle, ui.floating = self.scene.battle, True
        if isinstance(self.scene.effect, BattleBanner):
            status.draw_banner(ui, table, self.scene.effect, self.look_of, self.progress)
        elif question:
            prompts.draw_bump(ui, question, self.scene.text, battle, self.window, self.battle_input.send)
