import functools

import pytest

from bugbattle.client.war.battlefield.input import states as s
from bugbattle.war.model.state import Answer, Attack, Buy, EndTurn, Produce

SHOP, AIM = s.Begin(s.Shopping(2)), s.Begin(s.Aiming("an aim"))
ATTACK_AT_SECOND_BUMP = s.SendAction(Attack(0), attack_at=1)


@pytest.mark.parametrize(
    ("triggers", "state"),
    [
        pytest.param(
            [SHOP, s.SendAction(Produce(2)), s.SendAction(Buy(2, 0))], s.Shopping(2), id="a-shop-stays-open"
        ),
        pytest.param([SHOP, AIM, s.Deselect()], s.Idle(), id="a-bug-replaces-the-shop"),
        pytest.param([AIM, s.SendAction(EndTurn())], s.Idle(), id="ending-the-turn-lets-go"),
        pytest.param(
            [AIM, ATTACK_AT_SECOND_BUMP, s.AskAboutBump(), s.SendAction(Answer(False))],
            s.Moving(1),
            id="the-target-outlasts-an-earlier-bump",
        ),
        pytest.param([s.AskAboutBump(), s.Deselect()], s.Answering(None), id="a-bump-cannot-be-clicked-away"),
        pytest.param(
            [SHOP, s.SendUndo(), s.SendUndo(), s.StopUndoing()], s.Shopping(2), id="undo-keeps-the-shop"
        ),
        pytest.param([AIM, s.SendUndo(), s.StopUndoing()], s.Idle(), id="undo-lets-go-of-the-bug"),
    ],
)
def test_where_a_players_steps_lead(triggers, state):
    assert functools.reduce(s.after, triggers, s.Idle()) == state
