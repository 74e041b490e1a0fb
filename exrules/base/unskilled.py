"""Rolling an Ability that you have no dots in."""

UNSKILLED_PENALTY = -2


def unskilled(dots: int, *, mortal: bool) -> dict[str, int]:
    """The 1st edition penalty for having no dots, as a term of a pool. Rulings: [unskilled][].

    >>> unskilled(0, mortal=True)
    {'Unskilled': -2}
    >>> unskilled(1, mortal=True), unskilled(0, mortal=False)
    ({}, {})
    """
    return {"Unskilled": UNSKILLED_PENALTY} if mortal and not dots else {}
