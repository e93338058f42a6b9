"""How a module lists its scenes for the gallery."""

from collections.abc import Callable
from typing import Any, TypeVar

from tools.scenes.driver import Driver

# A scene gets a driver at the main menu, and uses it until the window shows what is to be pictured.
Scene = Callable[[Driver], Any]
S = TypeVar("S", bound=Scene)


class Scenes(dict[str, Scene]):
    def add(self, stage: S) -> S:
        """A decorator. The scene gets the function's name."""
        self[stage.__name__.replace("_", "-")] = stage
        return stage

    def clicks(self, name: str, *controls: str, after: Scene | None = None) -> None:
        """Add a scene that is only a few clicks away."""

        def stage(driver: Driver) -> None:
            if after:
                after(driver)
            for control in controls:
                driver.click(control)
            driver.hover((0, 0))

        self[name] = stage
