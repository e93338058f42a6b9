"""Named input actions, and the one table that binds them to keys, mouse buttons and a gamepad's buttons.

Screens ask for an action and never name a key, so a binding changes here alone. `rebinding` puts the
player's own keys into the table, so a text must ask for a key's name each time that it is shown.
"""

import sys
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import pygame

from bugbattle.client.kit.input.layouts import stands_for
from bugbattle.client.kit.input.pad_buttons import Pad, pad_button
from bugbattle.engine.messages import Text, joined, msg, msg_in

T = TypeVar("T")

SHIFT = pygame.KMOD_SHIFT
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI  # Cmd does what Ctrl does
MODIFIER_KEYS = frozenset(
    {pygame.K_CAPSLOCK, pygame.K_NUMLOCK, pygame.K_MODE, *range(pygame.K_LCTRL, pygame.K_RGUI + 1)}
)


class Input(Enum):
    # On every screen
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    FIRST = auto()
    LAST = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    FULL_SCREEN = auto()
    HELP = auto()
    YES = auto()
    NO = auto()

    # Only on a gamepad
    START = auto()  # starts a match, pauses it, or sends what has been typed
    POINTER = auto()
    CAPITALS = auto()

    # Editing text or a map
    SUBMIT = auto()
    DELETE_BEFORE = auto()
    DELETE_AFTER = auto()
    SELECT_ALL = auto()
    COPY = auto()
    CUT = auto()
    PASTE = auto()

    # In a match
    END_TURN = auto()
    TAKE_BACK = auto()
    HINT = auto()
    PLAY_PAUSE = auto()

    # At the card table
    DRAW_CARD = auto()
    SORT_HAND = auto()
    SHOW_RULES = auto()
    SHOW_LOG = auto()

    # In Swarm
    CARD_1 = auto()
    CARD_2 = auto()
    CARD_3 = auto()
    CARD_4 = auto()
    CARD_5 = auto()
    PILE_1 = auto()
    PILE_2 = auto()
    PILE_3 = auto()
    PILE_4 = auto()

    # Looking at a map
    PAN_LEFT = auto()
    PAN_RIGHT = auto()
    PAN_UP = auto()
    PAN_DOWN = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    FIT_MAP = auto()
    FLAT_VIEW = auto()

    # On the battlefield
    AIM = auto()
    DESELECT = auto()
    WAYPOINT = auto()  # held
    RULER = auto()
    THREATS = auto()
    SKIP = auto()
    WATCH_AGAIN = auto()
    PING = auto()
    PING_CLICK = auto()  # held

    # In the map editor
    SAVE = auto()
    SAVE_COPY = auto()
    OPEN = auto()
    UNDO = auto()
    REDO = auto()
    DUPLICATE = auto()
    TEST_GAME = auto()
    DRAG_MAP = auto()  # held
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    SNAPPING = auto()
    SELECT_TOOL = auto()
    BLOCK_TOOL = auto()
    OVAL_TOOL = auto()
    OUTLINE_TOOL = auto()
    HOLE_TOOL = auto()
    START_TOOL = auto()
    PLACE_TOOL = auto()
    BASE_TOOL = auto()
    MEASURE_TOOL = auto()
    ZONE_TOOL = auto()


class Digit(NamedTuple):
    """The action of picking a numbered choice."""

    number: int


class Key(NamedTuple):
    code: int
    modifiers: tuple[int, ...] = ()  # each must be held; others may be


class Button(NamedTuple):
    number: int


InputAction = Input | Digit


def _keys(*codes: int) -> tuple[Key, ...]:
    return tuple(map(Key, codes))


def _command(code: int, *more: int) -> tuple[Key]:
    return (Key(code, (COMMAND, *more)),)


