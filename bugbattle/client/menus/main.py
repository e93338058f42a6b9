"""The title screen."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from bugbattle.client.cards.guide import FieldGuide
from bugbattle.client.cards.progress import ProgressScreen
from bugbattle.client.common.backgrounds import draw_meadow
from bugbattle.client.common.choices.settings_dialog import SettingsDialog
from bugbattle.client.common.dates import when
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.common.people.players import may_continue, player_name, refresh_players
from bugbattle.client.common.people.who_plays import draw_player_button, with_a_player
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.labels import columns_for
from bugbattle.client.kit.theme import NOTICE, QUIET, SUN, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.menus import covers
from bugbattle.client.menus.language import draw_language_button
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, english, joined, msg, msg_in
from bugbattle.games import CARD_GAMES
from bugbattle.session.saving import save_folder
from bugbattle.session.table.seats import shown_as

_EXPLORE, _GARDEN = "Play the Expedition", "The garden"  # untranslated: ids
_BEFORE_READING = ("colors", "letters", "counting")  # levels


class MainMenu(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.uncovered()

    def uncovered(self) -> None:
        refresh_players(self.window)
        last = partial(save_folder.to_continue, wanted=partial(may_continue, self.window), briefly=True)
        self._unfinished = {"cards": last(*CARD_GAMES), "war": last("war")}

    @property
    def _shows_the_way(self) -> bool:
        """To the Expedition: for a newcomer, and every day for a child who may not read yet."""
        profiles = self.window.profiles.value
        profile = profiles.peek(player_name(self.window))
        if profile.level in _BEFORE_READING:
            return profile.expedition.next_stop is not None
        is_new = not profiles.players or (profile.level and not profile.expedition.stars)
        return bool(is_new) and not (profile.week or any(self._unfinished.values()))

    @property
    def narration(self) -> Text:
        welcome = msg("Welcome! Press the picture of the garden, and go exploring.")
        return welcome if self._shows_the_way else ""

    def draw(self, ui: Ui) -> None:
        draw_meadow(ui)
        logo, content = ui.box.place(1232, 750).cut_top(170, gap=14)
        extras, games = content.cut_bottom(60, gap=30)
        self._draw_logo(ui, logo)
        expedition, cards, war = games.columns(3, 19)
        self._draw_expedition(ui, expedition)

        blurb = msg("Match colors, names and numbers, and be the first to play all your cards.")
        learn = self._draw_game(ui, cards, "cards", msg("Bug Battle"), blurb, covers.cards(ui.scale))
        ui.button(msg("Learn"), learn, partial(self._open_lessons, "cards"), icon="learn")

        blurb = msg("March an army of bugs over books and mugs to seize the enemy’s artefact.")
        learn = self._draw_game(ui, war, "war", msg("War of Bugs"), blurb, covers.war(ui.scale))
        campaign = partial(self._open, partial(self.window.routes.missions, ""))
        ribbon = war.inset(18).cut_top(covers.SIZE[1])[0].inset(12).place(176, 52, down=0.06)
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
            (msg("Matches"), "log", partial(self._open, routes.saved_matches)),
            (msg("LAN play"), "lan", partial(self._open, routes.lan_browser)),
            (msg("Editor"), "pencil", partial(routes.open_editor, None)),
            (msg("Print"), "printer", partial(self._open, routes.print_and_play)),
            (msg("Field guide"), "book", partial(self._open, partial(FieldGuide, window))),
            (msg("Progress"), "chart", partial(self._open, partial(ProgressScreen, window))),
            (msg("Adults"), "lock", partial(self._open, partial(Gate, window, corner))),
        )
        boxes = columns_for(ui, [label for label, _, _ in entries], extras, 21, 10)
        for (label, icon, press), box in zip(entries, boxes, strict=True):
            ui.button(label, box, press, icon=icon, size=21)
        seen = [profile.seen for profile in window.profiles.value.players.values()]
        if any(seen) and not all(seen):  # only where an adult uses the corner
            ui.pill(msg("{count} new", count=seen.count(False)), boxes[-1].at(0.72, -0.08), 15, NOTICE)
        draw_player_button(ui, window, ui.box.inset(18).place(232, 68, 0, 0), self.uncovered)
        settings, quit_ = ui.box.inset(18).place(122, 56, 1, 0).columns(2, 10)
        ui.icon_button(
            msg("Settings"), "gear", settings, partial(self._open, partial(SettingsDialog, window))
        )
        ui.icon_button(msg("Quit"), "exit", quit_, self.window.quit)
        draw_language_button(ui, window, settings.place(84, 56, 1).moved(-66, 0))
        if self._shows_the_way:
            point_at(ui, _GARDEN, 0.5, 0.5)

    def back(self) -> None:
        """There is nothing behind the title screen, and one Escape too many should not end the program."""

    def _draw_logo(self, ui: Ui, box: Box) -> None:
        ui.title(msg("Bug Battle"), box.at(0.5, 0.5), 96, SUN)
        ui.art("species/butterfly", Box.around(box.at(0.236, 0.56), 104), TINTS["blue"])
        ui.art("species/bee", Box.around(box.at(0.764, 0.56), 104), TINTS["yellow"])

    def _draw_expedition(self, ui: Ui, box: Box) -> None:
        title = msg("Expedition")
        words, play, last = _draw_panel(ui, box, title, covers.expedition(ui.scale), msg("Endless"))
        blurb = msg("Cross the garden and collect its bugs. No reading is needed.")
        ui.paragraph(blurb, words, 19, QUIET, align="center")
        window, routes = self.window, self.window.routes
        explore = partial(with_a_player, window, partial(self._open, routes.expedition))
        ui.add(
            Control(_GARDEN, box.inset(18).cut_top(covers.SIZE[1])[0], explore, focusable=False, label=title)
        )
        has_begun = bool(window.profiles.value.peek(player_name(window)).expedition.stars)
        default = not any(self._unfinished.values()) and (has_begun or self._shows_the_way)
        ui.button(msg("Explore"), play, explore, primary=True, default=default, icon="play", id=_EXPLORE)
        tip = msg("A chain for older children and adults: how far can you get?")
        ui.button(msg("Endless"), last, partial(self._open, routes.endless), icon="chain", tip=tip, size=22)

    def _draw_game(self, ui: Ui, box: Box, game: str, title: Text, blurb: Text, cover: Surface) -> Box:
        """A game's panel. Returns the room for its last button."""
        words, play, last = _draw_panel(ui, box, title, cover, msg("Learn"))
        set_up = partial(self._open, partial(self.window.routes.setup, game))
        if save := self._unfinished[game]:
            ui.button(
                msg("Continue"),
                words.place(words.w, 58, down=1),
                partial(self.window.routes.continue_match, save),
                primary=True,
                icon="play",
                id=f"Continue {english(title)}",
                tip=joined(
                    ": ",
                    [when(save.written), joined(", ", (shown_as(player.name) for player in save.players))],
                ),
            )
            ui.button(msg("New match"), play, set_up, icon="plus", size=23, id=f"Play {english(title)}")
        else:
            ui.paragraph(blurb, words, 19, QUIET, align="center")
            ui.button(
                msg_in("start a match", "Play"),
                play,
                set_up,
                primary=True,
                icon="play",
                id=f"Play {english(title)}",
            )
        return last

    def _open_lessons(self, game: str) -> None:
        self._open(self.window.routes.game(game).lessons)

    def _open(self, screen: Callable[[], Layer]) -> None:
        try:
            self.window.push(screen())
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("That cannot be opened"), error.message))


def _draw_panel(ui: Ui, box: Box, title: Text, cover: Surface, more: Text) -> tuple[Box, Box, Box]:
    """Returns the room for a few words, for the main button, and for one labelled `more`."""
    ui.panel(box, radius=26)
    picture, content = box.inset(18).cut_top(covers.SIZE[1], gap=10)
    ui.stamp(cover, picture.center)
    heading, content = content.cut_top(48)
    buttons, words = content.inset(4, 0).cut_bottom(72, gap=8)
    ui.text(title, heading, 36, weight=Weight.BLACK, align="center")
    last, play = buttons.inset(0, 4).cut_right(max(146, ui.measure(more, 22, Weight.BLACK) + 60), gap=10)
    return words, play, last
