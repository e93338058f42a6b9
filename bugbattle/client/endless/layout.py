"""Where things are on the endless chain's table, for a window's size."""

import functools
from typing import NamedTuple

from bugbattle.client.cards.faces import ASPECT
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.box import Box

_LARGEST = (1480, 880)  # on a larger window the table stays together in the middle
_WIDEST_CARD = 136
_CARD_GAP = 18  # room for the arrow between two cards


class Layout(NamedTuple):
    round: Box
    matches: Box
    team: Box
    tools: Box
    middle: Box  # holds the tally and the lane, or between rounds the offers
    tally: Box
    lane: Box
    hand: Box
    actions: Box

    def places(self, chain_size: int) -> list[CardPose]:
        """Of the lead card, and then of each card of the chain."""
        cells = self.lane.columns(chain_size + 1)
        width = min(_WIDEST_CARD, cells[0].w - _CARD_GAP) // 4 * 4
        return [CardPose((cell.center[0], cell.y + _WIDEST_CARD * ASPECT / 2), width) for cell in cells]

    def caption(self, chain_size: int, place: int) -> Box:
        return self.lane.columns(chain_size + 1)[place].cut_bottom(56)[0].inset(3, 0)

    @property
    def pile(self) -> CardPose:
        """New cards come from here, and swapped ones go here."""
        return CardPose(self.actions.center, 40)


@functools.lru_cache(maxsize=4)
def lay_out(window: Box) -> Layout:
    inside = window.place(*map(min, (window.w, window.h), _LARGEST)).inset(20, 16)
    near, far = inside.cut_bottom(226, gap=22)
    actions, hand = near.cut_right(164, gap=12)
    side, main = far.cut_left(236, gap=18)
    round_, matches = side.cut_top(204, gap=12)
    top, middle = main.cut_top(112, gap=14)
    tools, team = top.cut_right(3 * 52 + 2 * 8, gap=14)
    tally, lane = middle.place(middle.w, 386).cut_top(84, gap=38)
    return Layout(
        round_, matches, team, tools.cut_top(52)[0], middle, tally.place(620, tally.h), lane, hand, actions
    )
