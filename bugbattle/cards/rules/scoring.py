"""Who has won a hand or the match: by hands won, or with the rule `places` by points."""

from collections.abc import Sequence

from bugbattle.cards.model import HouseRules, Table
from bugbattle.engine.messages import Message, joined, msg, plural
from bugbattle.engine.result import Result, Unit, places_of
from bugbattle.engine.teams import Teams


def place_points(order: Sequence[int]) -> list[int]:
    """By seat, for a whole finishing order: the last scores 1, and each place above one more."""
    return [len(order) - order.index(seat) for seat in range(len(order))]


def match_is_over(table: Table, house: HouseRules) -> bool:
    if house.places:
        return table.hand_over and table.hand_number >= house.hands_to_win
    return max(table.won) >= house.hands_to_win


def hand_result(table: Table, house: HouseRules, teams: Teams) -> Result:
    """The result of the hand that has just ended. With places, its own points decide."""
    if table.finished:
        return _by_points(table, place_points(table.finished), teams, msg("Most points in this hand."))
    hands = house.hands_to_win
    why = (
        msg("First to play every card.")
        if hands == 1
        else plural("First to win {n} hand.", "First to win {n} hands.", hands)
    )
    winners = () if table.hand_winner is None else teams.of(table.hand_winner)
    return _ranked(table, teams, winners, why, table.won, "hands")


def match_result(table: Table, house: HouseRules, teams: Teams) -> Result:
    if not table.points:
        return hand_result(table, house, teams)
    why = plural("Most points after {n} hand.", "Most points after {n} hands.", house.hands_to_win)
    return _by_points(table, table.points, teams, why)


def _by_points(table: Table, points: Sequence[int], teams: Teams, why: Message) -> Result:
    """Of those with the most points, whoever went out first in the latest hand wins."""
    assert table.finished
    totals = teams.totals(points)
    leaders = [seat for seat in table.finished if totals[seat] == max(totals)]
    if not teams.one_side(leaders):
        why = msg("Level on points, and out first in the last hand.")
    if teams.uneven:
        why = joined(" ", [why, msg("A smaller team’s points are scaled up.")])
    return _ranked(table, teams, teams.of(leaders[0]), why, totals, "points")


def _ranked(
    table: Table, teams: Teams, winners: tuple[int, ...], why: Message, scores: Sequence[int], unit: Unit
) -> Result:
    places = teams.places(places_of(winners, scores))
    return Result(places, winners, why, tuple(scores), unit, table.turns / len(scores))
