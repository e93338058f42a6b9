"""Joins the records of two computers. The order does not matter, and joining them again changes nothing.

Nothing is added up. Each computer counts a day's work under a key of its own, so of two numbers the larger
is the later. Wins and undated answers have no such key, and keep the largest count of any computer.
"""

import datetime
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from bugbattle.cards.learning.learner import FactHistory, Work
from bugbattle.client.adults.records.file import MAX_COUNT, Players
from bugbattle.client.shell.profiles import Profile, Score

T = TypeVar("T")
_Named = tuple[str, Profile]


def combined(first: Mapping[str, Profile], second: Mapping[str, Profile]) -> Players:
    """It shares no object with its arguments."""
    groups: dict[str, list[_Named]] = {}
    for name, profile in (*first.items(), *second.items()):
        groups.setdefault(name.casefold(), []).append((name, profile))
    for old, new in (*_renamings(first, second), *_renamings(second, first)):
        if (joined := groups[old]) is not groups[new]:
            groups[new] += joined
            groups |= {name.casefold(): groups[new] for name, _ in joined}
    players = {
        _latest_name(group): functools.reduce(_joined, (profile for _, profile in group))
        for group in {id(group): group for group in groups.values()}.values()
    }
    return msgspec.json.decode(msgspec.json.encode(players), type=Players)


def tries(profile: Profile) -> int:
    """The number of dated answers."""
    return sum(
        work.right + work.wrong + work.practice_right + work.practice_wrong
        for days in profile.work.values()
        for work in days.values()
    )


def _renamings(knowing: Mapping[str, Profile], other: Mapping[str, Profile]) -> Iterator[tuple[str, str]]:
    """The old and new names of children whom `knowing` has renamed or merged, and `other` has not.

    A name may since have gone to another child, so the work must show that it is the same one.
    """
    others = {name.casefold(): profile for name, profile in other.items()}
    in_use = {name.casefold() for name in knowing}
    for name, profile in knowing.items():
        for old in (profile.former_names & others.keys()) - in_use:
            if name.casefold() in others and old in others[name.casefold()].former_names:
                continue  # they know of it too, so theirs is a new child
            if _may_be_earlier(others[old], profile):
                yield old, name.casefold()


def _may_be_earlier(old: Profile, new: Profile) -> bool:
    if old.work:
        return any(days.keys() & new.work.get(fact, {}).keys() for fact, days in old.work.items())
    return old.facts.keys() <= new.facts.keys()


def _latest_name(group: list[_Named]) -> str:
    former = set().union(*(profile.former_names for _, profile in group))
    return max((name.casefold() not in former, len(each.former_names), name) for name, each in group)[-1]


def _joined(a: Profile, b: Profile) -> Profile:
    levelled = max(a, b, key=_level_rank)
    optioned = max(a, b, key=lambda each: (each.decided.get("learning", 0), astuple(each.learning)))
    dressed = max(a, b, key=lambda each: (each.decided.get("avatar", 0), each.avatar, each.color))
    both = replace(
        levelled,
        learning=optioned.learning,
        avatar=dressed.avatar,
        color=dressed.color,
        work=_by_key(a.work, b.work, lambda x, y: _by_key(x, y, _larger)),
        facts=_by_key(a.facts, b.facts, _longer_history),
        scores=_by_key(a.scores, b.scores, _larger),
        best_times=_by_key(a.best_times, b.best_times, min),
        missions=_by_key(a.missions, b.missions, set.union),
        decided=_by_key(a.decided, b.decided, max),
        lessons=a.lessons | b.lessons,
        former_names=a.former_names | b.former_names,
        seen=a.seen or b.seen,
    )
    undated = max(0, a.answered - tries(a), b.answered - tries(b))
    both.answered = min(undated + tries(both), MAX_COUNT)
    return both


def _level_rank(profile: Profile) -> tuple[Any, ...]:
    """An adult's latest decision counts, and after that the latest move. The rest only settles ties."""
    since, week = profile.level_since or datetime.date.min, msgspec.json.encode(profile.week)
    return profile.decided.get("level", 0), since, profile.level_fixed, profile.level, week


def _by_key(a: dict[str, T], b: dict[str, T], join: Callable[[T, T], T]) -> dict[str, T]:
    return a | b | {key: join(a[key], b[key]) for key in a.keys() & b.keys() if a[key] != b[key]}


Counts = TypeVar("Counts", Work, Score)


def _larger(a: Counts, b: Counts) -> Counts:
    return type(a)(*map(max, astuple(a), astuple(b)))


def _longer_history(a: FactHistory, b: FactHistory) -> FactHistory:
    due = max((each.due for each in (a, b) if each.due is not None), default=None)
    return FactHistory(max(a.right, b.right), max(a.wrong, b.wrong), max(a.streak, b.streak), due)
