from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import islice
from typing import Annotated

from exrules.calculators.redux._inputs import beside_a_mook
from exrules.calculators.shared.balance import MOST_EXTRA_LEVELS
from exrules.calculators.shared.inputs import MOST_MODIFIER, MOST_RATING, Someone
from exrules.calculators.shared.progress import with_progress
from exrules.dice.pool import MOST_DAMAGE_DICE
from exrules.forms.answer import Answer, Progress
from exrules.forms.blocks import Block, Note, Ruled
from exrules.forms.bundles import Bundle, Under
from exrules.forms.calculator import calculator
from exrules.forms.choices import Flag, Switches
from exrules.forms.fields import Dice, Number
from exrules.forms.people import Theirs, Who
from exrules.forms.plots import Bar, Ranking, Timeline, until_settled
from exrules.forms.results import Chance, Data, Figure
from exrules.redux.duel import Duelist
from exrules.redux.duel_odds import Duel
from exrules.redux.rulings import (
    ATTACK_DIFFICULTY,
    CASCADE_DICE,
    INITIATIVE_AS_PRINTED,
    THREE_LEVELS_LEFT,
    WOUNDED_DEFENSE,
)
from exrules.rulings import UNSWITCHED, Switched

_A, _B = "Fighter A", "Fighter B"
_SWITCHES = Switches(ATTACK_DIFFICULTY, WOUNDED_DEFENSE, THREE_LEVELS_LEFT, INITIATIVE_AS_PRINTED)
_MOST_ROUNDS_DRAWN = 52
_NEGLIGIBLE = Fraction(1, 10_000)
_SLOWER_AND_STRONGER = {
    "dice": 8, "defense_dice": 8, "base_damage": 10, "soak": 7, "essence": 2, "stamina": 4, "initiative": 5
}  # fmt: skip


class _Fighter(Bundle):
    weapon: Annotated[object, Theirs("Weapon")] = None
    dice: Annotated[int, Dice("Attack dice", example=10, slider=True)]
    defense_dice: Annotated[int, Dice("Defense dice", example=9, slider=True)]
    base_damage: Annotated[int, Number("Base damage", 0, MOST_DAMAGE_DICE, example=6)]
    soak: Annotated[int, Number("Soak", 0, MOST_DAMAGE_DICE, example=4)]
    essence: Annotated[int, Number("Essence", 1, MOST_RATING, example=3)]
    stamina: Annotated[int, Number("Stamina", 0, MOST_RATING, example=3)]
    initiative: Annotated[int, Number("Dexterity + Wits", 0, 2 * MOST_RATING, example=7)]
    oversoak: Annotated[int, Number("Oversoak", 0, MOST_MODIFIER)] = 0
    mook: Annotated[bool, Flag("A mook")] = False
    armor_hardness: Annotated[int, Number("Own Hardness", 0, MOST_MODIFIER, more=True)] = 0
    shield: Annotated[int, Number("Shield", 0, MOST_RATING, more=True)] = 0
    extra_levels: Annotated[int, Number("Extra health levels", 0, MOST_EXTRA_LEVELS, more=True)] = 0
    auto: Annotated[int, Number("Attack's automatic successes", 0, MOST_RATING, more=True)] = 0
    defense_auto: Annotated[int, Number("Defense's automatic successes", 0, MOST_RATING, more=True)] = 0

    def duelist(self) -> Duelist:
        figures = {name: figure for name, figure in vars(self).items() if name in Duelist._fields}
        return Duelist(**figures, automatic=self.auto, defense_automatic=self.defense_auto)


@calculator("Redux duel", system="redux", figures="_people:duel")
def redux_duel(
    *,
    attacker: Annotated[Someone, Who("Who is A", group=_A)] = None,
    a: Annotated[_Fighter, Under(_A, "a_")],
    target: Annotated[Someone, Who("Who is B", group=_B)] = None,
    b: Annotated[_Fighter, Under(_B, "b_", _SLOWER_AND_STRONGER)],
    switch: Annotated[Switched, _SWITCHES] = UNSWITCHED,
) -> Iterator[Progress | Answer]:
    """Two fighters' exact chances to win, and how long the fight lasts.

    Each round both roll initiative. On their initiative each declares an attack and a defense together, so
    both take +1 difficulty, and attacks with the whole pool. Nobody aborts, stunts or commits a new charm.
    Both start unhurt, and wound penalties come off both pools.

    A defense lasts until its owner's next initiative. So the fight's first attack meets no defense, and a
    fighter who acts last in one round and first in the next meets one that has cascaded.

    Very large pools together with long health tracks are refused: their exact fractions grow too long.
    """
    duel = Duel(a.duelist(), b.duelist(), switch)
    unused = beside_a_mook(a.mook, "a_stamina", "a_extra_levels")
    unused |= beside_a_mook(b.mook, "b_stamina", "b_extra_levels")
    estimate = _estimate(duel, unused) if duel.is_slow else None
    if estimate:
        yield Progress(0, duel.steps, estimate)
    for progress in with_progress(duel.work(), duel.steps):
        yield progress._replace(so_far=estimate)
    a_wins, b_wins, stalemate, mean_rounds = duel.odds()

    def shares() -> Ranking:
        bars = [Bar("A wins", a_wins), Bar("B wins", b_wins), Bar("Neither can wound the other", stalemate)]
        return Ranking("How it ends", bars if stalemate else bars[:2], chances=True)

    def explain() -> Iterator[Block]:
        if stalemate < 1:
            ended = until_settled(map(sum, duel.rough_wins()), _MOST_ROUNDS_DRAWN, stalemate)
            yield Timeline("Ends", "round", ended, stalemate)
        yield Note("Each round both attack and defend, at +1 difficulty. Both start unhurt. Nobody aborts.")
        yield Ruled(ATTACK_DIFFICULTY, WOUNDED_DEFENSE, CASCADE_DICE)

    yield Answer(
        Chance("a_wins", "A wins", a_wins),
        Chance("b_wins", "B wins", b_wins),
        Figure("mean_rounds", "Average rounds", mean_rounds, shown="No end" if stalemate else None),
        Data("outcomes", {"a": a_wins, "b": b_wins, "stalemate": stalemate}, shares),
        explain=explain,
        unused=unused,
    )


def _estimate(duel: Duel, unused: Collection[str]) -> Answer | None:
    """Figures to read while the exact ones are worked out. A fight that drags on has none."""
    rounds = 1.0
    for a_wins, b_wins in islice(duel.rough_wins(), _MOST_ROUNDS_DRAWN):
        if a_wins + b_wins > 1 - _NEGLIGIBLE:
            share = min(max(Fraction(a_wins), _NEGLIGIBLE), 1 - _NEGLIGIBLE)  # It cannot vouch for certainty.
            return Answer(
                Chance("a_wins", "A wins", share),
                Chance("b_wins", "B wins", 1 - share),
                Figure("mean_rounds", "Average rounds", Fraction(rounds)),
                Note("These figures are close, but not yet exact."),
                unused=unused,
            )
        rounds += 1 - a_wins - b_wins
    return None
