"""Swarm's screen: its clock, and how the mouse, the keys and the gamepads throw cards."""

import math
from functools import partial

import pygame
from msgspec.structs import replace

from bugbattle.cards.wording import equation
from bugbattle.client.cards.coaching.explanation import draw_sum
from bugbattle.client.cards.result import HonorsResult
from bugbattle.client.cards.speech import card_label
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control, Tap
from bugbattle.client.kit.input.inputs import PILES, Input
from bugbattle.client.kit.pads.prompts import Prompt, draw_pad_button
from bugbattle.client.kit.theme import GLOW, QUIET, SUN, Weight
from bugbattle.client.kit.tips import SILENT
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.phones import PLAY_WITH_PHONES
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.board import SwarmBoard
from bugbattle.client.swarm.hands import HandPainter, card_id, draw_key, pile_id
from bugbattle.client.swarm.layout import SwarmLayout
from bugbattle.client.swarm.player import JUMPING, Advice, SwarmPlayer
from bugbattle.client.swarm.rulebook import swarm_rulebook
from bugbattle.client.swarm.scene import Cheer, SwarmScene
from bugbattle.engine.codec import digest
from bugbattle.engine.messages import Message, Text, in_turn, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update
from bugbattle.swarm.honors import honors
from bugbattle.swarm.model import HAND_SIZE, Action, Play, View
from bugbattle.swarm.rules import SwarmRules

# All in seconds.
_REPLAY_STEP = 0.45
_GO = 0.7

_DROP_MARGIN = 60
_STEPS = {Input.LEFT: -1, Input.RIGHT: 1, Input.PREVIOUS: -1, Input.NEXT: 1}

_HOW_TO_THROW = msg("Pick a card, then a pile that it matches. Or drag it there.")
_HOW_WITH_A_PAD = msg("Pick a card with left and right. Then press the button beside a pile that it matches.")


