"""The weapons, armor, charms and combos that a table may invent for Stances."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from exrules.base.soak import DamageType
from exrules.errors import BadInput
from exrules.fights.characters import name_field
from exrules.forms.choices import Choice, Choices, Flag
from exrules.forms.fields import Number, Penalty, Text
from exrules.names import Names, quoted
from exrules.stances.armor import Armor
from exrules.stances.charms.charm import Charm, Combo, Cost, Frequency, Use
from exrules.stances.effects import Lasts, Modifiers
from exrules.stances.weapons import TAG_KEY, Profile, Tag, Weapon
from exrules.stances.words import COMBAT_STANCES, Ability, Phase, Stance

Name = Annotated[str, name_field()]
_WIELDED = (Ability.MELEE, Ability.MARTIAL_ARTS, Ability.ARCHERY, Ability.THROWN)
_TAGS = {name: tag for tag, (name, _) in TAG_KEY.items() if tag is not Tag.OVERWHELMING}
_DURATIONS = {"One roll or defense": Lasts.INSTANT, "Until your turn": Lasts.TURN, "The scene": Lasts.SCENE}
_SECOND, _HITS, _GUARDS = "A second line, for a hybrid", "On your attacks", "On your defense"


def weapon(
    *,
    name: Name,
    ability: Annotated[Ability, Choice("Wielded with", _WIELDED)] = Ability.MELEE,
    stance: Annotated[Stance, Choice("Type", COMBAT_STANCES)] = Stance.STRONG,
    speed: Annotated[int, Number("Speed", 1, 6)] = 5,
    accuracy: Annotated[int, Number("Accuracy", -10, 20)] = 1,
    damage: Annotated[int, Number("Damage", -10, 50, help="Added to Strength, unless it is Flame")] = 4,
    kind: Annotated[DamageType, Choice("Kind of damage", DamageType)] = DamageType.LETHAL,
    defense: Annotated[int | None, Number("Defense", -10, 10, help="Empty if it cannot parry")] = None,
    overwhelming: Annotated[int, Number("Overwhelming", 0, 20)] = 0,
    yards: Annotated[int, Number("Range in yards", 0, 2000, help="0 for a melee weapon")] = 0,
    tags: Annotated[tuple[Tag, ...], Choices("Tags", _TAGS)] = (),
    second_stance: Annotated[
        Stance | None, Choice("Type", COMBAT_STANCES, blank="None", group=_SECOND)
    ] = None,
    second_speed: Annotated[int, Number("Speed", 1, 6, group=_SECOND)] = 4,
    second_accuracy: Annotated[int, Number("Accuracy", -10, 20, group=_SECOND)] = 1,
    second_damage: Annotated[int, Number("Damage", -10, 50, group=_SECOND)] = 3,
    for_charge: Annotated[bool, Flag("Only as a Charge ends", group=_SECOND)] = False,
) -> Weapon:
    if second_stance is stance and not for_charge:
        raise BadInput("A second line needs another type, unless it is for a Charge.", "second_stance")
    shared = (kind, Tag.FLAME in tags, overwhelming)
    lines = [Profile(stance, speed, accuracy, damage, *shared)]
    if second_stance:
        lines.append(
            Profile(second_stance, second_speed, second_accuracy, second_damage, *shared, for_charge)
        )
    return Weapon(name, tuple(lines), ability, tags, defense, yards)


def armor(
    *,
    name: Name,
    lethal: Annotated[int, Number("Lethal soak", 0, 50)] = 4,
    bashing: Annotated[int, Number("Bashing soak", 0, 50)] = 4,
    resistance: Annotated[int, Number("Resistance", 0, 20)] = 1,
    hardness: Annotated[int, Number("Hardness", 0, 50)] = 0,
    mobility: Annotated[int, Penalty("Mobility", 10)] = 0,
) -> Armor:
    return Armor(name, resistance, lethal, bashing, mobility, hardness=hardness)


def charm(
    *,
    name: Name,
    motes: Annotated[int, Number("Motes", 0, 50)] = 2,
    willpower: Annotated[int, Number("Willpower", 0, 10)] = 0,
    stance: Annotated[Stance | None, Choice("Stance", Stance, blank="Any")] = None,
    phase: Annotated[Phase | None, Choice("Phase", Phase, blank="Either")] = None,
    speed: Annotated[int | None, Number("Speed", 0, 6, help="Only for a simple charm")] = None,
    lasts: Annotated[Lasts, Choice("Lasts for", _DURATIONS)] = Lasts.INSTANT,
    attack: Annotated[bool, Flag("It is an attack of its own, and so simple", group=_HITS)] = False,
    accuracy: Annotated[int, Number("Dice", -20, 20, group=_HITS)] = 0,
    damage: Annotated[int, Number("Damage", -20, 50, group=_HITS)] = 0,
    lowers_dv: Annotated[int, Number("Off the target's DV", 0, 20, group=_HITS)] = 0,
    perfect_attack: Annotated[bool, Flag("A perfect attack", group=_HITS)] = False,
    bypass: Annotated[tuple[Stance, ...], Choices("Bypasses", COMBAT_STANCES, group=_HITS)] = (),
    defense: Annotated[int, Number("Every DV", -20, 20, group=_GUARDS)] = 0,
    bashing_soak: Annotated[int, Number("Bashing soak", 0, 50, group=_GUARDS)] = 0,
    lethal_soak: Annotated[int, Number("Lethal soak", 0, 50, group=_GUARDS)] = 0,
    perfect: Annotated[tuple[Stance, ...], Choices("Perfect against", COMBAT_STANCES, group=_GUARDS)] = (),
    unnatural: Annotated[bool, Flag("That perfect defense is unnatural", group=_GUARDS)] = False,
) -> Charm:
    return Charm(
        name,
        cost=Cost(motes, willpower),
        stance=stance,
        phase=Phase.OFFENSE if attack else phase,
        frequency=Frequency.SIMPLE if attack or speed is not None else Frequency.SUPPLEMENTAL,
        speed=speed,
        attack=attack,
        lasts=lasts,
        modifiers=Modifiers(
            accuracy=accuracy,
            damage=damage,
            lowers_dv=lowers_dv,
            perfect_attack=perfect_attack,
            bypass=bypass,
            defense=defense,
            bashing_soak=bashing_soak,
            lethal_soak=lethal_soak,
            perfect_against=perfect,
            unnatural_against=perfect if unnatural else (),
        ),
    )


class Recipe(NamedTuple):
    """A combo as it was typed. It may name the table's own charms, so it is read once they are known."""

    name: str
    charms: str

    def combo(self, known: Names[Charm]) -> Combo:
        """The combo, or a refusal that names the charm at fault.

        >>> from exrules.stances.charms.catalog import CHARMS
        >>> flurry = Recipe("Flurry", "One Weapon, Two Blows, 1st excellency (3)")
        >>> print(*flurry.combo(CHARMS).uses, sep=" + ")
        One Weapon, Two Blows + First Excellency (3)
        """
        parts = [part for part in re.split("[,;+]", self.charms) if part.strip()]
        if not parts:
            raise BadInput("Name at least one charm.", "charms")
        uses = []
        while parts:
            if len(parts) > 1 and ",".join(parts[:2]) in known:  # a name with a comma in it
                parts[:2] = [",".join(parts[:2])]
            uses.append(self._use(parts.pop(0).strip(), known))
        return Combo(self.name, tuple(uses))

    def _use(self, typed: str, known: Names[Charm]) -> Use:
        counted = None if typed in known else re.fullmatch(r"(.+?)\s*\(?([0-9]{1,3})\)?", typed)
        try:
            found = known.find(counted[1] if counted else typed)
        except BadInput as unknown:
            raise BadInput(f"In the combo {quoted(self.name)}, {unknown}", "charms") from unknown
        least, most = found.amounts
        amount = int(counted[2]) if counted else least
        if not least <= amount <= most:
            hint = (
                "takes no amount: list it again for each copy"
                if least == most
                else f"takes {least} to {most}"
            )
            raise BadInput(f"In the combo {quoted(self.name)}, {found.name} {hint}.", "charms")
        return Use(found, amount)


_IN_ORDER = "In order, with any amount: Hungry Tiger Technique, First Excellency 4"


def combo(*, name: Name, charms: Annotated[str, Text("Its charms", longest=600, help=_IN_ORDER)]) -> Recipe:
    return Recipe(name, charms)


GEAR: Mapping[str, Callable[..., Any]] = {"weapon": weapon, "armor": armor, "charm": charm, "combo": combo}
