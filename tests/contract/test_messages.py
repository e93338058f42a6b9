"""Every sentence in the source is marked for translation, also those that no gallery scene shows."""

import ast
import re
from pathlib import Path

import pytest

import bugbattle
from bugbattle.engine.messages import PLACEHOLDER
from tools.translation.catalog import MARKERS, template

ROOT = Path(bugbattle.__file__).parent
SOURCES = sorted(ROOT.rglob("*.py"))

PROSE = re.compile(
    r"[A-Za-z’']{2,}[,.:;]? ([A-Za-z]{2,}|a |\0)|\0[,.:;]? [A-Za-z]{2,}"
)  # \0 is an f-string's value
MARKUP = re.compile(r'<\w+[ >]|="')
TAKE_AN_ID = {"Control", "area", "scrolling", "listing", "focus"}  # as their first argument
FOR_DEVELOPERS = {"AssertionError", "RuntimeError", "ValueError", "exception", "compile"}
COMMAND_LINE_HELP = {
    "add_argument",
    "command",
    "_Parser",
    "ArgumentTypeError",
}  # in English, like argparse's own
EXEMPT = "# untranslated:"  # with the reason, on any line of the statement


def called(node):
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if isinstance(node, ast.Call) else ""


def templates(call):
    return call.args[: {"msg": 1}.get(called(call), 2)]


def unmarked(node, lines):
    """The strings under a node that read as prose and are no message's template."""
    simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
    if simple and any(EXEMPT in line for line in lines[node.lineno - 1 : node.end_lineno]):
        return
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Assert) or called(node) in FOR_DEVELOPERS | COMMAND_LINE_HELP:
        return
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = [getattr(part, "value", None) for part in getattr(node, "values", [node])]
        text = "".join(part if isinstance(part, str) else "\0" for part in parts)
        if PROSE.search(text) and not MARKUP.search(text):
            yield f"{node.lineno}: {ast.unparse(node)}"
        return
    skipped = (
        templates(node) if called(node) in MARKERS else node.args[:1] if called(node) in TAKE_AN_ID else []
    )
    skipped = [*skipped, getattr(node, "annotation", None)]
    for child in ast.iter_child_nodes(node):
        if child not in skipped and not (isinstance(child, ast.keyword) and child.arg == "id"):
            yield from unmarked(child, lines)


def badly_marked(tree):
    """Messages whose template Babel cannot extract, or whose placeholders and arguments differ."""
    for call in (node for node in ast.walk(tree) if called(node) in MARKERS):
        if not all(isinstance(literal, ast.Constant) for literal in templates(call)):
            yield f"{call.lineno}: the template is no literal"
            continue
        count = {"n"} if called(call) == "plural" else set()
        used = {name for literal in templates(call) for name in PLACEHOLDER.findall(literal.value)}
        if used | count != {keyword.arg for keyword in call.keywords} | count:
            yield f"{call.lineno}: the placeholders and the arguments differ"


def faults(source):
    tree = ast.parse(source)
    return [*unmarked(tree, source.splitlines()), *badly_marked(tree)]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_sentence_is_marked(path):
    assert faults(path.read_text(encoding="utf-8")) == []


def test_babel_extracts_every_message():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES)
    calls = [node for tree in trees for node in ast.walk(tree) if called(node) in MARKERS]
    keys = {
        (call.args[1].value, call.args[0].value) if called(call) == "msg_in" else (call.args[0].value, None)
        for call in calls
    }
    assert len(keys) > 1000
    assert [key for key in keys if not template().get(*key)] == []


@pytest.mark.parametrize(
    "source",
    [
        'toast("It is saved.")',
        'toast(f"{name} wins")',
        'toast(f"Seat {number}")',
        'toast(msg(f"{name} wins"))',
        'toast(msg("{name} wins", who=name))',
        'toast(msg("{what}!", what="Well done"))',
    ],
)
def test_each_kind_of_slip_is_found(source):
    assert len(faults(source)) == 1
