"""The players around the card table: their name plates, their cards and their tags."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Surface

from bugbattle.cards.wording import card_count
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.layout import TableLayout
from bugbattle.client.cards.table.podium import draw_medal
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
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


class _Plate(NamedTuple):
    """All that a plate shows."""

    box: Box
    look: Look
    own: tuple[Text, Text] | None  # the near player's heading and prompt
    playing: bool
    place: int | None
    in_hand: int
    reserve: int
    one_left: bool
    score: tuple[Text, str] | None  # with its icon
    skipped: bool
    is_next: bool
    team: int
    hand_over: bool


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
        scene = self._scene
        for seat, look in enumerate(self._looks):
            box, place = self.box(seat), scene.place_of(seat)
            if (covered and covered.overlap(box.inset(-20, 0))) or (scene.solo and seat != self._near):
                continue
            if seat != self._near and self._layout.fans:
                self._draw_fan(seat, box)
            plate = _Plate(
                box,
                look,
                own=(own_heading, own_prompt) if seat == self._near else None,
                playing=seat == scene.table.turn.seat and not scene.hand_result and not place,
                place=place,
                in_hand=self._in_hand(seat),
                reserve=scene.table.reserve(seat),
                one_left=scene.cards_left(seat) == 1,
                score=self._score(seat),
                skipped=seat in scene.skipped,
                is_next=seat == scene.next_seat,
                team=scene.rules.teams.numbers[seat],
                hand_over=bool(scene.hand_result),
            )
            _draw_plate(self._canvas, plate)

    def _score(self, seat: int) -> tuple[Text, str] | None:
        table = self._scene.table
        if self._scene.rules.house.hands_to_win <= 1:
            return None
        if table.points:
            return str(table.points[seat]), "star"
        # Translators: the number of hands that a player has won.
        return plural("{n} won", "{n} won", table.won[seat]), "cup"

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


@recorded
def _draw_plate(canvas: Canvas, plate: _Plate) -> None:
    box, playing = plate.box, plate.playing
    if playing:
        canvas.glow(box, 22)
    canvas.panel(box, GLOW if playing else PAPER if plate.place else CREAM, 22, SUN_LIP if playing else EDGE)
    if plate.own:
        avatar = Box.around(box.at(0.5, -0.1), 84)
        heading, words = box.inset(9, 12).cut_top(19)[1].cut_top(34)
        prompt, tally = words.cut_top(24, gap=4)
        canvas.text(plate.own[0], heading, 27, weight=Weight.BLACK, align="center")
        canvas.text(plate.own[1], prompt, 17, INK if playing else QUIET, Weight.BOLD, "center")
    else:
        avatar = Box.around(box.at(0.08, 0.48), 80)
        heading, tally = box.inset(8, 8).moved(0, -1).cut_left(58)[1].cut_top(30)
        canvas.text(plate.look.name, heading, 23, weight=Weight.BLACK)
    draw_avatar(canvas, plate.look._replace(team=0), avatar.center, avatar.w)
    if plate.place:
        draw_medal(canvas, plate.place, avatar.at(0.86, 0.72), 40)
    _draw_tally(canvas, plate, tally)
    _draw_tags(canvas, plate, avatar)


def _draw_tally(canvas: Canvas, plate: _Plate, box: Box) -> None:
    cards, score = box.cut_left(box.w * 0.55 - 4, gap=4) if plate.score else (box, box)
    held = f"{plate.in_hand} + {plate.reserve}" if plate.reserve else card_count(plate.in_hand)
    canvas.text(
        held if plate.in_hand or plate.reserve else msg_in("no cards left", "Out"),
        cards,
        16,
        NOTICE if plate.one_left else INK,
        align="center" if plate.own and not plate.score else "left",
        icon="cards",
        icon_color=PLUM,
    )
    if plate.score:
        words, icon = plate.score
        canvas.text(
            words, score, 16, align="center" if icon == "star" else "left", icon=icon, icon_color=SUN_LIP
        )


def _draw_tags(canvas: Canvas, plate: _Plate, avatar: Box) -> None:
    box = plate.box
    corner = box.right - 26, box.y - 3
    if plate.skipped:
        canvas.disc(avatar.center, avatar.w, NOTICE, INK)
        canvas.icon("skip", avatar.center, avatar.w * 0.8, WHITE)
        canvas.pill(msg("SKIPPED"), corner, 14, NOTICE, WHITE)
    elif plate.is_next and not plate.hand_over:
        canvas.pill(msg_in("next player", "NEXT"), corner, 14, NOTICE, WHITE)
    if plate.team:
        tint = TEAMS[plate.team - 1]
        at = (box.x + 32, box.y - 3) if plate.own else (avatar.center[0], avatar.y + 10)
        canvas.pill(team_name(plate.team), at, 13, tint.main, tint.lettering)
    at = (avatar.center[0], avatar.y - 8) if plate.own else (box.x + 118, box.y - 5)
    if plate.one_left and not plate.hand_over:
        canvas.pill(msg("LAST CARD"), at, 13, SUN, INK)
    elif plate.look.kept:
        canvas.pill(msg("BOT PLAYS"), at, 13)


@cached_picture(megabytes=8)
def _fan(count: int, scale: float, back: str) -> Surface:
    canvas = Canvas.blank(240, 110, scale)
    for index in range(count):
        place = (index - (count - 1) / 2) * min(1, 8 / count)
        card = faces.lying(faces.back(canvas.px(SMALL_CARD), back), round(place * 5))
        canvas.stamp(card, (120 + place * 19, 51 + place * place * 0.9))
    return canvas.surface
