"""The battle screen. It connects the session to the scene, the inputs and the views, and lays them out."""

import itertools
from collections.abc import Iterator
from functools import partial

import pygame

from bugbattle.client.common.people.seating import Look, looks_of
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.hud.layout import Hud
from bugbattle.client.war.battlefield.input import prompts
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.input.phone_input import PhoneInput
from bugbattle.client.war.battlefield.input.pings import Pings
from bugbattle.client.war.battlefield.input.table_input import TableInput
from bugbattle.client.war.battlefield.moments import ping_marks
from bugbattle.client.war.battlefield.moments.close_up import CloseUp
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.rulebook import BattleRulebook
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.battlefield.searches import TableSearches
from bugbattle.client.war.battlefield.table_view import TableView
from bugbattle.engine.messages import msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update
from bugbattle.war.analysis.sides import allies_left, common_side
from bugbattle.war.geometry.cells import cutter_for
from bugbattle.war.model.events import Threw
from bugbattle.war.model.state import Action, Battle, Bug, Resign, View
from bugbattle.war.routing.contours import building_contours
from bugbattle.war.rules.rules import WarRules

_REDUCED_MOTION_PROGRESS = 0.75  # with reduced motion, each animation shows this one moment
_MOST_VERTICES_TO_PRELOAD = 5000  # a larger map's contours are computed only for the bugs that are used
_PANEL_HEIGHT = 150  # of an overlay's panel, under the table
_BEATS_A_SECOND = 3  # at which idle bugs stir
_MOST_STIRRING = 60  # in a larger crowd they keep still, so that a waiting table stays cheap


