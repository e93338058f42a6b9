"""The strip along the top: whose turn it is, the players, and the phase."""

from collections.abc import Sequence
from typing import Literal

from bugbattle.client.common.people.seating import draw_team_badge
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import Recording
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, QUIET, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import Text, content, joined, msg, msg_in, plural
from bugbattle.engine.teams import Teams
from bugbattle.war.rules.endings import POINTS_A_TIER, score
from bugbattle.war.rules.goals import wins_by_goals
from bugbattle.war.wording.battle import as_lines

TurnPhase = Literal["bases", "bugs", "fight"]

_PHASES: dict[TurnPhase, tuple[Text, str]] = {  # in order, with their labels and icons
    "bases": (msg_in("phase of a turn", "Bases"), "base"),
    "bugs": (msg_in("phase of a turn", "Bugs"), "bug"),
    "fight": (msg_in("phase of a turn", "Fight"), "sword"),
}
_TURN_WIDTH, _PHASES_WIDTH = 236, 290
_CHIP_WIDTH, _NAMED_CHIP = 168, 156  # the most for a player; a narrower chip has names only if all fit


class TopBar:
    def __init__(self, scene: BattleScene, battle_input: BattleInput) -> None:
        self._scene, self._battle_input = scene, battle_input
        self._recording = Recording()

    def draw(self, ui: Ui, box: Box, people: Sequence[int], *, rounds: bool, steered: bool) -> None:
        scene, battle, seats = self._scene, self._scene.battle, self._scene.rules.seats
        turn, rest = box.cut_left(_TURN_WIDTH, gap=8)
        phases, players = rest.cut_right(_PHASES_WIDTH if seats <= 3 else 190, gap=8)
        players = players._replace(w=min(players.w, _CHIP_WIDTH * seats))
        headline, names = (
            _headline(scene, self._battle_input, people),
            [*map(scene.text.name_of, range(seats))],
        )
        at_bases = self._battle_input.at_bases and not steered
        phase: TurnPhase = "fight" if battle.sharing else "bases" if at_bases else "bugs"
        begun = battle.round and not battle.ending

        def paint(canvas: Canvas) -> None:
            own = self._battle_input.builder or (begun and battle.turn.seat in people)
            round_ = _round(battle.round, scene.rules.setup.round_limit) if rounds else ""
            _draw_turn(canvas, turn, round_, headline, lit=bool(own))
            _draw_players(canvas, players, scene)
            if begun:
                _draw_phases(canvas, phases, phase)

        self._recording.draw(ui, (box, battle, scene.effect, headline, names, phase), paint)
        ui.area("Turn", turn.around_both(players))
        for seat, chip in _chips(players, scene.rules.setup.alliances).items():
            id_ = f"Player {seat + 1}"  # untranslated: a control's id
            ui.area(id_, chip, Tip(_tip(scene, seat), names[seat]) if ui.attended == id_ else None)


def _draw_turn(canvas: Canvas, box: Box, round_: Text, headline: Text, *, lit: bool) -> None:
    canvas.panel(box, SUN if lit else CREAM, box.h / 2, SUN_LIP if lit else EDGE)
    small, large = box.inset(18, 3).cut_bottom(3)[1].cut_top(16 if round_ else 0)
    canvas.text(round_, small, 13, INK, Weight.BOLD)
    canvas.text(headline, large, 21, INK, Weight.BLACK)


def _panels(box: Box, teams: Teams) -> dict[tuple[int, ...], Box]:
    """One for each team's seats, or one for all if nobody has an ally."""
    seats = len(teams.numbers)
    groups = teams.all if len(teams.all) < seats else (tuple(range(seats)),)
    gap = 10 if len(groups) <= 3 else 3
    cells = box.inset(-gap / 2, 0).shared_out([len(group) + 0.15 for group in groups])
    return {group: cell.inset(gap / 2, 0) for group, cell in zip(groups, cells, strict=True)}


def _chips(box: Box, teams: Teams) -> dict[int, Box]:
    """By seat."""
    return {
        seat: chip
        for seats, panel in _panels(box, teams).items()
        for seat, chip in zip(seats, panel.inset(6).cut_bottom(3)[1].columns(len(seats), 3), strict=True)
    }


def _draw_phases(canvas: Canvas, box: Box, phase: TurnPhase) -> None:
    """A narrow strip names only the current one."""
    canvas.panel(box, radius=box.h / 2)
    current, named = list(_PHASES).index(phase), [box.w >= _PHASES_WIDTH or name == phase for name in _PHASES]
    widths = [canvas.measure(label, 17, Weight.BLACK) + 40 for label, _ in _PHASES.values()]
    shares = [width if wide else 34 for width, wide in zip(widths, named, strict=True)]
    cells = box.inset(6).cut_bottom(3)[1].shared_out(shares)
    for index, (label, own_icon) in enumerate(_PHASES.values()):
        cell, done, now = cells[index], index < current, index == current
        if now:
            canvas.rounded(cell, SUN, cell.h / 2, INK, 2)
        icon, color, words = (
            "check" if done else own_icon,
            INK if now else QUIET,
            label if named[index] else "",
        )
        canvas.text(words, cell.inset(4, 0), 17, color, Weight.BLACK, "center", icon, GOOD if done else color)


