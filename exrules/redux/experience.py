"""Experience costs, which are the same for every kind of character."""

from enum import StrEnum
from typing import NamedTuple

from exrules.errors import BadInput
from exrules.working import Total, total


class Trait(StrEnum):
    """What experience can buy."""

    ATTRIBUTE = "Attribute"
    SKILL = "Skill"
    WILLPOWER = "Willpower"
    ESSENCE = "Essence"
    CHARM = "Charm"
    SPELL = "Spell"


class Price(NamedTuple):
    """A price, and the favored one if there is any. A `rated` price is multiplied by the new rating."""

    usual: int
    favored: int | None = None
    rated: bool = True


PRICES = {
    Trait.ATTRIBUTE: Price(4, favored=3),
    Trait.SKILL: Price(2, favored=1),
    Trait.WILLPOWER: Price(2),
    Trait.ESSENCE: Price(10),
    Trait.CHARM: Price(8, favored=6, rated=False),
    Trait.SPELL: Price(6, favored=4, rated=False),
}
TRAIT_ALIASES = {f"{trait}s": trait for trait in Trait} | {"Ability": Trait.SKILL, "Abilities": Trait.SKILL}


def experience_cost(trait: Trait, current: int, new: int, *, favored: bool = False) -> Total:
    """The cost of going from one rating to another, a dot at a time. Rulings: [paying-by-the-dot][].

    >>> experience_cost(Trait.ATTRIBUTE, 2, 4).terms
    (('Dot 3, at 4 × 3', 12), ('Dot 4, at 4 × 4', 16))

    For charms and spells, the two numbers are how many you know. A spell is favored if Occult is:

    >>> [experience_cost(trait, 2, 3) for trait in Trait]
    [12, 6, 6, 30, 8, 6]
    >>> [experience_cost(trait, 2, 3, favored=True) for trait in Trait]
    [9, 3, 6, 30, 6, 4]
    >>> experience_cost(Trait.CHARM, 0, 3), experience_cost(Trait.SKILL, 2, 2)
    (24, 0)
    """
    if new < current:
        raise BadInput(f"Experience only raises a trait. Give {current} or more.", "new")
    price = PRICES[trait]
    each = price.favored if favored and price.favored else price.usual
    if new == current or not price.rated:
        return total({f"{new - current} at {each} each": (new - current) * each})
    return total({f"Dot {dot}, at {each} × {dot}": each * dot for dot in range(current + 1, new + 1)})
