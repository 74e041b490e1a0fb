"""How many ways to split a turn: what each plan deals and takes.

A plan strikes at once, and may hold one action to abort to a Full Parry. Holding more gains nothing, since a
Full Parry loses a die at each use just as further held actions would. Wounds dealt during the turn,
ripostes, opportunity attacks and borrowing the next turn are left out.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from exrules.base.payoffs import average
from exrules.crunch.defenses import contest
from exrules.crunch.pools import Modifiers, full_defense_modifiers, modified
from exrules.crunch.strikes import strike
from exrules.crunch.turns import Defense, FullDefense, split_penalty
from exrules.dice.pool import STANDARD, Die, Pool
from exrules.records import replace
from exrules.rulings import UNSWITCHED, Switched


class Striker(NamedTuple):
    """Someone's pools before any split or wound, their weapon and their toughness."""

    dice: int
    parry_dice: int
    glance: int
    precision: int
    essence: int
    wits: int
    soak: int
    hardness: int = 0
    shield: int = 0
    wound: int = 0
    mortal: bool = False
    die: Die = STANDARD
    automatic: int = 0
    parry_automatic: int = 0
    rate: int | None = None


class Plan(NamedTuple):
    """The strikes made in a turn, and whether one more action is held for a Full Parry."""

    strikes: int
    holds: bool

    @property
    def actions(self) -> int:
        """The ways that the turn is split.

        >>> Plan(2, holds=True).actions, Plan(2, holds=False).actions
        (3, 2)
        """
        return self.strikes + self.holds


def plans(most_strikes: int) -> list[Plan]:
    """Every plan with up to this many strikes, fewest actions first.

    >>> plans(1)
    [Plan(strikes=0, holds=True), Plan(strikes=1, holds=False), Plan(strikes=1, holds=True)]
    """
    return [Plan(strikes, holds) for strikes in range(most_strikes + 1) for holds in (False, True)][1:]


def levels_dealt(
    attacker: Striker, plan: Plan, target: Striker, their_plan: Plan, switched: Switched = UNSWITCHED
) -> Fraction:
    """The average levels that one turn's strikes deal. Rulings: [split-penalty][], [full-defense][].

    Two strikes from 4 dice roll 2 dice and then 1:

    >>> novice = Striker(4, 0, glance=5, precision=0, essence=1, wits=1, soak=0)
    >>> levels_dealt(novice, Plan(2, holds=False), novice, Plan(1, holds=False))
    Fraction(52, 25)
    """

    def pool(who: Striker, dice: int, automatic: int, modifiers: Modifiers) -> Pool:
        hurt, floor = replace(modifiers, wound=who.wound), 0 if who.mortal else who.essence
        return Pool(modified({"Dice": dice}, hurt, essence=floor, switched=switched), who.die, automatic)

    dealt = Fraction(0)
    for made in range(plan.strikes):
        parry = None
        if their_plan.holds and (target.rate is None or their_plan.strikes + made < target.rate):
            full = FullDefense(Defense.PARRY, split_penalty(their_plan.actions, their_plan.actions), made)
            parry = pool(target, target.parry_dice, target.parry_automatic, full_defense_modifiers(full))
        split = Modifiers(split=split_penalty(plan.actions, made + 1))
        dice = pool(attacker, attacker.dice, attacker.automatic, split)
        dealt += _one_strike(attacker, dice, target, parry)
    return dealt


@lru_cache(maxsize=64)  # Many plans make the same strike.
def _one_strike(attacker: Striker, dice: Pool, target: Striker, parry: Pool | None) -> Fraction:
    return average(
        strike(
            contest(dice, parry=parry, reduction=target.shield),
            glance=attacker.glance,
            precision=attacker.precision,
            wits=target.wits,
            soak=target.soak,
            essence=attacker.essence,
            hardness=target.hardness,
        )
    )
