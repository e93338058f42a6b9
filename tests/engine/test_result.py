import pytest

from bugbattle.engine.messages import msg
from bugbattle.engine.result import Result


@pytest.mark.parametrize(
    ("winners", "scores", "places", "ranking"),
    [
        pytest.param([2], [1, 0, 3], (2, 3, 1), [2, 0, 1], id="by-score"),
        pytest.param([1], [9, 4, 9, 2], (2, 1, 2, 4), [1, 0, 2, 3], id="the-winner-has-fewer-points"),
        pytest.param([], [7, 7, 3], (1, 1, 3), [0, 1, 2], id="a-draw"),
        pytest.param([1, 3], [5, 8, 6, 2], (4, 1, 3, 1), [1, 3, 2, 0], id="a-team-shares-first-place"),
    ],
)
def test_every_seat_gets_a_place(winners, scores, places, ranking):
    result = Result.ranked(winners, msg("Because."), scores, "points", rounds=1)
    assert (result.places, result.ranking) == (places, ranking)
