"""A player's automatic answer to bumps. The settings hold it, and must load without the rest of the game."""

from typing import Literal

Order = Literal["ask", "always", "never", "wins"]
