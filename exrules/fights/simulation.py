"""Seeded fights, played through the engines by each one's simple tactics."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exrules.dice.rollers import RandomDice, Roller
from exrules.fights.engine import Referee
from exrules.fights.play import Fight
from exrules.fights.roster import Equipped
from exrules.fights.samples import SIDES
from exrules.rulings import UNSWITCHED, Sheet

COMMANDS_FOR_EACH_FIGHTER = 400  # A fight that lasts longer is called a draw.


class Ending(NamedTuple):
    """Which of the two sides won, or `None` for a draw, and the fight as it ended."""

    winner: int | None
    fight: Fight[Any]


def lined_up(system: str, sides: Sequence[tuple[Equipped, int]], switched: Sheet = UNSWITCHED) -> Fight[Any]:
    """A fight about to begin. Each side is a character and how many of them."""
    fight = Fight.new(system, switched=switched)
    for side, (equipped, copies) in zip(SIDES, sides, strict=False):
        fight = fight._replace(state=fight.with_entrants(equipped, side, copies, Referee(RandomDice(0))))
    return fight


def play_out(fight: Fight[Any], dice: Roller) -> Ending:
    """Follow the engine's tactics until one side is down."""
    for _ in range(COMMANDS_FOR_EACH_FIGHTER * len(fight.state.fighters)):
        fight = fight.follow(fight.engine.tactic(fight.state), dice)
        standing = fight.engine.standing(fight.state)
        if len(standing) < 2:
            return Ending(SIDES.index(standing.pop()) if standing else None, fight)
    return Ending(None, fight)


def endings(fight: Fight[Any], seed: int | None) -> Iterator[Ending]:
    """The same fight, played again and again. One seed always gives the same endings."""
    dice = RandomDice(seed)
    while True:
        yield play_out(fight, dice)
