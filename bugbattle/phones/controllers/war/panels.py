"""What a phone is sent in a battle. Places are on its pad, so it learns nothing of the map."""

from bugbattle.engine.game import SEAT_COLORS
from bugbattle.engine.messages import Text, all_of, capitalized, content, msg, msg_in, plural
from bugbattle.phones.controllers.base import Json, PhoneSeat, button, looks
from bugbattle.phones.controllers.war.pad import Mark, muster_pad
from bugbattle.phones.controllers.war.steering import NO_AIM, Steering
from bugbattle.phones.files import art_path
from bugbattle.session.update_feed import Update
from bugbattle.war.analysis.sides import allies_left
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.model.races import DEFAULT_ART, Kind
from bugbattle.war.model.state import Action, Bug, EndTurn, Produce, Resign, Site, View
from bugbattle.war.planning.army import ArmyPlan
from bugbattle.war.planning.shop import EARNS_FIRST, offers
from bugbattle.war.planning.split import Split
from bugbattle.war.rules.moves import in_question
from bugbattle.war.wording import questions
from bugbattle.war.wording.battle import BattleWords, being_out
from bugbattle.war.wording.talents import talents_of

_CLING_STEP = 10  # millimeters
_LABELS = {
    "more": msg("More"),
    "place": msg("Where they stand"),
    "howToPlace": msg("Drag your bugs about inside the dotted ring."),
    "done": msg("Done"),
    "pad": msg("Touch pad"),
}