class SwarmTable(MatchScreen[View, Action]):
    music = "swarm"
    hurries_for_phones = True

    def __init__(
        self, window: Window, session: Session, overlay: "Overlay[SwarmTable] | None" = None
    ) -> None:
        super().__init__(window, session, overlay)
        self.scene = SwarmScene(window, self.rules, self.latest, self.people)
        self.players: dict[int, SwarmPlayer] = {}  # by seat
        self._count = 0  # the countdown's latest number
        self._go_until = 0.0
        self._time: float | None = None  # that the finished round took
        self._against_the_clock: Message | None = None
        self._best_time_key = digest(self.rules.setup)
        self._pads_throw = False  # or else they move the focus, as on other screens
        self._seat_people()

    def _seat_people(self) -> None:
        """On the LAN, a spectator may get a seat in mid-match."""
        self.scene.people = self.people
        self.players = {
            seat: self.players.get(seat) or SwarmPlayer(self, self.scene, seat) for seat in self.people
        }
        self.scene.known_rules = {
            seat: each.tutor.coach.understood_rules
            for seat, each in self.players.items()
            if each.tutor.is_learning
        }
        self.guided = self.alone.tutor.guided if self.alone else False

    @property
    def rules(self) -> SwarmRules:
        assert isinstance(self.latest.rules, SwarmRules)
        return self.latest.rules

    @property
    def alone(self) -> SwarmPlayer | None:
        """The person who has the screen to themselves."""
        return None if self.scene.near is None else self.players[self.scene.near]

    @property
    def at_mouse(self) -> SwarmPlayer | None:
        """Whose hand the mouse and the keyboard play."""
        return self.alone or next((self.players[seat] for seat in self._without_pad), None)

    @property
    def _without_pad(self) -> list[int]:
        return [seat for seat in self.pad_seats.without_pad if seat in self.players]

    @property
    def selected(self) -> int | None:
        return self.alone.selected if self.alone else None

    @property
    def pointed_out(self) -> Play | None:
        return self.alone.pointed_out if self.alone else None

    @property
    def _elapsed_time(self) -> float:
        """Negative during the countdown."""
        live = self.session.live
        return self._time or (live.elapsed if live and not self.latest.result else 0)

    @property
    def narration(self) -> Text:
        return self.overlay.narration(self._own_narration())

    def _own_narration(self) -> Text:
        """Only what holds for a while, since the piles change faster than a sentence is said."""
        scene, player = self.scene, self.alone
        if not player or self.latest.result:
            return ""
        racer, missed = scene.view.table.racers[player.seat], player.missed_sum
        if player.hand.last_miss:
            return in_turn(player.hand.last_miss, equation(missed) if missed else "")
        if pause := scene.pauses.get(player.seat):
            return pause.why
        if racer.jumping:
            return JUMPING
        return "" if racer.last_play else in_turn(self._how_to_throw(player), player.tutor.advice)

    def _how_to_throw(self, player: SwarmPlayer) -> Text:
        if self._has_pad(player):
            return _HOW_WITH_A_PAD
        return _HOW_TO_THROW if player is self.at_mouse else msg("Press A on a gamepad to play this hand.")

    # Time and updates

    def perform(self, update: Update[View]) -> Script:
        self._seat_people()
        for player in self.players.values():
            player.tutor.follow(update.match)
            if update.afresh or update.result:
                player.selected = player.missed_sum = None
        self.scene.show(update, animated=not self.unseen)
        if update.afresh:
            self._time = self._against_the_clock = None
        elif update.result and not self.unseen:
            self._finish(update.result)
            yield 1.8
        elif self.overlay.watching:
            yield _REPLAY_STEP

    def _finish(self, result: Result) -> None:
        live = self.session.live
        out = [seat for seat in result.winners if not result.scores[seat]]
        words = msg("{name} has finished!", name=self.name_of(out[0])) if out else msg("No more plays!")
        self.scene.cheer = Cheer(words, self.scene.now)
        self.window.sounds.play("out")
        if live and live.from_the_start and out and self.rules.seats == 1 and self.alone:
            self._time = round(live.elapsed, 1)
            times, key = self.alone.tutor.profile.best_times, self._best_time_key
            best, time = times.get(key, math.inf), clock_text(self._time)
            self._against_the_clock = (
                msg("Out of cards in {time}. That is your best time!", time=time)
                if self._time < best
                else msg("Out of cards in {time}. Your best is {best}.", time=time, best=clock_text(best))
            )
            times[key] = min(best, self._time)
            self.window.profiles.save()

    def update_match(self, seconds: float) -> None:
        scene, live = self.scene, self.session.live
        if self.paused and live:
            live.count_down_again()
            scene.notes.clear()
        if not self.paused:
            if live:
                live.advance(seconds)
            if scene.moving or (live and not self.latest.result):
                self.redraw()
            scene.advance(0 if self._count and scene.pauses else seconds)  # a pause waits for the countdown
        super().update_match(seconds)
        if self.session.settled:
            scene.give_up_unanswered()
        if self._pads_throw != self._can_throw():
            self._pads_throw = not self._pads_throw
            self.redraw()
        if self._count and self.window.pads.in_use:
            self.controls.by_keyboard = False  # a dialog has left the focus showing
        for player in self.players.values():
            player.update()
            if self._has_pad(player) and not self.latest.result:
                player.keep_a_card_picked()
        count = math.ceil(live.countdown_left) if live and not self.latest.result else 0
        if count != self._count and not self.paused:
            self._count, self._go_until = count, scene.now + _GO
            for hand in scene.hands.values():
                hand.last_play = scene.now
            self.window.sounds.play("tick" if count else "go")

    def clear_log(self) -> None:
        """Swarm keeps none."""

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem(msg("Rules"), "help", self._show_rules)]

    def result_screen(self, result: Result) -> Screen:
        result = replace(result, why=self._against_the_clock or result.why)
        headline = msg("All cards played!") if self._against_the_clock else ""
        return HonorsResult(
            self.window, self.session, result, honors(self.session.updates.past_events()), headline
        )

    def _show_rules(self) -> None:
        self.window.push(swarm_rulebook(self.window, self.rules.setup))

    # The mouse

    def _drop(self, player: SwarmPlayer, layout: SwarmLayout, slot: int, at: Point) -> None:
        """A card that is let go of away from the piles stays picked."""
        player.selected = slot
        near = [index for index, pose in enumerate(layout.piles) if pose.box.inset(-_DROP_MARGIN).holds(at)]
        if not near:
            return
        pile = min(near, key=lambda index: abs(layout.piles[index].center[0] - at[0]))
        if player.refusal(pile, slot):
            self.controls.refuse(pile_id(pile))
        else:
            player.throw(pile, slot, CardPose(at, layout.hands[player.seat].slots[slot].width))

    # Gamepads

    def _has_pad(self, player: SwarmPlayer) -> bool:
        if player is self.alone:
            return self.window.pads.in_use and self._pads_throw
        return player.seat not in self._without_pad

    def _can_throw(self) -> bool:
        """Not while a button waits to be pressed, such as the one that leads to the next lesson."""
        own = {*map(card_id, range(HAND_SIZE))}
        waiting = any(each.default and each.id not in own for each in self.controls.all.values())
        return bool(self.players) and not (waiting or self.latest.result or self.overlay.watching)

    def takes_pad(self, event: pygame.Event) -> bool:
        """Pads do not share the focus here: each has a picked card of its own."""
        if not (self.on_top and self._pads_throw) or inputs.triggers(event, Input.START):
            return super().takes_pad(event)
        seat = self.pad_seats.seat_of(event.pad)
        if player := self.alone or (None if seat is None else self.players.get(seat)):
            self.window.pads.current = event.pad
            self._play_by_pad(player, event)
        elif self._without_pad and inputs.triggers(event, Input.CONFIRM):
            self.pad_seats.sit(event.pad, self._without_pad[-1])
        return True

    def _play_by_pad(self, player: SwarmPlayer, event: pygame.Event) -> None:
        player.keep_a_card_picked()
        slot = player.selected
        pile = inputs.pick(event, dict(zip(PILES, range(len(self.scene.piles)), strict=False)))
        if way := inputs.pick(event, _STEPS):
            player.step(way)
        elif pile is None or slot is None or event.repeated or self.scene.away(player.seat, slot):
            return
        elif not player.refusal(pile, slot):
            player.throw(pile, slot)
            player.selected = slot
        elif player is self.alone:
            self.controls.refuse(pile_id(pile))
        else:
            self.window.sounds.play("refuse")  # the tray shows the pause

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        if not self._pads_throw:
            return super().pad_prompts(usual)
        throw = Prompt.of(msg("Throw it on that pile"), *PILES[: len(self.scene.piles)])
        return [Prompt.of(msg("Pick a card"), Input.LEFT), throw, Prompt.of(msg("Menu"), Input.START)]

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        board = SwarmBoard(ui, self.scene, self.looks, still=self.window.reduced_motion)
        layout, alone = board.layout, self.alone
        with_pad = [player for player in self.players.values() if self._has_pad(player)]
        board.draw_table(
            self.decor.back,
            face_down=bool(self._count or (self.paused and self.session.live and not self.latest.result)),
        )
        self.overlay.draw_marks(ui)
        if player := self.at_mouse:
            self._add_piles(ui, layout, player, keys=player not in with_pad)
        for action, pose in zip(PILES, layout.piles if with_pad else (), strict=False):
            draw_pad_button(ui, inputs.pad_buttons(action)[0], (pose.box.x - 34, pose.box.y + 28), 44)
        rules, menu = layout.tools.columns(2, 10)
        ui.icon_button(msg("Rules"), "help", rules, self._show_rules, hotkey=Input.HELP)
        ui.icon_button(msg("Menu"), "menu", menu, self.open_menu)
        if self.is_big_screen:
            ui.icon_button(PLAY_WITH_PHONES, "phone", menu.moved(0, menu.h + 10), self.invite_phones)
        if self.rules.seats == 1 and self.session.live and self.session.live.from_the_start:
            self._draw_clock(ui, layout.clock)
        if self.overlay.has_panel:
            self.overlay.draw_panel(ui, layout.side)
        self._draw_hands(ui, board, with_pad)
        ui.floating = True
        if self._count and not self.paused:
            ui.title(str(self._count), (layout.ribbon[0], layout.piles[0].center[1]), 200, SUN)
        elif self.scene.now < self._go_until and not self._count:
            ui.title(msg("Go!"), layout.ribbon, 96, SUN)
        if alone and (advice := self._advice(alone)):
            self._painter(ui, layout, alone).draw_advice(advice)
        self.draw_problem(ui)

    def _painter(self, ui: Ui, layout: SwarmLayout, player: SwarmPlayer) -> HandPainter:
        return HandPainter(ui, self.scene, player, layout.hands[player.seat], self.look_of(player.seat))

    def _advice(self, player: SwarmPlayer) -> Advice | None:
        silent = self.latest.result or self.overlay.has_panel or self.overlay.watching
        return None if silent else player.advice(self._how_to_throw(player))

    def _draw_hands(self, ui: Ui, board: SwarmBoard, with_pad: list[SwarmPlayer]) -> None:
        layout, alone, at_mouse = board.layout, self.alone, self.at_mouse
        for player in () if alone else self.players.values():
            self._painter(ui, layout, player).draw_tray(self._advice(player))
        ui.floating = True
        if alone and alone.missed_sum and not self.latest.result:
            ui.panel(layout.missed_sum)
            draw_sum(ui, layout.missed_sum.inset(7).moved(0, -2), alone.missed_sum)
        board.draw_effects()  # under the hands, which nothing may hide
        ui.floating = False
        for player in self.players.values():
            drop = partial(self._drop, player, layout) if player is at_mouse else None
            self._painter(ui, layout, player).draw_cards(drop, keys=bool(drop) and player not in with_pad)

    def _add_piles(self, ui: Ui, layout: SwarmLayout, player: SwarmPlayer, *, keys: bool) -> None:
        pointed_out = self.pointed_out
        for index, (target, pose) in enumerate(zip(layout.targets, layout.piles, strict=True)):
            throw = partial(player.throw, index, player.selected or 0)
            hotkey = PILES[index] if self._pads_throw else None  # or a pad's A could press no button
            refusal = player.refusal(index, player.selected)
            control = Control(
                pile_id(index), target, throw, refusal, SILENT, hotkey, coverable=True, sound=None
            )
            top = self.rules.cards[self.scene.piles[index].cards[-1]]
            control.tap = Tap.AT_ONCE
            control.label = "" if self._count else card_label(top)
            aimed_at = ui.add(control) and player.selected is not None and keys
            if aimed_at or (pointed_out and pointed_out.pile == index):
                ui.rounded(pose.box.inset(-5), None, 18, GLOW if aimed_at else SUN, 6)
            if keys:
                ui.focus_ring(control, 14, pose.box.inset(-4))
                draw_key(ui, PILES[index], (pose.box.x - 26, pose.box.bottom - 16))

    def _draw_clock(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        time, record = box.inset(12, 14).cut_top(64)
        ui.text(clock_text(self._elapsed_time), time, 50, weight=Weight.BLACK, align="center")
        best = self.alone.tutor.profile.best_times.get(self._best_time_key) if self.alone else None
        ui.text(
            msg("Best: {time}", time=clock_text(best)) if best else msg("No best time yet"),
            record,
            19,
            QUIET,
            align="center",
        )


def clock_text(seconds: float) -> str:
    minutes, tenths = divmod(round(max(0, seconds) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
