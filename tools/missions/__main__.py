"""Solves, measures and draws missions.

    python -m tools.missions solve FILE --medal 2     find a solution, and keep it in the file
    python -m tools.missions trace FILE --script "move 0 300,200; attack 1 4; end"
    python -m tools.missions rates FILE...            how often each level of bot wins
    python -m tools.missions rates --chart PICTURE    the same for the shipped campaign
    python -m tools.missions draw FILE PICTURE        its first screen

Medals are counted from 1. tools/missions/script.py has the steps of a script.
"""

import argparse
import functools
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Event
from bugbattle.engine.matches.match import Entry, Match
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.library import CAMPAIGNS, find_mission, stops_of
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model import events
from bugbattle.war.model.state import Action, Battle, Move, Setup
from tools.bots.arena import WinRate
from tools.missions.attempts import Approach, attempt

LEVELS = ("random", "beginner", "easy", "normal", "hard")
FRESH_SEEDS = 1_000_000  # `rates` begins here, so that it repeats no seed of a solution


def solve(args: argparse.Namespace) -> None:
    mission, approach = find_mission(args.file).mission, _approach(args)
    tries = [attempt(mission, approach, seed) for seed in range(args.seed, args.seed + args.seeds)]
    for each in (each for each in tries if each.medals is not None):
        mission = solutions.with_solution(mission, each.seed, each.log, each.medals or ())
    won = [each for each in tries if each.medals is not None]
    medals = Counter(medal + 1 for each in won for medal in each.medals or ())
    rounds = sorted(each.rounds for each in won)
    print(f"won {len(won)} of {len(tries)}, in rounds {rounds}; medals {dict(medals)}")
    kept = solutions.current(mission)
    shown = sorted({medal + 1 for solution in kept for medal in solution.medals})
    print(f"the file has {len(kept)} solutions, with the medals {shown}")
    write_json(Path(args.file), mission)


def trace(args: argparse.Namespace) -> None:
    mission = find_mission(args.file).mission
    start = Match(WAR, setup_of(mission), args.seed)
    print("sites:", "; ".join(f"{n} at {s.x},{s.y} level {s.level}" for n, s in enumerate(start.setup.sites)))
    _print_bugs(start.setup, start.state.battle)
    print("medals:", attempt(mission, _approach(args), args.seed, _print_action).medals)


def _print_bugs(setup: Setup, battle: Battle) -> None:
    bugs = (
        f"{b.id} {setup.kinds[b.kind].name} of {b.owner} at {b.x},{b.y} level {b.level}" for b in battle.bugs
    )
    print("bugs:", "; ".join(bugs))


def _print_action(setup: Setup, battle: Battle, entry: Entry[Action], news: Sequence[Event]) -> None:
    action = entry.action
    if isinstance(action, Move):
        end, bumps = action.end, [bump.enemies for bump in action.bumps]
        print(f"  {entry.seat}: bug {action.bug} to {end.x},{end.y} level {end.level}", bumps or "")
    else:
        print(f"  {entry.seat}: {action}")
    for event in news:
        if isinstance(event, events.Threw):
            print(f"round {event.round}, seat {event.seat}: {sum(event.dice)} actions")
        elif isinstance(event, events.Fought | events.GoalChanged | events.Arrived):
            print(f"    {event}")
    if battle.ending:
        _print_bugs(setup, battle)
        print(battle.ending)


def rates(args: argparse.Namespace) -> None:
    shipped = (each for id_, campaign in CAMPAIGNS.shipped.items() for each in stops_of(id_, campaign))
    table: dict[str, dict[str, WinRate]] = {}
    with ProcessPoolExecutor(args.jobs) as pool:
        for _, mission, _ in map(find_mission, args.files) if args.files else shipped:
            row = table[mission.name] = {}
            for level in args.levels:
                play = functools.partial(attempt, mission, Approach(level))
                tries = pool.map(play, range(args.seed, args.seed + args.seeds))
                row[level] = WinRate.of(float(each.medals is not None) for each in tries)
            print(
                f"{mission.name:32}",
                *(f"{level} {rate.rate:4.0%} " for level, rate in row.items()),
                flush=True,
            )
    if args.chart:
        from tools.missions.chart import draw_chart  # matplotlib is optional

        draw_chart(table, args.seeds, args.chart)


def draw(args: argparse.Namespace) -> None:
    from tools.missions.picture import draw_start  # only this command needs pygame

    draw_start(find_mission(args.file).mission, args.picture)


def _approach(args: argparse.Namespace) -> Approach:
    return Approach(args.level, tuple(medal - 1 for medal in args.medal), args.army, args.script)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    subs = {run: commands.add_parser(run.__name__) for run in (solve, trace, rates, draw)}
    for run, sub in subs.items():
        sub.set_defaults(run=run)
    for sub in (subs[solve], subs[trace]):
        sub.add_argument("file")
        sub.add_argument("--level", default="hard", choices=WAR.bots)
        sub.add_argument("--medal", type=int, action="append", default=[], choices=(1, 2, 3))
        sub.add_argument("--army", default="", help="such as ant+ant+bee; with commas for two players")
        sub.add_argument("--script", default="")
        sub.add_argument("--seed", type=int, default=0)
    subs[solve].add_argument("--seeds", type=int, default=10)
    subs[rates].add_argument("files", nargs="*")
    subs[rates].add_argument("--levels", nargs="+", default=LEVELS, choices=WAR.bots)
    subs[rates].add_argument("--seed", type=int, default=FRESH_SEEDS)
    subs[rates].add_argument("--seeds", type=int, default=20)
    subs[rates].add_argument("--jobs", type=int)
    subs[rates].add_argument("--chart", type=Path)
    subs[draw].add_argument("file")
    subs[draw].add_argument("picture", type=Path)
    return parser


if __name__ == "__main__":
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except UserError as error:
        sys.exit(str(error))
