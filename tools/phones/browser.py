"""Phones in Chromium, for tests and screenshots."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, Page, sync_playwright

# Loopback is a secure context, and a LAN address is not. Under this name the page is not in one either.
HOST = "sofa.test"
SMALL, LARGE = (360, 560), (412, 800)  # what a browser's bars leave of the screen

_FLAGS = (
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
)


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextlib.contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium(), args=list(_FLAGS))
        with contextlib.closing(launched):
            yield launched


def new_phone(launched: Browser, url: str, size: tuple[int, int] = SMALL, locale: str = "en") -> Page:
    """With a touch screen, and storage of its own."""
    context = launched.new_context(
        viewport={"width": size[0], "height": size[1]},
        locale=locale,
        has_touch=True,
        is_mobile=True,
        device_scale_factor=1.5,
    )
    page = context.new_page()
    page.goto(url.replace("127.0.0.1", HOST))
    return page
