"""Finds each badge a place at its own card, where it hides no face and no other badge."""

from collections.abc import Mapping

from pygame import FRect

from bugbattle.client.kit.box import Box
from bugbattle.war.geometry.contact import Card

_FACE = 0.6  # the upper share of a piece, which tells what it is
_BADGE_WEIGHT = 3  # covering digits is worse than covering a figure


class BadgePlaces:
    def __init__(self, pieces: Mapping[Card, Box]) -> None:
        self._taken = [FRect(box._replace(h=box.h * _FACE)) for box in pieces.values()]
        self._pieces = len(self._taken)

    def take(self, card: Box, size: tuple[float, float]) -> Box:
        """Under the card if that is free, or else at the corner or side of it that hides least."""
        below = Box.around((card.at(0.44, 1)[0], card.bottom + 8), *size)
        aside, level = (card.w + below.w) / 2 - 2, card.center[1] - below.center[1]
        shifts = (0, 0), (-0.6 * aside, -4), (0.6 * aside, -4), (-aside, level), (aside, level)
        place = (
            below
            if not self._hides(below)
            else min((below.moved(*shift) for shift in shifts), key=self._hides)
        )
        self._taken.append(FRect(place))
        return place

    def _hides(self, place: Box) -> float:
        rect, total = FRect(place.inset(3)), 0.0
        for index in rect.collidelistall(self._taken):
            shared = rect.clip(self._taken[index])
            total += shared.w * shared.h * (_BADGE_WEIGHT if index >= self._pieces else 1)
        return total
