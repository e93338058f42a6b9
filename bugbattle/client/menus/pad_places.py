"""The seats that gamepads have taken on the setup screen."""

from collections.abc import Mapping, Sequence

from bugbattle.client.kit.pads.gamepads import Gamepad, Gamepads
from bugbattle.session.table.seats import ME, OPEN, SeatRequest


class PadPlaces:
    def __init__(self, pads: Gamepads, people: Mapping[int, str], opener: Gamepad | None) -> None:
        """Pads keep the people that they had. The one that opened the screen has a seat in any case."""
        self._pads = pads
        self._seats = {pad: seat for seat, name in people.items() if (pad := pads.of(name))}
        self._by_mouse: set[int] = set()  # the seats that pads have to leave alone
        if opener and opener not in self._seats and (free := [s for s in people if not self.pad_at(s)]):
            self.sit(opener, free[0])

    def seat_of(self, pad: Gamepad) -> int | None:
        return self._seats.get(pad)

    def pad_at(self, seat: int) -> Gamepad | None:
        return next((pad for pad in self._pads if self._seats.get(pad) == seat), None)

    @property
    def someone_stands(self) -> bool:
        return any(pad not in self._seats for pad in self._pads)

    def next_free(self, seats: Sequence[SeatRequest]) -> int:
        """A person's seat that has no pad, or else a bot's, or else a new one."""
        free = [at for at in range(len(seats)) if not (self.pad_at(at) or at in self._by_mouse)]
        people = (at for at in free if seats[at].player == ME)
        bots = (at for at in free if seats[at].player not in (ME, OPEN))
        return next(people, next(bots, len(seats)))

    def sit(self, pad: Gamepad, seat: int) -> None:
        self._seats[pad] = seat

    def clear(self, seat: int) -> None:
        self._seats = {pad: at for pad, at in self._seats.items() if at != seat}
        self._by_mouse.discard(seat)

    def give_to_mouse(self, seat: int) -> None:
        self.clear(seat)
        self._by_mouse = {seat}

    def reseat(self, origins: Sequence[int | None]) -> None:
        """`origins` has each new seat's old index."""
        self._seats = {pad: origins.index(seat) for pad, seat in self._seats.items() if seat in origins}
        self._by_mouse = {origins.index(seat) for seat in self._by_mouse if seat in origins}

    def hand_out(self, people: Mapping[int, str]) -> None:
        """Tell each pad its player, for the match."""
        for pad in self._pads:
            pad.player = people.get(self._seats[pad]) if pad in self._seats else None
