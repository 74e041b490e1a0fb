"""Which of the rule sets can share a table."""

_COMPATIBLE = ({"redux", "movement"}, {"crunch", "movement"})


def can_combine(one: str, other: str) -> bool:
    """Whether two rule sets, named by their packages, can be used in one fight.

    Rulings: [one-combat-system][], [soak-across-systems][], [magic-across-systems][],
    [gear-and-health-across-systems][], [moving-in-stances][].

    >>> [can_combine("movement", system) for system in ("redux", "crunch", "stances")]
    [True, True, False]
    >>> can_combine("redux", "crunch")
    False
    """
    return {one, other} in _COMPATIBLE
