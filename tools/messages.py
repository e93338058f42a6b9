"""Keeps the catalogs in assets/languages/ up to date, and says what they lack.

    python tools/messages.py              update and check every catalog
    python tools/messages.py fr           the same for one language, which is begun if it is new
    python tools/messages.py FILE.pot     write the template

It exits with status 1 if anything is missing or wrong. docs/makers/translating.md is the translator's page.
"""

import argparse
import sys
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages.pofile import write_po

from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from tools.translation import checks
from tools.translation.catalog import template, update

_MOST_SHOWN = 40


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", nargs="?", metavar="CODE|FILE.pot")
    target, folder = parser.parse_args().target, languages.folders()[0]
    if target and ("." in target or "/" in target):
        with Path(target).open("wb") as file:
            write_po(file, template())
        print(f"{len(template())} messages are in {target}")
        return 0
    is_clean = True
    for code in [target] if target else sorted(path.stem for path in folder.glob("*.po")):
        try:
            catalog = update(folder / f"{code}.po")
        except (UserError, ValueError, UnknownLocaleError) as error:
            parser.error(f"{code}: {error}")
        faults = [*checks.catalog_faults(catalog), *checks.game_faults(code)]
        for fault in faults[-_MOST_SHOWN:]:
            print(f"{code}: {fault}")
        print(f"{code}: {len(faults)} faults in {len(catalog)} messages")
        is_clean &= not faults
    return 0 if is_clean else 1


if __name__ == "__main__":
    sys.exit(main())
