"""The dialogs after a stop: its stars, and then each gift."""

import math
from collections.abc import Sequence, Set
from typing import NamedTuple

from bugbattle.client.cards.guide import read_guide
from bugbattle.client.common.people.seating import Look
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.expedition.pictures import draw_aims, draw_gift, draw_rival, draw_star
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import GLOW, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.celebration import Celebration
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, capitalized, content, english, in_turn, msg
from bugbattle.expedition.attempt import aims
from bugbattle.expedition.journey import STARS, WON
from bugbattle.expedition.regions import Stop, daily_stop, region_of, regions, stops

_GO_ON, _AGAIN = msg("Go on"), msg("Try again")
_STAR_SECONDS = 0.45


class Outcome(NamedTuple):
    stop: Stop
    stars: Set[int]  # of this try
    gifts: Sequence[str]  # that are new
    may_go_on: bool


class StopResult(Celebration):
    def __init__(self, window: Window, outcome: Outcome, look: Look, again: Callback) -> None:
        super().__init__(window)
        self.outcome, self._look, self._again = outcome, look, again
        self._won, self._rival = WON in outcome.stars, region_of(outcome.stop).rival
        self._stars_shown, self._seconds = 0, 0.0
        window.sounds.play("win" if self._won else "lose")
        if self._won:
            self.throw_confetti()

    @property
    def narration(self) -> Text:
        return in_turn(self._headline, self._remark)

    @property
    def _headline(self) -> Text:
        return (
            msg("You did it!")
            if self._won
            else msg("Well played!")
            if self.outcome.stars
            else msg("Good try!")
        )

    @property
    def _remark(self) -> Text:
        if self.outcome.stop.kind == "rival" and (self._won or not self.outcome.may_go_on):
            return content(self._rival.lost if self._won else self._rival.won)
        if self._won and self.outcome.stop is daily_stop():
            return msg("Tomorrow there is a new one.")
        if self._won:
            return (
                msg("All three stars!")
                if len(self.outcome.stars) == len(STARS)
                else msg("You can come back for more stars.")
            )
        if self.outcome.may_go_on:
            return msg("You may go on, and come back to win this one later.")
        return msg("Have another go. Every try helps!")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seconds += seconds
        if self._stars_shown < min(len(self.outcome.stars), int(self._seconds / _STAR_SECONDS)):
            self._stars_shown += 1
            self.window.sounds.play("star")
            self.redraw()

    def draw(self, ui: Ui) -> None:
        stop = self.outcome.stop
        panel = ui.box.place(720, 430 + 46 * len(aims(stop))).moved(0, 50)
        self.draw_frame(ui, panel, panel.center[0], [self._look], crowned=self._won)
        headline, body = panel.inset(36, 26).cut_top(56)[1].cut_top(58)
        stars, body = body.cut_top(110)
        remark, body = body.cut_top(64)
        buttons, goals = body.cut_bottom(70, gap=16)
        ui.text(self._headline, headline, 46, weight=Weight.BLACK, align="center")
        self._draw_stars(ui, stars)
        ui.paragraph(self._remark, remark, 22, QUIET, align="center", down=0.3)
        draw_aims(ui, goals.place(520, goals.h), stop, self.outcome.stars)
        if stop.kind == "rival":
            draw_rival(
                ui,
                region_of(stop),
                Box(panel.right - 206, panel.y + 14, 196, 196),
                "sad" if self._won else "glad",
            )
        again, onward = buttons.place(580, buttons.h).columns(2, 16)
        goes_on = self.outcome.may_go_on
        ui.button(_AGAIN, again, self._try_again, primary=not goes_on, icon="again")
        ui.button(
            _GO_ON if goes_on else msg("Map"),
            onward,
            self.back,
            primary=goes_on,
            icon="play" if goes_on else "map",
        )
        point_at(ui, english(_GO_ON if goes_on else _AGAIN), 0.85)

    def _draw_stars(self, ui: Ui, box: Box) -> None:
        for star in STARS:
            center, is_lit = (
                box.at(0.5 + (star - 1) * 0.17, 0.52 - 0.08 * (star == 1)),
                star < self._stars_shown,
            )
            pop = math.sin(math.pi * ui.age(star, 0.3) / 0.3) if is_lit else 0
            draw_star(ui, center, round(96 + 30 * pop), earned=is_lit)

    def back(self) -> None:
        self.close_and(show_gifts, self.window, self.outcome.gifts, self._end)

    def _end(self) -> None:
        if self._won and self.outcome.stop is stops()[-1]:
            self.window.push(Finale(self.window, self._look))

    def _try_again(self) -> None:
        self.close_and(show_gifts, self.window, self.outcome.gifts, self._again)


