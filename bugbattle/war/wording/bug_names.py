"""A number of bugs of one kind, in words."""

from collections.abc import Callable

from bugbattle.engine.messages import Message, Text, content, plural

# Each shipped kind has a message of its own, because other languages inflect the name by the number.
_SHIPPED: dict[str, Callable[[int], Message]] = {
    "ant": lambda n: plural("{n} ant", "{n} ants", n),
    "bee": lambda n: plural("{n} bee", "{n} bees", n),
    "butterfly": lambda n: plural("{n} butterfly", "{n} butterflies", n),
    "caterpillar": lambda n: plural("{n} caterpillar", "{n} caterpillars", n),
    "centipede": lambda n: plural("{n} centipede", "{n} centipedes", n),
    "dragonfly": lambda n: plural("{n} dragonfly", "{n} dragonflies", n),
    "earwig": lambda n: plural("{n} earwig", "{n} earwigs", n),
    "firefly": lambda n: plural("{n} firefly", "{n} fireflies", n),
    "flea": lambda n: plural("{n} flea", "{n} fleas", n),
    "fly": lambda n: plural("{n} fly", "{n} flies", n),
    "grasshopper": lambda n: plural("{n} grasshopper", "{n} grasshoppers", n),
    "ladybug": lambda n: plural("{n} ladybug", "{n} ladybugs", n),
    "mantis": lambda n: plural("{n} mantis", "{n} mantises", n),
    "moth": lambda n: plural("{n} moth", "{n} moths", n),
    "spider": lambda n: plural("{n} spider", "{n} spiders", n),
    "stag beetle": lambda n: plural("{n} stag beetle", "{n} stag beetles", n),  # untranslated: a key
    "termite": lambda n: plural("{n} termite", "{n} termites", n),
    "wasp": lambda n: plural("{n} wasp", "{n} wasps", n),
    "water strider": lambda n: plural("{n} water strider", "{n} water striders", n),  # untranslated: a key
    "weevil": lambda n: plural("{n} weevil", "{n} weevils", n),
}


def count_of(name: str, count: int) -> Text:
    """Such as "flea" or "2 fleas"."""
    if count == 1:
        return content(name)
    if name in _SHIPPED:
        return _SHIPPED[name](count)
    # Translators: a bug of a homemade race. {bugs} is a guess at its English plural; use {bug} instead.
    return plural("{n} {bug}", "{n} {bugs}", count, bug=content(name), bugs=_guess_plural(name))


def _guess_plural(name: str) -> str:
    """A race's file has only the singular."""
    return f"{name[:-1]}ies" if name.endswith("ly") else f"{name}es" if name.endswith("s") else f"{name}s"
