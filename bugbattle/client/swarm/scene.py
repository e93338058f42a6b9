"""Swarm as it is shown: the latest position, and everything that is still moving toward it.

Many things happen at once, so each has an age of its own. The card of a person here sets off before the
table has answered, and waits over its pile for the verdict.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import is_sum
from bugbattle.cards.wording import SHOUTS, explain, mismatch
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.shell.window import Window
from bugbattle.engine.game import Event
from bugbattle.engine.messages import Text, msg, plural
from bugbattle.session.update_feed import Update
from bugbattle.swarm import timing
from bugbattle.swarm.model import RUN_LENGTH, Frozen, Missed, Play, Played, Shed, TooLate, TurnedOver, View
from bugbattle.swarm.rules import JUMPED, SwarmRules

# All in seconds.
OWN_FLIGHT, FLIGHT, RETURN, FLIP = 0.16, 0.3, 0.3, 0.3
NOTE, CHEER = 1.4, 1.6
_REACTION = 1.0  # for which a player may still be aiming at a card that has been covered

_SHOWN = 3  # cards of a pile


@dataclass
class Throw:
    seat: int
    play: Play
    seconds: float  # that the way to the pile takes
    source: CardPose | None = None  # where it was let go of, if it was dragged
    verdict: Event | Literal["refused"] | None = None
    age: float = 0
    bounced: float | None = None  # its age when it began to fly back


class Note(NamedTuple):
    """A few words in a bubble, at a pile or at a seat."""

    words: Text
    since: float
    seat: int
    pile: int | None = None

    @property
    def place(self) -> tuple[str, int]:
        return ("seat", self.seat) if self.pile is None else ("pile", self.pile)


class Cheer(NamedTuple):
    words: Text
    since: float
    colors: tuple[str, ...] = ()  # for a sum: of the two cards
    pile: int | None = None  # for a sum: where it was played


class Pause(NamedTuple):
    since: float
    until: float
    frozen: bool  # or else the seat played a wrong card
    why: Text


@dataclass
class ShownPile:
    cards: list[str]
    color: str
    reason: Text = ""
    by: int | None = None
    changed: float = -FLIP
    flipped: bool = False  # the latest change was a turn-over


@dataclass
class OwnHand:
    """What the scene keeps for each person at this screen."""

    view: View
    last_play: float
    last_miss: Text = ""  # why their card did not match, while that still holds
    missed_on: int | None = None
    bounced_slot: int | None = None  # of a card that was too late, for the screen to pick again


class SwarmScene:
    def __init__(
        self, window: Window, rules: SwarmRules, first: Update[View], people: tuple[int, ...]
    ) -> None:
        self._window, self.rules, self.people = window, rules, people
        self.known_rules: dict[int, HouseRules] = {}  # by a learner's seat: to explain their misses by
        self.now = 0.0
        self._reset(first)

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def near(self) -> int | None:
        """The person who has the screen to themselves."""
        return self.people[0] if len(self.people) == 1 else None

    def _reset(self, update: Update[View]) -> None:
        self.hands: dict[int, OwnHand] = {}
        self._take_views(update)
        self.piles = [ShownPile(pile.cards[-_SHOWN:], pile.color) for pile in self.view.table.piles]
        self.throws: list[Throw] = []
        self.notes: list[Note] = []
        self.cheer: Cheer | None = None
        self.pauses: dict[int, Pause] = {}
        self._covered: list[tuple[float, int, str]] = []  # when, on which pile, and which card

    def _take_views(self, update: Update[View]) -> None:
        self.view = update.views.get(self.near, update.views[None])
        for seat in self.people:
            view = update.views.get(seat, update.views[None])
            self.hands.setdefault(seat, OwnHand(view, self.now)).view = view

    # The people at this screen

    def throw(self, seat: int, play: Play, source: CardPose | None) -> None:
        self.throws = [each for each in self.throws if each is not self.away(seat, play.slot)]
        self.throws.append(Throw(seat, play, OWN_FLIGHT, source))
        self.hands[seat].last_play, self.hands[seat].last_miss = self.now, ""

    def away(self, seat: int, slot: int) -> Throw | None:
        """The throw that has taken this slot's card out of the hand, while it may yet come back."""
        own = (each for each in self.throws if each.seat == seat and each.play.slot == slot)
        return next((each for each in own if not isinstance(each.verdict, Played)), None)

    def seen_on(self, seat: int, pile: int) -> list[str]:
        """The cards that the player may take for this pile's top."""
        own = (each for each in self.throws if each.seat == seat and each.verdict is None)
        thrown = [each.play.card for each in own if each.play.pile == pile]
        covered = [card for _, index, card in self._covered if index == pile]
        return [self.piles[pile].cards[-1], *covered, *thrown]

    def give_up_unanswered(self) -> None:
        for throw in self.throws:
            throw.verdict = throw.verdict or "refused"

    # Updates

    def show(self, update: Update[View], *, animated: bool) -> None:
        if update.afresh:
            self._reset(update)
            return
        if not animated:
            self.give_up_unanswered()
        self._take_views(update)
        for event in update.events:
            match event:
                case Played() | TooLate() | Missed():
                    self._give_verdict(event)
                case Shed():
                    self._shed(event)
                case Frozen():
                    self._pause(event, msg("Frozen by a water strider!"))
                    self._sound("freeze", event.by, *event.seats)
                case TurnedOver():
                    self._turn_over(event)
        while self.moving and not animated:
            self.advance(CHEER)

    def _give_verdict(self, event: Played | TooLate | Missed) -> None:
        hand = self.hands.get(event.seat)
        waiting = self.away(event.seat, event.play.slot) if hand else None
        if waiting and waiting.verdict is None:
            waiting.verdict = event
        else:
            self.throws.append(Throw(event.seat, event.play, FLIGHT, verdict=event))
        if isinstance(event, TooLate) and hand:
            hand.bounced_slot = event.play.slot
        elif isinstance(event, Missed):
            pile, cards = self.view.table.piles[event.play.pile], self.rules.cards
            house = self.known_rules.get(event.seat, self.rules.setup.house)
            why = mismatch(cards[event.play.card], cards[pile.top], pile.color, house)
            self._pause(event, why)
            if hand:
                hand.last_miss, hand.missed_on = why, event.play.pile

    def _pause(self, event: Frozen | Missed, why: Text) -> None:
        for seat, seconds in timing.pauses(event).items():
            if seat not in self.pauses or self.pauses[seat].until < self.now + seconds:
                self.pauses[seat] = Pause(self.now, self.now + seconds, isinstance(event, Frozen), why)

    def _shed(self, event: Shed) -> None:
        self._note(Note(f"−{event.count}", self.now, event.seat))
        if event.to is not None:
            self._note(Note(f"+{event.count}", self.now, event.to))
            self._sound("penalty", event.seat, event.to)

    def _turn_over(self, event: TurnedOver) -> None:
        for index in event.piles:
            pile = self.view.table.piles[index]
            self._cover(index, ShownPile(pile.cards[-_SHOWN:], pile.color, changed=self.now, flipped=True))
        if event.stuck:
            self.cheer = Cheer(msg("The piles turn over!"), self.now)
        self._window.sounds.play("shuffle" if event.stuck else "reverse")

    # Time

    @property
    def moving(self) -> bool:
        return bool(self.throws or self.notes or self.cheer or self.pauses)

    def advance(self, seconds: float) -> None:
        self.now += seconds
        for throw in self.throws.copy():
            throw.age += seconds
            if throw.bounced is not None and throw.age >= throw.bounced + RETURN:
                self.throws.remove(throw)
            elif throw.bounced is None and throw.verdict and throw.age >= throw.seconds:
                self._arrive(throw)
        self.notes = [note for note in self.notes if self.now < note.since + NOTE]
        self.pauses = {seat: pause for seat, pause in self.pauses.items() if self.now < pause.until}
        self._covered = [entry for entry in self._covered if self.now < entry[0] + _REACTION]
        if self.cheer and self.now >= self.cheer.since + CHEER:
            self.cheer = None

    def _arrive(self, throw: Throw) -> None:
        if isinstance(throw.verdict, Played):
            self.throws.remove(throw)
            self._land(throw.verdict)
            return
        throw.bounced = throw.age
        if isinstance(throw.verdict, TooLate | Missed):
            late = isinstance(throw.verdict, TooLate)
            self._note(
                Note(msg("Too late!") if late else msg("No match!"), self.now, throw.seat, throw.play.pile)
            )
            self._sound("late" if late else "miss", throw.seat)

    def _land(self, event: Played) -> None:
        index, card = event.play.pile, self.rules.cards[event.play.card]
        why = (
            msg("Jumps on anything")
            if event.reasons == JUMPED
            else explain(event.reasons[0], card, self.rules.cards[event.on])
        )
        # The last card to land shows the pile as it really is, whatever order the flights ended in.
        pile = self.view.table.piles[index]
        more = any(isinstance(each.verdict, Played) and each.play.pile == index for each in self.throws)
        cards = [*self.piles[index].cards, card.name] if more else pile.cards
        reason = why if cards[-1] == card.name else ""
        self._cover(index, ShownPile(cards[-_SHOWN:], pile.color, reason, event.seat, self.now))

        followed = self._concerns(event.seat)
        self._window.sounds.play(f"link-{min(1 + event.run, 8)}" if followed else "play")
        if shout := SHOUTS.get(card.power or ""):
            self._note(Note(shout, self.now, event.seat, index))
            self._sound(card.power or "", event.seat)
        if event.run and event.run % RUN_LENGTH == 0:
            self._note(Note(plural("{n} in a row!", "{n} in a row!", event.run), self.now, event.seat, index))
            self._sound("run", event.seat)
        if is_sum(event.reasons) and (event.seat == self.near or (followed and not self.cheer)):
            self.cheer = Cheer(why, self.now, (self.rules.cards[event.on].color, card.color), index)
            if event.seat == self.near:
                self._window.voice.guide(why)
        if self.view.table.racers[event.seat].cards_left == 1:
            self._note(Note(msg("Last card!"), self.now, event.seat))
            self._window.sounds.play("last-card")

    def _cover(self, index: int, pile: ShownPile) -> None:
        self._covered.append((self.now, index, self.piles[index].cards[-1]))
        self.piles[index] = pile
        if self.cheer and self.cheer.pile == index:
            self.cheer = None
        for hand in self.hands.values():
            if hand.missed_on == index:
                hand.last_miss = ""

    def _note(self, note: Note) -> None:
        """It replaces any note in the same place."""
        self.notes = [*(old for old in self.notes if old.place != note.place), note]

    def _sound(self, name: str, *concerned: int) -> None:
        """With eight playing at once, a player hears only what concerns them."""
        if self._concerns(*concerned):
            self._window.sounds.play(name)

    def _concerns(self, *seats: int) -> bool:
        return not self.people or any(seat in self.people for seat in seats)
