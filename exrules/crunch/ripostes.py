"""Ripostes: answering a miss with an attack of your own."""

from collections.abc import Sequence

from exrules.base.attack import AttackRoll
from exrules.crunch.turns import Turn, check_held
from exrules.errors import Illegal


def riposte_dice(attack: int, defenses: Sequence[int]) -> int:
    """The dice that a riposte gains: one for each defense success beyond the attack's.

    Rulings: [riposte-chains][].

    >>> riposte_dice(3, [5]), riposte_dice(3, [2, 4]), riposte_dice(3, [2]), riposte_dice(0, [])
    (2, 3, 0, 0)
    """
    return max(0, sum(defenses) - attack)


def riposte_dice_after(missed: AttackRoll) -> int:
    """`riposte_dice`, read from an attack that has been rolled.

    >>> from exrules.crunch.defenses import contest
    >>> from exrules.crunch.holds import hold
    >>> from exrules.dice.pool import Pool
    >>> from exrules.dice.rollers import TableDice
    >>> grab = hold(contest(Pool(6), parry=Pool(6), dodge=Pool(6), reduction=1))
    >>> [riposte_dice_after(grab.roll(TableDice(rolls))) for rolls in ([4, 1, 5], [4, 4], [0], [6, 1, 1])]
    [3, 1, 0, 0]
    """
    if missed.hit:
        return 0
    standing, *later = missed.lines
    defenses = []
    for line in later:
        if line.roll:
            defenses.append(line.roll.successes)
        elif not defenses:
            standing = line
    return riposte_dice(standing.value, defenses)


def sweeping_riposte_dice(left: Sequence[int], *, one_sweeping_defense: bool) -> int:
    """The dice that a sweeping riposte gains. `left` is what `sweeping_defense` left of its targets' attacks.

    Rulings: [simultaneous-attacks][].

    >>> sweeping_riposte_dice([-2, -1], one_sweeping_defense=True)
    1
    >>> sweeping_riposte_dice([0, -3], one_sweeping_defense=True)
    0
    >>> sweeping_riposte_dice([-2, -1], one_sweeping_defense=False)
    0
    >>> sweeping_riposte_dice([-2, 1], one_sweeping_defense=True)
    Traceback (most recent call last):
    exrules.errors.Illegal: A sweeping riposte can be aimed only at attackers who missed.
    """
    if max(left) > 0:
        raise Illegal("A sweeping riposte can be aimed only at attackers who missed.")
    return -max(left) if one_sweeping_defense else 0


def check_riposte(turn: Turn, *, missed: bool, at_attacker: bool = True) -> None:
    """Refuse a riposte that the rules forbid. It may be a strike, a hold or a push.

    Rulings: [riposte-chains][].

    >>> check_riposte(Turn(declared=2, used=1), missed=True)
    >>> check_riposte(Turn(declared=2, used=1), missed=False)
    Traceback (most recent call last):
    exrules.errors.Illegal: Only an attack that missed can be answered with a riposte.
    """
    if not missed:
        raise Illegal("Only an attack that missed can be answered with a riposte.")
    if not at_attacker:
        raise Illegal("A riposte can be aimed only at the attacker who missed.")
    check_held(turn)
