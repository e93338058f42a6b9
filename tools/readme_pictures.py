"""Renders the README's animation and pictures into docs/pictures/.

python -m tools.readme_pictures
"""

from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image

from tools import gallery
from tools.scenes import party, swarm, war_group
from tools.scenes.driver import Driver

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
STILLS = {
    "expedition": "expedition-map",
    "card-table": "learner-times",
    "battlefield": "war-route",
    "editor": "editor-props",
}
_SIZE, _ANIMATED = "1440x900", (800, 500)
_FRAME = 1 / 12  # seconds


def _picture(driver: Driver) -> Image.Image:
    driver.catch_up()
    surface = driver.window.native.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _filmed(driver: Driver, seconds: float) -> Iterator[Image.Image]:
    for _ in range(round(seconds / _FRAME)):
        driver.wait(_FRAME, step=_FRAME)
        yield _picture(driver).resize(_ANIMATED, Image.Resampling.LANCZOS)


def _animation() -> Iterator[Image.Image]:
    """A chain in Party, a race in Swarm, and a fight."""
    with gallery.sealed_window(_SIZE) as driver:
        party.party_table(driver, 5)
        for card in party.CHAIN[:4]:
            yield from _filmed(driver, 0.9)
            driver.click(card)
            driver.hover((0, 0))
        yield from _filmed(driver, 1.2)
    with gallery.sealed_window(_SIZE) as driver:
        swarm.swarm_table(driver, 8, 20)
        yield from _filmed(driver, 3)
    with gallery.sealed_window(_SIZE) as driver:
        war_group.group_sharing(driver)
        driver.click("Fight!")
        driver.wait_until(lambda: "Skip" in driver.controls, step=0.1)
        yield from _filmed(driver, 4.5)


def main() -> None:
    for name, scene in STILLS.items():
        with gallery.staged(scene, _SIZE) as driver:
            driver.wait_until(lambda: "Checking" not in driver.text, step=0.05)  # the editor's map
            driver.wait(3)  # for a bug's reach
            _picture(driver).save(FOLDER / f"{name}.jpg", quality=80)
    first, *rest = _animation()
    first.save(
        FOLDER / "play.webp", save_all=True, append_images=rest, duration=round(1000 * _FRAME), quality=60
    )


if __name__ == "__main__":
    main()
