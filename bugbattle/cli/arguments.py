"""The commands and their arguments, as `--help` lists them."""

import argparse
import contextlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.games import GAMES

Number = TypeVar("Number", int, float)

_LANGUAGE_HELP = f"such as en, es or de; also {languages.VARIABLE}"  # untranslated: like all of --help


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


def command_line() -> argparse.ArgumentParser:
    parser = _Parser(prog="bugbattle", description="Two games about bugs. With no command: the main menu.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show program's version number and exit")
    parser.set_defaults(name="", phones=False, headless=False)
    parser.add_argument("--language", metavar="CODE", help=_LANGUAGE_HELP)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")

    def command(name: str, text: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=text, description=text)
        sub.add_argument("--language", metavar="CODE", default=argparse.SUPPRESS, help=_LANGUAGE_HELP)
        return sub

    sub = command("play", "go straight into a match")
    _add_setup(sub, seats="me,normal")
    _add_player(sub)
    sub.add_argument(
        "--interface", metavar="ADDRESS", help="with --phones: use only this address of this computer"
    )
    # A released abbreviation, which --preset would make ambiguous.
    sub.add_argument("--p", dest="pace", type=_between(float, 0, 3600), default=0, help=argparse.SUPPRESS)

    sub = command("host", "open a LAN table")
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

    sub = command("join", "join a LAN table")
    sub.add_argument("address", nargs="?", metavar="ADDRESS[:PORT]", help="default: the first table found")
    sub.add_argument("--table", metavar="NAME", help="with no address, look for the table of this host")
    sub.add_argument("--watch", action="store_true", help="take no seat")
    # A released abbreviation, which --phones would make ambiguous.
    sub.add_argument("--p", dest="pace", type=_between(float, 0, 3600), default=0, help=argparse.SUPPRESS)
    _add_player(sub)
    _add_lan(sub, hosting=False)

    sub = command("sim", "let bots play many games, and print the totals")
    _add_setup(sub, seats="normal,normal")
    sub.add_argument("--games", type=_between(int, 1, 10**9), default=100, metavar="N", help="default: 100")

    sub = command("resume", "go on with a saved match")
    sub.add_argument("file", type=Path, metavar="FILE")
    sub.add_argument("--host", action="store_true", help="open its LAN table again")
    sub.add_argument("--phones", action="store_true", help="open its LAN table again, with phones")
    _add_lan(sub, hosting=True)
    _add_headless(sub)

    sub = command("replay", "watch a saved match")
    sub.add_argument("file", type=Path, metavar="FILE")
    sub.add_argument(
        "--verify",
        dest="headless",
        action="store_true",
        help='no window: check it, and print its "over" line',
    )

    command("missions", "list the missions and puzzles, as JSON lines")

    sub = command("edit", "open the editor")
    sub.add_argument("map", nargs="?", metavar="MAP", help="the name or the file of a map or a mission")

    sub = command("check", "validate a map, mission, campaign, race or deck, and print it as clean JSON")
    sub.add_argument("file", type=Path, metavar="FILE")

    _add_printing(command("print", "make a PDF of a game to cut out, or of worksheets"))

    sub = command("report", "write what each child has learned, as CSV or PDF")
    sub.add_argument("--out", type=Path, required=True, metavar="FILE.csv|FILE.pdf")
    sub.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")

    sub = command("translate", "begin or update a language's catalog in the player's folder")
    sub.add_argument("code", metavar="CODE", help="such as fr or pt_BR")

    sub = command("scenario", "run positions and steps")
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
