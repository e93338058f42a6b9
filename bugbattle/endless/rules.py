"""How a run begins, which moves are allowed, and what they do."""

from msgspec.structs import replace

from bugbattle.endless.helpers import HELPERS, Member, Team
from bugbattle.endless.model import (
    CHAINS_A_ROUND,
    OFFERS,
    SWAPS_A_ROUND,
    SWAPS_FOR_PASSING,
    Lay,
    Move,
    Pass,
    Pick,
    Score,
    State,
    Swap,
    TakeBack,
)
from bugbattle.endless.wording import mismatch
from bugbattle.engine.errors import Refused
from bugbattle.engine.messages import ENGLISH, Text, msg
from bugbattle.engine.rng import Rng


def begin(seed: int, team: Team = (), language: str = ENGLISH) -> State:
    return _dealt(_with_new_lead(State(seed, team=team, language=language)))


def refusal(state: State, move: Move) -> Text | None:
    """Why the move is not allowed now."""
    if state.phase == "over":
        return msg("This run is over.")
    if isinstance(move, Pick | Pass):
        return _choice_refusal(state, move)
    if state.phase == "pick":
        return msg("Pick a helper first.")
    match move:
        case Lay(card) if card not in state.hand:
            return msg("That card is not in your hand.")
        case Lay() if len(state.chain) == state.chain_size:
            return msg("The chain is full. Score it, or take a card back.")
        case Lay(card) if not state.scorer.follow(state.top, card):
            return mismatch(state.cards[state.top], state.scorer)
        case TakeBack(card) if card not in state.chain:
            return msg("There is no card to take back.")
        case Score() if not state.chain:
            return msg("Lay at least one card first.")
        case Swap() if not state.swaps:
            return msg("You have no swap left in this round.")
    return None


def _choice_refusal(state: State, move: Pick | Pass) -> Text | None:
    if state.phase != "pick":
        return msg("Reach the target first.")
    if isinstance(move, Pick):
        may_leave = [member.species for member in state.team] if state.needs_room_for(move.species) else [""]
        if move.leaving not in may_leave or all(offer.species != move.species for offer in state.offers):
            return msg("That helper cannot join now.")
    return None


def after(state: State, move: Move) -> State:
    """Raises Refused for a move that is not allowed."""
    if why := refusal(state, move):
        raise Refused(why)
    match move:
        case Lay(card):
            hand = tuple(held for held in state.hand if held != card)
            return replace(state, hand=hand, chain=(*state.chain, card))
        case TakeBack(card):
            kept = state.chain.index(card)
            return replace(state, hand=state.hand + state.chain[kept:], chain=state.chain[:kept])
        case Swap():
            return _dealt(replace(state, hand=(), swaps=state.swaps - 1))
        case Score():
            return _scored(state)
        case Pick(species, leaving):
            offer = next(offer for offer in state.offers if offer.species == species)
            return _next_round(replace(state, team=with_member(state.team, offer, leaving)))
        case Pass():
            return _next_round(replace(state, swaps=state.swaps + SWAPS_FOR_PASSING))


def with_member(team: Team, new: Member, leaving: str = "") -> Team:
    """It takes the place of its own lower level or of the one that leaves, or else joins at the end."""
    changed = tuple(new if member.species in (new.species, leaving) else member for member in team)
    return changed if new in changed else (*team, new)


def _scored(state: State) -> State:
    score = state.scorer.tally(state.links).score
    state = replace(
        state,
        lead=state.top,
        chain=(),
        round_score=state.round_score + score,
        total=state.total + score,
        best_chain=max(state.best_chain, score),
        chains_left=state.chains_left - 1,
    )
    if state.phase == "pick":
        state = replace(state, swaps=SWAPS_A_ROUND + state.chains_left, offers=_offers(state))
    return state if state.phase == "over" else _dealt(state)


def _offers(state: State) -> Team:
    levels = dict(state.team)
    offers = [
        Member(species, levels.get(species, 0) + 1)
        for species, helper in HELPERS.items()
        if levels.get(species, 0) < len(helper.amounts)
    ]
    Rng.of(state.seed, "offers", state.round).shuffle(offers)
    return tuple(offers[:OFFERS])


def _next_round(state: State) -> State:
    return _dealt(replace(state, round=state.round + 1, round_score=0, chains_left=CHAINS_A_ROUND, offers=()))


def _dealt(state: State) -> State:
    """Fill the hand. If no chain could begin, turn new lead cards until one can."""
    while len(state.hand) + len(state.chain) < state.hand_size:
        card, state = _drawn(state)
        state = replace(state, hand=(*state.hand, card))
    while state.phase == "chain" and not state.chain and not state.playable:
        state = _with_new_lead(state)
    return state


def _with_new_lead(state: State) -> State:
    card, state = _drawn(state)
    return replace(state, lead=card)


def _drawn(state: State) -> tuple[str, State]:
    if not state.pile:
        pile = [card for card in state.cards if card not in (state.lead, *state.hand, *state.chain)]
        Rng.of(state.seed, "pile", state.shuffles).shuffle(pile)
        state = replace(state, pile=tuple(pile), shuffles=state.shuffles + 1)
    return state.pile[0], replace(state, pile=state.pile[1:])
