"""Pings: how a player marks a spot for their allies, and the marks that are on show."""

from dataclasses import dataclass
from typing import Protocol

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control, Controls
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.engine.messages import Text, msg
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Ping

SECONDS = 4.0  # for which a ping shows
_PAUSE = 0.5  # seconds between two pings from this screen, which keeps within a LAN table's limit on orders


@dataclass
class ShownPing:
    seat: int
    at: Point
    age: float = 0


class PingHost(Protocol):
    """What Pings needs from the screen."""

    window: Window
    session: Session
    controls: Controls

    @property
    def people(self) -> tuple[int, ...]: ...


class Pings:
    def __init__(self, host: PingHost, battle_input: BattleInput, pieces: PieceView) -> None:
        self._host, self._battle_input, self._pieces = host, battle_input, pieces
        self._map, self._teams = battle_input.rules.setup.map, battle_input.rules.setup.alliances
        self.shown: dict[int, ShownPing] = {}  # each seat's latest
        self.armed = False  # the next click on the table is a ping
        self._key_down = False
        self._pause_left = 0.0

    @property
    def seat(self) -> int | None:
        """Who would ping: a person here who has an ally, and of several the one whose turn it is."""
        able = [seat for seat in self._host.people if len(self._teams.of(seat)) > 1]
        acting = (self._battle_input.seat, self._battle_input.battle.turn.seat)
        return next((seat for seat in (*acting, *able) if seat in able), None)

    def toggle(self) -> None:
        self.armed = not self.armed

    def release_key(self) -> None:
        """For when another screen or window may have got the release."""
        self._key_down = False

    def update(self, seconds: float) -> bool:
        """Returns whether there is anything new to draw."""
        showing, self._pause_left = bool(self.shown), self._pause_left - seconds
        for mark in self.shown.values():
            mark.age += seconds
        self.shown = {seat: mark for seat, mark in self.shown.items() if mark.age < SECONDS}
        while ping := self._host.session.next_ping():
            if self._map.holds(ping.x, ping.y, (0, 0)):
                self.shown[ping.seat] = ShownPing(ping.seat, (ping.x, ping.y))
                self._host.window.sounds.play("ping")
        return showing or bool(self.shown)

    def handle(self, event: pygame.Event) -> bool:
        if inputs.triggers(event, Input.PING_CLICK):
            self._key_down = event.type == pygame.KEYDOWN
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release_key()
        elif self.armed and event.type == pygame.MOUSEBUTTONUP and inputs.triggers(event, Input.DESELECT):
            self.armed = False
            return True
        elif event.type == pygame.KEYDOWN and inputs.triggers(event, Input.PING) and self.seat is not None:
            self._send()
            return True
        return False

    def catch_clicks(self, ui: Ui) -> None:
        """While a click is a ping, cover the pieces with a control that takes it."""
        if (self.armed or self._key_down) and self.seat is not None:
            control = Control(
                "Spot to ping", self._pieces.camera.box, self._send, focusable=False, sound=None
            )
            control.coverable = control.left_only = True
            ui.add(control)

    def _target(self) -> Point:
        """What the keyboard aims at or has picked, or else the piece or the ground under the pointer."""
        controls, pieces, aim = self._host.controls, self._pieces, self._battle_input.aim
        if aim and aim.cursor:
            return aim.cursor
        if controls.by_keyboard and pieces.pointed:
            return pieces.pointed.x, pieces.pointed.y
        pointed = (card for card, box in reversed(pieces.boxes.items()) if box.holds(controls.pointer))
        target = next(pointed, None) or pieces.camera.spot_at(controls.pointer)
        return target.x, target.y

    def _send(self) -> None:
        seat, (x, y) = self.seat, map(round, self._target())
        if seat is None or self._pause_left > 0:
            return
        self._pause_left, refusal = _PAUSE, self._order(Ping(seat, x, y))
        if refusal:
            self._host.window.sounds.play("refuse")
            self._host.window.toast(refusal)
        else:
            self.armed = False

    def _order(self, ping: Ping) -> Text | None:
        if not self._map.holds(ping.x, ping.y, (0, 0)):
            return msg("Point at a spot on the table to ping it.")
        return self._host.session.order(ping)
