"""The three ways to play cards, as the setup screen and the lobby offer them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from bugbattle.cards.game import CARDS
from bugbattle.cards.options import MATCH_OPTIONS
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, QUIET, SUN, SUN_LIP, TINTS, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.game import AnyGame
from bugbattle.engine.messages import Text, english, msg
from bugbattle.engine.options import Value
from bugbattle.swarm.game import SWARM as SWARM_GAME

FULL_TABLE = 4  # seats, from which a classic hand is often over before everyone has had a turn


class Way(NamedTuple):
    title: Text
    motto: Text
    about: Text
    game: AnyGame
    values: Mapping[str, Value]
    bugs: tuple[tuple[str, str], ...]  # for its picture: species and color


CLASSIC = Way(
    CARDS.presets["classic"].label,
    msg("Best for two or three"),
    msg("The published game: take turns, and be the first to play all your cards."),
    CARDS,
    CARDS.presets["classic"].values,
    (("ladybug", "red"),),
)
PARTY = Way(
    CARDS.presets["party"].label,
    msg("Turns for everyone"),
    msg("Take turns in a longer race through a reserve of cards. Every place scores."),
    CARDS,
    CARDS.presets["party"].values,
    (("grasshopper", "green"), ("butterfly", "blue")),
)
SWARM = Way(
    SWARM_GAME.title,
    msg("Nobody waits"),
    msg("Everyone plays at once, onto shared piles. Alone, you race the clock."),
    SWARM_GAME,
    {},
    (("firefly", "orange"), ("wasp", "red"), ("bee", "yellow")),
)


def way_of(game: AnyGame, values: Mapping[str, Value]) -> Way | None:
    """None for a game that is not played with cards."""
    if game is CARDS:
        return PARTY if values.get("reserve") or values.get("places") else CLASSIC
    return SWARM if game is SWARM_GAME else None


def ways_for(seats: int) -> tuple[Way, ...]:
    """The one that suits this many best is first."""
    return (PARTY, SWARM, CLASSIC) if seats >= FULL_TABLE else (CLASSIC, PARTY, SWARM)


def outgrown(game: AnyGame, values: Mapping[str, Value], before: int, after: int) -> bool:
    """Whether a table with the usual rules has just become one for Party. With other rules Party can drag."""
    usual = game is CARDS and all(CARDS.presets[name].holds(values) for name in ("classic", "standard"))
    return usual and before < FULL_TABLE <= after


def with_best_way(game: AnyGame, values: Mapping[str, Value], changes: dict[str, Value]) -> dict[str, Value]:
    """For a table whose way nobody has picked. A times table makes it a Party, which has twice the sums."""
    begins = changes.get("times") and not values.get("times") and way_of(game, values) is CLASSIC
    return {**PARTY.values, **changes} if begins else changes


def values_for(way: Way, values: Mapping[str, Value]) -> dict[str, Value]:
    """What to set when changing to a way. The deck and the match rules go along."""
    carried = ("deck", "times", *(option.id for option in MATCH_OPTIONS))
    return {**{id_: values[id_] for id_ in carried if id_ in values}, **way.values}


def draw_ways(ui: Ui, box: Box, seats: int, current: Way, choose: Callable[[Way], object]) -> None:
    """In a low box the mottos are left out."""
    roomy = box.h > 120
    for way, cell in zip(ways_for(seats), box.columns(3, 10), strict=True):
        chosen = way is current
        control = Control(english(way.title), cell, partial(choose, way), tip=Tip(way.about))
        face = ui.pad(control, *((SUN, SUN_LIP) if chosen else (CREAM, EDGE)), radius=18).inset(6)
        motto, face = face.cut_bottom(22 * roomy)
        title, picture = face.cut_bottom(32 if roomy else 26)
        size = picture.h * (1.1 - 0.1 * len(way.bugs))
        for index, (species, color) in enumerate(way.bugs):
            across = (index - (len(way.bugs) - 1) / 2) * min(size * 0.8, (picture.w - size) / 2)
            ui.art(art.species(species), Box.around(picture.center, size).moved(across, 2), TINTS[color])
        ui.text(way.title, title, 27 if roomy else 22, weight=Weight.BLACK, align="center")
        if roomy:
            ui.text(way.motto, motto.inset(2, 0), 15, INK if chosen else QUIET, Weight.BOLD, "center")
        if chosen:
            ui.disc(cell.at(0.94, 0.05), 28, GOOD, INK, 2)
            ui.icon("check", cell.at(0.94, 0.05), 17, WHITE)
