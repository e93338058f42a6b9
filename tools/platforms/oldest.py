"""An environment with each library at the lower bound that pyproject.toml declares for it."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def python(folder: Path) -> Path:
    return folder / "oldest" / "bin" / "python"


def install(folder: Path) -> None:
    uv = [sys.executable, "-m", "uv", "--quiet"]
    # A new environment each time, since uv would keep a newer version that is there already.
    subprocess.run(
        [*uv, "venv", "--clear", "--seed", "--python", sys.executable, folder / "oldest"], check=True
    )
    # The bounds count as direct only when uv reads them from the file.
    wanted = ["--resolution=lowest-direct", "--requirement=pyproject.toml", "--all-extras", "--editable=."]
    subprocess.run([*uv, "pip", "install", "--python", python(folder), *wanted], cwd=ROOT, check=True)
