"""A pool of dice, and how its faces are scored."""

from collections.abc import Sequence
from typing import NamedTuple

from exrules.errors import BadInput

FACES = range(1, 11)
MOST_DICE = 300
MOST_DAMAGE_DICE = 1000


class Die(NamedTuple):
    """How one die scores.

    Attributes:
        target: The lowest face that is a success.
        doubles: Whether a 10 is two successes. It is one for an extra.
        damage: Whether this is a damage roll, which neither doubles nor botches.
    """

    target: int = 7
    doubles: bool = True
    damage: bool = False

    def score(self, face: int) -> int:
        """The successes that one face is worth.

        >>> [STANDARD.score(face) for face in (6, 7, 9, 10)]
        [0, 1, 1, 2]
        >>> DAMAGE.score(10), EXTRA.score(10)
        (1, 1)
        """
        if face < self.target:
            return 0
        return 2 if face == 10 and self.doubles and not self.damage else 1

    def threatens_botch(self, face: int) -> bool:
        """Whether this face turns a roll with no successes into a botch.

        >>> STANDARD.threatens_botch(1), STANDARD.threatens_botch(2), DAMAGE.threatens_botch(1)
        (True, False, False)
        """
        return face == 1 and not self.damage


STANDARD = Die()
EXTRA = Die(doubles=False)
DAMAGE = Die(damage=True)


class Pool(NamedTuple):
    """Dice about to be rolled, with any automatic successes. Penalties may take `dice` below 0."""

    dice: int
    die: Die = STANDARD
    automatic: int = 0

    @property
    def size(self) -> int:
        """The dice that hit the table: never fewer than none, and refused past the limit.

        >>> Pool(-2).size, Pool(300).size, Pool(1000, DAMAGE).size
        (0, 300, 1000)
        >>> Pool(301).size
        Traceback (most recent call last):
        exrules.errors.BadInput: This makes a pool of 301 dice. The limit is 300.
        >>> Pool(1001, DAMAGE).size
        Traceback (most recent call last):
        exrules.errors.BadInput: This makes a damage pool of 1,001 dice. The limit is 1,000.
        """
        kind, limit = ("damage pool", MOST_DAMAGE_DICE) if self.die.damage else ("pool", MOST_DICE)
        if self.dice > limit:
            raise BadInput(f"This makes a {kind} of {self.dice:,} dice. The limit is {limit:,}.")
        return max(0, self.dice)

    def score(self, faces: Sequence[int]) -> "Roll":
        """Count the successes on these faces.

        >>> Pool(3).score([10, 7, 3]).successes
        3

        A botch is a 1 with no success at all, so an automatic success rules it out:

        >>> Pool(3).score([1, 3, 4]).botch, Pool(3, automatic=1).score([1, 3, 4]).botch
        (True, False)
        >>> Pool(2).score([7])
        Traceback (most recent call last):
        exrules.errors.BadInput: Give one face for each die: 2 wanted, 1 given.
        >>> Pool(1).score([11])
        Traceback (most recent call last):
        exrules.errors.BadInput: A face is a number from 1 to 10.
        """
        if len(faces) != self.size:
            raise BadInput(f"Give one face for each die: {self.size} wanted, {len(faces)} given.", "faces")
        if not all(face in FACES for face in faces):
            raise BadInput("A face is a number from 1 to 10.", "faces")
        successes = sum(map(self.die.score, faces)) + self.automatic
        botch = successes == 0 and any(map(self.die.threatens_botch, faces))
        return Roll(self, tuple(faces), successes, botch)


class Roll(NamedTuple):
    """A pool that has been rolled. `faces` is empty if the table gave only its count of successes."""

    pool: Pool
    faces: tuple[int, ...]
    successes: int
    botch: bool
