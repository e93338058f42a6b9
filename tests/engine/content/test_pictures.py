"""A player's picture on its way into a deck or a race, and pictures from strangers."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from bugbattle.engine.content import picture_files, pictures
from bugbattle.engine.content.drawings import Treatment, from_file
from bugbattle.engine.errors import FileError
from tools.scenes.drawings import photograph


def embedded(image, kind="WEBP"):
    image.save(data := io.BytesIO(), kind)
    return "webp:" + base64.b64encode(data.getvalue()).decode()


def test_a_photographed_drawing_is_upright_cut_out_and_anonymous(tmp_path):
    picture = from_file(photograph("snail", tmp_path / "snail.jpg"), Treatment())
    image = pictures.decode(picture)
    assert 1.4 < image.width / image.height < 1.7  # neither the table nor the shadow is in it
    assert image.getpixel((2, 2))[3] == 0
    red, green, _, opacity = image.getpixel((image.width * 2 // 5, image.height // 7))
    assert (red > 180, green < 90, opacity) == (True, True, 255)
    assert b"phone" not in base64.b64decode(picture.removeprefix("webp:"))


def test_the_paper_can_stay_and_the_picture_can_be_turned(tmp_path):
    path = photograph("newt", tmp_path / "newt.jpg")
    assert pictures.decode(from_file(path, Treatment(cut_out=False, turns=1))).size == (288, 384)


@pytest.mark.parametrize("size", [(1, 1), (2000, 2), (64, 64)])
def test_a_blank_page_of_any_shape_is_kept_whole(tmp_path, size):
    Image.new("RGB", size, "#dddddd").save(tmp_path / "blank.png")
    assert pictures.decode(from_file(tmp_path / "blank.png", Treatment()))


def test_even_noise_fits_a_spreadsheets_cell():
    noise = np.random.default_rng(0).integers(0, 256, (200, 200, 4), np.uint8)
    assert len(pictures.embed(Image.fromarray(noise))) < 32_767


def test_a_file_that_is_broken_empty_or_too_large_is_refused(tmp_path, monkeypatch):
    (tmp_path / "half.jpg").write_bytes(photograph("newt", tmp_path / "newt.jpg").read_bytes()[:3000])
    Image.new("RGBA", (9, 9)).save(tmp_path / "clear.png")
    Image.new("1", (9000, 8000)).save(tmp_path / "vast.png")
    for name, cause in {"half.jpg": "damaged", "clear.png": "empty", "vast.png": "70 million"}.items():
        with pytest.raises(FileError, match=cause):
            from_file(tmp_path / name, Treatment())
    monkeypatch.setattr(picture_files, "MAX_MEGABYTES", 0)
    with pytest.raises(FileError, match="larger than"):
        from_file(tmp_path / "newt.jpg", Treatment())


BAD = {
    "empty": ("webp:", "damaged"),
    "not base64": ("webp:ü!", "damaged"),
    "cut off": (embedded(Image.effect_noise((40, 40), 50))[:205], "damaged"),
    "too wide": (embedded(Image.new("RGB", (385, 2))), "384"),
    "another format": (embedded(Image.new("RGB", (2, 2)), "PNG"), "damaged"),
    "a path": ("../../snail.png", "cannot be a file's name"),
    "mistyped": ("ladybog", 'did you mean "ladybug"'),
}


@pytest.mark.parametrize(("picture", "cause"), BAD.values(), ids=BAD)
def test_a_bad_picture_has_a_fault(picture, cause):
    assert cause in str(pictures.picture_fault(picture))
