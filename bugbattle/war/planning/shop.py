"""What a base can buy. Buying at a base that has not taken part yet makes it earn first."""

from typing import NamedTuple

from bugbattle.engine.messages import Text, content, msg
from bugbattle.engine.rng import Rng
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Action, Battle, Buy, Produce, View
from bugbattle.war.rules.rules import WarRules

EARNS_FIRST = msg("The base earns first, which uses one action.")


class Offer(NamedTuple):
    kind: Kind
    actions: tuple[Action, ...]
    refusal: Text | None


def offers(rules: WarRules, battle: Battle, seat: int, base: int) -> list[Offer]:
    cannot_earn = rules.referee.refusal(battle, seat, Produce(base))
    first = () if cannot_earn else (Produce(base),)
    if first:
        earned = rules.sample(View(seat, battle), Rng(0))
        rules.apply(earned, seat, *first)
        battle = earned.battle

    def offer(index: int) -> Offer:
        kind, buy = rules.kinds[index], Buy(base, index)
        refusal = rules.referee.refusal(battle, seat, buy) if base in battle.turn.bases else cannot_earn
        if refusal and first:
            refusal = msg(
                "The {bug} costs {price}. After earning, this base has {coins}.",
                bug=content(kind.name),
                price=kind.price,
                coins=battle.sites[base].money,
            )
        return Offer(kind, (*first, buy), refusal)

    return [offer(index) for index in rules.setup.roster(battle.races[seat] or 0)]
