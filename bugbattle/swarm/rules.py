"""The rules of Swarm. docs/players/swarm.md has them in words.

A round ends because every card that is played lowers the total of all hands and reserves, which nothing
raises, and because somebody can always play.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from bugbattle.cards.deck import Card, every_card
from bugbattle.cards.matching import matcher_for
from bugbattle.cards.sums import is_sum
from bugbattle.engine.game import Event, Rules
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result, places_of
from bugbattle.engine.rng import Rng
from bugbattle.swarm.model import (
    HAND_SIZE,
    HUNTER_CATCH,
    MAX_STRIKES,
    RUN_LENGTH,
    RUN_REWARD,
    STRIKES_A_MISS,
    Action,
    Dealt,
    Fit,
    Frozen,
    Hand,
    Missed,
    Pile,
    Play,
    Played,
    Racer,
    RoundEnded,
    Setup,
    Shed,
    StartingDeal,
    State,
    Table,
    TooLate,
    TurnedOver,
    TurnOver,
    View,
)

JUMPED = ("jumped",)  # the reason for a card that fits only because its player is jumping
MAX_DEALS = 100  # a deal in which no card can ever be played is made again
RUN_GAP = 2  # a run is over once the table has played this many cards for each seat since its last one


class SwarmRules(Rules[State, Action, View]):
    def __init__(self, setup: Setup) -> None:
        self.seats = setup.seats
        self.setup = setup
        self.matcher = matcher_for(setup.deck, setup.house)
        self.cards = self.matcher.cards
        self.deck = every_card(setup.deck)

    def start(self, seed: int) -> tuple[State, list[Event]]:
        rng = Rng.of(seed, "swarm")
        for _ in range(MAX_DEALS):
            state = self._dealt(self.setup.start or self._shuffled(rng), rng)
            if not state.table.over:
                break
        return state, [Dealt()]

    def _dealt(self, deal: StartingDeal, rng: Rng) -> State:
        racers = [
            Racer(reserve, len(hand)) for reserve, hand in zip(self.setup.reserves, deal.hands, strict=True)
        ]
        table = Table([Pile([top], self.cards[top].color) for top in deal.tops], racers)
        state = State(table, [[*hand] for hand in deal.hands], list(reversed(deal.stock)), rng)
        self._keep_playable(state)
        return state

    def _shuffled(self, rng: Rng) -> StartingDeal:
        stock = self.deck.copy()
        rng.shuffle(stock)
        tops = sorted(stock, key=lambda name: self.cards[name].power is not None)[: self.setup.piles]
        for top in tops:
            stock.remove(top)
        rng.shuffle(stock)
        hands = tuple(tuple(stock.pop() for _ in range(HAND_SIZE)) for _ in range(self.seats))
        return StartingDeal(hands, tuple(tops), tuple(stock))

    def waiting_for(self, state: State) -> tuple[int, ...]:
        return () if state.table.over else tuple(range(self.seats))

    # What fits

    def reasons(self, card: str, pile: Pile, racer: Racer) -> tuple[str, ...]:
        """Why the pile takes this card from this player. Empty if it does not."""
        return self.matcher.followers(pile.top, pile.color).get(card, JUMPED if racer.jumping else ())

    def aim(self, view: View, slot: int, pile: int, seen: Iterable[str]) -> Play:
        """A person's throw. `seen` has the cards that they may have taken for the pile's top."""
        card, top = view.hand[slot] or "", view.table.piles[pile].top
        on = next((name for name in seen if name != top and card in self.matcher.after(name)), top)
        return Play(slot, card, pile, on)

    def _fits(self, state: State, seat: int) -> Iterator[Fit]:
        table = state.table
        for slot, card in enumerate(() if table.over else state.hands[seat]):
            for index, pile in enumerate(table.piles):
                if card and (reasons := self.reasons(card, pile, table.racers[seat])):
                    yield Fit(Play(slot, card, index, pile.top), reasons)

    def _anyone_can_play(self, state: State) -> bool:
        return any(any(self._fits(state, seat)) for seat in range(self.seats))

    def refusal(self, state: State, seat: int, action: Action) -> Text | None:
        table, hand = state.table, state.hands[seat]
        match action:
            case _ if table.over:
                return msg("The round is over.")
            case Play(slot, card) if slot not in range(len(hand)) or hand[slot] != card:
                return msg("That card is not in your hand.")
            case Play(pile=pile, on=on) if pile not in range(len(table.piles)) or on not in self.cards:
                return msg("There is no such pile.")
            case TurnOver(changes) if changes != table.changes:
                return msg("The piles have changed already.")
            case TurnOver() if any(self._fits(state, seat)):
                return msg("One of your cards can be played.")
        return None

    # Applying actions

    def apply(self, state: State, seat: int, action: Action) -> list[Event]:
        if isinstance(action, TurnOver):
            return self._unstick(state)
        pile, racer = state.table.piles[action.pile], state.table.racers[seat]
        if reasons := self.reasons(action.card, pile, racer):
            return self._play(state, seat, action, reasons)
        racer.late = action.on != pile.top and action.card in self.matcher.after(action.on)
        if racer.late:
            return [TooLate(seat, action)]
        racer.strikes, racer.run = min(racer.strikes + STRIKES_A_MISS, MAX_STRIKES), 0
        return [Missed(seat, action, racer.strikes)]

    def _play(self, state: State, seat: int, play: Play, reasons: tuple[str, ...]) -> list[Event]:
        table, card = state.table, self.cards[play.card]
        pile, racer = table.piles[play.pile], table.racers[seat]
        quick = table.plays - racer.last_play <= RUN_GAP * self.seats
        racer.run = 1 + racer.run * quick if is_sum(reasons) else 0
        table.plays += 1
        racer.last_play, racer.strikes = table.plays, max(0, racer.strikes - 1)
        racer.late = racer.jumping = False
        events: list[Event] = [Played(seat, play, pile.top, reasons, racer.run)]
        self._cover(pile, play.card)
        if racer.reserve:
            racer.reserve -= 1
            state.hands[seat][play.slot] = _draw(state)
        else:
            racer.held -= 1
            state.hands[seat][play.slot] = None
        if not racer.held:
            table.over = True
            return [*events, RoundEnded()]
        events += self._use_power(state, seat, card, play.pile)
        if racer.run and racer.run % RUN_LENGTH == 0:
            racer.jumping |= not racer.reserve  # with no reserve to shorten, that is the reward
            events += _shed(table, Shed(seat, RUN_REWARD, "run"))
        return events + self._keep_playable(state)

    def _use_power(self, state: State, seat: int, card: Card, pile: int) -> list[Event]:
        table = state.table
        match card.power:
            case "penalty":
                return _shed(
                    table, Shed(seat, card.strength, "penalty", next(iter(rivals(table, seat)), None))
                )
            case "hunter":
                return _shed(table, Shed(seat, HUNTER_CATCH, "hunter"))
            case "skip" if frozen := rivals(table, seat)[: card.strength]:
                return [Frozen(seat, tuple(frozen))]
            case "reverse":
                others = tuple(index for index in range(len(table.piles)) if index != pile)
                self._turn_over(state, others)
                return [TurnedOver(others, stuck=False)]
            case "jump":
                table.racers[seat].jumping = True
        return []

    def _cover(self, pile: Pile, name: str) -> None:
        pile.cards.append(name)
        if self.cards[name].power != "hunter":
            pile.color = self.cards[name].color

    def _turn_over(self, state: State, piles: Iterable[int]) -> None:
        state.table.turn_overs += 1
        for index in piles:
            self._cover(state.table.piles[index], _draw(state))

    def _keep_playable(self, state: State) -> list[Event]:
        return [] if self._anyone_can_play(state) else self._unstick(state)

    def _unstick(self, state: State) -> list[Event]:
        """Turn every pile over, to cards that let somebody play. If no spare card does, the round ends."""
        table, piles = state.table, tuple(range(len(state.table.piles)))
        self._turn_over(state, piles)
        if not self._anyone_can_play(state):
            _reshuffle(state)
            pile, held = state.rng.choice(table.piles), set(chain(*state.hands))
            color = {
                name: pile.color if card.power == "hunter" else card.color
                for name, card in self.cards.items()
            }
            useful = [
                name for name in state.stock if not held.isdisjoint(self.matcher.followers(name, color[name]))
            ]
            if not useful:
                table.over = True
                return [TurnedOver(piles, stuck=True), RoundEnded()]
            state.stock.remove(useful[-1])
            self._cover(pile, useful[-1])
        return [TurnedOver(piles, stuck=True)]

    # Views and results

    def view(self, state: State, seat: int | None) -> View:
        if seat is None:
            return View(None, _copy(state.table), (), ())
        return View(seat, _copy(state.table), tuple(state.hands[seat]), tuple(self._fits(state, seat)))

    def sample(self, view: View, rng: Rng) -> State:
        seen = Counter(chain(filter(None, view.hand), *(pile.cards for pile in view.table.piles)))
        unseen = list((Counter(self.deck) - seen).elements())
        rng.shuffle(unseen)
        hands: list[Hand] = [
            list(view.hand) if seat == view.seat else [unseen.pop() for _ in range(racer.held)]
            for seat, racer in enumerate(view.table.racers)
        ]
        return State(_copy(view.table), hands, unseen, Rng(rng.next()))

    def result(self, state: State) -> Result | None:
        table = state.table
        if not table.over:
            return None
        left = tuple(racer.cards_left for racer in table.racers)
        places = places_of((), [-count for count in left])
        why = (
            msg("No card can be played any more, so the fewest win.")
            if min(left)
            else msg("First out of cards.")
        )
        winners = (places.index(1),) if places.count(1) == 1 and (self.seats > 1 or not min(left)) else ()
        return Result(places, winners, why, left, "cards", table.plays / self.seats)

    def reveals(self, event: Event, seat: int) -> bool:
        return True


def rivals(table: Table, seat: int) -> list[int]:
    """The other seats, in the order in which powers hit them: the nearest ahead first, then those behind."""
    seats, own = len(table.racers), table.racers[seat].cards_left
    others = [(seat + step) % seats for step in range(1, seats)]
    lead = {other: own - table.racers[other].cards_left for other in others}
    return sorted(others, key=lambda other: (lead[other] < 0, abs(lead[other])))


def _shed(table: Table, wanted: Shed) -> list[Event]:
    """Take as many of the wanted cards off the reserve as it has."""
    count = min(wanted.count, table.racers[wanted.seat].reserve)
    table.racers[wanted.seat].reserve -= count
    if wanted.to is not None:
        table.racers[wanted.to].reserve += count
    return [replace(wanted, count=count)] if count else []


def _draw(state: State) -> str:
    """A setup has at least one card more than the hands and the tops need, so there is always one."""
    if not state.stock:
        _reshuffle(state)
    return state.stock.pop()


def _reshuffle(state: State) -> None:
    for pile in state.table.piles:
        state.stock += pile.cards[:-1]
        del pile.cards[:-1]
    state.rng.shuffle(state.stock)


def _copy(table: Table) -> Table:
    piles = [Pile(pile.cards.copy(), pile.color) for pile in table.piles]
    return replace(table, piles=piles, racers=list(map(replace, table.racers)))
