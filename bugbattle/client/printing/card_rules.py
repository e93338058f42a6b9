"""The printed rules of the three ways to play cards. They say only what holds for the deck."""

import math
from collections.abc import Sequence

from pygame import Surface

from bugbattle.cards.deck import COLORS, HAND_SIZES, Card, Deck, size_of
from bugbattle.cards.examples import PowerCard, match_examples, power_cards, tables_rule
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import FACTORS
from bugbattle.cards.wording import COLOR_NAMES, explain, penalty_answers
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import EDGE, INK, PLUM, QUIET, Weight
from bugbattle.client.printing import leaflet, outlines
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, joined, msg, one_of, sign
from bugbattle.swarm.model import HAND_SIZE
from bugbattle.swarm.wording import power_text as swarm_power_text
from bugbattle.swarm.wording import run_rules

_Section = tuple[Text, Sequence[Text]]  # a heading and its paragraphs

_USUAL = HouseRules()
_SET_ASIDE = 12  # cards for Swarm's piles
_SMALLEST_RESERVE = 5


def rule_sheet(deck: Deck, house: HouseRules = _USUAL, *, low_ink: bool = False) -> Canvas:
    """Of the house rules, it follows those for matching."""
    canvas, room = leaflet.headed(msg("Bug Battle"), _subtitle(size_of(deck)))
    left, right = room.columns(2, 30)
    answer = msg(
        "You may answer with {answers} that follows the top card, and go on with your turn. "
        "Or draw the whole penalty, and then take a normal turn.",
        answers=penalty_answers(deck),
    )
    penalties = [(msg("Facing a penalty"), [answer])] * any(card.power == "penalty" for card in deck)
    left = leaflet.passages(canvas, [_dealing_rule(deck), _WINNING], left)
    right = leaflet.passages(canvas, [_turn_rules(deck), *penalties], right)
    room = room.cut_top(max(left.y, right.y) - room.y)[1]
    room = leaflet.heading(canvas, msg("A card follows in any one of these ways"), room)
    if house.tables:
        sums = [msg("A card with a sum counts as its result.")] * any(card.sum for card in deck)
        words = joined(" ", [*sums, tables_rule(house.tables)])
        room = room.cut_top(canvas.paragraph(words, room, leaflet.BODY).h, gap=5)[1]
    room = _draw_pairs(canvas, deck, house, room, low_ink)
    if any(card.power for card in deck):
        _draw_powers(canvas, power_cards(deck), leaflet.heading(canvas, msg("Powers"), room), low_ink)
    elif house.tables:
        _draw_tables(canvas, house.tables, room)
    return canvas


def _subtitle(cards: int) -> Text:
    most = _most_players(cards, _usual_hand(cards))
    if most > 2:
        return msg(
            "For 2 to {most} players, with {cards} cards. Be the first to play all of yours.",
            most=most,
            cards=cards,
        )
    return msg("For 2 players, with {cards} cards. Be the first to play all of yours.", cards=cards)


def _draw_pairs(canvas: Canvas, deck: Deck, house: HouseRules, room: Box, low_ink: bool) -> Box:
    examples = [each for each in match_examples(deck, house) if each.pair and house.allows(each.reason)]
    columns = 5 if len(examples) <= 10 else 6
    rows = max(1, math.ceil(len(examples) / columns))
    height = 136 if rows > 1 else 176  # one row has room for whole cards
    grid, room = room.cut_top(height * rows, gap=6)
    for (reason, title, pair), cell in zip(examples, grid.grid(columns, rows), strict=False):
        assert pair
        heading, rest = cell.inset(0, 3).cut_top(24)
        why, cards = rest.cut_bottom(24)
        canvas.text(title, heading, 17, weight=Weight.BLACK, align="center")
        for shown, across in zip(pair, (0.255, 0.745), strict=True):
            if rows == 1:
                picture = _face(shown, canvas.px(76), low_ink)
            else:
                picture = faces.tile(shown, 106, 106, canvas.scale * 3.6 / columns)
            canvas.stamp(picture, cards.at(across, 0.5))
        canvas.icon("right", cards.center, 14)
        canvas.text(explain(reason, pair[1], pair[0]), why, 15, QUIET, align="center")
    return room


def _draw_tables(canvas: Canvas, tables: Sequence[int], room: Box) -> None:
    """Nobody but the players checks a card at a real table."""
    room = leaflet.heading(canvas, msg("To check a card"), room)
    lines: list[list[Text]] = [[sign("×"), *map(str, FACTORS)]]
    lines += [[str(table), *(str(factor * table) for factor in FACTORS)] for table in tables]
    rows = room.cut_top(min(room.h - 2, 40 * len(lines)))[0].rows(len(lines))
    for line, row in zip(lines, rows, strict=True):
        cells = row.columns(len(line))
        for words, cell in zip(line, cells, strict=True):
            color = PLUM if row is rows[0] or cell is cells[0] else INK
            canvas.text(words, cell, min(22, row.h * 0.7), color, align="center")
        canvas.rounded(row.cut_bottom(1)[0], EDGE, 0)


def _face(card: Card, width: int, low_ink: bool) -> Surface:
    return outlines.face(card, width) if low_ink else faces.face(card, width)


def _draw_powers(canvas: Canvas, powers: Sequence[PowerCard], room: Box, low_ink: bool) -> None:
    cells = room.cut_top(min(room.h, 310))[0].grid(3, 2, 10)
    for (card, title, words), cell in zip(powers, cells, strict=False):
        face, rest = cell.cut_left(92, gap=10)
        canvas.stamp(_face(card, canvas.px(92), low_ink), face.place(92, 92 * faces.ASPECT, down=0).center)
        name, body = rest.cut_top(26)
        canvas.text(title, name, 18, weight=Weight.BLACK)
        canvas.paragraph(words, body, 16)


