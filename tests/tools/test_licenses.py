import re

import pytest

from tools.guest_build import licenses


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    build = tmp_path_factory.mktemp("build")
    licenses.write("bugbattle", build)
    return build / "licenses"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(name, *fields, files=()):
        info = tmp_path / "site" / f"{name}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("\n".join([f"Name: {name}", "Version: 1.0", *fields]))
        (info / "RECORD").write_text("".join(f"{file},,\n" for file in files))
        for file in files:
            (info.parent / file).parent.mkdir(parents=True, exist_ok=True)
            (info.parent / file).write_text(f"the text of {file}")
        monkeypatch.syspath_prepend(info.parent)

    return install


def texts(folder):
    return "".join(path.read_text("utf-8", "replace") for path in folder.rglob("*") if path.is_file())


def section(out, name):
    sections = (out / "READ ME.txt").read_text(encoding="utf-8").split("\n\n")
    return next(section for section in sections if section.split()[0] == name)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("pygame-ce", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("pygame-ce", "Simple DirectMedia Layer"),
        ("pygame-ce", "SDL_mixer"),
        ("shapely", "Geometry Engine Open Source"),
        ("fontpkg-nunito", "SIL OPEN FONT LICENSE"),
    ],
)
def test_a_build_has_the_license_of(ours, part, words):
    assert words in texts(ours / part)


@pytest.mark.parametrize("part", ["pygame-ce", "zeroconf", "fpdf2"])
def test_a_library_under_the_lgpl_has_a_pointer_to_its_source(ours, part):
    assert re.search(r"license: .*LGPL.*\n  source: https://", section(ours, part))


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("geos_c-6dd9.dll", "libgeos.org"),
        ("libheif-7a3e.so.1.23.0", "libheif"),
        ("libde265.0.dylib", "libde265"),
    ],
)
def test_a_compiled_library_in_the_build_has_one_too(file, source, install, tmp_path):
    install("game")
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal" / file).touch()
    licenses.write("game", tmp_path)
    assert re.search(f"LGPL\n  source: https://.*{source}", section(tmp_path / "licenses", file))


def test_a_new_dependency_is_covered_at_any_depth(install, tmp_path):
    install("game", "Requires-Dist: photos[phones]", "Requires-Dist: linter; extra == 'dev'")
    install("photos", "Requires-Dist: decoder; extra == 'phones'", "Requires-Dist: gone; os_name == 'none'")
    files = ["decoder-1.0.dist-info/licenses/TERMS", "decoder/COPYING", "decoder/license.py"]
    install("decoder", "Requires-Dist: photos", "License: MIT", "Home-page: https://x.example", files=files)
    licenses.write("game", tmp_path)
    out = tmp_path / "licenses"
    assert set(licenses.libraries("game")) == {"photos", "decoder"}
    assert {path.name for path in (out / "decoder").rglob("*") if path.is_file()} == {"TERMS", "COPYING"}
    assert section(out, "decoder").splitlines()[1:] == [
        "  license: MIT",
        "  source: https://x.example",
    ]


def test_a_library_under_the_lgpl_with_no_known_source_stops_the_build(install, tmp_path):
    install("game", "Requires-Dist: secretive")
    install("secretive", "License-Expression: LGPL-3.0-only")
    with pytest.raises(LookupError, match="secretive does not say where its source is"):
        licenses.write("game", tmp_path)
