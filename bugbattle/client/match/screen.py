"""What the screens of a running session share: its notices, its updates, the menu and the way out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic

import pygame

from bugbattle.client.common.decor import Decor
from bugbattle.client.common.files.keeping import KEEP, KeepDialog
from bugbattle.client.common.open_match import watch_replay
from bugbattle.client.common.people.seating import Look, looks_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.gamepads import Gamepad
from bugbattle.client.kit.pads.prompts import BACK, Prompt
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.phones import effect_of_leaving, invite_phones, leave_finished_match
from bugbattle.client.match.lan.status import LanStatus
from bugbattle.client.match.menu import MatchMenu
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.pad_seats import PadSeats
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.library import Brought
from bugbattle.engine.game import Action, View
from bugbattle.engine.messages import Text, joined, msg
from bugbattle.engine.result import Result
from bugbattle.profiles.players import Profile
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.saving import save_folder
from bugbattle.session.session import Session
from bugbattle.session.table.seats import fit_name, is_phone
from bugbattle.session.update_feed import Update

# An animation, written as a generator: it sets the scene, then yields the seconds for which that lasts.
Script = Iterator[float]

_SKIP_BACKLOG = 24  # waiting updates beyond which they are skipped instead of animated


class SessionScreen(Screen):
    """Shows a session's notices and questions, and closes the session when it closes."""

    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window)
        self.session = session
        self._owns_session = True
        self._brought: tuple[object, Sequence[Brought]] = None, ()  # with the setup that they are from
        self._lan = LanStatus(window, session, self.open_menu, self.invite_phones)

    @property
    def offline(self) -> bool:
        return self.session.link.offline

    @property
    def saves_a_match(self) -> bool:
        return self.session.autosave.path is not None

    def keep_running(self) -> None:
        self.session.companion.tick()

    def update(self, seconds: float) -> None:
        while notice := self.session.next_notice():
            self.window.toast(notice.text, notice.topics)
        self._lan.update()

    @property
    def brought(self) -> Sequence[Brought]:
        """What a guest may keep of the host's files."""
        setup = self.session.table.setup
        if setup is not self._brought[0]:
            is_guest = not (self.offline or self.session.hosting)
            self._brought = setup, self.session.game.brought(setup) if is_guest and setup else ()
        return self._brought[1]

    def offer_to_keep(self) -> None:
        self.window.push(KeepDialog(self.window, self.brought))

    def open_menu(self) -> None:
        self.back()

    def invite_phones(self) -> None:
        invite_phones(self.window, self.session)

    def draw_problem(self, ui: Ui, room: Box | None = None) -> None:
        """Why a LAN table is paused, or how long it will wait. Draw it last."""
        self._lan.draw(ui, room)

    def hand_over(self) -> None:
        """Replace this screen by the one that fits the session now: a match or a lobby."""
        self._owns_session = False
        self.window.replace(self, self.window.routes.for_session(self.session))

    def leave(self) -> None:
        self.window.go_home()

    def closed(self) -> None:
        if self._owns_session:
            self.session.close()


def show_with_phones(window: Window, session: Session) -> None:
    """Open the screen of a LAN session, with the invitation to phones on top."""
    screen = window.routes.for_session(session)
    assert isinstance(screen, SessionScreen)
    window.push(screen)
    screen.invite_phones()


