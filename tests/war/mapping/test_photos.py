import base64
import io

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


def test_a_file_that_is_no_photo_is_refused_with_the_cause(tmp_path):
    half_red((400, 300)).save(whole := tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes(whole.read_bytes()[:900])
    (tmp_path / "text.png").write_text("hello")
    for name, cause in {"cut.jpg": "damaged", "text.png": "not a PNG or JPEG", "gone.png": "No such"}.items():
        with pytest.raises(UserError, match=f"{name}.*{cause}"):
            photos.read_photo(tmp_path / name)


def test_an_outsize_photo_in_a_map_is_not_unpacked():
    assert photos.decode(photos.encode(Image.new("RGB", (4000, 8)))) is None
