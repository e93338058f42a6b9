"""A saved match as a session, so that the screens of live play can show it."""

from pathlib import Path
from typing import Any

from bugbattle.engine import saves
from bugbattle.engine.errors import UserError, os_cause
from bugbattle.engine.matches.timeline import Timeline
from bugbattle.engine.messages import (
    Text,
    msg,
    sentence,
)
from bugbattle.games import GAMES
from bugbattle.session.saving import save_folder
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Order
from bugbattle.session.table.state import TableState
from bugbattle.session.update_feed import Update

ONLY_WATCHING = msg("This is a replay. To make moves of your own, choose “Play on from here”.")


class Replay(Session):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.save = saves.load(path, GAMES)
        self.timeline = Timeline(self.save.match)
        self.playing = True
        people = (seat for seat, player in enumerate(self.save.players) if not player.bot)
        self.viewpoint = next(people, None)  # the seat whose secrets are shown; none for a spectator
        self.table = TableState.of_match(self.timeline.match, self.save.players)
        self.seek(self.timeline.first)
        if self.save.damage:
            self.notify(sentence(self.save.damage))
        if not self.save.replayable:
            self.notify(
                msg("The rules have been corrected since this match was played, so only its end is shown.")
            )

    @property
    def my_seats(self) -> tuple[int, ...]:
        return () if self.viewpoint is None else (self.viewpoint,)

    @property
    def at_end(self) -> bool:
        return self.timeline.position == self.timeline.last

    def next_update(self) -> Update[Any] | None:
        if self.playing and self.settled:
            self.playing = not self.at_end
            self.step()
        return self.updates.take()

    def step(self) -> None:
        """Publish the next entry, if there is one."""
        if not self.at_end:
            events = self.timeline.step()
            self.updates.publish(self.timeline.match.log[-1].seat, events)

    def seek(self, position: int) -> None:
        """Replace the waiting updates by a few that lead up to this position."""
        self.updates.seek(self.timeline, self.timeline.within(position))

    def play_on(self) -> Session:
        """A live match from the present position, in a save of its own."""
        try:
            save_folder.folder().mkdir(parents=True, exist_ok=True)
            path = save_folder.new_path(self.game.name)
            saves.branch(self.save, self.timeline.match, path)
        except OSError as error:
            raise UserError(
                msg("cannot save to {folder}: {cause}", folder=save_folder.folder(), cause=os_cause(error))
            ) from None
        save_folder.note_played(path)
        return Session.resume(path)

    def order_refusal(self, order: Order) -> Text:
        return ONLY_WATCHING

    def undo_refusal(self) -> Text:
        return ONLY_WATCHING
