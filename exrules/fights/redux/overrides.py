"""What the Storyteller can change in a Redux fight, whatever the rules say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from exrules.base.health import Wounds
from exrules.fights.engine import Option, Referee
from exrules.fights.inputs import pick, wound_inputs
from exrules.fights.redux.rounds import carry_on, end_stunt
from exrules.fights.redux.state import Fighter, Rounds, Turn
from exrules.fights.samples import SIDES
from exrules.forms.choices import Choices, Flag
from exrules.forms.fields import Number
from exrules.forms.form import Input
from exrules.redux.defense import Defense

_TRAITS = ("strength", "dexterity", "stamina", "wits", "ability", "dodge", "oversoak")


def override_key(fight: Rounds, fighter: Fighter) -> str:
    return f"change-{[each.name for each in fight.fighters].index(fighter.name) + 1}"


def overrides(fight: Rounds) -> list[Option[Rounds]]:
    return [*_order(fight), *(_change_option(fight, fighter) for fighter in fight.fighters)]


def _order(fight: Rounds) -> Iterator[Option[Rounds]]:
    if fight.round and (upright := [fighter.name for fighter in fight.upright()]):
        yield Option(
            "give-turn", "Give a turn now", partial(_give_turn, fight), {"name": pick("To", upright)}
        )
    if fight.turn.strikes:
        yield Option("call-off", "Call off the attack", lambda _: carry_on(fight.with_turn(strikes=())))


def _give_turn(fight: Rounds, referee: Referee, name: str) -> Rounds:
    """Someone acts next, with a fresh action. A turn that has been declared is over."""
    waiting = fight.waiting
    if waiting and fight.turn.declared:
        fight, waiting = end_stunt(fight, waiting[0]).changed(waiting[0], acted=True), waiting[1:]
    fight = fight.changed(name, acted=False, aborted=False)
    return replace(fight, waiting=(name, *(other for other in waiting if other != name)), turn=Turn())


def _change_option(fight: Rounds, fighter: Fighter) -> Option[Rounds]:
    character, ledger, defense = fighter.character, fighter.ledger, fighter.defense
    held = [each.name for each in ledger.commitments]
    inputs = {
        **wound_inputs(fighter.wounds),
        "willpower": Input(Number("Willpower", 0, fighter.most_willpower), fighter.willpower),
        "power_level": Input(Number("Power Level", 1, character.essence), ledger.power_level),
        "defense": Input(Number("Defense dice", 0, 400), defense.dice if defense else 0),
        "aborted": Input(Flag("Has aborted"), fighter.aborted),
        **({"released": Input(Choices("Release at once", held), ())} if held else {}),
        "side": pick("Side", SIDES, fighter.side),
        **{
            trait: Input(Number(trait.title(), 0, 30, more=True), getattr(character, trait))
            for trait in _TRAITS
        },
        "damage": Input(Number("Weapon's damage", -10, 100, more=True), character.weapon.damage),
        "armor_bashing": Input(Number("Armor's bashing soak", 0, 100, more=True), character.armor.bashing),
        "armor_lethal": Input(Number("Armor's lethal soak", 0, 100, more=True), character.armor.lethal),
    }
    return Option(
        override_key(fight, fighter), f"Change {fighter.name}", partial(_change, fight, fighter), inputs
    )


def _change(fight: Rounds, fighter: Fighter, referee: Referee, **values: Any) -> Rounds:
    ledger, defense, character = fighter.ledger, fighter.defense, fighter.character
    for name in dict.fromkeys(values.get("released", ())):
        ledger = ledger.release(name)
    if values["defense"] != (defense.dice if defense else 0):
        defense = Defense(values["defense"]) if values["defense"] else None
    changed = fight.changed(
        fighter.name,
        wounds=Wounds(values["bashing"], values["lethal"], values["aggravated"]),
        ledger=ledger.shift_to(values["power_level"]),
        defense=defense,
        character=replace(
            character,
            weapon=replace(character.weapon, damage=values["damage"]),
            armor=replace(character.armor, bashing=values["armor_bashing"], lethal=values["armor_lethal"]),
            **{trait: values[trait] for trait in _TRAITS},
        ),
        **{name: values[name] for name in ("willpower", "aborted", "side")},
    )
    return carry_on(changed)
