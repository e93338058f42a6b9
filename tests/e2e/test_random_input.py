import pytest

from tools import gallery, monkey

EVENTS = 20_000


@pytest.mark.parametrize("scene", gallery.SCENES)
def test_random_clicks_keys_and_resizes_raise_nothing(scene):
    share = -(-EVENTS // len(gallery.SCENES))
    assert monkey.torment(scene, seed=0, events=share).total() == share


def test_a_fault_behind_a_button_and_a_dialog_is_found(monkeypatch):
    monkeypatch.setattr("bugbattle.session.saving.save_folder.delete", lambda path: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        monkey.torment("matches", seed=0, events=2000)
