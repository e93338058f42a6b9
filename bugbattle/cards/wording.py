"""What players read about cards: their names, their powers, and why they do or do not match."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import POWERS, Card
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import Action, Draw, HouseRules, Play, Take
from bugbattle.cards.sums import FACTORS, SUM_REASONS, Sum, sum_on
from bugbattle.engine.messages import (
    Message,
    Text,
    capitalized,
    content,
    msg,
    msg_in,
    noun,
    one_of,
    plural,
    sign,
)

COLOR_NAMES = {
    "red": msg_in("card color", "red"),
    "orange": msg_in("card color", "orange"),
    "yellow": msg_in("card color", "yellow"),
    "green": msg_in("card color", "green"),
    "blue": msg_in("card color", "blue"),
    "brown": msg_in("card color", "brown"),
    "black": msg_in("card color", "black"),
    "gold": msg_in("card color", "gold"),
}

_CARD_NAMES: dict[str, Callable[[Text], Message]] = {
    "red": lambda species: msg_in("card name", "red {species}", species=species),
    "orange": lambda species: msg_in("card name", "orange {species}", species=species),
    "yellow": lambda species: msg_in("card name", "yellow {species}", species=species),
    "green": lambda species: msg_in("card name", "green {species}", species=species),
    "blue": lambda species: msg_in("card name", "blue {species}", species=species),
    "brown": lambda species: msg_in("card name", "brown {species}", species=species),
    "black": lambda species: msg_in("card name", "black {species}", species=species),
    "gold": lambda species: msg_in("card name", "gold {species}", species=species),
}

# By power: what a player calls out when playing the card.
SHOUTS = {"jump": msg("Jump!"), "hunter": msg("Bug Battle!"), "king": msg("King Card!")}

# By reason that a house rule can switch: its label, and an example.
MATCH_RULES = {
    "color": (msg("Same color"), msg("A blue card follows any blue card.")),
    "species": (msg("Same bug"), msg("A bee follows a bee.")),
    "first-letter": (msg("Same first letter"), msg("Moth follows mantis: both start with M.")),
    "last-letter": (msg("Same last letter"), msg("Bee follows termite: both end in E.")),
    "same-number": (msg("Same number"), msg("7 follows 7.")),
    "next-number": (msg("One more"), msg("8 follows 7.")),
    "times-2": (msg("Times 2"), msg("12 follows 6.")),
    "times-4": (msg("Times 4"), msg("20 follows 5.")),
    "half": (msg("Divided by 2"), msg("9 follows 18.")),
    "quarter": (msg("Divided by 4"), msg("3 follows 12.")),
    "previous-number": (msg("One less"), msg("Neighbors match both ways: 7 follows 8.")),
}

_MOST_SPECIES_LISTED = 5


def card_name(card: Card) -> Message:
    return _CARD_NAMES[card.color](species_name(card))


def species_name(card: Card) -> Text:
    """It is not translated: letter matching needs everyone at a table to see the same name."""
    if card.picture and (name := str(content(card.picture))).lower() == card.species:  # as in a copied deck
        return noun(name, like=card.picture)
    return noun(card.species, like=card.species_id)


def species_label(card: Card) -> str:
    """The deck's name for the species, as a heading or a button shows it."""
    return card.species[:1].title() + card.species[1:]


def takes_an(species: str) -> bool:
    """Whether English puts "an" before this name. Other languages give both templates one translation."""
    return species[0] in "aeiou"


def announcement(card: Card) -> Text:
    """What the voice says when the card is played: its name, and its shout if it has one."""
    name, shout = capitalized(card_name(card)), SHOUTS.get(card.power or "")
    # Translators: read aloud, as in "Green grasshopper. Jump!"
    return msg("{card}. {shout}", card=name, shout=shout) if shout else name


def card_count(count: int) -> Message:
    return plural("{n} card", "{n} cards", count)


def equation(sum_: Sum, in_place_of_result: str = "") -> Message:
    left, right, result = sum_.left, sum_.right, in_place_of_result or str(sum_.result)
    match sum_.operator:
        case "×":
            return msg("{left} × {right} = {result}", left=left, right=right, result=result)
        case "÷":
            return msg("{left} ÷ {right} = {result}", left=left, right=right, result=result)
        case "+":
            return msg("{left} + {right} = {result}", left=left, right=right, result=result)
    return msg("{left} − {right} = {result}", left=left, right=right, result=result)


def written(card: Card) -> Text:
    """What stands for a card's number: a numeral, or a sum that leaves the number out."""
    if (sum_ := sum_on(card)) is None:
        return str(card.number)
    if card.has_gap:
        return msg("{left} ÷ {right} = {result}", left="?", right=sum_.right, result=sum_.result)
    if sum_.operator == "×":
        return msg("{left} × {right}", left=sum_.left, right=sum_.right)
    return msg("{left} ÷ {right}", left=sum_.left, right=sum_.right)


def explain(reason: str, card: Card, top: Card) -> Text:
    """One reason why `card` follows `top`, short enough for a tooltip."""
    if reason in SUM_REASONS:
        return equation(Sum.of_match(reason, card, top))
    match reason:
        case "color" if card.color == top.color:
            return msg("Both are {color}", color=COLOR_NAMES[card.color])
        case "color":
            return msg("The color is {color}", color=COLOR_NAMES[card.color])
        case "species":
            return msg("The same bug")
        case "first-letter":
            return msg("Both start with {letter}", letter=card.first_letter.upper())
        case "last-letter":
            return msg("Both end in {letter}", letter=card.last_letter.upper())
        case "same-number" if shown := sum_on(card) or sum_on(top):
            return equation(shown)
        case "same-number":
            return f"{top.number} = {card.number}"
        case "wild" | "king":
            return msg("Goes on any card")
        case "after-king":
            return msg("After a King Card")
    raise ValueError(f"unknown match reason {reason!r}")


