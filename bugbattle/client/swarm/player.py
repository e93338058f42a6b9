"""A person who plays Swarm at this screen: their picked card, their throws, and what they are told."""

from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.sums import Sum
from bugbattle.client.cards.coaching.tutor import SeatTutor
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.match.screen import MatchScreen
from bugbattle.client.swarm.scene import OwnHand, SwarmScene
from bugbattle.engine.messages import Text, msg
from bugbattle.swarm import coaching
from bugbattle.swarm.model import Action, Play, View

_HELP_AFTER = 7.0  # seconds without a play, until a card that fits is pointed out

JUMPING = msg("Your next card goes on any pile!")


class Advice(NamedTuple):
    words: Text
    icon: str | None = None


class SwarmPlayer:
    def __init__(self, screen: MatchScreen[View, Action], scene: SwarmScene, seat: int) -> None:
        self._screen, self._scene, self.seat = screen, scene, seat
        self.tutor = SeatTutor(screen, seat, scene.rules.matcher, scene.rules.setup.house)
        self.selected: int | None = None  # the slot of the card that a pile's button will throw
        self.missed_sum: Sum | None = None  # shown until the learner's next throw

    @property
    def hand(self) -> OwnHand:
        return self._scene.hands[self.seat]

    @property
    def cards(self) -> dict[int, Card]:
        """By slot, as this player's level shows them."""
        held = {slot: self._scene.rules.cards[name] for slot, name in enumerate(self.hand.view.hand) if name}
        return dict(zip(held, self.tutor.coach.faces(list(held.values())), strict=True))

    # Picking

    def step(self, way: int) -> None:
        """Pick the next card to the left or right, around the ends."""
        if slots := list(self.cards):
            here = slots.index(self.selected) if self.selected in slots else -(way > 0)
            self.selected = slots[(here + way) % len(slots)]

    def keep_a_card_picked(self) -> None:
        """A pad always has one, so that a throw takes one press."""
        self.selected = min(self.cards, key=lambda slot: abs(slot - (self.selected or 0)), default=None)

    def update(self) -> None:
        if (bounced := self.hand.bounced_slot) is not None:
            self.selected, self.hand.bounced_slot = bounced if self.selected is None else self.selected, None
        if helped := self.pointed_out:
            self.tutor.coach.aided(self._scene.rules.cards[helped.card])

    # Throwing

    def _play_to(self, pile: int, slot: int) -> Play:
        return self._scene.rules.aim(self.hand.view, slot, pile, self._scene.seen_on(self.seat, pile))

    def refusal(self, pile: int, slot: int | None) -> Text | None:
        screen, live = self._screen, self._screen.session.live
        if screen.latest.result:
            return msg("The round is over.")
        if live and live.pause_left(self.seat):
            return msg("Wait for “Go!”") if live.countdown_left else msg("Wait until your pause is over.")
        if slot is None:
            return screen.overlay.refusal(None, msg("First pick one of your cards."))
        return screen.overlay.refusal(self._play_to(pile, slot), None)

    def throw(self, pile: int, slot: int, source: CardPose | None = None) -> None:
        play = self._play_to(pile, slot)
        if self._screen.act(self.seat, play):
            self.missed_sum = coaching.note_throw(
                self.tutor, self._scene.rules, self.hand.view, play, self._idle
            )
            self._scene.throw(self.seat, play, source)
            self.selected = None

    # Help

    @property
    def _idle(self) -> float:
        return self._scene.now - self.hand.last_play

    @property
    def pointed_out(self) -> Play | None:
        """A lesson's next card, or help for a player who has found nothing for a while."""
        overlay, fits = self._screen.overlay, self.hand.view.fits
        if wanted := overlay.hint():
            return wanted if isinstance(wanted, Play) else None
        stuck = self._idle > _HELP_AFTER * (3 if self.tutor.is_learning else 1) and not overlay.watching
        return fits[0].play if stuck and fits and self.tutor.profile.learning.highlights else None

    @property
    def lit_slots(self) -> set[int]:
        """Of the card that is pointed out, or else of a learner's that fit by a match of an earlier level."""
        if play := self.pointed_out:
            return {play.slot}
        live = self._screen.session.live
        face_down = live and live.countdown_left
        return set() if face_down else coaching.lit_slots(self.tutor, self._scene.rules, self.hand.view)

    def advice(self, how_to_throw: Text) -> Advice | None:
        racer = self._scene.view.table.racers[self.seat]
        if pause := self._scene.pauses.get(self.seat):
            return Advice(pause.why, "snow" if pause.frozen else "cross")
        if self.hand.last_miss:
            return Advice(self.hand.last_miss, "cross")
        if racer.jumping:
            return Advice(JUMPING, "jump")
        if not racer.last_play:
            return Advice(how_to_throw)
        if not self.hand.view.fits and self._idle > _HELP_AFTER / 3:
            return Advice(msg("None of your cards fits now. Watch the piles!"))
        return Advice(self.tutor.advice, "search") if self.tutor.advice else None
