"""A table and its link at one moment, for screens to draw without the session's lock."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bugbattle.engine.game import AnyGame
from bugbattle.engine.messages import Text
from bugbattle.session.link import Failure
from bugbattle.session.session import Session
from bugbattle.session.table import permissions
from bugbattle.session.table.orders import Order
from bugbattle.session.table.seats import is_phone
from bugbattle.session.table.state import TableState


@dataclass(frozen=True)
class TableSnapshot:
    """The fields that `Link` has too mean the same here."""

    table: TableState  # a shallow copy: later orders change nothing in it but the inside of its match
    me: str
    seated: bool
    playing: bool
    my_turn: bool
    problem: Text | None
    failure: Failure | None
    lacks_majority: bool
    on_minority_branch: bool
    addresses: tuple[str, ...]
    code: str | None
    grace_left: Mapping[int, float]  # seconds, for each seat whose absent player a match waits for
    turn_left: float | None
    save_path: Path | None

    @classmethod
    def of(cls, session: Session) -> Self:
        with session.lock:
            table, link = session.table, session.link
            playing, waiting_for = table.playing, table.match.waiting_for if table.match else ()
            waits = {seat: link.grace_left(seat) for seat in table.missing if playing}
            return cls(
                table=copy.copy(table),
                me=link.me,
                seated=link.seated and table.game is not None,
                playing=playing,
                my_turn=any(seat in waiting_for for seat in table.seats_of(link.me)),
                problem=link.problem,
                failure=link.failure,
                lacks_majority=link.lacks_majority,
                on_minority_branch=link.on_minority_branch,
                addresses=link.addresses,
                code=link.code,
                grace_left={seat: left for seat, left in waits.items() if left is not None},
                turn_left=link.turn_left(),
                save_path=session.autosave.path,
            )

    @property
    def game(self) -> AnyGame:
        assert self.table.game, "a joiner knows the game only once it is seated"
        return self.table.game

    @property
    def hosting(self) -> bool:
        return self.table.host == self.me

    @property
    def my_seats(self) -> tuple[int, ...]:
        return self.table.seats_of(self.me)

    @property
    def machines_present(self) -> int:
        return sum(self.table.is_present(peer) for peer in self.table.guests if not is_phone(peer))

    def refusal(self, order: Order) -> Text | None:
        """Why we could not give this order at that moment. `Session.order` checks again."""
        return permissions.to_order(self.table, self.me, order)
