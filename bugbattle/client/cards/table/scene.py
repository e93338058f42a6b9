"""The state of the table as it is shown, and the scripts that animate each update's events."""

import copy
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.model import (
    Dealt,
    Drew,
    HandEnded,
    Missed,
    Played,
    Reshuffled,
    ToppedUp,
    TurnEnded,
    View,
    WentOut,
)
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.rules.turn_order import next_turn
from bugbattle.cards.wording import SHOUTS, announcement, card_name, species_label
from bugbattle.client.cards.faces import WIND_UP
from bugbattle.client.cards.table.chain import BIG_CHAIN, Link
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.theme import TINTS, Tint
from bugbattle.client.match.screen import Script
from bugbattle.client.shell.window import Window
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, capitalized, msg, plural
from bugbattle.session.update_feed import Update

_HIGHEST_LINK = 8  # of the sounds that climb with a chain
_REMARK_SECONDS = 2.5
_LEISURE_WITH_PHONES = 6  # their players have to look up from the hand first


class HandSlot(NamedTuple):
    """A place in a seat's hand."""

    seat: int
    slot: int = -1


FlightPoint = Literal["pile", "discards"] | HandSlot | CardPose


class Flight(NamedTuple):
    card: Card | None  # None is face down
    source: FlightPoint
    target: FlightPoint
    delay: float = 0  # as a share of the step


class LogLine(NamedTuple):
    seat: int | None  # None for the line that starts a hand
    what: Text
    why: Text = ""
    link: Link | None = None


class Shout(NamedTuple):
    words: Text
    tint: Tint


class ComingPlay(NamedTuple):
    """A play that may be shown next, so that its pictures can be rendered ahead."""

    card: Card
    on: Card
    shout: Shout | None
    discarded: int  # the number of cards under it


@dataclass
class Effects:
    """The animations of one step of a script."""

    flights: list[Flight] = field(default_factory=list)
    shout: Shout | None = None
    cheer: Text = ""  # on a ribbon
    hop: tuple[int, int] | None = None  # a grasshopper jumps from seat to seat
    turning: bool = False  # the arrows are being reversed
    arriving: dict[int, int] = field(default_factory=dict)  # by seat: the cards still flying to its hand


