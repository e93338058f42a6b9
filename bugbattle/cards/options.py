"""The card game's options and presets. Swarm shares those for the deck and for matching."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bugbattle.cards.deck import HAND_SIZES, Deck
from bugbattle.cards.decks.library import DECKS, STANDARD
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import LOOK_REASONS, MAX_RESERVE, NUMBER_REASONS, SWITCHES, HouseRules
from bugbattle.cards.sums import TABLES
from bugbattle.cards.wording import MATCH_RULES, card_count
from bugbattle.engine.codec import typed
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.engine.options import Choice, Option, Preset, Value, by_seat, numbers
from bugbattle.engine.teams import teams_option

TIMES_MATCHES = ("color", "same-number", "times-2", "half")  # beside the next number of the table

_STANDARD = HouseRules()
_NONE = Choice(0, msg_in("no cards", "None"))

MATCH_OPTIONS = (
    *(Option(switch, *MATCH_RULES[reason], default=True) for reason, switch in SWITCHES.items()),
    Option("neighbors", *MATCH_RULES["previous-number"], default=_STANDARD.neighbors),
)

OPTIONS = (
    Option(
        "hand_size",
        msg("Cards in hand"),
        msg("Cards dealt to each player."),
        _STANDARD.hand_size,
        numbers(HAND_SIZES),
    ),
    Option(
        "reserve",
        msg("Reserve"),
        msg("More cards to get rid of. They top your hand up when your turn ends."),
        0,
        (_NONE, *numbers((5, 10, 15, 20))),
        (0, MAX_RESERVE),
    ),
    Option(
        "places",
        msg("Places"),
        msg("Play goes on until one player is left, and every place scores points."),
        False,
    ),
    Option(
        "hands_to_win",
        msg("Hands"),
        msg("The first to win this many hands wins the match. With places, the match has this many hands."),
        _STANDARD.hands_to_win,
        numbers(range(1, 10)),
    ),
    Option(
        "fair_deal",
        msg("Fair deal"),
        msg("A hand that could win in one turn is dealt again."),
        _STANDARD.fair_deal,
    ),
    Option("open_hands", msg("Open hands"), msg("Everyone sees everyone’s cards."), _STANDARD.open_hands),
    Option(
        "penalty_ends_turn",
        msg("Penalty ends turn"),
        msg("Taking a penalty ends your turn."),
        _STANDARD.penalty_ends_turn,
    ),
    *MATCH_OPTIONS,
)


def deck_option() -> Option:
    about = msg("The cards to play with. Make your own under My decks.")
    return Option("deck", msg("Deck"), about, STANDARD, tuple(DECKS.choices()), free_text=True)


TIMES_OPTION = Option(
    "times",
    msg("Times tables"),
    msg("A deck of products and sums, in which the next number of the table matches too."),
    "",
    numbers(TABLES),
    several=True,
    brings=lambda tables: times_values(str(tables)),
)


def deck_of(chosen: Mapping[str, Value]) -> Deck:
    """Times tables bring their own deck, unless another is named."""
    tables = by_seat(chosen["times"])
    return times_deck(tables) if tables and chosen["deck"] == STANDARD else DECKS.find(str(chosen["deck"]))


def head_start_option(seats: int, steps: Sequence[int]) -> Option:
    about = msg("A smaller reserve for some players, such as a young child.")
    choices = _NONE, *numbers(steps, card_count)
    return Option(
        "head_start", msg("Head start"), about, "", choices, (0, MAX_RESERVE), seats=seats, needs="reserve"
    )


def options(seats: int) -> tuple[Option, ...]:
    return (
        deck_option(),
        TIMES_OPTION,
        teams_option(seats),
        head_start_option(seats, range(2, 12, 2)),
        *OPTIONS,
    )


def house_rules(chosen: Mapping[str, Value], among: Sequence[Option] | None = None) -> HouseRules:
    # An option at its default is left out, so that a newer rule stays unset and changes no hash.
    changed = {each.id: chosen[each.id] for each in among or OPTIONS if chosen[each.id] != each.default}
    tables = {"tables": by_seat(chosen["times"])} if chosen.get("times") else {}
    house: HouseRules = typed(changed | tables, HouseRules)
    return house


def head_start_fault(seats: int, head_start: Sequence[int]) -> Text | None:
    if head_start and (len(head_start) != seats or min(head_start) < 0):
        return msg("a head start needs a number of cards, 0 or more, for each seat")
    return None


def matching_fault(deck: Deck, house: HouseRules) -> Text | None:
    first_tops = (top for top in deck if top.power is None)
    pairs = ((card, top) for top in first_tops for card in deck if card is not top or card.copies > 1)
    if not any(reasons(card, top, top.color, house) for card, top in pairs):
        return msg("with these match rules no card of this deck could ever be played; switch more of them on")
    return None


def _matching_by(*kept: str) -> dict[str, Value]:
    return {switch: reason in kept for reason, switch in SWITCHES.items()} | {
        "neighbors": "previous-number" in kept,
        "times": "",
    }


def times_values(tables: str) -> dict[str, Value]:
    """The options for these times tables, such as "3,7", or without any the standard matches."""
    return _matching_by(*(TIMES_MATCHES if tables else SWITCHES)) | {"times": tables}


MATCH_PRESETS = {
    "standard": Preset(msg("Standard"), _matching_by(*SWITCHES)),
    "little-bugs": Preset(msg("Little bugs"), _matching_by(*LOOK_REASONS)),
    "sums": Preset(msg("Sums"), _matching_by("color", "previous-number", *NUMBER_REASONS)),
}
TIMES_PRESETS = {
    f"times-{table}": Preset(
        msg("The {number} times table", number=table), times_values(str(table)), listed=False
    )
    for table in TABLES
}


def _with_usual_rules(preset: Preset, **changes: Value) -> Preset:
    usual = {"fair_deal": True, "open_hands": False, "penalty_ends_turn": False}
    return Preset(preset.label, {**preset.values, **usual, **changes}, preset.listed)


_PUBLISHED = Preset(
    msg("As published"), {**_matching_by(*SWITCHES), "reserve": 0, "places": False, "teams": ""}
)

_PARTY: dict[str, Value] = {"hand_size": 5, "reserve": 10, "places": True}

PRESETS = {
    "standard": _with_usual_rules(MATCH_PRESETS["standard"]),
    "as-published": _with_usual_rules(_PUBLISHED, fair_deal=False),
    "little-bugs": _with_usual_rules(MATCH_PRESETS["little-bugs"], open_hands=True),
    "sums": _with_usual_rules(MATCH_PRESETS["sums"]),
    "math": _with_usual_rules(Preset(msg("Math"), _matching_by(*NUMBER_REASONS), listed=False)),
    "classic": Preset(msg("Classic"), {"hand_size": 7, "reserve": 0, "places": False}, listed=False),
    "party": Preset(msg("Party"), _PARTY, listed=False),
    # A classic hand is over after too few sums.
    **{name: replace(preset, values={**preset.values, **_PARTY}) for name, preset in TIMES_PRESETS.items()},
}
