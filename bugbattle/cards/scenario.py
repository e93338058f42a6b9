"""Positions and steps written out as text, for rule cases, lessons and bug reports."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, field
from msgspec.structs import replace

from bugbattle.cards.deck import COLORS, Card, Deck
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.model import Action, Draw, End, HouseRules, Play, Setup, StartingDeal, Take
from bugbattle.cards.options import head_start_fault
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import ENGLISH, msg
from bugbattle.engine.rng import Rng
from bugbattle.engine.teams import teams_fault


class CardPosition(Struct):
    hands: Annotated[list[list[str]], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    top: str
    pile: list[str] = []  # drawn from the front
    rules: HouseRules = field(default_factory=HouseRules)
    teams: tuple[int, ...] = ()
    head_start: tuple[int, ...] = ()
    steps: list[str] = []

    def setup(self, language: str = ENGLISH) -> Setup:
        """A game in which only these cards exist, with seat 0 to play."""
        names = [self.top, *self.pile, *(name for hand in self.hands for name in hand)]
        seats, teams, head_start = len(self.hands), self.teams or UNSET, self.head_start or UNSET
        if fault := (teams and teams_fault(seats, teams)) or head_start_fault(seats, self.head_start):
            raise UserError(fault)
        start = StartingDeal(tuple(map(tuple, self.hands)), self.top, tuple(self.pile))
        return Setup(seats, deck_of(names, language), self.rules, True, start, teams, head_start)


def deck_of(names: list[str], language: str = ENGLISH) -> Deck:
    """A deck of exactly these cards."""
    return tuple(
        replace(_card(name, standard_deck(language)), copies=names.count(name)) for name in sorted(set(names))
    )


def _card(name: str, deck: tuple[Card, ...]) -> Card:
    """The deck's card of that name, or its species in a color that the deck does not have."""
    color, _, species = name.partition(" ")
    same_species = [card for card in deck if card.name.partition(" ")[2] == species]
    if not same_species or color not in COLORS:
        raise UserError(msg("there is no card called {name}", name=repr(name)))
    return next((card for card in same_species if card.color == color), replace(same_species[0], color=color))


def parse_step(step: str) -> Action:
    verb, _, rest = step.strip().partition(" ")
    card, _, named = (part.strip() for part in rest.partition(">"))
    if verb == "play" and card:
        if named.removeprefix("-").isdecimal():
            return Play(card, target=int(named))
        return Play(card, color=named or None)
    simple: dict[str, Action] = {"draw": Draw(), "take": Take(), "end": End()}
    if rest or verb not in simple:
        # Translators: play, draw, take and end are keywords, and stay in English.
        raise UserError(msg("the step {step} is not one of: play CARD, draw, take, end", step=repr(step)))
    return simple[verb]


def run(case: Mapping[str, Any]) -> dict[str, Any]:
    """Play a position's steps up to the first refusal, and describe the result as JSON data."""
    position: CardPosition = typed(case, CardPosition)
    rules, refused = CardRules(position.setup()), None
    state, _ = rules.start(0)
    state.rng = Rng.of("scenario")  # a case's answer depends on how the discards are reshuffled
    for index, action in enumerate(map(parse_step, position.steps)):
        seat = state.table.turn.seat
        if rules.refusal(state, seat, action):
            refused = index
            break
        rules.apply(state, seat, action)
    table = state.table
    playable = rules.playable(table, state.hands[table.turn.seat])
    return {
        "refused": refused,
        "turn": table.turn.seat,
        "direction": table.direction,
        "penalty": table.penalty,
        "top": table.top,
        "color": table.color,
        "hands": [sorted(hand) for hand in state.hands],
        "winner": table.hand_winner,
        "playable": {name: sorted(reasons) for name, reasons in sorted(playable.items())},
        **{
            key: value
            for key in ("reserves", "finished", "points")
            if (value := getattr(table, key)) is not UNSET
        },
        **({"won": table.won} if position.teams else {}),
    }
