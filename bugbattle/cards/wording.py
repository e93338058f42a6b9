"""What the table says about a card."""

from bugbattle.cards.deck import Card

_SHOUTS = {"jump": "Jump!", "hunter": "Bug Battle!", "king": "King Card!"}


def announcement(card: Card) -> str:
    """Color and species, and the card's shout if it has one."""
    shout = _SHOUTS.get(card.power or "")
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
        "wild": "A hunter goes on anything",
        "king": "A King Card goes on anything",
        "after-king": "Anything goes on a King Card",
    }[reason]


def mismatch(card: Card, top: Card, color: str) -> str:
    """Why `card` does not follow `top`."""
    faults = [f"It is not {color}", f"it does not start with {top.species[0].upper()}"]
    faults[1] += f" or end in {top.species[-1].upper()}"
    if card.number is not None and top.number is not None:
        faults.append(f"{card.number} does not follow {top.number}")
    return f"{', '.join(faults[:-1])}, and {faults[-1]}."
