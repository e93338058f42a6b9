"""The battlefield: the table in the middle, and around it all that says what is going on."""

import gc
from collections.abc import Iterator
from functools import partial

import pygame

from bugbattle.client.kit import inputs
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.inputs import COMMAND, DIRECTIONS, Input
from bugbattle.client.kit.theme import CREAM, GLOW, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.field import tape
from bugbattle.client.war.battlefield.field.field import Field, Marks
from bugbattle.client.war.battlefield.hud import captions, sidebar, status
from bugbattle.client.war.battlefield.input import prompts
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.reach import Threats
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.client.war.battlefield.scene import Banner, Scene
from bugbattle.client.war.board import Scenery, describe, obstacle_at
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update
from bugbattle.war.analysis.threats import chance_to_fall, raiders
from bugbattle.war.geometry.contact import Card, guards
from bugbattle.war.model.events import Threw
from bugbattle.war.model.state import Battle, Produce, Resign, Site
from bugbattle.war.routing.contours import contours_for
from bugbattle.war.routing.time_slice import within
from bugbattle.war.rules.rules import WarRules

_STILL = 0.75  # with reduced motion, each animation shows this one moment
_SEARCHING_TIME = 0.002  # seconds of a frame, for each of a route, the reach and the threats
_SURVEYED = 5000  # vertices: the ground of a larger map is worked out only for the bugs that are used
_ADVICE, _PANEL = 30, 150  # the heights of what stands under the table
_BACKDROP = "#1f4f4b"


