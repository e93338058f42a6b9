"""The album: the bugs, card backs and tables that a child has earned, and the choice among them."""

from functools import partial

from bugbattle.client.common.page import Page
from bugbattle.client.expedition.pictures import draw_gift
from bugbattle.client.expedition.result import about
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, SUN, SUN_LIP, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, content, in_turn, msg, plural
from bugbattle.expedition.regions import regions, stops
from bugbattle.profiles.players import Profile

_EMPTY = msg("Win stops on the map to find bugs for your album.")
_PAGES = {
    "species": (msg("Bugs"), "bug"),
    "back": (msg("Card backs"), "cards"),
    "table": (msg("Tables"), "square"),
}


def collected(profile: Profile) -> tuple[int, int]:
    """The bugs that are in the album, and those that it has room for."""
    every = _hints("species")
    return len(profile.earned & every.keys()), len(every)


def _hints(kind: str) -> dict[str, Text]:
    """How each gift of a kind is earned."""
    if kind == "species":
        return {
            f"species:{stop.gift}": msg("Win stop {number} to find this one.", number=number)
            for number, stop in enumerate(stops(), 1)
            if stop.gift
        }
    return {
        f"{kind}:{region.id}": plural(
            "Earn {n} star to get it.", "Earn {n} stars to get it.", region.stars_for_back
        )
        if kind == "back"
        else msg("Beat {rival} to get it.", rival=content(region.rival.name))
        for region in regions()
    }


class Album(Page):
    music = "expedition"

    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window)
        self._name, self._page = name, "species"
        self._shown = next((gift for gift in _hints("species") if gift in self._profile.earned), None)

    @property
    def _profile(self) -> Profile:
        return self.window.profiles.value.of(self._name)

    @property
    def narration(self) -> Text:
        if self._page == "species":
            return msg("Here are your bugs. Press one to hear about it.") if self._shown else _EMPTY
        return msg("Pick a back for your cards.") if self._page == "back" else msg("Pick a table to play on.")

    def draw(self, ui: Ui) -> None:
        tabs, room = self.frame(ui, msg("Album")).cut_top(60, gap=12)
        for (page, (label, icon)), box in zip(
            _PAGES.items(), tabs.place(780, 60).columns(3, 14), strict=True
        ):
            turn = partial(setattr, self, "_page", page)
            ui.button(label, box, turn, icon=icon, primary=page == self._page)
        if self._page == "species":
            shelf, page_room = room.cut_left(800, gap=16)
            self._draw_bugs(ui, shelf)
            self._draw_bug(ui, page_room)
        else:
            self._draw_choices(ui, room)

    def _draw_bugs(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        for (gift, hint), cell in zip(_hints("species").items(), panel.inset(18).grid(8, 5, 8), strict=False):
            self._draw_cell(ui, cell, gift, hint, chosen=gift == self._shown)

    def _draw_choices(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        chosen = f"{self._page}:{getattr(self._profile, self._page)}"
        gifts = {f"{self._page}:": "", **_hints(self._page)}
        for (gift, hint), cell in zip(gifts.items(), panel.inset(22).grid(4, 2, 14), strict=False):
            self._draw_cell(ui, cell, gift, hint, chosen=gift == chosen)
            if gift == chosen:
                ui.disc(cell.at(0.9, 0.1), 40, GOOD, INK)
                ui.icon("check", cell.at(0.9, 0.1), 25, WHITE)

    def _draw_cell(self, ui: Ui, cell: Box, gift: str, hint: Text, *, chosen: bool) -> None:
        is_earned = gift in self._profile.earned or not hint
        control = Control(gift, cell, partial(self._pick, gift), None if is_earned else hint)
        control.tip = Tip(about(gift)[0]) if is_earned and self._page == "species" else None
        control.label = control.tip.text if control.tip else ""
        face = ui.pad(control, *((SUN, SUN_LIP) if chosen else (CREAM, EDGE)))
        draw_gift(ui, gift, face.inset(cell.w / 18 + 2), earned=is_earned)
        if not is_earned and self._page != "species":
            ui.art("expedition/padlock", Box.around(face.center, 84))

    def _pick(self, gift: str) -> None:
        kind, _, id_ = gift.partition(":")
        if kind == "species":
            self._shown = gift
            self.window.voice.say(in_turn(*about(gift)))
        else:
            chosen = {"table": self._profile.table, "back": self._profile.back, kind: id_}
            self._profile.pick_decor(**chosen)
            self.window.profiles.save()

    def _draw_bug(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        picture, body = panel.inset(22).cut_top(210, gap=8)
        if self._shown is None:
            ui.art("expedition/jar", picture)
            ui.paragraph(_EMPTY, body, 24, align="center", down=0.2)
            return
        (name, fact), species = about(self._shown), self._shown.partition(":")[2]
        ui.rounded(picture, PAPER, 18)
        draw_gift(ui, self._shown, picture.inset(8))
        heading, body = body.cut_top(50)
        button, words = body.cut_bottom(58, gap=8)
        ui.text(name, heading, 34, weight=Weight.BLACK)
        ui.paragraph(fact, words, 21)
        label = msg("Be this bug")
        refusal = msg("This is your bug now.") if self._profile.avatar == species else None
        ui.button(label, button, partial(self._become, species), icon="person", refusal=refusal)

    def _become(self, species: str) -> None:
        self._profile.pick_avatar(species)
        self.window.profiles.save()
        self.window.sounds.play("right")
