"""Using a window that is at a LAN table."""


def click(driver, *labels):
    """Click each control once it can be used, and the table has answered the last."""
    for label in labels:
        sessions = [screen.session for screen in driver.window.screens if hasattr(screen, "session")]
        driver.wait_until(lambda: not any(s.link.sending for s in sessions) and driver.can_press(label))  # noqa: B023
        driver.click(label)


def sees(driver, words):
    driver.wait_until(lambda: words in driver.text, step=0.1)


def is_on(driver, kind):
    driver.wait_until(lambda: isinstance(driver.screen, kind))


def show(driver, party, session):
    """Put a session of the party in the window, which takes its updates from here on."""
    party.sessions.remove(session)
    session.updates.skip_to_present()
    driver.window.push(driver.window.routes.for_session(session))


def scroll(driver):
    """Look through a list that other tests have made long."""
    if (tables := driver.screen.controls.scrolls.get("Tables")) and tables.height > tables.box.h:
        tables.offset = (tables.offset + 80) % (tables.height - tables.box.h + 80)
        driver.window.redraw()
