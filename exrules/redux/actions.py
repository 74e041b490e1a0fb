"""What a fighter may do in one round, and what doing several things costs."""

from collections.abc import Sequence
from dataclasses import dataclass

from exrules.errors import Illegal
from exrules.names import plain, quoted

ATTACK = "Attack"
DEFEND = "Defend"


@dataclass(frozen=True)
class Action:
    """One declared action: `ATTACK`, `DEFEND` or any other by name. `charm` marks one from a charm."""

    name: str
    charm: bool = False


def action_limit(essence: int) -> int:
    """The most actions other than defenses in one round. Rulings: [what-the-limit-counts][].

    >>> action_limit(essence=3)
    3
    """
    return essence


def added_difficulty(actions: int) -> int:
    """The difficulty added to every action when you take this many, not counting those from charms.

    >>> [added_difficulty(actions) for actions in (0, 1, 2, 3)]
    [0, 0, 1, 2]
    """
    return max(0, actions - 1)


def declare(actions: Sequence[Action], essence: int, *, aborted: bool = False) -> int:
    """Check a round's actions, and give the difficulty added to each. Rulings: [what-the-limit-counts][].

    Even Essence 1 can attack and defend:

    >>> declare([Action(ATTACK), Action(DEFEND)], essence=1)
    1

    The actions must differ, unless a charm gives the repeat. A charm's action adds no difficulty:

    >>> declare([Action(ATTACK), Action(ATTACK)], essence=3)
    Traceback (most recent call last):
    exrules.errors.Illegal: “Attack” is declared twice, and your actions must all differ. Split its
    dice, or use a charm.
    >>> declare([Action(ATTACK), Action(ATTACK, charm=True)], essence=2)
    0

    It does count toward the Action Limit:

    >>> declare([Action(ATTACK), Action(ATTACK, charm=True)], essence=1)
    Traceback (most recent call last):
    exrules.errors.Illegal: That is 2 actions besides defenses, and the Action Limit at Essence 1 is 1.

    After an abort, only a charm's actions are left:

    >>> declare([Action(ATTACK, charm=True)], essence=2, aborted=True)
    0
    >>> declare([Action(ATTACK)], essence=2, aborted=True)
    Traceback (most recent call last):
    exrules.errors.Illegal: You gave up this action to abort. Only a charm can give you another.
    """
    own = [action.name for action in actions if not action.charm]
    if aborted and own:
        raise Illegal("You gave up this action to abort. Only a charm can give you another.")
    for place, name in enumerate(own):
        if plain(name) in map(plain, own[:place]):
            raise Illegal(
                f"{quoted(name)} is declared twice, and your actions must all differ. "
                "Split its dice, or use a charm."
            )
    counted = sum(plain(action.name) != plain(DEFEND) for action in actions)
    if counted > (limit := action_limit(essence)):
        raise Illegal(
            f"That is {counted} actions besides defenses, "
            f"and the Action Limit at Essence {essence} is {limit}."
        )
    return added_difficulty(len(own))


def check_abort(*, acted: bool, aborted: bool) -> None:
    """Refuse an abort from someone with no action left to give up. Rulings: [abort-duration][].

    >>> check_abort(acted=False, aborted=False)
    >>> check_abort(acted=True, aborted=False)
    Traceback (most recent call last):
    exrules.errors.Illegal: You can abort only before your turn, and you have acted this round.
    >>> check_abort(acted=False, aborted=True)
    Traceback (most recent call last):
    exrules.errors.Illegal: You have already aborted this round. Share out that defense's dice.
    """
    if aborted:
        raise Illegal("You have already aborted this round. Share out that defense's dice.")
    if acted:
        raise Illegal("You can abort only before your turn, and you have acted this round.")
