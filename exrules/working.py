"""Numbers that can show their working."""

from collections.abc import Mapping
from operator import itemgetter


class Total(int):
    """A whole number that remembers the labeled terms it is the sum of. Make one with `total`."""

    terms: tuple[tuple[str, int], ...] = ()

    def adjusted_to(self, value: int, reason: str) -> "Total":
        """The same working, with one more term that brings it to `value`.

        >>> total({"Raw damage": 9, "Soak": -8}).adjusted_to(3, "Ping").terms
        (('Raw damage', 9), ('Soak', -8), ('Ping', 2))
        """
        if value == self:
            return self
        adjusted = Total(value)
        adjusted.terms = (*self.terms, (reason, value - self))
        return adjusted

    def at_least(self, floor: int, reason: str = "Cannot go lower") -> "Total":
        """The same working, raised to `floor` if it is below it.

        >>> total({"Dice": 2, "Wound": -4}).at_least(0)
        0
        """
        return self.adjusted_to(max(floor, self), reason)


def total(terms: Mapping[str, int]) -> Total:
    """Add up labeled terms. After the first, a term of 0 is left out of the working.

    >>> pool = total({"Dexterity": 4, "Melee": 3, "Stunt": 0})
    >>> pool, pool.terms
    (7, (('Dexterity', 4), ('Melee', 3)))
    """
    result = Total(sum(terms.values()))
    every = tuple(terms.items())
    result.terms = every if all(terms.values()) else (every[0], *filter(itemgetter(1), every[1:]))
    return result


def terms_of(number: int, label: str = "Base") -> dict[str, int]:
    """A number's working, to build on. A plain number is one term.

    >>> terms_of(total({"Stamina": 3, "Armor": 2})), terms_of(5, "Soak")
    ({'Stamina': 3, 'Armor': 2}, {'Soak': 5})
    """
    return dict(number.terms) if isinstance(number, Total) and number.terms else {label: number}
