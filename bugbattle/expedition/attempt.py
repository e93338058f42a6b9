"""One try at a stop: how far it has got, and which stars it has earned."""

import statistics
from collections.abc import Iterable

from bugbattle.cards import model as cards
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.game import Event
from bugbattle.engine.messages import Text, msg
from bugbattle.expedition.journey import CAREFUL, SHARP, WON
from bugbattle.expedition.regions import Kind, Stop
from bugbattle.expedition.rounds import CHILD, Plan, Round
from bugbattle.swarm import model as swarm

_FORGIVEN = 1  # of the faults that cost a star
_FINDS_IN_A_SPRINT = 4

_BE_FIRST = msg("Finish first, or lead when the turns run out.")
_GOALS: dict[Kind, Text] = {
    "lessons": msg("Follow the hand."),
    "hand": _BE_FIRST,
    "rival": _BE_FIRST,
    "party": msg("Finish first or second."),
    "sprint": msg("Play all your cards first."),
    "rescue": msg("Play the marked cards to free the bugs."),
    "puzzles": msg("Lay all your cards in one chain."),
}


def aims(stop: Stop) -> list[Text]:
    """What each star is for."""
    if stop.kind == "lessons":
        return [_GOALS["lessons"]]
    sharp = {
        "sprint": msg("Match four cards by something other than color."),
        "puzzles": msg("Think ahead: go back at most once."),
    }
    return [
        msg("You or your partner must finish first.") if stop.twist.partner else _GOALS[stop.kind],
        msg("At most one wrong card or hint."),
        sharp.get(stop.kind, msg("Spot your matches: pass over at most one.")),
    ]


class Attempt:
    def __init__(self, stop: Stop, plan: Plan) -> None:
        self.stop, self.plan = stop, plan
        self.solved = 0  # rounds
        self.hearts = plan.hearts
        self.played: set[str] = set()  # by the child
        self.won: bool | None = None
        self.verdict: bool | None = None  # on the round that is being played
        self.is_repeat = False  # that round has been tried before
        self._seconds: list[float] = []  # for each decision
        self._slips = 0  # wrong tries and hints
        self._lapses = 0  # matches that were passed over; in a puzzle, steps back
        self._finds = 0

    @property
    def round(self) -> Round:
        return self.plan.rounds[self.solved]

    @property
    def stars(self) -> set[int]:
        """A hand that is lost without a fault was bad luck, so it earns the two stars for skill."""
        sharp = self._finds >= _FINDS_IN_A_SPRINT if self.stop.kind == "sprint" else self._lapses <= _FORGIVEN
        skill = {CAREFUL: self._slips <= _FORGIVEN, SHARP: sharp}
        earned = {star for star, is_earned in skill.items() if is_earned}
        return {WON, *earned} if self.won else earned if all(skill.values()) else set()

    @property
    def seconds_a_decision(self) -> float | None:
        """In play by turns. A puzzle takes longer, and says little about speed."""
        return statistics.median(self._seconds) if self._seconds and not self.plan.hearts else None

    def go_on(self) -> None:
        """To the next round, or to the same puzzle again."""
        self.solved += bool(self.verdict)
        self.is_repeat, self.verdict, self.played = not self.verdict, None, set()

    def helped(self) -> None:
        self._slips += 1

    def took_back(self) -> None:
        self._lapses += self.stop.kind == "puzzles"

    def chose(self, action: cards.Action, view: cards.View, rules: CardRules, seconds: float) -> None:
        """Note what the child does at a card table, before it is carried out."""
        self._seconds.append(seconds)
        plain = {name for name in view.playable if not rules.cards[name].power}
        match action:
            case cards.Miss():
                self._slips += 1
                self._lose_heart()
            case cards.End() if self.round.jars:  # it can pay to stop at a card that one of them follows
                self._lapses += not plain.isdisjoint(set(self.round.jars) - self.played)
            case cards.Draw() | cards.End():
                self._lapses += bool(plain)

    def saw(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case cards.Played(seat, play) if seat == CHILD:
                    self.played.add(play.card)
                case swarm.Played(seat, reasons=reasons) if seat == CHILD:
                    self._finds += "color" not in reasons
                case swarm.Missed(seat) if seat == CHILD:
                    self._slips += 1

    def judge(self, view: cards.View | swarm.View) -> bool | None:
        """Returns the verdict, which stands until `go_on`."""
        if self.verdict is not None:
            return self.verdict
        if self.won is False:  # a wrong card took the last heart
            self.verdict = False
        elif isinstance(view, swarm.View):
            left = [racer.cards_left for racer in view.table.racers]
            self._end_round(left[CHILD] == min(left) if view.table.over else None)
        elif self.plan.hearts and view.hand and not view.playable:
            self._lapses, self.verdict = self._lapses + 1, False
            self._lose_heart()
        else:
            self._end_round(self.round.is_won(view, self.played))
        return self.verdict

    def _end_round(self, won: bool | None) -> None:
        self.verdict = won
        if not won or self.solved + 1 == len(self.plan.rounds):
            self.won = won

    def _lose_heart(self) -> None:
        if self.hearts:
            self.hearts -= 1
            self.won = None if self.hearts else False
