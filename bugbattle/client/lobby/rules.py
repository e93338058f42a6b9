"""The lobby's panel for the game, its map and options, and the table's settings. The host may change them."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Surface

from bugbattle.cards.decks.library import name_here
from bugbattle.client.common.choices.option_rows import (
    CUSTOM,
    ROW,
    as_shown,
    draw_option,
    draw_presets,
    value_label,
)
from bugbattle.client.common.choices.ways import Way, draw_ways, values_for, way_of, with_best_way
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby.missions import MissionRow
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.war import board
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import AnyGame
from bugbattle.engine.messages import Message, content, english, msg, plural, sentence
from bugbattle.engine.options import Choice, Option, Value, numbers
from bugbattle.games import BOXED_GAMES, GAMES
from bugbattle.session.table.arrange import seats_for
from bugbattle.session.table.orders import GRACE, ReturnToLobby
from bugbattle.session.table.permissions import SEATS_CHANGED
from bugbattle.session.table.seats import Seat
from bugbattle.war.model.maps import Map
from bugbattle.war.model.state import Setup as WarSetup
from bugbattle.war.options import AUTO

_SETTINGS = (
    Option(
        "matches",
        msg("Evening"),
        msg("Each match gives points by place. After this many, whoever has most is the champion."),
        0,
        (
            Choice(0, msg("No fixed end")),
            *numbers((2, 3, 4, 5, 7, 10), lambda count: plural("{n} match", "{n} matches", count)),
        ),
    ),
    Option(
        "timer",
        msg("Turn timer"),
        msg("Whoever takes longer than this over one decision has a bot finish their turn."),
        0,
        (
            Choice(0, msg("Off")),
            *numbers((15, 30, 60, 120), lambda seconds: msg("{seconds} s", seconds=seconds)),
        ),
    ),
    Option(
        "grace",
        msg("Wait if lost"),
        msg("How long a match waits for a player who is out of reach. Then a bot keeps the seat."),
        round(GRACE),
        numbers((5, 10, 20, 60, 120, 300), lambda seconds: msg("{seconds} s", seconds=seconds)),
    ),
    Option(
        "grows",
        msg("Seats for newcomers"),
        msg("A guest who finds no open seat gets a new one, up to eight."),
        True,
    ),
    Option(
        "chat",
        msg("Chat"),
        msg("With phrases only, nobody can type."),
        "on",
        (Choice("on", msg("On")), Choice("phrases", msg("Phrases only")), Choice("off", msg("Off"))),
    ),
)


class RulesPanel(LanPanel):
    way_picked = False  # by the host, whose choice then stands
    _missions: MissionRow | None = None

    def draw(self, ui: Ui, panel: Box) -> None:
        self.refresh()
        table, game, hosting = self.table, self.snapshot.game, self.snapshot.hosting
        ui.panel(panel)
        heading, body = panel.inset(20, 16).cut_top(46, gap=8)
        way, values = way_of(game, table.options), self._values()
        is_mission = isinstance(table.setup, WarSetup) and bool(table.setup.story)
        rules = as_shown(game.options(len(table.seats)), values) if table.fresh and not is_mission else []
        if hosting and table.fresh:
            titles = {name: one.title for name, one in BOXED_GAMES.items()}
            ui.tabs(heading, "cards" if way else game.name, titles, self._change_game)
            if way:
                ways, body = body.cut_top(104, gap=10)
                draw_ways(ui, ways, len(table.seats), way, self._pick_way)
            if not is_mission:
                presets, body = body.cut_top(42, gap=6)
                draw_presets(ui, presets, game, rules, values, self._change)
        else:
            way = way if table.fresh else None
            ui.text(game.way(table.setup) or game.title, heading, 28, weight=Weight.BLACK)
            if way:
                about = ui.paragraph(way.about, body.inset(8, 0), 18, QUIET)
                body = body.cut_top(about.h, gap=8)[1]
        if isinstance(setup := table.setup, WarSetup):
            body = self._draw_battle(ui, body, setup)
        if saved_log := table.saved_log:
            note, body = body.cut_top(84, gap=6)
            text = plural(
                "This saved match goes on after {n} move. Each player gets their seat back by joining.",
                "This saved match goes on after {n} moves. Each player gets their seat back by joining.",
                len(saved_log.acts),
            )
            ui.paragraph(text, note.inset(8, 0), 19, QUIET, down=0.5)
            if hosting:
                row, body = body.cut_top(44, gap=10)
                ui.button(msg("Play something else"), row.inset(8, 0), partial(self.order, ReturnToLobby()))
        options = [_SETTINGS[0], *rules, *_SETTINGS[1:]]
        with ui.scrolling("Rules", body, len(options) * ROW) as room:
            for option, row in zip(options, room.rows(len(options)), strict=True):
                change = (
                    self._change_setting if option in _SETTINGS else partial(self._change_option, table.seats)
                )
                if hosting:
                    draw_option(ui, self.window, table.seats, option, values, row, partial(change, option))
                else:
                    _draw_value(ui, option, values.get(option.id, CUSTOM), row)

    def _draw_battle(self, ui: Ui, body: Box, setup: WarSetup) -> Box:
        """Returns the room that is left."""
        picture, body = body.cut_top(200, gap=6)
        _draw_map(ui, picture, setup.map)
        if self.snapshot.hosting and self.table.fresh:
            self._missions = self._missions or MissionRow(self.window, self.table.name_of(self.table.host))
            row, body = body.cut_top(ROW)
            self._missions.draw(ui, row, setup, self._change_mission)
        return body

    def _change_mission(self, id_: str) -> None:
        game, seats = self.snapshot.game, self.table.seats
        try:
            fixed = game.fixed_seats({"mission": id_})
            wanted = seats_for(self.table, fixed) if fixed else None
        except UserError as error:
            self.show_refusal(sentence(error.message))
            return
        usual = {option.id: option.default for option in game.options(len(wanted or seats))}
        self.show_refusal(self.session.rearrange(seats=wanted, changes=usual | {"mission": id_}))

    def _values(self) -> dict[str, Value]:
        """The table leaves out free text, and a host with an older release the options that it lacks."""
        table = self.table
        options = self.snapshot.game.options(len(table.seats))
        usual = {option.id: option.default for option in options if not option.free_text}
        if isinstance(table.setup, WarSetup) and not table.setup.armies:
            usual["armies"] = AUTO
        usual["mission"] = ""  # it has a row of its own
        chosen = usual | dict(table.options)
        if isinstance(name := chosen.get("deck"), str) and (deck := getattr(table.setup, "deck", None)):
            chosen["deck"] = name_here(name, deck)
        return {
            **chosen,
            **{setting.id: getattr(table.settings, setting.id) for setting in _SETTINGS},
            "grace": round(table.settings.grace),
        }

    def _pick_way(self, way: Way) -> None:
        self.way_picked = True
        earlier = dict(self.table.evening.rules).get(way.game.name)
        if earlier and way.game is not self.table.game and way_of(way.game, earlier) is way:
            way = way._replace(values={})  # the rules that it had come back, and not its usual ones
        self._change(values_for(way, self.table.options), way.game)

    def _change(self, values: Mapping[str, Value], game: AnyGame | None = None) -> None:
        self.show_refusal(self.session.rearrange(game, changes=values))

    def _change_game(self, name: str) -> None:
        """Swarm is a way to play cards, so that tab leads back to it if it was chosen last."""
        earlier = (GAMES[game] for game, _ in reversed(self.table.evening.rules) if game in GAMES)
        ways = (game for game in earlier if name == "cards" and way_of(game, {}))
        self._change({}, next(ways, BOXED_GAMES[name]))

    def _change_option(self, seats: Sequence[Seat], option: Option, value: Value) -> None:
        """`seats` are those that the host saw, perhaps in a dialog that was open for long."""
        self.refresh()
        if len(seats) == len(self.table.seats):
            game, values = self.session.game, self.table.options
            changes = option.changes_for(value) if value != values.get(option.id) else {}
            self._change(changes if self.way_picked else with_best_way(game, values, changes))
        else:
            self.show_refusal(SEATS_CHANGED)

    def _change_setting(self, setting: Option, value: Value) -> None:
        self.order(replace(self.table.settings, **{setting.id: value}))


def _draw_map(ui: Ui, box: Box, map_: Map) -> None:
    ui.rounded(box, PAPER, 14)
    name, picture = box.inset(8, 6).cut_bottom(24, gap=2)
    ui.stamp(_preview(map_, ui.rect(picture).size), picture.center)
    ui.text(content(map_.name), name, 17, align="center")


def _draw_value(ui: Ui, option: Option, value: Value | Message, row: Box) -> None:
    shown, label = row.inset(8, 0).cut_right(170, gap=8)
    ui.area(english(option.label), row, option.help)
    ui.text(option.label, label, 19, QUIET)
    ui.text(value_label(option, value), shown, 19, align="right")


@cached_picture(megabytes=8)
def _preview(map_: Map, size: tuple[int, int]) -> Surface:
    return board.preview(map_, size)
