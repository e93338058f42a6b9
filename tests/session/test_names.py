import pytest

from bugbattle.session.table.seats import fit_name

FAMILY = "👩\u200d👧"


@pytest.mark.parametrize(
    ("wanted", "taken", "name"),
    [
        ("x" + "कि" * 12, [], "x" + "कि" * 11),
        ("x" + "कि" * 11, ["x" + "कि" * 11], "x" + "कि" * 10 + " 2"),
        ("x" + FAMILY * 8, [], "x" + FAMILY * 7),
        ("نیک\u200cبخت", [], "نیک\u200cبخت"),
        ("\u200d \u200c", [], "Player 1"),
        ("a\u202eb\u2068c", [], "a b c"),
    ],
)
def test_a_name_keeps_whole_letters_and_what_joins_them(wanted, taken, name):
    assert fit_name(wanted, 0, taken) == name
