"""The panel for a mission's sides: who plays each, and with what."""

from collections.abc import Sequence
from functools import partial, reduce

from msgspec.structs import replace

from bugbattle.client.common.people.seating import bot_title
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.war.editor import names
from bugbattle.client.war.editor.dialogs.menu import Entry, Menu, MultipleMenu
from bugbattle.client.war.editor.mission.rows import Rows, zone_entries
from bugbattle.client.war.editor.mission.script import FoldingList
from bugbattle.client.war.editor.mission.slot import Slot
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, content, msg, msg_in, plural
from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.campaign import rosters
from bugbattle.war.model.maps import Zone
from bugbattle.war.model.missions import MAX_NICKNAME, MAX_ROLL, MAX_THROWS

_PLAYERS: dict[str, Text] = {"": msg("Person"), **{level: bot_title(level) for level in LEVELS}}
_NONE = msg_in("handicap", "None")
_FIRST_THROW = 3
_THROWS = {number: str(number) for number in range(MAX_ROLL + 1)}


class SidesPanel(FoldingList):
    def draw(self, rows: Rows, root: Slot) -> None:
        mission = root.mission
        for seat in range(len(mission.sides)):
            side, is_open = root / "sides" / seat, seat == self.open
            row = rows.header(
                side.id, names.side_name(mission, seat), partial(self.toggle, seat), None, is_open=is_open
            )
            rows.ui.symbol(TEAMS[seat], (row.right - 44, row.center[1]), 22)
            if is_open:
                _draw_side(rows, side)
        rows.column.note(
            rows.ui, msg("Each start on the table is a side. With fixed throws for all, it is a puzzle.")
        )


def _draw_side(rows: Rows, side: Slot) -> None:
    role = side.value
    rows.stepper(side / "bot", msg("Played by"), _PLAYERS)
    if role.bot:
        rows.text(side / "name", msg("What it is called"), MAX_NICKNAME)
    rows.number(
        side / "team", msg("Team"), MAX_SEATS, msg_in("team", "None"), msg("Sides in one team are allies.")
    )
    wild = msg("Wild bugs have none.") if role.guards else None
    rows.toggle(side / "artefact", msg("Has an artefact"), msg("It is out when that is seized."), wild)
    rows.toggle(side / "musters", msg("Picks an army"), msg("Besides the bugs that you put down."), wild)
    if role.musters:
        rows.number(side / "extra_coins", msg("Extra coins"), zero=_NONE)
    _draw_races(rows, side)
    if role.bot:
        _draw_wild(rows, side)
    _draw_throws(rows, side)
    rows.column.row(4)


def _draw_races(rows: Rows, side: Slot) -> None:
    chosen = side.value.races

    def choose(picked: Sequence[str]) -> None:
        new = (race for race in rosters.races_on_offer(side.mission) if race.name in picked)
        with side.commands.refusing():
            mission = reduce(rosters.with_race, new, side.mission)
            side.commands.replace_map(side.changed(mission, replace(side.value, races=tuple(picked))))

    def menu() -> Menu:
        races = rosters.races_on_offer(side.mission)
        entries = [
            Entry(race.name, content(race.name), species=race.bugs[0].drawn_as) for race in races if race.bugs
        ]
        return MultipleMenu(rows.window, msg("The races that it can buy from"), entries, chosen, choose)

    shown = plural("{n} picked", "{n} picked", len(chosen)) if chosen else msg_in("race", "Any")
    rows.menu((side / "races").id, msg("Races"), content(chosen[0]) if len(chosen) == 1 else shown, menu)


def _draw_wild(rows: Rows, side: Slot) -> None:
    def choose(zone: Zone | None) -> None:
        if zone:
            side.update(guards=zone, artefact=False, musters=False)
        else:
            side.update(guards=None)

    about = msg("They keep to this zone, and own nothing.")
    entries = [
        Entry(None, msg("Not wild")),
        *(each._replace(about=about) for each in zone_entries(side.mission)),
    ]
    shown = next((entry.label for entry in entries if entry.value == side.value.guards), names.MISSING)
    menu = partial(Menu, rows.window, msg("Wild bugs"), entries, [side.value.guards], choose)
    refusal = None if side.mission.zones else msg("Draw the zone that they guard first, with the Zone tool.")
    rows.menu((side / "guards").id, msg("Wild bugs"), shown, menu, refusal)


def _draw_throws(rows: Rows, side: Slot) -> None:
    throws, ui = side / "throws", rows.ui
    tip = msg("You set its actions for each round. The last number repeats.")
    ui.toggle(
        msg("Fixed throws"),
        rows.column.row(),
        bool(throws.value),
        lambda on: throws.set((_FIRST_THROW,) * on),
        id=throws.id,
        tip=tip,
    )
    if not throws.value:
        rows.number(side / "extra_dice", msg("Extra dice"), 9, _NONE)
        return
    for index in range(len(throws.value)):
        rows.stepper(throws / index, msg("Round {number}", number=index + 1), _THROWS)
    rows.add(throws, msg("One round more"), MAX_THROWS, lambda: throws.append(throws.value[-1]))
    if len(throws.value) > 1:
        rows.button(msg("One round fewer"), partial(throws.remove, len(throws.value) - 1), icon="minus")
