"""The questions of a battle that have two answers."""

from typing import NamedTuple

from bugbattle.engine.messages import Text, capitalized, joined, msg, msg_in, plural
from bugbattle.war.analysis.preview import outcome
from bugbattle.war.model.state import Battle, Pending
from bugbattle.war.rules.moves import in_question
from bugbattle.war.wording.battle import BattleWords


class Question(NamedTuple):
    title: Text
    text: Text
    yes: Text
    no: Text


def unused_bases(count: int) -> Question:
    text = plural(
        "You have {n} base that could still earn. Once a bug acts, none can until your next turn.",
        "You have {n} bases that could still earn. Once a bug acts, none can until your next turn.",
        count,
    )
    return Question(msg("Bases come first"), text, msg("Go ahead"), msg("Use a base"))


def unused_actions(count: int) -> Question:
    text = plural(
        "You have {n} action left. Unused actions are lost.",
        "You have {n} actions left. Unused actions are lost.",
        count,
    )
    return Question(msg("End your turn?"), text, msg("End turn"), msg("Keep playing"))


def resigning(name: Text, *, has_allies: bool) -> Question:
    text = msg("Your bugs and artefact leave the table. If the battle goes on, you can watch.")
    if has_allies:
        text = joined(" ", [text, msg("Your team fights on without you.")])
    return Question(msg("{name}: resign?", name=name), text, msg("Resign"), msg("Fight on"))


def bump(words: BattleWords, battle: Battle) -> Question:
    pending = battle.pending
    assert pending
    name, story, no = (
        words.name_of(pending.asking[0]),
        _bump_story(words, battle, pending),
        no_fight_label(battle),
    )
    if pending.asking[0] == battle.bug(pending.move.bug).owner:
        return Question(msg("{name}: attack?", name=name), story, msg_in("answer to a bump", "Attack"), no)
    return Question(msg("{name}: intercept?", name=name), story, msg("Intercept"), no)


def no_fight_label(battle: Battle) -> Text:
    pending = battle.pending
    assert pending
    if pending.asking[0] != battle.bug(pending.move.bug).owner:
        return msg("Let it pass")
    return msg_in("answer to a bump", "Leave it") if pending.at_end else msg_in("answer to a bump", "Go on")


def _bump_story(words: BattleWords, battle: Battle, pending: Pending) -> Text:
    """Who has met whom, and how a fight would end."""
    seat, bug = pending.asking[0], battle.bug(pending.move.bug)
    mover, enemies = words.bugs([bug], seat), words.bugs(in_question(battle, pending), seat)
    if pending.at_end:
        meeting = msg("{bug} ends its move touching {enemies}.", bug=mover, enemies=enemies)
    else:
        meeting = msg("{bug} bumps {enemies}.", bug=mover, enemies=enemies)
    forecast = words.forecast(battle, outcome(words.rules, battle, bug, None), seat)
    # Translators: {forecast} is a whole sentence, such as "Nobody dies."
    return joined("\n", [capitalized(meeting), msg("If they fight: {forecast}", forecast=forecast)])
