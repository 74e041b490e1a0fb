"""Perfect, unnatural and bypass: the one order in which they are settled."""

from enum import StrEnum


class Perfect(StrEnum):
    """Whether a defender has a perfect defense against this attack, and of which kind."""

    NO = "No"
    NATURAL = "Natural"
    UNNATURAL = "Unnatural"


class Verdict(StrEnum):
    """What decides an attack, in order of precedence."""

    STOPPED = "A perfect defense stops the attack"
    PERFECT_HIT = "The perfect attack hits, with no extra successes"
    BYPASSED = "The DV is bypassed, and counts as 0"
    ROLLED = "The attack is rolled against the DV"


def verdict(
    *,
    perfect_defense: Perfect = Perfect.NO,
    perfect_attack: bool = False,
    bypassed: bool = False,
    unnatural_dv: bool = False,
) -> Verdict:
    """What decides an attack. `bypassed` is whether the attack bypasses the defense that meets it.

    Rulings: [perfect-and-bypass][], [perfect-threshold][], [unnatural-triangle][].

    A perfect defense beats a perfect attack, but must be unnatural to beat a bypass:

    >>> verdict(perfect_defense=Perfect.NATURAL, perfect_attack=True).name
    'STOPPED'
    >>> [verdict(perfect_defense=kind, bypassed=True).name for kind in Perfect]
    ['BYPASSED', 'BYPASSED', 'STOPPED']

    An unnatural DV cancels a bypass, but not a perfect attack:

    >>> verdict(bypassed=True, unnatural_dv=True).name, verdict(perfect_attack=True, unnatural_dv=True).name
    ('ROLLED', 'PERFECT_HIT')
    """
    if perfect_defense is Perfect.UNNATURAL or (perfect_defense is Perfect.NATURAL and not bypassed):
        return Verdict.STOPPED
    if perfect_attack:
        return Verdict.PERFECT_HIT
    return Verdict.BYPASSED if bypassed and not unnatural_dv else Verdict.ROLLED
