"""Whose traits a calculator's inputs are, so that a character from the roster can fill them in.

An input takes the figure of its own name, and belongs to the person whom its prefix or its group names.
"""

from exrules.forms.calculator import Calculator

ANYONE = ""  # the one person in a calculator that names none

_GROUPS = (
    "Attacker",
    "Target",
    "Defender",
    "You",
    "Your turn",
    "Foe",
    "Fighter A",
    "Fighter B",
    "First side",
    "Second side",
)
_TARGET = ("Target", "Defender")
_PREFIXES = {
    "attacker_": ("Attacker",),
    "target_": _TARGET,
    "foe_": ("Foe",),
    "a_": ("Fighter A",),
    "b_": ("Fighter B",),
    "first_": ("First side",),
    "second_": ("Second side",),
}
# For an input with neither, in a calculator with two people.
_USUAL_OWNER = {
    "mook": ("Attacker",),
    **dict.fromkeys(("hardness", "armor_hardness", "extra_levels"), _TARGET),
}
# Calculators whose inputs do not say it themselves: by person, each input's figure.
_STATED = {
    "roll": {ANYONE: {"pool": "dice", "extra": "extra"}},
    "redux-defense": {ANYONE: {"dice": "defense_dice"}},
    "redux-damage": {
        "Attacker": {"essence": "essence"},
        "Target": {name: name for name in ("soak", "oversoak", "armor_hardness")},
    },
    "stance-attack": {
        "Attacker": {name: name for name in ("dice", "base_damage", "essence", "overwhelming")},
        "Target": {"dv": "dv", "soak": "soak"},
    },
    "stance-defense": {ANYONE: {name: name for name in ("dv", "mortal", "essence")}},
    "stance-weapons": {},
}
_ALSO = {"stance-survive": {"Defender": {"charm": "known_charms"}}}
FIGURES = {
    "being", "essence", "willpower", "strength", "dexterity", "stamina", "wits", "melee", "athletics",
    "awareness", "dodge", "resistance", "mortal", "mook", "extra", "dice", "defense_dice", "parry_dice",
    "dodge_dice", "footing_dice", "base_damage", "soak", "initiative", "armor_bashing", "armor_lethal",
    "armor_hardness", "hardness", "oversoak", "extra_levels", "multiplier", "glance", "precision", "length",
    "reach", "rate", "overwhelming", "dv", "weapon", "other_weapon", "ability", "skill", "armor", "arrow",
    "exalt", "parry_specialty", "dodge_specialty", "resistance_specialty", "sheet",
}  # fmt: skip


def people(calculator: Calculator) -> dict[str, dict[str, str]]:
    """Each person in a calculator, with the figure for each of their inputs."""
    if calculator.name in _STATED:
        return _STATED[calculator.name]
    groups = {name: entry.field.placing.get("group") for name, entry in calculator.form.inputs.items()}
    present = [group for group in dict.fromkeys(groups.values()) if group in _GROUPS] or [ANYONE]
    found: dict[str, dict[str, str]] = {person: {} for person in present if person is not None}
    for name, group in groups.items():
        prefix = next((prefix for prefix in _PREFIXES if name.startswith(prefix)), "")
        alone = [*found] if len(found) == 1 and (group is None or ANYONE in found) else []
        owners = _PREFIXES.get(prefix) or alone or ((group,) if group else _USUAL_OWNER.get(name, ()))
        for person in found.keys() & set(owners):
            if name.removeprefix(prefix) in FIGURES:
                found[person][name] = name.removeprefix(prefix)
    for person, more in _ALSO.get(calculator.name, {}).items():
        found[person] |= more
    return {person: inputs for person, inputs in found.items() if inputs}
