"""What a bug would cost in a shipped race. docs/makers/files.md says how near this comes."""

import functools
import math
import statistics

from bugbattle.war import library
from bugbattle.war.bots.armies import bug_worth
from bugbattle.war.model.races import MAX_AMOUNT, Kind


def suggested_price(kind: Kind) -> int:
    slope, intercept = _fit()
    return max(1, min(round(math.exp(intercept + slope * _log_worth(kind))), MAX_AMOUNT))


@functools.cache
def _fit() -> tuple[float, float]:
    """Price as a power of worth. It is fitted here, so that it follows any rebalancing."""
    kinds = _shipped()
    return statistics.linear_regression(
        list(map(_log_worth, kinds)), [math.log(kind.price) for kind in kinds]
    )


def _log_worth(kind: Kind) -> float:
    return math.log(bug_worth(kind, _shipped()))


def _shipped() -> list[Kind]:
    return [kind for race in library.races().values() for kind in race.bugs]
