"""The bots' trial of each homemade deck: running it in a worker, and saying what came of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bugbattle.cards import trial
from bugbattle.cards.deck import HAND_SIZES, Deck
from bugbattle.cards.options import PRESETS
from bugbattle.cards.trial import Tally
from bugbattle.client.shell.background import Background, Job
from bugbattle.engine.messages import Text, all_of, msg, one_of


class Finding(NamedTuple):
    lines: Sequence[Text]
    warns: bool = False
    tried: float = 1  # the share of the trial that is done


@dataclass
class _Trial:
    deck: Deck
    tallies: dict[str, Tally] = field(init=False)  # by preset
    failure: Text = ""

    def __post_init__(self) -> None:
        self.tallies = dict.fromkeys(trial.presets_for(self.deck), Tally())

    @property
    def next_job(self) -> Job | None:
        jobs = (
            Job(trial.play, (self.deck, preset, tally.hands))
            for preset, tally in self.tallies.items()
            if tally.hands < trial.HANDS
        )
        return None if self.failure else next(jobs, None)


class DeckTrials:
    """Tries one deck after another. A deck that changes is tried again."""

    def __init__(self) -> None:
        self._trials: dict[Path, _Trial] = {}
        self._background = Background()

    def keep_to(self, decks: Mapping[Path, Deck]) -> None:
        kept = {path: each for path, each in self._trials.items() if each.deck == decks.get(path)}
        self._trials = {path: kept.get(path) or _Trial(deck) for path, deck in decks.items()}

    def update(self, seconds: float) -> bool:
        """Returns whether more hands have been played."""
        current = next((each for each in self._trials.values() if each.next_job), None)
        job = current.next_job if current else None
        self._background.update([job] if job else [], seconds)
        if not (current and job and job in self._background.answers):
            return False
        preset, tally = job.arguments[1], self._background.answers[job]
        if tally is None:
            current.failure = self._background.failure
        else:
            current.tallies[preset] = current.tallies[preset].plus(tally)
        return True

    def close(self) -> None:
        self._background.close()

    def finding(self, path: Path) -> Finding | None:
        if (tried := self._trials.get(path)) is None:
            return None
        if tried.failure:
            return Finding([msg("Bots could not try it: {reason}", reason=tried.failure)], warns=True)
        if tried.next_job:
            share = sum(tally.hands for tally in tried.tallies.values()) / trial.HANDS / len(tried.tallies)
            return Finding([msg("The file is in order. Bots are trying the deck…")], tried=share)
        return _conclusion(tried.deck, tried.tallies)


def _conclusion(deck: Deck, tallies: Mapping[str, Tally]) -> Finding:
    suited = [_title(preset) for preset, tally in tallies.items() if tally.verdict == "suits"]
    warnings = [
        _warning(_title(preset), tally) for preset, tally in tallies.items() if tally.verdict != "suits"
    ]
    warns = not suited or any(tally.verdict not in ("suits", "slow") for tally in tallies.values())
    if not suited:
        first = msg("No preset suits it. Give more of its cards a color or a number in common.")
    elif warns:
        first = msg("Play it with {presets}.", presets=one_of(suited))
    else:
        first = msg("Ready to play. It suits {presets}.", presets=all_of(suited))
    size = trial.hand_size_for(deck)
    small = [msg("It has only enough cards for hands of {size}.", size=size)] * (size < max(HAND_SIZES))
    return Finding([first, *small, *warnings], warns)


def _title(preset: str) -> Text:
    tables = PRESETS[preset].values["times"]
    return msg("the {number} times table", number=str(tables)) if tables else PRESETS[preset].label


def _warning(preset: Text, tally: Tally) -> Text:
    match tally.verdict:
        case "no-match":
            return msg("It cannot be played with {preset}: no card follows another.", preset=preset)
        case "ties":
            return msg(
                "It stalls with {preset}: {ties} of {hands} hands ended in a tie.",
                preset=preset,
                ties=tally.ties,
                hands=tally.hands,
            )
        case "unfinished":
            return msg(
                "It stalls with {preset}: in {count} of {hands} hands nobody got rid of their cards.",
                preset=preset,
                count=tally.unfinished,
                hands=tally.hands,
            )
        case "few-plays":
            return msg(
                "It stalls with {preset}: only {share}% of turns played a card.",
                preset=preset,
                share=tally.plays_in_100,
            )
    return msg(
        "It is slow with {preset}: {share}% of turns played a card.", preset=preset, share=tally.plays_in_100
    )
