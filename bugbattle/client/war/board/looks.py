"""The colors of props' sides and of tables' edges. A side picture, if there is one, is drawn over them."""

from typing import NamedTuple

from bugbattle.client.kit.theme import mix
from bugbattle.engine.messages import Text, msg_in
from bugbattle.war.model.maps import Obstacle

Bands = tuple[tuple[float, str], ...]  # down a side: where each color ends, from 0 to 1


class Look(NamedTuple):
    top: str  # shows where the art leaves the outline bare
    sides: Bands
    edge: str | None = None  # its outline, if not ink
    length: float = 1  # how much of the outline the art covers: a mug's leaves out its handle


def _solid(top: str, side: str) -> Look:
    return Look(top, ((1, side),))


def _book(cover: str) -> Look:
    page, line = "#fbf1d8", "#cdb98f"
    pages = ((0.36, page), (0.41, line), (0.58, page), (0.63, line), (0.82, page))
    return Look(cover, ((0.16, cover), *pages, (1, cover)))


LOOKS = {
    "book-blue": _book("#2c6485"),
    "book-green": _book("#3c7440"),
    "book-plum": _book("#74406f"),
    "book-red": _book("#a13a30"),
    "notebook": Look("#fdf6e3", ((0.6, "#e9dcbc"), (1, "#2b7c76"))),
    "pencil": _solid("#f9c22e", "#b97c10"),
    "ruler": _solid("#f5dc9c", "#c9a45a"),
    "eraser": _solid("#f7a3b0", "#cf8497"),
    "box": _solid("#c8995e", "#b07f48"),
    "matchbox": Look("#f7d95c", ((0.2, "#e2bb45"), (0.8, "#74452c"), (1, "#e2bb45"))),
    "mug": Look("#f8f1e2", ((0.8, "#f5ecd8"), (1, "#d9cbb0")), length=0.8),
    "plate": _solid("#f8f1e2", "#d9cbb0"),
    "jar": Look("#e4675c", ((0.22, "#e4675c"), (0.32, "#fff6e0"), (0.88, "#9c1f33"), (1, "#d7b3b0"))),
    "tin": Look("#dba52b", ((0.2, "#dba52b"), (0.85, "#2b5690"), (1, "#dba52b"))),
    "cutting-board": _solid("#e6c690", "#b98a50"),
    "cheese": _solid("#fbd862", "#e8b033"),
    "sponge": Look("#fbd748", ((0.65, "#e3b62c"), (1, "#35854f"))),
    "toast": _solid("#b5742f", "#9c5f24"),
    "cereal": Look("#f7bd42", ((0.3, "#f2a52a"), (0.7, "#dc3b30"), (1, "#f2a52a"))),
    "melon": Look("#f0606a", ((0.8, "#d94856"), (1, "#3f8f45"))),
    "soap": _solid("#eab8dc", "#cf93c4"),
    "basin": _solid("#eef4f6", "#b9cbd6"),
    "tap": _solid("#c5ccd2", "#9aa3ab"),
    "toothbrush": _solid("#58b7c9", "#2f7fae"),
    "towel": _solid("#f3a98c", "#d67f62"),
    "keyboard": _solid("#c9d0d4", "#97a1a9"),
    "brick-red": _solid("#dc3b30", "#c02e27"),
    "brick-blue": _solid("#3283d6", "#286cb8"),
    "brick-yellow": _solid("#fad02c", "#deb01c"),
    "plank": _solid("#e4c28a", "#b98a50"),
    "stone": _solid("#aeaaa4", "#8d8a8e"),
    "leaf": _solid("#ec9434", "#a8541f"),
    "flowerpot": Look("#d27a4e", ((0.3, "#d27a4e"), (0.36, "#8f4322"), (1, "#c4683c"))),
    "picture-hills": _solid("#dba52b", "#b07f1e"),
    "picture-sea": _solid("#8b5a34", "#6d4426"),
    "clock": _solid("#2b7c76", "#256d68"),
    "switch": _solid("#f6efdd", "#d9ceb8"),
    "note": _solid("#fbe06a", "#d9b93e"),
    "puddle": Look("#7cc5e3", ((1, "#55a5d1"),), "#2f7fae"),
    "wall": Look("#f6efdd", ((0.04, "#f6efdd"), (0.9, "#b9d3c4"), (1, "#f6efdd"))),
    "shelf": Look("#e0b273", ((0.1, "#b98146"), (0.17, "#86a596"), (1, "#a9c6b6"))),
    "upright-red": Look(
        "#a13a30", ((0.08, "#a13a30"), (0.11, "#e9c25a"), (0.2, "#a13a30"), (0.23, "#e9c25a"), (1, "#a13a30"))
    ),
    "upright-blue": Look(
        "#2c6485", ((0.08, "#2c6485"), (0.11, "#e9c25a"), (0.2, "#2c6485"), (0.23, "#e9c25a"), (1, "#2c6485"))
    ),
    "upright-green": Look(
        "#3c7440", ((0.08, "#3c7440"), (0.11, "#e9c25a"), (0.2, "#3c7440"), (0.23, "#e9c25a"), (1, "#3c7440"))
    ),
    "stair": Look("#c98f52", ((0.06, "#96602f"), (1, "#f1e7d0"))),
    "carpet": _solid("#b8403a", "#9c322f"),
    "post": Look("#d9a566", ((0.06, "#d9a566"), (0.09, "#7d4c24"), (1, "#b98146"))),
    "mattress": Look("#f4f1e8", ((0.14, "#dfe5ec"), (0.3, "#c48c4e"), (0.33, "#7d4c24"), (1, "#a8713a"))),
    "quilt": _solid("#4f8fc0", "#3f78a6"),
    "pillow": _solid("#fff6e0", "#e6d8b8"),
    "ladder": _solid("#e4c28a", "#8a5a2e"),
    "cake-chocolate": Look(
        "#7a4a30", ((0.25, "#6a3d27"), (0.55, "#a9713f"), (0.68, "#fff1d6"), (1, "#a9713f"))
    ),
    "cake-pink": Look("#f7a9bd", ((0.14, "#ef8fa9"), (0.27, "#f6d58e"), (0.34, "#d6455d"), (1, "#f6d58e"))),
    "cake-cream": Look("#fff6e0", ((0.1, "#f6e7c6"), (0.18, "#f6d58e"), (0.23, "#fff6e0"), (1, "#f6d58e"))),
    "candle": Look(
        "#58b7c9",
        ((0.06, "#58b7c9"), (0.12, "#fff6e0"), (0.18, "#58b7c9"), (0.24, "#fff6e0"), (1, "#58b7c9")),
    ),
    "present": Look("#8d62b5", ((0.2, "#8d62b5"), (0.24, "#533572"), (1, "#77509e"))),
}


