"""Jobs that render ahead go on from frame to frame, for as long as they are wanted."""

from bugbattle.client.kit.ahead import RenderAhead


def test_a_job_goes_on_while_it_is_wanted_and_starts_again_after_it_was_dropped():
    ahead, done = RenderAhead(), []

    def render(name):
        for step in (1, 2):
            yield done.append(f"{name}{step}")

    def frame(*names):
        done.clear()
        ahead.begin_frame()
        for name in names:
            ahead.want(render, name)
        assert len(list(ahead.steps())) == len(done)
        return " ".join(done)

    assert [frame(*names) for names in ("a", "ab", "a", "ab")] == ["a1", "b1 a2", "", "b1"]
