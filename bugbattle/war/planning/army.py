"""The army that a player is picking: a race, bugs for the budget, and their spots around the artefact."""

from bugbattle.engine.messages import Text, content, msg
from bugbattle.war.analysis import default_army
from bugbattle.war.analysis.targets import Spot, center_for
from bugbattle.war.model.state import Battle, Muster, Recruit, Site
from bugbattle.war.rules.rules import WarRules

_GIVEN = msg("This battle’s rules give you this army. You choose where it stands.")


class ArmyPlan:
    def __init__(self, rules: WarRules, battle: Battle, seat: int) -> None:
        self.rules, self.battle, self.seat = rules, battle, seat
        self.given = rules.setup.army_of(seat)  # the kinds that the player can only place
        self.race = rules.setup.race_of(self.given[0]) if self.given else rules.setup.suggested[seat]
        self.army: list[Recruit] = []
        self._set_aside: dict[int, list[Recruit]] = {}  # by race, so that a look at another loses nothing
        self.use_ready_made()

    @property
    def action(self) -> Muster:
        return Muster(self.race, tuple(self.army))

    @property
    def coins(self) -> int:
        return self.rules.setup.budget_of(self.seat) - sum(
            self.rules.kinds[recruit.kind].price for recruit in self.army
        )

    @property
    def home(self) -> Site:
        return self.battle.sites[self.battle.artefact(self.seat)]

    @property
    def races(self) -> dict[int, Text]:
        """Those on offer, with their names."""
        setup = self.rules.setup
        offered = [self.race] if self.given else setup.races_for(self.seat)
        return {race: content(setup.races[race].name) for race in offered}

    @property
    def roster(self) -> list[int]:
        return [*dict.fromkeys(self.given or self.rules.setup.roster(self.race))]

    @property
    def about(self) -> Text:
        return _GIVEN if self.given else content(self.rules.setup.races[self.race].motto)

    @property
    def purse(self) -> Text:
        return msg("{coins} of {budget} left", coins=self.coins, budget=self.rules.setup.budget_of(self.seat))

    def count(self, kind: int) -> int:
        return sum(recruit.kind == kind for recruit in self.army)

    def choose_race(self, race: int) -> None:
        """It comes with the army that it was left with, and at first with its ready-made one."""
        self._set_aside[self.race], self.race = self.army, race
        if race in self._set_aside:
            self.army = self._set_aside[race]
        else:
            self.use_ready_made()

    def use_ready_made(self) -> None:
        self.army = list(default_army.ready_made(self.rules, self.battle, self.seat, self.race).army)

    def use_usual_places(self) -> None:
        if kinds := [recruit.kind for recruit in self.army]:
            self.army = list(default_army.placed_army(self.rules, self.battle, self.seat, kinds).army)

    def add(self, kind: int) -> None:
        self.army.append(default_army.free_spot(self.rules, self.battle, self.seat, kind, self.army))

    def remove(self, kind: int) -> None:
        del self.army[max(index for index, recruit in enumerate(self.army) if recruit.kind == kind)]

    def add_refusal(self, kind: int) -> Text | None:
        bug, price = content(self.rules.kinds[kind].name), self.rules.kinds[kind].price
        too_dear = msg(
            "The {bug} costs {price}, and you have {coins} left.", bug=bug, price=price, coins=self.coins
        )
        return too_dear if price > self.coins else None

    def remove_refusal(self, kind: int) -> Text | None:
        bug = content(self.rules.kinds[kind].name)
        return None if self.count(kind) else msg("You have no {bug} to give back.", bug=bug)

    def place(self, index: int, at: Spot) -> Text | None:
        """Returns the refusal, if there is one."""
        kind = self.army[index].kind
        x, y = center_for(self.rules.terrain(kind), at)
        level = self.rules.terrain(kind).stands(x, y)
        recruit = Recruit(kind, x, y, level or 0)
        if reason := self.rules.referee.recruit_refusal(self.battle, self.seat, recruit):
            return reason
        if level is None:
            return msg("A bug cannot stand on unstable ground.")
        self.army[index] = recruit
        return None
