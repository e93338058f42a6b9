"""Rules about the source itself that import-linter cannot hold."""

import graphlib
import re
from pathlib import Path

import grimp
import pytest

import bugbattle

ROOT = Path(bugbattle.__file__).parent


def circle(graph):
    """Some modules that import each other in a circle. Imports in functions and for types count."""
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_in_a_circle():
    assert circle(grimp.build_graph("bugbattle", "net", cache_dir=None)) == []


@pytest.mark.parametrize("back", ["def f():\n    import loop.a", "if TYPE_CHECKING:\n    import loop.a"])
def test_a_hidden_circle_is_found(tmp_path, monkeypatch, back):
    (tmp_path / "loop").mkdir()
    for name, source in {"__init__": "", "a": "import loop.b", "b": back}.items():
        (tmp_path / "loop" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle(grimp.build_graph("loop", cache_dir=None))) == {"loop.a", "loop.b"}


def test_only_the_table_of_bindings_names_keys():
    naming = [path for path in ROOT.rglob("*.py") if re.search(r"\bK_\w", path.read_text(encoding="utf-8"))]
    assert naming == [ROOT / "client" / "kit" / "input" / "inputs.py"]
