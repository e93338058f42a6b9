"""Tapping the phones' page as a finger does."""

import contextlib
import time

from playwright.sync_api import expect

_PAUSE = 450  # milliseconds, after which a tap is no part of a double tap


def press(target):
    target.page.wait_for_timeout(_PAUSE)
    target.tap()


def sit_down(page, name):
    page.locator("input").fill(name)
    press(page.locator("form .primary"))
    expect(page.locator(".table")).to_be_visible()
    return page


@contextlib.contextmanager
def double_tap(target):
    """The block runs between the two taps, which the page sees 160 ms apart however long it takes."""
    page = target.page
    expect(target).to_be_visible()
    page.wait_for_timeout(_PAUSE)
    box, session, began = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(at):
        for kind, points, when in (("touchStart", [point], at), ("touchEnd", [], at + 0.04)):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})

    tap(began)
    yield
    tap(began + 0.16)
    page.wait_for_timeout(_PAUSE)  # for whatever it would have caused
