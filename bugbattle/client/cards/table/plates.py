"""The players around the card table: their name plates, their cards and their tags."""

from collections.abc import Sequence

from pygame import Surface

from bugbattle.cards.wording import card_count
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.layout import TableLayout
from bugbattle.client.cards.table.podium import draw_medal
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GLOW,
    INK,
    NOTICE,
    PAPER,
    PLUM,
    QUIET,
    SUN,
    SUN_LIP,
    TEAMS,
    WHITE,
    Weight,
)
from bugbattle.engine.messages import Text, msg, msg_in, plural
from bugbattle.engine.teams import team_name

SMALL_CARD = 54
_FANNED = 12  # the most cards shown in another player's hand


class Plates:
    def __init__(
        self,
        canvas: Canvas,
        scene: TableScene,
        layout: TableLayout,
        looks: Sequence[Look],
        near: int | None,
        back: str,
    ) -> None:
        self._canvas, self._scene, self._layout, self._looks, self._near = canvas, scene, layout, looks, near
        self._back = back

    def box(self, seat: int) -> Box:
        return self._layout.plates[(seat - (self._near or 0)) % len(self._looks)]

    def draw(self, own_heading: Text, own_prompt: Text, covered: Box | None) -> None:
        """Plates that would be partly `covered` are left out."""
        canvas, scene = self._canvas, self._scene
        for seat, look in enumerate(self._looks):
            plate, place = self.box(seat), scene.place_of(seat)
            if (covered and covered.overlap(plate.inset(-20, 0))) or (scene.solo and seat != self._near):
                continue
            playing = seat == scene.table.turn.seat and not scene.hand_result and not place
            if seat != self._near and self._layout.fans:
                self._draw_fan(seat, plate)
            if playing:
                canvas.glow(plate, 22)
            canvas.panel(
                plate, GLOW if playing else PAPER if place else CREAM, 22, SUN_LIP if playing else EDGE
            )
            if seat == self._near:
                avatar = Box.around(plate.at(0.5, -0.1), 84)
                heading, words = plate.inset(9, 12).cut_top(19)[1].cut_top(34)
                prompt, tally = words.cut_top(24, gap=4)
                canvas.text(own_heading, heading, 27, weight=Weight.BLACK, align="center")
                canvas.text(own_prompt, prompt, 17, INK if playing else QUIET, Weight.BOLD, "center")
            else:
                avatar = Box.around(plate.at(0.08, 0.48), 80)
                heading, tally = plate.inset(8, 8).moved(0, -1).cut_left(58)[1].cut_top(30)
                canvas.text(look.name, heading, 23, weight=Weight.BLACK)
            draw_avatar(canvas, look._replace(team=0), avatar.center, avatar.w)
            if place:
                draw_medal(canvas, place, avatar.at(0.86, 0.72), 40)
            self._draw_tally(seat, tally)
            self._draw_tags(seat, plate, avatar)

    def _draw_tally(self, seat: int, box: Box) -> None:
        table, count = self._scene.table, self._in_hand(seat)
        has_score = self._scene.rules.house.hands_to_win > 1
        cards, score = box.cut_left(box.w * 0.55 - 4, gap=4) if has_score else (box, box)
        held = f"{count} + {table.reserve(seat)}" if table.reserve(seat) else card_count(count)
        color = NOTICE if self._scene.cards_left(seat) == 1 else INK
        self._canvas.text(
            held if count or table.reserve(seat) else msg_in("no cards left", "Out"),
            cards,
            16,
            color,
            align="center" if seat == self._near and not has_score else "left",
            icon="cards",
            icon_color=PLUM,
        )
        if not has_score:
            return
        if table.points:
            self._canvas.text(
                str(table.points[seat]), score, 16, align="center", icon="star", icon_color=SUN_LIP
            )
        else:
            # Translators: the number of hands that a player has won.
            hands = plural("{n} won", "{n} won", table.won[seat])
            self._canvas.text(hands, score, 16, icon="cup", icon_color=SUN_LIP)

    def _draw_tags(self, seat: int, plate: Box, avatar: Box) -> None:
        canvas, scene, corner = self._canvas, self._scene, (plate.right - 26, plate.y - 3)
        if seat in scene.skipped:
            canvas.disc(avatar.center, avatar.w, NOTICE, INK)
            canvas.icon("skip", avatar.center, avatar.w * 0.8, WHITE)
            canvas.pill(msg("SKIPPED"), corner, 14, NOTICE, WHITE)
        elif seat == scene.next_seat and not scene.hand_result:
            canvas.pill(msg_in("next player", "NEXT"), corner, 14, NOTICE, WHITE)
        own = seat == self._near
        if team := scene.rules.teams.numbers[seat]:
            tint, at = (
                TEAMS[team - 1],
                (plate.x + 32, plate.y - 3) if own else (avatar.center[0], avatar.y + 10),
            )
            canvas.pill(team_name(team), at, 13, tint.main, tint.lettering)
        at = (avatar.center[0], avatar.y - 8) if own else (plate.x + 118, plate.y - 5)
        if scene.cards_left(seat) == 1 and not scene.hand_result:
            canvas.pill(msg("LAST CARD"), at, 13, SUN, INK)
        elif self._looks[seat].kept:
            canvas.pill(msg("BOT PLAYS"), at, 13)

    def _in_hand(self, seat: int) -> int:
        return self._scene.counts[seat] - self._scene.effects.arriving.get(seat, 0)

    def _draw_fan(self, seat: int, plate: Box) -> None:
        canvas, count = self._canvas, self._in_hand(seat)
        if not self._scene.open_hands:
            canvas.stamp(_fan(min(count, _FANNED), canvas.scale, self._back), plate.at(0.52, 0))
            return
        hand = self._scene.hands[seat][:count]
        pitch = min(36, (plate.w - 36) / max(1, len(hand) - 1))
        for index, name in enumerate(hand):
            x = plate.center[0] + (index - (len(hand) - 1) / 2) * pitch
            canvas.stamp(faces.chip(self._scene.cards[name], canvas.px(36)), (x, plate.y - 23))


@cached_picture(megabytes=8)
def _fan(count: int, scale: float, back: str) -> Surface:
    canvas = Canvas.blank(240, 110, scale)
    for index in range(count):
        place = (index - (count - 1) / 2) * min(1, 8 / count)
        card = faces.lying(faces.back(canvas.px(SMALL_CARD), back), round(place * 5))
        canvas.stamp(card, (120 + place * 19, 51 + place * place * 0.9))
    return canvas.surface
