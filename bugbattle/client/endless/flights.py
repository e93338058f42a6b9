"""Cards on their way between the pile, the hand and the lane."""

from collections.abc import Mapping
from dataclasses import dataclass

import pygame

from bugbattle.cards.deck import Card
from bugbattle.client.cards import faces
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.kit.ui import Ui

_SECONDS = 0.24


@dataclass
class _Flight:
    source: CardPose
    away: CardPose  # its end, if the card has no place on the table
    age: float


class Flights:
    def __init__(self) -> None:
        self._flights: dict[str, _Flight] = {}

    def __contains__(self, card: object) -> bool:
        return card in self._flights

    def __bool__(self) -> bool:
        return bool(self._flights)

    def launch(self, card: str, source: CardPose, away: CardPose, delay: float = 0) -> None:
        self._flights[card] = _Flight(source, away, -delay)

    def update(self, seconds: float) -> None:
        for flight in self._flights.values():
            flight.age += seconds
        self._flights = {card: flight for card, flight in self._flights.items() if flight.age < _SECONDS}

    def draw(self, ui: Ui, places: Mapping[str, CardPose], cards: Mapping[str, Card]) -> None:
        for card, flight in self._flights.items():
            source, target = flight.source, places.get(card, flight.away)
            ui.ahead.want(faces.face_in_steps, cards[card], ui.px(target.width))
            if flight.age >= 0:
                share = ease(flight.age / _SECONDS)
                width = max(source.width, target.width)  # one of the two pictures that are needed anyway
                picture = faces.lying(faces.face(cards[card], ui.px(width)))
                zoom = between(source.width, target.width, share) / width
                at = pygame.Vector2(source.center).lerp(target.center, share)
                ui.stamp(pygame.transform.smoothscale_by(picture, zoom), (at.x, at.y))
