"""What the Martial Arts, Solar Hero and Snake charms change.

Each function is named for its charm, and takes the character, and the use's `amount` if that matters.
"""

from exrules.base.soak import DamageType
from exrules.stances.actions import FIERCE_BLOW
from exrules.stances.character import Character
from exrules.stances.charms.charm import SECOND_USE
from exrules.stances.effects import Modifiers, Scope
from exrules.stances.words import COMBAT_STANCES, Stance


def thunderclap_rush_attack(who: Character) -> Modifiers:
    """A Fierce Blow's damage alone. Rulings: [thunderclap-type][].

    >>> thunderclap_rush_attack(Character())
    Modifiers(damage=3)
    """
    return Modifiers(damage=FIERCE_BLOW.strike.damage)


def fists_of_iron_technique(who: Character) -> Modifiers:
    """Better, lethal fists that can also be strong.

    >>> fists_of_iron_technique(Character())
    Modifiers(only=Unarmed, strong_punch=True, accuracy=1, damage=2, damage_type=Lethal, punch_defense=2)
    """
    return Modifiers(
        only=Scope.UNARMED,
        strong_punch=True,
        accuracy=1,
        damage=2,
        damage_type=DamageType.LETHAL,
        punch_defense=2,
    )


def sledgehammer_fist_punch(who: Character) -> Modifiers:
    """Twice the raw damage, against an object.

    >>> sledgehammer_fist_punch(Character())
    Modifiers(raw_multiplier=2)
    """
    return Modifiers(raw_multiplier=2)


def dragon_coil_technique(who: Character) -> Modifiers:
    """Essence in dice and in lethal damage, in a clinch.

    >>> dragon_coil_technique(Character(essence=3))
    Modifiers(only=Clinch, accuracy=3, damage=3, damage_type=Lethal)
    """
    return Modifiers(
        only=Scope.CLINCH, accuracy=who.essence, damage=who.essence, damage_type=DamageType.LETHAL
    )


def solar_hero_form(who: Character, amount: int) -> Modifiers:
    """Its second use makes extra successes count twice.

    >>> solar_hero_form(Character(), 1)
    Modifiers()
    >>> solar_hero_form(Character(), 2)
    Modifiers(threshold_multiplier=2)
    """
    return Modifiers(threshold_multiplier=2 if amount == SECOND_USE else 1)


def ox_stunning_blow(who: Character, amount: int) -> Modifiers:
    """Two stunning dice for each mote.

    >>> ox_stunning_blow(Character(), 3)
    Modifiers(stun_dice=6)
    """
    return Modifiers(stun_dice=2 * amount)


def hammer_on_iron_technique(who: Character) -> Modifiers:
    """Raw damage times Essence, past a natural strong defense.

    >>> hammer_on_iron_technique(Character(essence=3))
    Modifiers(bypass=Strong, raw_multiplier=3)
    """
    return Modifiers(bypass=(Stance.STRONG,), raw_multiplier=who.essence)


def shockwave_technique(who: Character) -> Modifiers:
    """Past every natural defense.

    >>> shockwave_technique(Character())
    Modifiers(bypass=Strong+Quick+Resist)
    """
    return Modifiers(bypass=COMBAT_STANCES)


def striking_cobra_technique(who: Character) -> Modifiers:
    """Martial Arts in successes on Join Battle.

    >>> striking_cobra_technique(Character(martial_arts=4))
    Modifiers(join_battle=4)
    """
    return Modifiers(join_battle=who.martial_arts)


def serpentine_evasion(who: Character) -> Modifiers:
    """Martial Arts on a quick defense. Rulings: [open-ended-charms][].

    >>> serpentine_evasion(Character(martial_arts=4))
    Modifiers(quick_defense=4)
    """
    return Modifiers(quick_defense=who.martial_arts)


def snake_form(who: Character) -> Modifiers:
    """Attackers lose Essence in dice, and Martial Arts adds to bashing soak.

    >>> snake_form(Character(essence=3, martial_arts=4))
    Modifiers(attacker_penalty=3, bashing_soak=4)
    """
    return Modifiers(attacker_penalty=who.essence, bashing_soak=who.martial_arts)


def essence_fangs_and_scales_technique(who: Character) -> Modifiers:
    """Lethal, piercing hands, and bashing soak against lethal damage.

    >>> essence_fangs_and_scales_technique(Character())
    Modifiers(only=Unarmed, damage_type=Lethal, piercing=True, bashing_soaks_lethal=True)
    """
    return Modifiers(
        only=Scope.UNARMED, damage_type=DamageType.LETHAL, piercing=True, bashing_soaks_lethal=True
    )


def armor_penetrating_fang_strike(who: Character) -> Modifiers:
    """Past armor, and past a natural resist defense.

    >>> armor_penetrating_fang_strike(Character())
    Modifiers(bypass=Resist, ignores_armor=True)
    """
    return Modifiers(bypass=(Stance.RESIST,), ignores_armor=True)


def uncoiling_serpent_prana(who: Character) -> Modifiers:
    """A reach of twice Essence in yards.

    >>> uncoiling_serpent_prana(Character(essence=3))
    Modifiers(reach=6)
    """
    return Modifiers(reach=2 * who.essence)


def striking_serpent_speed(who: Character) -> Modifiers:
    """Twice the successes, and twice the base damage.

    >>> striking_serpent_speed(Character())
    Modifiers(success_multiplier=2, base_multiplier=2)
    """
    return Modifiers(success_multiplier=2, base_multiplier=2)


def essence_venom_strike(who: Character) -> Modifiers:
    """Essence in aggravated damage, past a natural resist defense.

    >>> essence_venom_strike(Character(essence=3))
    Modifiers(bypass=Resist, damage=3, damage_type=Aggravated)
    """
    return Modifiers(bypass=(Stance.RESIST,), damage=who.essence, damage_type=DamageType.AGGRAVATED)
