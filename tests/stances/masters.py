"""A fighter who knows every charm, for tests."""

from dataclasses import replace

from exrules.stances.actions import ACTIONS
from exrules.stances.armor import ARMORS
from exrules.stances.character import Character
from exrules.stances.charms.catalog import CHARMS, use
from exrules.stances.effects import Effect, Modifiers
from exrules.stances.exchange import Answer, answered
from exrules.stances.fighter import ready
from exrules.stances.strikes import Declaration, Strike, declare
from exrules.stances.weapons import WEAPONS
from exrules.stances.words import Ability, Phase, Stance

STRONG, QUICK, RESIST, OFF_GUARD = Stance
ACTIVE = tuple(charm for charm in CHARMS.named.values() if charm.frequency != "Permanent")
# Parry 5 with a Straight Sword, Dodge 6, Resistance 5; lethal soak 5, bashing soak 5.
MASTER = Character(
    name="Master",
    essence=3,
    willpower=10,
    strength=3,
    dexterity=4,
    stamina=3,
    **{ability.name.lower(): 5 for ability in Ability},
    armor=ARMORS.find("Breastplate"),
    charms=ACTIVE,
)


def uses(*names):
    return tuple(use(*name) if isinstance(name, tuple) else use(name) for name in names)


def master(stance, weapon="Straight Sword", phase=Phase.OFFENSE, also=(), essence=3, **state):
    who = replace(
        MASTER,
        weapons=(WEAPONS.find(weapon),),
        essence=essence,
        charms=ACTIVE + tuple(map(CHARMS.find, also)),
    )
    return ready(who, stance, phase, **state)


def defender(stance, *charms, to=None, weapon="Straight Sword"):
    return answered(master(stance, weapon, Phase.DEFENSE, speed=5), Answer(to, uses(*charms)))


def strike(action, weapon, *charms):
    action = ACTIONS.find(action)
    return declare(master(action.stance, weapon), Declaration(action, uses=uses(*charms)))[1]


def blow(kind, **changes):
    return Strike(
        type=kind,
        pool=(("Dice", 9),),
        base=(("Damage", 5),),
        effects=(Effect("Charm", Modifiers(**changes)),),
    )
