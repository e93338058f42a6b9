"""Which key a binding means, under any keyboard layout.

A layout that has the character keeps it where it is printed, as AZERTY and Dvorak do with letters. Under one
that lacks it, such as Russian or Greek, the key in its place on a US keyboard stands for it.
"""

import string

import pygame

_US_PLACES: dict[int, int] = {
    **{
        ord(name): getattr(pygame, f"KSCAN_{name.upper()}") for name in string.ascii_lowercase + string.digits
    },
    ord("-"): pygame.KSCAN_MINUS,
    ord("="): pygame.KSCAN_EQUALS,
}
_OTHER_SCRIPTS = range(0x370, 0x110000)  # from Greek on; higher key codes are no characters
# pygame indexes this by the place that a key code has in the present layout, so it gives that place, or 0.
_PLACE_OF = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def stands_for(event: pygame.Event, key: int) -> bool:
    """Whether a key event counts as one of this key code."""
    if event.key == key:
        return True
    in_its_place = key in _US_PLACES and event.dict.get("scancode") == _US_PLACES[key]
    return in_its_place and (event.key in _OTHER_SCRIPTS or not layout_has(key))


def meant_key(event: pygame.Event) -> int:
    """The key code to bind for a key event, so that one key never has two codes."""
    codes: tuple[int, ...] = (event.key,) if event.key in _US_PLACES else (*_US_PLACES, event.key)
    return next(code for code in codes if stands_for(event, code))


def layout_has(key: int) -> bool:
    return bool(_PLACE_OF[key])
