"""Checking what a person typed against the type that it should have, and saying in plain words what is off.

msgspec would refuse the same data, but with "Expected `int` >= 1", and would not forgive stray capitals.
"""

import difflib
import functools
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, inspect, structs

from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, figure, joined, msg

FieldPath = tuple[str | int, ...]  # the keys and indexes that lead to a value

# What a player's file can hold.
NOUNS = {
    "deck": msg("deck"),
    "race": msg("race"),
    "map": msg("map"),
    "mission": msg("mission"),
    "campaign": msg("campaign"),
}

_SHOWN = 40  # characters of a wrong value
# 30, 30.0 and 30,00; but not 30.000, which is thirty thousand in much of the world.
_LARGEST = 2**63 - 1  # that a save can hold
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")
_BETWEEN_WORDS = re.compile(r"[\s,;/]+")


class FieldError(UserError):
    def __init__(self, message: Text, field_path: FieldPath = ()) -> None:
        super().__init__(message)
        self.field_path = field_path


def validate(data: object, kind: Any, *, from_cells: bool = False) -> Any:
    """`data` as a validated `kind`. A spreadsheet's cells are all text, so numbers and lists may be too."""
    return typed(_Validator(from_cells).clean(data, _description(kind), ()), kind)


def without_defaults(value: Any) -> Any:
    """`value` as dicts and tuples, without the fields that equal their defaults.

    msgspec omits a default only if it is the very same object. Hashes depend on that, so it stays as it is.
    """
    if isinstance(value, Struct):
        fields = ((field, getattr(value, field.name)) for field in _fields(type(value)))
        config = value.__struct_config__
        return ({config.tag_field: config.tag} if config.tag_field else {}) | {
            field.encode_name: without_defaults(held) for field, held in fields if held != field.default
        }
    return tuple(map(without_defaults, value)) if isinstance(value, tuple) else value


def fold(word: str) -> str:
    """A key or a name, without capitals or stray spaces."""
    return " ".join(word.lower().split())


def advice(word: str, known: Iterable[str]) -> Text:
    """What to write in place of a word that is not known."""
    known = list(known)
    close = difflib.get_close_matches(fold(word)[:_SHOWN], known, n=1, cutoff=0.7)
    return (
        msg("did you mean {close}?", close=shown(close[0]))
        if close
        else msg("give one of {known}", known=", ".join(known))
    )


def shown(value: object) -> Text:
    """A value from a file, fit for one line of a message."""
    if isinstance(value, list):
        return msg("a list of {value}", value=figure(len(value)))
    if isinstance(value, dict):
        return msg("a group in { }")
    text = json.dumps(value[: _SHOWN + 1] if isinstance(value, str) else value, ensure_ascii=False)
    text = "".join(char if char.isprintable() else "?" for char in text)
    return text if len(text) <= _SHOWN + 2 else f"{text[:_SHOWN]}..."


_description = functools.cache(inspect.type_info)
_fields = functools.cache(structs.fields)


class _Validator:
    def __init__(self, from_cells: bool) -> None:
        self._from_cells = from_cells

    def clean(self, value: object, kind: inspect.Type, field_path: FieldPath) -> object:
        match kind:
            case inspect.IntType():
                return self._number(value, kind, field_path)
            case inspect.StrType():
                return _text(value, kind, field_path)
            case inspect.BoolType() if not isinstance(value, bool):
                raise _wrong(value, msg("true or false"), field_path)
            case inspect.LiteralType():
                return _one_of(value, kind.values, field_path)
            case inspect.UnionType():
                return self.clean(value, _member_for(value, kind.types, field_path), field_path)
            case inspect.TupleType():
                return self._items(value, kind.item_types, field_path)
            case inspect.CollectionType():
                return self._list(value, kind, field_path)
            case inspect.StructType(array_like=False):
                return self._record(value, kind, field_path)
            case inspect.DictType():
                pairs = _keyed(value, field_path).items()
                return {key: self.clean(item, kind.value_type, (*field_path, key)) for key, item in pairs}
        return value

    def _number(self, value: object, kind: inspect.IntType, field_path: FieldPath) -> int:
        whole = _WHOLE.fullmatch(value.strip()) if isinstance(value, str) else None
        if whole and self._from_cells:
            value = int(whole[1])
        low, high = kind.ge, kind.le
        if type(value) is int and abs(value) > _LARGEST:
            low, high = -_LARGEST if low is None else low, _LARGEST if high is None else high
        if type(value) is int and (low is None or low <= value) and (high is None or value <= high):
            return value
        wanted = _whole_number(low, high)
        if whole and not self._from_cells:
            wanted = msg("{number}, without quotes", number=wanted)
        raise _wrong(value, wanted, field_path)

    def _items(self, value: object, kinds: Sequence[inspect.Type], field_path: FieldPath) -> list[object]:
        if not isinstance(value, list) or len(value) != len(kinds):
            raise _wrong(value, msg("a list of {kinds} in [ ]", kinds=len(kinds)), field_path)
        return [self.clean(value[index], kind, (*field_path, index)) for index, kind in enumerate(kinds)]

    def _list(self, value: object, kind: inspect.CollectionType, field_path: FieldPath) -> list[object]:
        if self._from_cells and isinstance(value, str):
            words = [
                self.clean(word, kind.item_type, field_path) for word in _BETWEEN_WORDS.split(value) if word
            ]
            return words if words else self._list([], kind, field_path)
        if not isinstance(value, list):
            raise _wrong(value, msg("a list in [ ]"), field_path)
        _check_length(len(value), kind, field_path)
        return self._items(value, [kind.item_type] * len(value), field_path)

    def _record(self, value: object, kind: inspect.StructType, field_path: FieldPath) -> dict[str, object]:
        given, fields = _keyed(value, field_path), {field.encode_name: field for field in kind.fields}
        tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
        if kind.tag_field in given:
            _one_of(given.pop(kind.tag_field), [kind.tag], (*field_path, kind.tag_field))
        unknown = [key for key in given if key not in fields] if kind.forbid_unknown_fields else []
        missing = [key for key, field in fields.items() if field.required and key not in given]
        if (
            not field_path
            and missing
            and len(unknown) > 1
            and not difflib.get_close_matches(missing[0], unknown)
        ):
            raise FieldError(
                msg("this is not a {thing}: it has no {key}", thing=_noun(kind), key=shown(missing[0]))
            )
        if unknown:
            problem = msg("there is no key {key}", key=shown(unknown[0]))
            message = msg(
                "{problem}; {advice}", problem=_inside(problem, field_path), advice=advice(unknown[0], fields)
            )
            raise FieldError(message, (*field_path, unknown[0]))
        if missing and self._from_cells:
            raise FieldError(msg("{field} is empty", field=shown(missing[0])), field_path)
        if missing:
            raise FieldError(_inside(msg("{key} is missing", key=shown(missing[0])), field_path), field_path)
        return tag | {
            key: self.clean(given[key], fields[key].type, (*field_path, key))
            for key in given
            if key in fields
        }


