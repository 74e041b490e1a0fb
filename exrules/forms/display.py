"""Values as players read them, and as `--json` writes them."""

from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction

from exrules.phrases import minus


def percent(chance: Fraction | float) -> str:
    """A chance, never rounded to certain or impossible unless it is.

    >>> [percent(chance) for chance in (0, Fraction(1, 10**6), Fraction(3, 10), 0.99999, 1)]
    ['0%', '<0.1%', '30.0%', '>99.9%', '100%']
    """
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    rounded = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(rounded, rounded)


def uncertain(chance: float) -> float:
    """A rough chance, kept off 0 and 1, since a float cannot vouch for either.

    >>> [percent(uncertain(chance)) for chance in (0.0, 0.3, 1.0)]
    ['<0.1%', '30.0%', '>99.9%']
    """
    return min(max(chance, 1e-9), 1 - 1e-9)


def decimal(average: Fraction | float) -> str:
    """An average, to as many places as are worth reading.

    >>> [decimal(value) for value in (0, Fraction(1, 1000), Fraction(7, 3), 1234.56, Fraction(10**400))]
    ['0', '<0.01', '2.33', '1,235', 'over a billion']
    """
    if average > 10**9:
        return "over a billion"
    if 0 < average < 0.005:
        return "<0.01"
    if average == int(average) or average >= 1000:
        return minus(f"{float(average):,.0f}")
    return minus(f"{float(average):.2f}")


def jsonable(value: object) -> object:
    """A result as JSON can hold it: fractions become exact strings.

    >>> jsonable({"odds": {0: Fraction(3, 10)}, "faces": (7, 1), "penalty": None})
    {'odds': {'0': '3/10'}, 'faces': [7, 1], 'penalty': None}
    """
    if isinstance(value, Fraction):
        try:
            return str(value)
        except ValueError:  # A duel's odds can pass Python's limit on digits. The slower `Decimal` has none.
            return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    if isinstance(value, Enum):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    return value
