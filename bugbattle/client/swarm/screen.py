"""Swarm's screen: the near player's hand, and how a card gets from there to a pile."""

import math
from functools import partial

from msgspec.structs import replace

from bugbattle.cards.deck import Card
from bugbattle.cards.sums import Sum
from bugbattle.cards.wording import equation
from bugbattle.client.cards import faces
from bugbattle.client.cards.coaching.explanation import draw_sum
from bugbattle.client.cards.coaching.tutor import SeatTutor
from bugbattle.client.cards.result import HonorsResult
from bugbattle.client.cards.speech import card_label, in_turn
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import PILES, Digit, Input, InputAction, key_name
from bugbattle.client.kit.theme import CREAM, GLOW, INK, QUIET, SUN, Weight
from bugbattle.client.kit.tips import SILENT
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import MatchScreen, Script
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.swarm.board import SwarmBoard
from bugbattle.client.swarm.layout import SwarmLayout
from bugbattle.client.swarm.rulebook import swarm_rulebook
from bugbattle.client.swarm.scene import Cheer, SwarmScene
from bugbattle.engine.codec import digest
from bugbattle.engine.messages import Message, Text, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.update_feed import Update
from bugbattle.swarm.honors import honors
from bugbattle.swarm.model import Action, Play, View
from bugbattle.swarm.rules import SwarmRules

# All in seconds.
_REPLAY_STEP = 0.45
_HELP_AFTER = 7.0  # without a play, until a card that fits is pointed out
_GO = 0.7

_RISE = 26
_DROP_MARGIN = 60

_HOW_TO_THROW = msg("Pick a card, then a pile that it matches. Or drag it there.")
_JUMPING = msg("Your next card goes on any pile!")