def _member_for(value: object, members: Sequence[inspect.Type], field_path: FieldPath) -> inspect.Type:
    """Which type of a union the value is meant to have."""
    records = {each.tag: each for each in members if isinstance(each, inspect.StructType)}
    if len(records) > 1:
        key, given = str(next(iter(records.values())).tag_field), _keyed(value, field_path)
        if key not in given:
            raise FieldError(_inside(msg("{key} is missing", key=shown(key)), field_path), field_path)
        return records[str(_one_of(given[key], list(records), (*field_path, key)))]
    meant = inspect.NoneType if value is None else inspect.StructType if isinstance(value, dict) else object
    if len(members) > 2 and meant is object:
        return inspect.AnyType()
    return next((member for member in members if isinstance(member, meant)), members[0])


def _keyed(value: object, field_path: FieldPath) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _wrong(value, msg("a group of keys and values in { }"), field_path)
    folded: dict[str, object] = {}
    for key, item in value.items():
        if fold(key) in folded:
            problem = msg("the key {key} is given twice", key=shown(fold(key)))
            raise FieldError(_inside(problem, field_path), (*field_path, fold(key)))
        folded[fold(key)] = item
    return folded


def _text(value: object, kind: inspect.StrType, field_path: FieldPath) -> str:
    if not isinstance(value, str):
        raise _wrong(value, msg("text in quotes"), field_path)
    if re.search("[\0\ud800-\udfff]", value):
        raise FieldError(msg("{field} holds a broken character", field=_name(field_path)), field_path)
    text = unicodedata.normalize("NFC", value).strip()
    _check_length(len(text), kind, field_path)
    return text


def _one_of(value: object, choices: Sequence[object], field_path: FieldPath) -> object:
    word = fold(value) if isinstance(value, str) else value
    if word in choices and not isinstance(word, bool):
        return word
    if isinstance(value, str) and isinstance(choices[0], str):
        hint = advice(value, (str(choice) for choice in choices if choice))
        raise FieldError(
            msg("{field} cannot be {value}; {hint}", field=_name(field_path), value=shown(value), hint=hint),
            field_path,
        )
    raise _wrong(value, msg("one of {choices}", choices=joined(", ", map(shown, choices))), field_path)


def _check_length(length: int, kind: inspect.StrType | inspect.CollectionType, field_path: FieldPath) -> None:
    fewest, most = kind.min_length or 0, kind.max_length
    if fewest <= length <= (most or length):
        return
    field, given, is_text = _name(field_path), figure(length), isinstance(kind, inspect.StrType)
    limit = figure(fewest if length < fewest else most or 0)
    if not length:
        message = msg("{field} is empty", field=field)
    elif length < fewest and is_text:
        message = msg(
            "{field} needs at least {limit} letters, not {given}", field=field, limit=limit, given=given
        )
    elif length < fewest:
        message = msg(
            "{field} needs at least {limit} entries, not {given}", field=field, limit=limit, given=given
        )
    elif is_text:
        message = msg(
            "{field} can have at most {limit} letters, not {given}", field=field, limit=limit, given=given
        )
    else:
        message = msg(
            "{field} can have at most {limit} entries, not {given}", field=field, limit=limit, given=given
        )
    raise FieldError(message, field_path)


def _whole_number(low: int | None, high: int | None) -> Text:
    if low is None:
        return msg("a whole number")
    if high is None:
        return msg("a whole number from {low} up", low=figure(low))
    return msg("a whole number from {low} to {high}", low=figure(low), high=figure(high))


def _wrong(value: object, wanted: Text, field_path: FieldPath) -> FieldError:
    message = msg(
        "{field} must be {wanted}, not {value}", field=_name(field_path), wanted=wanted, value=shown(value)
    )
    return FieldError(message, field_path)


def _noun(kind: inspect.StructType) -> Text:
    name = getattr(kind.cls, "noun", kind.cls.__name__.lower())
    return NOUNS.get(name, name)


def _name(field_path: FieldPath) -> Text:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in field_path)
    return "".join(steps).lstrip(".") or msg("the file")


def _inside(problem: Text, field_path: FieldPath) -> Text:
    return msg("{problem} in {field}", problem=problem, field=_name(field_path)) if field_path else problem
