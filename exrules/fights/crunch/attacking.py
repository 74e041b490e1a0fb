"""Declaring an attack, whether on a turn, as an opportunity attack or as a riposte."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from exrules.crunch.opportunity import Timing
from exrules.crunch.pools import attack_style
from exrules.crunch.sweeps import sweep_penalty
from exrules.crunch.turns import spend
from exrules.crunch.weapons import Style, Weapon
from exrules.dice.rollers import TableDice
from exrules.fights.crunch import words
from exrules.fights.crunch.forecast import forecast
from exrules.fights.crunch.state import Blow, Fighter, Kind, Skirmish, Stage
from exrules.fights.engine import Referee
from exrules.forms.blocks import Block
from exrules.forms.choices import Choice, Flag
from exrules.forms.fields import Number, Numbers
from exrules.forms.form import Input

BONUS = {
    "bonus": Input(Number("Stunt and charm dice", -50, 50), 0),
    "automatic": Input(Number("Automatic successes", 0, 50, more=True), 0),
}
KIND = {"kind": Input(Choice("Kind of attack", Kind), Kind.STRIKE)}
_STYLES = {"The better": Style.EITHER, "Power": Style.POWER, "Finesse": Style.FINESSE}
_RARE = {
    "style": Input(Choice[Style]("Power or Finesse", _STYLES, more=True), Style.EITHER),
    "stunt": Input(Flag("A stunt swaps Power and Finesse", more=True), False),
    "penalties": Input(Numbers("Dice lost to each target's charms", -20, 20, longest=30, more=True), ()),
    "reduction": Input(Number("Successes lost", 0, 50, help="To cover, a shield or a charm", more=True), 0),
}
RULES = {Kind.STRIKE: words.ATTACK_ROLL, Kind.HOLD: words.HOLDS, Kind.PUSH: words.KNOCKBACK}
_VERBS = {
    Kind.STRIKE: ("strikes at", "strike at"),
    Kind.HOLD: ("tries to hold", "try to hold"),
    Kind.PUSH: ("tries to push", "try to push"),
}


def weapon_input(weapons: Sequence[Weapon], default: Weapon | None = None, *, more: bool = True) -> Input:
    return Input(Choice("Weapon", [each.name for each in weapons], more=more), (default or weapons[0]).name)


def attack_inputs(weapon: Input) -> dict[str, Input]:
    """What any attack may be given. Their values are the `how` of `launch`."""
    return {**BONUS, "weapon": weapon, **_RARE}


def targets_for(fight: Skirmish, attackers: Sequence[Fighter]) -> list[str]:
    """Whom they can attack, foes first."""
    names = {each.name for each in attackers}
    others = [each for each in fight.upright() if each.name not in names]
    return [each.name for each in sorted(others, key=lambda other: other.side == attackers[0].side)]


def launch(
    fight: Skirmish,
    referee: Referee,
    attackers: Sequence[str],
    targets: Sequence[str],
    kind: Kind,
    timing: Timing = Timing.ORDINARY,
    riposte_dice: int = 0,
    **how: Any,
) -> Skirmish:
    """Each attacker spends an action on one attack at all of the targets."""
    blows = []
    for name in attackers:
        attacker = fight[name]
        weapon = attacker.weapon(how["weapon"])
        style = attack_style(attacker.traits, weapon, how["style"], stunt=how["stunt"])
        blows += [
            Blow(
                attacker=name,
                target=target,
                kind=kind,
                timing=timing,
                stage=Stage.INTERRUPT if timing is Timing.ORDINARY else Stage.ROLL,
                weapon=weapon,
                style=style,
                split=attacker.turn.next_penalty(),
                bonus_dice=how["bonus"],
                riposte_dice=riposte_dice,
                target_penalty=sweep_penalty(how["penalties"]),
                automatic=how["automatic"],
                reduction=how["reduction"],
                letting_go=how.get("let_go", False),
            )
            for target in targets
        ]
        fight = fight.changed(name, turn=spend(attacker.turn, weapon))
    manner, rule = {
        Timing.ORDINARY: ("", words.SWEEPS if len(targets) > 1 else RULES[kind]),
        Timing.OPPORTUNITY: (" first, as an opportunity attack", words.OPPORTUNITY),
        Timing.RIPOSTE: (" in a riposte", words.RIPOSTES),
    }[timing]
    gained = f", and gains {words.dice(riposte_dice)}" if riposte_dice else ""
    referee.say(f"{words.they(attackers, *_VERBS[kind])} {words.listed(targets)}{manner}{gained}.", rule)
    return fight.with_volley(blows)


def previewed(declare: Callable[..., Skirmish]) -> Callable[..., Iterator[Block]]:
    """The preview for an option that ends by declaring a volley."""

    def preview(**values: object) -> Iterator[Block]:
        fight = declare(Referee(TableDice(())), **values)
        return forecast(fight, fight.exchange[-1])

    return preview
