"""Renders every screen, and every card, at three window sizes.

    python tools/gallery.py --out gallery                 all of it
    python tools/gallery.py --size 1024x640 table quiz    the scenes whose names hold one of these words
    python tools/gallery.py --language de                 in another language

It lists text that is cut short or overlaps, and then exits with status 1.
The scenes are in tools/scenes/.
"""

import argparse
import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from bugbattle.cards.decks.library import standard_deck
from bugbattle.client.app import new_window
from bugbattle.client.kit.cache import redraw_layers
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine import languages
from bugbattle.engine.messages import ENGLISH, locale
from tools.scenes import (
    cards,
    coaching,
    editor,
    endless,
    expedition,
    family,
    homemade,
    lan,
    menus,
    missions,
    pads,
    paper,
    party,
    phones,
    pictures,
    records,
    saves,
    species,
    swarm,
    touch,
    war,
    war_goals,
    war_group,
)
from tools.scenes.driver import Driver
from tools.scenes.registry import Scene
from tools.translation import pseudo

SIZES = ("1024x640", "1920x1080", "3840x2160")
TRANSLATED = [path.stem for path in sorted(languages.folders()[0].glob("*.po"))]

# Each lists its SCENES, and under PLAYERS_TEXT the names, chat and files in them, which are never translated.
_PARTS = (
    menus,
    family,
    records,
    cards,
    coaching,
    party,
    swarm,
    pads,
    endless,
    war_goals,
    war,
    war_group,
    missions,
    editor,
    expedition,
    saves,
    species,
    homemade,
    paper,
    pictures,
    lan,
    phones,
    touch,
)
SCENES: dict[str, Scene] = {name: stage for part in _PARTS for name, stage in part.SCENES.items()}
PLAYERS_TEXT = frozenset(text for part in _PARTS for text in part.PLAYERS_TEXT)


@contextlib.contextmanager
def staged(name: str, size: str) -> Iterator[Driver]:
    """A sealed window that shows a scene."""
    with sealed_window(size) as driver:
        SCENES[name](driver)
        driver.wait(0.6, step=0.3)  # for things to glide into place
        yield driver


@contextlib.contextmanager
def sealed_window(size: str) -> Iterator[Driver]:
    """The main menu: off the screen, off the network, and away from the player's files."""
    with tempfile.TemporaryDirectory() as home:
        sealed = {"BUGBATTLE_HOME": home, "BUGBATTLE_INTERFACE": "127.0.0.1"}
        with mock.patch.dict(os.environ, sealed, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"):
            width, height = map(int, size.split("x"))
            window = new_window((width, height))
            window.voice.system.program = None
            try:
                window.push(MainMenu(window))
                yield Driver(window)
            finally:
                window.destroy()


def blemishes_in(language: str, driver: Driver) -> list[str]:
    """Of what the window shows now, read in another language. Pictures with words, such as cards, stay."""
    before = locale()
    try:
        languages.use(language)
        redraw_layers()
        driver.window.redraw()
        return driver.blemishes()
    finally:
        languages.use(before)
        redraw_layers()


def unmarked_text(driver: Driver, size: tuple[int, int]) -> list[str]:
    """Text that stays in English when the window is drawn in the pseudo-language, at a new size."""
    under = next(screen for screen in reversed(driver.window.screens) if not screen.is_dialog)
    in_war = type(under).__module__.startswith("bugbattle.client.war")
    allowed = {*PLAYERS_TEXT, *(() if in_war else (card.species for card in standard_deck()))}
    with pseudo.spoken():
        drawn = driver.text_drawn_by(lambda: driver.resize(size))
    typed = "\n".join(control.field.value for control in driver.controls.values() if control.field)
    return sorted(text for text in drawn if text not in typed and pseudo.unmarked(text, allowed))


def _render(name: str, size: str, folder: Path, *, unmarked: bool) -> list[str]:
    """Save a scene's picture, and return its blemishes."""
    with contextlib.ExitStack() as stack:
        try:
            driver = stack.enter_context(staged(name, size))
        except Exception as error:
            if locale() == ENGLISH:
                raise
            # Scenes name English cards and wait for English words.
            print(f"{name} is left out: it cannot be staged in this language ({error!r:.100})")
            return []
        driver.screenshot(folder / f"{name}-{size}.png")
        found = driver.blemishes()
        if unmarked:
            found += [f"unmarked: {text!r}" for text in unmarked_text(driver, (1280, 800))]
        return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "bugbattle-gallery"))
    parser.add_argument("--size", action="append", choices=SIZES)
    parser.add_argument("--unmarked", action="store_true", help="also list text not marked for translation")
    parser.add_argument("--language", default="en", metavar="CODE")
    args = parser.parse_args()
    languages.use(languages.named(args.language))
    args.out.mkdir(parents=True, exist_ok=True)
    clean = True
    for size in args.size or SIZES:
        for name in SCENES:
            if not args.words or any(word in name for word in args.words):
                for blemish in _render(name, size, args.out, unmarked=args.unmarked):
                    print(f"{name} at {size}: {blemish}")
                    clean = False
    print(f"The pictures are in {args.out}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
