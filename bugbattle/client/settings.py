"""What the player has chosen in the settings, kept from one run to the next."""

from typing import Annotated

from msgspec import Meta

from bugbattle.client.store import Stored

SPEEDS = {0.6: "Slow", 1.0: "Normal", 1.7: "Fast", 3.0: "Very fast"}
INTERFACE_SCALES = {0.78: "Small", 0.89: "Normal", 1.0: "Large"}  # shares of the largest that fits
NAME_LIMIT = 20


class Settings(Stored):
    name: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.8
    muted: bool = False
    voice: bool = True
    speed: Annotated[float, Meta(ge=0.25, le=10)] = 1.0
    reduced_motion: bool = False
    interface_scale: Annotated[float, Meta(ge=0.5, le=1)] = 0.89
    full_screen: bool = False

    @property
    def player(self) -> str:
        """The name to play under."""
        return self.name.strip() or "Player"
