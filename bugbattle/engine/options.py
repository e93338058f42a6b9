"""A game's options, described once for the setup screen and the command line."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from bugbattle.engine.errors import UserError

Value = bool | int | str

_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


class Choice(Struct, frozen=True):
    value: Value
    label: str


SWITCH = (Choice(False, "Off"), Choice(True, "On"))


def numbers(values: Iterable[int], unit: str = "") -> tuple[Choice, ...]:
    return tuple(Choice(value, f"{value} {unit}".strip()) for value in values)


class Option(Struct, frozen=True):
    id: str
    label: str
    help: str
    default: Value
    choices: tuple[Choice, ...] = SWITCH
    limits: tuple[int, int] | None = None  # any whole number between these may be typed too
    free_text: bool = False  # any text may be typed, and the game looks it up

    def read(self, given: Value) -> Value:
        """The value that `given` means, however it was typed."""
        word = str(given).strip().lower()
        for choice in self.choices:
            if isinstance(choice.value, bool):
                if _SWITCH_WORDS.get(word) is choice.value:
                    return choice.value
            elif word in (str(choice.value).lower(), choice.label.lower()):
                return choice.value
        if self.free_text:
            return str(given)
        if self.limits and word.isdecimal() and len(word) < 10:
            low, high = self.limits
            if low <= int(word) <= high:
                return int(word)
        raise UserError(f"{self.id} cannot be {str(given)!r}: give {self._allowed()}")

    def _allowed(self) -> str:
        if self.limits:
            return "a whole number from {} to {}".format(*self.limits)
        words = (c.label.lower() if isinstance(c.value, bool) else str(c.value) for c in self.choices)
        return "one of " + ", ".join(words)


def settle(options: Sequence[Option], given: Mapping[str, Value]) -> dict[str, Value]:
    """A value for every option: the given ones checked, the rest at their defaults."""
    known = {option.id: option for option in options}
    values = {option.id: option.default for option in options}
    for name, value in given.items():
        option = known.get(name.strip().lower().replace("-", "_"))
        if option is None:
            raise UserError(f"there is no rule called {name!r}; the rules are {', '.join(known)}")
        values[option.id] = option.read(value)
    return values
