"""Lays the panels out over the table's edges, and holds the buttons of the tools."""

from functools import partial, reduce
from typing import Protocol

from bugbattle.client.common.people.handover import EVERYONE_ELSE, draw_handover
from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import CREAM, GLOW, INK, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.phones import PLAY_WITH_PHONES
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.effects import Armies, BattleBanner, Speech, Tumble
from bugbattle.client.war.battlefield.goals import panel as goals_panel
from bugbattle.client.war.battlefield.goals import speech
from bugbattle.client.war.battlefield.hud import inspector, panels, top_bar, touch_bar, turn_bar
from bugbattle.client.war.battlefield.input import shop
from bugbattle.client.war.battlefield.input.battle_input import BattleHost, BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.input.pings import Pings
from bugbattle.client.war.battlefield.moments import armies, dice
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.battlefield.searches import TableSearches
from bugbattle.engine.messages import Text, msg
from bugbattle.war.analysis.sides import allies_left
from bugbattle.war.model.state import Bug, Site

_MARGIN, _GAP = 10, 8
_TOP, _BOTTOM = 48, 104  # the heights of the strips
_SIDE_PANEL = 304
_TOOL = 42


class HudHost(BattleHost, Protocol):
    """What the panels need from the screen."""

    @property
    def offline(self) -> bool: ...

    @property
    def is_big_screen(self) -> bool: ...

    def look_of(self, seat: int) -> Look: ...

    def go_on(self) -> None: ...

    def watch_again(self) -> None: ...

    def skip(self) -> None: ...

    def open_rules(self) -> None: ...

    def open_menu(self) -> None: ...

    def invite_phones(self) -> None: ...


