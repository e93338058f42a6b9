from bugbattle.endless.model import Swap
from bugbattle.endless.progress import Progress


def test_a_run_that_was_only_dealt_replaces_none_that_was_played():
    played, opened = Progress(), Progress()
    state = played.begin(1)
    played.play(state, Swap())
    opened.begin(2)
    assert opened.joined(played).run == played.run