class SwarmTable(MatchScreen[View, Action]):
    music = "swarm"

    def __init__(
        self, window: Window, session: Session, overlay: "Overlay[SwarmTable] | None" = None
    ) -> None:
        super().__init__(window, session, overlay)
        self.scene = SwarmScene(window, self.rules, self.latest, self.near)
        self.selected: int | None = None  # the slot of the card that a click on a pile will throw
        self._count = 0  # the countdown's latest number
        self._go_until = 0.0
        self._time: float | None = None  # that the finished round took
        self._against_the_clock: Message | None = None
        self._best_time_key = digest(self.rules.setup)
        self.tutor = SeatTutor(self, self.near, self.rules.matcher, self.rules.setup.house)
        self.guided = self.tutor.guided
        self.overlay.set_up(self.tutor)
        if self.tutor.is_learning:
            self.scene.explained_by = self.tutor.coach.understood_rules
        self._missed_sum: Sum | None = None  # shown until the learner's next throw

    @property
    def rules(self) -> SwarmRules:
        assert isinstance(self.latest.rules, SwarmRules)
        return self.latest.rules

    @property
    def near(self) -> int | None:
        """The seat whose hand is shown."""
        return next(iter(self.people), None)

    @property
    def _elapsed_time(self) -> float:
        """Negative during the countdown."""
        live = self.session.live
        return self._time or (live.elapsed if live and not self.latest.result else 0)

    @property
    def narration(self) -> Text:
        return self.overlay.narration(self._own_narration())

    def _own_narration(self) -> Text:
        """Only what holds for a while, since the piles change faster than a sentence is said."""
        scene = self.scene
        if self.near is None or self.latest.result:
            return ""
        racer = scene.view.table.racers[self.near]
        if scene.last_miss:
            return in_turn(scene.last_miss, equation(self._missed_sum) if self._missed_sum else "")
        if pause := scene.pauses.get(self.near):
            return pause.why
        if racer.jumping:
            return _JUMPING
        return "" if racer.last_play else in_turn(_HOW_TO_THROW, self.tutor.advice)

    # Time and updates

    def perform(self, update: Update[View]) -> Script:
        self.scene.near = self.near
        self.tutor.follow(update.match)
        self.scene.show(update, animated=not self.unseen)
        if update.afresh:
            self.selected = self._time = self._against_the_clock = self._missed_sum = None
        elif update.result and not self.unseen:
            self._finish(update.result)
            yield 1.8
        elif self.overlay.watching:
            yield _REPLAY_STEP

    def _finish(self, result: Result) -> None:
        live, self.selected = self.session.live, None
        out = [seat for seat in result.winners if not result.scores[seat]]
        words = msg("{name} has finished!", name=self.name_of(out[0])) if out else msg("No more plays!")
        self.scene.cheer = Cheer(words, self.scene.now)
        self.window.sounds.play("out")
        if live and live.from_the_start and out and self.rules.seats == 1 and self.near is not None:
            self._time = round(live.elapsed, 1)
            times, key = self.tutor.profile.best_times, self._best_time_key
            best, time = times.get(key, math.inf), clock_text(self._time)
            self._against_the_clock = (
                msg("Out of cards in {time}. That is your best time!", time=time)
                if self._time < best
                else msg("Out of cards in {time}. Your best is {best}.", time=time, best=clock_text(best))
            )
            times[key] = min(best, self._time)
            self.window.profiles.save()

    def update_match(self, seconds: float) -> None:
        scene, live = self.scene, self.session.live
        if self.paused and live:
            live.count_down_again()
            scene.notes.clear()
        if not self.paused:
            if live:
                live.advance(seconds)
            if scene.moving or (live and not self.latest.result):
                self.redraw()
            scene.advance(0 if self._count and scene.pauses else seconds)  # a pause waits for the countdown
        super().update_match(seconds)
        if self.session.settled:
            scene.give_up_unanswered()
        if scene.bounced_slot is not None:
            self.selected, scene.bounced_slot = (
                scene.bounced_slot if self.selected is None else self.selected,
                None,
            )
        if helped := self.pointed_out:
            self.tutor.coach.aided(self.rules.cards[helped.card])
        count = math.ceil(live.countdown_left) if live and not self.latest.result else 0
        if count != self._count and not self.paused:
            self._count, self._go_until, scene.last_own_play = count, scene.now + _GO, scene.now
            self.window.sounds.play("tick" if count else "go")

    def clear_log(self) -> None:
        """Swarm keeps none."""

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem(msg("Rules"), "help", self._show_rules)]

    def result_screen(self, result: Result) -> Screen:
        result = replace(result, why=self._against_the_clock or result.why)
        headline = msg("All cards played!") if self._against_the_clock else ""
        return HonorsResult(
            self.window, self.session, result, honors(self.session.updates.past_events()), headline
        )

    def _show_rules(self) -> None:
        self.window.push(swarm_rulebook(self.window, self.rules.setup))

    # Playing

    def _play_to(self, pile: int, slot: int) -> Play:
        return self.rules.aim(self.scene.view, slot, pile, self.scene.seen_on(pile))

    def _refusal(self, pile: int, slot: int | None) -> Text | None:
        live = self.session.live
        if self.latest.result:
            return msg("The round is over.")
        if self.near is None:
            return msg("You are watching this match.")
        if live and live.pause_left(self.near):
            return msg("Wait for “Go!”") if self._count else msg("Wait until your pause is over.")
        if slot is None:
            return self.overlay.refusal(None, msg("First pick one of your cards."))
        return self.overlay.refusal(self._play_to(pile, slot), None)

    def _throw(self, pile: int, slot: int, source: CardPose | None = None) -> None:
        assert self.near is not None
        play = self._play_to(pile, slot)
        if self.act(self.near, play):
            self._note_try(play)
            self.scene.throw(play, source)
            self.selected = None

    def _note_try(self, play: Play) -> None:
        """A card that came too late counts for nothing."""
        view, coach = self.scene.view, self.tutor.coach
        card, top = self.rules.cards[play.card], self.rules.cards[view.table.piles[play.pile].top]
        self._missed_sum = None
        if not self.tutor.is_learning or play.on != top.name:
            return
        if fit := next((fit for fit in view.fits if fit.play == play), None):
            coach.found(card, top, fit.reasons, self.scene.now - self.scene.last_own_play)
        else:
            self._missed_sum = coach.missed(card, top)
        self.tutor.save()

    def _drop(self, slot: int, layout: SwarmLayout, at: Point) -> None:
        """A card that is let go of away from the piles stays picked."""
        self.selected = slot
        near = [index for index, pose in enumerate(layout.piles) if pose.box.inset(-_DROP_MARGIN).holds(at)]
        if not near:
            return
        pile = min(near, key=lambda index: abs(layout.piles[index].center[0] - at[0]))
        if self._refusal(pile, slot):
            self.controls.refuse(pile_id(pile))
        else:
            self._throw(pile, slot, CardPose(at, layout.slots[slot].width))

    @property
    def pointed_out(self) -> Play | None:
        """A lesson's next card, or help for a player who has found nothing for a while."""
        if wanted := self.overlay.hint():
            return wanted if isinstance(wanted, Play) else None
        scene = self.scene
        patience = _HELP_AFTER * (3 if self.tutor.is_learning else 1)
        stuck = scene.now - scene.last_own_play > patience and not self.overlay.watching
        return (
            scene.view.fits[0].play
            if stuck and scene.view.fits and self.tutor.profile.learning.highlights
            else None
        )

    @property
    def _lit_slots(self) -> set[int]:
        """Of a learner's cards that fit by a match of an earlier level."""
        coach, cards = self.tutor.coach, self.rules.cards
        fits = self.scene.view.fits if self.tutor.is_learning and not self._count else ()
        return {
            fit.play.slot
            for fit in fits
            if coach.glows(cards[fit.play.card], cards[fit.play.on], fit.reasons)
        }

    # Drawing

    def draw_match(self, ui: Ui) -> None:
        board = SwarmBoard(ui, self.scene, self.looks, still=self.window.settings.reduced_motion)
        layout, pointed_out = board.layout, self.pointed_out
        board.draw_table(
            self.decor.back,
            face_down=bool(self._count or (self.paused and self.session.live and not self.latest.result)),
        )
        self.overlay.draw_marks(ui)
        if self.near is not None:
            self._add_piles(ui, layout, pointed_out)
        rules, menu = layout.tools.columns(2, 10)
        ui.icon_button(msg("Rules"), "help", rules, self._show_rules, hotkey=Input.HELP)
        ui.icon_button(msg("Menu"), "menu", menu, self.open_menu)
        if self.rules.seats == 1 and self.session.live and self.session.live.from_the_start:
            self._draw_clock(ui, layout.clock)
        if self.overlay.has_panel:
            self.overlay.draw_panel(ui, layout.side)
        ui.floating = True
        if self._missed_sum and not self.latest.result:
            ui.panel(layout.missed_sum)
            draw_sum(ui, layout.missed_sum.inset(7).moved(0, -2), self._missed_sum)
        board.draw_effects()  # under the hand, which nothing may hide
        ui.floating = False
        held = {slot: self.rules.cards[name] for slot, name in enumerate(self.scene.view.hand) if name}
        shown = self.tutor.coach.faces(list(held.values()))
        lit = {pointed_out.slot} if pointed_out else self._lit_slots
        for slot, card in zip(held, shown, strict=True):
            self._draw_card(ui, layout, slot, card, glowing=slot in lit)
        ui.floating = True
        self._draw_advice(ui, layout)
        self.draw_problem(ui)

    def _add_piles(self, ui: Ui, layout: SwarmLayout, pointed_out: Play | None) -> None:
        for index, (target, pose) in enumerate(zip(layout.targets, layout.piles, strict=True)):
            throw = partial(self._throw, index, self.selected or 0)
            refusal = self._refusal(index, self.selected)
            control = Control(
                pile_id(index), target, throw, refusal, SILENT, PILES[index], coverable=True, sound=None
            )
            top = self.rules.cards[self.scene.piles[index].cards[-1]]
            control.label = "" if self._count else card_label(top)
            aimed_at = ui.add(control) and self.selected is not None
            if aimed_at or (pointed_out and pointed_out.pile == index):
                ui.rounded(pose.box.inset(-5), None, 18, GLOW if aimed_at else SUN, 6)
            ui.focus_ring(control, 14, pose.box.inset(-4))
            _draw_key(ui, PILES[index], (pose.box.x - 26, pose.box.bottom - 16))

    def _draw_card(self, ui: Ui, layout: SwarmLayout, slot: int, card: Card, *, glowing: bool) -> None:
        pose, away = layout.slots[slot], self.scene.away(slot)
        if away and away.verdict is None:
            ui.rounded(pose.box, None, 12, CREAM, 2)
            return
        box = layout.hand.columns(len(layout.slots))[slot]
        control = Control(
            card_id(slot), box, partial(setattr, self, "selected", slot), hotkey=Digit(slot + 1)
        )
        control.drop, control.default = partial(self._drop, slot, layout), slot == self.selected
        control.label = card_label(card)
        active, selected = ui.add(control), slot == self.selected
        ui.keep_clear(box)
        rise = ui.tween(control.id, _RISE if selected else _RISE / 3 * active)
        center = (
            ui.controls.pointer
            if active and ui.controls.dragging
            else (pose.center[0], pose.center[1] - rise)
        )
        pause = self.scene.pauses.get(self.scene.near or 0)
        if not away:
            light: faces.Light = "glow" if selected or glowing else "dim" if pause else "plain"
            face = faces.face(card, ui.px(pose.width), dots=self.tutor.coach.counts_dots)
            ui.stamp(faces.lying(face, 0, light), center)
        shown = pose._replace(center=center).box
        if pause and pause.frozen:
            ui.stamp(
                art.stretched("scene/ice", (ui.px(shown.w * 1.1), ui.px(shown.h * 1.18))), shown.at(0.5, 0.55)
            )
        ui.focus_ring(control, 13, shown)
        _draw_key(ui, Digit(slot + 1), (pose.center[0], layout.hand.bottom - 13))

    def _draw_advice(self, ui: Ui, layout: SwarmLayout) -> None:
        scene, at = self.scene, layout.hand.at(0.5, -0.01)
        if self._count and not self.paused:
            ui.title(str(self._count), (layout.ribbon[0], layout.piles[0].center[1]), 200, SUN)
        elif scene.now < self._go_until and not self._count:
            ui.title(msg("Go!"), layout.ribbon, 96, SUN)
        if self.near is None or self.latest.result or self.overlay.has_panel or self.overlay.watching:
            return
        if pause := scene.pauses.get(self.near):
            pill = ui.pill(pause.why, at, 18, CREAM, INK, "snow" if pause.frozen else "cross")
            ui.meter(
                Box(pill.x + 16, pill.bottom + 2, pill.w - 32, 8),
                (pause.until - scene.now) / (pause.until - pause.since),
            )
        elif scene.last_miss:
            ui.pill(scene.last_miss, at, 18, CREAM, INK, "cross")
        elif scene.view.table.racers[self.near].jumping:
            ui.pill(_JUMPING, at, 18, SUN, INK, "jump")
        elif not scene.view.table.racers[self.near].last_play:
            ui.pill(_HOW_TO_THROW, at, 18)
        elif not scene.view.fits and scene.now - scene.last_own_play > _HELP_AFTER / 3:
            ui.pill(msg("None of your cards fits now. Watch the piles!"), at, 18)
        elif advice := self.tutor.advice:
            ui.pill(advice, at, 17, CREAM, INK, "search")

    def _draw_clock(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        time, record = box.inset(12, 14).cut_top(64)
        ui.text(clock_text(self._elapsed_time), time, 50, weight=Weight.BLACK, align="center")
        best = self.tutor.profile.best_times.get(self._best_time_key)
        ui.text(
            msg("Best: {time}", time=clock_text(best)) if best else msg("No best time yet"),
            record,
            19,
            QUIET,
            align="center",
        )


def card_id(slot: int) -> str:
    return f"Card {slot + 1}"  # untranslated: an id


def pile_id(pile: int) -> str:
    return f"Pile {pile + 1}"  # untranslated: an id


def clock_text(seconds: float) -> str:
    minutes, tenths = divmod(round(max(0, seconds) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _draw_key(ui: Ui, action: InputAction, center: Point) -> None:
    cap = Box.around(center, 24, 22)
    ui.rounded(cap, INK, 6, CREAM, 1.2)
    ui.text(key_name(action), cap, 14, CREAM, Weight.BLACK, "center")
