"""The Redux part of a character sheet, the gear that a table may invent, and the fighter that they make."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from exrules.base.soak import DamageType
from exrules.fights.characters import Role, name_field
from exrules.fights.engine import Entrant
from exrules.fights.inputs import gear_choices
from exrules.fights.redux.state import Fighter
from exrules.fights.samples import BANDIT, CINDER, JADE, OX
from exrules.forms.choices import Choice, Choices, Flag
from exrules.forms.fields import Number
from exrules.forms.form import Input
from exrules.redux.character import Character
from exrules.redux.equipment import UNARMED, UNARMORED, Armor, Weapon, sample_armor, sample_weapons
from exrules.redux.essence import Commitment

Name = Annotated[str, name_field()]
Attunement = Annotated[int, Number("Essence to attune", 0, 20)]
_PARRYING = ("melee", "martial_arts", "brawl")
_ABILITIES = {name.replace("_", " ").title(): name for name in (*_PARRYING, "archery", "thrown")}


def weapon(
    *,
    name: Name,
    damage: Annotated[int, Number("Damage", -10, 50, help="Added to Strength")] = 3,
    kind: Annotated[DamageType, Choice("Kind of damage", DamageType)] = DamageType.LETHAL,
    defense: Annotated[int, Number("Defense", -10, 10, help="Added to a plain parry")] = 0,
    attunement: Attunement = 0,
    piercing: Annotated[bool, Flag("Piercing")] = False,
) -> Weapon:
    return Weapon(name, damage, kind, piercing, defense, attunement)


def armor(
    *,
    name: Name,
    bashing: Annotated[int, Number("Bashing soak", 0, 50)] = 3,
    lethal: Annotated[int, Number("Lethal soak", 0, 50)] = 3,
    hardness: Annotated[int, Number("Hardness", 0, 50)] = 0,
    attunement: Attunement = 0,
) -> Armor:
    return Armor(name, bashing, lethal, hardness, attunement)


def charm(*, name: Name, points: Annotated[int, Number("Essence to commit", 0, 100)] = 1) -> Commitment:
    return Commitment(name, points)


GEAR: Mapping[str, Callable[..., Any]] = {"weapon": weapon, "armor": armor, "charm": charm}
SAMPLE_KITS: Mapping[str, Mapping[str, object]] = {
    JADE.name: {"redux_weapon": "Artifact one-handed weapon", "redux_armor": "Regular armor"},
    OX.name: {"redux_weapon": "Two-handed weapon", "redux_armor": "Heavy armor"},
    CINDER.name: {"redux_weapon": "One-handed weapon", "redux_armor": "Heavy armor"},
    BANDIT.name: {"redux_weapon": "One-handed weapon"},
}


def kit(gear: Mapping[str, Sequence[Any]]) -> dict[str, Input]:
    weapons = gear_choices([UNARMED, *sample_weapons()], gear["weapon"])
    armors = gear_choices([UNARMORED, *sample_armor()], gear["armor"])
    harmful = {"Harmful": True, "Harmless": False}
    return {
        "redux_weapon": Input(Choice("Weapon", weapons), UNARMED),
        "redux_ability": Input(Choice("Wielded with", _ABILITIES), "melee"),
        "redux_specialty": Input(Flag("A specialty applies"), False),
        "redux_armor": Input(Choice("Armor", armors), UNARMORED),
        "redux_oversoak": Input(Number("Oversoak", 0, 30), 0),
        "redux_extra_levels": Input(Number("Extra health levels", 0, 30), 0),
        "redux_multiplier": Input(Number("Pool per Power Level", 1, 20, help="If not the usual"), None),
        "redux_anima": Input(Choice[bool]("Anima", harmful, blank="As usual"), None),
        "redux_charms": Input(Choices("Charms", gear_choices([], gear["charm"])), ()),
    }


def fighter(entrant: Entrant) -> Fighter:
    """A fighter with their artifacts attuned, at the lowest Power Level that can hold them."""
    sheet, gear = entrant.character, entrant.kit
    ranged = gear["redux_ability"] not in _PARRYING
    character = Character(
        name=entrant.name,
        being=sheet.being,
        essence=sheet.essence,
        strength=sheet.strength,
        dexterity=sheet.dexterity,
        stamina=sheet.stamina,
        wits=sheet.wits,
        ability=getattr(sheet, gear["redux_ability"]),
        parry=max(getattr(sheet, name) for name in _PARRYING) if ranged else None,
        dodge=sheet.dodge,
        specialty=gear["redux_specialty"],
        weapon=gear["redux_weapon"],
        armor=gear["redux_armor"],
        oversoak=gear["redux_oversoak"],
        extra_levels=gear["redux_extra_levels"],
        mook=sheet.role is Role.EXTRA,
        multiplier=gear["redux_multiplier"],
        harmful_anima=gear["redux_anima"],
    )
    ledger = character.ledger()
    for artifact in (character.weapon, character.armor):
        while artifact.attunement > ledger.free and ledger.power_level < character.essence:
            ledger = ledger.shift_to(ledger.power_level + 1)
        if artifact.attunement:
            ledger = ledger.commit(artifact.name, artifact.attunement)
    return Fighter(
        character=character,
        side=entrant.side,
        group=entrant.group,
        charms=gear["redux_charms"],
        ledger=ledger,
        willpower=sheet.willpower,
        most_willpower=sheet.willpower,
    )
