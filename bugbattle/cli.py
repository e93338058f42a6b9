"""The command line, which wires everything together. docs/players/command-line.md describes it."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from bugbattle.cards.decks.library import switch_language
from bugbattle.commands import headless, scenario
from bugbattle.engine import error_log, languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import msg
from bugbattle.engine.options import Value, check_needs
from bugbattle.engine.system.output import emit, warn
from bugbattle.games import GAMES
from bugbattle.session.link import Access
from bugbattle.session.replay import Replay
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest, players_seats

Number = TypeVar("Number", int, float)

_LANGUAGE_HELP = f"such as en, es or de; also {languages.VARIABLE}"  # untranslated: like all of --help


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        args = _parser().parse_args(argv)
        _use_language(args)
        args.run(args)
    except UserError as error:
        warn(error.message)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever read our output has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        log = error_log.report(error)
        warn(msg("something went wrong, and it is the game's fault. {log}", log=log))
        return 1
    return 0


def _use_language(args: argparse.Namespace) -> None:
    """Only a window follows the settings and the system, so that what scripts read does not change."""
    if wanted := args.language or os.environ.get(languages.VARIABLE):
        switch_language(languages.named(wanted))
    elif args.run in (_menu, _play, _host, _join, _resume, _replay, _edit) and not args.headless:
        from bugbattle.client.shell.language import use_players_language  # pygame is loaded only for a window

        use_players_language()


def _menu(args: argparse.Namespace) -> None:
    _window(None)


def _play(args: argparse.Namespace) -> None:
    if args.phones:  # they need a lobby to join
        from bugbattle.session.lan import connect

        access = Access(args.name, interface=args.interface, grows=not args.headless)
        _run_session(connect.host(_plan(args), access, save=args.save), args)
    else:
        plan = _plan(args)
        hands = _hands(args) if plan.game.real_time else 1
        _run_session(Session.offline(plan, args.save, autosave=not args.headless, hands=hands), args)


def _host(args: argparse.Namespace) -> None:
    from bugbattle.session.lan import connect  # the network is loaded only for LAN play

    _run_session(
        connect.host(_plan(args), _access(args), args.port, args.save, args.timer), args, hosting=True
    )


def _join(args: argparse.Namespace) -> None:
    from bugbattle.session.lan import connect, discovery

    if args.address is None:
        addresses = discovery.first_table(args.interface, args.table)
    else:
        addresses = discovery.typed_address(args.address)
    _run_session(connect.arrived(connect.join(addresses, _access(args), args.save, watch=args.watch)), args)


def _resume(args: argparse.Namespace) -> None:
    if args.host or args.phones:
        from bugbattle.session.lan import connect

        _run_session(connect.host_saved(args.file, _access(args), args.port), args, hosting=True)
    else:
        _run_session(Session.resume(args.file, hands=_hands(args)), args)


def _replay(args: argparse.Namespace) -> None:
    if args.headless:
        headless.verify(args.file)
    else:
        _window(Replay(args.file))


def _sim(args: argparse.Namespace) -> None:
    from bugbattle.commands import sim

    sim.run(_plan(args), args.games)


def _run_session(session: Session, args: argparse.Namespace, *, hosting: bool = False) -> None:
    with contextlib.closing(session):
        if args.headless:
            if hosting:
                emit(event="hosting", port=session.link.port)
            if args.phones:
                headless.serve_phones(session)
            headless.play(session, args.pace)
        else:
            _window(session, phones=args.phones)


def _hands(args: argparse.Namespace) -> int:
    """How many people can play at once: one for each gamepad, and one with the mouse."""
    if args.headless:
        return 1
    from bugbattle.client.kit.pads import gamepads  # pygame is loaded only for a window

    return gamepads.count_plugged_in() + 1


def _window(session: Session | None, *, phones: bool = False) -> None:
    from bugbattle.client import app  # pygame is loaded only for a window

    app.run(session, phones=phones)


def _edit(args: argparse.Namespace) -> None:
    from bugbattle.client import app

    app.edit(args.map)


def _check(args: argparse.Namespace) -> None:
    from bugbattle.commands import check

    check.run(args.file)


def _missions(args: argparse.Namespace) -> None:
    from bugbattle.commands import missions

    missions.run()


def _translate(args: argparse.Namespace) -> None:
    from bugbattle.commands import translate

    translate.run(args.code)


def _print(args: argparse.Namespace) -> None:
    from bugbattle.client.printing.print_job import WORKSHEET, PrintJob, make_pdf, matches_of

    if args.game == WORKSHEET and (args.race or args.deck or args.preset or args.rule):
        raise UserError(
            msg("a worksheet follows a child's level, and takes no --deck, --race, --preset or --rule")
        )
    if args.game != WORKSHEET and args.name:
        raise UserError(msg("--name is for a worksheet"))
    if args.game != "war" and args.race:
        raise UserError(msg("--race is for war; cards takes --deck"))
    if args.game == "war" and args.deck:
        raise UserError(msg("--deck is for cards; war takes --race"))
    if args.game == "war" and (args.preset or args.rule):
        raise UserError(msg("--preset and --rule are for cards; war takes --race"))
    matches = {id_: value for preset in args.preset for id_, value in matches_of(preset).items()}
    job = PrintJob(
        args.game,
        args.out,
        args.paper,
        args.deck,
        args.backs,
        tuple(args.race),
        args.low_ink,
        tuple((matches | _rules(args.rule)).items()),
        args.name,
    )
    emit(file=str(args.out), pages=make_pdf(job))


def _rules(given: Sequence[str]) -> dict[str, Value]:
    rules: dict[str, Value] = {}
    for rule in given:
        name, equals, value = rule.partition("=")
        if not equals:
            raise UserError(msg("--rule takes ID=VALUE, not {rule}", rule=repr(rule)))
        rules[name] = value
    return rules


def _report(args: argparse.Namespace) -> None:
    from bugbattle.client.adults.records.report import write_report
    from bugbattle.profiles.stored_players import stored_players

    children = write_report(stored_players(), args.out, args.paper)
    emit(file=str(args.out), children=children)


def _plan(args: argparse.Namespace) -> MatchPlan:
    game = GAMES[args.game]
    options: dict[str, Value] = {
        id_: given for id_ in ("map", "deck", "mission") if (given := getattr(args, id_))
    }
    for preset in args.preset:
        options |= game.preset(preset).values
    options |= _rules(args.rule)
    players = [
        player.strip().lower()
        for player in (args.usual_seats if args.seats is None else args.seats).split(",")
    ]
    named = players.index(ME) if ME in players else None
    seats = [SeatRequest(player, args.name if seat == named else "") for seat, player in enumerate(players)]
    if game.min_seats <= len(seats) <= MAX_SEATS:
        check_needs(game.options(len(seats)), options)
    plan = MatchPlan(game, seats, options, args.seed)
    if args.seats is None and (free := players_seats(plan)):
        return MatchPlan(game, seats[: len(free)], options, args.seed)
    return plan


def _access(args: argparse.Namespace) -> Access:
    return Access(args.name, args.code, args.interface, args.grace, grows=not args.headless)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see `{self.prog} --help`)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib import metadata  # slow to load

        sys.stdout.write(f"bugbattle {metadata.version('bugbattle')}\n")  # untranslated: for scripts
        parser.exit()


def _between(kind: type[Number], low: Number, high: Number) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        with contextlib.suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text!r} is not a {whole}number from {low} to {high}")

    return read


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bugbattle", description="Two games about bugs. With no command: the main menu.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show program's version number and exit")
    parser.set_defaults(run=_menu, name="", phones=False, headless=False)
    parser.add_argument("--language", metavar="CODE", help=_LANGUAGE_HELP)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run)
        sub.add_argument("--language", metavar="CODE", default=argparse.SUPPRESS, help=_LANGUAGE_HELP)
        return sub

    sub = command("play", _play, "go straight into a match")
    _add_setup(sub, seats="me,normal")
    _add_player(sub)
    sub.add_argument(
        "--interface", metavar="ADDRESS", help="with --phones: use only this address of this computer"
    )
    # A released abbreviation, which --preset would make ambiguous.
    sub.add_argument("--p", dest="pace", type=_between(float, 0, 3600), default=0, help=argparse.SUPPRESS)

    sub = command("host", _host, "open a LAN table")
    _add_setup(sub, seats="me,open")
    _add_player(sub)
    _add_lan(sub, hosting=True)
    sub.add_argument(
        "--timer",
        type=_between(int, 0, 3600),
        default=0,
        metavar="SECONDS",
        help="the time for each decision",
    )

    sub = command("join", _join, "join a LAN table")
    sub.add_argument("address", nargs="?", metavar="ADDRESS[:PORT]", help="default: the first table found")
    sub.add_argument("--table", metavar="NAME", help="with no address, look for the table of this host")
    sub.add_argument("--watch", action="store_true", help="take no seat")
    # A released abbreviation, which --phones would make ambiguous.
    sub.add_argument("--p", dest="pace", type=_between(float, 0, 3600), default=0, help=argparse.SUPPRESS)
    _add_player(sub)
    _add_lan(sub, hosting=False)

    sub = command("sim", _sim, "let bots play many games, and print the totals")
    _add_setup(sub, seats="normal,normal")
    sub.add_argument("--games", type=_between(int, 1, 10**9), default=100, metavar="N", help="default: 100")

    sub = command("resume", _resume, "go on with a saved match")
    sub.add_argument("file", type=Path, metavar="FILE")
    sub.add_argument("--host", action="store_true", help="open its LAN table again")
    sub.add_argument("--phones", action="store_true", help="open its LAN table again, with phones")
    _add_lan(sub, hosting=True)
    _add_headless(sub)

    sub = command("replay", _replay, "watch a saved match")
    sub.add_argument("file", type=Path, metavar="FILE")
    sub.add_argument(
        "--verify",
        dest="headless",
        action="store_true",
        help='no window: check it, and print its "over" line',
    )

    command("missions", _missions, "list the missions and puzzles, as JSON lines")

    sub = command("edit", _edit, "open the editor")
    sub.add_argument("map", nargs="?", metavar="MAP", help="the name or the file of a map or a mission")

    sub = command(
        "check", _check, "validate a map, mission, campaign, race or deck, and print it as clean JSON"
    )
    sub.add_argument("file", type=Path, metavar="FILE")

    _add_printing(command("print", _print, "make a PDF of a game to cut out, or of worksheets"))

    sub = command("report", _report, "write what each child has learned, as CSV or PDF")
    sub.add_argument("--out", type=Path, required=True, metavar="FILE.csv|FILE.pdf")
    sub.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")

    sub = command("translate", _translate, "begin or update a language's catalog in the player's folder")
    sub.add_argument("code", metavar="CODE", help="such as fr or pt_BR")

    sub = command("scenario", lambda args: scenario.run(args.file), "run positions and steps")
    sub.add_argument("file", type=Path, metavar="FILE", help="JSON Lines, one case a line")
    return parser


def _add_setup(parser: argparse.ArgumentParser, seats: str) -> None:
    parser.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    parser.add_argument(
        "--seats",
        metavar="LIST",
        help=f"me, open or a bot level for each seat, or for each player of a mission; default: {seats}",
    )
    parser.set_defaults(usual_seats=seats)
    parser.add_argument("--seed", type=_between(int, -(2**63), 2**64 - 1), metavar="N", help="repeat a match")
    parser.add_argument("--map", metavar="NAME|FILE", help="the battlefield; by default the seed picks one")
    parser.add_argument("--m", dest="map", help=argparse.SUPPRESS)  # released, and --mission would clash
    parser.add_argument(
        "--mission", metavar="NAME|FILE", help="for war; `bugbattle missions` lists the names"
    )
    parser.add_argument("--deck", metavar="NAME|FILE", help="the cards; default: standard")
    parser.add_argument(
        "--preset", action="append", default=[], metavar="NAME", help="set several options, such as party"
    )
    parser.add_argument("--rule", action="append", default=[], metavar="ID=VALUE", help="set an option")


def _add_printing(parser: argparse.ArgumentParser) -> None:
    things = (*GAMES, "worksheet")
    parser.add_argument("game", choices=things, metavar="GAME", help=" or ".join(things))
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    parser.add_argument("--low-ink", action="store_true", help="outlines on white")
    parser.add_argument("--deck", default="", metavar="NAME|FILE", help="for cards; default: standard")
    parser.add_argument(
        "--preset", action="append", default=[], metavar="NAME", help="for cards, such as times-7"
    )
    parser.add_argument(
        "--rule", action="append", default=[], metavar="ID=VALUE", help="for cards, such as times=3,7"
    )
    parser.add_argument("--no-backs", dest="backs", action="store_false", help="for cards: the fronts alone")
    parser.add_argument(
        "--race",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="for war, once a team; default: all four",
    )
    parser.add_argument("--name", default="", help="for a worksheet; default: every child who has a level")
    # Released abbreviations, which --preset, --rule and --name would make ambiguous.
    parser.add_argument("--p", dest="paper", type=str.lower, choices=("a4", "letter"), help=argparse.SUPPRESS)
    parser.add_argument("--r", dest="race", action="append", help=argparse.SUPPRESS)
    parser.add_argument("--n", dest="backs", action="store_false", help=argparse.SUPPRESS)


def _add_player(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", default="", help="your name at the table")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the match in a new file")
    parser.add_argument("--phones", action="store_true", help="let phones take seats, through this computer")
    _add_headless(parser)


def _add_lan(parser: argparse.ArgumentParser, *, hosting: bool) -> None:
    if hosting:
        parser.add_argument(
            "--port",
            type=_between(int, 0, 65535),
            default=0,
            metavar="N",
            help="default: 28417, or any free one",
        )
    parser.add_argument("--code", help="the table's join code")
    parser.add_argument("--interface", metavar="ADDRESS", help="use only this address of this computer")
    parser.add_argument(
        "--grace",
        type=_between(float, 0, 86400),
        metavar="SECONDS",
        help="the wait for a lost player; default: 20",
    )


def _add_headless(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--headless", action="store_true", help="no window: a bot plays, printing JSON lines")
    parser.add_argument(
        "--pace",
        type=_between(float, 0, 3600),
        default=0,
        metavar="SECONDS",
        help="that bot's wait per action",
    )
