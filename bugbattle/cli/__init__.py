"""The command line, which wires everything together. docs/players/command-line.md describes it."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from bugbattle.cli.arguments import command_line
from bugbattle.engine import error_log, languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg
from bugbattle.engine.system.output import warn
from bugbattle.language import switch_language

_WITH_A_WINDOW = (None, "play", "host", "join", "resume", "replay", "edit")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    gc.set_threshold(50_000)  # importing makes many objects and no garbage; a window then sets its own
    try:
        args = command_line().parse_args(argv)
        _use_language(args)
        _run(args)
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
    elif args.command in _WITH_A_WINDOW and not args.headless:
        from bugbattle.client.shell.language import use_players_language  # pygame is loaded only for a window

        use_players_language()


def _run(args: argparse.Namespace) -> None:
    """The menu needs no session, and most commands need no pygame."""
    if args.command:
        from bugbattle.cli import commands

        commands.run(args)
    else:
        from bugbattle.client import app

        app.run()