class Panels:
    def __init__(self, own: PhoneSeat, words: BattleWords, update: Update[View]) -> None:
        self._files, self._seat, self._words, self._update = own.files, own.seat, words, update
        self._seats = own.session.seats
        self._rules, self._battle = words.rules, update.views[own.seat].battle

    def muster(self, army: ArmyPlan) -> Json:
        pad, kinds = muster_pad(army.home), self._rules.kinds
        ready = button(msg("Ready"), "check", self._press("ready"), self._refusal(army.action), primary=True)
        again = button(msg("Back to the usual places"), "undo", {"type": "usual-places"})
        return self._frame("muster", msg("Your army"), [ready]) | {
            "races": [
                _choice(name, race == army.race, type="race", race=race) for race, name in army.races.items()
            ],
            "about": army.about,
            "purse": "" if army.given else army.purse,
            "roster": [
                self._kind(kinds[kind], self._seat)
                | {"count": army.count(kind), "steps": _hiring(army, kind)}
                for kind in army.roster
            ],
            "home": self._site_picture(army.home, army.race),
            "recruits": [
                self._kind(kinds[each.kind], self._seat) | {"at": pad.to_pad(each.x, each.y)}
                for each in army.army
            ],
            "again": again,
            "readyMade": None if army.given else button(msg("Ready-made"), "undo", {"type": "ready-made"}),
        }

    def turn(self, steering: Steering | None, base: int | None) -> Json:
        """Also while the player waits."""
        battle, turn = self._battle, self._battle.turn
        is_mine = not self._refusal(EndTurn())
        bases = [self._base(index, base) for index in battle.bases(self._seat)]
        bugs = [self._own_bug(bug, steering) for bug in battle.army(self._seat)]
        actions = plural(
            "{left} of {n} action left", "{left} of {n} actions left", sum(turn.dice), left=turn.actions_left
        )
        buttons = [self._end_turn(), self._go(steering) if base is None else self._earn(base)]
        return self._frame("turn", self._heading(), buttons if is_mine else []) | {
            "myTurn": battle.round > 0 and turn.seat == self._seat,
            "subject": looks(self._seats, self._files)[turn.seat] if battle.round else None,
            "tiles": bugs + bases if turn.acted and turn.seat == self._seat else bases + bugs,
            "actions": actions if is_mine else "",
            "advice": self._advice(),
            "aim": steering and self._aim(steering),
            "shop": None if base is None else self._shop(base),
        }

    def bump(self) -> Json:
        battle, question = self._battle, questions.bump(self._words, self._battle)
        assert battle.pending
        buttons = [
            button(question.no, "cross", self._press("no")),
            button(question.yes, "sword", self._press("yes"), primary=True),
        ]
        heading = msg("Attack?") if battle.turn.seat == self._seat else msg("Intercept?")
        return self._frame("bump", heading, buttons) | {
            "story": question.text,
            "mover": self._bug(battle.bug(battle.pending.move.bug)),
            "met": [self._bug(bug) for bug in in_question(battle, battle.pending)],
        }

    def share(self, split: Split) -> Json:
        def opponent(bug: Bug, target: Bug) -> Json:
            move = {"type": "allot", "bug": bug.id, "target": target.id}
            steps = [
                button(label, icon, move | {"change": change}, split.refusal(bug, target, change))
                for label, icon, change in (
                    (msg("One point less"), "minus", -1),
                    (msg("One point more"), "plus", 1),
                )
            ]
            facts = {
                "note": split.fate(target),
                "dies": split.kills(target),
                "count": split.points[bug.id, target.id],
            }
            return self._bug(target) | facts | {"steps": steps}

        buttons = [
            button(msg("Best split"), "hint", self._press("best")),
            button(msg("Fight!"), "sword", self._press("fight"), primary=True),
        ]
        return self._frame("share", msg("Your attack"), buttons) | {
            "verdict": split.verdict,
            "fighters": [
                self._bug(bug)
                | {
                    "note": split.left_to_share(bug),
                    "opponents": [opponent(bug, each) for each in split.fight[bug]],
                }
                for bug in split.own
            ],
        }

    # The frame

    def _frame(self, phase: str, heading: Text, buttons: list[Json]) -> Json:
        has_allies = bool(allies_left(self._battle, self._seat))
        question = questions.resigning(self._words.name_of(self._seat), has_allies=has_allies)
        resign = button(question.yes, "flag", self._press("resign"), self._refusal(Resign()))
        return {
            "screen": "war",
            "phase": phase,
            "labels": _LABELS,
            "myTurn": True,
            "heading": heading,
            "buttons": buttons,
            "resign": resign | {"question": question._asdict()},
        }

    def _press(self, name: str) -> Json:
        return {"type": "press", "button": name, "entries": self._update.entries}

    def _refusal(self, action: Action) -> Text | None:
        return self._rules.referee.refusal(self._battle, self._seat, action)

    def _unused_bases(self) -> list[int]:
        return [base for base in self._battle.bases(self._seat) if not self._refusal(Produce(base))]

    def _bug_refusal(self, bug: Bug) -> Text | None:
        return self._rules.referee.bug_refusal(self._battle, self._seat, bug.id)

    def _has_ready_bug(self) -> bool:
        return not all(map(self._bug_refusal, self._battle.army(self._seat)))

    def _heading(self) -> Text:
        if not self._battle.round:
            return msg("Armies are mustering")
        seat = self._battle.turn.seat
        return (
            msg("Your turn!") if seat == self._seat else msg("{name}’s turn", name=self._words.name_of(seat))
        )

    def _advice(self) -> Text:
        battle = self._battle
        if self._seat not in battle.alive:
            return being_out(has_allies=bool(allies_left(battle, self._seat)))
        if self._refusal(EndTurn()):
            names = [self._words.name_of(seat) for seat in self._update.waiting_for if seat != self._seat]
            return msg("Waiting for {names}.", names=all_of(names)) if names else msg("Wait a moment.")
        if self._unused_bases():
            return msg("Bases come first: tap one to earn coins and buy bugs. Then go on to your bugs.")
        if self._has_ready_bug():
            return msg("Tap a bug. The big screen shows where it can go.")
        return (
            msg("Nothing more can act. Press Fight!")
            if battle.turn.engaged
            else msg("Nothing more can act. End your turn.")
        )

    def _end_turn(self) -> Json:
        turn, can_act = self._battle.turn, bool(self._has_ready_bug() or self._unused_bases())
        label, icon = (msg("Fight!"), "sword") if turn.engaged else (msg("End turn"), "check")
        question = questions.unused_actions(turn.actions_left)._asdict() if can_act else None
        return button(label, icon, self._press("end"), primary=not can_act) | {"question": question}

    # Pieces

    def _kind(self, kind: Kind, owner: int) -> Json:
        return {
            "name": capitalized(content(kind.name)),
            "color": SEAT_COLORS[owner],
            "picture": self._files.picture_of(kind.drawn_as, SEAT_COLORS[owner]),
            "reach": kind.move,
            "attack": kind.attack,
            "defence": kind.defence,
            "price": kind.price,
            "talents": [{"icon": talent.icon, "label": talent.label} for talent in talents_of(kind)],
        }

    def _bug(self, bug: Bug) -> Json:
        return self._kind(self._rules.kinds[bug.kind], bug.owner)

    def _own_bug(self, bug: Bug, steering: Steering | None) -> Json:
        turn = self._battle.turn
        return self._bug(bug) | {
            "move": {"type": "bug", "bug": bug.id},
            "refusal": self._bug_refusal(bug),
            "isChosen": steering is not None and steering.bug == bug,
            "done": "sword" if bug.id in turn.engaged else "check" if bug.id in turn.acted else "",
        }

    def _base(self, index: int, chosen: int | None) -> Json:
        site, turn = self._battle.sites[index], self._battle.turn
        is_open = index in turn.bases and not turn.acted
        return {
            "name": capitalized(self._words.site_name(site)),
            "color": SEAT_COLORS[self._seat],
            "picture": self._site_picture(site),
            "coins": site.money,
            "move": {"type": "base", "base": index},
            "refusal": self._refusal(EndTurn() if is_open else Produce(index)),
            "isChosen": index == chosen,
            "done": "check" if index in turn.bases else "",
        }

    def _site_picture(self, site: Site, race: int | None = None) -> str:
        color = "gold" if site.owner is None else SEAT_COLORS[site.owner]
        if site.is_crumb:
            return f"/art/{color}/scene/crumb-{min(site.points, 2)}.svg"
        if site.owner is None:
            return f"/art/{color}/scene/star.svg"
        art = self._rules.setup.races[race or self._battle.races[site.owner] or 0].art
        building = f"base-{site.tier}" if site.tier else "artefact"
        return art_path(f"sites/{art}-{building}", color, f"sites/{DEFAULT_ART}-{building}")

    # A base

    def _shop(self, base: int) -> Json:
        def buy(index: int) -> Json:
            return {"type": "buy", "offer": index, "entries": self._update.entries}

        return {
            "saved": msg("{coins} saved", coins=self._battle.sites[base].money),
            "note": "" if self._refusal(Produce(base)) else EARNS_FIRST,
            "offers": [
                self._kind(offer.kind, self._seat) | {"move": buy(index), "refusal": offer.refusal}
                for index, offer in enumerate(offers(self._rules, self._battle, self._seat, base))
            ],
        }

    def _earn(self, base: int) -> Json:
        label = msg("Earn {coins}", coins=self._battle.sites[base].tier)
        return button(label, "coin", self._press("earn"), self._refusal(Produce(base)), primary=True)

    # A bug

    def _aim(self, steering: Steering) -> Json:
        pad, forecast, bug = steering.pad, steering.forecast, steering.bug
        words = forecast and self._words.move_forecast(self._battle, bug, forecast.preview)
        stay = button(msg_in("a bug does not move", "Stay"), "pause", self._press("stay"))
        no_waypoint = None if steering.waypoints else msg("No waypoint is set.")
        return {
            "key": f"{self._update.entries} {bug.id} {len(steering.waypoints)}",
            "bug": self._bug(bug),
            "knob": steering.cursor and pad.to_pad(*steering.cursor),
            "stop": forecast and pad.to_pad(forecast.preview.stop.x, forecast.preview.stop.y),
            "waypoints": [pad.to_pad(legs[-1].x, legs[-1].y) for legs in steering.waypoints if legs],
            "marks": [self._mark(steering, mark) for mark in steering.marks],
            "forecast": words._asdict() if words else {"title": "", "text": NO_AIM, "verdict": None},
            "modes": [
                _choice(name, mode == steering.mode, type="way", mode=mode)
                for mode, name in steering.modes.items()
            ],
            "cling": _clinging(steering) if steering.mobility.sticky else None,
            "more": [
                button(msg("Waypoint"), "ping", {"type": "waypoint", "change": 1}),
                button(msg("One back"), "undo", {"type": "waypoint", "change": -1}, no_waypoint),
                stay | self._about_bases(),
            ],
        }

    def _mark(self, steering: Steering, mark: Mark) -> Json:
        target = mark.target
        if isinstance(target, Spot):
            look = {"color": "gold", "picture": "/art/ink/icons/flag.svg"}
        elif isinstance(target, Site):
            color = "gold" if target.owner is None else SEAT_COLORS[target.owner]
            look = {"color": color, "picture": self._site_picture(target)}
        else:
            look = {key: self._bug(target)[key] for key in ("color", "picture")}
        return look | {
            "name": mark.label,
            "stars": target.tier if isinstance(target, Site) and target.owner is None else 0,
            "move": {"type": "target", "mark": mark.id},
            "at": steering.pad.to_pad(*mark.at),
            "inReach": steering.in_reach.get(mark.id, False),
            "isChosen": mark == steering.snapped,
        }

    def _go(self, steering: Steering | None) -> Json:
        forecast = steering.forecast if steering else None
        refusal: Text | None = NO_AIM if steering else self._advice()
        if steering and forecast:  # also while a newer one is on its way, or the button would flicker
            refusal = steering.refusal(forecast.preview)
        move = {"type": "go", "forecast": forecast.number if forecast else -1}
        label = msg_in("a bug makes its move", "Go")
        return button(label, "play", move, refusal, primary=True) | self._about_bases()

    def _about_bases(self) -> Json:
        """The question before a bug's action, if that would leave bases unused."""
        if not (bases := self._unused_bases()):
            return {}
        instead = {"type": "base", "base": bases[0]}
        return {"question": questions.unused_bases(len(bases))._asdict() | {"instead": instead}}


def _choice(label: Text, is_chosen: bool, /, **move: object) -> Json:
    return {"label": label, "isChosen": is_chosen, "move": move}


def _hiring(army: ArmyPlan, kind: int) -> list[Json]:
    bug, move = content(army.rules.kinds[kind].name), {"type": "hire", "kind": kind}
    fewer = button(msg("One {bug} fewer", bug=bug), "minus", move | {"change": -1}, army.remove_refusal(kind))
    more = button(msg("One {bug} more", bug=bug), "plus", move | {"change": 1}, army.add_refusal(kind))
    return [] if army.given else [fewer, more]


def _clinging(steering: Steering) -> Json:
    """One step below the lowest level is off."""
    (low, high), level = steering.cling_range, steering.cling
    lower = None if level is None or level - _CLING_STEP <= low else level - _CLING_STEP
    higher = min((low if level is None else level) + _CLING_STEP, high)
    steps = [
        button(msg_in("on a wall", "Lower"), "minus", {"type": "cling", "level": lower}),
        button(msg_in("on a wall", "Higher"), "plus", {"type": "cling", "level": higher}),
    ]
    return {"label": steering.cling_label, "steps": steps}
