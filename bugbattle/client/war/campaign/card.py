"""The panel about the chosen mission, with the ways to start it."""

import functools
from collections.abc import Sequence
from functools import partial

from bugbattle.client.common.open_match import open_match
from bugbattle.client.common.people.players import player_name
from bugbattle.client.common.people.who_plays import WhoPlays
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.board import preview
from bugbattle.client.war.campaign import medals
from bugbattle.client.war.campaign.briefing import medal_tasks_of
from bugbattle.engine.content.library import MINE
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, capitalized, content, joined, msg, msg_in
from bugbattle.engine.saves import Summary
from bugbattle.session.link import Access
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, OPEN, MatchPlan, SeatRequest
from bugbattle.war.campaign import problems, solutions
from bugbattle.war.campaign.library import Listed
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.mission_map import MissionMap

ALLY = "hard"  # the bot that takes a player's seat for which there is no person


def draw_card(
    ui: Ui, window: Window, panel: Box, listed: Listed, closed: Text | None, unfinished: Summary | None
) -> None:
    """`closed` says why it cannot be played yet, and `unfinished` is the battle of it that was left."""
    mission, record = listed.mission, window.profiles.value.missions_of(player_name(window))
    ui.panel(panel)
    title, body = panel.inset(14).cut_top(34, gap=6)
    ui.text(content(mission.name), title, 24, weight=Weight.BLACK, align="center")
    picture, body = body.cut_top(150, gap=8)
    ui.rounded(picture, PAPER, 12)
    ui.stamp(preview(mission.ground, ui.rect(picture.inset(4)).size), picture.center)
    together = len(mission.players) > 1
    buttons, body = body.cut_bottom(58 + 52 * together, gap=8)
    play, others = buttons.cut_bottom(58, gap=8)
    if unfinished:  # as on the main menu, going on comes first
        above, body = body.cut_bottom(44, gap=8)
        onward, play = play, above
        resume = partial(
            open_match, window, lambda: window.routes.for_session(Session.resume(unfinished.path))
        )
        tip = msg("The battle that you left.")
        ui.button(msg("Continue"), onward, resume, primary=True, icon="play", size=24, tip=tip)
    tasks, solvable = _facts(mission, is_own=listed.id.startswith(MINE))
    listing, body = body.cut_bottom(medals.ROW * len(tasks), gap=4)
    medals.draw_medal_list(ui, listing, tasks, record.get(listed.id, ()))
    if solvable:
        mark, body = body.cut_bottom(24, gap=2)
        ui.text(msg("Solvable"), mark, 16, GOOD, Weight.BLACK, "center", "check")
    by = [msg("By {author}.", author=mission.author)] if mission.author else []
    about = closed or joined(" ", [content(mission.description), *by])
    with ui.scrolling("About", body, ui.height(about, body.w - SCROLLBAR, 17)) as room:
        ui.paragraph(about, room, 17, QUIET, align="center")

    alone = partial(start, window, listed, [SeatRequest(ALLY)] * together)
    if unfinished:
        label = msg("Play with a bot") if together else msg("Start again")
        ui.button(label, play, alone, icon="again", refusal=closed, size=19)
    else:
        label = msg("Play with a bot") if together else msg_in("start a match", "Play")
        icon = "lock" if closed else "play"
        ui.button(label, play, alone, primary=True, icon=icon, refusal=closed, id="Play", size=24)
    if together:
        here, lan = others.columns(2, 8)
        tip = msg("Play it together at this screen.")
        ui.button(
            msg("Two here"), here, partial(_ask_for_second, window, listed), refusal=closed, tip=tip, size=17
        )
        hosting = partial(start, window, listed, [SeatRequest(OPEN)] * (len(mission.players) - 1))
        tip = msg("Play it together on two computers.")
        ui.button(msg("LAN"), lan, hosting, icon="lan", refusal=closed, tip=tip, size=17)


def start(window: Window, listed: Listed, others: Sequence[SeatRequest] = ()) -> None:
    """Begin a mission with the person whose name is in the settings in its first seat."""
    name = player_name(window)
    seats = [SeatRequest(ME, name, window.profiles.value.avatar_of(name)), *others]
    plan = MatchPlan(WAR, seats, {"mission": listed.id})
    try:
        if any(seat.player == OPEN for seat in seats):
            from bugbattle.session.lan import connect  # the network is loaded only for LAN play

            session = connect.host(plan, Access(name, grows=False))
        else:
            session = Session.offline(plan, autosave=True)
    except UserError as error:
        window.push(MessageDialog(window, msg("The match cannot start"), capitalized(error.message)))
    else:
        window.push(window.routes.for_session(session))


def _ask_for_second(window: Window, listed: Listed) -> None:
    def begin(name: str) -> None:
        start(window, listed, [SeatRequest(ME, name, window.profiles.value.avatar_of(name))])

    window.push(WhoPlays(window, begin, msg("Who plays with you?"), taken=[player_name(window)]))


@functools.lru_cache(maxsize=8)
def _facts(mission: MissionMap, *, is_own: bool) -> tuple[list[Text], bool]:
    """What earns each medal, and whether a player's mission has a solution that holds."""
    return medal_tasks_of(setup_of(mission)), is_own and bool(
        solutions.current(mission)
    ) and not problems.solution_problems(mission)
