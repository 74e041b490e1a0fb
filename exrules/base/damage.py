"""From raw damage to the dice that are rolled."""

from exrules.working import Total, total


def damage_dice(raw: int, soak: int, *, minimum: int = 1, hardness: int = 0) -> int:
    """The damage dice that a hit rolls. Rulings: [minimum-damage][].

    Soak comes off raw damage, down to the minimum, which is itself never more than the raw damage:

    >>> damage_dice(12, 5), damage_dice(6, 10), damage_dice(6, 10, minimum=3), damage_dice(2, 10, minimum=3)
    (7, 1, 3, 2)

    Raw damage that does not exceed Hardness does nothing:

    >>> damage_dice(5, 10, hardness=5), damage_dice(6, 10, hardness=5), damage_dice(1, 0)
    (0, 1, 1)
    """
    if raw <= hardness:
        return 0
    return min(raw, max(raw - soak, minimum))


def damage_working(raw: int, soak: int, *, minimum: int = 1, hardness: int = 0) -> Total:
    """`damage_dice`, with its working.

    >>> damage_working(6, 10, minimum=3).terms
    (('Raw damage', 6), ('Soak', -10), ('Raised to minimum damage', 7))
    >>> damage_working(5, 0, hardness=5).terms
    (('Raw damage', 5), ('Stopped by Hardness 5', -5))
    >>> damage_working(1, 9), damage_working(2, 9, minimum=0).terms[-1]
    (1, ('Cannot go lower', 7))
    """
    dice = damage_dice(raw, soak, minimum=minimum, hardness=hardness)
    if raw <= hardness:
        return total({"Raw damage": raw}).adjusted_to(dice, f"Stopped by Hardness {hardness}")
    reason = "Raised to minimum damage" if minimum else "Cannot go lower"
    return total({"Raw damage": raw, "Soak": -soak}).adjusted_to(dice, reason)
