"""Saves and peers depend on these exact values. If one changes, old matches no longer replay."""

from collections import Counter

import pytest

from bugbattle.engine.codec import digest, pack, unpack
from bugbattle.engine.errors import UserError
from bugbattle.engine.rng import Rng


def test_the_generator_is_splitmix64():
    rng = Rng(1234567)
    assert [rng.next() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_seeding_and_shuffling_are_pinned():
    items = list(range(8))
    Rng.of(7, "cards").shuffle(items)
    assert items == [1, 2, 5, 4, 6, 3, 7, 0]


def test_every_order_of_a_shuffle_is_about_as_likely():
    rng, orders = Rng(1), Counter()
    for _ in range(6000):
        rng.shuffle(items := [1, 2, 3])
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_hash_is_pinned_and_ignores_the_order_of_keys():
    assert (
        digest({"b": [1, "é"], "a": Rng(2**63)})
        == digest({"a": Rng(2**63), "b": (1, "é")})
        == "fd94fbce478c2f86"
    )


@pytest.mark.parametrize(
    "data",
    [b"", b"\xc1", b"\x91" * 5000, b"\xdd\xff\xff\xff\xff", b"\x81\x01\x01", b"\xa1\xff", pack("text")],
)
def test_data_that_cannot_be_read_is_a_mistake(data):
    with pytest.raises(UserError):
        unpack(data, Rng)
