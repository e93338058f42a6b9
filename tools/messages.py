"""Writes the gettext template of every sentence that a player reads.

python tools/messages.py bugbattle.pot
"""

import argparse
from pathlib import Path

from babel.messages.pofile import write_po

from tools.translation.catalog import template


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    with out.open("wb") as file:
        write_po(file, template())
    print(f"{len(template())} messages are in {out}")


if __name__ == "__main__":
    main()
