"""Checking what a person typed against the type that it should have, and saying in plain words what is off.

msgspec would refuse the same data, but with "Expected `int` >= 1", and with no eye for stray capitals.
"""

import difflib
import functools
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import inspect

from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError

FieldPath = tuple[str | int, ...]  # the keys and indexes that lead to a value

_SHOWN = 40  # characters of a wrong value
# 30, 30.0 and 30,00; but not 30.000, which is thirty thousand in much of the world.
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")
_BETWEEN_WORDS = re.compile(r"[\s,;/]+")


class FieldError(UserError):
    def __init__(self, text: str, field_path: FieldPath = ()) -> None:
        super().__init__(text)
        self.field_path = field_path


def validate(data: object, kind: Any, *, from_cells: bool = False) -> Any:
    """`data` as a validated `kind`. A spreadsheet's cells are all text, so numbers and lists may be too."""
    return typed(_Form(from_cells).tidy(data, _description(kind), ()), kind)


def fold(word: str) -> str:
    """A key or a name, without capitals or stray spaces."""
    return " ".join(word.lower().split())


def advice(word: str, known: Iterable[str]) -> str:
    """What to write in place of a word that is not known."""
    known = list(known)
    close = difflib.get_close_matches(fold(word)[:_SHOWN], known, n=1, cutoff=0.7)
    return f"did you mean {shown(close[0])}?" if close else f"give one of {', '.join(known)}"


def shown(value: object) -> str:
    """A value from a file, fit for one line of a message."""
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    if isinstance(value, dict):
        return "a group in { }"
    text = json.dumps(value[: _SHOWN + 1] if isinstance(value, str) else value, ensure_ascii=False)
    text = "".join(char if char.isprintable() else "?" for char in text)
    return text if len(text) <= _SHOWN + 2 else f"{text[:_SHOWN]}..."


_description = functools.cache(inspect.type_info)


class _Form:
    def __init__(self, from_cells: bool) -> None:
        self._from_cells = from_cells

    def tidy(self, value: object, kind: inspect.Type, field_path: FieldPath) -> object:
        match kind:
            case inspect.IntType():
                return self._number(value, kind, field_path)
            case inspect.StrType():
                return _text(value, kind, field_path)
            case inspect.BoolType() if not isinstance(value, bool):
                raise _wrong(value, "true or false", field_path)
            case inspect.LiteralType():
                return _one_of(value, kind.values, field_path)
            case inspect.UnionType(types=(only, inspect.NoneType())) if value is not None:
                return self.tidy(value, only, field_path)
            case inspect.TupleType():
                return self._items(value, kind.item_types, field_path)
            case inspect.CollectionType():
                return self._list(value, kind, field_path)
            case inspect.StructType(array_like=False):
                return self._record(value, kind, field_path)
            case inspect.DictType():
                pairs = _keyed(value, field_path).items()
                return {key: self.tidy(item, kind.value_type, (*field_path, key)) for key, item in pairs}
        return value

    def _number(self, value: object, kind: inspect.IntType, field_path: FieldPath) -> int:
        whole = _WHOLE.fullmatch(value.strip()) if isinstance(value, str) else None
        if whole and self._from_cells:
            value = int(whole[1])
        low, high = kind.ge, kind.le
        if type(value) is int and (low is None or low <= value) and (high is None or value <= high):
            return value
        span = "" if low is None else f" from {low:,} " + ("up" if high is None else f"to {high:,}")
        bare = ", without quotes" if whole and not self._from_cells else ""
        raise _wrong(value, f"a whole number{span}{bare}", field_path)

    def _items(self, value: object, kinds: Sequence[inspect.Type], field_path: FieldPath) -> list[object]:
        if not isinstance(value, list) or len(value) != len(kinds):
            raise _wrong(value, f"a list of {len(kinds)} in [ ]", field_path)
        return [self.tidy(value[index], kind, (*field_path, index)) for index, kind in enumerate(kinds)]

    def _list(self, value: object, kind: inspect.CollectionType, field_path: FieldPath) -> list[object]:
        if self._from_cells and isinstance(value, str):
            words = [
                self.tidy(word, kind.item_type, field_path) for word in _BETWEEN_WORDS.split(value) if word
            ]
            return words if words else self._list([], kind, field_path)
        if not isinstance(value, list):
            raise _wrong(value, "a list in [ ]", field_path)
        _check_length(len(value), kind, "entries", field_path)
        return self._items(value, [kind.item_type] * len(value), field_path)

    def _record(self, value: object, kind: inspect.StructType, field_path: FieldPath) -> dict[str, object]:
        given, fields = _keyed(value, field_path), {field.encode_name: field for field in kind.fields}
        unknown = [key for key in given if key not in fields] if kind.forbid_unknown_fields else []
        missing = [key for key, field in fields.items() if field.required and key not in given]
        if (
            not field_path
            and missing
            and len(unknown) > 1
            and not difflib.get_close_matches(missing[0], unknown)
        ):
            raise FieldError(f"this is not a {kind.cls.__name__.lower()}: it has no {shown(missing[0])}")
        if unknown:
            text = f"there is no key {shown(unknown[0])}{_inside(field_path)}; {advice(unknown[0], fields)}"
            raise FieldError(text, (*field_path, unknown[0]))
        if missing:
            cause = "is empty" if self._from_cells else f"is missing{_inside(field_path)}"
            raise FieldError(f"{shown(missing[0])} {cause}", field_path)
        return {
            key: self.tidy(given[key], fields[key].type, (*field_path, key)) for key in given if key in fields
        }


