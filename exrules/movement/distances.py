"""How far each kind of move goes in a turn. `None` means that it cannot be made."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from exrules.base.rounding import half_down
from exrules.movement.wounds import Row, row_for
from exrules.working import total

FEET_IN_A_YARD = 3


class Unit(StrEnum):
    """What a distance is counted in."""

    YARDS = "yards"
    FEET = "feet"


class Distance(NamedTuple):
    """A distance that knows its unit.

    >>> print(Distance(8), Distance(1), Distance(5, Unit.FEET), Distance(1, Unit.FEET), sep=", ")
    8 yards, 1 yard, 5 feet, 1 foot
    """

    amount: int
    unit: Unit = Unit.YARDS

    @property
    def feet(self) -> int:
        """The distance in feet.

        >>> Distance(2).feet, Distance(2, Unit.FEET).feet
        (6, 2)
        """
        return self.amount * (FEET_IN_A_YARD if self.unit is Unit.YARDS else 1)

    def halved(self) -> "Distance":
        """Half as far, rounded down in its own unit.

        >>> print(Distance(5).halved())
        2 yards
        """
        return Distance(half_down(self.amount), self.unit)

    def __str__(self) -> str:
        one = "yard" if self.unit is Unit.YARDS else "foot"
        return f"{self.amount} {one if self.amount == 1 else self.unit}"


class Speed(NamedTuple):
    """Yards in a turn: so many for each dot of Dexterity, and so many more.

    >>> print(Speed(3, 20), Speed(1, 12), Speed(0, 1), sep=", ")
    3 × Dexterity + 20 yards, Dexterity + 12 yards, 1 yard
    """

    per_dot: int
    plus: int

    def __str__(self) -> str:
        return f"{self._dexterity} + {Distance(self.plus)}" if self.per_dot else str(Distance(self.plus))

    @property
    def _dexterity(self) -> str:
        return "Dexterity" if self.per_dot == 1 else f"{self.per_dot} × Dexterity"

    def at(self, dexterity: int) -> Distance:
        """The distance for one character.

        >>> Speed(3, 20).at(4).amount.terms
        (('Base', 20), ('3 × Dexterity', 12))
        """
        return Distance(total({"Base": self.plus, self._dexterity: self.per_dot * dexterity}))


RUN = {Row.HEALTHY: Speed(1, 12), Row.HURT: Speed(1, 8), Row.WOUNDED: Speed(1, 4), Row.CRIPPLED: Speed(0, 1)}
SPRINT = {Row.HEALTHY: Speed(3, 20), Row.HURT: Speed(2, 12)}
FLY = {Row.HEALTHY: Speed(1, 17), Row.HURT: Speed(1, 13)}
SOAR = {Row.HEALTHY: Speed(3, 35), Row.HURT: Speed(2, 17)}
# The height of a leap for each dot of Strength + Athletics.
LEAP = {Row.HEALTHY: Distance(1), Row.HURT: Distance(2, Unit.FEET), Row.WOUNDED: Distance(1, Unit.FEET)}
ACROSS_PER_HEIGHT = 2


def _at(speeds: Mapping[Row, Speed], dexterity: int, wound: int | None) -> Distance | None:
    speed = speeds.get(row_for(wound))
    return speed and speed.at(dexterity)


def run(dexterity: int, wound: int | None = 0) -> Distance | None:
    """A run. Rulings: [distance-per-turn][].

    >>> print(run(4), run(4, -1), run(4, -2), run(4, -4), run(4, None), sep=", ")
    16 yards, 12 yards, 8 yards, 1 yard, None
    """
    return _at(RUN, dexterity, wound)


def combat_move(dexterity: int, wound: int | None = 0) -> Distance | None:
    """Half a run, rounded down. Rulings: [wounded-combat-move][].

    >>> print(combat_move(5), combat_move(5, -1), combat_move(5, -2), combat_move(5, -4), sep=", ")
    8 yards, 6 yards, 4 yards, 1 yard
    """
    full = run(dexterity, wound)
    return full if row_for(wound) is Row.CRIPPLED else full and full.halved()


def sprint(dexterity: int, wound: int | None = 0) -> Distance | None:
    """A sprint.

    >>> print(sprint(4), sprint(4, -1), sprint(4, -2), sep=", ")
    32 yards, 20 yards, None
    """
    return _at(SPRINT, dexterity, wound)


def fly(dexterity: int, wound: int | None = 0) -> Distance | None:
    """Full flight. Rulings: [other-fliers][].

    >>> print(fly(4), fly(4, -1), fly(4, -2), sep=", ")
    21 yards, 17 yards, None
    """
    return _at(FLY, dexterity, wound)


def combat_flight(dexterity: int, wound: int | None = 0) -> Distance | None:
    """Half of healthy flight, rounded down, for anyone who can fly. Rulings: [wounded-combat-flight][].

    >>> print(combat_flight(4), combat_flight(4, -1), combat_flight(4, -2), sep=", ")
    10 yards, 10 yards, None
    """
    return fly(dexterity, wound) and FLY[Row.HEALTHY].at(dexterity).halved()


def soar(dexterity: int, wound: int | None = 0) -> Distance | None:
    """Soaring.

    >>> print(soar(4), soar(4, -1), soar(4, -2), sep=", ")
    47 yards, 25 yards, None
    """
    return _at(SOAR, dexterity, wound)


def leap(strength: int, athletics: int, wound: int | None = 0, *, across: bool = False) -> Distance | None:
    """A full leap, up or across. It is in yards when healthy and in feet when hurt.

    Rulings: [leaps-in-feet][].

    >>> print(leap(3, 2), leap(3, 2, -1), leap(3, 2, -2), leap(3, 2, -4), sep=", ")
    5 yards, 10 feet, 5 feet, None
    >>> print(leap(3, 2, across=True), leap(3, 2, -1, across=True), sep=", ")
    10 yards, 20 feet
    """
    per_dot = LEAP.get(row_for(wound))
    dots = (strength + athletics) * (ACROSS_PER_HEIGHT if across else 1)
    return per_dot and Distance(per_dot.amount * dots, per_dot.unit)


def combat_leap(
    strength: int, athletics: int, wound: int | None = 0, *, across: bool = False
) -> Distance | None:
    """Half a full leap, rounded down. Rulings: [wounded-combat-leap][].

    >>> print(combat_leap(3, 2), combat_leap(3, 2, across=True), combat_leap(3, 2, -2), sep=", ")
    2 yards, 5 yards, 2 feet

    A wound never lengthens it:

    >>> print(combat_leap(1, 0), combat_leap(1, 0, -1), combat_leap(1, 0, -4), sep=", ")
    0 yards, 0 yards, None
    """
    hurt, healthy = (leap(strength, athletics, penalty, across=across) for penalty in (wound, 0))
    return hurt and healthy and min(hurt.halved(), healthy.halved(), key=lambda half: half.feet)


def free_leap(dexterity: int, wound: int | None = 0) -> Distance | None:
    """A leap across that goes as far as a combat move. Rulings: [free-leap][].

    >>> print(free_leap(4), free_leap(4, -2), free_leap(4, -4), sep=", ")
    8 yards, 4 yards, None
    """
    return combat_move(dexterity, wound) if row_for(wound) in LEAP else None
