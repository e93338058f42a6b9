"""The minute of play that finds a learner's level."""

import datetime
from functools import partial

from bugbattle.cards.learning.placement import Placement
from bugbattle.client.cards import faces
from bugbattle.client.cards.speech import card_label
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Digit
from bugbattle.client.kit.theme import GOOD, PAPER, QUIET, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, in_turn, msg
from bugbattle.session.table.seats import shown_as

_SHOWN_SECONDS = 0.9  # for which the right card glows
_STUCK_SECONDS = 15  # after which a child is shown the way past a riddle
_PASS = msg("I don’t know yet")


class PlacementDialog(Dialog):
    """Closing it before its end changes nothing."""

    guided = True

    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window)
        self._name, self.placement = name, Placement()
        self._picked: int | None = None
        self._seconds = 0.0  # since the last pick
        self._is_stuck = False

    @property
    def narration(self) -> Text:
        if level := self.placement.level:
            return in_turn(msg("Well done!"), msg("Here is your level."), level.title)
        if self._is_stuck:
            return msg("If you do not know, press the question mark.")
        riddle = self.placement.riddle
        return in_turn(riddle.prompt, card_label(riddle.top)) if self._picked is None else ""

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds > _STUCK_SECONDS and not (self._is_stuck or self.placement.level):
            self._is_stuck = True
            self.redraw()
        if self._picked is not None and self._seconds > _SHOWN_SECONDS:
            self.placement.answer(self._picked)
            self._picked = None
            self._keep_level()
            self.redraw()

    def draw(self, ui: Ui) -> None:
        if level := self.placement.level:
            button, body = self.frame(ui, msg("Well done!"), 620, 220).cut_bottom(58, gap=16)
            about, title = body.cut_top(40)
            ui.text(
                msg("{name} starts at this level:", name=shown_as(self._name)),
                about,
                21,
                QUIET,
                align="center",
            )
            ui.text(level.title, title, 36, GOOD, Weight.BLACK, "center")
            ui.button(msg("Let’s go!"), button.place(260, button.h), self.close, primary=True, icon="play")
            point_at(ui, english(msg("Let’s go!")), 0.88)
            return
        riddle = self.placement.riddle
        footer, body = self.frame(ui, riddle.prompt, 1040, 420).cut_bottom(54, gap=16)
        top, choices = body.cut_left(230, gap=20)
        ui.rounded(top, PAPER, 18)
        faces.draw_card(ui, riddle.top, top.center, 190, dots=riddle.dots)
        for index, (card, cell) in enumerate(
            zip(riddle.choices, choices.columns(len(riddle.choices), 8), strict=True)
        ):
            press = partial(self._pick, index)
            control = Control(
                f"choice.{index}",
                Box.around(cell.center, 176, 256),
                press,
                hotkey=Digit(index + 1),
                sound=None,
                label=card_label(card),
            )
            rise = 12 * ui.add(control)
            light: faces.Light = (
                "plain" if self._picked is None else "glow" if index == riddle.answer else "dim"
            )
            face = faces.face(card, ui.px(172), dots=riddle.dots)
            ui.stamp(faces.lying(face, 0, light), (cell.center[0], cell.center[1] - rise))
            ui.focus_ring(control, 13)
        button, meter = footer.cut_right(240, gap=24)
        ui.meter(meter.place(meter.w, 16), self.placement.progress, SUN)
        ui.button(_PASS, button, partial(self._pick, -1), icon="help", size=20)
        if self._is_stuck:
            point_at(ui, english(_PASS), 0.14, 0.8)

    def _pick(self, index: int) -> None:
        if self._picked is None:
            self._picked, self._seconds, self._is_stuck = index, 0, False
            self.window.sounds.play("right" if index == self.placement.riddle.answer else "play")

    def _keep_level(self) -> None:
        if level := self.placement.level:
            self.window.profiles.value.of(self._name).set_level(level.id, datetime.date.today())
            self.window.profiles.save()
