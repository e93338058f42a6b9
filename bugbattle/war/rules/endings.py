"""When a battle ends, who has won it, and in which places the others come."""

from collections.abc import Sequence

from bugbattle.engine.messages import Message, msg
from bugbattle.engine.result import Result, places_of
from bugbattle.war.model.state import Battle, Ending, Setup
from bugbattle.war.rules import goals
from bugbattle.war.rules.tasks import bugs_due

POINTS_A_TIER = 5  # what a base scores at the round limit, for each of its tiers

_CAUSES = {
    "last": msg("The last artefact on the table."),
    "limit": msg("The round limit was reached, so the points decide."),
    "stuck": msg("Nobody has a bug or a base left."),
    "goals": msg("The goals were met."),
    "failed": msg("A goal was failed."),
    "cake": msg("The last round is over, and the most points win."),
}


def wealth(setup: Setup, battle: Battle, seat: int) -> int:
    """What a seat's bugs, bases and savings count for."""
    bases = [battle.sites[index] for index in battle.bases(seat)]
    return setup.price_of(battle.army(seat)) + sum(base.money + POINTS_A_TIER * base.tier for base in bases)


def score(setup: Setup, battle: Battle, seat: int) -> int:
    """The points that decide the battle at the round limit."""
    return battle.points[seat] if battle.points else wealth(setup, battle, seat)


def can_act(battle: Battle, seat: int) -> bool:
    """In Cake, a seat without bugs is about to get one."""
    return bool(battle.army(seat) or battle.bases(seat) or (battle.points and seat in battle.alive))


def is_last_round(setup: Setup, battle: Battle) -> bool:
    return 0 < setup.round_limit <= battle.round


def failed_seats(setup: Setup, battle: Battle) -> list[int]:
    """The seats that are still on the table, and whose side has failed a required goal."""
    return [seat for seat in battle.alive if setup.mission and goals.has_failed(setup.mission, battle, seat)]


def ending(setup: Setup, battle: Battle, *, round_over: bool) -> Ending | None:
    mission, teams, failed = setup.mission, setup.alliances, failed_seats(setup, battle)
    left = [seat for seat in battle.alive if seat not in failed]
    contenders = [seat for seat in left if not battle.is_wild(seat)]
    if mission and (done := [seat for seat in contenders if goals.has_won(mission, battle, seat)]):
        return Ending(done[0] if teams.one_side(done) else None, "goals")
    # Only a side without goals can win by outlasting the others, or on points.
    plain = [seat for seat in contenders if not (mission and goals.wins_by_goals(mission, battle, seat))]
    if teams.one_side(contenders) and plain == contenders:
        winner = next(iter(contenders or left), None)
        return Ending(winner, "failed" if failed or winner is None else "last")
    if not any(can_act(battle, seat) for seat in battle.alive) and not (
        mission and bugs_due(mission, battle)
    ):
        return Ending(None, "stuck")
    if round_over and is_last_round(setup, battle):
        return _at_limit(setup, battle, plain)
    return None


def _at_limit(setup: Setup, battle: Battle, seats: Sequence[int]) -> Ending:
    if not seats:
        return Ending(None, "failed")
    merit = merits(setup, battle)
    leaders = [seat for seat in seats if merit[seat] == max(merit[each] for each in seats)]
    return Ending(
        leaders[0] if setup.alliances.one_side(leaders) else None, "cake" if setup.cake else "limit"
    )


def result(setup: Setup, battle: Battle, end: Ending) -> Result:
    teams = setup.alliances
    winners = () if end.winner is None else teams.of(end.winner)
    by_seat = merits(setup, battle)
    places = teams.places(places_of(winners, [sorted(by_seat).index(merit) for merit in by_seat]))
    scores = tuple(points for points, _ in by_seat)
    return Result(places, winners, _why(setup, end), scores, "points", battle.round, end.cause == "limit")


def merits(setup: Setup, battle: Battle) -> Sequence[tuple[int, int]]:
    """By seat: its team's score, and then its team's wealth, which breaks a tie in Cake."""
    seats, teams = range(len(battle.races)), setup.alliances
    scores, wealths = (teams.totals([count(setup, battle, s) for s in seats]) for count in (score, wealth))
    return list(zip(scores, wealths, strict=True))


def _why(setup: Setup, end: Ending) -> Message:
    if end.cause == "last" and (setup.teams or setup.cake or setup.mission):
        return msg("Nobody is left to play against.")
    return _CAUSES[end.cause]
