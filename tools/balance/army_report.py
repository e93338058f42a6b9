"""Judges what the search for the best reply found, and words it."""

import itertools
from collections.abc import Iterator

from tools.balance.best_reply import DIFFERENT_ARMIES, Findings, all_differ, name_of

TOO_GOOD = 0.6  # no army should win more than this against the bots' own choices
GOOD = 0.45  # an army that wins more than this is worth picking


def faults(findings: Findings) -> Iterator[str]:
    """The ways in which the race's armies are out of balance."""
    for army, wins in findings.finalists.items():
        if wins.rate > TOO_GOOD:
            yield f"{name_of(army)} wins more than {TOO_GOOD:.0%}"
    if findings.leader_at_home.rate > TOO_GOOD:
        yield f"the leader wins more than {TOO_GOOD:.0%} against its own race"
    good = [army for army, wins in findings.finalists.items() if wins.rate > GOOD]
    if not any(map(all_differ, itertools.combinations(good, DIFFERENT_ARMIES))):
        yield f"fewer than {DIFFERENT_ARMIES} clearly different armies win more than {GOOD:.0%}"
    for kind in findings.race.bugs:
        if not any(kind in army for army in good):
            yield f"the {kind.name} is in no army that wins more than {GOOD:.0%}"


def report(findings: Findings) -> str:
    rows = {name_of(army): wins for army, wins in findings.finalists.items()}
    rows["the first, against its own race"] = findings.leader_at_home
    width = max(map(len, rows))
    return "\n".join(
        [
            f"{findings.race.name}: {findings.armies} armies searched in {findings.battles} battles",
            *(f"  {name:{width}} {wins}" for name, wins in rows.items()),
            *([f"  FAULT: {fault}" for fault in faults(findings)] or ["  In balance."]),
        ]
    )
