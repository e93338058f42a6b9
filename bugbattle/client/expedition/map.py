"""The Expedition's map: one region at a time, with the way to the album, the day's puzzle and the chain."""

import datetime
import math
from functools import partial

from bugbattle.client.common.people.players import look_of, player_name
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.expedition import markers
from bugbattle.client.expedition.album import Album, collected
from bugbattle.client.expedition.briefing import Briefing
from bugbattle.client.expedition.garden import Garden
from bugbattle.client.expedition.pictures import draw_star
from bugbattle.client.expedition.visit import Visit
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import CREAM, GOOD, INK, TINTS, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, content, english, in_turn, msg, plural
from bugbattle.expedition.regions import Stop, daily_stop, region_of, regions, stops

_HOP_SECONDS = 0.9
_LOCKED = msg("First finish the stops before this one.")


class ExpeditionMap(Screen):
    music = "expedition"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._name = player_name(window)
        self._profile = window.profiles.value.of(self._name)
        self._garden = Garden()
        self._here = self._came_from = self._reached
        self.shown = regions().index(region_of(self._here))

    @property
    def narration(self) -> Text:
        is_new = not self._profile.expedition.stars
        return in_turn(
            content(regions()[self.shown].name), msg("Press the big yellow button.") if is_new else ""
        )

    @property
    def unfinished(self) -> bool:
        return self._garden.unfinished

    def closed(self) -> None:
        self._garden.close()

    @property
    def _reached(self) -> Stop:
        return self._profile.expedition.next_stop or stops()[-1]

    def update(self, seconds: float) -> None:
        """The explorer moves on only once nothing covers the map."""
        self._profile = self.window.profiles.value.of(self._name)
        if self.unfinished:
            self.redraw()
        if self.on_top and self._here is not self._reached:
            self._came_from, self._here = self._here, self._reached
            self.window.sounds.play("step")
            self._show(regions().index(region_of(self._here)))

    def _show(self, index: int) -> None:
        self.shown = index
        self.controls.focus(None)
        self.redraw()

    def _visit(self, stop: Stop) -> None:
        self.window.push(Briefing(self.window, Visit(self.window, self._name, stop)))

    def draw(self, ui: Ui) -> None:
        self._garden.draw(ui, ui.tween("scroll", 1000 * self.shown) / 1000)
        reached = regions().index(region_of(self._here))
        for index, box in enumerate(self._garden.boxes):
            if box.overlap(ui.box) and index <= reached:
                self._draw_stops(ui, index)
            elif box.overlap(ui.box):
                self._draw_ahead(ui, index, box)
        self._draw_explorer(ui)
        self._draw_heading(ui)
        self._draw_places(ui)
        if self._profile.expedition.next_stop is self._here:
            point_at(ui, self._here.id, 0.72, 0.72)

    def _box_of(self, stop: Stop) -> Box:
        return markers.box_of(stop, self._garden.place_of(stop), is_next=self._is_next(stop))

    def _is_next(self, stop: Stop) -> bool:
        return stop is self._here and not self._profile.expedition.has_passed(stop)

    def _draw_stops(self, ui: Ui, index: int) -> None:
        journey, region = self._profile.expedition, regions()[index]
        for stop in sorted(region.stops, key=lambda stop: not self._is_next(stop)):
            box, is_open = self._box_of(stop), journey.is_open(stop)
            control = Control(stop.id, box, partial(self._visit, stop), default=stop is self._here)
            control.label = content(stop.title)
            control.refusal, control.tip = (None, Tip(content(stop.title))) if is_open else (_LOCKED, None)
            rise = ui.tween(stop.id, 5 * (index == self.shown and ui.add(control) and is_open))
            stars = journey.stars_at(stop) if is_open else None
            if stop.kind == "rival":
                at = self._garden.place_of(stop)
                markers.draw_rivals_stop(ui, region, at, stars, rise, is_next=self._is_next(stop))
            elif self._is_next(stop):
                markers.draw_next_stop(ui, box, rise)
            else:
                markers.draw_stop(ui, stop, stops().index(stop) + 1, box, stars, rise)
            ui.focus_ring(control, box.w / 2, box.inset(-2, -7).moved(0, -5))

    def _draw_ahead(self, ui: Ui, index: int, box: Box) -> None:
        region = regions()[index]
        markers.draw_clouds(ui, box)
        markers.draw_rivals_stop(ui, region, self._garden.place_of(region.stops[-1]), None, 0, is_next=False)
        if index == self.shown:
            ui.pill(msg("You will get here later."), ui.box.at(0.5, 0.56), 24, CREAM, INK, "lock")

    def _standing_at(self, stop: Stop) -> Point:
        region = region_of(stop)
        others = [self._box_of(other) for other in region.stops if other is not stop]
        return markers.beside(self._box_of(stop), others, self._garden.boxes[regions().index(region)])

    def _draw_explorer(self, ui: Ui) -> None:
        hop = ui.age(("hop", self._here.id), _HOP_SECONDS) / _HOP_SECONDS
        start, end = (self._standing_at(stop) for stop in (self._came_from, self._here))
        x, y = (between(a, b, ease(hop)) for a, b in zip(start, end, strict=True))
        at = x, y - 50 * abs(math.sin(hop * math.tau))
        if ui.box.holds(at):
            markers.draw_explorer(ui, look_of(self._name, self._profile), at)

    def _draw_heading(self, ui: Ui) -> None:
        line, region = ui.box.inset(16).cut_top(66)[0], regions()[self.shown]
        banner = line.place(440, 93, down=0).moved(0, -4)
        ui.art("expedition/banner", banner, TINTS[region.color])
        ui.title(content(region.name), banner.at(0.5, 0.4), 36)
        home, rest = line.cut_left(66, gap=12)
        ui.icon_button(msg("Main menu"), "home", home, self.close)
        self._draw_star_count(ui, rest.place(250, 56, 0))
        muted = self.window.settings.muted
        label, icon = (msg("Sound on"), "muted") if muted else (msg("Sound off"), "sound")
        ui.icon_button(label, icon, line.place(66, 66, 1), self._switch_sound, id="Sound")
        for way, label, icon in ((-1, msg("Region before"), "left"), (1, msg("Next region"), "right")):
            if self.shown + way in range(len(regions())):
                box = Box.around(banner.at(0.5 + way * 0.57, 0.44), 52)
                ui.icon_button(label, icon, box, partial(self._show, self.shown + way), repeats=True)

    def _open_album(self) -> None:
        self.window.push(Album(self.window, self._name))

    def _switch_sound(self) -> None:
        self.window.settings.muted = not self.window.settings.muted
        self.window.save_settings()

    def _draw_star_count(self, ui: Ui, box: Box) -> None:
        journey = self._profile.expedition
        count, goal = journey.star_count, journey.next_back
        box = box if goal else box.place(140, box.h, 0)
        ui.panel(box, radius=box.h / 2)
        draw_star(ui, (box.x + 28, box.center[1] - 3), 54, earned=True)
        number, meter = box.cut_left(54)[1].cut_left(62)
        ui.text(str(count), number.moved(0, -2), 30, weight=Weight.BLACK, align="center")
        if goal:
            last = max((each.stars_for_back for each in regions() if each.stars_for_back <= count), default=0)
            ui.meter(
                meter.inset(0, 19).moved(0, -2).cut_right(40)[1],
                (count - last) / (goal.stars_for_back - last),
                GOOD,
            )
            ui.art("expedition/gift", Box.around((box.right - 28, box.center[1] - 5), 56))
            more = goal.stars_for_back - count
            ui.area(
                "Stars",
                box,
                plural("{n} more star earns a card back.", "{n} more stars earn a card back.", more),
            )

    def _draw_places(self, ui: Ui) -> None:
        room, window = ui.box.inset(22, 26), self.window
        have, every = collected(self._profile)
        _draw_place(
            ui, room.place(112, 112, 0, 1), "jar", msg("Album"), self._open_album, f"{have} / {every}"
        )
        today = room.place(112, 112, 1, 1)
        _draw_place(
            ui, today, "calendar", msg("Puzzle of the day"), partial(self._visit, daily_stop()), msg("Today")
        )
        if datetime.date.today().isoformat() in self._profile.expedition.days:
            ui.disc(today.at(0.88, 0.12), 36, GOOD, INK)
            ui.icon("check", today.at(0.88, 0.12), 22, WHITE)
        chain = Box(room.right - 186, 14, 92, 92)
        _draw_place(
            ui,
            chain,
            "chain",
            msg("Endless chain"),
            lambda: window.push(window.routes.endless()),
            msg("Endless"),
        )


def _draw_place(ui: Ui, box: Box, picture: str, title: Text, press: Callback, caption: Text) -> None:
    face = ui.pad(Control(english(title), box, press, tip=Tip(title), label=title), radius=box.w / 2)
    ui.art(f"expedition/{picture}", face.inset(box.w * 0.09).moved(0, -4))
    ui.pill(caption, box.at(0.5, 0.98), 18, CREAM, INK)
