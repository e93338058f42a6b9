"""A starting position is part of the setup, so a lesson saves, replays and travels like any match."""

import pytest
from msgspec.structs import replace

from bugbattle.cards.game import CARDS
from bugbattle.cards.lessons import lessons
from bugbattle.cards.model import Deal, Play
from bugbattle.cards.scenario import CardPosition
from bugbattle.engine import saves
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.games import GAMES

SETUP = CardPosition([["red ant"], ["blue moth", "red fly"]], "red bee", ["green flea", "blue ant"]).setup()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_a_lesson_is_saved_and_replayed(lesson, tmp_path):
    match = Match(CARDS, lesson.position.setup(), 0)
    recorder = saves.Recorder.create(tmp_path / "a.save", match, (saves.Player("a"),) * match.rules.seats)
    while action := lesson.action_after(len(match.log)):
        match.play(match.waiting_for[0], action)
        recorder.played()
    save = saves.load(recorder.path, GAMES)
    assert (len(save.match.log), save.match.hash) == (len(lesson.steps), match.hash)


def test_the_next_hand_starts_from_the_same_position():
    match = Match(CARDS, SETUP, 0)
    match.play(0, Play("red ant"))
    match.play(0, Deal())
    state = match.state
    assert (state.hands, state.table.top, state.pile[-1]) == (
        [["red ant"], ["blue moth", "red fly"]],
        "red bee",
        "green flea",
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": (("red ant", "blue moth", "red fly"),)}, "for each seat"),
        ({"hands": ((), ("red ant", "blue moth", "red fly"))}, "at least one card"),
        ({"top": "gold dragonfly"}, "exactly the cards of the deck"),
        ({"pile": ("green flea",)}, "exactly the cards of the deck"),
    ],
)
def test_a_position_that_does_not_fit_its_deck_or_seats_is_refused(change, cause):
    with pytest.raises(UserError, match=cause):
        CARDS.read_setup(plain(replace(SETUP, start=replace(SETUP.start, **change))))
