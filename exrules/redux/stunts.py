"""What a stunt is worth."""

from typing import NamedTuple

from exrules.errors import BadInput


class Stunt(NamedTuple):
    """A stunt's rewards.

    Attributes:
        dice: Added to each action in the stunt.
        willpower: Temporary Willpower regained.
        essence: Temporary points of Essence Pool, which last as long as the stunt.
        steps: How far Power Level may rise at once.
    """

    dice: int
    willpower: int
    essence: int
    steps: int


STUNT_LEVELS = range(1, 4)


def stunt(level: int) -> Stunt:
    """The rewards for a stunt of this level. Rulings: [what-a-stunt-leaves][].

    >>> stunt(1)
    Stunt(dice=1, willpower=0, essence=1, steps=1)
    >>> stunt(3)
    Stunt(dice=3, willpower=2, essence=3, steps=3)
    >>> stunt(4)
    Traceback (most recent call last):
    exrules.errors.BadInput: A stunt's level is 1 to 3.
    """
    if level not in STUNT_LEVELS:
        raise BadInput(f"A stunt's level is {STUNT_LEVELS[0]} to {STUNT_LEVELS[-1]}.", "stunt")
    return Stunt(dice=level, willpower=level - 1, essence=level, steps=level)
