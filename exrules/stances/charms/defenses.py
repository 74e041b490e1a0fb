"""What the Melee, Resistance, Awareness and Dodge defense charms change.

Each function is named for its charm, and takes the character, and the use's `amount` if that matters.
"""

from exrules.stances.character import Character
from exrules.stances.effects import Modifiers
from exrules.stances.words import COMBAT_STANCES, DV, Phase, Stance


def dipping_swallow_defense(who: Character) -> Modifiers:
    """An unpenalized parry of the attack's own type.

    >>> dipping_swallow_defense(Character())
    Modifiers(defend_with=Parry, unpenalized=True)
    """
    return Modifiers(defend_with=DV.PARRY, unpenalized=True)


def bulwark_stance(who: Character) -> Modifiers:
    """Twice the Melee parry.

    >>> bulwark_stance(Character())
    Modifiers(parry_multiplier=2)
    """
    return Modifiers(parry_multiplier=2)


def fivefold_bulwark_stance(who: Character) -> Modifiers:
    """An unnatural Melee parry.

    >>> fivefold_bulwark_stance(Character())
    Modifiers(unnatural_parry=True)
    """
    return Modifiers(unnatural_parry=True)


def heavenly_guardian_defense(who: Character) -> Modifiers:
    """The perfect defense of strong stance.

    >>> heavenly_guardian_defense(Character())
    Modifiers(perfect_against=Strong+Resist, unnatural_against=Strong)
    """
    return Modifiers(perfect_against=(Stance.STRONG, Stance.RESIST), unnatural_against=(Stance.STRONG,))


def durability_of_oak_meditation(who: Character) -> Modifiers:
    """Hardness equal to soak. Rulings: [resistance-charms][].

    >>> durability_of_oak_meditation(Character())
    Modifiers(soak_as_hardness=True)
    """
    return Modifiers(soak_as_hardness=True)


def spirit_strengthens_the_skin(who: Character) -> Modifiers:
    """Twice Essence on Resistance DV, or in its place. Rulings: [resistance-charms][].

    >>> spirit_strengthens_the_skin(Character(essence=3))
    Modifiers(resistance_dv=6, resistance_if_bypassed=6)
    """
    return Modifiers(resistance_dv=2 * who.essence, resistance_if_bypassed=2 * who.essence)


def adamant_skin_technique(who: Character) -> Modifiers:
    """No damage at all. Rulings: [resistance-charms][].

    >>> adamant_skin_technique(Character())
    Modifiers(soaks_everything=True)
    """
    return Modifiers(soaks_everything=True)


def unbreakable_warriors_mastery(who: Character) -> Modifiers:
    """The perfect defense of resist stance.

    >>> unbreakable_warriors_mastery(Character())
    Modifiers(perfect_against=Resist+Quick, unnatural_against=Resist)
    """
    return Modifiers(perfect_against=(Stance.RESIST, Stance.QUICK), unnatural_against=(Stance.RESIST,))


def battle_fury_focus(who: Character) -> Modifiers:
    """Dice on the attacks of the next offensive phase.

    >>> battle_fury_focus(Character())
    Modifiers(only_in=Offense, accuracy=3)
    """
    return Modifiers(only_in=Phase.OFFENSE, accuracy=3)


def surprise_anticipation_method(who: Character) -> Modifiers:
    """A free move out of off-guard.

    >>> surprise_anticipation_method(Character())
    Modifiers(enter=Strong+Quick+Resist)
    """
    return Modifiers(enter=COMBAT_STANCES)


def shadow_over_water(who: Character) -> Modifiers:
    """An unnatural quick dodge. Rulings: [unnatural-triangle][].

    >>> shadow_over_water(Character())
    Modifiers(defend_with=Dodge, defend_as=Quick, unnatural=True)
    """
    return Modifiers(defend_with=DV.DODGE, defend_as=Stance.QUICK, unnatural=True)


def reflex_sidestep_technique(who: Character) -> Modifiers:
    """A free move to quick stance. Rulings: [any-stance-charms][].

    >>> reflex_sidestep_technique(Character())
    Modifiers(enter=Quick)
    """
    return Modifiers(enter=(Stance.QUICK,))


def seven_shadow_evasion(who: Character) -> Modifiers:
    """The perfect defense of quick stance.

    >>> seven_shadow_evasion(Character())
    Modifiers(perfect_against=Quick+Strong, unnatural_against=Quick)
    """
    return Modifiers(perfect_against=(Stance.QUICK, Stance.STRONG), unnatural_against=(Stance.QUICK,))


def flow_like_blood(who: Character) -> Modifiers:
    """Perfect against any type, but natural. Rulings: [flow-like-blood-scope][].

    >>> flow_like_blood(Character())
    Modifiers(perfect_against=Strong+Quick+Resist)
    """
    return Modifiers(perfect_against=COMBAT_STANCES)


def leaping_dodge_method(who: Character) -> Modifiers:
    """A whole unnatural dodge, if the leap takes you clear.

    >>> leaping_dodge_method(Character(strength=3, dodge=4))
    Modifiers(defend_with=Dodge, defend_as=Quick, unnatural=True, ignores_triangle=True, leap=21)
    """
    return Modifiers(
        defend_with=DV.DODGE,
        defend_as=Stance.QUICK,
        unnatural=True,
        ignores_triangle=True,
        leap=3 * (who.strength + who.dodge),
    )
