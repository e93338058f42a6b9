"""The Expedition's regions join into one garden, and leave room for their stops."""

import io
import itertools
import json
import math
from pathlib import Path

import numpy as np
import pygame
import pytest
from numpy.typing import NDArray

ASSETS = Path(__file__).resolve().parents[2] / "assets"
STOPS = json.loads((ASSETS / "expedition" / "paths.json").read_text())["stops"]
WIDTH, HEIGHT = 1440, 1080


def edge(region: str, x: int) -> NDArray[np.int16]:
    """The colors of the column of pixels at `x`, which may lie just outside the picture."""
    svg = (ASSETS / "art" / "regions" / f"{region}.svg").read_text()
    box = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
    assert box in svg
    column = svg.replace(box, f'viewBox="{x} 0 1 {HEIGHT}" width="1"')
    return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(column.encode()), "column.svg"))[0].astype(
        np.int16
    )


def mismatch(left: str, right: str) -> float:
    """The share of the joint at which two regions draw different things."""
    return float((np.abs(edge(left, WIDTH) - edge(right, 0)).max(axis=1) > 16).mean())


@pytest.mark.parametrize(("left", "right"), list(itertools.pairwise(STOPS)))
def test_a_region_joins_the_next_without_a_seam(left: str, right: str) -> None:
    assert mismatch(left, right) < 0.01
    assert mismatch(right, left) > 0.1, "the measure must notice regions in the wrong order"


@pytest.mark.parametrize("region", STOPS)
def test_stops_keep_clear_of_each_other_and_of_the_corner_buttons(region: str) -> None:
    stops = STOPS[region]
    assert min(itertools.starmap(math.dist, itertools.combinations(stops, 2))) >= 150
    for x, y in stops:
        assert 120 <= x <= 1320
        assert 330 <= y <= 900
        assert y <= 760 or 230 <= x <= 1210
