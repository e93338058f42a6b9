"""A three-way merge, so that two copies of the game can both save to one file."""

from typing import Any, Protocol, Self, runtime_checkable

from msgspec import Struct
from msgspec.structs import asdict, fields


@runtime_checkable
class Joinable(Protocol):
    """A value that has a rule of its own for two versions of it."""

    def joined(self, other: Self) -> Self: ...


def merged(base: Any, ours: Any, theirs: Any, counters: frozenset[str], name: str = "") -> Any:
    """`theirs`, with the changes that led from `base` to `ours`. None stands for a value that is absent.

    Fields named in `counters` add up, sets are united, and a `Joinable` decides for itself.
    For anything else that both changed, ours counts.
    """
    if ours == base:
        return theirs
    has_parts = isinstance(ours, Struct) and not any(field.required for field in fields(ours))
    if theirs is None and base is not None and (has_parts or isinstance(ours, dict)):
        theirs = type(ours)()  # they deleted or renamed it, so only what we have added since comes back
    if theirs is None or ours is None:
        return ours
    if isinstance(ours, Joinable):
        return ours.joined(theirs)
    if has_parts:
        before, others = asdict(base or type(ours)()), asdict(theirs)
        return type(ours)(
            **{key: merged(before[key], own, others[key], counters, key) for key, own in asdict(ours).items()}
        )
    if isinstance(ours, dict):
        return _merged_dict(base or {}, ours, theirs, counters)
    if isinstance(ours, set):
        return ours | theirs
    return max(0, theirs + ours - base) if name in counters else ours


def _merged_dict(
    base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any], counters: frozenset[str]
) -> dict[str, Any]:
    result = dict(theirs)
    spellings = {key.casefold(): key for key in theirs}  # "Maya" and "maya" are one person
    for key in {**base, **ours}:
        there = key if key in theirs else spellings.get(key.casefold(), key)
        result[there] = merged(base.get(key), ours.get(key), theirs.get(there), counters)
    return {key: value for key, value in result.items() if value is not None}
