"""Halves, rounded the way a rule says."""


def half_up(number: int) -> int:
    """Half, rounded up.

    >>> half_up(4), half_up(5)
    (2, 3)
    """
    return (number + 1) // 2


def half_down(number: int) -> int:
    """Half, rounded down.

    >>> half_down(4), half_down(5)
    (2, 2)
    """
    return number // 2
