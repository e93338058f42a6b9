"""The window and everything in it. This is the only package that uses pygame."""

import os

# pygame prints a greeting when it is imported, and SDL reads its hints when it starts.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # `allow_high_dpi` does nothing there
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
