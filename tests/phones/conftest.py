import pytest

from tests.support.lan_party import think_here
from tests.support.sofa import Sofa
from tools.phones import browser as browsers


@pytest.fixture
def sofa(home, monkeypatch):
    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    monkeypatch.setattr("bugbattle.phones.server.USUAL_PORT", 0)  # tests run side by side
    sofa = Sofa()
    yield sofa
    sofa.close()


@pytest.fixture(scope="module")
def browser():
    if not browsers.chromium():
        pytest.skip("Chromium is not installed, so the phones' page is not tested")
    with browsers.browser() as launched:
        yield launched


@pytest.fixture
def open_phone(browser):
    """Opens a page, and fails the test for any error in it or any request that goes elsewhere."""
    pages, faults = [], []

    def open_phone(url, size=browsers.SMALL):
        pages.append(page := browsers.new_phone(browser, "about:blank", size))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("response", lambda answer: answer.ok or faults.append(answer.url))
        page.on("request", lambda request: browsers.HOST in request.url or faults.append(request.url))
        page.set_default_timeout(20_000)
        page.goto(url.replace("127.0.0.1", browsers.HOST))
        return page

    yield open_phone
    for page in pages:
        page.context.close()
    assert faults == []
