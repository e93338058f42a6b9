"""A print job, and the function that makes its PDF."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame

from bugbattle.cards.deck import DECKS, STANDARD
from bugbattle.client.kit.theme import TEAMS, Tint
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.files import write_atomically
from bugbattle.engine.messages import msg
from bugbattle.games import CARD_GAMES
from bugbattle.war import library
from bugbattle.war.model.races import RACES


@dataclass(frozen=True)
class PrintJob:
    game: str
    out: Path
    paper: str = "a4"
    deck: str = ""  # empty for the standard one
    backs: bool = True
    races: tuple[str, ...] = ()  # empty for the shipped ones


def make_pdf(job: PrintJob) -> int:
    """Write the PDF, and return its number of pages. For a process that has no window of its own."""
    from bugbattle.client.printing import cards, war  # they import fpdf2, which is slow to load
    from bugbattle.client.printing.pdf_writer import PdfWriter

    if job.out.suffix.lower() != ".pdf":
        raise FileError(job.out, msg("the file's name must end in .pdf"))
    ensure_display()
    if job.game in CARD_GAMES:
        deck = DECKS.find(job.deck or STANDARD)
        cards.lay_out(writer := PdfWriter(job.paper, msg("Bug Battle")), deck, backs=job.backs)
    else:
        names = job.races or tuple(library.races())
        teams = list(zip(map(RACES.find, names), team_colors(names), strict=True))
        war.lay_out(writer := PdfWriter(job.paper, msg("War of Bugs")), teams)
    try:
        write_atomically(job.out, writer.finish())
    except OSError as error:
        raise UserError(f"{job.out}: {error.strerror}") from None
    return writer.pages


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
