"""Swarm's rules in words, for the rulebook on screen and the printed one."""

from bugbattle.cards.deck import Deck, Power
from bugbattle.cards.examples import matching_pairs
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import is_sum
from bugbattle.engine.messages import Text, joined, msg, one_of, plural
from bugbattle.swarm.model import HUNTER_CATCH, RUN_LENGTH, RUN_REWARD

_STEPS = (
    (
        msg("Nobody takes turns"),
        msg("Put any card on any pile that it matches, as fast as you can. Your reserve refills your hand."),
    ),
    (
        msg("Too late costs nothing"),
        msg("If another card gets there first, yours flies back. Try it on another pile at once."),
    ),
    (
        msg("Think before you throw"),
        msg("A card that never matched stops you for a moment, and for longer if you keep guessing."),
    ),
)
_WINNING = (
    msg("Be first out of cards"),
    msg("That ends the round, and the fewest cards take the next places. Stuck piles turn over."),
)


def steps(deck: Deck, house: HouseRules) -> list[tuple[Text, Text]]:
    """Each a heading and its words."""
    return [*_STEPS, *((msg("Sums are a shortcut"), rule) for rule in run_rules(deck, house)), _WINNING]


def run_rules(deck: Deck, house: HouseRules) -> list[Text]:
    """The reward for a run of sums. Empty if no two cards match by a sum."""
    pairs = matching_pairs(deck, house.tables or ())
    if not is_sum(reason for reason, pair in pairs.items() if pair and house.allows(reason)):
        return []
    rule = msg(
        "Play {length} cards in a row by a sum, without dawdling, and {reward} cards leave your reserve.",
        length=RUN_LENGTH,
        reward=RUN_REWARD,
    )
    tables = msg("The next in the table counts as a sum, but an equal value does not.")
    return [joined(" ", [rule, tables]) if house.tables else rule]


def power_text(power: Power, strengths: list[int]) -> Text:
    """What the cards with this power do. `strengths` are those that the deck has."""
    numbers = one_of(list(map(str, strengths)))
    match power:
        case "penalty":
            # Translators: {numbers} is a list such as "1, 2 or 3". Its last number picks the plural form.
            return plural(
                "Gives a card of your reserve to the player just ahead of you.",
                "Gives {numbers} cards of your reserve to the player just ahead of you.",
                strengths[-1],
                numbers=numbers,
            )
        case "reverse":
            return msg("Turns the other piles over.")
        case "skip":
            # Translators: {numbers} is a list such as "1, 2 or 3". Its last number picks the plural form.
            return plural(
                "Freezes the player just ahead of you for two seconds.",
                "Freezes {numbers} players just ahead of you for two seconds.",
                strengths[-1],
                numbers=numbers,
            )
        case "jump":
            return msg("“Jump!” Your next card goes on any pile.")
        case "hunter":
            return msg(
                "“Bug Battle!” Goes on any card and keeps its color. It eats {count} cards of your reserve.",
                count=HUNTER_CATCH,
            )
        case "king":
            return msg("“King Card!” Goes on any card, and any card goes on it, so be quick.")
