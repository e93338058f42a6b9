"""The window: its stack of screens, its events and its frames."""

import datetime
import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from bugbattle.client.kit import art
from bugbattle.client.kit.audio.music import Music
from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.audio.voice import Voice
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import fit_caches
from bugbattle.client.kit.canvas import Canvas, Writing
from bugbattle.client.kit.dirty_rects import Repainter
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.input import rebinding
from bugbattle.client.kit.input.gestures import Gestures
from bugbattle.client.kit.pads import gamepads
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.garbage import GarbageCollector
from bugbattle.client.shell.keyboard import Keyboard
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.narrator import Narrator
from bugbattle.client.shell.pacing import FRAME, Pacer
from bugbattle.client.shell.pad_input import PadInput
from bugbattle.client.shell.router import Router
from bugbattle.client.shell.routes import Routes
from bugbattle.client.shell.settings import SETTINGS_FILE, Settings
from bugbattle.client.shell.slow_frames import SlowFrames
from bugbattle.client.shell.toasts import Toasts
from bugbattle.client.shell.touch_input import TouchInput
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from bugbattle.session.table.seats import fit_name

SMALLEST = (1024, 640)  # pixels
LAYOUT = (1280, 800)  # units that every screen can count on

_WAKE = pygame.event.custom_type()
_FOR_CONTROLS = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEWHEEL,
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
)


