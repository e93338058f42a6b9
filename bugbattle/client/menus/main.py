"""The title screen."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Surface

from bugbattle.cards.deck import standard_deck
from bugbattle.client.cards import faces
from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.cards.progress import ProgressScreen
from bugbattle.client.common.backgrounds import draw_meadow
from bugbattle.client.common.dates import when
from bugbattle.client.common.gate import Gate
from bugbattle.client.common.players import refresh_players
from bugbattle.client.common.settings_dialog import SettingsDialog
from bugbattle.client.common.who_plays import draw_player_button
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, QUIET, SUN, TEAL, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.menus.matches import MatchList, continue_match
from bugbattle.client.menus.setup import SetupScreen
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import AnyGame
from bugbattle.engine.messages import Text, english, joined, msg, msg_in
from bugbattle.engine.saves import Summary
from bugbattle.games import CARD_GAMES, GAMES
from bugbattle.session.saving import save_folder

_COVER = (444, 236)
_DESK, _GRAIN = "#cd9859", "#b98446"


class MainMenu(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.uncovered()

    def uncovered(self) -> None:
        refresh_players(self.window)
        self._unfinished = {
            "cards": save_folder.to_continue(*CARD_GAMES, wanted=self._is_own),
            "war": save_folder.to_continue("war", wanted=self._is_own),
        }

    def _is_own(self, save: Summary) -> bool:
        """Where children share the computer, Continue must not put one in another's seat."""
        profiles, name = self.window.profiles.value, self.window.settings.name
        if not (profiles.has_learners and name):
            return True
        return any(profiles.peek(player.name) is profiles.peek(name) for player in save.players)

    def draw(self, ui: Ui) -> None:
        draw_meadow(ui)
        logo, content = ui.box.place(1000, 750).cut_top(170, gap=14)
        extras, games = content.cut_bottom(60, gap=30)
        self._draw_logo(ui, logo)
        cards, war = games.columns(2, 40)

        blurb = msg("Match colors, names and numbers, and be the first to play all your cards.")
        learn = self._draw_game(ui, cards, GAMES["cards"], blurb, _cards_cover(ui.scale))
        ui.button(msg("Learn"), learn, partial(self._open_lessons, "cards"), icon="learn")

        blurb = msg("March an army of bugs over books and mugs to seize the enemy’s artefact.")
        learn = self._draw_game(ui, war, GAMES["war"], blurb, _war_cover(ui.scale))
        campaign = partial(self._open, partial(self.window.routes.missions, ""))
        ribbon = war.inset(18).cut_top(_COVER[1])[0].inset(12).place(210, 54, down=0.08)
        ui.button(
            msg("Campaign"),
            ribbon,
            campaign,
            primary=True,
            default=False,
            icon="map",
            tip=msg("Missions and puzzles, alone or together."),
        )
        ui.button(
            msg("Learn"), learn, partial(self._open_lessons, "war"), icon="learn", id="Learn War of Bugs"
        )

        window, routes = self.window, self.window.routes
        corner = partial(self._open, routes.adults_corner)
        entries: tuple[tuple[Text, str, Callback], ...] = (
            (msg("Matches"), "log", partial(self._open, partial(MatchList, window))),
            (msg("LAN play"), "lan", partial(self._open, routes.lan_browser)),
            (msg("Editor"), "pencil", partial(routes.open_editor, None)),
            (msg("Print"), "printer", partial(self._open, routes.print_and_play)),
            (msg("Field guide"), "book", partial(self._open, partial(FieldGuide, window))),
            (msg("Progress"), "chart", partial(self._open, partial(ProgressScreen, window))),
            (msg("Adults"), "lock", partial(self._open, partial(Gate, window, corner))),
        )
        boxes = extras.inset(-116, 0).columns(len(entries), 10)
        for (label, icon, press), box in zip(entries, boxes, strict=True):
            ui.button(label, box, press, icon=icon, size=21)
        seen = [profile.seen for profile in window.profiles.value.players.values()]
        if any(seen) and not all(seen):  # only where an adult uses the corner
            ui.pill(msg("{count} new", count=seen.count(False)), boxes[-1].at(0.72, -0.08), 15, NOTICE)
        draw_player_button(ui, window, ui.box.inset(18).place(250, 76, 0, 0), self.uncovered)
        settings, quit_ = ui.box.inset(18).place(122, 56, 1, 0).columns(2, 10)
        ui.icon_button(
            msg("Settings"), "gear", settings, partial(self._open, partial(SettingsDialog, window))
        )
        ui.icon_button(msg("Quit"), "exit", quit_, self.window.quit)

    def back(self) -> None:
        """There is nothing behind the title screen, and one Escape too many should not end the program."""

    def _draw_logo(self, ui: Ui, box: Box) -> None:
        ui.title(msg("Bug Battle"), box.at(0.5, 0.5), 96, SUN)
        ui.art("species/butterfly", Box.around(box.at(0.19, 0.5), 112), TINTS["blue"])
        ui.art("species/bee", Box.around(box.at(0.81, 0.5), 112), TINTS["yellow"])

    def _draw_game(self, ui: Ui, box: Box, game: AnyGame, blurb: Text, cover: Surface) -> Box:
        """A game's panel. Returns the room for its last button."""
        ui.panel(box, radius=26)
        picture, content = box.inset(18).cut_top(_COVER[1], gap=10)
        ui.stamp(cover, picture.center)
        heading, content = content.cut_top(48)
        buttons, words = content.cut_bottom(72, gap=8)
        ui.text(game.title, heading, 36, weight=Weight.BLACK, align="center")
        last, play = buttons.inset(4).cut_right(170, gap=12)
        set_up = partial(self._open, partial(SetupScreen, self.window, game))
        if save := self._unfinished[game.name]:
            ui.button(
                msg("Continue"),
                words.inset(4, 0).place(words.w - 8, 58, down=1),
                partial(continue_match, self.window, save),
                primary=True,
                icon="play",
                id=f"Continue {english(game.title)}",
                tip=joined(
                    ": ", [when(save.written), joined(", ", (player.name for player in save.players))]
                ),
            )
            ui.button(msg("New match"), play, set_up, icon="plus", id=f"Play {english(game.title)}")
        else:
            ui.paragraph(blurb, words.inset(10, 0), 19, QUIET, align="center")
            ui.button(
                msg_in("start a match", "Play"),
                play,
                set_up,
                primary=True,
                icon="play",
                id=f"Play {english(game.title)}",
            )
        return last

    def _open_lessons(self, game: str) -> None:
        self._open(self.window.routes.game(game).lessons)

    def _open(self, screen: Callable[[], Layer]) -> None:
        try:
            self.window.push(screen())
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("That cannot be opened"), error.message))


