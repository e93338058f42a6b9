"""The column beside the table: a mission's goals with their progress, or the standings of Cake."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GLOW, GOOD, INK, NOTICE, PAPER, QUIET, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield import effects
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import Text, msg, plural
from bugbattle.engine.teams import team_name
from bugbattle.war.model.missions import Goal, GoalStatus
from bugbattle.war.model.state import Setup
from bugbattle.war.rules import cake, endings
from bugbattle.war.wording import goal_words

WIDTH = 236

_MARKS = {"open": ("flag", INK), "met": ("check", GOOD), "failed": ("cross", NOTICE)}
_HEADING, _STANDING = 30, 26  # heights
_WORDS = WIDTH - 68  # the width of a goal's text


def has_content(setup: Setup) -> bool:
    return bool(setup.cake or (setup.mission and setup.mission.goals))


def draw(ui: Ui, room: Box, scene: BattleScene) -> None:
    (_draw_standings if scene.rules.setup.cake else _draw_goals)(ui, room, scene)


def _frame(ui: Ui, room: Box, title: Text, icon: str, height: float) -> Box:
    """Returns the room under the heading."""
    box = room.place(room.w, min(room.h, height + _HEADING + 24), down=0)
    ui.panel(box)
    ui.area("Goals", box)
    ui.keep_clear(box)
    heading, body = box.inset(12, 8).cut_bottom(6)[1].cut_top(_HEADING, gap=2)
    ui.text(title, heading, 19, weight=Weight.BLACK, icon=icon)
    return body


def _draw_goals(ui: Ui, room: Box, scene: BattleScene) -> None:
    setup, rows = scene.rules.setup, list[tuple[int, Goal, GoalStatus, Text, Text]]()
    for index, goal, status in scene.goals():
        rows.append(
            (
                index,
                goal,
                status,
                goal_words.task_of(setup, goal),
                goal_words.details(setup, scene.battle, index, status),
            )
        )
    rivals = scene.rivals_goals()
    for index, goal in rivals.items():
        task: Text = msg(
            "{name}: {goal}", name=scene.text.name_of(goal.seat), goal=goal_words.task_of(setup, goal)
        )
        rows.append((index, goal, "open", task, goal_words.details(setup, scene.battle, index, "open")))
    heights = [ui.height(task, _WORDS, 15) + (18 if more else 0) + 8 for *_, task, more in rows]
    body = _frame(ui, room, msg("Goals"), "flag", sum(heights))
    with ui.scrolling("Goals list", body, sum(heights)) as rest:
        for (index, goal, status, task, more), height in zip(rows, heights, strict=True):
            row, rest = rest.cut_top(height)
            if isinstance(scene.effect, effects.GoalNews) and scene.effect.goal == index:
                ui.rounded(row, GLOW, 8)
            icon, color = ("star", SUN_LIP) if goal.bonus and status == "open" else _MARKS[status]
            icon, color = ("warning", NOTICE) if index in rivals else (icon, color)
            ui.icon(icon, (row.x + 12, row.y + 14), 18, color)
            words = Box(row.x + 28, row.y + 4, _WORDS, row.h - 8)
            taken = ui.paragraph(task, words, 15, INK if status == "open" else QUIET)
            if more:
                ui.text(more, Box(words.x, taken.bottom, words.w, 18), 14, QUIET, Weight.BLACK)


def _draw_standings(ui: Ui, room: Box, scene: BattleScene) -> None:
    teams, merits = scene.rules.setup.alliances, endings.merits(scene.rules.setup, scene.battle)
    about = msg(
        "Touch a crumb to take it. It scores after each of your turns. An artefact is worth {points}.",
        points=cake.ARTEFACT_POINTS,
    )
    words_height = ui.height(about, WIDTH - 24, 15) + 6
    heights = {team: _STANDING * (len(team) + (len(team) > 1)) for team in teams.all}
    body = _frame(ui, room, msg("Hold the crumbs"), "cup", words_height + sum(heights.values()))
    words, rest = body.cut_top(words_height)
    ui.paragraph(about, words, 15, QUIET)
    for team in sorted(teams.all, key=lambda team: -merits[team[0]][0]):
        rows, rest = rest.cut_top(heights[team])
        ui.rounded(rows.inset(0, 1), PAPER, 10)
        if len(team) > 1:
            heading, rows = rows.cut_top(_STANDING)
            ui.text(team_name(teams.numbers[team[0]]), heading.inset(6, 0), 16, weight=Weight.BLACK)
            ui.text(str(merits[team[0]][0]), heading.inset(4, 0), 18, weight=Weight.BLACK, align="right")
        for seat, row in zip(team, rows.rows(len(team)), strict=True):
            # A lone player's points are scaled up against a team's, as in the result.
            points = endings.score(scene.rules.setup, scene.battle, seat) if team[1:] else merits[seat][0]
            _draw_standing(ui, row.inset(4, 0), scene, seat, points, QUIET if team[1:] else INK)


def _draw_standing(ui: Ui, row: Box, scene: BattleScene, seat: int, points: int, color: str) -> None:
    symbol, row = row.cut_left(22, gap=4)
    total, row = row.cut_right(34)
    rate, name = row.cut_right(34, gap=2)
    ui.symbol(TEAMS[seat], symbol.center, 19)
    ui.text(scene.text.name_of(seat), name, 15, INK if seat in scene.battle.alive else QUIET)
    ui.text(str(points), total, 18, color, Weight.BLACK, "right")
    if gain := cake.points_a_turn(scene.battle, seat):
        ui.text(f"+{gain}", rate, 15, GOOD, Weight.BLACK, "right")
        tip = plural("{n} point each turn", "{n} points each turn", gain)
        ui.area(f"Gain of {seat}", rate, tip)  # untranslated: a control's id