class Battlefield(MatchScreen[View, Action]):
    music = "battle"
    guided = False
    pinches = True
    stick_points = True

    def __init__(
        self, window: Window, session: Session, overlay: "Overlay[Battlefield] | None" = None
    ) -> None:
        super().__init__(window, session, overlay)
        self._clock = 0.0  # seconds
        self._load_battle(self.latest)

    def _load_battle(self, update: Update[View]) -> None:
        """Called for the first battle, and again for each rematch."""
        rules, budget = update.rules, self.window.budget
        assert isinstance(rules, WarRules)
        text = BattleText(rules, self.look_of)
        self.scene = BattleScene(rules, update.views[None].battle, text, self.window.sounds.play)
        if update.entries:  # resumed or joined late, and the result's graph must cover all of it
            self._record_past_strengths()
        self.camera_input = CameraInput(rules.setup.map)
        self.battle_input = BattleInput(self, self.scene)
        self._table_input = TableInput(self.controls, self.camera_input, self.battle_input)
        self.phone_input = PhoneInput(self.session, self.scene, self.camera_input)
        self._searches = TableSearches(rules, self.camera_input.camera, budget)
        self._table = TableView(
            self.scene,
            self.camera_input,
            self.battle_input,
            self._table_input,
            self.phone_input,
            self._searches,
            budget,
        )
        self._close_up = CloseUp(self.scene, self.camera_input.camera)
        self.pings = Pings(self, self.battle_input, self._table.pieces)
        self._hud = Hud(self, self.scene, self.battle_input, self.camera_input, self._searches, self.pings)
        self._preloading: Iterator[None] | None = self._preload(rules)

    def _preload(self, rules: WarRules) -> Iterator[None]:
        if rules.setup.map.vertices <= _MOST_VERTICES_TO_PRELOAD:
            yield from cutter_for(rules.setup.map).steps()
            for kind in range(len(rules.kinds)):  # or the first route for each size of bug would be late
                terrain = rules.terrain(kind)
                yield
                yield from building_contours(terrain)
        self._preloading = None

    def _record_past_strengths(self) -> None:
        for view in self.session.updates.past_views():
            self.scene.record_strengths(view.battle)

    @property
    def unfinished(self) -> bool:
        table = self._table.unfinished and not CloseUp.shows(self.scene.effect)
        return table or self._searches.unfinished or self._preloading is not None

    @property
    def rough(self) -> bool:
        """Whether a stretched picture stood in for some of the ground, in the latest frame."""
        return self._table.rough

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play at this screen, without those for which a bot stands in."""
        seats = self.session.seats
        return self.overlay.people(tuple(seat for seat in self.session.my_seats if not seats[seat].bot))

    @property
    def pieces(self) -> PieceView:
        return self._table.pieces

    @property
    def looks(self) -> list[Look]:
        return looks_of(self.session.seats, self.scene.rules.setup.teams or ())

    @property
    def pointer_home(self) -> Point | None:
        """Aiming starts at the bug, unless the focus has been moved to a target."""
        aim = self.battle_input.aim
        if not aim or self.controls.gone_to:
            return None
        return self.camera_input.camera.center_of(aim.bug)

    def uncovered(self) -> None:
        self.pings.release_key()

    def look_at_home(self, seat: int) -> None:
        self.camera_input.approach_in_next_frame(self._home_of(seat))
        self.redraw()

    def look_at_hint(self, at: Point) -> None:
        self.camera_input.show(at)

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
        self.scene.people, self.scene.speed = self.people, self.window.settings.speed
        yield from self.scene.perform(update.events, self._seen_in(update))
        if update.afresh:
            self.scene.recent.drop_from(self.scene.battle.throws)
        battle, seat = self.scene.battle, self.scene.battle.turn.seat
        if any(isinstance(event, Threw) for event in update.events) and seat in self.people:
            self.window.sounds.play("your-turn")
            camera = self.camera_input.camera
            if not any(camera.clear.holds(camera.center_of(b)) for b in battle.army(seat)):
                home = battle.sites[battle.artefact(seat)]
                self.camera_input.follow((home.x, home.y, home.level))

    def _seen_in(self, update: Update[View]) -> Battle:
        """Mustered armies are secret. Where rivals share the screen, a side's show only while it picks."""
        public, builder = update.views[None], self.battle_input.builder
        if public.battle.round:
            return public.battle
        seat = builder.seat if builder else common_side(public.battle, self.people)
        return update.views.get(seat, public).battle

    def act(self, seat: int, action: Action) -> bool:
        self.camera_input.held = False
        return super().act(seat, action)

    def skip(self) -> None:
        """Jump to the end of what is being animated."""
        with self.window.muted():
            self.finish_animation()
        self.redraw()

    def watch_again(self) -> None:
        while self.battle_input.cancel():
            pass
        self.camera_input.held = False
        self.animate(self.scene.watch_again())

    def open_rules(self) -> None:
        self.window.push(BattleRulebook(self.window, at_cake=bool(self.scene.rules.setup.cake)))

    def clear_log(self) -> None:
        self.scene.forget()

    def update_match(self, seconds: float) -> None:
        super().update_match(seconds)
        if self not in self.window.screens:
            return
        self.battle_input.tick()
        if not (self.scene.battle.round or self.animating):
            self.scene.battle = self._seen_in(self.latest)
        if not CloseUp.shows(self.scene.effect) and self.pings.update(seconds):  # they wait for the table
            self.redraw()
        if self.phone_input.update(None if self.animating else self.latest.entries):
            self.redraw()
        if self.scene.action_at:
            self.camera_input.follow(self.scene.action_at)
        if self.on_top and (drag := self.window.pads.look(seconds)):
            self.camera_input.look(drag)
            self.redraw()
        moved = self.camera_input.update(seconds, self.window.reduced_motion)
        if self._table.opening or self._preloading:
            self.window.budget.hurry()
        found = self._search()
        if self._stir(seconds) or moved or found or self.rough or self.unfinished:
            self.redraw()

    def _stir(self, seconds: float) -> bool:
        """Returns whether the idle bugs have another pose."""
        if self.on_top:
            self._clock += seconds
        still = self.window.reduced_motion or len(self.scene.battle.bugs) > _MOST_STIRRING
        pieces, beat = self._table.pieces, None if still else int(self._clock * _BEATS_A_SECOND)
        if pieces.rough and not pieces.opening:
            return False  # a new pose would be rendered at once, ahead of the pictures that wait their turn
        before, pieces.beat = pieces.beat, beat
        return beat != before

    def _search(self) -> bool:
        """Comes after the input and the camera, so that this frame's route is for this frame's pointer."""
        aim, target = self.battle_input.aim, None
        if aim:
            attended = self.controls.active if self.on_top else None
            target = self._table_input.target(
                aim, attended.id if attended else None, self._table.pieces.cards
            )
        else:
            aim, target = self.phone_input.aim, self.phone_input.target
        battle, watched = self.scene.battle, None if aim else self._watched()
        side = (battle.turn.seat,) if battle.turn.seat in self.people else self.people
        enemy = watched if watched and not any(battle.allied(watched.owner, seat) for seat in side) else None
        later = self.animating or self._table.pieces.opening
        return self._searches.update(aim, target, enemy, None if later else battle, self.people)

    def _watched(self) -> Bug | None:
        """The bug whose card shows: the one that is pointed at, or else the one that was clicked."""
        pointed = self._table.pieces.pointed
        return pointed if isinstance(pointed, Bug) else self.battle_input.inspected

    def idle_work(self) -> Iterator[object]:
        return itertools.chain(self._table.idle_work(), self._preloading or ())

    # Input

    def handle_match(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and inputs.triggers(event, Input.SKIP):
            self.skip()
            return True
        if self.pings.handle(event):
            return True
        if CloseUp.shows(self.scene.effect):
            self._table_input.watch(event)
            return False
        return self._table_input.handle(event)

    @property
    def previews_taps(self) -> bool:
        return self.battle_input.aim is not None and not self.camera_input.measuring

    def pinch(self, about: Point, moved: Point, spread: float) -> None:
        if not CloseUp.shows(self.scene.effect):
            self.camera_input.pinch(about, moved, spread)

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        prompts = super().pad_prompts(usual)
        if self.battle_input.aim:
            prompts[1:1] = Prompt.of(msg("Waypoint"), Input.WAYPOINT), Prompt.of(msg("Let go"), Input.BACK)
        return prompts

    def back(self) -> None:
        if self.pings.armed:
            self.pings.toggle()
        elif self.camera_input.measuring:
            self.camera_input.toggle_ruler()
        elif self._hud.log_is_open and not self.battle_input.aim and self.battle_input.base is None:
            self._hud.toggle_log()
        elif not self.battle_input.cancel():
            self.open_menu()

    def menu_items(self) -> list[MenuItem]:
        items = [
            MenuItem(msg("Rules"), "help", self.open_rules),
            MenuItem(prompts.STANDING_ORDERS, "sword", partial(prompts.open_orders, self.window)),
        ]
        fighting = [seat for seat in self.people if seat in self.scene.battle.alive]
        if fighting and not self.latest.result:
            seat = self.battle_input.seat if self.battle_input.seat in fighting else fighting[0]
            resign = partial(self.act, seat, Resign())
            allies = bool(allies_left(self.scene.battle, seat))
            ask = partial(prompts.ask_to_resign, self.window, self.name_of(seat), resign, has_allies=allies)
            items.append(MenuItem(msg("Resign"), "flag", ask))
        return items

    def result_screen(self, result: Result) -> Screen:
        if self.overlay.watching:  # a replay's jumps have left gaps in the graph
            self._record_past_strengths()
        return BattleResult(self.window, self.session, result, self.scene.history, self.scene.battle)

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        progress = _REDUCED_MOTION_PROGRESS if self.window.reduced_motion else self.progress
        panel, table = ui.box.cut_bottom(_PANEL_HEIGHT if self.overlay.has_panel else 0)
        self.camera_input.frame(ui.box, ui.scale, self._hud.leaves_clear(table))
        if CloseUp.shows(self.scene.effect):
            self._draw_close_up(ui, progress)
        else:
            self._close_up.put_away()
            self.camera_input.cut_back()
            self._draw_table(ui, table, progress)
            if self.overlay.has_panel:
                ui.floating = False
                ui.keep_clear(panel)
                ui.area("Lesson", panel)
                self.overlay.draw_panel(ui, panel.inset(0, 5).moved(0, -4))
        self.draw_problem(ui, self.camera_input.camera.clear)

    def _draw_close_up(self, ui: Ui, progress: float) -> None:
        if not self._close_up.is_set_up(ui):
            self.camera_input.cut_to(self.scene.action_at)
            self._table.draw_backdrop(ui, self._close_up.subject)
            self._close_up.set_up(ui)
        ui.floating = True
        self._close_up.draw(ui, progress)
        ui.add(Control("Close-up", ui.box, self.skip, focusable=False, coverable=True))
        corner = ui.box.inset(14).place(130, 48, 1, 0)
        ui.button(
            msg("Skip"),
            corner,
            self.skip,
            icon="fast-forward",
            size=19,
            tip=inputs.with_key(msg("Skip this"), Input.SKIP),
        )

    def _draw_table(self, ui: Ui, table: Box, progress: float) -> None:
        battle, text, clear = self.scene.battle, self.scene.text, self.camera_input.camera.clear
        question = None
        if self.battle_input.answering and battle.pending:  # placed first, for fans to avoid
            question = prompts.place_bump(ui, clear, text, battle, self._table.pieces.box_of)
        self._table.draw(ui, progress, self.overlay.draw_marks)
        self.pings.catch_clicks(ui)
        self._hud.draw(ui, table, self._watched(), self.phone_input.aim, progress)
        for ping in self.pings.shown.values():
            ping_marks.draw(
                ui,
                self.camera_input,
                ping,
                self.look_of(ping.seat),
                still=self.window.reduced_motion,
            )
        if question:
            ui.floating = True
            prompts.draw_bump(ui, question, text, battle, self.window, self.battle_input.send)
