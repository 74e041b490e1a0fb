"""Pools as players write them."""

import re

from exrules.errors import BadInput
from exrules.names import quoted

_TERM = r"(?:ex ?)?\d{1,9} ?(?:d10s?|d|dice|die|#)?"
_POOL = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*")
_COMPARISON = re.compile(r"(.*?)(>=|≥|>) ?(\d{1,2})")


def count_dice(written: str) -> int:
    """The dice in a written pool. Every term counts before the pool is floored at none.

    >>> [count_dice(pool) for pool in ("10", "10d", "10d10", "ex10", "10#", "4 + 3 - 2", "1-2+2")]
    [10, 10, 10, 10, 10, 5, 1]

    Dice tools disagree on what `>` means, so it is refused:

    >>> count_dice("10d10>7")
    Traceback (most recent call last):
    exrules.errors.BadInput: Dice tools disagree on “>7”. Write the pool as 10d10, then set the
    target to 7 for 7 and up, or to 8 for 8 and up.
    """
    text = " ".join(written.lower().split())
    if compared := _COMPARISON.fullmatch(text):
        pool, sign, face = compared[1].strip(), compared[2], int(compared[3])
        count_dice(pool)
        advice = f"Write the pool as {pool}, then set the target to {face} for {face} and up"
        if sign == ">":
            raise BadInput(
                f"Dice tools disagree on “>{face}”. {advice}, or to {face + 1} for {face + 1} and up."
            )
        raise BadInput(f"{advice}.")
    if not _POOL.fullmatch(text):
        raise BadInput(f"{quoted(written)} is not a pool of d10s. Write it like 10, 4+3-2 or 10d10.")
    return sum(int(term) for term in re.findall(r"[+-]?\d+", re.sub(r"d10|[^\d+-]", "", text)))
