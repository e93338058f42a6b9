"""What the battlefield says: the log, the forecasts, and what a click will do."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from bugbattle.client.common.seating import counted
from bugbattle.client.kit.tips import Tip
from bugbattle.engine.game import Event
from bugbattle.war.analysis.preview import Outcome, Preview
from bugbattle.war.model import events
from bugbattle.war.model.state import Attack, Battle, Bug, Site
from bugbattle.war.rules.rules import WarRules

_CUTS = {
    "edge": "It stops at the table’s edge.",
    "unstable": "It cannot stop on unstable ground, so it stops before it.",
    "fall": "It falls, which ends its move.",
}
_GOES = {"crawl": "crawls", "jump": "jumps", "fly": "flies", "fall": "falls"}


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def site_name(site: Site) -> str:
    return "artefact" if site.is_artefact else "place for a base" if site.owner is None else "base"


class BattleText:
    def __init__(self, rules: WarRules, name_of: Callable[[int], str]) -> None:
        self.rules, self.name_of = rules, name_of

    def bugs(self, bugs: Sequence[Bug], you: int | None = None) -> str:
        """Such as: your ant and Dot’s 2 fleas."""
        armies: dict[int, Counter[str]] = {}
        for bug in bugs:
            armies.setdefault(bug.owner, Counter())[self.rules.kinds[bug.kind].name] += 1
        parts = [
            f"{self.whose(owner, you)} {listed([_counted(count, name) for name, count in army.items()])}"
            for owner, army in armies.items()
        ]
        return listed(parts) if all(len(army) == 1 for army in armies.values()) else "; ".join(parts)

    def whose(self, seat: int, you: int | None = None) -> str:
        return "your" if seat == you else f"{self.name_of(seat)}’s"

    def entry(self, battle: Battle, event: Event) -> tuple[int, str] | None:
        """A line of the log and its seat, given the battle just before the event."""
        mover = battle.turn.seat
        match event:
            case events.Mustered(seat, race):
                return seat, f"{self.name_of(seat)} leads the {self.rules.setup.races[race].name}."
            case events.Threw(seat, dice):
                return seat, f"{self.name_of(seat)} throws {sum(dice) or 'nothing, and passes'}."
            case events.Produced(_, earned):
                return mover, f"A base earns {counted(earned, 'coin')}."
            case events.Bought(bug):
                return mover, f"A new {self.rules.kinds[bug.kind].name} hatches."
            case events.Moved(since=0, route=route):
                how = listed([*dict.fromkeys(_GOES[leg.mode] for leg in route)]) or "stays where it is"
                return mover, f"The {self.rules.kinds[battle.bug(event.bug).kind].name} {how}."
            case events.Engaged(bug, by):
                name = self.rules.kinds[battle.bug(bug).kind].name
                return (
                    by,
                    f"The {name} attacks." if by == mover else f"{self.name_of(by)} intercepts the {name}.",
                )
            case events.Fought(_, dead):
                lost = self.bugs([battle.bug(bug) for bug in dead])
                return mover, f"Lost in the fight: {lost}." if dead else "Everyone survives the fight."
            case events.Seized(index, seat, former):
                site = site_name(battle.sites[index])
                deed = "builds a base" if former is None else f"seizes {self.whose(former)} {site}"
                return seat, f"{self.name_of(seat)} {deed}."
            case events.Defeated(seat, by):
                return seat, f"{self.name_of(seat)} {'resigns' if by is None else 'is out'}."
        return None

    def fight(self, outcome: Outcome, you: int) -> str:
        killed = self.bugs([bug for bug in outcome.dead if bug.owner != you], you)
        lost = self.bugs([bug for bug in outcome.dead if bug.owner == you], you)
        if killed and lost:
            return f"You kill {killed}, and lose {lost}."
        if killed or lost:
            return f"You kill {killed}, and lose nobody." if killed else f"You lose {lost}, and kill nobody."
        return "Nobody dies."

    def tip(self, battle: Battle, bug: Bug, preview: Preview) -> Tip:
        """What clicking would do."""
        you, outcome, mobility = bug.owner, preview.outcome, self.rules.mobilities[bug.kind]
        steps = f"{preview.now.cost / self.rules.setup.step:.1f} of {self.rules.kinds[bug.kind].move} steps"
        lines = [self._shortfall(preview, mobility.reach)] if not outcome.fighting else []
        for risk in preview.risks[:2]:
            fight = self.fight(risk.outcome, you)
            lines.append(
                f"{_sentence(self.bugs(risk.enemies))} can intercept: then {fight[0].lower()}{fight[1:]}"
            )
        if outcome.fighting:
            others = len(battle.turn.engaged)
            counting = f" That counts your {counted(others, 'bug')} already engaged." if others else ""
            lines.append(self.fight(outcome, you) + counting)
        lines += [self._taking(site) for site in outcome.taken]
        if preview.guards and not outcome.taken:
            lines.append(f"It will guard your {site_name(preview.guards)}.")
        title = (
            "Attack!"
            if isinstance(preview.action, Attack)
            else f"Attack: {steps}"
            if outcome.fighting
            else steps
        )
        # A check for a clean kill, a cross for a plain loss, and no mark for a trade.
        ours = {dead.owner == you for dead in outcome.dead}
        verdict = not ours.pop() if outcome.fighting and len(ours) == 1 else None
        return Tip("\n".join(filter(None, lines)), title, verdict)

    def site_tip(self, site: Site, guards: Sequence[Bug]) -> Tip:
        if site.owner is None:
            earns = f"It earns {counted(site.tier, 'coin')} each time it takes part."
            return Tip(f"End a move touching it to build a base, free. {earns}", "Place for a base")
        defence = sum(self.rules.kinds[guard.kind].defence for guard in guards)
        watch = f"{counted(len(guards), 'guard')}, {defence} defence in all." if guards else "Unguarded."
        about = f"Earns {site.tier}, has saved {site.money}."
        about = "If an enemy seizes it, its owner is out." if site.is_artefact else about
        return Tip(f"{about}\n{watch}", f"{self.whose(site.owner)} {site_name(site)}")

    def _shortfall(self, preview: Preview, reach: int) -> str:
        now, stop = preview.now, preview.stop
        if stop.foot is not None and now.cut:
            return f"It clings to the wall, {stop.level - stop.foot} mm up."
        if now.cut == "wall" or math.isinf(preview.route.cost):
            return "This bug cannot get there: something is too high or too deep for it."
        if now.cut == "reach" and preview.route.cost > reach:
            return f"About {math.ceil(preview.route.cost / max(reach, 1))} turns to get there."
        return "Its reach runs out here." if now.cut == "reach" else _CUTS.get(now.cut or "", "")

    def _taking(self, site: Site) -> str:
        if site.owner is None:
            return "It builds a base at the end of the turn."
        return f"It seizes {self.whose(site.owner)} {site_name(site)}{'!' if site.is_artefact else '.'}"


def _counted(count: int, name: str) -> str:
    plural = f"{name[:-1]}ies" if name.endswith("ly") else f"{name}es" if name.endswith("s") else f"{name}s"
    return name if count == 1 else f"{count} {plural}"


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
