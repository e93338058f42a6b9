import subprocess
import sys
from functools import partial

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugbattle.cards.deck import Card
from bugbattle.client.cards import faces
from bugbattle.client.kit import text
from bugbattle.client.kit.cache import clear_caches
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.text import fonts, shaped
from bugbattle.client.kit.theme import Weight
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import all_of, content, isolated, msg
from tests.support.fonts import write_fonts

BOLD = Weight.BOLD
FAMILY = "👩\u200d👧"


@pytest.fixture(scope="module", autouse=True)
def _only_our_fonts(tmp_path_factory):
    def forget():
        clear_caches()
        for cached in (
            fonts._paths,
            fonts.installed_with,
            shaped.lay_out,
            text.width,
            text.wrap,
            text.shorten,
        ):
            cached.cache_clear()

    paths = write_fonts(tmp_path_factory.mktemp("fonts"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pygame.font, "get_fonts", lambda: list(paths))
        patch.setattr(pygame.font, "match_font", lambda name, bold: paths[name])
        forget()
        yield
    forget()


def seen(words):
    """The names of the glyphs, from left to right."""
    glyphs = shaped.lay_out(isolated(words), BOLD).glyphs
    names = (glyph.font.get_glyph_name(glyph.id) for glyph in glyphs)
    return " ".join(name for name in names if name != "space")


@pytest.mark.parametrize(
    ("words", "glyphs"),
    [
        ("אב ג!", "exclam gimel bet alef"),
        ("x אב ג y", "x gimel bet alef y"),
        ("א 12 ב", "bet one two alef"),
        ("א (ב)", "parenleft bet parenright alef"),
        ("א x (y)", "x parenleft y parenright alef"),
        ("ببب ت", "teh beh.fina beh.medi beh.init"),
        ("ب\u200cبت", "teh beh.init beh"),
        ("तकि", "ta i ka"),
        ("x কে கெ", "x bengali.e bengali.ka tamil.e tamil.ka"),
        (f"א {FAMILY}", "family alef"),
        ("xก", "x question"),
        (msg("{name} x.", name="אב"), "bet alef x period"),
        (msg("{map}: 1", map=content("אב")), "bet alef colon one"),
        (all_of(["א", "ב", "ג"]), "alef comma bet a n d gimel"),
    ],
)
def test_letters_are_ordered_and_shaped(words, glyphs):
    assert seen(words) == glyphs


@pytest.mark.parametrize(("words", "color"), [("🐞", "#ff0000"), ("🦋", "#0000ff"), ("א", "#00ff00")])
def test_emoji_keep_their_colors_and_letters_take_the_ink(words, color):
    picture = text.render(words, 40, BOLD, "#00ff00")
    ink = picture.get_bounding_rect()
    assert picture.get_at(ink.center) == pygame.Color(color)
    assert ink.h in (24, 25, 26)


def test_shaped_letters_stand_on_the_same_baseline_as_latin_ones():
    pictures = [text.render(words, 40, BOLD, "#000000") for words in ("H", "א")]
    assert len({picture.get_bounding_rect(128).bottom - picture.height // 2 for picture in pictures}) == 1


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    assert [seen(line) for line in text.wrap("אאאא x ב!", 20, BOLD, 50)][1:] == ["exclam bet x"]
    quoted = isolated(msg("{words}.", words="אאאא x ב"))
    assert [seen(line) for line in text.wrap(quoted, 20, BOLD, 50)][1:] == ["bet x period"]


@pytest.mark.parametrize("letter", ["कि", FAMILY, "q\u0301"])
@pytest.mark.parametrize("room", range(0, 90, 7))
def test_fitting_never_splits_a_letter(letter, room):
    lines = text.wrap(letter * 12, 20, BOLD, room)
    assert "".join(lines) == letter * 12
    assert {line.replace(letter, "") for line in lines} == {""}
    assert text.shorten(letter * 12, 20, BOLD, room).replace(letter, "") == "…"


def test_any_mixture_is_drawn_within_its_box(window):
    pieces = "אب1٣ (]x🐞कि\n\u200c\u200d\u200f\u202e\u2066\u2068\u2069\u0301\ufe0f\U000e0067\U0001faff"

    @given(st.text(pieces, max_size=20))
    def check(words):
        canvas = Canvas.blank(200, 100, 1)
        canvas.paragraph(msg("{words}!", words=words), canvas.box.inset(60, 0))
        assert all(writing.box.w <= 82 for writing in canvas.writings)
        assert 0 <= text.caret(words, len(words), 20, BOLD) <= text.width(words, 20, BOLD) + 0.01

    check()


def test_a_selection_across_directions_lies_in_two_pieces():
    (_, latin_end), (left, right) = text.stretches("xאבג", 0, 2, 100, BOLD)
    assert (left - latin_end, right - left) == pytest.approx((120, 60), abs=0.5)


@pytest.mark.parametrize("species", ["לאאאאן", "بببت", "कितत"])
def test_a_card_draws_a_name_in_one_piece(driver, species):
    drawn = driver.text_drawn_by(lambda: faces._face.__wrapped__(Card("red", species, 2), 190, "full", False))
    assert drawn == {"2", "RED", species}


def test_a_card_highlights_its_first_and_last_letters(window):
    face = faces.face(Card("red", "किततत", 2), 190)
    blank = face.get_at((30, 240))
    marked = pygame.Mask((130, 1))
    for x in range(130):
        marked.set_at((x, 0), face.get_at((30 + x, 238)) != blank)
    first, last = marked.get_bounding_rects()
    assert first.w == pytest.approx(2 * last.w, abs=4)


class Form(Screen):
    value = ""

    def draw(self, ui):
        ui.field("Name", ui.box.place(400, 50), self.value, partial(setattr, self, "value"), limit=7)


@pytest.fixture
def form(driver):
    driver.window.push(Form(driver.window))
    driver.click("Name")
    return driver.window.top


@pytest.mark.parametrize(
    ("typed", "keys", "value"),
    [
        (f"कि{FAMILY}", [pygame.K_BACKSPACE], "किx"),
        (f"कि{FAMILY}", [pygame.K_LEFT], f"किx{FAMILY}"),
        ("कित", [pygame.K_HOME, pygame.K_DELETE], "xत"),
        ("कित", [pygame.K_HOME, pygame.K_RIGHT], "किxत"),
        ("אבג", [pygame.K_RIGHT], "אבxג"),
    ],
)
def test_keys_work_on_whole_letters(driver, form, typed, keys, value):
    driver.write(typed)
    driver.press(*keys)
    driver.write("x")
    assert form.value == value


def test_a_field_takes_only_the_whole_letters_that_fit(driver, form):
    driver.post(pygame.TEXTINPUT, text="कि" * 4)
    assert form.value == "कि" * 3


def test_a_click_at_the_left_of_hebrew_puts_the_caret_at_its_end(driver, form):
    driver.write("אבג")
    driver.click(driver.find("Name").box.at(0.01, 0.5))
    driver.write("ל")
    assert form.value == "אבגל"


def test_latin_and_cyrillic_text_looks_for_no_font_and_loads_no_shaper():
    script = (
        "import sys, pygame; from bugbattle.client.kit.canvas import Canvas;"
        "canvas = Canvas.blank(90, 40, 1); canvas.paragraph('Zoë’s 2 × 3 жук… ' * 5, canvas.box);"
        "print(bool(pygame.sysfont.Sysfonts), {'regex', 'uharfbuzz', 'fpdf'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "False set()"
