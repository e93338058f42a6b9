"""Joins the records of two computers. The order does not matter, and joining them again changes nothing.

Nothing is added up. Each run of the game counts its work under keys of its own.
Wins and undated answers have no such key, and keep the largest count of any computer.
"""

import datetime
import functools
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from bugbattle.cards.learning.learner import FactHistory, joined_work, tries
from bugbattle.client.adults.records.file import MAX_COUNT, Players
from bugbattle.engine.dicts import by_key
from bugbattle.profiles.players import Profile, Score

_Named = tuple[str, Profile]


def combined(first: Mapping[str, Profile], second: Mapping[str, Profile]) -> Players:
    """It shares no object with its arguments."""
    groups: dict[str, list[_Named]] = {}
    for name, profile in (*_following(second, first), *_following(first, second)):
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


def _following(knowing: Mapping[str, Profile], other: Mapping[str, Profile]) -> Iterator[_Named]:
    """The players of `other`. One whose name `knowing` has since given to a new child gets their new one."""
    heirs = {name.casefold(): profile for name, profile in knowing.items()}
    for name, profile in other.items():
        heir = heirs.get(name.casefold())
        renamed = (
            new
            for new, each in knowing.items()
            if name.casefold() in each.former_names and _share_work(profile, each)
        )
        yield next(renamed, name) if heir and not _share_work(profile, heir) else name, profile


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
    return _share_work(old, new) if old.work else old.facts.keys() <= new.facts.keys()


def _share_work(a: Profile, b: Profile) -> bool:
    return any(days.keys() & b.work.get(fact, {}).keys() for fact, days in a.work.items())


def _latest_name(group: list[_Named]) -> str:
    former = set().union(*(profile.former_names for _, profile in group))
    return max((name.casefold() not in former, len(each.former_names), name) for name, each in group)[-1]


def _joined(a: Profile, b: Profile) -> Profile:
    levelled = max(_without_week(a), _without_week(b), key=_level_rank)
    optioned = max(a, b, key=lambda each: (each.decided.get("learning", 0), astuple(each.learning)))
    dressed = max(a, b, key=lambda each: (each.decided.get("avatar", 0), each.avatar, each.color))
    decorated = max(a, b, key=lambda each: (each.decided.get("decor", 0), each.table, each.back))
    both = replace(
        levelled,
        learning=optioned.learning,
        avatar=dressed.avatar,
        color=dressed.color,
        table=decorated.table,
        back=decorated.back,
        work=joined_work(a, b),
        facts=by_key(a.facts, b.facts, _longer_history),
        scores=by_key(a.scores, b.scores, _larger),
        best_times=by_key(a.best_times, b.best_times, min),
        missions=by_key(a.missions, b.missions, set.union),
        decided=by_key(a.decided, b.decided, max),
        expedition=a.expedition.joined(b.expedition),
        endless=a.endless.joined(b.endless),
        lessons=a.lessons | b.lessons,
        earned=a.earned | b.earned,
        former_names=a.former_names | b.former_names,
        seen=a.seen or b.seen,
    )
    if week := (latest := max(a, b, key=_week_rank)).week:
        both.set_week(week.table, latest.level_since, week.until)
    undated = max(0, a.answered - tries(a), b.answered - tries(b))
    both.answered = min(undated + tries(both), MAX_COUNT)
    return both


def _level_rank(profile: Profile) -> tuple[Any, ...]:
    """An adult's latest decision counts, and after that the latest move. The rest only settles ties."""
    since = profile.level_since or datetime.date.min
    return profile.decided.get("level", 0), since, profile.level_fixed, profile.level


def _without_week(profile: Profile) -> Profile:
    """A table of the week is joined apart from the level, so that it undoes no move made elsewhere."""
    (own := replace(profile)).end_week()
    return own


def _week_rank(profile: Profile) -> tuple[Any, ...]:
    week = profile.week
    ties = (week.until, week.table, profile.level_since or datetime.date.min) if week else ()
    return profile.decided.get("week", 0), *ties


def _larger(a: Score, b: Score) -> Score:
    return Score(*map(max, astuple(a), astuple(b)))


def _longer_history(a: FactHistory, b: FactHistory) -> FactHistory:
    due = max((each.due for each in (a, b) if each.due is not None), default=None)
    return FactHistory(max(a.right, b.right), max(a.wrong, b.wrong), max(a.streak, b.streak), due)
