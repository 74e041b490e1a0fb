"""A character's figures under one system, by the names that calculators give their inputs.

They are those of an unhurt fighter with their first weapon and no charms. Soak is against lethal damage.
"""

from collections.abc import Callable
from dataclasses import asdict

from exrules.base.soak import DamageType
from exrules.fights.characters import Role
from exrules.fights.engine import Entrant
from exrules.fights.roster import Equipped

Figures = dict[str, object]


def figures(system: str, equipped: Equipped) -> Figures:
    """The character's traits, and what this system makes of them and their gear."""
    who = equipped.character
    extra = who.role is Role.EXTRA
    best = max(who.archery, who.brawl, who.martial_arts, who.melee, who.thrown)
    shared = asdict(who) | {"mortal": who.mortal, "mook": extra, "extra": extra, "dice": who.dexterity + best}
    del shared["name"]
    own = _BY_SYSTEM.get(system)
    return shared | (own(Entrant(who.name, "", "", *equipped)) if own else {})


def _redux(entrant: Entrant) -> Figures:
    from exrules.fights.redux.guards import best_guard, guard_dice
    from exrules.fights.redux.kit import fighter
    from exrules.redux.attack import attack_pool
    from exrules.redux.initiative import base_initiative

    ready = fighter(entrant)
    who = ready.character
    return {
        "dice": attack_pool(who.dexterity, who.ability, specialties=who.specialty),
        "defense_dice": guard_dice(ready, best_guard(ready)),
        "base_damage": who.base_damage,
        "soak": who.soak(DamageType.LETHAL),
        "initiative": base_initiative(who.dexterity, who.wits),
        "armor_bashing": who.armor.bashing,
        "armor_lethal": who.armor.lethal,
        "armor_hardness": who.armor.hardness,
        "oversoak": who.oversoak,
        "extra_levels": who.extra_levels,
        "multiplier": who.multiplier,
    }


def _crunch(entrant: Entrant) -> Figures:
    from exrules.base.health import CORE_TRACK
    from exrules.crunch.initiative import initiative
    from exrules.crunch.pools import attack_pool, defense_pool
    from exrules.crunch.pushes import footing
    from exrules.crunch.soak import soak_of
    from exrules.crunch.turns import Defense
    from exrules.fights.crunch.kit import fighter

    ready = fighter(entrant)
    who, weapon = ready.traits, ready.weapons[0]
    return {
        "dice": attack_pool(who, weapon).size,
        "parry_dice": 0 if weapon.ranged else defense_pool(Defense.PARRY, who, weapon).size,
        "dodge_dice": defense_pool(Defense.DODGE, who, weapon).size,
        "footing_dice": footing(who.dexterity, who.dodge).size,
        "initiative": initiative(who.dexterity, who.wits, who.awareness),
        "soak": soak_of(who).lethal,
        "extra_levels": max(0, len(ready.track) - len(CORE_TRACK)),
        "reach": weapon.effective_reach,
        **{name: getattr(weapon, name) for name in ("glance", "precision", "length", "rate")},
        **{name: getattr(who, name) for name in ("armor_bashing", "armor_lethal", "hardness")},
    }


def _stances(entrant: Entrant) -> Figures:
    from exrules.fights.stances.kit import combatant
    from exrules.stances.actions import STRONG_ATTACK
    from exrules.stances.damage import soak_against
    from exrules.stances.defenses import means_of
    from exrules.stances.strikes import Declaration, Strike, build_strike
    from exrules.stances.weapons import PUNCH

    ready = combatant(entrant).fighter
    who, weapon = ready.character, ready.weapon or PUNCH
    ability = max(weapon.abilities, key=who.rating)
    strike = build_strike(ready, Declaration(STRONG_ATTACK, weapon), weapon.attacks[0], ability)
    specialties = (f"{kind}_specialty" for kind in ("parry", "dodge", "resistance"))
    return {
        "dice": strike.dice,
        "base_damage": strike.base_damage,
        "overwhelming": weapon.attacks[0].overwhelming,
        "dv": max(means.value for means in means_of(ready)),
        "soak": soak_against(ready, Strike(type=strike.type)),
        "armor_bashing": who.armor.bashing,
        "armor_lethal": who.armor.lethal,
        "extra_levels": len(who.extra_levels),
        "weapon": weapon,
        "other_weapon": who.weapons[1] if who.weapons[1:] else None,
        "known_charms": list(entrant.kit["stances_charms"]),
        **dict.fromkeys(("ability", "skill"), who.rating(ability)),
        **({} if weapon.range else {"melee": who.rating(ability)}),
        **{name: getattr(who, name) for name in ("armor", "arrow", "exalt", *specialties)},
    }


# Each imports only its own system, when it is asked for.
_BY_SYSTEM: dict[str, Callable[[Entrant], Figures]] = {
    "redux": _redux,
    "crunch": _crunch,
    "stances": _stances,
}