# Screens name only an action's first key, which is the same in every game. The others work too.
BINDINGS: dict[InputAction, tuple[Key | Button | Pad, ...]] = {
    Input.CONFIRM: (*_keys(pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE), Pad.A),
    Input.BACK: (*_keys(pygame.K_ESCAPE), Pad.B),
    Input.NEXT: (*_keys(pygame.K_TAB), Pad.RIGHT_SHOULDER),
    Input.PREVIOUS: (Key(pygame.K_TAB, (SHIFT,)), Pad.LEFT_SHOULDER),
    Input.LEFT: (*_keys(pygame.K_LEFT), Pad.LEFT, Pad.STICK_LEFT),
    Input.RIGHT: (*_keys(pygame.K_RIGHT), Pad.RIGHT, Pad.STICK_RIGHT),
    Input.UP: (*_keys(pygame.K_UP), Pad.UP, Pad.STICK_UP),
    Input.DOWN: (*_keys(pygame.K_DOWN), Pad.DOWN, Pad.STICK_DOWN),
    Input.FIRST: _keys(pygame.K_HOME),
    Input.LAST: _keys(pygame.K_END),
    Input.PAGE_UP: (*_keys(pygame.K_PAGEUP), Pad.LOOK_UP),
    Input.PAGE_DOWN: (*_keys(pygame.K_PAGEDOWN), Pad.LOOK_DOWN),
    Input.FULL_SCREEN: (Key(pygame.K_F11), Key(pygame.K_f, (pygame.KMOD_CTRL, pygame.KMOD_GUI))),
    Input.HELP: _keys(pygame.K_F1),
    Input.YES: (*_keys(pygame.K_y), Pad.Y),
    Input.NO: (*_keys(pygame.K_n), Pad.X),
    Input.START: (Pad.START,),
    Input.POINTER: (Pad.VIEW,),
    Input.CAPITALS: (Pad.Y,),
    **{Digit(number): _keys(pygame.K_0 + number, getattr(pygame, f"K_KP{number}")) for number in range(10)},
    Input.SUBMIT: _keys(pygame.K_RETURN, pygame.K_KP_ENTER),
    Input.DELETE_BEFORE: (*_keys(pygame.K_BACKSPACE), Pad.X),
    Input.DELETE_AFTER: _keys(pygame.K_DELETE),
    Input.SELECT_ALL: _command(pygame.K_a),
    Input.COPY: _command(pygame.K_c),
    Input.CUT: _command(pygame.K_x),
    Input.PASTE: _command(pygame.K_v),
    Input.END_TURN: (*_keys(pygame.K_e), Pad.Y),
    Input.TAKE_BACK: _keys(pygame.K_u, pygame.K_z),
    Input.HINT: _keys(pygame.K_h),
    Input.PLAY_PAUSE: (*_keys(pygame.K_SPACE), Pad.X),
    Input.DRAW_CARD: (*_keys(pygame.K_d), Pad.X),
    Input.SORT_HAND: _keys(pygame.K_s),
    Input.SHOW_RULES: _keys(pygame.K_F1, pygame.K_r),
    Input.SHOW_LOG: _keys(pygame.K_l),
    Input.CARD_1: _keys(pygame.K_1, pygame.K_KP1),
    Input.CARD_2: _keys(pygame.K_2, pygame.K_KP2),
    Input.CARD_3: _keys(pygame.K_3, pygame.K_KP3),
    Input.CARD_4: _keys(pygame.K_4, pygame.K_KP4),
    Input.CARD_5: _keys(pygame.K_5, pygame.K_KP5),
    Input.PILE_1: (*_keys(pygame.K_q), Pad.X),
    Input.PILE_2: (*_keys(pygame.K_w), Pad.A),
    Input.PILE_3: (*_keys(pygame.K_e), Pad.B),
    Input.PILE_4: (*_keys(pygame.K_r), Pad.Y),
    Input.PAN_LEFT: _keys(pygame.K_a),
    Input.PAN_RIGHT: _keys(pygame.K_d),
    Input.PAN_UP: _keys(pygame.K_w),
    Input.PAN_DOWN: _keys(pygame.K_s),
    Input.ZOOM_IN: (*_keys(pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), Pad.RIGHT_TRIGGER),
    Input.ZOOM_OUT: (*_keys(pygame.K_MINUS, pygame.K_KP_MINUS), Pad.LEFT_TRIGGER),
    Input.FIT_MAP: _keys(pygame.K_f),
    Input.FLAT_VIEW: _keys(pygame.K_c),
    Input.AIM: (Button(pygame.BUTTON_LEFT),),
    Input.DESELECT: (Button(pygame.BUTTON_RIGHT),),
    Input.WAYPOINT: (*_keys(pygame.K_LSHIFT, pygame.K_RSHIFT), Pad.X),
    Input.RULER: _keys(pygame.K_m, pygame.K_r),
    Input.THREATS: _keys(pygame.K_t),
    Input.SKIP: _keys(pygame.K_x),
    Input.WATCH_AGAIN: _keys(pygame.K_g),
    Input.PING: _keys(pygame.K_p),
    Input.PING_CLICK: _keys(pygame.K_LALT, pygame.K_RALT),
    Input.SAVE: _command(pygame.K_s),
    Input.SAVE_COPY: _command(pygame.K_s, SHIFT),
    Input.OPEN: _command(pygame.K_o),
    Input.UNDO: _command(pygame.K_z),
    Input.REDO: _command(pygame.K_y) + _command(pygame.K_z, SHIFT),
    Input.DUPLICATE: _command(pygame.K_d),
    Input.TEST_GAME: _keys(pygame.K_F5),
    Input.DRAG_MAP: _keys(pygame.K_SPACE),
    Input.TURN_LEFT: _keys(pygame.K_q),
    Input.TURN_RIGHT: _keys(pygame.K_e),
    Input.SNAPPING: _keys(pygame.K_g),
    Input.SELECT_TOOL: _keys(pygame.K_v),
    Input.BLOCK_TOOL: _keys(pygame.K_r),
    Input.OVAL_TOOL: _keys(pygame.K_o),
    Input.OUTLINE_TOOL: _keys(pygame.K_p),
    Input.HOLE_TOOL: _keys(pygame.K_h),
    Input.START_TOOL: _keys(pygame.K_s),
    Input.PLACE_TOOL: _keys(pygame.K_l),
    Input.BASE_TOOL: _keys(pygame.K_b),
    Input.MEASURE_TOOL: _keys(pygame.K_m),
    Input.ZONE_TOOL: _keys(pygame.K_n),
}