def look_of(obstacle: Obstacle) -> Look:
    """An obstacle with no known prop is a plain block: the higher, the warmer its color."""
    if obstacle.look in LOOKS:
        return LOOKS[obstacle.look]
    share = min(1, max(0, obstacle.height) / 160) ** 0.6
    top = mix("#9cc7b8", "#f0d58a", 2 * share) if share < 0.5 else mix("#f0d58a", "#e08a66", 2 * share - 1)
    return plain_look(top)


def plain_look(top: str) -> Look:
    return _solid(top, mix(top, "#55331b", 0.25))


class TableSurface(NamedTuple):
    """A kind of table. Its repeating swatch is in assets/art/surfaces."""

    title: Text
    edge: str
    legs: bool = False


SURFACES = {
    "desk": TableSurface(msg_in("surface", "Desk"), "#a86a32", legs=True),
    "tablecloth": TableSurface(msg_in("surface", "Tablecloth"), "#7fa9b8", legs=True),
    "wall": TableSurface(msg_in("surface", "Wallpaper"), "#f3ead2"),
    "floorboards": TableSurface(msg_in("surface", "Floorboards"), "#6d4426"),
    "tiles": TableSurface(msg_in("surface", "Tiles"), "#8fb0ac"),
    "blanket": TableSurface(msg_in("surface", "Blanket"), "#b5604f"),
    "lawn": TableSurface(msg_in("surface", "Lawn"), "#6b4a2c"),
    "mat": TableSurface(msg_in("surface", "Craft mat"), "#2f6152"),
    "concrete": TableSurface(msg_in("surface", "Concrete"), "#7d7870"),
    "rafters": TableSurface(msg_in("surface", "Attic boards"), "#66503a"),
}


def surface_name(name: str) -> str:
    return name if name in SURFACES else "desk"
