"""The podium on which a hand ends."""

from collections.abc import Sequence

from bugbattle.cards.model import Deal
from bugbattle.cards.rules.scoring import hand_result
from bugbattle.cards.rules.standings import Standing, hand_standings
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import INK, QUIET, TINTS, Tint, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text, joined, msg, msg_in
from bugbattle.engine.teams import team_name

_METALS = {
    1: TINTS["gold"],
    2: Tint("silver", "#f1f3f8", "#b9c0cf", "#6c7488", "star", INK),
    3: Tint("bronze", "#f3c9a0", "#cf8a4e", "#7d4a22", "star", INK),
}
_STEP_HEIGHTS = {1: 84, 2: 62, 3: 46}
_COLUMN = 112


def draw_medal(canvas: Canvas, place: int, center: Point, width: float) -> None:
    box = Box.around(center, width, width * 1.3)
    canvas.art("scene/medal", box, _METALS.get(place, TINTS["green"]))
    canvas.text(str(place), Box.around(box.at(0.5, 0.654), width), width * 0.46, INK, Weight.BLACK, "center")


def podium_box(mat: Box, seats: int) -> Box:
    return Box.around(mat.center, max(600, _COLUMN * seats + 48), 372)


def draw_podium(ui: Ui, mat: Box, scene: TableScene, looks: Sequence[Look], deal: Callback | None) -> None:
    """`deal` is given if the next dealer is at this screen."""
    standings = hand_standings(scene.table, [scene.cards_left(seat) for seat in range(len(scene.counts))])
    panel = podium_box(mat, len(standings))
    ui.floating = True
    ui.panel(panel, radius=26)
    top, stage = panel.inset(24, 16).cut_top(74, gap=4)
    if deal:
        button, top = top.cut_right(150, gap=12)
        ui.button(
            msg_in("card game", "Deal"),
            button.inset(0, 8),
            deal,
            id=control_for(Deal()),
            primary=True,
            icon="cards",
        )
    heading, detail = top.cut_top(44)
    headline, remark = _verdict(scene, looks)
    ui.text(headline, heading, 32, weight=Weight.BLACK, align="left" if deal else "center")
    ui.text(remark, detail, 18, QUIET, align="left" if deal else "center")
    in_row = [*standings[1:2], standings[0], *standings[2:]]  # the winner stands between the next two
    columns = stage.place(_COLUMN * len(in_row), stage.h).columns(len(in_row), 2)
    for standing, column in zip(in_row, columns, strict=True):
        _draw_step(ui, standing, looks[standing.seat], column)


def _draw_step(ui: Ui, standing: Standing, look: Look, column: Box) -> None:
    caption, column = column.cut_bottom(50, gap=4)
    step, above = column.cut_bottom(_STEP_HEIGHTS.get(standing.place, 34))
    metal = _METALS.get(standing.place, Tint("plain", "#f3e2bd", "#d2b784", QUIET, "star"))
    ui.rounded(step, metal.light, 8, INK, lip=metal.main)
    ui.text(
        str(standing.place), step.moved(0, -2), min(40, step.h * 0.6), weight=Weight.BLACK, align="center"
    )
    size = 88 if standing.place == 1 else 70
    avatar = above.place(size, size, down=1).moved(0, 2)
    draw_avatar(ui, look, avatar.center, size)
    if standing.place == 1:
        ui.art("scene/crown", Box.around((avatar.center[0], avatar.y - 10), 46))
    name, score = caption.rows(2)
    ui.text(look.name, name, 18, weight=Weight.BLACK, align="center")
    ui.text(standing.score, score, 16, QUIET, align="center")


def _verdict(scene: TableScene, looks: Sequence[Look]) -> tuple[Text, Text]:
    assert scene.hand_result
    table, winner, rules = scene.table, scene.hand_result.winner, scene.rules
    if winner is None:
        return msg("Nobody wins this hand"), msg("No one can go on, and it is a tie.")
    headline, hands = msg("{name} wins the hand!", name=looks[winner].name), rules.house.hands_to_win
    if scene.hand_result.blocked:
        return headline, msg("No one can go on: the fewest cards win.")
    if not table.points:
        return headline, msg("That makes {won} of {needed}.", won=table.won[winner], needed=hands)
    first = hand_result(table, rules.house, rules.teams).winners[0]
    if team := rules.teams.numbers[first]:
        headline = msg("{team} wins the hand!", team=team_name(team))
    else:
        headline = msg("{name} wins the hand!", name=looks[first].name)
    progress = msg("Hand {number} of {hands}", number=table.hand_number, hands=hands)
    return headline, joined(" · ", [progress, *team_totals(scene)])


def team_totals(scene: TableScene) -> list[Text]:
    teams = scene.rules.teams
    totals = (
        dict(sorted(zip(teams.numbers, teams.totals(scene.table.points), strict=True)))
        if scene.table.points
        else {}
    )
    return [
        msg("{team}: {points}", team=team_name(team), points=points)
        for team, points in totals.items()
        if team
    ]
