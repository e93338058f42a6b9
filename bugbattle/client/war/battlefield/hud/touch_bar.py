"""What a finger has in place of Shift and the right button, and the advice that speaks of taps."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.engine.messages import Text, msg


def draw(ui: Ui, room: Box, aim: Aim, cancel: Callback) -> None:
    """They stand on the side away from the bug, so that they cover none of its moves."""
    bug_is_left = 2 * aim.bug.x < aim.rules.setup.map.size[0]
    bar = room.place(380, 52, 1 if bug_is_left else 0, 1)
    waypoint, back = bar.columns(2, 8)
    ui.keep_clear(bar)
    ui.button(
        msg("Waypoint"),
        waypoint,
        aim.toggle_waypoint,
        primary=aim.waypoint_next,
        default=False,
        icon="flag",
        tip=msg("The next spot that you pick is one to pass on the way."),
        size=19,
    )
    label, icon = (msg("One back"), "undo") if aim.waypoints else (msg("Let go"), "cross")
    ui.button(label, back, cancel, id="Let go", icon=icon, size=19)


def advice(battle_input: BattleInput, *, measuring: bool, pinging: bool) -> Text:
    """Empty where the advice for a mouse holds for a finger too."""
    if pinging:
        return msg("Tap the spot that your allies should see, or the pin button again.")
    if measuring:
        return msg("Drag across the table to measure. Tap the ruler button to put it away.")
    if battle_input.aim:
        return msg("Tap a spot or an enemy to see the move. Tap there again to make it.")
    if battle_input.ready_bugs() and not battle_input.at_bases:
        return msg("Tap a glowing bug to see where it can go. Two fingers pan and zoom.")
    return ""
