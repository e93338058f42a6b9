"""Paints the hands at this screen: a large one for a lone person, or a tray for each of several."""

from collections.abc import Callable
from functools import partial

from bugbattle.cards.deck import Card
from bugbattle.cards.wording import equation
from bugbattle.client.cards import faces
from bugbattle.client.cards.race import draw_count
from bugbattle.client.cards.speech import card_label
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import CARDS, InputAction, key_name
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import CREAM, INK, SUN, WHITE, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.swarm.layout import HandLayout
from bugbattle.client.swarm.player import Advice, SwarmPlayer
from bugbattle.client.swarm.scene import Pause, SwarmScene
from bugbattle.engine.messages import Text, joined
from bugbattle.swarm.model import RUN_LENGTH

_CURSOR_RISE = 4  # more would take its arrow under the advice


class HandPainter:
    """One frame's view of one hand."""

    def __init__(
        self, ui: Ui, scene: SwarmScene, player: SwarmPlayer, layout: HandLayout, look: Look
    ) -> None:
        self._ui, self._scene, self._player, self._layout, self._look = ui, scene, player, layout, look
        self._pause = scene.pauses.get(player.seat)

    def draw_tray(self, advice: Advice | None) -> None:
        """In place of the plate and the line of advice that a lone player has."""
        ui, look, racer = self._ui, self._look, self._scene.view.table.racers[self._player.seat]
        assert self._layout.heading
        ui.panel(self._layout.box, mix(look.tint.dark, INK, 0.25), 18, look.tint.main)
        who, words = self._layout.heading.cut_left(204, gap=4)
        ui.rounded(who, look.tint.main, 14)
        avatar, name = who.cut_left(who.h, gap=4)
        count, name = name.cut_right(40, gap=2)
        draw_avatar(ui, look, avatar.center, avatar.h + 2)
        ui.text(look.name, name, 19, look.tint.lettering, Weight.BLACK)
        draw_count(ui, racer.cards_left, look.tint, count.center, 29)
        for _ in range(racer.run % RUN_LENGTH):
            star, words = words.cut_right(24)
            ui.art("scene/star", star.place(24, 24))
        if advice:
            sum_ = self._player.missed_sum if advice.icon == "cross" else None
            said = joined(" ", [advice.words, equation(sum_)]) if sum_ else advice.words
            ui.paragraph(said, words.inset(4, -2), 16, SUN if advice.icon else CREAM, down=0.5)
        if self._pause:
            ui.meter(self._layout.box.inset(18, 3).cut_bottom(7)[0], self._share_left(self._pause))

    def draw_advice(self, advice: Advice) -> None:
        ui, at = self._ui, self._layout.box.at(0.5, -0.01)
        colors = (SUN if advice.icon == "jump" else CREAM, INK) if advice.icon else (INK, CREAM)
        pill = ui.pill(advice.words, at, 17 if advice.icon == "search" else 18, *colors, advice.icon)
        if self._pause:
            ui.meter(Box(pill.x + 16, pill.bottom + 2, pill.w - 32, 8), self._share_left(self._pause))

    def _share_left(self, pause: Pause) -> float:
        return (pause.until - self._scene.now) / (pause.until - pause.since)

    def draw_cards(self, drop: Callable[[int, Point], object] | None, *, keys: bool) -> None:
        """With `drop`, the mouse and the keyboard play this hand. `keys` labels the cards for them."""
        ui, player, lit = self._ui, self._player, self._player.lit_slots
        for slot, card in player.cards.items():
            pose, away = self._layout.slots[slot], self._scene.away(player.seat, slot)
            if away and away.verdict is None:
                ui.rounded(pose.box, None, 12, CREAM, 2)
                continue
            control = self._control(slot, card, drop)
            active, selected = bool(drop) and ui.add(control), slot == player.selected
            ui.keep_clear(control.box)
            most = self._layout.rise if keys and not self._pause else _CURSOR_RISE
            rise = ui.tween((player.seat, slot), most if selected else most / 3 * active)
            dragged = active and ui.controls.dragging
            center = ui.controls.pointer if dragged else (pose.center[0], pose.center[1] - rise)
            shown = pose._replace(center=center).box
            if not away:
                glows = slot in lit or (selected and keys)
                light: faces.Light = "glow" if glows else "dim" if self._pause else "plain"
                face = faces.face(card, ui.px(pose.width), dots=player.tutor.coach.counts_dots)
                ui.stamp(faces.lying(face, 0, light), center)
            if self._pause and self._pause.frozen:
                ice = art.stretched("scene/ice", (ui.px(shown.w * 1.1), ui.px(shown.h * 1.18)))
                ui.stamp(ice, shown.at(0.5, 0.55))
            if keys:
                ui.focus_ring(control, 13, shown)
                below = pose.center[0], self._layout.box.bottom - 13
                draw_key(ui, CARDS[slot], pose.box.at(0.5, 0) if self._layout.heading else below)
            elif selected:
                self._draw_cursor(shown)

    def _control(self, slot: int, card: Card, drop: Callable[[int, Point], object] | None) -> Control:
        box = self._layout.cards.columns(len(self._layout.slots))[slot]
        pick = partial(setattr, self._player, "selected", slot)
        control = Control(card_id(slot), box, pick, hotkey=CARDS[slot], label=card_label(card))
        control.drop, control.default = partial(drop, slot) if drop else None, slot == self._player.selected
        return control

    def _draw_cursor(self, card: Box) -> None:
        """A frame and an arrow, which differ from the glow of a card that fits."""
        ui = self._ui
        ui.rounded(card.inset(-6), None, 17, INK, 8)
        ui.rounded(card.inset(-4.5), None, 15, WHITE, 5)
        ui.disc(card.at(0.5, 0), 26, WHITE, INK)
        ui.icon("up", card.at(0.5, 0), 17)


def card_id(slot: int) -> str:
    return f"Card {slot + 1}"  # untranslated: an id


def pile_id(pile: int) -> str:
    return f"Pile {pile + 1}"  # untranslated: an id


def draw_key(ui: Ui, action: InputAction, center: Point) -> None:
    if not ui.controls.by_touch:
        _draw_cap(ui, key_name(action), center)


@recorded
def _draw_cap(canvas: Canvas, name: Text, center: Point) -> None:
    cap = Box.around(center, max(24, canvas.measure(name, 14, Weight.BLACK) + 10), 22)
    canvas.rounded(cap, INK, 6, CREAM, 1.2)
    canvas.text(name, cap, 14, CREAM, Weight.BLACK, "center")
