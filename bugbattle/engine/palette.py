"""The colors of cards and seats, and how the art takes them on."""

from typing import NamedTuple

from bugbattle.engine.system.files import asset

INK = "#33231c"
CREAM = "#fff6e0"
WHITE = "#ffffff"

_STAND_INS = ("#FF99FF", "#FF00FF", "#990099")  # in the art, for a tint's three shades


class Tint(NamedTuple):
    """A card or team color. Each has a symbol of its own, so that nobody has to go by hue."""

    name: str
    light: str
    main: str
    dark: str
    symbol: str
    lettering: str = WHITE  # what can be read on `main`


TINTS = {
    tint.name: tint
    for tint in (
        Tint("red", "#ff8f78", "#dc3b30", "#8f1d1d", "heart"),
        Tint("orange", "#ffbe73", "#f2841f", "#a84c0c", "triangle", INK),
        Tint("yellow", "#fff08f", "#fad02c", "#b98408", "star", INK),
        Tint("green", "#a9e07a", "#4ba23f", "#23632b", "leaf"),
        Tint("blue", "#93cdf7", "#3283d6", "#1b4a8f", "drop"),
        Tint("brown", "#c99a6b", "#8b5a34", "#55331b", "square"),
        Tint("black", "#8a8499", "#433e4f", "#221f2b", "moon"),
        Tint("gold", "#ffe9a3", "#dba52b", "#8c5f10", "crown", INK),
    )
}


def tinted_art(name: str, tint: Tint | str | None = None) -> str:
    """The text of assets/art/NAME.svg, in the shades of a tint or in one flat color."""
    svg = asset("art", *f"{name}.svg".split("/")).read_text(encoding="utf-8")
    if tint is not None:
        shades = (tint.light, tint.main, tint.dark) if isinstance(tint, Tint) else (tint,) * 3
        for stand_in, shade in zip(_STAND_INS, shades, strict=True):
            svg = svg.replace(stand_in, shade)
    return svg
