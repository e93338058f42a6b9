import base64
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from bugbattle.engine.errors import UserError
from bugbattle.war.mapping import photos


def half_red(size):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", size, "blue")
    picture.paste("red", (0, 0, size[0] // 2, size[1]))
    return picture


def is_red(picture, x, y):
    red, _, blue = picture.getpixel((x, y))
    return red > 200 > 60 > blue


def test_a_phone_photo_is_turned_upright_made_smaller_and_stripped(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "private"
    half_red((4000, 3000)).save(
        path := tmp_path / "desk.jpg", exif=exif, comment="private", icc_profile=b"private"
    )
    picture = photos.read_photo(path)
    width, height = picture.size
    kept = photos.encode(
        photos.straighten(picture, [(0, 0), (width, 0), (width, height), (0, height)], (600, 800))
    )
    stored = Image.open(io.BytesIO(base64.b64decode(kept)))
    assert stored.size == (1200, 1600)
    assert (is_red(stored, 1100, 100), is_red(stored, 100, 1500)) == (True, False)
    assert b"private" not in base64.b64decode(kept)
    assert not stored.getexif()


def test_only_the_marked_table_is_kept():
    table = photos.straighten(half_red((400, 300)), [(60, 50), (150, 40), (190, 280), (10, 260)], (800, 400))
    assert table.size == (400, 200)
    assert all(is_red(table, x, y) for x in (0, 399) for y in (0, 199))


@pytest.mark.parametrize("mode", ["RGBA", "P", "L", "1"])
def test_any_kind_of_png_is_read(mode, tmp_path):
    half_red((40, 30)).convert(mode).save(path := tmp_path / "desk.png")
    picture = photos.read_photo(path)
    assert (picture.mode, picture.size) == ("RGB", (40, 30))


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.jfif", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.webp", "RGB"),
        ("a.webp", "RGBA"),
        ("a.png", "P"),
        ("a.tif", "CMYK"),
    ],
)
def test_every_format_keeps_its_colors_and_is_turned_upright(name, mode, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    half_red((80, 60)).convert(mode).save(tmp_path / name, exif=exif)
    picture = photos.read_photo(tmp_path / name)
    assert (picture.size, is_red(picture, 50, 10), is_red(picture, 10, 70)) == ((60, 80), True, False)


def test_a_heic_photo_is_turned_upright_once():
    picture = photos.read_photo(Path(__file__).parents[2] / "samples" / "turned.heic")
    assert (picture.size, is_red(picture, 50, 10), is_red(picture, 10, 70)) == ((60, 80), True, False)


@pytest.mark.parametrize("name", ["gray.png", "gray.tif"])
def test_sixteen_bit_grays_keep_their_shade(name, tmp_path):
    Image.fromarray(np.array([[0, 16448, 65535]], np.uint16)).save(tmp_path / name)
    assert np.asarray(photos.read_photo(tmp_path / name))[0, :, 0].tolist() == [0, 64, 255]


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "I;16"])
def test_what_is_transparent_shows_paper(mode, tmp_path):
    Image.new(mode, (4, 4)).save(tmp_path / "clear.png", **({} if "A" in mode else {"transparency": 0}))
    assert photos.read_photo(tmp_path / "clear.png").getpixel((1, 1)) == (0xF3, 0xE2, 0xBD)


def test_a_file_that_is_no_photo_is_refused_with_the_cause(tmp_path):
    half_red((400, 300)).save(whole := tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes(whole.read_bytes()[:900])
    (tmp_path / "text.png").write_text("hello")
    for name, cause in {"cut.jpg": "damaged", "text.png": "not a JPEG, PNG", "gone.png": "No such"}.items():
        with pytest.raises(UserError, match=f"{name}.*{cause}"):
            photos.read_photo(tmp_path / name)


def test_an_outsize_photo_in_a_map_is_not_unpacked():
    assert photos.decode(photos.encode(Image.new("RGB", (4000, 8)))) is None
