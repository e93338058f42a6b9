"""Encodings: Unicode and Windows-1252 always read right, and a guess is never silent."""

import errno
import itertools
import subprocess
import sys
from unittest import mock

import pytest

from bugbattle.cli import main
from bugbattle.engine.content.text import read_text

WESTERN = [
    "araña",
    "tábano",
    "phalène",
    "bœuf",
    "guêpe",
    "Käfer",
    "Tausendfüßer",
    "møl",
    "caffè",
    "þerna",
    "ant",
]
OTHERS = {
    "cp1250": "mrówka pszczoła chrząszcz pająk",
    "cp1251": "муравей пчела жук бабочка",
    "cp1253": "μυρμήγκι μέλισσα σφήκα αράχνη",
    "cp1255": "נמלה דבורה צרעה פרפר",
    "cp1256": "نملة فراشة عنكبوت ذبابة",
    "cp874": "แมลงวัน ปลวก แมงมุม ด้วง",
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def deck(words):
    return "species,number,colors,copies\n" + "".join(f"{word},2,red blue green,4\n" for word in words)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "deck.csv"


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_without_a_note(encoding, file, capsys):
    for words in (["ant"], ["araña"], ["蚂蚁", "蜜蜂"], OTHERS["cp1251"].split()):
        file.write_bytes(deck(words).encode(encoding))
        assert read_text(file) == deck(words)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("spell", [str, str.upper, lambda text: text.upper().replace(",", ",\xa0 ")])
def test_the_shortest_western_decks_are_read_as_the_release_read_them(spell, file):
    for words in itertools.chain(zip(WESTERN), itertools.combinations(WESTERN, 2)):
        file.write_bytes(spell(deck(words)).encode("cp1252") + b"\x1a")
        assert read_text(file) == spell(deck(words))


@pytest.mark.parametrize("symbol", [*"×÷°€½²³¿£«“”’…–\xa0", "××××", "“½”…"])
def test_so_are_western_decks_with_symbols(symbol, file):
    for word, note in itertools.product(WESTERN, ("3 {} 1", "20 {}C")):
        rows = (f"{species},red,{note.format(symbol)}\n" for species in (word, "ant", "bee", "wasp", "moth"))
        text = "species,colors,notes\n" + "".join(rows)
        file.write_bytes(text.encode("cp1252"))
        assert read_text(file) == text


@pytest.mark.parametrize("encoding", OTHERS)
def test_a_short_deck_in_another_code_page_is_read(encoding, file):
    file.write_bytes(deck(OTHERS[encoding].split()).encode(encoding))
    assert read_text(file) == deck(OTHERS[encoding].split())


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1256", "نمل نحل ذباب صرصور"),
        ("cp1256", "نملة نحلة فراشة بعوضة"),
        ("cp850", "Käfer Mücke Floh Hornisse"),
        ("cp1252", "äöüß ant bee wasp"),
        ("cp1252", "äöüß åäö æøå Käfer"),
    ],
)
def test_words_with_no_plain_letter_tell_another_script_from_western_text(encoding, words, file):
    text = "species,number,colors,copies\n"
    text += "".join(f"{word},{2 * n},red blue green,2\n" for n, word in enumerate(words.split(), 1))
    file.write_bytes(text.encode(encoding))
    assert read_text(file) == text


@pytest.mark.parametrize("command", [["check"], ["sim", "cards", "--games", "3", "--deck"]])
def test_a_command_says_once_how_it_read_a_file(command, file, capsys):
    file.write_bytes(deck(OTHERS["cp1251"].split()).encode("cp1251"))
    assert main([*command, str(file)]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{file}: note: it is not Unicode, and was read as Windows-1251" in line
    assert "UTF-8" in line


def test_a_note_meets_a_closed_pipe_as_other_output_does(file, monkeypatch):
    def closed_on_windows(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    file.write_bytes(deck(["araña"]).encode("cp1252"))
    monkeypatch.setattr(sys, "stderr", mock.Mock(write=closed_on_windows))
    with pytest.raises(BrokenPipeError):
        read_text(file)


def test_shipped_files_load_no_detector():
    code = (
        "import sys, bugbattle.cards.decks.library as d; d.standard_deck(); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
