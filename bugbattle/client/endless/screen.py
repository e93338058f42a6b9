"""The endless chain's table: it takes the player's moves, saves each, and shows what they did."""

import secrets
from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Surface

from bugbattle.cards.wording import announcement
from bugbattle.client.cards.table.buttons import draw_sort
from bugbattle.client.cards.table.hand import Hand, HandCard
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.common.backgrounds import picnic
from bugbattle.client.common.people.players import look_of, player_name
from bugbattle.client.endless import lane, offers, panels
from bugbattle.client.endless.count import Count
from bugbattle.client.endless.dialogs import Explanation, RunOver
from bugbattle.client.endless.flights import Flights
from bugbattle.client.endless.layout import Layout, lay_out
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.menu import MatchMenu
from bugbattle.client.match.overlay import MenuItem
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.endless import rules
from bugbattle.endless.model import Lay, Move, Pass, Pick, Score, State, Swap, TakeBack
from bugbattle.endless.wording import explain, worth
from bugbattle.engine.messages import Text, msg

_DEAL_SECONDS = 0.05  # between two cards that are drawn
_SOUNDS = {Lay: "play", TakeBack: "draw", Swap: "shuffle", Pick: "gift", Pass: "coin"}


class EndlessTable(Screen):
    music = "cards"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        name = player_name(window)
        profile = window.profiles.value.of(name)
        self._look, self._progress = look_of(name, profile), profile.endless
        self._table_design = profile.table
        self._record = self._progress.best_score  # without the chain that is being counted
        self._explained = self._record > 0
        self._hand = Hand(lambda card, pose: self._play(Lay(card.name), pose))
        self._hand.order = "number"
        self._flights = Flights()
        self._places: dict[str, CardPose] = {}  # of the cards, as last drawn
        self._layout: Layout | None = None
        self.count: Count | None = None
        self.state = self._continued() or self._new_run()

    def _continued(self) -> State | None:
        if not self._progress.has_played:
            return None
        state = self._progress.run.replayed()
        if state is None:
            self.window.toast(
                msg("Your last run cannot be continued, so a new one begins. Your record is kept.")
            )
        return state if state and state.phase != "over" else None

    def _new_run(self) -> State:
        state = self._progress.begin(secrets.randbits(32))
        self.window.profiles.save()
        self.window.sounds.play("shuffle")
        return state

    # Moves

    def _play(self, move: Move, released_at: CardPose | None = None) -> None:
        if why := rules.refusal(self.state, move):
            self.window.toast(why)
            return
        before, self.state = self.state, self._progress.play(self.state, move)
        self.window.profiles.save()
        self.controls.focus(None)
        if isinstance(move, Lay):
            self.window.voice.say(announcement(self.state.cards[move.card]))
            self._places |= {move.card: released_at} if released_at else {}
        if isinstance(move, Score):
            self.count = Count(before, self.window.sounds)
        else:
            self.window.sounds.play(_SOUNDS[type(move)])
            self._show_change(before)

    def _choose(self, move: Move) -> None:
        if isinstance(move, Pick) and self.state.needs_room_for(move.species):
            self.window.push(offers.MakeRoom(self.window, self.state.team, move.species, self._play))
        else:
            self._play(move)

    def _restart(self) -> None:
        self._record, self.state = self._progress.best_score, self._new_run()
        self._deal(self.state.hand)

    def _end_count(self) -> None:
        if not self.count:
            return
        before, self.count = self.count.state, None
        self._show_change(before)
        if self.state.phase == "over":
            result = RunOver(self.window, self.state, self._progress, self._look, self._restart, self.close)
            self.window.pop_up(result)
        elif self.state.phase == "pick":
            self.window.sounds.play("hand-won")
        else:
            self.window.sounds.play("deal")
        self.redraw()

    def _show_change(self, before: State) -> None:
        state = self.state
        if state.lead not in (before.lead, *before.chain):
            self.window.toast(msg("None of your cards could follow, so the lead card has changed."))
        self._deal(card for card in state.hand if card not in (*before.hand, *before.chain))
        if self._layout and self._moving and state.phase == "chain":
            lead = self._layout.places(state.chain_size)[0]
            gone = [(card, lead) for card in before.chain if card not in state.chain]
            gone += [(card, self._layout.pile) for card in before.hand if card not in state.hand]
            for card, away in gone:
                self._flights.launch(card, self._places.get(card, away), away)

    def _deal(self, drawn: Iterable[str]) -> None:
        if self._layout and self._moving:
            for index, card in enumerate(drawn):
                self._flights.launch(card, self._layout.pile, self._layout.pile, (index + 2) * _DEAL_SECONDS)

    @property
    def _moving(self) -> bool:
        return not self.window.reduced_motion

    @property
    def narration(self) -> Text:
        return offers.PROMPT if self.state.phase == "pick" and not self.count else ""

    # Time and keys

    def update(self, seconds: float) -> None:
        if not self._explained and self.on_top:
            self._explain()
        if self._flights:
            self._flights.update(seconds)
            self.redraw()
        if self.count and self.on_top:
            self.count.update(seconds)
            self.redraw()
            if self.count.done:
                self._end_count()

    def handle(self, event: pygame.Event) -> bool:
        """Any key skips the count, and does nothing else."""
        if self.count and event.type == pygame.KEYDOWN:
            self._end_count()
            return True
        return False

    def back(self) -> None:
        items = [
            MenuItem(msg("Rules"), "help", self._explain),
            MenuItem(msg("New run"), "again", self._ask_to_restart),
        ]
        self.window.push(MatchMenu(self.window, msg("Paused"), items, self.close))

    def _explain(self) -> None:
        self._explained = True
        self.window.push(Explanation(self.window))

    def _ask_to_restart(self) -> None:
        answers = Answer(msg("New run"), self._restart), Answer(msg("Keep playing"))
        text = msg("This run ends here. Its score still counts for your record.")
        self.window.push(MessageDialog(self.window, msg("Begin a new run?"), text, answers))

    # Drawing

    def draw(self, ui: Ui) -> None:
        count, layout = self.count, lay_out(ui.box)
        state, step = count.state if count else self.state, count.step if count else None
        self._layout, self._places = layout, {}
        ui.blit(_backdrop(ui.size, ui.scale, self._table_design))
        panels.draw_round(ui, layout.round, state, count.banked if count else 0, self._record)
        panels.draw_matches(ui, layout.matches, state)
        self._draw_hand(ui, layout.hand, state)
        self._draw_actions(ui, layout.actions, state)
        if state.phase == "pick":
            offers.draw_offers(ui, layout.middle, state, self._choose)
        else:
            lane.draw_tally(ui, layout.tally, state, count, moving=self._moving)
            counted = step.place if step else None
            self._places |= lane.draw_lane(
                ui, layout, state, self._flights, counted, lambda card: self._play(TakeBack(card))
            )
        panels.draw_team(ui, layout.team, state.team, step.gain.helper if step else "")
        self._draw_tools(ui, layout.tools)
        self._flights.draw(ui, self._places, state.cards)
        if count:
            lane.draw_step(ui, layout, count, moving=self._moving)
            ui.add(
                Control(
                    "Skip the count",
                    ui.box,
                    self._end_count,
                    default=True,
                    coverable=True,
                    sound=None,
                    label="",
                )
            )

    def _draw_hand(self, ui: Ui, area: Box, state: State) -> None:
        self._hand.default = self._hand.first(state.cards[name] for name in self._playable(state))
        self._hand.draw(ui, area, [self._held(state, name) for name in state.hand])
        self._places |= {state.hand[index]: pose for index, pose in self._hand.poses.items()}

    def _playable(self, state: State) -> list[str]:
        return state.playable if state.phase == "chain" and not self.count else []

    def _held(self, state: State, name: str) -> HandCard:
        card, refusal = state.cards[name], rules.refusal(state, Lay(name))
        if self.count or state.phase != "chain":
            return HandCard(card, None, refusal, arriving=name in self._flights)
        paid = None if refusal else state.scorer.follow(state.top, name)
        tip = Tip(worth(paid), explain(paid.link), True) if paid else None
        return HandCard(card, not refusal, refusal, tip, name in self._flights)

    def _draw_actions(self, ui: Ui, area: Box, state: State) -> None:
        def button(
            label: Text, move: Move, box: Box, icon: str, hotkey: Input, tip: Text | None = None
        ) -> None:
            refusal = rules.refusal(state, move)
            is_next = isinstance(move, Score) and not refusal and not self.count
            ui.button(
                label,
                box,
                partial(self._play, move),
                id=type(move).__name__,
                primary=is_next,
                default=is_next and not state.playable,
                icon=icon,
                refusal=refusal,
                tip=None if refusal else tip,
                hotkey=hotkey,
                repeats=isinstance(move, TakeBack),
            )

        score, rest = area.cut_top(62, gap=10)
        sort, rest = rest.cut_bottom(40, gap=10)
        swap, take_back = rest.rows(2, 10)
        button(msg("Score"), Score(), score, "check", Input.END_TURN)
        swapping = msg("Replace all the cards in your hand. Those in the chain stay.")
        button(msg("Swap ({count})", count=state.swaps), Swap(), swap, "cards", Input.DRAW_CARD, swapping)
        button(msg("Undo"), TakeBack(state.top), take_back, "undo", Input.TAKE_BACK)
        draw_sort(ui, self._hand, sort.inset(-4, 0))

    def _draw_tools(self, ui: Ui, area: Box) -> None:
        rules_, menu = area.columns(3, 8)[1:]
        ui.icon_button(msg("Rules"), "help", rules_, self._explain, hotkey=Input.SHOW_RULES)
        ui.icon_button(msg("Menu"), "menu", menu, self.back, hotkey=Input.START)


@cached_picture(megabytes=1)  # less than one picture, so only the latest is kept
def _backdrop(size: art.Size, scale: float, design: str) -> Surface:
    return picnic(size, scale, design).surface
