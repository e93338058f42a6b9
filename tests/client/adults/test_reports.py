import csv
import datetime
import io
import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from bugbattle import cli
from bugbattle.cards.learning.learner import FactHistory
from bugbattle.cards.learning.levels import LADDER
from bugbattle.client.adults.records.report import write_report
from bugbattle.client.adults.reports import ReportDialog
from bugbattle.client.kit.canvas import Canvas
from bugbattle.profiles.players import Profile
from tests.support.lan_party import think_here

RELEASED = Path(__file__).parents[2] / "fixtures" / "profiles-1.json"
DAY = datetime.date(2026, 3, 2)


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def maya():
    profile = Profile(level="table-7", level_since=DAY, facts={"ant": FactHistory(4, 1, 3)})
    for day in range(3):
        profile.note("8 × 7 = 56", DAY + datetime.timedelta(day), right=True, seconds=2.5)
    profile.note("56 ÷ 7 = 8", DAY, right=False, practice=True)
    profile.note("божья коровка", DAY, right=False)
    return profile


def test_every_kind_of_fact_has_a_row_and_so_has_a_child_with_none(tmp_path):
    write_report({"美咲": maya(), "Ben": Profile()}, out := tmp_path / "class.CSV")
    ben, product, division, undated, homemade = (list(row.values()) for row in rows_of(out))
    assert ben == ["Ben", *[""] * 11]
    assert product[:3] == ["美咲", "The 7 times table", "8 × 7 = 56"]
    assert product[3:11] == ["3", "yes", "3", "0", "0", "0", "2.5", "2026-03-04"]
    assert product[11] > "2026-03-04"
    assert division[2:] == ["56 ÷ 7 = 8", "0", "no", "0", "0", "0", "1", "", "2026-03-02", ""]
    assert undated[2:] == ["ant", "3", "yes", "4", "1", "0", "0", "", "", ""]
    assert homemade[2:7] == ["божья коровка", "0", "no", "0", "1"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\r=1", "  =1+1", "\uff1d1"])
def test_what_looks_like_a_formula_stays_text(tmp_path, text):
    write_report(
        {text: Profile(level=text, level_fixed=True, facts={text: FactHistory()})}, out := tmp_path / "r.csv"
    )
    (row,) = rows_of(out)
    assert {row[column][0] for column in ("child", "level", "fact")} == {"'"}


def test_a_semicolon_starts_no_formula_and_a_hyphen_is_left_alone(tmp_path):
    write_report({"a;=1+1": Profile(), "Anne-Marie": Profile()}, out := tmp_path / "r.csv")
    assert [row["child"] for row in rows_of(out)] == ["a;'=1+1", "Anne-Marie"]


def test_the_pdf_has_every_fact_whole_on_pages_that_name_one_child(tmp_path, window, monkeypatch):
    written, text = [], Canvas.text

    def record(canvas, *args, **kwargs):
        box = text(canvas, *args, **kwargs)
        written.extend(canvas.writings[-1:])
        return box

    monkeypatch.setattr(Canvas, "text", record)
    monkeypatch.setattr("bugbattle.client.printing.pdf_writer.PIXELS_PER_MM", 6)  # for speed
    busy = maya()
    facts = [fact for level in LADDER[-3:] for fact in level.facts]
    for fact in [*facts, "seven-spotted lady beetle of the north"]:
        busy.note(fact, DAY, right=True, seconds=12)
    write_report({"Ярослав": busy, "Ben": Profile()}, out := tmp_path / "r.pdf")
    overview, ben, *own = (page.extract_text() for page in PdfReader(out).pages)
    assert "2 children" in overview
    assert "No answers" in ben
    assert len(own) == 2
    assert "Ben" not in "".join(own)
    assert {*facts, "Ярослав", "ant", "божья коровка"} <= {writing.text for writing in written}
    assert not [writing.text for writing in written if writing.shortened]


def test_the_command_reports_a_released_file_and_leaves_it_alone(home, tmp_path, capsys):
    home.mkdir()
    shutil.copy(RELEASED, home / "profiles.json")
    assert cli.main(["report", "--out", str(out := tmp_path / "r.csv")]) == 0
    players = json.loads(RELEASED.read_bytes())["players"]
    assert json.loads(capsys.readouterr().out) == {"file": str(out), "children": len(players)}
    stored = {(name, fact) for name, profile in players.items() for fact in profile["facts"]}
    assert {(row["child"], row["fact"]) for row in rows_of(out) if row["fact"]} == stored
    assert (home / "profiles.json").read_bytes() == RELEASED.read_bytes()


@pytest.mark.parametrize(
    ("profiles", "name", "cause"),
    [("{}", "r.txt", ".csv or .pdf"), ("{", "r.csv", "damaged"), ('{"format": 9}', "r.csv", "newer version")],
)
def test_the_command_names_what_is_wrong(home, capsys, profiles, name, cause):
    home.mkdir()
    (home / "profiles.json").write_text(profiles, encoding="utf-8")
    assert cli.main(["report", "--out", str(home / name)]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in home.iterdir()] == ["profiles.json"]


def test_the_window_saves_a_report(driver, window, tmp_path, monkeypatch):
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    window.profiles.value.players["Maya"] = maya()
    window.push(ReportDialog(window))
    for control in ("Spreadsheet (CSV)", "Save the report", "Save"):
        driver.click(control)
    driver.wait_until(lambda: "It covers 1 child." in driver.text)
    assert len(rows_of(next(tmp_path.glob("report-*.csv")))) == 4
