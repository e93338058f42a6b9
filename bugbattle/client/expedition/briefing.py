"""The dialog before a stop: what happens there, and what its stars are for."""

from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.expedition.pictures import ICONS, draw_aims, draw_gift, draw_rival
from bugbattle.client.expedition.visit import Visit
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, GLOW, INK, PAPER, TINTS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, content, in_turn, msg_in
from bugbattle.expedition.attempt import aims

_PLAY = "Play"  # untranslated: an id
_ROW = 46


class Briefing(Dialog):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window)
        self._visit = visit

    @property
    def narration(self) -> Text:
        return in_turn(self._words, aims(self._visit.stop)[0])

    @property
    def _words(self) -> Text:
        return content(self._visit.stop.say or self._visit.region.rival.hello)

    def draw(self, ui: Ui) -> None:
        stop, profile = self._visit.stop, self._visit.profile
        button, body = self.frame(ui, content(stop.title), 800, 372).cut_bottom(76, gap=18)
        picture, body = body.cut_left(body.h, gap=24)
        ui.rounded(picture, PAPER, 20)
        self._draw_picture(ui, picture, f"species:{stop.gift}" in profile.earned)
        goals, words = body.cut_bottom(len(aims(stop)) * _ROW)
        ui.paragraph(self._words, words, 25, down=0.3)
        draw_aims(ui, goals, stop, self._visit.stars_so_far)
        label, start = msg_in("start a match", "Play"), lambda: self.close_and(self._visit.start)
        ui.button(label, button.place(300, button.h), start, primary=True, icon="play", size=34, id=_PLAY)
        point_at(ui, _PLAY, 0.85)

    def _draw_picture(self, ui: Ui, box: Box, has_gift: bool) -> None:
        stop, region = self._visit.stop, self._visit.region
        ui.art("scene/rays", box, CREAM if has_gift else GLOW)
        if stop.kind == "rival":
            draw_rival(ui, region, box.inset(14))
        elif stop.gift:
            draw_gift(ui, f"species:{stop.gift}", box.inset(40), earned=has_gift)
            ui.disc(box.at(0.16, 0.16), 62, CREAM, INK)
            ui.icon(ICONS[stop.kind], box.at(0.16, 0.16), 38)
            if not has_gift:
                ui.art("expedition/gift", Box.around(box.at(0.82, 0.82), 76))
        else:
            tint = TINTS[region.color]
            ui.disc(box.center, 170, tint.main, INK, 3)
            ui.icon(ICONS[stop.kind], box.center, 104, tint.lettering)
