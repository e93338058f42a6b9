"""A game's options, described once for the setup screen, the lobby and the command line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, english, msg

Value = bool | int | str
Setup = TypeVar("Setup")

_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


class Choice(Struct, frozen=True):
    value: Value
    label: Text  # the command line takes its English wording too
    other_label: tuple[str, Text] | None = None  # the id of a switch, and the label while that is on

    def label_with(self, values: Mapping[str, Value]) -> Text:
        return self.other_label[1] if self.other_label and values.get(self.other_label[0]) else self.label


SWITCH = (Choice(False, msg("Off")), Choice(True, msg("On")))


def numbers(values: Iterable[int], label: Callable[[int], Text] = str) -> tuple[Choice, ...]:
    return tuple(Choice(value, label(value)) for value in values)


class Option(Struct, frozen=True):
    """Something that is chosen once for the whole table."""

    id: str
    label: Text
    help: Text
    default: Value
    choices: tuple[Choice, ...] = SWITCH
    limits: tuple[int, int] | None = None  # any whole number between these may be typed too
    free_text: bool = False  # any text may be typed, and the game looks it up
    seats: int = 0  # if set, the value has a number for each of so many seats, such as "1,2,1", or is empty
    several: bool = False  # the value lists any of the choices, such as "3,7", or is empty
    needs: str = ""  # the id of an option without which this one has no effect
    fault: Callable[[Sequence[int]], Text | None] | None = None  # why numbers by seat do not go together
    brings: Callable[[Value], Mapping[str, Value]] | None = None  # the values that are set with it
    refusal: Text | None = None  # why only the default can be played with this many seats
    listed: bool = True  # if not, it is for the command line, and the window shows it only once it is set

    def changes_for(self, value: Value) -> dict[str, Value]:
        return {**(self.brings(value) if self.brings else {}), self.id: value}

    def refusal_of(self, value: Value) -> Text | None:
        return None if value == self.default else self.refusal

    def read(self, given: Value) -> Value:
        """The value that `given` means, however it was typed."""
        if self.several:
            parts = str(given).split(",") if str(given).strip() else []
            return ",".join(map(str, sorted({int(self._read_one(part)) for part in parts})))
        return self._read_by_seat(str(given)) if self.seats else self._read_one(given)

    def offers(self, value: Value | None) -> bool:
        """Whether this value is one that `read` gives for something other than free text."""
        if self.seats or self.several:
            try:
                return self.read(str(value)) == value
            except UserError:
                return False
        in_limits = self.limits is not None and value in range(self.limits[0], self.limits[1] + 1)
        return in_limits or any(value == choice.value for choice in self.choices)

    def numbers(self, value: Value) -> list[int]:
        """Each seat's number. A value that this option does not offer, as a peer may send, gives zeros."""
        return list(by_seat(value) if value and self.offers(value) else [0] * self.seats)

    def reseated(self, value: Value, origins: Sequence[int | None]) -> str:
        """The value after the seats have changed. `origins` has each seat's old index; None if it is new."""
        old = dict[int | None, int](enumerate(self.numbers(value)))
        return joined_by_seat([old.get(origin, 0) for origin in origins])

    def _read_by_seat(self, given: str) -> str:
        parts = given.split(",") if given.strip() else []
        if parts and len(parts) != self.seats:
            raise UserError(
                msg(
                    "{rule} needs a number for each of the {seats} seats, with commas between, not {given}",
                    rule=self.id,
                    seats=self.seats,
                    given=repr(given),
                )
            )
        numbers = [int(self._read_one(part)) for part in parts]
        if numbers and self.fault and (fault := self.fault(numbers)):
            raise UserError(fault)
        return joined_by_seat(numbers)

    def _read_one(self, given: Value) -> Value:
        word = str(given).strip().lower()
        for choice in self.choices:
            if isinstance(choice.value, bool):
                if _SWITCH_WORDS.get(word) is choice.value:
                    return choice.value
            elif word in (str(choice.value).lower(), english(choice.label).lower()):
                return choice.value
        if self.free_text:
            return str(given)
        if self.limits and word.isdecimal() and len(word) < 10:
            low, high = self.limits
            if low <= int(word) <= high:
                return int(word)
        raise UserError(self._refusal(repr(str(given))))

    def _refusal(self, given: str) -> Text:
        if self.limits:
            return msg(
                "{rule} cannot be {given}: give a whole number from {low} to {high}",
                rule=self.id,
                given=given,
                low=self.limits[0],
                high=self.limits[1],
            )
        words = (
            english(c.label).lower() if isinstance(c.value, bool) else str(c.value) for c in self.choices
        )
        return msg(
            "{rule} cannot be {given}: give one of {values}",
            rule=self.id,
            given=given,
            values=", ".join(words),
        )


def by_seat(value: Value) -> tuple[int, ...]:
    """The numbers in the value of an option that is set by seat, or that takes several choices."""
    return tuple(map(int, str(value).split(","))) if value else ()


def joined_by_seat(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers)) if any(numbers) else ""


class Preset(Struct, frozen=True):
    """Values for several options, chosen with one click or with `--preset`."""

    label: Text
    values: Mapping[str, Value]
    listed: bool = True  # among the presets in the window

    def holds(self, values: Mapping[str, Value]) -> bool:
        return all(values.get(option) == value for option, value in self.values.items())


@dataclass(frozen=True)
class SeatOption(Generic[Setup]):
    """Something that each seat picks for itself, such as a race. A value is an index into the choices."""

    id: str
    help: Text
    choices: Callable[[Setup], Sequence[Text]]
    read: Callable[[Setup], tuple[int, ...]]  # the setup's value for each seat
    write: Callable[[Setup, tuple[int, ...]], Setup]

    def values(self, setup: Setup, picks: Sequence[Mapping[str, int]]) -> tuple[int, ...]:
        """Each seat's pick if this setup offers it, or else the setup's own value."""
        offered = range(len(self.choices(setup)))
        pairs = zip((picked.get(self.id, -1) for picked in picks), self.read(setup), strict=True)
        return tuple(pick if pick in offered else usual for pick, usual in pairs)


def settle(options: Sequence[Option], given: Mapping[str, Value]) -> dict[str, Value]:
    """A value for every option: the given ones checked, what they bring, and the rest at defaults."""
    known = {option.id: option for option in options}
    values = {option.id: option.default for option in options}
    checked = {}
    for name, value in given.items():
        option = known.get(name.strip().lower().replace("-", "_"))
        if option is None:
            rules = ", ".join(known)
            raise UserError(
                msg("there is no rule called {name}; the rules are {rules}", name=repr(name), rules=rules)
            )
        checked[option.id] = option.read(value)
        values |= option.changes_for(checked[option.id])
    return values | checked


def first_refusal(options: Sequence[Option], values: Mapping[str, Value]) -> Text | None:
    refusals = (option.refusal_of(values[option.id]) for option in options if option.id in values)
    return next(filter(None, refusals), None)


def check_needs(options: Sequence[Option], given: Mapping[str, Value]) -> None:
    """Raise UserError for an option that is set and can have no effect."""
    values = settle(options, given)
    for option in options:
        if option.needs and values[option.id] and not values[option.needs]:
            raise UserError(
                msg("{rule} has no effect without the rule {needed}", rule=option.id, needed=option.needs)
            )
