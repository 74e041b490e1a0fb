"""Riding: how much of a mount's own gauge its rider can spend. Rulings: [mount-gauge][]."""

from enum import StrEnum

from exrules.base.rounding import half_down


class Temper(StrEnum):
    """How hard a mount is to control."""

    TRAINED = "Trained for combat"
    UNTRAINED = "Untrained"
    PANICKED = "Panicked or resisting"


_DIFFICULTY = {Temper.TRAINED: 0, Temper.UNTRAINED: 3, Temper.PANICKED: 5}


def mount_difficulty(temper: Temper, *, in_combat: bool = True) -> int:
    """The difficulty of controlling a mount.

    >>> [mount_difficulty(t) for t in Temper], [mount_difficulty(t, in_combat=False) for t in Temper]
    ([0, 3, 5], [0, 1, 3])
    """
    return max(0, _DIFFICULTY[temper] - (0 if in_combat else 2))


def directed_successes(ride: int) -> int:
    """The successes that Direct Mount gives with no roll.

    >>> directed_successes(5)
    2
    """
    return half_down(ride)


def mount_points(successes: int, temper: Temper, *, in_combat: bool = True) -> int | None:
    """The points of its speed that a mount lets its rider spend. `None` if even its free move is its own.

    >>> [mount_points(successes, Temper.UNTRAINED) for successes in (2, 3, 5)]
    [None, 0, 2]
    """
    over = successes - mount_difficulty(temper, in_combat=in_combat)
    return over if over >= 0 else None
