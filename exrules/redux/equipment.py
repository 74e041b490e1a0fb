"""Weapons and armor, with samples from other Redux pages on the RPGnet wiki.

The weapons are from Exalted Redux: Characters. The armor and the attunement cost are from Redux2, a later
copy of that page. Rulings: [naming-your-charms][].
"""

from dataclasses import dataclass

from exrules.base.soak import DamageType

ARTIFACT_BONUS = 3
ATTUNEMENT = 1


@dataclass(frozen=True)
class Weapon:
    """A weapon. `damage` is added to Strength, and `attunement` is the Essence that it commits.

    >>> stick = Weapon("Stick")
    >>> stick.damage, stick.defense, stick.attunement
    (0, 0, 0)
    """

    name: str
    damage: int = 0
    kind: DamageType = DamageType.LETHAL
    piercing: bool = False
    defense: int = 0
    attunement: int = 0


@dataclass(frozen=True)
class Armor:
    """Armor: its soak, any Hardness of its own, and the Essence that it commits."""

    name: str
    bashing: int = 0
    lethal: int = 0
    hardness: int = 0
    attunement: int = 0


UNARMED = Weapon("Unarmed", kind=DamageType.BASHING)
UNARMORED = Armor("No armor")
_WEAPON_DAMAGE = {"One-handed weapon": 3, "Two-handed weapon": 6}
_ARMOR_SOAK = {"Regular armor": 3, "Heavy armor": 6, "Superheavy armor": 9}


def sample_weapons() -> list[Weapon]:
    """The sample weapons, mundane and then artifact.

    >>> [(weapon.damage, weapon.attunement) for weapon in sample_weapons()]
    [(3, 0), (6, 0), (6, 1), (9, 1)]
    """
    return [Weapon(name, damage) for name, damage in _WEAPON_DAMAGE.items()] + [
        Weapon(f"Artifact {name.lower()}", damage + ARTIFACT_BONUS, attunement=ATTUNEMENT)
        for name, damage in _WEAPON_DAMAGE.items()
    ]


def sample_armor() -> list[Armor]:
    """The sample armor, mundane and then artifact. Each soaks every kind of damage alike.

    >>> [(armor.bashing, armor.lethal, armor.attunement) for armor in sample_armor()]
    [(3, 3, 0), (6, 6, 0), (9, 9, 0), (6, 6, 1), (9, 9, 1), (12, 12, 1)]
    """
    return [Armor(name, soak, soak) for name, soak in _ARMOR_SOAK.items()] + [
        Armor(f"Artifact {name.lower()}", soak + ARTIFACT_BONUS, soak + ARTIFACT_BONUS, attunement=ATTUNEMENT)
        for name, soak in _ARMOR_SOAK.items()
    ]
