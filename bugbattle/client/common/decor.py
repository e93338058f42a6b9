"""The card tables and card backs that a player can choose between."""

from typing import NamedTuple

DESIGNS = ("lawn", "pond", "logs", "berries", "sand", "night")  # one for each region of the Expedition


class Decor(NamedTuple):
    """Each is one of `DESIGNS`. Anything else, such as a newer release's design, means the usual one."""

    table: str = ""
    back: str = ""