class Window:
    def __init__(self, routes: Callable[["Window"], Routes], size: tuple[int, int] | None = None) -> None:
        _open_display()
        title = "Bug Battle"  # untranslated: the game's name
        self.native = pygame.Window(title, size or _fitting_size(), resizable=True, allow_high_dpi=True)
        self.native.minimum_size = tuple(map(min, SMALLEST, self.native.size))
        self.native.get_surface()  # tells pygame which pixel format to convert pictures to
        self.native.set_icon(art.picture("icon", (128, 128)))
        pygame.key.set_repeat(400, 40)
        pygame.key.stop_text_input()

        self.routes = routes(self)
        self.sounds = Sounds()
        self.music = Music()
        self.voice = Voice(self.sounds)
        self._narrator = Narrator(self.voice)
        self.screens: list[Layer] = []
        self.writings: list[Writing] = []  # the text of the top screen and the toasts, as last drawn
        self.frames = 0
        self.gestures = Gestures()
        self.pads = PadInput(self)
        self._touch = TouchInput(self)
        self.budget = FrameBudget()  # all sliced work draws on it
        self._slow_frames = SlowFrames()
        self._repainter = Repainter()
        self._collector = GarbageCollector()
        self._toasts = Toasts()
        self._stale = True
        self._latest_event = pygame.NOEVENT
        self._woken = False
        self._animating = False
        self._router = Router(self.gestures, self._switch_full_screen)
        self._typing = False
        self._full_screen = False
        self._settings_file = Store(SETTINGS_FILE, Settings, self.toast)
        self.settings = self._settings_file.value
        self.profiles = Store("profiles.json", Profiles, self.toast)
        self.profiles.value.inherit_lessons(self.settings.lessons_done, fit_name(self.settings.name, 0, ()))
        self.profiles.value.refresh(datetime.date.today())
        self.apply_settings()

    # Screens

    @property
    def top(self) -> Layer | None:
        return self.screens[-1] if self.screens else None

    def push(self, screen: Layer) -> None:
        if top := self.top:
            screen.controls.take_over(top.controls)
        self.screens.append(screen)
        self.redraw()

    def pop_up(self, dialog: Layer) -> None:
        """Show a dialog that the player did not ask for. A key meant for the game cannot answer it."""
        dialog.controls.has_default = False
        dialog.controls.focus(None)
        self.push(dialog)

    def remove(self, screen: Layer) -> None:
        """Close a screen and all that is on top of it. Closing the last one ends the program."""
        while screen in self.screens:
            gone = self.screens.pop()
            self.voice.hush_earlier()
            gone.closed()
            if not gone.is_dialog:
                self._collector.note_closed_screen()
            if top := self.top:
                top.controls.take_over(gone.controls)
                top.uncovered()
        self.redraw()

    def replace(self, old: Layer, new: Layer) -> None:
        self.remove(old)
        self.push(new)

    @property
    def home(self) -> Layer:
        """Where leaving a match leads."""
        return next((screen for screen in reversed(self.screens) if screen.home_label), self.screens[0])

    def go_home(self) -> None:
        if self.screens and self.top is not self.home:
            self.remove(self.screens[self.screens.index(self.home) + 1])

    def quit(self) -> None:
        if self.screens:
            self.remove(self.screens[0])

    def open_keyboard(self) -> None:
        """Show the on-screen keyboard, if a text field has the focus."""
        if (top := self.top) and (focused := top.controls.focused) and focused.field:
            self.push(Keyboard(self.sounds, top, focused.id, self.remove))

    def toast(self, text: Text, topics: frozenset[str] = frozenset()) -> None:
        """Show a notice for long enough to read it, in place of earlier ones on any of its topics."""
        self._toasts.add(text, topics)
        self.redraw()

    def drop_toasts(self, topics: frozenset[str]) -> None:
        self._toasts.drop(topics)
        self.redraw()

    # Settings

    def save_settings(self) -> None:
        """Apply `settings`, and write them to their file."""
        self.apply_settings()
        self._settings_file.save()

    def apply_settings(self) -> None:
        rebinding.apply(self.settings.keys)
        overall = 0 if self.settings.muted else self.settings.volume
        self.music.volume = overall * self.settings.music_volume
        self.sounds.volume = overall * self.settings.sound_volume
        self.voice.volume = overall * self.settings.voice_volume if self.settings.voice else 0
        if self.settings.full_screen != self._full_screen:
            self._full_screen = self.settings.full_screen
            if self._full_screen:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()
        self.redraw()

    @property
    def reduced_motion(self) -> bool:
        """By the player's choice, or because this computer is too slow for the screen in view."""
        return self.settings.reduced_motion or self._slow_frames.lasting

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Mute the sounds and the voice inside the block."""
        before = self.sounds.volume, self.voice.volume
        self.sounds.volume, self.voice.volume = 0, 0
        try:
            yield
        finally:
            self.sounds.volume, self.voice.volume = before
            self.redraw()

    @property
    def scale(self) -> float:
        """Pixels per layout unit. The size setting never takes it below the smallest window's scale."""
        w, h = self.native.get_surface().size
        extra = max((screen.extra_height for screen in self.in_view), default=0) + self.pads.bar_height
        largest = min(w / LAYOUT[0], h / (LAYOUT[1] + extra))
        return max(largest * self.settings.interface_scale, min(largest, SMALLEST[0] / LAYOUT[0]))

    @property
    def room(self) -> Box:
        """What screens are drawn in: all of the window but the bar of a pad's prompts."""
        (w, h), scale = self.native.get_surface().size, self.scale
        return Box(0, 0, w / scale, h / scale - self.pads.bar_height)

    @property
    def units_per_point(self) -> float:
        """The mouse moves in the desktop's points, which on a high-DPI display are several pixels."""
        return self.native.get_surface().width / self.native.size[0] / self.scale

    # The loop

    def run(self) -> None:
        self.step(0)
        self.sounds.load_all()
        gamepads.start_listening()
        pacer = Pacer()
        while self.screens:
            frames = self.frames
            self.step(*pacer.wait(busy=self.busy))
            if self.frames > frames or self.voice.speaking:
                pacer.note_activity()
            if self.screens and self.frames > frames and not self.budget.hurried:
                self._slow_frames.note(self.in_view[0], pacer.elapsed)

    def destroy(self) -> None:
        self.quit()
        self.music.close()
        self.voice.close()
        self.native.destroy()
        disk_thread.run_round()  # now, since a library cannot safely be imported once Python is ending

    @property
    def busy(self) -> bool:
        """Whether the next frame is wanted at once."""
        return self._stale or self._animating or self.pads.busy

    def wake(self) -> None:
        """End the wait for input, from any thread."""
        if not self._woken:
            self._woken = True
            pygame.event.post(pygame.Event(_WAKE))

    def redraw(self) -> None:
        self._stale = True

    def step(self, seconds: float, waiting: list[pygame.Event] | None = None) -> None:
        """Take the input, let time pass, and draw a frame if anything has changed."""
        self._collector.step()
        self.budget.refill()
        self._woken = False
        self.gestures.update(seconds)
        if self.top and self.top.controls.age_refusal(seconds):
            self.redraw()
        for event in [*(waiting or []), *pygame.event.get()]:
            if event.type in (pygame.NOEVENT, _WAKE) or not self.screens:
                continue
            if not (self._touch.take(event) or self.pads.take(event)):
                self.dispatch(event)
        self.pads.update(seconds)
        self._touch.update(seconds)
        stale_after_input = self._stale
        self._stale = False
        for screen in self.screens:
            screen.keep_running()
        for screen in self.in_view:
            if screen in self.screens:
                screen.update(seconds)
        if self._toasts.age(seconds):
            self.redraw()
        changed_by_update = self._stale
        if self.screens and (stale_after_input or changed_by_update or self._animating):
            self._draw(seconds if self._animating else min(seconds, FRAME))
            self.native.flip()
            self.frames += 1
            self.budget.drawn(for_input=stale_after_input)
        self._animating = changed_by_update or any(screen.tweens.moving for screen in self.in_view)
        if self.screens:
            self.voice.guiding = self._wants_guidance()
            self._narrator.update(seconds, self.screens[-1], self.writings)
            self.music.update(seconds, self.in_view[0].music, under_speech=self.voice.speaking)
            self.voice.update(seconds)  # last, since it may lock the mixer for a few milliseconds
        idle_work = (work for screen in self.in_view for work in (screen.ahead.steps(), screen.idle_work()))
        self.budget.finish(itertools.chain.from_iterable(idle_work))

    def _wants_guidance(self) -> bool:
        """Unless a screen knows better, it is for a child with a level, and for whoever has given no name."""
        if self.settings.guidance != "children":
            return self.settings.guidance == "everyone"
        name = self.settings.name
        usual = not name or bool(self.profiles.value.peek(name).level)
        return next((screen.guided for screen in reversed(self.screens) if screen.guided is not None), usual)

    @property
    def in_view(self) -> list[Layer]:
        opaque = [index for index, screen in enumerate(self.screens) if not screen.is_dialog]
        return self.screens[opaque[-1] if opaque else 0 :]

    def catch_up(self) -> None:
        """Events go to the latest frame's controls, so draw again if the previous event changed them."""
        if self._stale:
            self._draw(0)
            self._stale = True

    def dispatch(self, event: pygame.Event) -> None:
        spins_on = self._latest_event == event.type == pygame.MOUSEWHEEL  # a trackpad sends several a frame
        self._latest_event = event.type
        if event.type in _FOR_CONTROLS and not spins_on:
            self.catch_up()
        screen = self.screens[-1]
        if event.type == pygame.QUIT or event.type == pygame.WINDOWCLOSE:
            if not any(each.delays_quit(self.quit) for each in self.screens):
                self.quit()
        elif event.type == pygame.WINDOWSIZECHANGED:  # its surface is new, even if the size is the old one
            self._repainter.forget()
            self.redraw()
        elif event.type == pygame.DROPFILE:
            if not any(each.uses_dropped(Path(event.file)) for each in reversed(self.in_view)):
                self.routes.open_dropped(Path(event.file))
        elif self._router.route(screen, event, self.units_per_point):
            self.redraw()

    def _switch_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen
        self.save_settings()

    def _draw(self, seconds: float) -> None:
        self._stale = False
        surface, scale = self.native.get_surface(), self.scale
        fit_caches(surface.width * surface.height)
        whole = Canvas(surface, scale)
        if self.pads.in_use:
            surface = surface.subsurface(0, 0, surface.width, whole.px(self.room.h))
        for screen in self.in_view:
            screen.tweens.begin(seconds, self.reduced_motion)
            screen.ahead.begin_frame()
            ui = Ui(surface, scale, screen.controls, screen.tweens, screen.ahead, screen is self.top)
            if screen.is_dialog:
                ui.veil()
            elif screen is self.top and not self.pads.in_use:  # nothing else will be drawn over it
                ui.pending = []
            screen.draw(ui)
            if screen is self.top:
                self._toasts.draw(ui)
            ui.finish()
            if screen.controls.scroll_to_pointed_out() or ui.outdated:
                self.redraw()
        if ui.pending is None:
            self._repainter.forget()
        else:
            self._repainter.paint(surface, ui.pending)
        if self.pads.in_use:
            self.pads.draw(whole)
        self.writings = ui.writings + whole.writings
        self._switch_text_input(screen)

    def _switch_text_input(self, screen: Layer) -> None:
        """Input methods are on only in a text field; elsewhere they would swallow the hotkeys."""
        focused = screen.controls.focused
        typing = focused is not None and focused.field is not None
        if focused and typing:
            pygame.key.set_text_input_rect([round(side / self.units_per_point) for side in focused.box])
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()


def _open_display() -> None:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(msg("the window cannot be opened: {error}", error=str(error))) from None
    # With no display, SDL silently falls back to an invisible driver.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise UserError(msg("there is no screen to open a window on; `--headless` plays without one"))


def _fitting_size() -> tuple[int, int]:
    """Most of the desktop, and never more than all of it."""
    desktop_w, desktop_h = pygame.display.get_desktop_sizes()[0]
    h = max(SMALLEST[1], round(desktop_h * 0.82))
    w = max(SMALLEST[0], min(round(desktop_w * 0.9), h * 16 // 9))
    return min(w, desktop_w), min(h, desktop_h)
