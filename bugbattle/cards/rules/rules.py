"""The rules of Bug Battle. docs/players/bug-battle.md has them in words."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from operator import add

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import SIX_COLORS, Card, every_card
from bugbattle.cards.matching import matcher_for
from bugbattle.cards.model import (
    CARDS_A_TURN,
    SWITCHES,
    Action,
    Deal,
    Dealt,
    Draw,
    Drew,
    End,
    HandEnded,
    Miss,
    Missed,
    Play,
    Played,
    Reshuffled,
    Setup,
    StartingDeal,
    State,
    Table,
    Take,
    ToppedUp,
    Turn,
    TurnEnded,
    View,
    WentOut,
)
from bugbattle.cards.rules import scoring
from bugbattle.cards.rules.chains import is_one_chain, within_limit
from bugbattle.cards.rules.turn_order import next_turn
from bugbattle.cards.wording import COLOR_NAMES, mismatch, penalty_answers
from bugbattle.engine.game import Event, Rules
from bugbattle.engine.messages import Text, joined, msg
from bugbattle.engine.result import Result
from bugbattle.engine.rng import Rng
from bugbattle.engine.teams import Teams

MAX_REDEALS = 100  # so that the fair deal ends even if every hand of the deck is one chain
# The few playable cards might be played and reshuffled for ever, so refills of the draw pile are limited:
MAX_REFILLS = 3  # when a match rule is off
MAX_HOMEMADE_REFILLS = 30  # with all match rules and a homemade deck


class CardRules(Rules[State, Action, View]):
    def __init__(self, setup: Setup) -> None:
        self.seats = setup.seats
        self.house = setup.house
        self.teams = Teams(setup.seats, setup.teams or ())
        self.reserves = starting_reserves(setup.seats, setup.house.reserve or 0, setup.head_start or ())
        self._start = setup.start
        self.matcher = matcher_for(setup.deck, setup.house)
        self.cards = self.matcher.cards
        self.deck = every_card(setup.deck)
        self._limit_lifters = {name for name, card in self.cards.items() if card.lifts_limit}
        usual = math.inf if setup.standard else MAX_HOMEMADE_REFILLS
        self._most_refills = usual if all(map(setup.house.allows, SWITCHES)) else MAX_REFILLS

    def start(self, seed: int) -> tuple[State, list[Event]]:
        dealer = self.seats - 1
        state = State(Table(Turn(0), [], "", [0] * self.seats, dealer), [], [], Rng.of(seed, "cards"))
        if self.house.places:
            state.table.points = [0] * self.seats
            dealer = 0 if self._start else state.rng.below(self.seats)
        return state, self._deal(state, dealer, hand_number=1)

    def waiting_for(self, state: State) -> tuple[int, ...]:
        table = state.table
        if not table.hand_over:
            return (table.turn.seat,)
        if scoring.match_is_over(table, self.house):
            return ()
        return (table.finished[-1] if table.finished else (table.dealer + 1) % self.seats,)

    # Checking actions

    def refusal(self, state: State, seat: int, action: Action) -> Text | None:
        table = state.table
        if isinstance(action, Play) and seat == table.turn.seat and not table.hand_over:
            return self.card_refusal(table, state.hands[seat], action.card) or self._choice_refusal(
                table, action
            )
        if seat not in (waiting := self.waiting_for(state)):
            return msg("It is not your turn.") if waiting else msg("The match is over.")
        if table.hand_over != isinstance(action, Deal):
            return msg("This hand is over.") if table.hand_over else msg("This hand is not over yet.")
        return self.turn_refusal(table, action)

    def turn_refusal(self, table: Table, action: Action) -> Text | None:
        """Why the player whose turn it is cannot draw, take the penalty or end the turn."""
        turn, kind = table.turn, type(action)
        if table.facing_penalty:
            return msg("First answer the penalty, or take it.") if kind in (Draw, End) else None
        if kind is Take:
            return msg("There is no penalty to take.")
        if kind is Draw and turn.played:
            return msg("You can only draw before you play.")
        if kind is Draw and turn.drew:
            return msg("You can draw only one card a turn.")
        if kind is End and not turn.played and not turn.drew:
            return msg("Play a card or draw one first.")
        return None

    def card_refusal(self, table: Table, hand: Sequence[str], name: str) -> Text | None:
        """Why the player whose turn it is cannot play this card."""
        if name not in hand:
            return msg("That card is not in your hand.")
        if name in self._allowed(table):
            return None
        card = self.cards[name]
        return self.restriction(table, card) or mismatch(card, self.cards[table.top], table.color, self.house)

    def restriction(self, table: Table, card: Card) -> Text | None:
        """Why this card cannot be played now, whether or not it matches."""
        if table.facing_penalty and not card.answers_penalty:
            return msg("Only {answers} answers a penalty.", answers=penalty_answers(self.cards.values()))
        if not within_limit(card, table.turn.played, table.turn.unlimited):
            return msg(
                "You have played {limit} cards. Only a black or gold card lets you go on.", limit=CARDS_A_TURN
            )
        return None

    def playable(self, table: Table, hand: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """The cards that the player whose turn it is may play now, with their reasons."""
        if table.hand_over:
            return {}
        allowed = self._allowed(table)
        return {name: allowed[name] for name in hand if name in allowed}

    def _allowed(self, table: Table) -> dict[str, tuple[str, ...]]:
        at_limit = table.turn.played >= CARDS_A_TURN and not table.turn.unlimited
        return self.matcher.allowed(table.discards[-1], table.color, table.facing_penalty, at_limit)

    def _choice_refusal(self, table: Table, play: Play) -> Text | None:
        """Why the color or the target that comes with the card is wrong."""
        power = self.cards[play.card].power
        if power == "hunter" and play.color not in SIX_COLORS:
            colors = joined(", ", (COLOR_NAMES[color] for color in SIX_COLORS))
            return msg("Name one of the six colors: {colors}.", colors=colors)
        if power == "jump" and (play.target == table.turn.seat or play.target not in range(self.seats)):
            return msg("Name another player to play next.")
        if power == "jump" and play.target not in table.playing:
            return msg("That player is out. Name one who still has cards.")
        if power != "hunter" and play.color is not None:
            return msg("Only a hunter names a color.")
        if power != "jump" and play.target is not None:
            return msg("Only a grasshopper names a player.")
        return None

    # Applying actions

    def apply(self, state: State, seat: int, action: Action) -> list[Event]:
        table = state.table
        match action:
            case Play():
                return self._play(state, seat, action)
            case End():
                return self._end_turn(state)
            case Draw():
                table.turn.drew = True
                return self._draw(state, seat, 1, penalty=False)
            case Take():
                events = self._pay_penalty(state, seat)
                return events + self._end_turn(state) if self.house.penalty_ends_turn else events
            case Miss():
                return [Missed(seat), *self._draw(state, seat, 1, penalty=False)]
            case Deal():
                return self._deal(state, seat, table.hand_number + 1)

    def _deal(self, state: State, dealer: int, hand_number: int) -> list[Event]:
        start = self._start or self._shuffled(state.rng)
        state.hands, state.pile, top = list(map(list, start.hands)), list(reversed(start.pile)), start.top
        first, old = self._new_turn(dealer if self.house.places else (dealer + 1) % self.seats), state.table
        state.table = table = Table(first, [top], self.cards[top].color, old.won, dealer, hand_number)
        table.turns, table.points = old.turns + 1, old.points
        if self.house.reserve:
            table.reserves = list(self.reserves)
        if self.house.places:
            table.finished = []
        return [Dealt(dealer)]

    def _new_turn(self, seat: int) -> Turn:
        return Turn(seat, unlimited=bool(self.house.no_limit))

    def _shuffled(self, rng: Rng) -> StartingDeal:
        pile = self.deck.copy()
        rng.shuffle(pile)
        # The first discard is picked before the deal, which could otherwise take every plain card.
        top = next(name for name in pile if self.cards[name].power is None)
        pile.remove(top)
        rng.shuffle(pile)
        hands = tuple(tuple(self._deal_hand(pile, rng, seat)) for seat in range(self.seats))
        return StartingDeal(hands, top, tuple(reversed(pile)))

    def _deal_hand(self, pile: list[str], rng: Rng, seat: int) -> list[str]:
        size = self.house.hand_size
        for _ in range(MAX_REDEALS if self.house.fair_deal and not self.reserves[seat] else 0):
            hand = pile[-size:]
            if self._limit_lifters.isdisjoint(hand) or not is_one_chain(self.matcher, hand):
                break
            rng.shuffle(pile)
        hand = pile[-size:]
        del pile[-size:]
        return hand[::-1]

    def _play(self, state: State, seat: int, play: Play) -> list[Event]:
        table, turn, card = state.table, state.table.turn, self.cards[play.card]
        top = table.top
        events: list[Event] = [Played(seat, play, top, self.matcher.followers(top, table.color)[play.card])]
        match card.power:
            case "penalty":
                table.penalty += card.strength
            case "reverse":
                table.direction = -table.direction
            case "skip":
                turn.skips += card.strength
            case "jump":
                turn.jump = play.target
            case "king" if table.facing_penalty:
                table.penalty = 0
        state.hands[seat].remove(play.card)
        table.discards.append(play.card)
        table.color = play.color or card.color
        turn.played += 1
        turn.unlimited |= play.card in self._limit_lifters
        if not state.hands[seat]:
            events += self._end_turn(state) if table.reserve(seat) else self._go_out(state, seat)
        return events

    def _go_out(self, state: State, seat: int) -> list[Event]:
        table = state.table
        if table.finished is UNSET:
            return [self._end_hand(table, seat, blocked=False)]
        table.finished.append(seat)
        events: list[Event] = [WentOut(seat, len(table.finished))]
        if self.teams.one_side(table.playing):
            return [*events, self._end_by_cards_left(state, blocked=False)]
        return events + self._end_turn(state)

    def _draw(self, state: State, seat: int, count: int, *, penalty: bool) -> list[Event]:
        events: list[Event] = []
        if len(state.pile) < count and self._can_refill(state.table):
            state.table.refills += 1
            events.append(_reshuffle(state))
        return [*events, Drew(seat, _take(state, seat, count), penalty)]

    def _top_up(self, state: State, seat: int) -> list[Event]:
        """The cards just played can always be reshuffled for this. A reserve ends, so no limit is needed."""
        table = state.table
        if not table.reserves:
            return []
        if (due := min(table.reserves[seat], self.house.hand_size - len(state.hands[seat]))) <= 0:
            return []
        events = [_reshuffle(state)] if len(state.pile) < due and len(table.discards) > 1 else []
        count = _take(state, seat, due)
        table.reserves[seat] -= count
        return [*events, ToppedUp(seat, count)]

    def _can_refill(self, table: Table) -> bool:
        return len(table.discards) > 1 and table.refills < self._most_refills

    def _pay_penalty(self, state: State, seat: int) -> list[Event]:
        owed, state.table.penalty = state.table.penalty, 0
        return self._draw(state, seat, owed, penalty=True)

    def _end_turn(self, state: State) -> list[Event]:
        table, turn = state.table, state.table.turn
        stuck = turn.drew and not turn.played and not state.pile and not self._can_refill(table)
        table.passes = table.passes + 1 if stuck else 0
        events = self._top_up(state, turn.seat)
        next_seat, skipped = next_turn(table)
        table.turn = self._new_turn(next_seat)
        if stuck and table.passes == len(table.playing):
            return [self._end_by_cards_left(state, blocked=True)]
        table.turns += 1
        events.append(TurnEnded(turn.seat, next_seat, skipped, turn.jump is not None))
        if next_seat == turn.seat and table.penalty:  # a penalty never returns to its sender by skips
            events += self._pay_penalty(state, skipped[0])
        return events

    def _end_by_cards_left(self, state: State, *, blocked: bool) -> Event:
        table = state.table
        left = {seat: len(state.hands[seat]) + table.reserve(seat) for seat in table.playing}
        if table.finished is UNSET or table.points is UNSET:
            fewest = [seat for seat in left if left[seat] == min(left.values())]
            return self._end_hand(table, fewest[0] if self.teams.one_side(fewest) else None, blocked=blocked)
        # Of two with as many cards, the one whose turn would come sooner is placed higher.
        wait = {seat: (seat - table.turn.seat) * table.direction % self.seats for seat in left}
        table.finished += sorted(left, key=lambda seat: (left[seat], wait[seat]))
        table.points = list(map(add, table.points, scoring.place_points(table.finished)))
        return self._end_hand(table, table.finished[0], blocked=blocked)

    def _end_hand(self, table: Table, winner: int | None, *, blocked: bool) -> Event:
        table.hand_over, table.hand_winner = True, winner
        for seat in () if winner is None else self.teams.of(winner):
            table.won[seat] += 1
        return HandEnded(winner, blocked)

    # Views and results

    def view(self, state: State, seat: int | None) -> View:
        table = state.table
        hand = () if seat is None else tuple(state.hands[seat])
        return View(
            seat,
            _copy(table),
            hand,
            tuple(map(len, state.hands)),
            len(state.pile),
            self.playable(table, hand) if seat == table.turn.seat else {},
            tuple(map(tuple, state.hands)) if self.house.open_hands else (),
        )

    def sample(self, view: View, rng: Rng) -> State:
        known = dict(enumerate(view.open_hands)) or {view.seat or 0: view.hand}
        seen = Counter(chain(view.table.discards, *known.values()))
        unseen = list((Counter(self.deck) - seen).elements())
        rng.shuffle(unseen)
        hands = [
            list(known[seat]) if known.get(seat) else [unseen.pop() for _ in range(count)]
            for seat, count in enumerate(view.counts)
        ]
        return State(_copy(view.table), hands, unseen, Rng(rng.next()))

    def result(self, state: State) -> Result | None:
        over = scoring.match_is_over(state.table, self.house)
        return scoring.match_result(state.table, self.house, self.teams) if over else None

    def sim_result(self, state: State) -> Result | None:
        return scoring.hand_result(state.table, self.house, self.teams) if state.table.hand_over else None

    def reveals(self, event: Event, seat: int) -> bool:
        match event:
            case Played():
                return event.seat != seat
            case Drew() | ToppedUp():
                return event.count > 0 and (event.seat == seat or self.house.open_hands)
        return isinstance(event, Dealt | HandEnded | Missed)


def starting_reserves(seats: int, reserve: int, head_start: Sequence[int]) -> tuple[int, ...]:
    return tuple(max(0, reserve - fewer) for fewer in head_start or [0] * seats)


def _reshuffle(state: State) -> Event:
    discards = state.table.discards
    refill, discards[:] = discards[:-1], discards[-1:]
    state.rng.shuffle(refill)
    state.pile[:0] = refill
    return Reshuffled()


def _take(state: State, seat: int, count: int) -> int:
    """Move cards from the pile to a hand. Returns how many there were."""
    count = min(count, len(state.pile))
    state.hands[seat] += [state.pile.pop() for _ in range(count)]
    return count


def _copy(table: Table) -> Table:
    copy = replace(table, turn=replace(table.turn), discards=table.discards.copy(), won=table.won.copy())
    if table.reserves:
        copy.reserves = table.reserves.copy()
    if table.finished is not UNSET:
        copy.finished = table.finished.copy()
    return copy  # `points` is replaced and never changed