def _draw_players(canvas: Canvas, box: Box, scene: BattleScene) -> None:
    battle = scene.battle
    names = [scene.text.name_of(seat) for seat in range(scene.rules.seats)]
    waiting = scene.rules.referee.waiting_for(battle)
    teams, story, mission = scene.rules.setup.alliances, scene.rules.setup.story, scene.rules.setup.mission
    scored = not (
        story and mission and wins_by_goals(mission, battle, story.players[0])
    )  # or points decide nothing
    for seats, panel in _panels(box, teams).items():
        canvas.panel(panel, radius=box.h / 2)
        if seats in teams.all and not battle.is_wild(seats[0]):
            draw_team_badge(canvas, scene.text.look_of(seats[0]), panel.moved(0, 2).at(0.5, 1), 22)
    for seat, chip in _chips(box, teams).items():
        tint, playing = TEAMS[seat], seat in battle.alive
        color = tint.lettering if seat in waiting else INK if playing else QUIET
        canvas.rounded(chip, tint.main if seat in waiting else PAPER, chip.h / 2)
        symbol, words = chip.cut_left(chip.h, gap=2)
        canvas.disc(symbol.center, chip.h - 4, tint.main if playing else QUIET, INK, 1.5)
        canvas.icon(tint.symbol if playing else "cross", symbol.center, chip.h * 0.52, tint.lettering)
        total, words = words.cut_right(7)[1].cut_right(
            min(32, words.w - 4) * (scored or not battle.round), gap=2
        )
        if chip.w >= _NAMED_CHIP - 40 * (not scored) or all(
            canvas.measure(name, 13, Weight.BLACK) < words.w for name in names
        ):
            canvas.text(names[seat], words, 16, color, Weight.BLACK)
        if not battle.round and battle.races[seat] is not None:  # its points would give its army away
            canvas.icon("check", total.place(16, 16, 1).center, 16, GOOD)
        elif playing and battle.round and scored:
            canvas.text(str(score(scene.rules.setup, battle, seat)), total, 16, color, Weight.BLACK, "right")


def _tip(scene: BattleScene, seat: int) -> Text:
    setup = scene.rules.setup
    coins, cards = setup.budget_of(seat) - setup.budget, setup.dice_of(seat) - setup.dice
    more_coins = plural("Starts with {n} extra coin.", "Starts with {n} extra coins.", coins)
    more_cards = plural("Throws {n} extra dice card.", "Throws {n} extra dice cards.", cards)
    handicaps = [more_coins if coins else "", more_cards if cards else ""]
    return as_lines([_about(scene, seat), scene.text.team_of(seat), *handicaps])


def _about(scene: BattleScene, seat: int) -> Text:
    battle, setup, index = scene.battle, scene.rules.setup, scene.battle.races[seat]
    if seat not in battle.alive:
        return msg_in("a player", "Out")
    if index is None:
        return msg_in("a player", "Choosing")
    if not battle.round:
        return msg("Ready. The armies are shown when everyone is.")
    bugs, bases, points = len(battle.army(seat)), len(battle.bases(seat)), score(setup, battle, seat)
    race = content(setup.races[index].name)
    forces = joined(" · ", [plural("{n} bug", "{n} bugs", bugs), plural("{n} base", "{n} bases", bases)])
    if setup.cake:
        return joined("\n", [joined(": ", [race, forces]), plural("{n} point", "{n} points", points)])
    scoring = plural(
        "{n} point: bugs’ prices, savings and {bonus} for each base’s star.",
        "{n} points: bugs’ prices, savings and {bonus} for each base’s star.",
        points,
        bonus=POINTS_A_TIER,
    )
    return joined("\n", [joined(": ", [race, forces]), scoring])


def _round(number: int, limit: int) -> Text:
    if not number:
        return msg("Before the battle")
    if limit:
        return msg("Round {number} of {limit}", number=number, limit=limit)
    return msg("Round {number}", number=number)


def _headline(scene: BattleScene, battle_input: BattleInput, people: Sequence[int]) -> Text:
    battle, builder = scene.battle, battle_input.builder
    if battle.ending:
        return msg("The battle is over")
    if not battle.round and not builder:
        return msg("Armies are mustering")
    seat = builder.seat if builder else battle.turn.seat
    name, alone = scene.text.name_of(seat), len(people) == 1 and seat in people
    if builder:
        return msg("Your army") if alone else msg("{name}’s army", name=name)
    if alone:
        return msg("Your turn!")
    return msg("{name}’s turn!", name=name) if seat in people else msg("{name}’s turn", name=name)
