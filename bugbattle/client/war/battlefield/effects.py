"""What the battle's scene is showing at a moment of an animation."""

from typing import NamedTuple

from bugbattle.client.war.battlefield.path import Stride
from bugbattle.engine.messages import Text
from bugbattle.war.model.missions import Say
from bugbattle.war.model.state import Bug, Site, Strike


class Travel(NamedTuple):
    bug: int
    stride: Stride


class Hatch(NamedTuple):
    bug: Bug


class Earn(NamedTuple):
    base: Site
    coins: int


class Raise(NamedTuple):
    """A base goes up, on a place or in the place of an enemy's."""

    site: int
    label: Text


class Shout(NamedTuple):
    bug: Bug
    text: Text


class Fight(NamedTuple):
    """A close-up of one group of fighters. A turn with fights in two places has two."""

    bugs: tuple[Bug, ...]
    strikes: tuple[Strike, ...]
    dead: tuple[int, ...]
    landed: bool  # false while they wind up and lunge, true while the outcome shows


class Triumph(NamedTuple):
    """A close-up of a bug that takes an artefact."""

    artefact: Site
    bug: Bug
    title: Text


class Vanish(NamedTuple):
    bugs: tuple[int, ...]


class Tumble(NamedTuple):
    """The dice cards are thrown."""

    dice: tuple[bool, ...]
    number: int  # of the throw in the battle, which seeds how the cards fly


class Armies(NamedTuple):
    """The armies that were mustered in secret are shown together."""

    seats: tuple[int, ...]


class BattleBanner(NamedTuple):
    title: Text
    throws: tuple[tuple[int, int], ...] = ()


class Score(NamedTuple):
    crumbs: tuple[Site, ...]


class Speech(NamedTuple):
    line: Say


class GoalNews(NamedTuple):
    goal: int


Effect = (
    Travel
    | Hatch
    | Earn
    | Raise
    | Shout
    | Fight
    | Triumph
    | Vanish
    | Tumble
    | Armies
    | BattleBanner
    | Score
    | Speech
    | GoalNews
)