class Finale(Celebration):
    """All the rivals cheer, once the last of them is beaten."""

    _HEADLINE = msg("You have crossed the whole garden!")
    _MORE = msg("There are still stars and bugs to find, a new puzzle every day, and the endless chain.")

    def __init__(self, window: Window, look: Look) -> None:
        super().__init__(window)
        self._look = look
        window.sounds.play("win")
        self.throw_confetti()

    @property
    def narration(self) -> Text:
        return in_turn(self._HEADLINE, self._MORE)

    def draw(self, ui: Ui) -> None:
        panel = ui.box.place(1120, 540).moved(0, 50)
        self.draw_frame(ui, panel, panel.center[0], [self._look])
        headline, body = panel.inset(30, 26).cut_top(60)[1].cut_top(64)
        rivals, body = body.cut_top(210, gap=8)
        button, words = body.cut_bottom(70)
        ui.text(self._HEADLINE, headline, 46, weight=Weight.BLACK, align="center")
        dance = ui.age("dance", 2 * math.tau)
        for index, (region, cell) in enumerate(zip(regions(), rivals.columns(len(regions())), strict=True)):
            draw_rival(
                ui, region, cell.moved(0, 14 - 20 * abs(math.sin(dance * (2 + index % 3 / 2)))), "glad"
            )
        ui.paragraph(self._MORE, words, 22, QUIET, align="center", down=0.3)
        ui.button(_GO_ON, button.place(282, button.h), self.close, primary=True, icon="play")
        point_at(ui, english(_GO_ON), 0.85)


def show_gifts(window: Window, gifts: Sequence[str], then: Callback = lambda: None) -> None:
    if gifts:
        window.push(GiftDialog(window, gifts[0], lambda: show_gifts(window, gifts[1:], then)))
    else:
        then()


def about(gift: str) -> tuple[Text, Text]:
    """Its name, and a sentence."""
    kind, _, id_ = gift.partition(":")
    if kind == "species":
        return capitalized(content(id_)), read_guide()[id_].fact
    name = msg("A new card back") if kind == "back" else msg("A new table")
    return name, msg("You can pick it in your album.")


class GiftDialog(Dialog):
    def __init__(self, window: Window, gift: str, then: Callback) -> None:
        super().__init__(window)
        self.gift, self._then = gift, then
        self._name, self._words = about(gift)
        window.sounds.play("gift")

    @property
    def narration(self) -> Text:
        return in_turn(msg("Look what you found!"), self._name, self._words)

    def draw(self, ui: Ui) -> None:
        button, body = self.frame(ui, msg("Look what you found!"), 860, 400, closable=False).cut_bottom(
            70, gap=18
        )
        picture, words = body.cut_left(400, gap=26)
        ui.rounded(picture, PAPER, 20)
        ui.art("scene/rays", picture, GLOW)
        if (age := ui.age("opening", 0.6)) < 0.6:
            ui.art("expedition/gift", Box.around(picture.center, 200).moved(8 * math.sin(age * 40), 0))
        else:
            draw_gift(ui, self.gift, picture.inset(22))
        name, words = words.cut_top(64)
        ui.text(self._name, name, 40, weight=Weight.BLACK)
        ui.paragraph(self._words, words, 23)
        ui.button(_GO_ON, button.place(282, button.h, 0.8), self.back, primary=True, icon="play")
        point_at(ui, english(_GO_ON), 0.85)

    def back(self) -> None:
        self.close_and(self._then)
