"""Fictional fighters for examples."""

from exrules.stances.armor import ARMORS
from exrules.stances.character import Character
from exrules.stances.charms.catalog import CHARMS, use
from exrules.stances.charms.charm import Charm, Combo
from exrules.stances.weapons import WEAPONS
from exrules.stances.words import Exalt


def _charms(*names: str) -> tuple[Charm, ...]:
    return tuple(map(CHARMS.find, names))


SWORDSWOMAN = Character(
    name="Ember",
    essence=3,
    willpower=6,
    strength=3,
    dexterity=4,
    stamina=3,
    wits=3,
    melee=5,
    martial_arts=2,
    dodge=3,
    resistance=2,
    athletics=3,
    awareness=3,
    weapons=(WEAPONS.find("Straight Sword"),),
    armor=ARMORS.find("Breastplate"),
    charms=_charms(
        "First Excellency",
        "Hungry Tiger Technique",
        "Fire and Stones Strike",
        "One Weapon, Two Blows",
        "Dipping Swallow Defense",
        "Bulwark Stance",
        "Heavenly Guardian Defense",
        "Solar Counterattack",
    ),
    combos=(
        Combo(
            "Falling Sun",
            (use("Fire and Stones Strike"), use("Hungry Tiger Technique"), use("First Excellency", 4)),
        ),
    ),
)
SNAKE_STYLIST = Character(
    name="Reed",
    essence=3,
    willpower=6,
    strength=3,
    dexterity=5,
    stamina=3,
    wits=3,
    martial_arts=5,
    dodge=4,
    resistance=2,
    athletics=2,
    awareness=2,
    stealth=3,
    weapons=(WEAPONS.find("Tiger Claws"),),
    charms=_charms(
        "Second Excellency",
        "Striking Cobra Technique",
        "Serpentine Evasion",
        "Snake Form",
        "Snake Strikes the Heel",
        "Shadow Over Water",
        "Reflex Sidestep Technique",
        "Seven Shadow Evasion",
    ),
)
SOLDIER = Character(
    name="Gate Guard",
    exalt=Exalt.MORTAL,
    essence=1,
    willpower=4,
    strength=3,
    stamina=3,
    melee=3,
    archery=2,
    dodge=2,
    resistance=2,
    athletics=2,
    awareness=2,
    war=1,
    weapons=(WEAPONS.find("Short Spear"), WEAPONS.find("Self Bow")),
    armor=ARMORS.find("Buff Jacket"),
)