class Battlefield(MatchScreen):
    def __init__(
        self, window: Window, session: Session, overlay: "Overlay[Battlefield] | None" = None
    ) -> None:
        super().__init__(window, session, overlay)
        self._shift = False
        self._rested: Point | None = None  # where the pointer was when something last happened
        self._set_the_table(self.latest)

    def _set_the_table(self, update: Update) -> None:
        rules = update.rules
        assert isinstance(rules, WarRules)
        self.scene = Scene(
            rules, update.views[None].battle, BattleText(rules, self.name_of), self.window.sounds.play
        )
        if update.entries:  # resumed or joined late, and the result's graph is to cover all of it
            self._note_past_standings()
        self.scenery, self.viewer = Scenery(rules.setup.map), CameraInput(rules.setup.map.size)
        self.field = Field(self.scene, self.viewer.camera, self._pick)
        self.battle_input = BattleInput(self)
        self.show_threats = False
        self._threats: Threats | None = None
        self._endangered: tuple[Battle, list[Site]] | None = None
        self._home: Point | None = None
        self._rough = self._searching = self._scouting = False
        if rules.setup.map.vertices <= _SURVEYED:
            for kind in range(len(rules.kinds)):  # now, and not in the first click on each size of bug
                contours_for(rules.terrain(kind))
        gc.collect()
        gc.freeze()  # a later collection would walk all that ground, and stall a frame

    def _note_past_standings(self) -> None:
        for view in self.session.updates.past_views():
            self.scene.note_standings(view.battle)

    def closed(self) -> None:
        super().closed()
        gc.unfreeze()

    @property
    def unfinished(self) -> bool:
        return self._searching or self._scouting or self.field.zooming.rough

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are played at this screen. While a bot keeps one, it is not."""
        seats = self.session.seats
        return self.overlay.people(tuple(seat for seat in self.session.my_seats if not seats[seat].bot))

    @property
    def warns(self) -> bool:
        return self.window.settings.warn_of_bases

    def refuse(self, reason: str) -> None:
        self.window.sounds.play("refuse")
        self.window.toast(reason)

    def look_at_home(self, seat: int) -> None:
        home = self.scene.battle.sites[self.scene.battle.artefact(seat)]
        self._home = home.x, home.y
        self.redraw()

    def show_hinted(self, at: Point) -> None:
        self._rested = self.controls.pointer
        self.viewer.follow(at)

    # Time

    def perform(self, update: Update) -> Script:
        self._rested = self.controls.pointer
        if update.rules is not self.scene.rules:
            self._set_the_table(update)
        if update.afresh and self.scene.log:
            self.scene.log.append((self.scene.battle.turn.seat, "That is taken back."))
        yield from self.scene.perform(update.events, update.views[None].battle)
        battle = self.scene.battle
        if any(isinstance(event, Threw) for event in update.events) and battle.turn.seat in self.people:
            self.window.sounds.play("your-turn")
            home = battle.sites[battle.artefact(battle.turn.seat)]
            visible = self.viewer.camera.visible
            if not any(visible.holds((bug.x, bug.y)) for bug in battle.army(battle.turn.seat)):
                self.viewer.follow((home.x, home.y))

    def clear_log(self) -> None:
        self.scene.log.clear()

    def update_match(self, seconds: float) -> None:
        super().update_match(seconds)
        if self not in self.window.screens:
            return
        self.battle_input.tick()
        if self.scene.spotlight:
            self.viewer.follow(self.scene.spotlight)
        moved = self.viewer.update(seconds, self.window.settings.reduced_motion)
        self._scouting = self._work_on_threats()
        if moved or self._rough or self.unfinished:
            self.redraw()

    def idle_work(self) -> Iterator[object]:
        return self.scenery.idle_work()

    def _work_on_threats(self) -> bool:
        if not self.show_threats or self.animating:
            return False
        battle = self.scene.battle
        side = battle.turn.seat if battle.turn.seat in self.people or not self.people else self.people[0]
        enemies = [bug for bug in battle.bugs if bug.owner != side]
        if not (self._threats and self._threats.bugs == enemies):
            self._threats = Threats(self.scene.rules, enemies)
        return self._threats.work(_SEARCHING_TIME)

    # Input

    def handle_match(self, event: pygame.Event) -> bool:
        pointer, aim = self.controls.pointer, self.battle_input.aim
        if inputs.triggers(event, Input.WAYPOINT):
            self._shift = event.type == pygame.KEYDOWN
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._shift = False
        if self.viewer.handle(event, pointer):
            return True
        if event.type == pygame.MOUSEBUTTONUP:
            if inputs.triggers(event, Input.DESELECT):
                self.battle_input.cancel()
            elif inputs.triggers(event, Input.AIM) and not self.viewer.measuring:
                self.battle_input.point(self.viewer.camera.to_map(pointer), waypoint=self._shift)
            return True
        if event.type == pygame.MOUSEMOTION:
            if aim:
                aim.cursor = None
            return self.viewer.camera.box.inset(-40).holds(pointer)
        return event.type == pygame.KEYDOWN and aim is not None and self._steer_by_key(aim, event)

    def _steer_by_key(self, aim: Aim, event: pygame.Event) -> bool:
        focused = self.controls.focused
        if (direction := inputs.pick(event, DIRECTIONS)) and not (focused and focused.adjust):
            stride = 1 if event.mod & COMMAND else 12
            aim.nudge(*(stride * way for way in direction))
            self.viewer.follow(aim.cursor or (0, 0))
        elif aim.cursor and inputs.triggers(event, Input.CONFIRM):
            self.battle_input.point(aim.cursor, waypoint=self._shift)
        else:
            aim.cursor = None if inputs.triggers(event, Input.NEXT, Input.PREVIOUS) else aim.cursor
            return False
        return True

    def _pick(self, card: Card) -> None:
        self.battle_input.pick(card, waypoint=self._shift)

    def back(self) -> None:
        if self.viewer.measuring:
            self.viewer.toggle_ruler()
        elif not self.battle_input.cancel():
            self.open_menu()

    def menu_items(self) -> list[MenuItem]:
        items = [
            MenuItem("Standing orders", "sword", lambda: self.window.push(prompts.OrdersDialog(self.window)))
        ]
        fighting = [seat for seat in self.people if seat in self.scene.battle.alive]
        if fighting and not self.latest.result:
            seat = self.battle_input.seat if self.battle_input.seat in fighting else fighting[0]
            items.append(MenuItem("Resign", "flag", partial(self._ask_to_resign, seat)))
        return items

    def _ask_to_resign(self, seat: int) -> None:
        text = "Your bugs and artefact leave the table. You can keep watching."
        answers = [Answer("Resign", partial(self.act, seat, Resign())), Answer("Fight on")]
        self.window.push(MessageDialog(self.window, f"{self.name_of(seat)}: resign?", text, answers))

    def result_screen(self, result: Result) -> Screen:
        if self.overlay.watching:  # jumps have left gaps in the graph
            self._note_past_standings()
        return BattleResult(self.window, self.session, result, self.scene.history)

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        ui.surface.fill(_BACKDROP)
        side, main = ui.box.inset(12).cut_right(sidebar.WIDTH, gap=8)
        top, main = main.cut_top(52, gap=2)
        advice, table = main.cut_bottom(_PANEL if self.overlay.has_panel else _ADVICE)
        progress = _STILL if self.window.settings.reduced_motion else self.progress
        self.viewer.camera.frame(table, ui.scale)
        if self._home:
            self.viewer.approach(self._home)
            self._home = None
        with ui.clipped(table):
            self._draw_table(ui, progress)
        captions.draw_top(self, ui, top)
        if self.overlay.has_panel:
            self.overlay.draw_panel(ui, advice)
        else:
            ui.text(captions.advice(self), advice.inset(14, 0), 18, CREAM, Weight.BOLD, "center")
        sidebar.draw_sidebar(ui, side, self.scene, self.battle_input, self.field.pointed, progress)
        self._draw_over_table(ui, table)
        self.draw_problem(ui, table)

    def _draw_table(self, ui: Ui, progress: float) -> None:
        camera, battle_input, battle = self.viewer.camera, self.battle_input, self.scene.battle
        aim, ui.floating = battle_input.aim, True  # labels on the table may lie over each other
        self._rough = self.scenery.draw(ui.surface, camera)
        if self.show_threats and self._threats and self._threats.shade:
            self._threats.shade.draw(ui.surface, camera)
        if aim:
            aim.look_around(_SEARCHING_TIME)
        if aim and aim.shade:
            aim.shade.draw(ui.surface, camera)
        self.overlay.draw_marks(ui)
        target = self._target(aim, ui) if aim else None
        preview = within(_SEARCHING_TIME, lambda: aim.preview(target)) if aim and target else None
        self._searching = bool(aim and not (aim.shade and (preview or not target)))
        if aim and preview:
            tape.draw_route(ui, camera, aim.bug, preview, self.scene.rules.setup.step)
        bases = battle_input.unused_bases() if battle_input.at_bases else []
        marks = Marks(
            ready={*battle_input.ready_bugs(), *(battle.sites[base] for base in bases)},
            selected=aim.bug
            if aim
            else None
            if battle_input.base is None
            else battle.sites[battle_input.base],
            targets=aim is not None,
            endangered=self._in_danger(),
        )
        self.field.draw(ui, marks, progress)
        for base in bases if not aim else ():
            self._draw_earn_button(ui, base)
        if battle_input.builder:
            battle_input.builder.draw_recruits(ui, self.field)
        if aim and preview:
            self.field.draw_preview(ui, aim, preview)
        if aim and aim.advised and not aim.waypoints and not aim.mode:
            self._draw_hint(ui, aim, aim.advised)
        if self.viewer.ruler:
            tape.draw_ruler(ui, camera, *self.viewer.ruler, self.scene.rules.setup.step)
        if self._curious:
            self.field.draw_fan(ui, marks)
        if self.viewer.measuring:
            ui.controls.all.clear()  # the ruler may start on a piece too
        elif self._curious and not preview:
            self._explain(ui)
        ui.floating = False

    def _target(self, aim: Aim, ui: Ui) -> Point | Card | None:
        """What the selected bug would go for, if the player clicked now."""
        if aim.cursor:
            return aim.cursor
        if aim.advised and not (self._curious and (self._on_ground(ui) or ui.attended in self.field.cards)):
            return aim.advised
        if card := self.field.cards.get(ui.attended or ""):
            return None if card.owner == aim.bug.owner and not isinstance(card, Site) else card
        return self.viewer.camera.to_map(self.controls.pointer) if self._on_ground(ui) else None

    def _explain(self, ui: Ui) -> None:
        """A tooltip for the site or the ground under the pointer."""
        card, pointer, camera = self.field.pointed, self.controls.pointer, self.viewer.camera
        if isinstance(card, Site):
            tip = self.scene.narrator.site_tip(card, guards(self.scene.battle, card))
            ui.tooltip(tip, self.field.with_fan(card))
        elif self._on_ground(ui) and (obstacle := obstacle_at(self.scenery.map, camera.to_map(pointer))):
            ui.tooltip(Tip(": ".join(describe(obstacle))), Box.around(pointer, 20))

    @property
    def _curious(self) -> bool:
        """A pointer that was merely left somewhere should not cover what happens there."""
        return self.controls.by_keyboard or self.controls.pointer != self._rested

    def _on_ground(self, ui: Ui) -> bool:
        """Whether the mouse is pointing at the table itself."""
        busy = self.controls.by_keyboard or ui.attended or self.viewer.dragging or self.viewer.measuring
        return not busy and self.viewer.camera.box.holds(self.controls.pointer)

    def _in_danger(self) -> list[Site]:
        """This screen's artefacts that an enemy could take next turn."""
        battle, rules = self.scene.battle, self.scene.rules
        if not self.animating and not (self._endangered and self._endangered[0] is battle):
            homes = [battle.sites[battle.artefact(seat)] for seat in self.people if seat in battle.alive]
            odds = [
                chance_to_fall(
                    rules.kinds, rules.setup.dice, guards(battle, home), raiders(rules, battle, home)
                )
                for home in homes
            ]
            self._endangered = (
                battle,
                [home for home, chance in zip(homes, odds, strict=True) if chance and battle.round],
            )
        return self._endangered[1] if self._endangered else []

    def _draw_earn_button(self, ui: Ui, index: int) -> None:
        base = self.scene.battle.sites[index]
        site = self.field.box_of(base)
        if site.overlap(ui.visible):
            button = Box.around((site.center[0], site.y - 19), 64, 32).kept_in(ui.visible)

            def earn() -> None:
                self.battle_input.base = index
                self.battle_input.do(Produce(index))

            tip = "Use one action to earn, and open this base’s shop."
            ui.button(
                f"+{base.tier}",
                button,
                earn,
                primary=True,
                default=False,
                id=f"Earn at {index}",
                icon="coin",
                tip=tip,
                size=17,
            )

    def _draw_hint(self, ui: Ui, aim: Aim, target: Point | Card) -> None:
        """A button where the move ends. It stays while the player tries other moves."""
        if aim.advised_stop:
            x, y = self.viewer.camera.to_screen((aim.advised_stop.x, aim.advised_stop.y))
            button = Box.around((x, y), 40).kept_in(ui.visible)
            ui.glow(button, 20, GLOW, 5)
            ui.icon_button("Follow the hint", "hint", button, partial(self.battle_input.point, target))

    def toggle_threats(self) -> None:
        self.show_threats = not self.show_threats

    def _draw_over_table(self, ui: Ui, table: Box) -> None:
        battle, ui.floating = self.scene.battle, True
        if isinstance(self.scene.effect, Banner):
            status.draw_banner(ui, table, self.scene.effect, self.name_of, self.progress)
        elif self.battle_input.asked and battle.pending:
            high = self.field.box_of(battle.bug(battle.pending.move.bug)).y < table.center[1]
            room = table.inset(16).place(640, table.h / 2 - 30, down=high)
            prompts.draw_bump(ui, room, self.scene.narrator, battle, self.window, self.battle_input.do)
