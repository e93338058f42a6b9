"""A goal in words: what it asks for, and how far it has come."""

import re
from collections import Counter
from collections.abc import Sequence

from bugbattle.engine.messages import (
    Message,
    Text,
    all_of,
    capitalized,
    content,
    english,
    joined,
    msg,
    msg_in,
    plural,
)
from bugbattle.war.model import missions
from bugbattle.war.model.missions import Goal, GoalStatus
from bugbattle.war.model.state import Battle, Setup
from bugbattle.war.rules.tasks import tally
from bugbattle.war.wording.bug_names import count_of


def task_of(setup: Setup, goal: Goal) -> Text:
    return content(goal.text) if goal.text else _usual_words(setup, goal.task)


def speaker_name(line: missions.Say) -> Text:
    return capitalized(content(line.name or line.speaker))


def progress_words(setup: Setup, battle: Battle, index: int) -> Text:
    """Such as "1 of 3". Empty for a task that is done in one step."""
    assert setup.mission
    task, (have, need, _) = setup.mission.goals[index].task, tally(setup.mission, battle, index)
    if isinstance(task, missions.Defeat) and not task.bugs:
        return plural("{n} enemy left", "{n} enemies left", need)
    if isinstance(task, missions.Hold | missions.Survive) and need > 1:
        return plural("{done} of {n} round", "{done} of {n} rounds", need, done=have)
    return msg("{done} of {all}", done=min(have, need), all=need) if need > 1 else ""


def has_unsaid_deadline(goal: Goal) -> bool:
    """An author's own words may give the round already."""
    # Translators: it is looked for in a goal's text, and never shown.
    said = msg_in("as a goal's text has it", "round {number}", number=goal.by_round or 0)
    wordings = (english(said), goal.text), (str(said), str(content(goal.text)))
    is_said = any(re.search(rf"{re.escape(round_)}\b", text, re.IGNORECASE) for round_, text in wordings)
    return bool(goal.by_round) and not is_said


def details(setup: Setup, battle: Battle, index: int, status: GoalStatus) -> Text:
    """The small line under a goal."""
    assert setup.mission
    goal, parts = setup.mission.goals[index], list[Text]()
    if goal.bonus:
        parts.append(msg("Medal") if setup.story else msg("Bonus"))
    if status == "open":
        parts.append(progress_words(setup, battle, index))
        parts += [msg("by round {number}", number=goal.by_round)] if has_unsaid_deadline(goal) else []
    shown = [part for part in parts if part]
    return joined(" · ", shown) if shown else ""


def news(setup: Setup, goal: Goal, status: GoalStatus) -> Message:
    """The log's line for a goal that has changed."""
    task = task_of(setup, goal)
    return {
        "met": msg("Goal met: {goal}", goal=task),
        "failed": msg("Goal failed: {goal}", goal=task),
        "dropped": msg("No longer a goal: {goal}", goal=task),
    }.get(status, msg("New goal: {goal}", goal=task))


def _usual_words(setup: Setup, task: missions.Task) -> Message:
    match task:
        case missions.Seize():
            return _seize(setup, task)
        case missions.Hold():
            return plural("Hold the marked base.", "Hold all {n} marked bases.", len(task.sites))
        case missions.Defeat() if task.bugs:
            return msg("Defeat the marked {bugs}.", bugs=_bugs(setup, task.bugs))
        case missions.Defeat():
            return msg("Defeat every enemy.")
        case missions.Reach():
            return plural("Bring a bug into the ring.", "Have {n} bugs in the ring at once.", task.count)
        case missions.Escort():
            return msg("Bring the marked {bug} safely to its ring.", bug=_bugs(setup, [task.bug]))
        case missions.Survive():
            return msg("Survive until round {number} is over.", number=task.rounds)
        case missions.Restraint():
            return _restraint(setup, task)
        case missions.Gather():
            return plural("Save up {n} coin.", "Save up {n} coins.", task.coins)
        case missions.Grow():
            return plural("Have {n} bug.", "Have {n} bugs at once.", task.count)
        case missions.Guard():
            return msg("Put a guard on the marked site.")
        case missions.Cling():
            return msg("Cling to a wall with the marked {bug}.", bug=_bugs(setup, [task.bug]))
        case missions.Engage():
            return msg("Attack with the marked {bug}.", bug=_bugs(setup, [task.bug]))


def _restraint(setup: Setup, task: missions.Restraint) -> Message:
    match task:
        case missions.Protect(ids):
            return (
                msg("Keep the marked {bugs} alive.", bugs=_bugs(setup, ids)) if ids else msg("Lose no bug.")
            )
        case missions.Spare(ids):
            return msg("Spare the marked {bugs}.", bugs=_bugs(setup, ids)) if ids else msg("Defeat no enemy.")
        case missions.Few(count):
            return plural("Never have more than {n} bug.", "Never have more than {n} bugs.", count)
        case missions.Quick(rounds):
            return plural("Win in {n} round.", "Win in {n} rounds.", rounds)
    return msg("Never stop in the purple ring.")


def _seize(setup: Setup, task: missions.Seize) -> Message:
    if not task.sites:
        return plural("Own a base.", "Own {n} bases.", task.count or len(setup.map.places))
    if task.count:
        return msg("Seize {count} of the marked sites.", count=task.count)
    if all(setup.sites[index].is_artefact for index in task.sites):
        return plural("Seize the marked artefact.", "Seize all {n} marked artefacts.", len(task.sites))
    return plural("Seize the marked site.", "Seize all {n} marked sites.", len(task.sites))


def _bugs(setup: Setup, ids: Sequence[int]) -> Text:
    assert setup.start
    names = Counter(setup.kinds[setup.start.bugs[id_].kind].name for id_ in ids)
    return all_of([count_of(name, count) for name, count in names.items()])
