"""A character's sheet: traits, gear and charms. Nothing on it changes during a fight."""

from dataclasses import dataclass, replace

from exrules.stances.armor import UNARMORED, Armor
from exrules.stances.charms.charm import Charm, Combo
from exrules.stances.weapons import BROADHEAD, Arrow, Weapon
from exrules.stances.words import Ability, Attribute, Exalt

FULL_GAUGE = 6


@dataclass(frozen=True, kw_only=True)
class Character:
    """A character. The first of the `weapons` starts in hand; fists, feet and clinches need no listing.

    Attributes:
        gauge: The size of the speed gauge, which only magic changes.
        extra_levels: The wound penalty of each health level beyond the core seven.

    Attributes start at an average 2, and Abilities at 0:

    >>> set(map(Character().rating, Attribute)), set(map(Character().rating, Ability))
    ({2}, {0})
    """

    name: str = "Fighter"
    exalt: Exalt = Exalt.SOLAR
    essence: int = 2
    willpower: int = 5
    strength: int = 2
    dexterity: int = 2
    stamina: int = 2
    charisma: int = 2
    perception: int = 2
    wits: int = 2
    archery: int = 0
    martial_arts: int = 0
    melee: int = 0
    thrown: int = 0
    war: int = 0
    resistance: int = 0
    athletics: int = 0
    awareness: int = 0
    dodge: int = 0
    stealth: int = 0
    ride: int = 0
    attack_specialty: int = 0
    parry_specialty: int = 0
    dodge_specialty: int = 0
    resistance_specialty: int = 0
    gauge: int = FULL_GAUGE
    extra_levels: tuple[int, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    arrow: Arrow = BROADHEAD
    armor: Armor = UNARMORED
    charms: tuple[Charm, ...] = ()
    combos: tuple[Combo, ...] = ()

    @property
    def mortal(self) -> bool:
        """Whether the character is a mortal.

        >>> Character().mortal, Character(exalt=Exalt.MORTAL).mortal
        (False, True)
        """
        return self.exalt is Exalt.MORTAL

    def rating(self, trait: Attribute | Ability) -> int:
        """The dots in an Attribute or an Ability.

        >>> Character(martial_arts=4).rating(Ability.MARTIAL_ARTS)
        4
        """
        return int(getattr(self, trait.name.lower()))

    def skilled(self, dots: int) -> "Character":
        """The same character with one rating in every Ability.

        >>> Character().skilled(4).martial_arts
        4
        """
        return replace(self, **{ability.name.lower(): dots for ability in Ability})  # type: ignore[arg-type]

    def knows(self, name: str) -> bool:
        """Whether the character has the charm of this name.

        >>> Character(charms=(Charm("Roar"),)).knows("Roar"), Character().knows("Roar")
        (True, False)
        """
        return any(charm.name == name for charm in self.charms)

    def qualifies_for(self, charm: Charm) -> bool:
        """Whether the character meets a charm's minimums.

        >>> roar = Charm("Roar", ability=Ability.WAR, min_ability=3, min_essence=2)
        >>> [Character(war=war, essence=dots).qualifies_for(roar) for war, dots in ((3, 2), (2, 2), (3, 1))]
        [True, False, False]
        """
        skilled = charm.ability is None or self.rating(charm.ability) >= charm.min_ability
        return skilled and self.essence >= charm.min_essence

    def always_has(self, name: str) -> bool:
        """Whether a permanent charm is in force: the character knows it, and meets its minimums.

        >>> [Character(charms=(Charm("Mane", min_essence=dots),)).always_has("Mane") for dots in (2, 3)]
        [True, False]
        """
        return any(charm.name == name and self.qualifies_for(charm) for charm in self.charms)
