"""What every game's controller is given, and the parts that their views share."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import rows
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import COLOR_NAMES, equation, species_label, written
from bugbattle.engine.game import SEAT_COLORS, View
from bugbattle.engine.letters import letters
from bugbattle.engine.messages import Text, capitalized
from bugbattle.engine.palette import TINTS
from bugbattle.phones.files import Files
from bugbattle.profiles.players import Profile
from bugbattle.session.session import Session
from bugbattle.session.table.seats import Seat, bugs_of
from bugbattle.session.update_feed import Update

Json = dict[str, Any]  # with `Text` in it, which is worded when it is sent
_MOST_DOTS = 10


class PhoneSeat(NamedTuple):
    session: Session
    seat: int
    profile: Profile  # of the player with this name at the serving computer, or an empty one
    save: Callable[[], None]
    files: Files
    tell: Callable[[Text, str], None]  # a passing notice, and its mood: "good", "bad" or ""

    def act(self, action: Any) -> bool:
        """If the action is refused, the player is told why."""
        if refusal := self.session.act(self.seat, action):
            self.tell(refusal, "bad")
        return refusal is None


class Controller(Generic[View]):
    """One phone's part in one match. It reads only updates, so it cannot show what its seat may not know."""

    moves: Any  # the union of the structs that `handle` takes

    def __init__(self, own: PhoneSeat, first: Update[View]) -> None:
        self.own, self.latest = own, first

    @property
    def view(self) -> View:
        return self.latest.views[self.own.seat]

    def follow(self, update: Update[View]) -> None:
        """Its events may be those of several entries."""
        self.latest = update

    def handle(self, move: Any) -> None:
        raise NotImplementedError

    def work(self) -> bool:
        """Called in each of the room's ticks, for what needs no tap. Returns whether there is more to do."""
        return False

    def show(self) -> Json:
        raise NotImplementedError


def looks(seats: Sequence[Seat], files: Files) -> list[Json]:
    """By seat."""
    return [
        {
            "name": seat.shown_name,
            "color": color,
            "picture": files.picture_of(species, color),
        }
        for seat, species, color in zip(seats, bugs_of(seats), SEAT_COLORS, strict=False)
    ]


def button(label: Text, icon: str, move: Json, refusal: Text | None = None, *, primary: bool = False) -> Json:
    return {
        "label": label,
        "icon": icon,
        "move": move,
        "refusal": refusal,
        "primary": primary and not refusal,
    }


def color_tag(color: str, label: Text | None = None) -> Json:
    return {"color": color, "label": label or capitalized(COLOR_NAMES[color]), "symbol": TINTS[color].symbol}


def face(card: Card, files: Files, *, dots: bool = False) -> Json:
    """No more than is printed on it, so a sum comes without its result."""
    first, *middle, last = letters(species_label(card)) + [""] * (len(letters(card.species)) < 2)
    return {
        "color": card.color,
        "colorName": COLOR_NAMES[card.color],
        "symbol": TINTS[card.color].symbol,
        "picture": files.picture_of(card.drawing, card.color),
        "name": [first, "".join(middle), last],
        "number": written(card) if card.number else "",
        "isSum": bool(card.sum),
        "dots": card.number if dots and card.number and card.number <= _MOST_DOTS and not card.sum else 0,
        "power": card.power,
        "strength": card.strength,
    }


def rows_of_bugs(sum_: Sum | None) -> Json | None:
    return sum_ and {
        "equation": equation(sum_),
        "rows": rows.rows_for(sum_),
        "staying": rows.staying(sum_),
        "caption": rows.caption(sum_),
    }
