"""The actions whose keys a player can change, grouped by the game in which they are used together."""

from typing import NamedTuple

from bugbattle.client.kit.input.inputs import CARDS, PILES, Digit, Input, InputAction
from bugbattle.engine.messages import Text, msg, msg_in

# Their keys never change and go to nothing else, so every screen can always be used and left.
_ESSENTIAL = (
    *(Input.CONFIRM, Input.BACK, Input.NEXT, Input.LEFT, Input.RIGHT, Input.UP, Input.DOWN),
    *(Input.FIRST, Input.LAST, Input.PAGE_UP, Input.PAGE_DOWN),
    *(Input.DELETE_BEFORE, Input.DELETE_AFTER, Input.FULL_SCREEN),
)


class KeyGroup(NamedTuple):
    """No two of its actions may share a key. An action that is in several groups has one key in all."""

    title: Text
    labels: dict[Input, Text]
    fixed: tuple[InputAction, ...] = _ESSENTIAL


_HELP: dict[Input, Text] = {Input.HELP: msg("Rules or help")}
_TURNS: dict[Input, Text] = {
    Input.END_TURN: msg("End turn"),
    Input.TAKE_BACK: msg("Undo"),
    Input.HINT: msg("Hint"),
    Input.SHOW_LOG: msg("Recent plays"),
}
_VIEW: dict[Input, Text] = {
    Input.ZOOM_IN: msg("Zoom in"),
    Input.ZOOM_OUT: msg("Zoom out"),
    Input.FIT_MAP: msg("Whole table"),
    Input.FLAT_VIEW: msg("From above"),
}

GROUPS = (
    KeyGroup(
        msg_in("keys of", "Cards"),  # and of the endless chain
        {
            Input.DRAW_CARD: msg("Draw, take or swap"),
            **_TURNS,
            Input.SORT_HAND: msg_in("card game", "Sort"),
            Input.SHOW_RULES: msg("Rules"),
        },
        (*_ESSENTIAL, *map(Digit, range(10))),
    ),
    KeyGroup(
        msg_in("keys of", "Swarm"),
        {
            **{card: msg("Pick card {number}", number=number) for number, card in enumerate(CARDS, 1)},
            **{pile: msg("Throw on pile {number}", number=number) for number, pile in enumerate(PILES, 1)},
            **_HELP,
        },
    ),
    KeyGroup(
        msg_in("keys of", "War of Bugs"),
        {
            **_TURNS,
            Input.YES: msg("Fight at a bump"),
            Input.NO: msg("No fight at a bump"),
            Input.SKIP: msg("Skip"),
            Input.PAN_UP: msg("Look up"),
            Input.PAN_LEFT: msg("Look left"),
            Input.PAN_DOWN: msg("Look down"),
            Input.PAN_RIGHT: msg("Look right"),
            **_VIEW,
            Input.THREATS: msg("Enemies’ range"),
            Input.RULER: msg("Ruler"),
            Input.PING: msg("Ping"),
            Input.WATCH_AGAIN: msg("Watch again"),
            **_HELP,
        },
    ),
    KeyGroup(
        msg_in("keys of", "Map editor"),
        {
            Input.SELECT_TOOL: msg_in("editor tool", "Select"),
            Input.BLOCK_TOOL: msg_in("editor tool", "Block"),
            Input.OVAL_TOOL: msg_in("editor tool", "Oval"),
            Input.OUTLINE_TOOL: msg_in("editor tool", "Outline"),
            Input.HOLE_TOOL: msg_in("editor tool", "Hole"),
            Input.START_TOOL: msg_in("editor tool", "Start"),
            Input.PLACE_TOOL: msg_in("editor tool", "Place"),
            Input.BASE_TOOL: msg_in("editor tool", "Base"),
            Input.MEASURE_TOOL: msg("Ruler"),
            Input.ZONE_TOOL: msg_in("editor tool", "Zone"),
            Input.TURN_LEFT: msg("Turn left"),
            Input.TURN_RIGHT: msg("Turn right"),
            Input.SNAPPING: msg("Snap to the grid"),
            Input.TEST_GAME: msg("Test game"),
            **_VIEW,
            **_HELP,
        },
    ),
)
LABELS = {action: label for group in GROUPS for action, label in group.labels.items()}
# A button's tooltip names the key of these. A digit or Backspace needs no telling.
SHORTCUTS = frozenset({*LABELS, Input.OPEN, Input.SAVE, Input.SAVE_COPY, Input.UNDO, Input.REDO})
