"""The pictures and sounds under assets are fit for the game to load."""

import io
import json
import re
import subprocess
import sys
import wave
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
PICTURES = sorted((ASSETS / "art").rglob("*.svg"))
SPECIES = sorted((ASSETS / "art" / "species").glob("*.svg"))
TEAM_SITES = sorted((ASSETS / "art" / "sites").glob("*-*.svg"))
FIGURES = sorted((ASSETS / "art" / "figures").glob("*.svg"))
STANDING = sorted((ASSETS / "art" / "standing").glob("*.svg"))
PROPS = sorted((ASSETS / "art" / "props").glob("*.svg"))
SIDES = sorted((ASSETS / "art" / "sides").glob("*.svg"))
SOUNDS = sorted((ASSETS / "sounds").glob("*.wav"))

PLACEHOLDERS = ("#FF99FF", "#FF00FF", "#990099")
ROUND_PROPS = {"jar", "mug", "plate", "tin"}

SVG = "{http://www.w3.org/2000/svg}"
BOX = 'viewBox="0 0 200 200" width="200" height="200"'
GROUND = 180
FACES = ["face-calm", "face-dizzy", "face-fierce"]
# How far each moving part of a figure may turn about its pivot, in degrees clockwise.
SWINGS = {"leg-a": (-14, 14), "leg-b": (-14, 14), "wing": (-22, 22), "feeler": (-8, 8), "weapon": (-20, 15)}
# The mantis's front pair are weapons, and the caterpillar has four prolegs besides its six.
# The millipede's legs move in pairs.
LEGS = {
    **{"spider": 8, "mantis": 4, "caterpillar": 10, "centipede": 10},
    **{"snail": 0, "scorpion": 8, "pill-bug": 14, "millipede": 8},
}