DIRECTIONS = {Input.LEFT: (-1, 0), Input.RIGHT: (1, 0), Input.UP: (0, -1), Input.DOWN: (0, 1)}
CARDS = (Input.CARD_1, Input.CARD_2, Input.CARD_3, Input.CARD_4, Input.CARD_5)
PILES = (Input.PILE_1, Input.PILE_2, Input.PILE_3, Input.PILE_4)

A = TypeVar("A", bound=InputAction)


def triggers(event: pygame.Event, *actions: InputAction) -> bool:
    """Whether the event presses or releases a key or button of one of these actions."""
    return any(_matches(event, binding) for action in actions for binding in BINDINGS[action])


def pick(event: pygame.Event, choices: Mapping[A, T]) -> T | None:
    """The choice for the event's action. If several fit, the one with the most modifiers wins."""
    fitting = [
        (len(binding.modifiers) if isinstance(binding, Key) else 0, action)
        for action in choices
        for binding in BINDINGS[action]
        if _matches(event, binding)
    ]
    return choices[max(fitting, key=lambda fit: fit[0])[1]] if fitting else None


def is_held(action: InputAction) -> bool:
    pressed = pygame.key.get_pressed()
    return any(pressed[binding.code] for binding in BINDINGS[action] if isinstance(binding, Key))


def key_name(action: InputAction) -> str:
    """What is printed on the action's first key, for help texts."""
    return next(name_of_key(key.code) for key in BINDINGS[action] if isinstance(key, Key))


def name_of_key(code: int) -> str:
    """pygame's own names are the shorter, but it has none for letters beyond ASCII."""
    name = pygame.key.name(code) or pygame.key.name(code, use_compat=False)
    return name if name == "ß" else name.upper()


def with_key(label: Text, action: InputAction) -> Text:
    """A tooltip such as "Hint (H)" or "Undo (Ctrl+Z)"."""
    key = next(key for key in BINDINGS[action] if isinstance(key, Key))
    held = [command_name() if each == COMMAND else msg_in("key", "Shift") for each in key.modifiers]
    return msg("{purpose} ({key})", purpose=label, key=joined("+", [*held, name_of_key(key.code)]))


def pad_buttons(action: InputAction) -> list[Pad]:
    return [binding for binding in BINDINGS[action] if isinstance(binding, Pad)]


def command_name() -> Text:
    """What help texts call COMMAND. macOS keeps Ctrl with the arrows for itself."""
    return msg_in("key", "Cmd") if sys.platform == "darwin" else msg_in("key", "Ctrl")


def full_screen_name() -> Text:
    """macOS keeps F11 for itself."""
    return msg_in("key", "Ctrl+Cmd+F") if sys.platform == "darwin" else key_name(Input.FULL_SCREEN)


def _matches(event: pygame.Event, binding: Key | Button | Pad) -> bool:
    if isinstance(binding, Pad):
        return pad_button(event) is binding
    if isinstance(binding, Button):
        return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == binding.number
    return (
        event.type in (pygame.KEYDOWN, pygame.KEYUP)
        and stands_for(event, binding.code)
        and all(event.mod & modifier for modifier in binding.modifiers)
    )
