"""What each command does with its arguments."""

import argparse
import contextlib
from collections.abc import Sequence

from bugbattle.commands import headless, scenario
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import msg
from bugbattle.engine.options import Value, check_needs
from bugbattle.engine.system.output import emit
from bugbattle.games import GAMES
from bugbattle.session.link import Access
from bugbattle.session.replay import Replay
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest, players_seats


def run(args: argparse.Namespace) -> None:
    _COMMANDS[args.command](args)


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


def _window(session: Session, *, phones: bool = False) -> None:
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


def _scenario(args: argparse.Namespace) -> None:
    scenario.run(args.file)


_COMMANDS = {
    "play": _play,
    "host": _host,
    "join": _join,
    "sim": _sim,
    "resume": _resume,
    "replay": _replay,
    "missions": _missions,
    "edit": _edit,
    "check": _check,
    "print": _print,
    "report": _report,
    "translate": _translate,
    "scenario": _scenario,
}
