"""What the Storyteller can change in a Stances fight, whatever the rules say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from exrules.base.health import Wounds
from exrules.errors import Illegal
from exrules.fights.engine import Option, Referee
from exrules.fights.inputs import pick, wound_inputs
from exrules.fights.samples import SIDES
from exrules.fights.stances import links
from exrules.fights.stances.clock import start_turns
from exrules.fights.stances.doing import STANCE
from exrules.fights.stances.state import Battle, Combatant, Turn
from exrules.forms.choices import Choice, Choices, Flag
from exrules.forms.fields import Number, Text
from exrules.forms.form import Input
from exrules.stances.effects import Effect, Lasts, Modifiers
from exrules.stances.mounts import Temper
from exrules.stances.words import Ability, Attribute

LONGEST_GAUGE = 12
_TRAITS = {
    **{trait.name.lower(): Number(trait.value, 0, 30, more=True) for trait in (*Attribute, *Ability)},
    "essence": Number("Essence", 1, 10, more=True),
    "gauge": Number("Size of gauge", 1, LONGEST_GAUGE, more=True),
}
_CONDITIONS = {
    "stance": STANCE,
    "prone": Flag("Prone"),
    "cover": Number("Shield or cover", 0, 10),
    "concealment": Number("Successes to spot them", 0, 200, more=True),
    "ammunition": Number("Shots left", 0, 999, more=True),
}
_BONUSES = {
    "accuracy": "Attack dice",
    "damage": "Damage",
    "defense": "Every DV",
    "bashing_soak": "Bashing soak",
    "lethal_soak": "Lethal soak",
}
_EFFECT = {
    "name": Input(Text("Called", longest=40), "Storyteller's bonus"),
    **{key: Input(Number(label, -30, 30), 0) for key, label in _BONUSES.items()},
    "turns": Input(Number("Turns that it lasts", 1, 100, help="Leave it empty for the scene"), None),
}


def override_key(fight: Battle, each: Combatant) -> str:
    return f"change-{list(fight.named).index(each.name) + 1}"


def overrides(fight: Battle) -> list[Option[Battle]]:
    return [*_ties(fight), *(_change_option(fight, each) for each in fight.fighters)]


def _ties(fight: Battle) -> Iterator[Option[Battle]]:
    names = [each.name for each in fight.upright]
    if fight.blows:
        yield Option("call-off", "Call off the next attack", lambda _: replace(fight, blows=fight.blows[1:]))
    if ready := [each.name for each in fight.upright if each.has_stance and not each.rider]:
        yield Option("give-turn", "Give a turn now", partial(_give_turn, fight), {"name": pick("To", ready)})
    if names:
        inputs = {"fighter": pick("On", names), **_EFFECT}
        yield Option("effect", "Add a bonus or a penalty", partial(_add_effect, fight), inputs)
    if len(names) > 1:
        inputs = {
            "rider": Input(Choice("Rider", names, blank="Nobody"), None),
            "mount": pick("Mount", names, names[-1]),
            "temper": Input(Choice("The mount is", Temper), Temper.TRAINED),
        }
        yield Option("ride", "Mount or dismount", partial(_ride, fight), inputs, rule=links.MOUNTS)
        inputs = {"holder": pick("Who", names), "held": Input(Choice("Holds", names, blank="Nobody"), None)}
        yield Option(
            "grapple", "Start or end a grapple", partial(_grapple, fight), inputs, rule=links.GRAPPLES
        )


def _give_turn(fight: Battle, referee: Referee, name: str) -> Battle:
    """Their gauge fills. Whoever was acting keeps the speed that they have left."""
    if fight.blows or fight.sequels:
        raise Illegal("Finish the attack first, or call it off.")
    fighter = fight[name].fighter
    fight = replace(fight, turn=Turn(), interrupting=None)
    return start_turns(fight.with_fighter(replace(fighter, speed=fighter.character.gauge)), [name], referee)


def _add_effect(
    fight: Battle, referee: Referee, fighter: str, name: str, turns: int | None, **bonuses: Any
) -> Battle:
    effect = Effect(name, Modifiers(**bonuses), Lasts.TURN if turns else Lasts.SCENE, turns or 1)
    referee.say(f"{fighter} is under {name}.")
    return fight.with_fighter(fight[fighter].fighter.under(effect))


def _ride(fight: Battle, referee: Referee, rider: str | None, mount: str, temper: Temper) -> Battle:
    if rider and (rider == mount or fight[rider].rider or fight.mount_of(mount)):
        raise Illegal("Nobody can be both a rider and a mount.", "rider")
    if rider and (old := fight.mount_of(rider)):
        fight = fight.changed(old.name, rider=None)
    referee.say(f"{rider or 'Nobody'} rides {mount}.", links.MOUNTS)
    return fight.changed(mount, rider=rider, temper=temper)


def _grapple(fight: Battle, referee: Referee, holder: str, held: str | None) -> Battle:
    if holder == held:
        raise Illegal("A grapple needs two fighters.", "held")
    if held and fight[held].holding == holder:
        fight = fight.changed(held, holding=None)
    referee.say(f"{holder} holds {held or 'nobody'}.", links.GRAPPLES)
    return fight.changed(holder, holding=held, kept_hold=True)


def _change_option(fight: Battle, each: Combatant) -> Option[Battle]:
    fighter, who = each.fighter, each.fighter.character
    weapons = ["Bare hands", *(weapon.name for weapon in who.weapons)]
    effects = list(dict.fromkeys(effect.name for effect in fighter.effects))
    inputs = {
        **wound_inputs(fighter.wounds),
        "speed": Input(Number("Speed", 0, who.gauge), fighter.speed),
        "motes": Input(Number("Motes", 0, fighter.budget), fighter.motes),
        "willpower": Input(Number("Willpower", 0, who.willpower), fighter.willpower),
        **{key: Input(field, getattr(fighter, key)) for key, field in _CONDITIONS.items()},
        "weapon": Input(Choice("In hand", weapons), fighter.weapon.name if fighter.weapon else weapons[0]),
        **({"ended": Input(Choices("End at once", effects), ())} if effects else {}),
        "side": pick("Side", SIDES, each.side),
        **{key: Input(field, getattr(who, key)) for key, field in _TRAITS.items()},
    }
    return Option(override_key(fight, each), f"Change {each.name}", partial(_change, fight, each), inputs)


def _change(fight: Battle, each: Combatant, referee: Referee, **values: Any) -> Battle:
    who = replace(each.fighter.character, **{key: values[key] for key in _TRAITS})
    fighter = replace(each.fighter.entering(values["stance"]), character=who)
    fighter = replace(
        fighter,
        wounds=Wounds(values["bashing"], values["lethal"], values["aggravated"]),
        speed=min(values["speed"], who.gauge),
        motes=min(values["motes"], fighter.budget),
        willpower=values["willpower"],
        weapon=next((weapon for weapon in who.weapons if weapon.name == values["weapon"]), None),
        effects=tuple(effect for effect in fighter.effects if effect.name not in values.get("ended", ())),
        **{key: values[key] for key in _CONDITIONS if values[key] != getattr(each.fighter, key)},
    )
    return fight.changed(each.name, fighter=fighter, side=values["side"])
