import os

import pytest
from hypothesis import settings

# Set before anything is imported, and inherited by every process that a test starts.
os.environ["BUGBATTLE_INTERFACE"] = "127.0.0.1"
os.environ["BUGBATTLE_LANGUAGE"] = "en"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or changes the real settings and saves."""
    monkeypatch.setenv("BUGBATTLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_leftover_disk_jobs():
    """A write that one test made fail is not retried during the next."""
    yield
    from bugbattle.engine.system import disk_thread

    disk_thread._jobs.clear()


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    from bugbattle.engine.messages import use_language

    use_language(None)


@pytest.fixture
def party(monkeypatch):
    """LAN sessions in this process."""
    from tests.support.lan_party import Party, think_here

    monkeypatch.setattr("bugbattle.engine.system.worker.Worker.submit", think_here)
    monkeypatch.setattr("bugbattle.session.lan.announcements.BRIEF_ABSENCE", 0)
    party = Party()
    yield party
    party.close()
