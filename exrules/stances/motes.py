"""The mote budget, and the limits on combos and Excellencies. There is no rule for [anima-flare][]."""

from exrules.errors import Illegal
from exrules.stances.words import Exalt

MOTES_PER_ESSENCE = 2
COMBO_MOTES_PER_ESSENCE = {Exalt.SOLAR: 5, Exalt.CELESTIAL: 4, Exalt.TERRESTRIAL: 3}


def budget(essence: int, exalt: Exalt = Exalt.SOLAR) -> int:
    """The motes that can be spent in each phase. Rulings: [budget-per-phase][].

    >>> budget(3), budget(1, Exalt.MORTAL)
    (6, 0)
    """
    return 0 if exalt is Exalt.MORTAL else MOTES_PER_ESSENCE * essence


def essence_needed(motes: int) -> int:
    """The Essence at which one budget covers a cost. Rulings: [dear-charms][].

    >>> essence_needed(4), essence_needed(5)
    (2, 3)
    """
    return -(-motes // MOTES_PER_ESSENCE)


def combo_limit(essence: int, exalt: Exalt) -> int:
    """The most motes that a combo can hold. Rulings: [combo-price][].

    >>> [combo_limit(3, exalt) for exalt in Exalt]
    [15, 12, 9, 0]
    """
    return COMBO_MOTES_PER_ESSENCE.get(exalt, 0) * essence


def combo_willpower(motes: int, essence: int, exalt: Exalt = Exalt.SOLAR) -> int:
    """A combo's Willpower: 1 for each Essence in motes, rounded up. Rulings: [combo-price][].

    >>> combo_willpower(9, 3), combo_willpower(10, 3), combo_willpower(15, 3)
    (3, 4, 5)
    >>> combo_willpower(16, 3)
    Traceback (most recent call last):
    exrules.errors.Illegal: A Solar with Essence 3 can put at most 15 motes in a combo, and this has 16.
    """
    if motes > (limit := combo_limit(essence, exalt)):
        most = f"can put at most {limit} motes in a combo, and this has {motes}"
        raise Illegal(f"A {exalt} with Essence {essence} {most}.", "combo_motes")
    return -(-motes // essence)


def dice_cap(exalt: Exalt, attribute: int, ability: int, specialty: int = 0) -> int:
    """The most dice that Excellencies can add to one roll or DV. Rulings: [excellency-limits][].

    >>> [dice_cap(exalt, attribute=5, ability=3, specialty=1) for exalt in Exalt]
    [8, 5, 4, 0]
    >>> dice_cap(Exalt.TERRESTRIAL, attribute=5, ability=3)
    3
    """
    caps = {
        Exalt.SOLAR: attribute + ability,
        Exalt.CELESTIAL: attribute,
        Exalt.TERRESTRIAL: ability + specialty,
    }
    return caps.get(exalt, 0)
