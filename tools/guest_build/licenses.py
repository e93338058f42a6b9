"""The license texts of all that a build holds, and where the source of each part is."""

import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Texts that a library's wheel leaves out, in a folder with the library's name.
_MISSING_FROM_WHEELS = Path(__file__).with_name("license_texts")

# Compiled libraries come with wheels or from the system, and have no metadata. These are under the LGPL.
_COMPILED_LGPL = {
    "asound": "https://www.alsa-project.org",
    "de265": "https://github.com/strukturag/libde265",
    "fluidsynth": "https://github.com/FluidSynth/fluidsynth",
    "geos": "https://libgeos.org",
    "glib": "https://gitlab.gnome.org/GNOME/glib",
    "gthread": "https://gitlab.gnome.org/GNOME/glib",
    "heif": "https://github.com/strukturag/libheif",
    "mpg123": "https://www.mpg123.de",
    "quadmath": "https://gcc.gnu.org",
    "sndfile": "https://github.com/libsndfile/libsndfile",
}
_COMPILED = re.compile(r"(?:lib)?([a-z0-9]+).*\.(?:dll|dylib|so[.\d]*)", re.IGNORECASE)
_LICENSE = re.compile(r"(licen[cs]e|copying|notice|l?gpl)(?!.*\.(pyc?|pyi|html)$)", re.IGNORECASE)
_SOURCE_LABELS = ("source", "source code", "repository", "code", "github", "homepage")  # the best first

_INTRODUCTION = """The parts of this program, their licenses and their source

The texts of the licenses are in the folders beside this file. Some parts are under the GNU Lesser General
Public License (LGPL), which lets you change them. The game uses each part unchanged, and its source is at the
address given here. To play with a changed part, replace its file in _internal, or install it with the game's
source and run tools/stand_alone.py.
"""


def write(project: str, build: Path) -> None:
    """Add a list of the parts to a build, and a folder each for Python and all that `project` needs."""
    out = build / "licenses"
    sections = [_INTRODUCTION, _add_python(out / "Python")]
    sections += [_add_library(library, out / name) for name, library in sorted(libraries(project).items())]
    sections += _compiled_lgpl(build)
    (out / "READ ME.txt").write_text("\n".join(sections), encoding="utf-8")


def libraries(project: str) -> dict[str, metadata.Distribution]:
    """All that `project` needs on this system, at any depth, by name."""
    found: dict[str, metadata.Distribution] = {}
    seen, waiting = set(), [Requirement(project)]
    while waiting:
        needer = waiting.pop()
        for need in map(Requirement, metadata.requires(needer.name) or []):
            extras = ("", *needer.extras)
            applies = not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in extras)
            if applies and need not in seen:
                seen.add(need)
                waiting.append(need)
                found[canonicalize_name(need.name)] = metadata.distribution(need.name)
    return found


def _add_python(folder: Path) -> str:
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)  # on Windows it is in the second
    texts = [text for place in places for text in Path(place).glob("LICENSE*.txt")]
    if not texts:
        raise FileNotFoundError(f"Python's license is in neither of {places}")
    _copy(texts[0], folder / "LICENSE.txt")
    return f"Python {platform.python_version()}\n  license: PSF-2.0\n  source: https://www.python.org\n"


def _add_library(library: metadata.Distribution, folder: Path) -> str:
    for text, name in _texts(library):
        _copy(text, folder / name)
    for text in (_MISSING_FROM_WHEELS / folder.name).glob("*"):
        _copy(text, folder / text.name)
    lines = [f"{library.name} {library.version}", f"  license: {_license_name(library.metadata)}"]
    if source := _source(library.metadata):
        lines.append(f"  source: {source}")
    elif "GPL" in lines[-1]:
        raise LookupError(f"{library.name} does not say where its source is, which its license asks for")
    return "\n".join(lines) + "\n"


def _compiled_lgpl(build: Path) -> Iterator[str]:
    for name in sorted({file.name for file in build.rglob("*")}):
        if (match := _COMPILED.fullmatch(name)) and (source := _COMPILED_LGPL.get(match[1].lower())):
            yield f"{name}\n  license: LGPL\n  source: {source}\n"


def _texts(library: metadata.Distribution) -> Iterator[tuple[Path, Path]]:
    """Each license file, and the path of its copy."""
    for file in library.files or []:
        top, *rest = file.parts
        if top.endswith(".dist-info") and rest[0] == "licenses":
            yield Path(str(file.locate())), Path(*rest[1:])
        elif _LICENSE.match(file.name):
            yield Path(str(file.locate())), Path(*rest) if top.endswith(".dist-info") else Path(file)


def _license_name(fields: metadata.PackageMetadata) -> str:
    """Metadata has three places for it. The oldest may hold the whole text."""
    classified = [line.split(" :: ")[-1] for line in fields.get_all("Classifier", []) if "License ::" in line]
    names = fields.get_all("License-Expression") or [*fields.get_all("License", []), *classified]
    return "; ".join(name.strip().splitlines()[0] for name in names if name.strip()) or "see its folder"


def _source(fields: metadata.PackageMetadata) -> str | None:
    links = {"homepage": fields["Home-page"]} if "Home-page" in fields else {}
    for line in fields.get_all("Project-URL", []):
        label, _, address = line.partition(",")
        links[label.lower()] = address.strip()
    return next((links[label] for label in _SOURCE_LABELS if label in links), None)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
