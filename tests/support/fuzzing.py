"""Strategies that damage a good file or message a little, so that most of it still gets read."""

import copy
import functools
import json
import operator
import re

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

_SCRAPS = st.binary(max_size=4) | st.sampled_from([*map(str.encode, '",;\n[]{}:-.e0'), b"null", b"1e999"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=50),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
_NEAR_MISSES = {
    int: st.integers(-1, 9) | st.sampled_from([99, 1000, 10**9, 2**63, 2**70]),
    str: st.sampled_from(["", " ", "x", "\0", "{n}", "x" * 300, "0001-01-01", "9999-12-31"]),
    list: st.just([]),
    dict: st.just({}),
}


def fuzz(examples):
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


@st.composite
def spliced(draw, data):
    """The bytes, with up to three short stretches replaced."""
    damaged = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, 2**32)) % len(damaged)
        damaged[at : at + draw(st.integers(0, 6))] = draw(_SCRAPS)
    return bytes(damaged)


@st.composite
def reworded(draw, text):
    """The bytes of a text, with one word or number replaced, often by another of its own."""
    words = list(re.finditer(rb"\w+", text))
    old = draw(st.sampled_from(words))
    new = draw(st.sampled_from(words).map(re.Match.group) | st.sampled_from([b"", b"0", b"9" * 11]) | _SCRAPS)
    return text[: old.start()] + new + text[old.end() :]


@st.composite
def altered(draw, whole):
    """Plain data, with another value in one place."""
    *way, key = draw(st.sampled_from(list(_places(whole))))
    holder = functools.reduce(operator.getitem, way, whole := copy.deepcopy(whole))
    near_miss = _NEAR_MISSES.get(type(holder[key]))
    holder[key] = draw(near_miss if near_miss is not None and draw(st.integers(0, 3)) < 3 else ANYTHING)
    return whole


def altered_json(data):
    return altered(json.loads(data)).map(lambda whole: json.dumps(whole, indent=1).encode())


def _places(data):
    """Of a long list only the first few, since its items are alike."""
    for key in data if isinstance(data, dict) else range(min(len(data), 4)) if isinstance(data, list) else ():
        yield (key,)
        yield from ((key, *way) for way in _places(data[key]))
