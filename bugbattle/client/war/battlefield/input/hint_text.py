"""A hint's sentence: what to do, and why."""

from collections.abc import Sequence

from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.engine.messages import Text, content, msg, plural
from bugbattle.war.analysis.threats import raiders
from bugbattle.war.bots import reasons
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Bug, Site, Stop
from bugbattle.war.rules.moves import in_question
from bugbattle.war.wording import goal_words


class HintText:
    """Words each kind of action for one seat in one position."""

    def __init__(self, text: BattleText, battle: Battle, seat: int) -> None:
        self._text, self._rules, self._battle, self._seat = text, text.rules, battle, seat

    def earn(self, base: Site) -> Text:
        kinds = (self._rules.kinds[i] for i in self._rules.setup.roster(self._battle.races[self._seat] or 0))
        if any(kind.price <= base.money + base.tier for kind in kinds):
            return plural(
                "Let this base earn: it will have {n} coin, enough for a new bug.",
                "Let this base earn: it will have {n} coins, enough for a new bug.",
                base.money + base.tier,
            )
        return plural(
            "Let this base earn: it saves {n} coin toward a new bug.",
            "Let this base earn: it saves {n} coins toward a new bug.",
            base.tier,
        )

    def buy(self, base: Site, kind: Kind) -> Text:
        if threats := raiders(self._rules, self._battle, base):
            return msg(
                "Buy the {bug} to guard this base: {enemies} can reach it next turn.",
                bug=content(kind.name),
                enemies=self._bugs(threats),
            )
        return msg(
            "Buy the {bug} at this base: it adds {attack} attack and {defence} defence to your army.",
            bug=content(kind.name),
            attack=kind.attack,
            defence=kind.defence,
        )

    def move(self, mover: Bug, stop: Stop) -> Text:
        does, others, site, turns = reasons.reason_to_move(self._rules, self._battle, mover, stop)
        bug = self._text.kind_of(mover)
        if goal := reasons.goal_served(self._rules, self._battle, mover, stop):
            task = goal_words.task_of(self._rules.setup, goal)
            return msg("Move your {bug} this way, for the goal: {goal}", bug=bug, goal=task)
        if does == "escapes":
            return msg(
                "Move your {bug} away: {enemies} can reach it where it stands.",
                bug=bug,
                enemies=self._bugs(others),
            )
        if site is None:
            return msg("Move your {bug} this way: the expert bot finds no better place for it.", bug=bug)
        if does == "guards":
            return self._guard(bug, site, others, turns)
        return self._seize(bug, site) if does == "seizes" else self._approach(bug, site)

    def attack(self, attacker: Bug, at: Stop | None, target: Bug) -> Text:
        does, others, *_ = reasons.reason_to_fight(
            self._rules, self._battle, self._seat, attacker, at, target
        )
        bug, enemy = self._text.kind_of(attacker), self._text.kind_of(target)
        match does:
            case "seizes":
                return msg(
                    "Attack the {enemy} with your {bug}: the fight would win you the artefact.",
                    enemy=enemy,
                    bug=bug,
                )
            case "kills":
                return msg(
                    "Attack the {enemy} with your {bug}: the fight would kill {enemies}.",
                    enemy=enemy,
                    bug=bug,
                    enemies=self._bugs(others),
                )
            case "begins":
                return msg(
                    "Attack the {enemy} with your {bug}: {friends} can join in this turn.",
                    enemy=enemy,
                    bug=bug,
                    friends=self._bugs(others),
                )
        return msg(
            "Attack the {enemy} with your {bug}: the expert bot finds no better move.", enemy=enemy, bug=bug
        )

    def fight(self) -> Text:
        battle, pending = self._battle, self._battle.pending
        assert pending
        mover, enemy = battle.bug(pending.move.bug), in_question(battle, pending)[0]
        does, others, *_ = reasons.reason_to_fight(self._rules, battle, self._seat, mover, None, enemy)
        match does:
            case "seizes":
                return msg("Fight here: it would win you the artefact.")
            case "kills":
                return msg("Fight here: it would kill {enemies}.", enemies=self._bugs(others))
            case "begins":
                return msg("Fight here: {friends} can join in this turn.", friends=self._bugs(others))
        return msg("Fight here: that ends the move on this spot.")

    def do_not_fight(self) -> Text:
        assert self._battle.pending
        mover = self._battle.bug(self._battle.pending.move.bug)
        if lost := reasons.reason_not_to_fight(self._rules, self._battle, self._seat, mover).bugs:
            return msg("Do not fight here: it would kill {friends}.", friends=self._bugs(lost))
        return msg("Do not fight here: the expert bot sees nothing to gain.")

    def end_turn(self) -> Text:
        if self._battle.turn.actions_left:
            return msg("End your turn: the expert bot finds no use for another action.")
        if self._battle.turn.engaged:
            return msg("End your turn, and fight: you have used all your actions.")
        return msg("End your turn: you have used all your actions.")

    def _guard(self, bug: Text, site: Site, threats: Sequence[Bug], turns: int) -> Text:
        if not threats:
            return msg(
                "Stand guard here with your {bug}: an enemy must kill every guard to seize a site.", bug=bug
            )
        enemies = self._bugs(threats)
        if not site.is_artefact:
            if turns == 1:
                return msg(
                    "Stand guard here with your {bug}: {enemies} can come next turn.",
                    bug=bug,
                    enemies=enemies,
                )
            return msg(
                "Stand guard here with your {bug}: {enemies} can come in two turns.", bug=bug, enemies=enemies
            )
        if site.owner == self._seat:
            if turns == 1:
                return msg(
                    "Guard your artefact with your {bug}: {enemies} can reach it next turn.",
                    bug=bug,
                    enemies=enemies,
                )
            return msg(
                "Guard your artefact with your {bug}: {enemies} can reach it in two turns.",
                bug=bug,
                enemies=enemies,
            )
        name = self._owner(site)
        if turns == 1:
            return msg(
                "Guard {name}’s artefact with your {bug}: {enemies} can reach it next turn.",
                name=name,
                bug=bug,
                enemies=enemies,
            )
        return msg(
            "Guard {name}’s artefact with your {bug}: {enemies} can reach it in two turns.",
            name=name,
            bug=bug,
            enemies=enemies,
        )

    def _seize(self, bug: Text, site: Site) -> Text:
        if site.is_artefact:
            return msg(
                "Seize {name}’s artefact with your {bug}: no guard will stop it.",
                name=self._owner(site),
                bug=bug,
            )
        if site.is_crumb:
            return msg("Take this crumb with your {bug}: it scores points while you hold it.", bug=bug)
        return plural(
            "Take this base with your {bug}: it can earn {n} coin a turn.",
            "Take this base with your {bug}: it can earn {n} coins a turn.",
            site.tier,
            bug=bug,
        )

    def _approach(self, bug: Text, site: Site) -> Text:
        if site.is_crumb:
            return msg("Move your {bug} this way: it gets nearer to a crumb.", bug=bug)
        if site.is_place:
            return msg("Move your {bug} this way: it gets nearer to a base that could be yours.", bug=bug)
        if site.owner == self._seat:
            return msg("Move your {bug} this way: it gets nearer to your own artefact.", bug=bug)
        return msg(
            "Move your {bug} this way: it gets nearer to {name}’s artefact.", bug=bug, name=self._owner(site)
        )

    def _owner(self, site: Site) -> Text:
        assert site.owner is not None
        return self._text.name_of(site.owner)

    def _bugs(self, bugs: Sequence[Bug]) -> Text:
        return self._text.bugs(bugs, self._seat)
