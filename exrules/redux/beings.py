"""The kinds of being, and how much Essence each can draw."""

from enum import StrEnum


class Being(StrEnum):
    """Every kind of being that the Essence Pool table names."""

    MORTAL = "Mortal"
    HALF_BLOOD = "Half-blood"
    FIRST_CIRCLE_DEMON = "1st Circle Demon"
    TERRESTRIAL = "Terrestrial"
    DRAGON_KING = "Dragon King"
    SPIRIT = "Spirit"
    FAIR_FOLK = "Fair Folk"
    LUNAR = "Lunar"
    SIDEREAL = "Sidereal"
    SECOND_CIRCLE_DEMON = "2nd Circle Demon"
    SOLAR = "Solar"
    ABYSSAL = "Abyssal"
    THIRD_CIRCLE_DEMON = "3rd Circle Demon"
    DEATHLORD = "Deathlord"
    INCARNA = "Incarna"
    PRIMORDIAL = "Primordial"


# Points of Essence Pool for each Power Level.
MULTIPLIERS = {
    1: (Being.MORTAL,),
    2: (Being.HALF_BLOOD, Being.FIRST_CIRCLE_DEMON),
    3: (Being.TERRESTRIAL,),
    4: (Being.DRAGON_KING, Being.SPIRIT, Being.FAIR_FOLK),
    5: (Being.LUNAR, Being.SIDEREAL, Being.SECOND_CIRCLE_DEMON),
    7: (Being.SOLAR, Being.ABYSSAL),
    8: (Being.THIRD_CIRCLE_DEMON, Being.DEATHLORD),
    10: (Being.INCARNA, Being.PRIMORDIAL),
}
EXALTS = (Being.TERRESTRIAL, Being.LUNAR, Being.SIDEREAL, Being.SOLAR, Being.ABYSSAL)

_ALSO_CALLED = {
    Being.MORTAL: ("Human", "Heroic mortal"),
    Being.HALF_BLOOD: ("Half-blooded", "God-Blooded", "Half-Caste"),
    Being.FIRST_CIRCLE_DEMON: ("1st Circle", "Demon of the 1st Circle"),
    Being.TERRESTRIAL: ("Dragon-Blooded", "Dragon-Blood", "Dragon-Blooded Exalt", "DB"),
    Being.SPIRIT: ("God", "Elemental"),
    Being.FAIR_FOLK: ("Fae", "Raksha"),
    Being.SECOND_CIRCLE_DEMON: ("2nd Circle", "Demon of the 2nd Circle"),
    Being.ABYSSAL: ("Deathknight",),
    Being.THIRD_CIRCLE_DEMON: ("3rd Circle", "Demon of the 3rd Circle"),
    Being.INCARNA: ("Incarnae", "Celestine"),
}
BEING_ALIASES = (
    {f"{being}s": being for being in Being}
    | {f"{being} {word}": being for being in EXALTS for word in ("Exalt", "Exalts", "Exalted")}
    | {name: being for being, names in _ALSO_CALLED.items() for name in names}
)


def pool_multiplier(being: Being) -> int:
    """The points of Essence Pool that each Power Level gives. Rulings: [unlisted-beings][].

    >>> [pool_multiplier(being) for being in Being]
    [1, 2, 2, 3, 4, 4, 4, 5, 5, 5, 7, 7, 8, 8, 10, 10]
    """
    return next(multiplier for multiplier, beings in MULTIPLIERS.items() if being in beings)
