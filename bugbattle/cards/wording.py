"""What the table says about a card."""

from collections.abc import Iterable, Sequence

from bugbattle.cards.deck import POWERS, Card
from bugbattle.cards.model import NUMBER_REASONS, HouseRules

SHOUTS = {"jump": "Jump!", "hunter": "Bug Battle!", "king": "King Card!"}

# Each reason that can be switched: its name, and the rule in a sentence.
MATCH_RULES = {
    "color": ("Same color", "A blue card follows any blue card."),
    "species": ("Same bug", "A bee follows a bee."),
    "first-letter": ("Same first letter", "Moth follows mantis: both start with M."),
    "last-letter": ("Same last letter", "Bee follows termite: both end in E."),
    "same-number": ("Same number", "7 follows 7."),
    "next-number": ("One more", "8 follows 7."),
    "times-2": ("Times 2", "12 follows 6."),
    "times-4": ("Times 4", "20 follows 5."),
    "half": ("Divided by 2", "9 follows 18."),
    "quarter": ("Divided by 4", "3 follows 12."),
    "previous-number": ("One less", "Neighbors match both ways: 7 follows 8."),
}


def announcement(card: Card) -> str:
    """Color and species, and the card's shout if it has one."""
    shout = SHOUTS.get(card.power or "")
    return f"{card.name.capitalize()}. {shout}" if shout else card.name.capitalize()


def explain(reason: str, card: Card, top: Card) -> str:
    """One reason why `card` follows `top`, short enough for a tooltip."""
    return {
        "color": f"Both are {card.color}" if card.color == top.color else f"The color is {card.color}",
        "species": "The same bug",
        "first-letter": f"Both start with {card.species[0].upper()}",
        "last-letter": f"Both end in {card.species[-1].upper()}",
        "same-number": f"{top.number} = {card.number}",
        "next-number": f"{top.number} + 1 = {card.number}",
        "previous-number": f"{top.number} − 1 = {card.number}",
        "times-2": f"{top.number} × 2 = {card.number}",
        "times-4": f"{top.number} × 4 = {card.number}",
        "half": f"{top.number} ÷ 2 = {card.number}",
        "quarter": f"{top.number} ÷ 4 = {card.number}",
        "wild": "Goes on any card",
        "king": "Goes on any card",
        "after-king": "After a King Card",
    }[reason]


def mismatch(card: Card, top: Card, color: str, house: HouseRules) -> str:
    """Why `card` does not follow `top`, by the match rules that are in play."""
    faults = []
    if house.match_color or (top.power == "hunter" and color != top.color):
        faults.append(f"it is not {color}")
    letters = [f"start with {top.species[0].upper()}"] * house.match_first_letter
    letters += [f"end in {top.species[-1].upper()}"] * house.match_last_letter
    if letters:
        faults.append(f"it does not {' or '.join(letters)}")
    elif house.match_species:
        faults.append(f"it is no {top.species}")
    if card.number and top.number and any(map(house.allows, (*NUMBER_REASONS, "previous-number"))):
        faults.append(f"{card.number} does not follow {top.number}")
    if not faults:
        return "No match rule of this game lets it follow."
    sentence = ", ".join([*faults[:-1], f"and {faults[-1]}"]) if len(faults) > 1 else faults[0]
    return f"{sentence[0].upper()}{sentence[1:]}."


def penalty_answers(deck: Iterable[Card]) -> str:
    """The cards that answer a penalty: by species, if that is short and leaves no doubt."""
    cards = sorted(deck, key=lambda card: POWERS.index(card.power) if card.power else 0)
    names = list(dict.fromkeys(card.species for card in cards if card.answers_penalty))
    if not 0 < len(names) <= 5 or any(card.species in names and not card.answers_penalty for card in cards):
        return "a penalty, reverse, skip, jump or King card"
    return f"{'an' if names[0][0] in 'aeiou' else 'a'} {listed(names)}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


def power_text(card: Card) -> str:
    """What playing the card does; nothing for a plain one."""
    cards, players = (
        ("1 card", "player") if card.strength == 1 else (f"{card.strength} cards", f"{card.strength} players")
    )
    return {
        None: "",
        "penalty": f"The next player draws {cards}.",
        "reverse": "It reverses the direction.",
        "skip": f"It skips the next {players}.",
        "jump": "You pick who plays next.",
        "hunter": "You name the next color.",
        "king": "It stops a penalty, and any card may follow it.",
    }[card.power]
