"""How do I survive this? Every legal answer to an attack, best first."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from exrules.base.attack import AttackOdds
from exrules.errors import Illegal
from exrules.rulings import UNSWITCHED, Sheet
from exrules.stances.charms.activation import effect_of
from exrules.stances.charms.charm import Cost, Frequency, Use
from exrules.stances.effects import NO_CHANGE
from exrules.stances.exchange import Answer, Exchange, answered, exchange
from exrules.stances.fighter import Fighter
from exrules.stances.strikes import Strike
from exrules.stances.words import COMBAT_STANCES, Phase


class Option(NamedTuple):
    """One legal answer, what it costs, and what comes of it."""

    answer: Answer
    cost: Cost
    exchange: Exchange
    odds: AttackOdds

    @property
    def harm(self) -> Fraction:
        """The health levels to expect, counting any that the answer itself costs.

        >>> from exrules.dice.distribution import Distribution
        >>> Option(Answer(), Cost(health=1), None, AttackOdds(Fraction(1), Distribution.certain(2))).harm
        Fraction(3, 1)
        """
        return self.odds.levels.mean() + self.cost.health


def _candidates(defender: Fighter) -> Iterator[Answer]:
    who = defender.character
    uses = [
        Use(charm, amount)
        for charm in who.charms
        if charm.phase is not Phase.OFFENSE and charm.frequency is not Frequency.PERMANENT
        for amount in (range(1, defender.motes + 1) if charm.per else [charm.amounts[0]])
    ]
    changes = {use: effect_of(use, who).modifiers for use in [*uses, *(defender.combo or ())]}
    helpful = [(), *((use,) for use, change in changes.items() if change != NO_CHANGE and not change.enter)]
    moves = [Answer(), *(Answer(stance) for stance in COMBAT_STANCES if stance is not defender.stance)]
    moves += [
        Answer(to, (use,))
        for use, change in changes.items()
        for to in change.enter
        if to is not defender.stance
    ]
    for move in moves:
        for more in helpful:
            yield Answer(move.stance, (*move.uses, *more))


def options(strike: Strike, defender: Fighter, switched: Sheet = UNSWITCHED) -> list[Option]:
    """Staying, each change of stance, and each with one known charm: least harm first, then cheapest.

    A charm that changes nothing against this attack is left out.

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER
    >>> from exrules.stances.words import Stance
    >>> stab = Strike(type=Stance.QUICK, pool=(("Dice", 8),), base=(("Damage", 5),))
    >>> for option in options(stab, ready(SOLDIER, Stance.STRONG, Phase.DEFENSE, speed=2)):
    ...     print(option.answer.stance or "Stay", option.exchange.defense.dv, option.cost)
    Quick 2 2 speed
    Resist 1 2 speed
    Stay 0 free
    """
    found: list[Option] = []
    solved: dict[object, AttackOdds] = {}
    unaided: dict[object, AttackOdds] = {}
    for answer in _candidates(defender):
        try:
            after = answered(defender, answer)
            met = exchange(strike, after, switched)
        except Illegal:
            continue
        figures = (
            met.dice,
            met.defense.dv,
            met.defense.verdict,
            met.soak,
            met.hardness,
            len(met.attack.to_wound),
        )
        if figures not in solved:
            solved[figures] = met.attack.odds()
        odds = solved[figures]
        move = (
            answer.stance,
            tuple(u for u in answer.uses if effect_of(u, defender.character).modifiers.enter),
        )
        if move in unaided and unaided[move] == odds:
            continue
        unaided.setdefault(move, odds)
        found.append(Option(answer, after.spent_since(defender), met, odds))
    return sorted(found, key=lambda o: (o.harm, o.odds.hit, o.cost.willpower, o.cost.speed, o.cost.motes))