def _most_players(cards: int, hand_size: int) -> int:
    """As many as leave a card to draw for each."""
    return max(MIN_SEATS, min(MAX_SEATS, (cards - 1) // (hand_size + 1)))


def _usual_hand(cards: int) -> int:
    """The largest that two players can be dealt."""
    return max(size for size in HAND_SIZES if MIN_SEATS * size < cards)


def _dealing_rule(deck: Deck) -> _Section:
    size = _usual_hand(size_of(deck))
    deal = (
        msg("Deal 7 cards each, or 5 or 6 for a shorter game.")
        if size == max(HAND_SIZES)
        else msg("Deal {size} cards each.", size=size)
    )
    first = (
        msg("Turn up cards until one has no power: it starts the discard pile, and the others go back.")
        if any(card.power for card in deck)
        else msg("Turn up one card to start the discard pile.")
    )
    rest, clockwise = msg("The rest is the draw pile."), msg("Play goes clockwise, from the dealer’s left.")
    return msg("Getting ready"), [joined(" ", [deal, rest, first, clockwise])]


def _turn_rules(deck: Deck) -> _Section:
    steps = [
        msg(
            "1. If you like, draw one card. If you then play none, your turn is over. You must draw or play."
        ),
        msg("2. Play up to three cards, each following the one before. Say each card’s value aloud.")
        if any(card.sum for card in deck)
        else msg(
            "2. Play up to three cards, each following the one before. Say each card’s color and name aloud."
        ),
    ]
    if colors := [
        COLOR_NAMES[color]
        for color in COLORS
        if any(card.lifts_limit and card.color == color for card in deck)
    ]:
        steps.append(
            # Translators: {colors} is "black", "gold" or "black or gold".
            msg(
                "3. A {colors} card lifts the limit of three for the rest of the turn, and may itself be "
                "your fourth card.",
                colors=one_of(colors),
            )
        )
    return msg("Your turn"), steps


_WINNING = (
    msg("Winning"),
    [
        msg("Your last card wins the hand, and three hands win the match. The deal moves on each hand."),
        msg(
            "When the draw pile is used up, shuffle all discards but the top one into a new pile. "
            "If nobody can draw or play, the fewest cards win."
        ),
    ],
)


def more_ways_sheet(deck: Deck, house: HouseRules = _USUAL, *, low_ink: bool = False) -> Canvas:
    canvas, room = leaflet.headed(
        msg("Party and Swarm"), msg("Two more ways to play, with the same cards and matches.")
    )
    left, right = room.columns(2, 30)
    left, swarm = leaflet.passages(canvas, _party_rules(deck), left), _swarm_rules(deck, house)
    right = leaflet.passages(
        canvas, swarm or [(msg("Swarm"), [msg("This deck has too few cards for Swarm.")])], right
    )
    if swarm and (powers := power_cards(deck, swarm_power_text)):
        room = room.cut_top(max(left.y, right.y) - room.y)[1]
        _draw_powers(canvas, powers, leaflet.heading(canvas, msg("Powers in Swarm"), room), low_ink)
    return canvas


def _party_rules(deck: Deck) -> list[_Section]:
    most = _most_players(size_of(deck), 5)
    out = [msg("The power of a last card still counts.")] * any(card.power for card in deck)
    rules = [
        msg(
            "Take turns as usual, but deal 5 cards each, and give everyone 10 coins or buttons. They are "
            "the reserve. A young child can have fewer."
        ),
        msg(
            "When your turn ends, draw until you hold 5 cards, and put one coin away for each card. With "
            "no coins left, you draw no more."
        ),
        joined(
            " ",
            [
                msg(
                    "You are out when you have no cards and no coins. The others play on without you, "
                    "until one is left."
                ),
                *out,
            ],
        ),
        msg(
            "The last player scores 1 point, and each place above scores one more. The last starts the "
            "next hand. Most points after three hands wins."
        ),
        msg("For teams of equal size, sit alternately and add up your points."),
    ]
    return [(msg("Party, for up to {most}", most=most), rules)]


def _swarm_rules(deck: Deck, house: HouseRules) -> list[_Section]:
    """Nothing for a deck that is too small to give two players a reserve."""
    most = min(MAX_SEATS, (size_of(deck) - _SET_ASIDE) // (HAND_SIZE + _SMALLEST_RESERVE))
    if most < MIN_SEATS:
        return []
    piles = [
        msg("Turn up two of the cards set aside as piles."),
        *[msg("From four players on, turn up three.")] * (most >= 4),
        *[msg("From seven on, four.")] * (most >= 7),
    ]
    deal = msg(
        "Set {aside} cards aside. Deal 5 each, and share the rest out equally as face-down reserves.",
        aside=_SET_ASIDE,
    )
    rules = [
        joined(" ", [deal, *piles]),
        msg(
            "At “Go!” everyone plays at once, one card at a time, on any pile that it matches. Fill your "
            "hand from your reserve."
        ),
        msg(
            "If another card lands first, take yours back. If yours never matched, count to three aloud "
            "before you go on."
        ),
        *run_rules(deck, house),
        msg(
            "When nobody can play, turn a card from those set aside onto each pile. If they run out, use "
            "covered ones."
        ),
        msg("The first player out of cards wins. The fewest cards take the next places."),
    ]
    return [(msg("Swarm, for up to {most}", most=most), rules)]
