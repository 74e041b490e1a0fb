"""Which row of the movement tables a wound uses."""

from enum import Enum


class Row(Enum):
    """The wound penalties that have a row."""

    HEALTHY = 0
    HURT = -1
    WOUNDED = -2
    CRIPPLED = -4
    INCAPACITATED = None


def row_for(wound: int | None) -> Row:
    """The row for a wound penalty, with or without its minus sign. `None` is Incapacitated.

    Rulings: [missing-wound-rows][], [moving-at-minus-five][].

    >>> [row_for(wound).value for wound in (0, -1, -2, -3, -4, -5, 2, None)]
    [0, -1, -2, -2, -4, -4, -2, None]
    """
    if wound is None:
        return Row.INCAPACITATED
    return [row for row in Row if row.value is not None and -abs(wound) <= row.value][-1]