@cached_picture(megabytes=1)
def _cards_cover(scale: float) -> Surface:
    canvas = Canvas.blank(*_COVER, scale)
    canvas.rounded(canvas.box, TEAL, 16, INK)
    canvas.art("scene/rays", canvas.box.place(230, 230), CREAM, opacity=0.4)
    cards = {card.name: card for card in standard_deck()}
    fan = {
        -2: "green grasshopper",
        2: "gold dragonfly",
        -1: "blue butterfly",
        1: "yellow bee",
        0: "red ladybug",  # untranslated: the cards' ids
    }
    for place, name in fan.items():
        card = art.turned(faces.face(cards[name], canvas.px(122)), place * 8)
        center = canvas.box.center[0] + place * 70, canvas.box.center[1] - 8 + place * place * 5
        canvas.stamp(art.silhouette(card, canvas.px(4)), (center[0] + 2, center[1] + 4))
        canvas.stamp(card, center)
    return canvas.surface


@cached_picture(megabytes=1)
def _war_cover(scale: float) -> Surface:
    canvas = Canvas.blank(*_COVER, scale)
    canvas.rounded(canvas.box, _DESK, 16)
    for plank in canvas.box.rows(4)[1:]:
        canvas.rounded(plank._replace(h=2), _GRAIN, 1)
    for team, site, species, way in (("blue", "colony", "ant", -1), ("red", "meadow", "grasshopper", 1)):
        tint = TINTS[team]
        for name, down, size in ((f"{site}-artefact", 0.25, 84), (f"{site}-base-2", 0.74, 72)):
            canvas.art(f"sites/{name}", Box.around(canvas.box.at(0.5 + way * 0.385, down), size), tint)
        # Bugs are drawn facing left, and these two are to face each other.
        bug = pygame.transform.flip(
            art.picture(f"species/{species}", (canvas.px(132),) * 2, tint), way < 0, False
        )
        canvas.stamp(bug, canvas.box.at(0.5 + way * 0.15, 0.69))
    canvas.rounded(canvas.box, None, 16, INK)
    return canvas.surface
