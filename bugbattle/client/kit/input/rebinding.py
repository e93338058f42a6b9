"""Changes the keys in the table of bindings, and keeps the changes in the form that the settings store."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pygame

from bugbattle.client.kit.input.inputs import BINDINGS, MODIFIER_KEYS, Input, InputAction, Key, name_of_key
from bugbattle.client.kit.input.key_groups import GROUPS, LABELS, KeyGroup
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, joined, msg

Keymap = dict[Input, tuple[int, ...]]  # key codes
# As {"draw_card": ["K"]}, with SDL's names of keys. It is untyped, so that a bad entry costs only itself.
StoredKeys = dict[str, Any]


class Clash(NamedTuple):
    group: KeyGroup
    other: Input
    code: int


def _codes(action: InputAction) -> tuple[int, ...]:
    return tuple(key.code for key in BINDINGS[action] if isinstance(key, Key) and not key.modifiers)


DEFAULTS: Keymap = {action: _codes(action) for action in LABELS}


def current() -> Keymap:
    return {action: _codes(action) for action in LABELS}


def apply(stored: StoredKeys) -> None:
    """Bind the stored keys, and the usual ones wherever nothing usable is stored."""
    own = {action: tuple(_read(action, stored.get(action.name.lower()))) for action in DEFAULTS}
    for action, usual in DEFAULTS.items():
        # The player may have taken a key before it became one of this action's usual ones.
        taken = {clash.code for clash in clashes(action, own | {action: usual})}
        codes = own[action] or tuple(code for code in usual if code not in taken) or usual
        buttons = (binding for binding in BINDINGS[action] if not isinstance(binding, Key))
        BINDINGS[action] = (*map(Key, codes), *buttons)


def clashes(action: Input, keymap: Keymap) -> list[Clash]:
    return [
        Clash(group, other, code)
        for group in _groups_of(action)
        for other in group.labels
        for code in keymap[other]
        if other is not action and code in keymap[action]
    ]


def rebind(stored: StoredKeys, action: Input, code: int) -> Text:
    """Give the action this one key, and say what has changed. Raises UserError to refuse.

    An action that had the key is left with its other keys, or else gets this action's old one.
    """
    if not _is_free(action, code):
        raise UserError(msg("That key has a job of its own, which cannot be changed. Press another."))
    before = current()
    changes: Keymap = {action: (code,)}
    for clash in clashes(action, before | changes):
        kept = tuple(each for each in before[clash.other] if each != code)
        changes[clash.other] = kept or before[action][:1]
    _check_swaps(action, changes, before)
    _store(stored, changes)
    said = (msg("“{action}” is now on {keys}.", action=LABELS[each], keys=names(each)) for each in changes)
    return joined(" ", said)


def reset(stored: StoredKeys) -> None:
    _store(stored, DEFAULTS)


def names(action: Input) -> str:
    return "  ".join(dict.fromkeys(map(name_of_key, _codes(action))))


def _check_swaps(action: Input, changes: Keymap, before: Keymap) -> None:
    """A swap must not make a new clash in another game."""
    for other, codes in changes.items():
        given = [code for code in codes if other is not action and code not in before[other]]
        blocked = any(clash.code in given for clash in clashes(other, before | changes))
        if blocked or not all(_is_free(other, code) for code in given):
            raise UserError(
                msg(
                    "{key} is for “{other}”, which cannot take {old} in exchange. Change that one first.",
                    key=name_of_key(changes[action][0]),
                    other=LABELS[other],
                    old=name_of_key(given[0]),
                )
            )


def _store(stored: StoredKeys, changes: Keymap) -> None:
    for action, codes in changes.items():
        if codes == DEFAULTS[action]:
            stored.pop(action.name.lower(), None)
        else:
            stored[action.name.lower()] = [pygame.key.name(code, use_compat=False) for code in codes]
    apply(stored)


def _read(action: Input, entry: object) -> Iterator[int]:
    for name in entry if isinstance(entry, list) else ():
        with contextlib.suppress(TypeError, ValueError):
            if _is_free(action, code := pygame.key.key_code(name)):
                yield code


def _is_free(action: Input, code: int) -> bool:
    """A key without a name could be neither shown nor stored."""
    fixed = {each for group in _groups_of(action) for job in group.fixed for each in _codes(job)}
    name = name_of_key(code)
    return code not in fixed and code not in MODIFIER_KEYS and name != "" and name.isprintable()


def _groups_of(action: Input) -> Iterable[KeyGroup]:
    return (group for group in GROUPS if action in group.labels)