def _keyed(value: object, field_path: FieldPath) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _wrong(value, "a group of keys and values in { }", field_path)
    folded: dict[str, object] = {}
    for key, item in value.items():
        if fold(key) in folded:
            raise FieldError(
                f"the key {shown(fold(key))} is given twice{_inside(field_path)}", (*field_path, fold(key))
            )
        folded[fold(key)] = item
    return folded


def _text(value: object, kind: inspect.StrType, field_path: FieldPath) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "text in quotes", field_path)
    if re.search("[\0\ud800-\udfff]", value):
        raise FieldError(f"{_name(field_path)} holds a broken character", field_path)
    text = unicodedata.normalize("NFC", value).strip()
    _check_length(len(text), kind, "letters", field_path)
    return text


def _one_of(value: object, choices: Sequence[object], field_path: FieldPath) -> object:
    word = fold(value) if isinstance(value, str) else value
    if word in choices and not isinstance(word, bool):
        return word
    if isinstance(value, str) and isinstance(choices[0], str):
        hint = advice(value, (str(choice) for choice in choices if choice))
        raise FieldError(f"{_name(field_path)} cannot be {shown(value)}; {hint}", field_path)
    raise _wrong(value, f"one of {', '.join(map(shown, choices))}", field_path)


def _check_length(
    length: int, kind: inspect.StrType | inspect.CollectionType, things: str, field_path: FieldPath
) -> None:
    if kind.min_length and length < kind.min_length:
        cause = f"needs at least {kind.min_length} {things}, not {length}" if length else "is empty"
        raise FieldError(f"{_name(field_path)} {cause}", field_path)
    if kind.max_length and length > kind.max_length:
        raise FieldError(
            f"{_name(field_path)} can have at most {kind.max_length:,} {things}, not {length:,}", field_path
        )


def _wrong(value: object, wanted: str, field_path: FieldPath) -> FieldError:
    return FieldError(f"{_name(field_path)} must be {wanted}, not {shown(value)}", field_path)


def _name(field_path: FieldPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in field_path)
    return "".join(steps).lstrip(".") or "the file"


def _inside(field_path: FieldPath) -> str:
    return f" in {_name(field_path)}" if field_path else ""
