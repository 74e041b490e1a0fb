"""Height and obstacles."""

from math import ceil

from exrules.base.unskilled import unskilled
from exrules.dice.pool import Pool
from exrules.movement.distances import Distance
from exrules.working import Total, total

VERTICAL_COST = 2


def route_cost(across: int, vertical: int) -> Total:
    """The yards of movement that a flight or a climb uses. Rulings: [vertical-cost][].

    >>> route_cost(4, 3), route_cost(4, -3)
    (10, 10)
    """
    return total({"Across": across, f"Up or down, × {VERTICAL_COST}": VERTICAL_COST * abs(vertical)})


def turns_needed(yards: int, speed: Distance | None) -> int | None:
    """The turns that it takes to cover a route, or `None` at a pace that is not possible.

    >>> [turns_needed(yards, Distance(8)) for yards in (0, 8, 9)], turns_needed(8, None)
    ([0, 1, 2], None)
    """
    return ceil(Distance(yards).feet / speed.feet) if speed and speed.amount else None


def obstacle_pool(dexterity: int, athletics: int, wound: int = 0, *, mortal: bool = False) -> Pool:
    """The roll to get through a wood or around a building. It is a dice action. Rulings: [obstacles][].

    >>> obstacle_pool(4, 2).dice, obstacle_pool(4, 2, wound=-1).dice, obstacle_pool(4, 2, wound=1).dice
    (6, 5, 5)
    >>> obstacle_pool(1, 0, wound=-2).dice, obstacle_pool(3, 0).dice, obstacle_pool(3, 0, mortal=True).dice
    (0, 3, 1)
    """
    skill = {"Athletics": athletics, **unskilled(athletics, mortal=mortal)}
    return Pool(total({"Dexterity": dexterity, **skill, "Wound": -abs(wound)}).at_least(0))
