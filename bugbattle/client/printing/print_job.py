"""A print job, and the function that makes its PDF."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame

from bugbattle.cards.deck import Deck
from bugbattle.cards.decks.library import STANDARD
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import HouseRules
from bugbattle.cards.options import (
    MATCH_OPTIONS,
    TIMES_OPTION,
    deck_of,
    house_rules,
    matching_fault,
)
from bugbattle.cards.worksheets import children, worksheet
from bugbattle.client.kit.theme import TEAMS, Tint
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg
from bugbattle.engine.options import Value, settle
from bugbattle.engine.system.files import write_atomically
from bugbattle.games import CARD_GAMES
from bugbattle.profiles.stored_players import stored_players
from bugbattle.war import library
from bugbattle.war.model.races import RACES

WORKSHEET = "worksheet"  # in place of a game
_PRINTED_OPTIONS = (TIMES_OPTION, *MATCH_OPTIONS)


@dataclass(frozen=True)
class PrintJob:
    game: str
    out: Path
    paper: str = "a4"
    deck: str = ""  # empty for the standard one
    backs: bool = True
    races: tuple[str, ...] = ()  # empty for the shipped ones
    low_ink: bool = False
    matches: tuple[tuple[str, Value], ...] = ()  # the options for times tables and for matching
    name: str = ""  # whose worksheet; empty for every child who has a level


def make_pdf(job: PrintJob) -> int:
    """Write the PDF, and return its number of pages. For a process that has no window of its own."""
    from bugbattle.client.printing import cards, war, worksheets  # they import fpdf2, which is slow to load
    from bugbattle.client.printing.pdf_writer import PdfWriter

    if job.out.suffix.lower() != ".pdf":
        raise FileError(job.out, msg("the file's name must end in .pdf"))
    ensure_display()
    if job.game == WORKSHEET:
        today = datetime.date.today()
        sheets = {
            name: worksheet(child, today, name)
            for name, child in children(stored_players(), job.name).items()
        }
        worksheets.lay_out(writer := PdfWriter(job.paper, msg("Bug Battle")), sheets, today)
    elif job.game in CARD_GAMES:
        deck, house = cards_of(job)
        writer = PdfWriter(job.paper, msg("Bug Battle"))
        cards.lay_out(writer, deck, house, backs=job.backs, low_ink=job.low_ink)
    else:
        names = job.races or tuple(library.races())
        teams = list(zip(map(RACES.find, names), team_colors(names), strict=True))
        war.lay_out(writer := PdfWriter(job.paper, msg("War of Bugs")), teams, low_ink=job.low_ink)
    try:
        write_atomically(job.out, writer.finish())
    except OSError as error:
        raise UserError(f"{job.out}: {error.strerror}") from None
    return writer.pages


def cards_of(job: PrintJob) -> tuple[Deck, HouseRules]:
    chosen = settle(_PRINTED_OPTIONS, dict(job.matches))
    deck, house = deck_of(chosen | {"deck": job.deck or STANDARD}), house_rules(chosen, MATCH_OPTIONS)
    if fault := matching_fault(deck, house):
        raise UserError(fault)
    return deck, house


def matches_of(preset: str) -> dict[str, Value]:
    """What a preset changes on paper."""
    printed = {option.id for option in _PRINTED_OPTIONS}
    values = {id_: value for id_, value in CARDS.preset(preset).values.items() if id_ in printed}
    if not values:
        raise UserError(
            msg("the preset {name} changes nothing on paper: the sheets cover every way to play", name=preset)
        )
    return values


def team_colors(races: Sequence[str]) -> list[Tint]:
    """Each race keeps a color of its own from one print to the next, unless an earlier team has taken it."""
    known = list(RACES.playable())
    colors: list[Tint] = []
    for name in races:
        own = (known.index(name) if name in known else len(library.races())) % len(TEAMS)
        taken = colors[len(colors) - len(colors) % len(TEAMS) :]
        colors.append(next(tint for tint in TEAMS[own:] + TEAMS if tint not in taken))
    return colors


def ensure_display() -> None:
    """Pictures take their pixel format from a display, so there has to be one, if only a dummy."""
    if not pygame.display.get_init():
        # SDL would turn the signal that cancels a print into an event that nobody reads.
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
        pygame.display.set_mode((1, 1))
