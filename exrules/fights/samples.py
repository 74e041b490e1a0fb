"""Sample characters of our own invention, and the fight that a newcomer starts with."""

from exrules.fights.characters import Character, Role
from exrules.redux.beings import Being

JADE = Character(
    name="Jade Heron", being=Being.SOLAR, essence=3, willpower=6,
    strength=3, dexterity=4, stamina=3, charisma=3, perception=3, wits=3,
    melee=5, athletics=3, awareness=3, dodge=3, resistance=2, war=2,
)  # fmt: skip
OX = Character(
    name="Iron Ox", being=Being.SOLAR, essence=2, willpower=7,
    strength=5, dexterity=3, stamina=4,
    brawl=4, martial_arts=4, melee=3, athletics=3, awareness=2, dodge=1, resistance=4,
)  # fmt: skip
CINDER = Character(
    name="Captain Cinder", being=Being.TERRESTRIAL, role=Role.STORYTELLER, essence=3, willpower=6,
    strength=3, dexterity=3, stamina=3, charisma=3, wits=3,
    melee=4, archery=3, athletics=2, awareness=2, dodge=3, resistance=3, ride=2, war=3,
)  # fmt: skip
BANDIT = Character(name="Bandit", role=Role.EXTRA, willpower=3, melee=2, athletics=1, awareness=1, dodge=1)

SAMPLES = {character.name: character for character in (JADE, OX, CINDER, BANDIT)}

SIDES = ("Heroes", "Foes", "Others")
# Who, on which side, and how many.
SAMPLE_FIGHT = ((JADE.name, SIDES[0], 1), (CINDER.name, SIDES[1], 1), (BANDIT.name, SIDES[1], 2))
