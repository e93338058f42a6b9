"""Each scene is staged once, read at two sizes and in every language, and then clicked at random."""

import random

import pytest

from bugbattle.client.kit.cache import clear_caches
from bugbattle.client.kit.recording import Recording
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import content, msg
from bugbattle.language import switch_language
from tests.support.speech import said_and_offered, without_clip
from tools import gallery, monkey
from tools.scenes.pad_driver import beyond_the_d_pad

EVENTS = 120  # at most, for each scene
# One scene of each kind is in the quick tests.
QUICK = ("menu", "setup-war", "table", "lesson", "war-route", "editor-map", "lan-lobby-cards", "matches")
WITH_A_DECK = ("table-log", "rules-powers", "lesson", "field-guide", "quiz-name", "swarm-8", "endless-first")
SKIPPED_BY_ANY_KEY = ("endless-count",)
SCENES = [
    *QUICK,
    *(pytest.param(name, marks=pytest.mark.slow) for name in gallery.SCENES if name not in QUICK),
]


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_fits_is_marked_for_translation_has_its_clips_and_survives_random_input(scene):
    dice = random.Random(scene)
    with monkey.sealed(dice), gallery.staged(scene, gallery.SIZES[0]) as driver:
        assert driver.blemishes() == []
        assert beyond_the_d_pad(driver) == [] or scene in SKIPPED_BY_ANY_KEY
        names = [*gallery.PLAYERS_TEXT, *driver.window.profiles.value.names]
        assert without_clip(said_and_offered(driver), names) == []  # tools/make_speech.py renders them
        for language in gallery.TRANSLATED:
            assert gallery.blemishes_in(language, driver) == []
        driver.resize((1920, 1080))
        assert driver.blemishes() == []
        assert gallery.unmarked_text(driver, (1024, 640)) == []
        assert monkey.roam(driver, dice, EVENTS).total() > 0


def test_a_scene_that_only_english_can_stage_is_left_out(monkeypatch, tmp_path, capsys):
    scenes = {"English only": lambda driver: driver.click("red ladybug"), "menu": gallery.SCENES["menu"]}
    monkeypatch.setattr(gallery, "SCENES", scenes)
    command = ["gallery", "--size", "1024x640", "--out", str(tmp_path)]
    monkeypatch.setattr("sys.argv", [*command, "--language", "de"])
    assert gallery.main() == 0
    assert "English only is left out" in capsys.readouterr().out
    assert [path.name for path in tmp_path.glob("*.png")] == ["menu-1024x640.png"]
    monkeypatch.setattr("sys.argv", command)
    with pytest.raises(LookupError):
        gallery.main()


@pytest.mark.slow
@pytest.mark.parametrize("language", gallery.TRANSLATED)
@pytest.mark.parametrize("scene", WITH_A_DECK)
def test_a_scene_fits_with_each_languages_deck(scene, language):
    switch_language(language)
    clear_caches()
    try:
        with gallery.staged(scene, gallery.SIZES[0]) as driver:
            assert driver.blemishes() == []
    finally:
        clear_caches()


class Untranslated(Screen):
    def draw(self, ui):
        template = "Hidden from Babel"
        Recording().draw(ui, None, lambda canvas: canvas.title("Forgotten title", (640, 100)))
        for words, row in zip(
            (
                msg("Settings"),
                msg("{number}. {title}", number=1, title="Bare"),
                msg(template),
                content("Colony"),
            ),
            ui.box.inset(200).rows(4),
            strict=True,
        ):
            ui.paragraph(words, row)


def test_text_that_is_not_marked_or_cannot_be_extracted_is_found():
    with gallery.staged("menu", gallery.SIZES[0]) as driver:
        driver.window.push(Untranslated(driver.window))
        assert gallery.unmarked_text(driver, (1100, 700)) == [
            "1. Bare",
            "Forgotten title",
            "Hidden from Babel",
        ]


@pytest.mark.slow
def test_random_input_finds_a_fault_behind_a_button_and_a_dialog(monkeypatch):
    monkeypatch.setattr("bugbattle.session.saving.save_folder.delete", lambda path: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        monkey.fuzz("matches", seed=0, events=2000)
