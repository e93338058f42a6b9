"""Opens the map editor, as `bugbattle edit` does.

python tools/map_editor.py [MAP]
"""

import sys

from bugbattle.cli import main

if __name__ == "__main__":
    sys.exit(main(["edit", *sys.argv[1:]]))
