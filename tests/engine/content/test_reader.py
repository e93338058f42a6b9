"""Hand-edited files: every spelling reads the same, and every fault gets one plain message."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugbattle.cards.deck import load_deck
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cli import main
from bugbattle.engine.codec import pack
from bugbattle.engine.errors import UserError
from bugbattle.engine.system.files import asset
from bugbattle.war.model.maps import read_map
from bugbattle.war.model.races import read_race
from tests.support.fuzzing import altered_json, fuzz, spliced

FIXTURES = Path(__file__).parents[2] / "fixtures"
HEADER = "species,number,colors,copies,power,strength\n"
DECK = HEADER + "bête noire,30,red blue green,4,,\nladybug,2,red,2,penalty,1\n"
RACE = (FIXTURES / "race-1.json").read_text(encoding="utf-8")
MAP = asset("maps", "desk.json").read_text(encoding="utf-8")
READERS = {"deck.csv": (load_deck, DECK), "race.json": (read_race, RACE), "map.json": (read_map, MAP)}

encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
cases = st.sampled_from([str.lower, str.upper, str.title])
margins = st.sampled_from(["", " ", "\u00a0 "])


@pytest.fixture
def write(tmp_path):
    def put(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return put


@fuzz(60)
@given(st.data(), encodings, line_ends, cases, margins, st.sampled_from(",;\t"), st.booleans())
def test_a_deck_reads_the_same_however_it_is_saved(write, data, encoding, end, case, margin, mark, titled):
    header, *rows = csv.reader(DECK.replace(",30,", ",30.0,").splitlines())
    order = data.draw(st.permutations(range(len(header))))
    rows = [header, *data.draw(st.permutations([*rows, [""] * len(header)]))]
    writer = csv.writer(text := io.StringIO(), delimiter=mark, lineterminator=end)
    writer.writerows([["Species, for class 3; spring"], []] * titled)
    writer.writerows([margin + case(row[column]) + margin for column in order] for row in rows)
    assert load_deck(write("a.csv", text.getvalue().encode(encoding))) == load_deck(write("b.csv", DECK))


def test_a_deck_is_the_same_with_a_row_for_each_card(write):
    cards = reversed(standard_deck())
    rows = (
        f"{c.species},{c.number or ''},{c.color},{c.copies},{c.power or ''},{c.strength}\n" for c in cards
    )
    assert load_deck(write("long.csv", HEADER + "".join(rows))) == standard_deck()


@fuzz(60)
@given(st.sampled_from(["race.json", "map.json"]), encodings, line_ends, cases, margins)
def test_json_reads_the_same_however_it_is_saved(write, name, encoding, end, case, margin):
    read, text = READERS[name]
    data = json.loads(text, parse_int=float, object_hook=lambda d: {margin + case(k): d[k] for k in d})
    respelled = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", end).encode(encoding)
    assert read(write("other.json", respelled)) == read(write(name, text))


@pytest.mark.parametrize("mark", ",;")
@pytest.mark.parametrize(
    "note", ["Nests, hills, and logs.\nAsk.", "a;b;c\r\n\r\nd", 'Say "ant",\nthen,,"bee"']
)
def test_a_quoted_note_may_hold_anything(write, mark, note, capsys):
    header, *rows = csv.reader(DECK.splitlines())
    writer = csv.writer(text := io.StringIO(), delimiter=mark)
    writer.writerows([[*header, "notes"], *([*row, note] for row in rows)])
    assert load_deck(write("a.csv", text.getvalue())) == load_deck(write("b.csv", DECK))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("mark", ",;")
@pytest.mark.parametrize("hidden", ["", "bee,4,red,2,\n"])
def test_two_stray_quotes_that_swallow_rows_get_a_note(write, mark, hidden, capsys):
    head, last = "species,number,colors,copies,notes\nant,2,red blue,4,", "\nwasp,8,red blue,4,\n"
    text = f'{head}"big\n{hidden}moth,6,red,2,wings 2"{last}'.replace(",", mark)
    assert load_deck(write("a.csv", text)) == load_deck(write("b.csv", head + last))
    assert "in row 2, a cell in quotes holds lines that look like rows" in capsys.readouterr().err


@pytest.mark.parametrize("mark", ["\u200f", "\u200e ", " \u200b", "\u061c", "\u202b\xa0\u202c", "\ufeff"])
def test_invisible_marks_at_a_cells_ends_are_ignored(write, mark):
    marked = "\n".join(mark + line.replace(",", f"{mark},{mark}") + mark for line in DECK.split("\n"))
    assert load_deck(write("a.csv", marked)) == load_deck(write("b.csv", DECK))


@pytest.mark.parametrize("note", ['"two\nlines" extra', '"open\nsecond line', '"a, b\nc"!'])
def test_a_stray_quote_that_hides_no_row_is_read_as_the_release_read_it(write, note):
    rows = "species,colors,copies,notes\nant,red blue,4,\nfly,red,4,"
    assert load_deck(write("a.csv", f"{rows}{note}\n")) == load_deck(write("b.csv", rows))


def test_check_prints_the_same_with_every_default_written_out(write, capsys):
    race, map_ = json.loads(RACE), json.loads(MAP)
    map_.pop("symmetry", None)

    def checked(data):
        assert main(["check", str(write("file.json", json.dumps(data)))]) == 0
        return capsys.readouterr().out

    bug = {"size": [40, 56], "jump": False, "fly": False, "climb": True}
    assert checked(race | {"bugs": [bug | each for each in race["bugs"]]}) == checked(race)
    assert json.loads(checked(race))["bugs"][1]["size"] == [30, 42]
    plain = {key: value for key, value in race.items() if key not in ("art", "army")}
    assert checked(plain | {"art": "colony", "army": [each["name"] for each in race["bugs"]]}) == checked(
        plain
    )
    assert json.loads(checked(race | {"army": ["flea"]})).keys() > {"art", "army"}
    obstacles = [{"unstable": False, "look": "", "angle": 0} | each for each in map_["obstacles"]]
    defaults = {"surface": "desk", "suggested": {"step": 25}, "symmetry": {"turns": 1}, "photo": ""}
    assert checked(defaults | map_ | {"obstacles": obstacles}) == checked(map_)


def test_the_names_of_a_races_bugs_may_be_in_any_case(write):
    loud = RACE.replace('"name": "flea"', '"name": " FLEA"').replace('"meadow"', '"Meadow"')
    assert read_race(write("loud.json", loud)) == read_race(FIXTURES / "race-1.json")


DECK_FAULTS = {
    'row 1: there is no column "colours"; did you mean "colors"?': DECK.replace("colors", "colours"),
    'row 1: the column "colors" is missing': "species,number\nant,3",
    'row 1: the column "number" is given twice': DECK.replace("copies", "Number"),
    'row 2: colors cannot be "bleu"; did you mean "blue"?': DECK.replace("blue", "bleu"),
    'row 3: power cannot be "penalti"; did you mean "penalty"?': DECK.replace("penalty", "penalti"),
    'row 2: number must be a whole number from 1 to 999, not "NaN"': DECK.replace("30", "NaN"),
    'row 2: number must be a whole number from 1 to 999, not "2.5"': DECK.replace("30", "2.5"),
    'row 2: number must be a whole number from 1 to 999, not "1.000"': DECK.replace("30", "1.000"),
    "row 2: copies must be a whole number from 1 to 20, not 0": DECK.replace(",4,", ",0,"),
    'row 4: "colors" is empty': DECK + "Total,14",
    "row 4: species must begin and end with a letter": DECK + "#REF!,3,red",
    'row 4: "x" stands in a column that has no name': DECK + "ant,3,red,1,,,x",
    "row 4: the red ladybug is in row 3 too": DECK + "Ladybug,3,RED",
    "row 4: a skip card needs a strength": DECK + "ant,3,red,1,skip",
    "row 4: only penalty and skip cards have a strength": DECK + "ant,3,red,1,,2",
    "row 2: a quote is never closed": DECK.replace("red blue", '"red blue'),
    "row 3: a quote is never closed": DECK.replace("ladybug", '"ladybug') + 'ant,3,"red"\n',
    "row 1: this row stands above the one that names the columns": "ant,3,red\n" + DECK,
    "row 4: a cell is far too long": DECK + "x" * 200_000,
    "need a deck of 11, and this one has 0": HEADER,
    "at most 300 cards": HEADER + "".join(f"ant {n},1,red,20\n" for n in range(16)),
    "needs a plain card": HEADER + "ant,3,red,20,reverse",
    "more than 2,000 rows": DECK * 700,
    "no row names the columns": "milk, eggs",
    "line 3: there is an invisible control character": DECK.replace("ladybug", "lady\x1bbug"),
    "the file is empty": " \r\n",
    "not a text file; from a spreadsheet, save it as CSV": b"PK\x03\x04\x14\x00",
}
JSON_FAULTS = {
    'line 8: there is no key "defense" in bugs[0]; did you mean "defence"?': RACE.replace(
        "defence", "defense"
    ),
    'line 7: there is no key "bug"; did you mean "bugs"?': RACE.replace('"bugs"', '"bug"'),
    "line 9: bugs[1].defence must be a whole number from 1 to 99, not 0": RACE.replace('ce": 1', 'ce": 0'),
    "line 10: bugs[2].move must be a whole number from 0 to 99, not NaN": RACE.replace("10", "NaN"),
    'from 0 to 99, without quotes, not "10"': RACE.replace("10", '"10"'),
    "from 0 to 99, not true": RACE.replace("10", "true"),
    'line 10: "price" is missing in bugs[2]': RACE.replace('"price": 5, ', ""),
    'line 10: the key "move" is given twice in bugs[2]': RACE.replace('"price": 5', '"move": 5'),
    'line 10: bugs[2].fly must be true or false, not "yes"': RACE.replace('y": true', 'y": "yes"'),
    "line 9: bugs[1].size must be a list of 2 in [ ], not 30": RACE.replace("[30, 42]", "30"),
    "line 3: name holds a broken character": RACE.replace("Pond", "\\ud800"),
    'army[1] is "flee", but the race has no such bug; did you mean "flea"?': RACE.replace("flea", "flee", 1),
    'bugs[2] is called "flea", and so is bugs[1]': RACE.replace("mayfly", "Flea"),
    'art cannot be "medow"; did you mean "meadow"?': RACE.replace("meadow", "medow"),
    "line 4, column 3: a comma or a closing bracket is missing": RACE.replace('Life",', 'Life"'),
    "it ends too early": RACE[:-3],
    "it should begin with {": "milk, eggs",
    "the file must be a group of keys and values in { }": "[1, 2]",
    "neither a race": '{"format": 1, "volume": 3}',
    "needs a newer version": RACE.replace('"format": 1', '"format": 2'),
    "nested too deeply": "[" * 100_000,
    "a number is far too long": "9" * 5000,
    "more than 200,000 values": f"[{'0,' * 200_001}0]",
}
FAULTS = {words: ("deck.csv", text) for words, text in DECK_FAULTS.items()} | {
    words: ("race.json", text) for words, text in JSON_FAULTS.items()
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_gets_one_line_with_the_file_the_place_and_the_cause(words, write, capsys):
    path = write(*FAULTS[words])
    assert main(["check", str(path)]) == 2
    printed, said = capsys.readouterr()
    assert (printed, said.count("\n")) == ("", 1)
    assert said.startswith(f"bugbattle: {path}")
    assert words in said


def test_a_map_and_a_race_are_not_taken_for_each_other(write):
    with pytest.raises(UserError, match='this is not a race: it has no "bugs"'):
        read_race(write("map.json", MAP))
    with pytest.raises(UserError, match='this is not a map: it has no "size"'):
        read_map(write("race.json", RACE))


def read_or_refuse(read, path):
    try:
        assert pack(read(path))  # whatever loads can be saved and sent
    except UserError as error:
        message = str(error)
    else:
        return
    assert message.startswith(str(path))
    assert message.isprintable()
    assert len(message) < len(str(path)) + 300
    assert "Expected `" not in message


@fuzz(300)
@given(st.sampled_from(list(READERS)), st.data())
def test_damaged_bytes_load_or_are_refused_plainly(write, name, data):
    read, text = READERS[name]
    read_or_refuse(read, write(name, data.draw(spliced(text.encode()))))


@fuzz(200)
@given(st.sampled_from(["race.json", "map.json"]), st.data())
def test_any_value_in_any_place_loads_or_is_refused_plainly(write, name, data):
    read, text = READERS[name]
    read_or_refuse(read, write(name, data.draw(altered_json(text))))