class Hud:
    def __init__(
        self,
        host: HudHost,
        scene: BattleScene,
        battle_input: BattleInput,
        camera_input: CameraInput,
        searches: TableSearches,
        pings: Pings,
    ) -> None:
        self._host, self._scene, self._searches = host, scene, searches
        self._battle_input, self._camera_input = battle_input, camera_input
        self._pings = pings
        self._top_bar = top_bar.TopBar(scene, battle_input)
        self.log_is_open = False

    def leaves_clear(self, table: Box) -> Box:
        between = table.cut_top(_MARGIN + _TOP)[1].cut_bottom(_MARGIN + _BOTTOM)[1]
        return between.cut_left(_MARGIN + goals_panel.WIDTH)[1] if self._shows_goals else between

    @property
    def _is_lesson(self) -> bool:
        """Its own panel says what to do, and its rounds do not matter."""
        return self._host.overlay.has_panel and not self._host.overlay.watching

    @property
    def _shows_goals(self) -> bool:
        return goals_panel.has_content(self._scene.rules.setup) and not self._is_lesson

    def toggle_log(self) -> None:
        self.log_is_open = not self.log_is_open

    def draw(self, ui: Ui, table: Box, watched: Bug | None, steered: Aim | None, progress: float) -> None:
        """`steered` is the bug that a phone has selected."""
        host, scene, battle_input = self._host, self._scene, self._battle_input
        top, rest = table.inset(_MARGIN).cut_top(_TOP, _GAP)
        bottom, middle = rest.cut_bottom(_BOTTOM, _GAP)
        corner, strip = bottom.cut_right(turn_bar.WIDTH, _GAP)
        buttons, view_tools = corner.cut_bottom(56, gap=6)
        tools, bar = top.cut_right(5 * (_TOOL + 4), _GAP)
        ui.keep_clear(top, corner)
        self._top_bar.draw(ui, bar, host.people, rounds=not self._is_lesson, steered=bool(steered))
        self._draw_tools(ui, tools)
        if self._shows_goals:
            column, middle = middle.cut_left(goals_panel.WIDTH, _GAP)
            goals_panel.draw(ui, column, scene)
        self._draw_side_panel(ui, middle)
        if isinstance(scene.effect, Speech):
            speech.draw(ui, strip, scene.effect.line, scene.rules.setup, host.go_on)
        elif aim := battle_input.aim:
            inspector.draw_selected(ui, strip, scene, battle_input, aim, self._advice())
            if watched and watched != aim.bug:
                inspector.draw_target(ui, strip, scene, watched)
            if ui.controls.by_touch:
                beside_log = middle.cut_right(_SIDE_PANEL + _GAP)[1] if self.log_is_open else middle
                touch_bar.draw(ui, beside_log, aim, battle_input.cancel)
        elif steered:
            inspector.draw_steered(ui, strip, scene, steered)
        elif watched:
            inspector.draw_watched(ui, strip, scene, watched)
        elif not host.overlay.has_panel:
            self._draw_advice(ui, strip)
        self._draw_view_tools(ui, view_tools)
        slots = turn_bar.draw(ui, buttons, scene, battle_input, has_player=bool(host.people))
        ui.floating = True
        if isinstance(scene.effect, Tumble) and slots:
            dice.draw_throw(ui, middle.center, scene.effect, slots, progress)
        elif isinstance(scene.effect, BattleBanner):
            panels.draw_banner(ui, middle, scene.effect, host.look_of, progress)
        elif isinstance(scene.effect, Armies):
            armies.draw(ui, rest.cut_bottom(_BOTTOM, _GAP)[1], scene, scene.effect.seats, progress, host.skip)
        elif (seat := battle_input.handing_to) is not None:
            self._draw_handover(ui, middle.place(middle.w, 200), seat)

    def _draw_handover(self, ui: Ui, room: Box, seat: int) -> None:
        look, muster = self._host.look_of(seat), partial(self._battle_input.muster, seat)
        allies_here = set(allies_left(self._scene.battle, seat)) & set(self._host.people)
        note = msg("Everyone but the team, look away!") if allies_here else EVERYONE_ELSE
        draw_handover(ui, room, look, msg("Pick my army"), muster, note)

    def _toggle_threats(self) -> None:
        self._battle_input.stop_inspecting()  # one bug's range would hide everyone's
        self._searches.toggle_threats()

    def _draw_side_panel(self, ui: Ui, room: Box) -> None:
        battle_input, scene = self._battle_input, self._scene

        def away_from(site: Site, height: float) -> Box:
            on_the_right = 2 * site.x > scene.rules.setup.map.size[0]
            box = room.place(_SIDE_PANEL, min(room.h, height), 0 if on_the_right else 1, 0)
            ui.area("Side panel", box)
            return box

        if builder := battle_input.builder:
            builder.draw_panel(ui, away_from(builder.home, 520))
        elif (base := battle_input.base) is not None:
            box = away_from(scene.battle.sites[base], 400)
            shop.draw_shop(ui, box, scene.rules, scene.battle, base, battle_input.shop)
            close = Box.around((box.center[0], box.bottom + 24), 36)
            ui.icon_button(msg("Close the shop"), "cross", close, battle_input.cancel)
        elif self.log_is_open:
            panels.draw_log(ui, room.place(_SIDE_PANEL, room.h, 1), scene.log)

    def _advice(self) -> Text:
        host, measuring, pinging = self._host, self._camera_input.measuring, self._pings.armed
        by_touch = host.controls.by_touch
        advise = touch_bar.advice if by_touch else turn_bar.pad_advice if host.window.pads.in_use else None
        for_device = advise(self._battle_input, measuring=measuring, pinging=pinging) if advise else ""
        if pinging:
            return for_device or msg("Click the spot that your allies should see. Right-click lets go.")
        awaited = host.latest.waiting_for if host.ready and not host.offline else ()
        others = [seat for seat in awaited if seat not in host.people]
        usual = turn_bar.advice(self._scene, self._battle_input, host.people, others, measuring)
        return host.overlay.prompt or for_device or usual

    def _draw_advice(self, ui: Ui, room: Box) -> None:
        if advice := self._advice():
            size = 28 if self._host.is_big_screen else 17  # a big screen is read from a sofa
            width = min(ui.measure(advice, size, Weight.BOLD) + 4, room.w - 32)
            box = room.place(width + 32, ui.height(advice, width, size) + 16, 0, 1)
            ui.rounded(box, INK, 18, CREAM, 1.5)
            ui.paragraph(advice, box.inset(16, 8), size, CREAM)

    def _draw_tools(self, ui: Ui, box: Box) -> None:
        host, battle_input, searches = self._host, self._battle_input, self._searches
        ui.area("Tools", box)
        first, threats, log, rules, menu = (cell.place(_TOOL, _TOOL) for cell in box.columns(5))
        if host.is_big_screen:
            ui.icon_button(PLAY_WITH_PHONES, "phone", first, host.invite_phones)
        else:
            ask, refusal = battle_input.ask_for_hint, battle_input.hint_refusal()
            ui.icon_button(msg("Hint"), "hint", first, ask, refusal=refusal, hotkey=Input.HINT)
        label = msg("Where enemies can strike")
        _switch(ui, label, "eye", threats, searches.show_threats, self._toggle_threats, Input.THREATS)
        _switch(ui, msg("Recent plays"), "log", log, self.log_is_open, self.toggle_log, Input.SHOW_LOG)
        ui.icon_button(msg("Rules"), "help", rules, host.open_rules, hotkey=Input.HELP)
        ui.icon_button(msg("Menu"), "menu", menu, host.open_menu)

    def _draw_view_tools(self, ui: Ui, box: Box) -> None:
        view, camera = self._camera_input, self._camera_input.camera
        pings, count = self._pings, 6 if self._pings.seat is None else 7
        cells = box.cut_right(count * (_TOOL + 4))[0].columns(count)
        again, *ping, ruler, flat, further, closer, fit = (cell.place(_TOOL, _TOOL) for cell in cells)
        ui.area("View tools", reduce(Box.around_both, cells[1:]))  # a near miss must not move a bug
        for cell in ping:
            _switch(
                ui,
                msg("Ping a spot for your allies ({key}, or Alt-click)", key=key_name(Input.PING)),
                "ping",
                cell,
                pings.armed,
                pings.toggle,
            )
        if self._scene.missed and self._host.ready and not self._host.overlay.watching:
            label = msg("Watch their last moves again")
            ui.icon_button(label, "again", again, self._host.watch_again, hotkey=Input.WATCH_AGAIN)
        _switch(ui, msg("Ruler"), "ruler", ruler, view.measuring, view.toggle_ruler, Input.RULER)
        _switch(ui, msg("From above"), "from-above", flat, camera.flat, camera.toggle_flat, Input.FLAT_VIEW)
        zoom_out, zoom_in = (partial(self._zoom, notches) for notches in (-1, 1))
        ui.icon_button(msg("Zoom out"), "minus", further, zoom_out, hotkey=Input.ZOOM_OUT, repeats=True)
        ui.icon_button(msg("Zoom in"), "plus", closer, zoom_in, hotkey=Input.ZOOM_IN, repeats=True)
        ui.icon_button(msg("Whole table"), "fit", fit, view.fit, hotkey=Input.FIT_MAP)

    def _zoom(self, notches: int) -> None:
        """A selected bug that is in view stays where it is."""
        aim, camera = self._battle_input.aim, self._camera_input.camera
        bug = camera.center_of(aim.bug) if aim else None
        self._camera_input.zoom_by_hand(notches, bug if bug and camera.clear.holds(bug) else None)


def _switch(
    ui: Ui, label: Text, icon: str, box: Box, on: bool, toggle: Callback, hotkey: Input | None = None
) -> None:
    if on:
        ui.glow(box, box.h / 2, GLOW, 4)
    ui.icon_button(label, icon, box, toggle, hotkey=hotkey)
