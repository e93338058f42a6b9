import multiprocessing
import sys

if __name__ == "__main__":
    # In a stand-alone build, a bot's process is this program started again; it must not open a window.
    multiprocessing.freeze_support()

    from bugbattle.cli import main

    sys.exit(main())