class TableScene:
    def __init__(
        self,
        window: Window,
        rules: CardRules,
        first: Update[View],
        people: tuple[int, ...],
        name_of: Callable[[int], Text],
    ) -> None:
        self._window, self._name_of = window, name_of
        self.rules = rules
        self.has_phones = False
        self.people = people  # the seats played at this screen
        self.cards = rules.cards
        self.effects = Effects()
        self.log: deque[tuple[int, LogLine]] = deque(maxlen=200)  # with the match's entry count, for undo
        self.speech: tuple[int, Text] | None = None  # a seat's speech bubble
        self.skipped: list[int] = []
        self.hand_result: HandEnded | None = None
        self.released_at: CardPose | None = None  # where the near player let go of the card being played
        self.found: Text = ""  # the cheer for the card being played, if a learner found it unaided
        self.coming: tuple[ComingPlay, ...] = ()
        self.dots = False  # the near player counts dots
        self.solo = False  # a puzzle: the other seats and the draw pile are left out
        self.revision = 0  # goes up whenever any of the above may have changed
        self._entries = 0
        self._cheered: Link | None = None
        self._sync_to(first)

    @property
    def _leisure(self) -> float:
        """The more players there are to wait for, the less time each card is left to be read."""
        return _LEISURE_WITH_PHONES if self.has_phones else 1 + (MAX_SEATS - self.rules.seats) ** 2 / 12

    @property
    def chain(self) -> list[Link]:
        """The cards of the latest turn in which any were played."""
        links: list[Link] = []
        for _, line in reversed(self.log):
            if line.seat is None or (line.link and links and line.link.turn != links[0].turn):
                break
            links += [line.link] if line.link else []
        return links[::-1] if self.table.discards else []

    def cards_left(self, seat: int) -> int:
        return self.counts[seat] + self.table.reserve(seat)

    def place_of(self, seat: int) -> int | None:
        """With places: where a seat that is out has finished."""
        finished = self.table.finished or []
        return finished.index(seat) + 1 if seat in finished else None

    def perform(self, update: Update[View]) -> Script:
        for seconds in self._perform(update):
            self.revision += 1
            yield seconds
        self.revision += 1

    def _perform(self, update: Update[View]) -> Script:
        if update.afresh:
            if update.events or update.entries > self._entries:  # a new match, or plays that we missed
                self.log.clear()
            while self.log and self.log[-1][0] > update.entries:
                self.log.pop()
            self.speech = self.hand_result = None
        self._entries = update.entries
        for event in update.events:
            match event:
                case Dealt():
                    yield from self._deal(update)
                case Played():
                    yield from self._play(event, update)
                case Missed():
                    self._add_to_log(LogLine(event.seat, msg("Has a try")))
                case Reshuffled():
                    yield from self._reshuffle()
                case Drew():
                    yield from self._draw(event, update)
                case ToppedUp():
                    yield from self._top_up(event, update)
                case WentOut():
                    yield from self._go_out(event)
                case TurnEnded():
                    yield from self._end_turn(event)
                case HandEnded():
                    yield from self._end_hand(event, update)
        self._sync_to(update)
        own = (self.cards[name] for view in update.views.values() for name in view.playable)
        self.coming = tuple(self._coming(card, self.table.top) for card in own)

    def _coming(self, card: Card, on: str, shout: Shout | None = None) -> ComingPlay:
        return ComingPlay(card, self.cards[on], shout, len(self.table.discards))

    def _sync_to(self, update: Update[View]) -> None:
        view: View = update.views[None]
        self.table = copy.deepcopy(view.table)
        self.counts = list(view.counts)
        self.pile = view.pile
        self.open_hands = bool(view.open_hands)
        self.next_seat = next_turn(view.table).next_seat
        self.hands = {seat: list(hand) for seat, hand in _known_hands(update).items()}
        if not view.table.hand_over:
            self.hand_result = None
        elif not self.hand_result:
            self.hand_result = HandEnded(view.table.hand_winner, blocked=0 not in view.counts)

    def _step(self, seconds: float, effects: Effects | None = None, sound: str | None = None) -> Script:
        self.effects = effects or Effects()
        if sound:
            self._window.sounds.play(sound)
        yield seconds
        self.effects = Effects()

    def _remark(self, words: Text, topic: str) -> None:
        """It cuts nothing off, and is left unsaid if play has gone on before its turn comes."""
        self._window.voice.say(words, queue=True, topic=topic, patience=_REMARK_SECONDS)

    def _add_to_log(self, line: LogLine) -> None:
        self.log.append((self._entries, line))

    def _deal(self, update: Update[View]) -> Script:
        self._sync_to(update)
        top, size, hands = self.table.discards.pop(), self.counts[0], self.hands
        seats = range(len(self.counts))
        self.pile += size * len(seats) + 1
        self.speech = None
        self._add_to_log(LogLine(None, msg("Hand {number} is dealt", number=self.table.hand_number)))
        for dealt in range(1, size + 1):
            self.counts = [dealt for _ in seats]
            self.hands = {seat: hand[:dealt] for seat, hand in hands.items()}
            self.pile -= len(seats)
            flights = [
                Flight(None, "pile", HandSlot(seat, dealt - 1), 0.3 * seat / len(seats)) for seat in seats
            ]
            yield from self._step(0.22, Effects(flights, arriving=dict.fromkeys(seats, 1)), "deal")
        yield from self._step(0.35, Effects([Flight(self.cards[top], "pile", "discards")]), "play")
        self._sync_to(update)
        yield 0.4

    def _play(self, event: Played, update: Update[View]) -> Script:
        seat, card, table = event.seat, self.cards[event.play.card], self.table
        owed, source = table.penalty, self.released_at or HandSlot(seat)
        self.released_at = None
        shout, wind_up = _shout_for(card, event.play.color), 0 if seat in self.people else WIND_UP
        self.coming = (self._coming(card, event.on, shout),)
        if wind_up:
            yield wind_up
        self.counts[seat] -= 1
        self.hands = {each: list(hand[: self.counts[each]]) for each, hand in _known_hands(update).items()}
        # Translators: a player calls out the card that they play, as in "Red ant!"
        self.speech = seat, msg("{card}!", card=capitalized(card_name(card)))
        self._remark(announcement(card), "card")
        yield from self._step(0.15 + 0.03 * self._leisure, Effects([Flight(card, source, "discards")]))

        link, length = Link(card, self.cards[event.on], event.reasons[0], table.turns), table.turn.played + 1
        if update.events == [event]:
            self._sync_to(update)
        else:  # the hand is empty, and what follows from that has animations of its own
            after = update.views[None].table
            table.discards.append(card.name)
            table.color, table.direction, table.turn.played = after.color, after.direction, length
        self._add_to_log(LogLine(seat, species_label(card), link.why, link))
        self._window.sounds.play(f"link-{min(length, _HIGHEST_LINK)}")
        if cheer := self.found:
            self.found = ""
            self._remark(cheer, "reason")
            yield from self._step(0.9, Effects(cheer=cheer), "right")
        elif seat in self.people and self._window.voice.guiding:
            self._remark(link.why, "reason")
        if shout:
            yield from self._show_power(card, shout, owed)
        else:
            yield 0.12 * self._leisure - wind_up  # time to read the card and its reason
        self.speech = None

    def _show_power(self, card: Card, shout: Shout, owed: int) -> Script:
        yield from self._step(
            0.17 + 0.14 * self._leisure, Effects(shout=shout, turning=card.power == "reverse"), card.power
        )
        if owed and not self.table.penalty:
            self._add_to_log(LogLine(self.table.turn.seat, msg("Stops the penalty")))

    def _reshuffle(self) -> Script:
        refill = len(self.table.discards) - 1
        del self.table.discards[:-1]
        self._add_to_log(LogLine(self.table.turn.seat, msg("Shuffles the discards")))
        flights = [Flight(None, "discards", "pile", index / 10) for index in range(min(refill, 6))]
        yield from self._step(0.5, Effects(flights), "shuffle")
        self.pile += refill

    def _draw(self, event: Drew, update: Update[View]) -> Script:
        seat, hand = event.seat, _known_hands(update).get(event.seat)
        logged, said = _draw_wording(event)
        self._add_to_log(LogLine(seat, logged, msg("Penalty") if event.penalty else ""))
        self.speech = seat, said
        for _ in range(event.count):
            self.pile -= 1
            self.counts[seat] += 1
            self.table.penalty -= event.penalty
            if hand:
                self.hands[seat] = list(hand[: self.counts[seat]])
            flight = Flight(None, "pile", HandSlot(seat, self.counts[seat] - 1))
            seconds = max(0.08, 0.28 / event.count**0.5)
            yield from self._step(seconds, Effects([flight], arriving={seat: 1}), "draw")
        if seat not in self.people or not event.count:
            yield 0.12 * self._leisure if event.count else 0.6
        self.speech = None

    def _top_up(self, event: ToppedUp, update: Update[View]) -> Script:
        yield from self._cheer_chain()
        seat, held = event.seat, self.counts[event.seat]
        self.pile -= event.count
        self.counts[seat] += event.count
        self.table.reserves = copy.copy(update.views[None].table.reserves)
        if hand := _known_hands(update).get(seat):
            self.hands[seat] = list(hand[: self.counts[seat]])
        flights = [Flight(None, "pile", HandSlot(seat, held + n), n / 10) for n in range(event.count)]
        yield from self._step(
            0.4 if seat in self.people else 0.15, Effects(flights, arriving={seat: event.count}), "draw"
        )

    def _go_out(self, event: WentOut) -> Script:
        yield from self._cheer_chain()
        self.table.finished = [*(self.table.finished or ()), event.seat]
        self._add_to_log(LogLine(event.seat, msg("Finishes in place {place}", place=event.place)))
        cheer = msg("{name} has finished!", name=self._name_of(event.seat))
        yield from self._step(1.2, Effects(cheer=cheer), "out")

    def _cheer_chain(self) -> Script:
        """Once for a big chain, at the first event that shows it to be complete."""
        chain = self.chain
        if len(chain) >= BIG_CHAIN and chain[-1].turn == self.table.turns and chain[-1] is not self._cheered:
            self._cheered = chain[-1]
            cheer = plural("A chain of {n}!", "A chain of {n}!", len(chain))
            self._remark(cheer, "reason")
            yield from self._step(1.1, Effects(cheer=cheer), "big-chain")

    def _end_turn(self, event: TurnEnded) -> Script:
        self.speech = None
        yield from self._cheer_chain()
        if self.table.turn.played and self.cards_left(event.seat) == 1:
            cheer = msg("{name}: last card!", name=self._name_of(event.seat))
            yield from self._step(1, Effects(cheer=cheer), "last-card")
        if event.jumped:
            yield from self._step(
                0.25 + 0.12 * self._leisure, Effects(hop=(event.seat, event.next_seat)), "jump"
            )
        for seat in event.skipped:
            self.skipped.append(seat)
            self._add_to_log(LogLine(seat, msg("Is skipped")))
            yield from self._step(0.12 + 0.12 * self._leisure, sound="skip")
        self.skipped = []
        if event.next_seat in self.people:
            self._window.sounds.play("your-turn")

    def _end_hand(self, event: HandEnded, update: Update[View]) -> Script:
        yield from self._cheer_chain()
        self._sync_to(update)
        self.speech, self.hand_result = None, event
        if event.winner is not None:
            self._add_to_log(LogLine(event.winner, msg("Wins the hand")))
        yield from self._step(3 if update.result else 6, sound="hand-won")


def _shout_for(card: Card, named: str | None) -> Shout | None:
    words: dict[str, Text] = {
        "penalty": f"+{card.strength}",
        "reverse": msg("Reverse!"),
        "skip": msg("Skip {players}!", players=card.strength),
        **SHOUTS,
    }
    return Shout(words[card.power], TINTS[named or card.color]) if card.power else None


def _draw_wording(event: Drew) -> tuple[Text, Text]:
    """For the log, and for the player's speech bubble."""
    if not event.count:
        return msg("Finds no card"), msg("No cards are left!")
    if event.penalty:
        return (
            plural("Takes {n} card", "Takes {n} cards", event.count),
            plural("I take {n} card.", "I take {n} cards.", event.count),
        )
    return msg("Draws a card"), msg("I draw.")


def _known_hands(update: Update[View]) -> dict[int, tuple[str, ...]]:
    own = {seat: view.hand for seat, view in update.views.items() if seat is not None}
    return dict(enumerate(update.views[None].open_hands)) | own