# What pygame's SVG loader draws. It drops or miscolors the rest without a word.
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
ELEMENTS = SHAPES | {"svg", "g", "defs", "linearGradient", "radialGradient", "stop"}
PAINTS = {"fill", "stroke", "stop-color"}
ATTRIBUTES = (
    PAINTS
    | {"id", "viewBox", "transform", "d", "points", "width", "height"}
    | {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry"}
    | {"opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "fill-rule"}
    | {"stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit"}
    | {"stroke-dasharray", "stroke-dashoffset", "offset", "gradientUnits", "gradientTransform"}
)
PLAIN_PAINT = re.compile(r"none|white|black|#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}")


def each(paths: list[Path]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.stem}")


def render(svg: str) -> pygame.Surface:
    return pygame.image.load(io.BytesIO(svg.encode()), "picture.svg")


def opacity(svg: str) -> NDArray[np.uint8]:
    return pygame.surfarray.array_alpha(render(svg))


def assert_inside_box(svg: str) -> None:
    assert BOX in svg
    with_margin = opacity(svg.replace(BOX, 'viewBox="-50 -50 300 300" width="300" height="300"'))
    assert with_margin.any()
    with_margin[50:250, 50:250] = 0
    assert not with_margin.any()


def parts(path: Path) -> list[str]:
    return [group.get("class", "") for group in ElementTree.parse(path).getroot()]


def swung(svg: str, limit: int) -> str:
    """The figure with every moving part at its first or its second limit."""
    return re.sub(
        r'class="([\w-]+)" data-pivot="([^"]+)"',
        lambda part: f'transform="rotate({SWINGS[part[1]][limit]} {part[2]})"',
        svg,
    )


def samples(path: Path) -> NDArray[np.float64]:
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22050)
        return np.frombuffer(file.readframes(file.getnframes()), dtype=np.int16) / 32768


def test_every_kind_of_asset_is_found() -> None:
    assert all([SPECIES, TEAM_SITES, PROPS, SIDES, SOUNDS])


@each(PICTURES)
def test_picture_uses_only_what_the_loader_draws(path: Path) -> None:
    elements = list(ElementTree.parse(path).iter())
    gradients = {f"url(#{element.get('id')})" for element in elements if element.tag.endswith("Gradient")}
    for element in elements:
        assert element.tag.removeprefix(SVG) in ELEMENTS
        assert set(element.attrib) <= ATTRIBUTES | ({"class", "data-pivot"} if path in FIGURES else set())
        for name in PAINTS & set(element.attrib):
            paint = element.attrib[name]
            assert paint in gradients or PLAIN_PAINT.fullmatch(paint), paint


@each(PICTURES)
def test_picture_loads_and_is_not_blank(path: Path) -> None:
    surface = pygame.image.load_sized_svg(path, (128, 128))
    assert (pygame.surfarray.array_alpha(surface) > 0).mean() > 0.02


@each(SPECIES + TEAM_SITES + FIGURES)
def test_tint_colors_the_picture_and_leaves_no_magenta(path: Path) -> None:
    svg = path.read_text()
    for placeholder in PLACEHOLDERS:
        assert placeholder in svg
        svg = svg.replace(placeholder, "#00ffff")
    surface = render(svg)
    red, green, blue = pygame.surfarray.array3d(surface)[pygame.surfarray.array_alpha(surface) > 200].T
    assert ((red < 80) & (green > 200) & (blue > 200)).mean() > 0.1
    assert not ((red > 130) & (green < 60) & (blue > 130)).any()


@each(SPECIES + STANDING)
def test_picture_keeps_inside_its_box(path: Path) -> None:
    assert_inside_box(path.read_text())


def test_every_species_has_a_figure() -> None:
    assert [path.name for path in FIGURES] == [path.name for path in SPECIES]


def test_every_base_and_artefact_has_a_standing_picture() -> None:
    assert [path.name for path in STANDING] == [path.name for path in TEAM_SITES]


@each(STANDING)
def test_standing_picture_shows_its_team(path: Path) -> None:
    assert "#FF00FF" in path.read_text()


@each(FIGURES + STANDING)
def test_picture_stands_centered_on_the_ground_line(path: Path) -> None:
    svg = path.read_text()
    assert svg.startswith(f'<svg xmlns="http://www.w3.org/2000/svg" {BOX}>')
    bounds = render(svg).get_bounding_rect(128)
    assert abs(bounds.bottom - GROUND) <= 1
    assert abs(bounds.centerx - 100) <= 10


@each(FIGURES)
def test_figure_is_made_of_parts_that_can_be_posed(path: Path) -> None:
    root = ElementTree.parse(path).getroot()
    groups = root[1:] if root[0].tag == f"{SVG}defs" else root[:]
    for group in groups:
        assert group.tag == f"{SVG}g"
        assert len(group)
        if group.get("class") in SWINGS:
            assert list(group.attrib) == ["class", "data-pivot"]
            assert re.fullmatch(r"\d+(\.\d)? \d+(\.\d)?", group.attrib["data-pivot"])
        else:
            assert group.attrib in [{}, *({"class": face} for face in FACES)]
        assert not group.findall(".//*[@class]")
    assert sorted(part for part in parts(path) if part in FACES) == FACES


@each(FIGURES)
def test_figure_walks_on_two_equal_sets_of_legs(path: Path) -> None:
    names = parts(path)
    assert names.count("leg-a") == names.count("leg-b") == LEGS.get(path.stem, 6) / 2


def test_every_flier_has_wings() -> None:
    bugs = [bug for race in (ASSETS / "races").glob("*.json") for bug in json.loads(race.read_text())["bugs"]]
    fliers = {bug["name"].replace(" ", "-") for bug in bugs if bug.get("fly")}
    assert fliers
    assert fliers <= {path.stem for path in FIGURES if "wing" in parts(path)}


@each(FIGURES)
def test_figure_keeps_inside_its_box_as_its_parts_swing(path: Path) -> None:
    svg = path.read_text()
    for pose in (svg, swung(svg, 0), swung(svg, 1)):
        assert_inside_box(pose)


@each(FIGURES)
def test_figure_is_small_and_readable(path: Path) -> None:
    svg = path.read_text()
    assert len(svg) < 7000
    assert all(line.count("<") == 1 for line in svg.splitlines())
    assert not re.search(r"\.\d\d", svg)


@each(PROPS)
def test_prop_covers_its_whole_face(path: Path) -> None:
    face = opacity(path.read_text())
    if path.stem in ROUND_PROPS:
        radius = len(face) / 2
        x, y = np.indices(face.shape) + 0.5 - radius
        face = face[np.hypot(x, y) < radius - 2]
    assert face.min() >= 250


@each(SIDES)
def test_side_keeps_inside_its_wall(path: Path) -> None:
    """Walls paste the picture's elements, so its viewBox clips nothing."""
    svg = path.read_text()
    box = re.search(r'viewBox="0 0 (\d+) (\d+)" width="\1" height="\2"', svg)
    assert box
    width, height = int(box[1]) + 100, int(box[2]) + 100
    wider = f'viewBox="-50 -50 {width} {height}" width="{width}" height="{height}"'
    with_margin = opacity(svg.replace(box[0], wider))
    with_margin[50:-50, 50:-50] = 0
    assert not with_margin.any()


@each(SIDES)
def test_side_is_small_and_readable(path: Path) -> None:
    svg = path.read_text()
    assert len(svg) < 4000
    assert all(line.count("<") == 1 for line in svg.splitlines())


@each(SOUNDS)
def test_sound_is_short_audible_and_clean(path: Path) -> None:
    signal = samples(path)
    assert 0.03 < len(signal) / 22050 < 2
    assert 0.1 < np.abs(signal).max() < 0.9
    assert np.abs(signal[[0, 1, -2, -1]]).max() < 0.002, "an abrupt end clicks"
    assert abs(signal.mean()) < 0.002


def test_sounds_are_small() -> None:
    assert sum(path.stat().st_size for path in SOUNDS) < 1_150_000


def test_sounds_match_their_recipes(tmp_path: Path) -> None:
    subprocess.run([sys.executable, ROOT / "tools" / "make_sounds.py", tmp_path], check=True)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in SOUNDS}
    for path in SOUNDS:
        np.testing.assert_allclose(samples(tmp_path / path.name), samples(path), atol=1e-4, err_msg=path.name)
