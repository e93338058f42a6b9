"""The manual's links and paths lead somewhere, and it names every page and option."""

import re
from pathlib import Path

import pytest

from bugbattle.games import GAMES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FILES = [
    path.as_posix() for top in ("bugbattle", "net", "tests", "tools") for path in (ROOT / top).rglob("*.py")
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)}


def dead_ends(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{file}#{anchor}"
    for module in re.findall(r"`([\w/]+\.py)`", text):
        if not (ROOT / module).exists() and not any(file.endswith(f"/{module}") for file in FILES):
            yield module


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_has_no_dead_link_and_names_no_missing_module(page):
    assert list(dead_ends(page)) == []


def test_dead_ends_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's here\n[a](#its-here) [b](#there) [c](gone.md) `engine/game.py` `war/atlas.py`")
    assert list(dead_ends(page)) == ["#there", "gone.md#", "war/atlas.py"]


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_every_page_that_the_code_names_exists():
    sources = (Path(file).read_text(encoding="utf-8") for file in FILES)
    named = {name for source in sources for name in re.findall(r"docs/[\w/-]+\.md", source)}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize(
    ("game", "page"), [("cards", "bug-battle"), ("swarm", "swarm"), ("war", "war-of-bugs")]
)
def test_a_games_page_names_each_of_its_options(game, page):
    text = (ROOT / "docs" / "players" / f"{page}.md").read_text(encoding="utf-8")
    named = re.findall(r"`(\w+)`", text)
    ids = {re.sub(r"^match_\w+", "match_", option.id) for option in GAMES[game].options(4)}
    assert ids <= set(named)