class MatchScreen(SessionScreen, Generic[View, Action]):
    """Takes one update at a time, and the next only when `perform` has finished with it."""

    hurries_for_phones = False  # a phone's move cuts short the animations before it

    def __init__(self, window: Window, session: Session, overlay: Overlay[Any] | None = None) -> None:
        super().__init__(window, session)
        self.overlay = overlay or Overlay()
        self.overlay.screen, self.extra_height = self, self.overlay.extra_height
        self._setup, first = session.table.setup, session.attach()
        self.latest: Update[View] = first  # the one being performed, or else the present position
        self._script: Script | None = self._recall(first) if first.entries else self.perform(first)
        self._step_seconds = self._elapsed = 0.0
        self._result_screen: Screen | None = None
        self._leave_question: Screen | None = None
        self.pad_seats = PadSeats(self)
        self.unseen = False  # updates are being gone through without being shown

    @property
    def is_big_screen(self) -> bool:
        """At a LAN table, and nobody plays on this computer."""
        return not (self.people or self.offline)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""
        return self.overlay.people(tuple(seat for seat in self.latest.views if seat is not None))

    @property
    def phone_seats(self) -> list[int]:
        """Those that are played on a phone now."""
        return [
            index for index, seat in enumerate(self.session.seats) if is_phone(seat.peer) and not seat.bot
        ]

    # For each game to fill in

    def perform(self, update: Update[View]) -> Script:
        """Animate an update. One that is `afresh` opens a match or follows an undo: start again from it.

        This must be a generator, so that none of it runs before the screen has been built.
        """
        raise NotImplementedError

    def draw_match(self, ui: Ui) -> None:
        raise NotImplementedError

    def clear_log(self) -> None:
        """Drop what the screen remembers of earlier moves, before a replay jumps."""
        raise NotImplementedError

    def handle_match(self, event: pygame.Event) -> bool:
        return False

    def menu_items(self) -> list[MenuItem]:
        return []

    def result_screen(self, result: Result) -> Screen:
        return ResultScreen(self.window, self.session, result)

    # For each game to use

    @property
    def animating(self) -> bool:
        return self._script is not None

    @property
    def progress(self) -> float:
        """How far the script's current step has got, from 0 to 1."""
        return min(1, self._elapsed / self._step_seconds) if self._script and self._step_seconds else 1

    @property
    def ready(self) -> bool:
        """Whether the screen shows the present position, at rest."""
        return not self.animating and self.session.settled

    @property
    def paused(self) -> bool:
        """Offline, a dialog pauses the match. The result is no pause: a rematch may be on its way."""
        behind_dialog = self.offline and not self.on_top and not self.showing_result
        return behind_dialog or self.session.table.halted

    @property
    def showing_result(self) -> bool:
        return self.window.top is self._result_screen

    def animate(self, script: Script) -> None:
        """Run a script in place of what is left of the current one."""
        self.finish_animation()
        self._script = script
        self._advance(0)

    def go_on(self) -> None:
        """End the script's current step now."""
        self._advance(self._step_seconds - self._elapsed)

    def finish_animation(self) -> None:
        for _ in self._script or ():
            pass
        self._script, self._step_seconds, self._elapsed = None, 0, 0

    def act(self, seat: int, action: Action) -> bool:
        """Send an action. If it is refused, the player is told why."""
        return self._unless_refused(self.overlay.act(action, partial(self.session.act, seat, action)))

    def undo_refusal(self) -> Text | None:
        return self.overlay.undo_refusal or self.session.undo_refusal()

    def undo(self) -> bool:
        return self._unless_refused(self.overlay.undo_refusal or self.session.undo())

    def request_hint(self, seat: int) -> Future[Action]:
        """The overlay's suggestion, or else the strongest bot's."""
        if (action := self.overlay.hint()) is None:
            return self.session.request_hint(seat)
        answer = Future[Action]()
        answer.set_result(action)
        return answer

    def name_of(self, seat: int) -> Text:
        return self.session.seats[seat].shown_name

    @property
    def decor(self) -> Decor:
        """People who share a screen get the first one's choice, so that it does not change every turn."""
        own = self.session.my_seats
        profile = self.window.profiles.value.peek(self._profile_name(min(own))) if own else Profile()
        return self.overlay.decor or Decor(profile.table, profile.back)

    def profile_of(self, seat: int) -> Profile:
        return self.window.profiles.value.seated(self._profile_name(seat))

    def _profile_name(self, seat: int) -> str:
        """Of a person at this screen, whose seat may have a number added to tell them from a namesake."""
        name, asked = self.session.seats[seat].name, self.window.settings.name
        others = [each.name for at, each in enumerate(self.session.seats) if at not in self.session.my_seats]
        return asked if asked and name == fit_name(asked, seat, others) else name

    @property
    def looks(self) -> list[Look]:
        return self.overlay.looks(looks_of(self.session.seats))

    def look_of(self, seat: int) -> Look:
        return self.looks[seat]

    def open_menu(self) -> None:
        self.pad_seats.open_to_all()
        items = self.overlay.menu_items(self.menu_items()) + self._lan.menu_items()
        if self.brought:
            items.append(MenuItem(KEEP, "save", self.offer_to_keep))
        if result := self.latest.result:
            items.append(MenuItem(msg("Result"), "cup", partial(self._show_result, result)))
        if result and self.offline and (path := self.session.autosave.path):
            items.append(MenuItem(msg("Watch it again"), "eye", partial(watch_replay, self.window, path)))
        leave = partial(self._ask_to_leave, self.leave)
        if result or not self.overlay.counts:
            leave = partial(leave_finished_match, self.window, self.session, self.leave)
        title = msg("Paused") if self.offline else msg("Menu")
        self.window.push(MatchMenu(self.window, title, items, leave, self.session.autosave))

    def _ask_to_leave(self, leaving: Callback) -> None:
        if self._leave_question:
            self._leave_question.close()  # the window's cross can be pressed while it is open
        phones = effect_of_leaving(TableSnapshot.of(self.session))
        others = [] if self.offline else [phones or msg("The others will play on without you.")]
        text = joined(" ", [self._where_it_is_saved(), *others])
        answers = [Answer(msg("Leave"), leaving), Answer(msg("Stay"))]
        self._leave_question = MessageDialog(self.window, msg("Leave this match?"), text, answers)
        self.window.push(self._leave_question)

    def _where_it_is_saved(self) -> Text:
        if not (path := self.session.autosave.path):
            return self.session.autosave.problem or msg("It is not saved.")
        if save_folder.holds(path):
            return msg("It is saved. Continue it from the main menu.")
        return msg("It is saved in {path}.", path=path)

    # The screen

    def back(self) -> None:
        self.open_menu()

    def delays_quit(self, quitting: Callback) -> bool:
        if at_risk := bool(self.session.autosave.problem) and not self.latest.result:
            self._ask_to_leave(quitting)
        return at_risk

    def leave(self) -> None:
        if self.overlay.counts:
            super().leave()
        else:
            self.close()  # back to the list of lessons or of matches

    def draw(self, ui: Ui) -> None:
        self.overlay.draw(ui, self.draw_match)

    def handle(self, event: pygame.Event) -> bool:
        return self.overlay.handle(event) or self.handle_match(event)

    def takes_pad(self, event: pygame.Event) -> bool:
        return self.pad_seats.takes(event)

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        prompts = [Prompt.of(msg("Menu"), Input.START) if each == BACK else each for each in usual]
        return self.overlay.pad_prompts(prompts)

    def pad_unplugged(self, pad: Gamepad) -> None:
        self.pad_seats.unplugged(pad)

    def update(self, seconds: float) -> None:
        self.pad_seats.update()
        self.overlay.update(seconds, self.update_match)

    def update_match(self, seconds: float) -> None:
        super().update(seconds)
        if not self.session.started or self.session.table.setup is not self._setup:
            self.hand_over()
            return
        if self.paused:
            return
        if self.session.updates.backlog > _SKIP_BACKLOG:
            self.skip_ahead(keep=1)
        if self._script:
            # On the LAN the host's screen sets the pace, so one that has fallen behind must go faster.
            hurry = max(1, self.session.updates.backlog / 2)
            self._advance(seconds * self.window.settings.speed * hurry)
        if not self._script:
            self.take_update()
        # A phone does not wait for this screen, and its player looks up to see their move.
        while self.hurries_for_phones and self.session.updates.holds_move_of(self.phone_seats):
            with self.window.muted():
                self.finish_animation()
            self.take_update()

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        before, self.unseen = self.unseen, True
        with self.window.muted():
            yield
        self.unseen = before

    def skip_ahead(self, keep: int = 0) -> None:
        """Go through the waiting updates unseen and unheard, as after joining in mid-match."""
        with self.unwatched():
            while self.session.updates.backlog > keep:
                self.take_update()
            self.finish_animation()

    def _recall(self, present: Update[View]) -> Script:
        """Open a match under way by going through its last moves unseen, so that the log has them."""
        with self.unwatched():
            for update in self.session.updates.recap(present.entries):
                self.latest = update
                for _ in self.perform(update):
                    pass
        self.latest = present
        yield 0

    def take_update(self) -> None:
        if update := self.session.next_update():
            if self._result_screen and not update.result:
                self._result_screen.close()
                self._result_screen = None
            self.latest = update
            self.animate(self.perform(update))
        elif self.latest.result and not self._result_screen and self.overlay.counts:
            self._conclude(self.latest.result)

    def _advance(self, seconds: float) -> None:
        self.redraw()
        self._elapsed += seconds
        while self._script and self._elapsed >= self._step_seconds:
            self._elapsed -= self._step_seconds
            step = next(self._script, None)
            if step is None:
                self.finish_animation()
            else:
                self._step_seconds = step

    def _conclude(self, result: Result) -> None:
        mine = self.session.my_seats
        if not self.latest.afresh:  # not a finished match that was merely opened again
            for seat in mine:
                self.profile_of(seat).note_match(self.session.game.name, won=seat in result.winners)
            self.window.profiles.save()
        self.window.sounds.play("win" if set(result.winners) & set(mine) or not mine else "lose")
        self._show_result(result, asked=False)

    def _show_result(self, result: Result, *, asked: bool = True) -> None:
        for menu in [screen for screen in self.window.screens if isinstance(screen, MatchMenu)]:
            menu.close()  # on the LAN a match can end under it
        self._result_screen = self.overlay.result_screen(result, self.result_screen)
        show = self.window.push if asked or self.offline else self.window.pop_up
        show(self._result_screen)

    def _unless_refused(self, refusal: Text | None) -> bool:
        if refusal:
            self.window.sounds.play("refuse")
            self.window.toast(refusal)
            self.window.voice.guide(refusal)
        return refusal is None


AnyMatchScreen = MatchScreen[Any, Any]
