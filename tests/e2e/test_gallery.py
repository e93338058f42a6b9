import pytest

from tools import gallery


@pytest.mark.parametrize("size", gallery.SIZES[:2])
@pytest.mark.parametrize("scene", gallery.SCENES)
def test_no_text_is_cut_short_or_overlaps(scene, size):
    with gallery.staged(scene, size) as driver:
        assert driver.blemishes() == []
