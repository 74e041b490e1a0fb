"""How do I survive this? The answers to an attack that are worth their price, best first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from operator import le
from typing import NamedTuple

from exrules.base.attack import AttackOdds
from exrules.base.payoffs import average, hits
from exrules.errors import Illegal
from exrules.rulings import UNSWITCHED, Switched
from exrules.stances.charms.activation import effect_of, price, type_fault
from exrules.stances.charms.catalog import EXCELLENCIES
from exrules.stances.charms.charm import FREE, Combo, Cost, Use
from exrules.stances.charms.moments import Moment, charms_for
from exrules.stances.charms.upgrades import BLISS
from exrules.stances.combos import start_combo
from exrules.stances.exchange import Answer, Exchange
from exrules.stances.fighter import Fighter
from exrules.stances.meeting import Blow, meet, paying
from exrules.stances.search import Search, Start, Tried, Uses
from exrules.stances.strikes import Strike
from exrules.stances.words import COMBAT_STANCES, Stance

_PERFECT = {"perfect_against", "unnatural_against"}


class Option(NamedTuple):
    """One legal answer, what it costs, and what comes of it.

    Attributes:
        hit: The chance that the attack hits.
        levels: The health levels that the attack deals, on average.
        if_hit: The price of its charms that wait for a hit.
        combo: The combo that must be started first, if any.
    """

    answer: Answer
    cost: Cost
    exchange: Exchange
    hit: Fraction
    levels: Fraction
    if_hit: Cost = FREE
    combo: Combo | None = None

    @property
    def harm(self) -> Fraction:
        """The health levels to expect, counting any that the answer itself costs.

        >>> Option(Answer(), Cost(health=1), None, hit=Fraction(1), levels=Fraction(2)).harm
        Fraction(3, 1)
        """
        return self.levels + self.cost.health + self.hit * self.if_hit.health

    @property
    def odds(self) -> AttackOdds:
        """The chance of each number of levels. That is far more work than their average.

        >>> from exrules.stances.fighter import ready
        >>> from exrules.stances.samples import SOLDIER
        >>> from exrules.stances.words import Phase
        >>> jab = Strike(type=Stance.QUICK, pool=(("Dice", 1),))
        >>> options(jab, ready(SOLDIER, Stance.STRONG, Phase.DEFENSE, speed=0))[0].odds.hit
        Fraction(2, 5)
        """
        return self.exchange.attack.odds()


def _prices(cost: Cost, if_hit: Cost) -> tuple[int, ...]:
    return *vars(cost).values(), *vars(cost + if_hit).values()


def _matched(prices: Sequence[int], others: Iterable[Sequence[int]]) -> bool:
    """Whether any of the others costs no more in every way."""
    return any(all(map(le, other, prices)) for other in others)


class _Trials:
    """Tries answers to one attack. Answers that leave the same figures share their odds."""

    def __init__(self, strike: Strike, defender: Fighter, switched: Switched) -> None:
        self.blow, self.defender, self.switched = Blow(strike, strike), defender, switched
        self.solved: dict[object, tuple[Fraction, Fraction]] = {}
        self.safe: list[tuple[int, ...]] = []  # the prices of the answers that let no harm through

    def starts(self, fighter: Fighter, combo: Combo | None = None) -> Iterator[Start[Option]]:
        """Each stance, whether it is kept, paid for or entered by a charm."""
        who = fighter.character
        usable = [*charms_for(Moment.ANSWERING, who), *charms_for(Moment.HIT, who)]
        held = [use for use in fighter.combo or () if use.charm in usable]
        uses = dict.fromkeys([*held, *(Use(charm, charm.amounts[0]) for charm in usable)])
        changes = {use: change for use in uses if (change := effect_of(use, who).modifiers).changed}
        for stance in dict.fromkeys([fighter.stance, *COMBAT_STANCES]):
            entering = [use for use, change in changes.items() if stance in change.enter]
            fitting = [
                use
                for use, change in changes.items()
                if (use in entering and change.changed != {"enter"})
                or not (change.enter or type_fault(use.charm, stance, fighter.phase))
            ]
            # A defense has one DV, and needs one perfect defense or one Excellency at most. The DV is
            # chosen first, because it decides the cap on the rest.
            swaps = [use for use in fitting if changes[use].defend_with]
            perfects = [use for use in fitting if changes[use].changed <= _PERFECT]
            bought = [use for use in fitting if use.charm.id in EXCELLENCIES and use not in held]
            if not any(map(fighter.effect, EXCELLENCIES)):
                # Two dice and a success are the same DV, so only one of those Excellencies is tried.
                alike = {(use.charm.by_the_piece, use.charm.learned_for): use for use in reversed(bought)}
                fitting = [use for use in fitting if use not in bought or use in alike.values()]
                bought = [use for use in bought if use in fitting]
            others = [[use] for use in fitting if use not in (*swaps, *perfects, *bought)]
            groups = [swaps, perfects, *others, bought]
            for first in [(), *((use,) for use in entering if stance is not fighter.stance)]:
                yield Start(partial(self.attempt, fighter, combo, stance, first, perfects, entering), groups)

    def attempt(
        self,
        fighter: Fighter,
        combo: Combo | None,
        stance: Stance,
        first: Uses,
        perfects: Sequence[Use],
        entering: Sequence[Use],
        added: Uses,
    ) -> Tried[Option]:
        uses = (*first, *added)
        moves = stance is not fighter.stance or any(use in entering for use in uses)
        try:
            answer, answering, if_hit = self.paid(fighter, stance if moves else None, uses)
            cost, late = answering.spent_since(self.defender), if_hit.spent_since(answering)
            if uses and _matched(_prices(cost, late), self.safe):
                return Tried(None, go_on=False)
            met = meet(self.blow, answering, if_hit, self.switched).exchange
        except Illegal:
            return Tried(None, go_on=False)
        figures = (met.dice, met.defense.dv, met.defense.verdict, met.soak, met.hardness)
        if (key := (figures, len(met.attack.to_wound))) not in self.solved:
            self.solved[key] = average(hits(met.attack)), average(met.attack)
        hit, levels = self.solved[key]
        if not levels:
            self.safe.append(_prices(cost, late))
        spent_in_vain = bool(added) and added[-1] in perfects
        return Tried(Option(answer, cost, met, hit, levels, late, combo), levels > 0 and not spent_in_vain)

    def paid(self, fighter: Fighter, stance: Stance | None, uses: Uses) -> tuple[Answer, Fighter, Fighter]:
        """An answer and its payment. Speed stands in for as few motes as it can."""
        if len({use.charm.id for use in uses}) < len(uses):
            raise Illegal("A charm counts once in an answer.")
        if fighter.character.always_has(BLISS) and price(fighter, uses).motes > fighter.motes:
            for speed in range(fighter.speed + 1):
                with suppress(Illegal):
                    answer = Answer(stance, uses, speed)
                    return answer, *paying(fighter, answer, self.blow, self.switched)
        answer = Answer(stance, uses)
        return answer, *paying(fighter, answer, self.blow, self.switched)


def answers_to(strike: Strike, defender: Fighter, switched: Switched = UNSWITCHED) -> Search[Option]:
    """Staying and each change of stance, with every set of charms that could help, in any defensive combo.

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER
    >>> from exrules.stances.words import Phase
    >>> rooted = ready(SOLDIER, Stance.STRONG, Phase.DEFENSE, speed=0)
    >>> [option.answer for option in answers_to(Strike(type=Stance.QUICK), rooted) if option]
    [Answer(stance=None, uses=(), speed_for_motes=0)]
    """
    trials = _Trials(strike, defender, switched)
    meet(trials.blow, defender, switched=switched)  # This refuses running charms that are past a cap.
    starts = list(trials.starts(defender))
    for combo in defender.character.combos:
        with suppress(Illegal):
            starts += trials.starts(start_combo(defender, combo, switched), combo)
    return Search(starts)


def _rank(option: Option) -> tuple[Fraction | int, ...]:
    whole = option.cost + option.if_hit
    cheapness = whole.willpower, whole.speed, whole.motes, option.cost.motes, len(option.answer.uses)
    return option.harm, option.hit, *cheapness


def worth_listing(tried: Iterable[Option | None]) -> list[Option]:
    """Least harm first, then cheapest. An answer with charms is dropped if another does as well for no more.

    >>> worth_listing([None])
    []
    """
    kept: list[Option] = []
    prices: list[tuple[int, ...]] = []
    for option in sorted(filter(None, tried), key=_rank):
        own = _prices(option.cost, option.if_hit)
        if not (option.answer.uses or option.combo) or not _matched(own, prices):
            kept.append(option)
            prices.append(own)
    return kept


def options(strike: Strike, defender: Fighter, switched: Switched = UNSWITCHED) -> list[Option]:
    """Staying, each change of stance, and the charms that are worth adding: least harm first, then cheapest.

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER, SWORDSWOMAN
    >>> from exrules.stances.words import Phase
    >>> stab = Strike(type=Stance.QUICK, pool=(("Dice", 8),), base=(("Damage", 5),))
    >>> for option in options(stab, ready(SOLDIER, Stance.STRONG, Phase.DEFENSE, speed=2)):
    ...     print(option.answer.stance or "Stay", option.exchange.defense.dv, option.cost)
    Quick 2 2 speed
    Resist 1 2 speed
    Stay 0 free
    >>> best = options(stab, ready(SWORDSWOMAN, Stance.STRONG, Phase.DEFENSE, speed=0))[0]
    >>> print(*best.answer.uses, best.exchange.defense.dv, sep=", ")
    Dipping Swallow Defense, First Excellency (4), 9
    """
    return worth_listing(answers_to(strike, defender, switched))
