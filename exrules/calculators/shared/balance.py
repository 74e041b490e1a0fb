"""Inputs that the calculators about balance share. Those that players vary most have sliders."""

from typing import Annotated

from exrules.calculators.shared.inputs import MOST_MODIFIER, MOST_RATING
from exrules.dice.pool import MOST_DAMAGE_DICE, MOST_DICE
from exrules.forms.fields import Dice, Number, Numbers

MOST_EXTRA_LEVELS = 20

AttackDice = Annotated[int, Dice("Attack dice", example=10, group="Attacker", slider=True)]
BaseDamage = Annotated[
    int, Number("Base damage", 0, MOST_DAMAGE_DICE, example=6, group="Attacker", slider=True)
]
Essence = Annotated[int, Number("Essence", 1, MOST_RATING, example=3, group="Attacker")]
Soak = Annotated[int, Number("Soak", 0, MOST_DAMAGE_DICE, example=5, group="Target", slider=True)]
Oversoak = Annotated[int, Number("Oversoak", 0, MOST_MODIFIER, group="Target")]
Hardness = Annotated[int, Number("Hardness", 0, MOST_DAMAGE_DICE, group="Target")]
Overwhelming = Annotated[int, Number("Overwhelming", 0, MOST_MODIFIER, group="Attacker")]
ExtraLevels = Annotated[
    tuple[int, ...],
    Numbers(
        "Target's extra health levels",
        -4,
        4,
        longest=MOST_EXTRA_LEVELS,
        help="The penalty of each, such as 1, 2, 2",
        more=True,
    ),
]
LargestPool = Annotated[int, Number("Attack dice, up to", 1, MOST_DICE, group="The map")]
