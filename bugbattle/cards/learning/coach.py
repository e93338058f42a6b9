"""What one learner sees of their cards, and what their plays count for. The table's rules know none of it."""

import datetime
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards import matching
from bugbattle.cards.deck import Card
from bugbattle.cards.learning import levels, memory
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LEVELS, match_fact
from bugbattle.cards.model import LETTER_REASONS, LOOK_REASONS, SWITCHES, HouseRules
from bugbattle.cards.sums import SUM_REASONS, Sum, sum_on

_PLAIN_TO_ALL = ("wild", "king", "after-king", "jumped")
_BY_SIGHT = (*_PLAIN_TO_ALL, *LOOK_REASONS, *LETTER_REASONS)  # the reasons that need no number
# By how much its fact needs work: a card shows a sum while fewer than so many in the hand do.
_ROOM_FOR_SUMS = {memory.RESTING: 3, memory.NEW: 6, memory.DUE: 6, memory.MISSED: 99}


class Coach:
    def __init__(
        self, learner: Learner, deck: Iterable[Card], house: HouseRules, today: datetime.date
    ) -> None:
        self.learner, self._house, self.today = learner, house, today
        # Matches above the level glow too, as at a table that leaves the learner nothing to find.
        self.lights_harder_matches = bool(self.level) and not self.to_look_for()
        self._spread = spreads_numbers(deck)
        self._rng = random.Random(f"{today} {learner.answered}")
        self._faces: dict[str, Card] = {}  # of the cards in hand, by name
        self._counted: set[str] = set()  # the cards of this hand that have had their one try
        self._misses: dict[str, set[str]] = {}  # by top card: the cards whose miss on it was explained
        self._asked: set[tuple[str, str]] = set()  # the cards whose question was answered, with its fact

    @property
    def level(self) -> levels.Level | None:
        """At a times table everybody is a learner: one without a level gets that table's."""
        usual = f"table-{self._house.tables[0]}" if self._house.tables else ""
        return LEVELS.get(self.learner.level or usual)

    @property
    def counts_dots(self) -> bool:
        return self.level is LEVELS["counting"]

    # What the learner sees

    def new_hand(self) -> None:
        self._faces.clear()
        self._counted.clear()
        self._asked.clear()
        self._misses.clear()

    def faces(self, hand: Sequence[Card]) -> list[Card]:
        """The cards as they are shown. A card keeps its face for as long as it is held."""
        self._faces = {card.name: self._faces[card.name] for card in hand if card.name in self._faces}
        for card in hand:
            if card.name not in self._faces:
                self._faces[card.name] = self._face_for(card)
        return [self._faces[card.name] for card in hand]

    def glows(self, card: Card, top: Card, reasons: Iterable[str]) -> bool:
        """Whether a card that matches for these reasons is pointed out."""
        if not self.learner.learning.highlights:
            return False
        if self.level is None:
            return True
        known = _PLAIN_TO_ALL + levels.reasons_below(self.level)
        is_hidden = self._house.tables or self._shown(card).sum or top.sum
        return any(
            (reason in known and (reason in _BY_SIGHT or not is_hidden))
            or (self.lights_harder_matches and not self.understands(reason))
            for reason in reasons
        )

    def to_look_for(self) -> list[str]:
        """The reasons for matches that are in play, and that the learner has to find."""
        if self.level is None:
            return []
        reasons = ("same-number", *SUM_REASONS) if self.level.table else self.level.reasons
        return [reason for reason in reasons if self._house.allows(reason)]

    def is_left_out(self, card: Card, top: Card) -> bool:
        """Whether a small child's try is right by what they have been taught, but not at this table."""
        if self.level is None or self.level.table or not self._house.tables:
            return False
        return any(map(self.understands, matching.reasons(card, top, "", HouseRules())))

    def understands(self, reason: str) -> bool:
        """Whether a way to match is of the learner's level, or of an earlier one."""
        level = self.level
        if level is None or level.table or reason in _PLAIN_TO_ALL:
            return True
        return reason in level.reasons + levels.reasons_below(level)

    @property
    def understood_rules(self) -> HouseRules:
        """The table's rules without the matches that are beyond the learner, to explain a miss by."""
        if self.level is None or self.level.table:
            return self._house
        off = {switch: False for reason, switch in SWITCHES.items() if not self.understands(reason)}
        neighbors = self._house.neighbors and self.understands("previous-number")
        return replace(self._house, neighbors=neighbors, tables=UNSET, **off)

    def _shown(self, card: Card) -> Card:
        return self._faces.get(card.name, card)

    def _face_for(self, card: Card) -> Card:
        level = self.level
        if level is None:
            return card
        tables = self._house.tables or (level.table,) if level.table else ()
        sums = [sum_ for table in tables for sum_ in levels.sums_of(table) if sum_.result == card.number]
        sums += [
            Sum(sum_.result, "÷", sum_.right, sum_.left)
            for sum_ in sums
            if sum_.operator == "×" and self._knew_before_today(sum_)
        ]
        if not sums:
            return replace(card, sum=UNSET)
        shown = [face.sum for face in self._faces.values() if face.sum]
        needs = {sum_: memory.need(self.learner, sum_.fact, self.today) for sum_ in sums}
        sum_ = max(sums, key=lambda each: (needs[each], self._rng.random()))
        return replace(card, sum=sum_[:3] if len(shown) < _ROOM_FOR_SUMS[needs[sum_]] else UNSET)

    def _knew_before_today(self, product: Sum) -> bool:
        return memory.standing(self.learner, product.fact, self.today - datetime.timedelta(1)).stars > 0

    # What counts

    def found(self, card: Card, top: Card, reasons: Sequence[str], seconds: float) -> Sum | str | None:
        """Note a match. Returns its sum or its reason, if the learner had to find it."""
        if self.level is None or self.glows(card, top, reasons):
            return None
        by_sight = [reason for reason in reasons if reason in _BY_SIGHT]
        if not by_sight and (shown := self._note_sum(card, top, right=True, seconds=seconds)):
            return shown
        reason = next((reason for reason in reasons if reason in self.level.reasons), None)
        if reason is None:
            return None if by_sight else reasons[0]
        sum_ = Sum.of_match(reason, card, top) if reason in SUM_REASONS else None
        if not by_sight or reason in by_sight:
            self._note(card, top, sum_.fact if sum_ else match_fact(reason), right=True, seconds=seconds)
        return sum_ or reason

    def missed(self, card: Card, top: Card) -> Sum | None:
        """Note a try with a card that does not match. Returns the sum that explains it best."""
        if self.level is None:
            return None
        if (sum_ := self._note_sum(card, top, right=False)) is None:
            # A match that this table leaves out could never be found, so it cannot be missed either.
            wanted = [reason for reason in self.level.reasons if self._house.allows(reason)]
            sum_ = next(filter(None, (Sum.following(top.number, reason) for reason in wanted)), None)
            if sum_ or (wanted and wanted[0] not in SUM_REASONS):
                self._note(card, top, sum_.fact if sum_ else match_fact(wanted[0]), right=False)
        self._misses.setdefault(top.name, set()).add(card.name)
        return sum_

    def has_missed(self, card: Card, top: Card) -> bool:
        return card.name in self._misses.get(top.name, ())

    def _note_sum(self, card: Card, top: Card, *, right: bool, seconds: float = 0) -> Sum | None:
        """Note and return the sum on the learner's card, or else the one on the top card, if there is one.

        Only an own sum against a numeral needs its result. Two sums can be compared by their factors, and
        the top card's result may stand in the log.
        """
        own, other = sum_on(self._shown(card)), sum_on(top)
        if not (self.level and self.level.table and (sum_ := own or other)):
            return None
        practice = bool(other) or not self._spread
        self._note(card, top, sum_.fact, right=right, seconds=seconds, practice=practice)
        return sum_

    def answered(self, card: Card, fact: str, *, right: bool, seconds: float) -> None:
        """Note the answer to a question that was asked before this card could be played."""
        if (card.name, fact) not in self._asked:
            self._asked.add((card.name, fact))
            self.learner.note(fact, self.today, right=right, seconds=seconds)

    def aided(self, card: Card) -> None:
        """The learner has been shown this card, so playing it proves nothing."""
        self._counted.add(card.name)

    def _note(
        self, card: Card, top: Card, fact: str, *, right: bool, seconds: float = 0, practice: bool = False
    ) -> None:
        if card.name not in self._counted:
            self._counted.add(card.name)
            practice |= top.name in self._misses
            self.learner.note(fact, self.today, right=right, seconds=seconds, practice=practice)


def spreads_numbers(deck: Iterable[Card]) -> bool:
    """Whether no species tells a card's number."""
    numbers = defaultdict[str, set[int]](set)
    for card in deck:
        if card.number:
            numbers[card.species].add(card.number)
    return all(len(each) > 2 for each in numbers.values())
