"""A fighter's ways to defend, as an input and as dice."""

from enum import StrEnum

from exrules.fights.redux.state import Fighter
from exrules.forms.choices import Choice
from exrules.forms.form import Input
from exrules.redux.defense import defense_pool
from exrules.working import Total


class Guard(StrEnum):
    PARRY = "Parry"
    DODGE = "Dodge"
    BOTH = "Both, by a charm"


def guard_dice(fighter: Fighter, guard: Guard, *, charm_dice: int = 0, stunt: int = 0) -> Total:
    character = fighter.character
    parries = guard is not Guard.DODGE
    with_weapon = parries and character.parry is None
    return defense_pool(
        character.dexterity,
        dodge=None if guard is Guard.PARRY else character.dodge,
        parry=character.ability if with_weapon else character.parry if parries else None,
        specialties=character.specialty and with_weapon,
        weapon_defense=character.weapon.defense * with_weapon,
        charm_dice=charm_dice,
        stunt=stunt,
        mortal=character.mortal,
    )


def best_guard(fighter: Fighter) -> Guard:
    """The better of the two defenses that need no charm."""
    return max(Guard.PARRY, Guard.DODGE, key=lambda guard: guard_dice(fighter, guard))


def guard_input(fighter: Fighter) -> Input:
    return Input(Choice("Defense", Guard), best_guard(fighter))