def short_rule(reason: str) -> Text:
    """A way to match in as few signs as can be, such as "× 2"."""
    if reason in SUM_REASONS:
        operator, number = SUM_REASONS[reason]
        return msg("{sign} {number}", sign=sign(operator), number=number)
    return msg("Same value") if reason == "same-number" else MATCH_RULES[reason][0]


def mismatch(card: Card, top: Card, color: str, house: HouseRules) -> Text:
    """Why `card` does not follow `top`: one clause for each kind of match rule that is in play."""
    clauses = []
    if house.match_color or (top.power == "hunter" and color != top.color):
        # Translators: a clause of the sentence that says why a card cannot be played.
        clauses.append(msg("it is not {color}", color=COLOR_NAMES[color]))
    if clause := _name_mismatch(top, house):
        clauses.append(clause)
    if card.number and top.number and house.tables and (numbers := _followers(top, house)):
        # Translators: a clause of the sentence that says why a card cannot be played.
        clauses.append(msg("only {numbers} can follow {top}", top=top.number, numbers=one_of(numbers)))
    elif card.number and top.number and any(map(house.allows, ("same-number", *SUM_REASONS))):
        # Translators: a clause of the sentence that says why a card cannot be played.
        clauses.append(msg("{number} does not follow {top}", number=card.number, top=top.number))
    match clauses:
        case [only]:
            # Translators: makes a sentence of one reason, such as "it is not red" or "Both are red".
            return capitalized(msg("{reason}.", reason=only))
        case [first, last]:
            # Translators: two clauses that say why a card cannot be played.
            return capitalized(msg("{first}, and {last}.", first=first, last=last))
        case [first, second, last]:
            # Translators: three clauses that say why a card cannot be played.
            return capitalized(msg("{first}, {second}, and {last}.", first=first, second=second, last=last))
    return msg("No match rule of this game lets it follow.")


@functools.lru_cache(maxsize=16)
def _followers(top: Card, house: HouseRules) -> tuple[Text, ...]:
    """The numbers of the times tables that follow `top`."""
    products = sorted({factor * table for table in house.tables or () for factor in FACTORS})
    by_number = {"same-number", *SUM_REASONS}
    cards = (replace(top, number=product, sum=UNSET) for product in products)
    return tuple(str(card.number) for card in cards if by_number & set(reasons(card, top, "", house)))


def _name_mismatch(top: Card, house: HouseRules) -> Message | None:
    first, last = top.first_letter.upper(), top.last_letter.upper()
    if house.match_first_letter and house.match_last_letter:
        # Translators: a clause of the sentence that says why a card cannot be played.
        return msg("it does not start with {first} or end in {last}", first=first, last=last)
    if house.match_first_letter:
        return msg("it does not start with {first}", first=first)
    if house.match_last_letter:
        return msg("it does not end in {last}", last=last)
    return msg("it is no {species}", species=species_name(top)) if house.match_species else None


def penalty_answers(deck: Iterable[Card]) -> Message:
    """The cards that answer a penalty: by species if that is short and unambiguous, or else by power."""
    cards = sorted(deck, key=lambda card: POWERS.index(card.power) if card.power else 0)
    names = {card.species: species_name(card) for card in cards if card.answers_penalty}
    ambiguous = any(card.species in names and not card.answers_penalty for card in cards)
    if ambiguous or not 0 < len(names) <= _MOST_SPECIES_LISTED:
        # Translators: fills {answers} in the sentences about answering a penalty.
        return msg("a penalty, reverse, skip, jump or King card")
    if takes_an(next(iter(names))):
        # Translators: fills {answers} in the sentences about answering a penalty: "an ant or bee".
        return msg("an {species}", species=one_of([*names.values()]))
    # Translators: fills {answers} in the sentences about answering a penalty: "a bee or ant".
    return msg("a {species}", species=one_of([*names.values()]))


def power_text(card: Card) -> Text:
    """What playing the card does. Empty for a plain card."""
    match card.power:
        case "penalty":
            return plural(
                "The next player draws {n} card.", "The next player draws {n} cards.", card.strength
            )
        case "reverse":
            return msg("It reverses the direction.")
        case "skip":
            return plural("It skips the next player.", "It skips the next {n} players.", card.strength)
        case "jump":
            return msg("You pick who plays next.")
        case "hunter":
            return msg("You name the next color.")
        case "king":
            return msg("It stops a penalty, and any card may follow it.")
    return ""


def instruction(action: Action, cards: Mapping[str, Card], names: Sequence[Text]) -> Message:
    """A sentence that tells the player to do this. `names` are the players', by seat."""
    match action:
        case Play(card, color=str(color)):
            return msg(
                "Play the {card}, and name {color}.", card=card_name(cards[card]), color=COLOR_NAMES[color]
            )
        case Play(card, target=int(seat)):
            return msg("Play the {card}, and jump to {name}.", card=card_name(cards[card]), name=names[seat])
        case Play(card):
            return msg("Play the {card}.", card=card_name(cards[card]))
        case Draw():
            return msg("Draw a card.")
        case Take():
            return msg("Take the penalty.")
    return msg("End your turn.")
