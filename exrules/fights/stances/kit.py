"""The Stances part of a character sheet, and the fighter that it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from exrules.fights.engine import Entrant
from exrules.fights.inputs import gear_choices
from exrules.fights.samples import BANDIT, CINDER, JADE, OX
from exrules.fights.stances.overrides import LONGEST_GAUGE
from exrules.fights.stances.state import Combatant
from exrules.forms.choices import Choice, Choices
from exrules.forms.fields import Number
from exrules.forms.form import Input
from exrules.forms.picker import Picker
from exrules.names import Names
from exrules.redux.beings import Being
from exrules.stances.armor import ARMORS, UNARMORED
from exrules.stances.character import FULL_GAUGE, Character
from exrules.stances.charms.catalog import CHARMS
from exrules.stances.charms.charm import Charm, Combo, Use
from exrules.stances.fighter import ready
from exrules.stances.samples import SWORDSWOMAN
from exrules.stances.weapons import ARROWS, BROADHEAD, WEAPONS, Arrow, Tag
from exrules.stances.words import Ability, Attribute, Exalt, Phase, Stance

_EXALTS = {
    Being.SOLAR: Exalt.SOLAR,
    Being.ABYSSAL: Exalt.SOLAR,
    Being.TERRESTRIAL: Exalt.TERRESTRIAL,
    Being.MORTAL: Exalt.MORTAL,
}
_SPECIALTIES = ("attack", "parry", "dodge", "resistance")
_EXTRA_LEVELS = {"zero": 0, "one": -1, "two": -2}

SAMPLE_KITS: Mapping[str, Mapping[str, object]] = {
    JADE.name: {
        "stances_weapon": "Straight Sword",
        "stances_armor": "Breastplate",
        "stances_charms": [
            "First Excellency",
            "One Weapon, Two Blows",
            "Dipping Swallow Defense",
            "Heavenly Guardian Defense",
            "Solar Counterattack",
        ],
        "stances_combos": ["Falling Sun"],
    },
    OX.name: {
        "stances_armor": "Chain Hauberk",
        "stances_charms": ["First Excellency", "Fists of Iron Technique", "Spirit Strengthens the Skin"],
    },
    CINDER.name: {
        "stances_weapon": "Short Spear",
        "stances_spare": "Self Bow",
        "stances_armor": "Lamellar",
        "stances_charms": ["First Excellency"],
    },
    BANDIT.name: {"stances_weapon": "Short Sword"},
}


def kit(gear: Mapping[str, Sequence[Any]]) -> dict[str, Input]:
    carried = (weapon for weapon in WEAPONS.named.values() if Tag.NATURAL not in weapon.tags)
    weapons = gear_choices(carried, gear["weapon"])
    armors = gear_choices([UNARMORED, *ARMORS.named.values()], gear["armor"])
    charms = gear_choices(CHARMS.named.values(), gear["charm"])
    combos = gear_choices(SWORDSWOMAN.combos, (recipe.combo(Names(charms)) for recipe in gear["combo"]))
    others = "Beings that the text does not name count as Celestial"
    return {
        "stances_weapon": Input(Choice("Weapon", weapons, blank="Bare hands"), None),
        "stances_spare": Input(Choice("Second weapon", weapons, blank="None"), None),
        "stances_armor": Input(Choice("Armor", armors), UNARMORED),
        "stances_arrow": Input(Choice[Arrow]("Arrows", ARROWS.named), BROADHEAD),
        "stances_ammunition": Input(Number("Shots", 0, 999, help="Empty if you do not count them"), None),
        "stances_shield": Input(Number("Shield bonus", 0, 10), 0),
        **{
            f"stances_{kind}_specialty": Input(Number(f"Specialty: {kind}", 0, 3), 0) for kind in _SPECIALTIES
        },
        **{
            f"stances_{word}_levels": Input(Number(f"Extra −{-penalty} levels", 0, 15), 0)
            for word, penalty in _EXTRA_LEVELS.items()
        },
        "stances_gauge": Input(Number("Size of gauge", FULL_GAUGE, LONGEST_GAUGE), FULL_GAUGE),
        "stances_exalt": Input(Choice("Counts as", Exalt, blank="As usual", help=others), None),
        "stances_combos": Input(Choices("Combos", combos), ()),
        "stances_charms": Input(Picker[Charm]("Charms", charms), ()),
    }


def combatant(entrant: Entrant) -> Combatant:
    """A fighter before Join Battle. They know every charm in their combos."""
    sheet, gear = entrant.character, entrant.kit
    combos = tuple(
        Combo(combo.name, tuple(Use(_lean(use.charm), use.amount) for use in combo.uses))
        for combo in gear["stances_combos"]
    )
    known = (*(use.charm for combo in combos for use in combo.uses), *map(_lean, gear["stances_charms"]))
    first, spare = gear["stances_weapon"], gear["stances_spare"]
    traits = ("essence", "willpower", *(trait.name.lower() for trait in (*Attribute, *Ability)))
    character = Character(
        name=entrant.name,
        exalt=gear["stances_exalt"] or _EXALTS.get(sheet.being, Exalt.CELESTIAL),
        gauge=gear["stances_gauge"],
        extra_levels=tuple(
            penalty for word, penalty in _EXTRA_LEVELS.items() for _ in range(gear[f"stances_{word}_levels"])
        ),
        weapons=tuple(dict.fromkeys(filter(None, (first, spare)))),
        arrow=gear["stances_arrow"],
        armor=gear["stances_armor"],
        charms=tuple({charm.name: charm for charm in known}.values()),
        combos=combos,
        **{trait: getattr(sheet, trait) for trait in traits},
        **{f"{kind}_specialty": gear[f"stances_{kind}_specialty"] for kind in _SPECIALTIES},
    )
    state = {"weapon": first, "ammunition": gear["stances_ammunition"], "cover": gear["stances_shield"]}
    return Combatant(
        fighter=ready(character, Stance.OFF_GUARD, Phase.DEFENSE, speed=0, **state), side=entrant.side
    )


def _lean(charm: Charm) -> Charm:
    """A charm without what only its catalog entry needs, since every save holds it."""
    return replace(charm, effect="", prerequisites=(), authors=(), entry="", step=None)
