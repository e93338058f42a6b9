"""Whose side the screen is on, when several people may share it."""

from collections.abc import Collection

from bugbattle.war.model.state import Battle


def rivals_of(battle: Battle, seat: int, people: Collection[int]) -> list[int]:
    return [other for other in people if not battle.allied(other, seat)]


def common_side(battle: Battle, people: Collection[int]) -> int | None:
    """One of the people, if they are all on the same side."""
    first = min(people, default=None)
    return None if first is None or rivals_of(battle, first, people) else first


def allies_left(battle: Battle, seat: int) -> list[int]:
    """The seat's allies that are still in the battle."""
    return [other for other in battle.alive if other != seat and battle.allied(other, seat)]
