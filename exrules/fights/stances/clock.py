"""What happens by itself between two decisions: turns end, ticks pass, and turns begin."""

from dataclasses import replace

from exrules.fights.engine import Referee
from exrules.fights.stances import links
from exrules.fights.stances.state import Battle, Combatant, Opening, Sequel, Turn
from exrules.stances.actions import CONTROL_MOUNT, GUARD, SHAPE_SORCERY
from exrules.stances.charms.upgrades import FURY
from exrules.stances.fighter import Fighter, listed
from exrules.stances.tactics import ambushed
from exrules.stances.turns import (
    begin_turn,
    count_turn,
    end_offense,
    in_phase,
    shrugs_off_forcing,
    tick,
    turn_is_due,
)
from exrules.stances.words import Phase


def run_on(fight: Battle, referee: Referee) -> Battle:
    """Carry the fight to its next decision."""
    fight = _tidied(fight)
    if fight.tick is None or fight.sequels or fight.interrupting:
        return fight
    if not all(each.has_stance for each in fight.upright):
        return fight
    if fight.turn.acting and not fight.turn.choosing and (fight.declaring or not fight.blows):
        actor = fight[fight.turn.acting[0]]
        if _is_spent(fight, actor):
            fight = _tidied(end_turn(fight, referee))
    if fight.blows and not fight.declaring:
        return _sprung(fight, referee)
    while not fight.turn.acting and fight.upright:
        due = [each.name for each in fight.upright if turn_is_due(each.fighter) and not each.rider]
        if due:
            return start_turns(fight, due, referee)
        if fight.stopped:
            break
        fight = next_tick(fight)
        if any(map(_can_shape_again, fight.upright)) and not any(
            turn_is_due(e.fighter) for e in fight.upright
        ):
            fight = replace(fight, stopped=True)
            referee.say(
                f"Tick {fight.tick}. The clock stops, since a spell can be shaped again.", links.SORCERY
            )
    return fight


def next_tick(fight: Battle) -> Battle:
    fighters = (
        replace(each, fighter=tick(each.fighter), just_emerged=False, set_aside=None)
        for each in fight.fighters
    )
    return replace(fight, fighters=tuple(fighters), tick=(fight.tick or 0) + 1, turn=Turn())


def start_turns(fight: Battle, due: list[str], referee: Referee) -> Battle:
    """Open the offensive phase of everyone whose gauge is full."""
    names = tuple(name for name in fight.order if name in due)
    together = len(names) > 1
    if together:
        referee.say(f"Tick {fight.tick}. {listed(names)} act at once.", links.SIMULTANEOUS)
    else:
        referee.say(f"Tick {fight.tick}. It is {names[0]}'s turn.", links.GAUGE)
    fighters = []
    for each in fight.fighters:
        fighter = each.fighter
        for leader in names if fighter.effects else ():
            fighter = count_turn(fighter, leader)
        if each.name in names:
            fighter = begin_turn(fighter, fighter.stance)
        elif each.rider in names:
            fighter = count_turn(fighter)
        _say_ended(each.fighter, fighter, referee)
        fighters.append(replace(each, fighter=fighter, kept_hold=False, set_aside=None))
    turn = Turn(simultaneous=together, choosing=names * together, acting=names, free_stance=not together)
    return _tidied(replace(fight, fighters=tuple(fighters), turn=turn))


def end_turn(fight: Battle, referee: Referee, *, stop_fury: bool = False) -> Battle:
    """Close the actor's offensive phase."""
    actor = fight[fight.turn.acting[0]]
    fighter = end_offense(actor.fighter, stop_fury=stop_fury)
    if fighter.effect(FURY):
        words = f"pays to let {FURY} lapse" if stop_fury else f"renews {FURY}"
        referee.say(f"{actor.name} {words}.", links.CHARMS)
    if actor.holding and not actor.kept_hold:
        referee.say(f"{actor.name} did not control the grapple, so {actor.holding} is free.", links.GRAPPLES)
    fight = fight.changed(
        actor.name,
        fighter=fighter,
        holding=actor.holding if actor.kept_hold else None,
        set_aside=actor.budget() if fight.turn.simultaneous else None,
    )
    return fight.with_turn(acting=fight.turn.acting[1:], free_stance=False, kept=False, finished=False)


def forced(fight: Battle, before: Fighter, after: Fighter, referee: Referee) -> Battle:
    """Record that someone has been forced off-guard. They must answer any waiting attack afresh."""
    name, fight = after.character.name, fight.with_fighter(after)
    if shrugs_off_forcing(before):
        return fight.offering(Sequel(opening=Opening.SHRUG_OFF, who=name))
    referee.say(f"{name} is forced off-guard.", links.STANCES)
    for place, blow in enumerate(fight.blows):
        for target in blow.targets:
            if target.name == name:
                fight = fight.with_target(place, replace(target, answered=False, charms=(), stunt=0))
    return fight


def _sprung(fight: Battle, referee: Referee) -> Battle:
    """An ambush takes effect once every action has been declared."""
    for place, blow in enumerate(fight.blows):
        for target in blow.targets:
            if target.ambushed:
                referee.say(f"{target.name} had not seen {blow.attacker}.", links.CONCEALMENT)
                fight = fight.with_target(place, replace(target, ambushed=False))
                victim = fight[target.name].fighter
                fight = forced(fight, victim, ambushed(victim), referee)
    return fight


def _is_spent(fight: Battle, actor: Combatant) -> bool:
    """Whether the actor is too slow now for anything that needs the offensive phase."""
    fighter = actor.fighter
    if turn_is_due(fighter) or fighter.effect(FURY):
        return False
    if fight.turn.finished or fight.turn.kept or fighter.shaped:
        return fight.turn.finished
    known = fighter.character.charms
    speeds = [charm.speed for charm in known if charm.speed and charm.phase is Phase.OFFENSE]
    speeds += [CONTROL_MOUNT.speed] if fight.mount_of(actor.name) else []
    return fighter.speed + fighter.prepaid < min([GUARD.speed, *speeds])


def _can_shape_again(each: Combatant) -> bool:
    return bool(each.fighter.shaped) and each.fighter.speed == SHAPE_SORCERY.speed


def _say_ended(before: Fighter, after: Fighter, referee: Referee) -> None:
    if ended := [effect.name for effect in before.effects if not after.effect(effect.name)]:
        referee.say(f"{before.character.name} is no longer under {listed(ended)}.", links.GAUGE)


def _tidied(fight: Battle) -> Battle:
    """Drop whatever involves someone who is down or gone. A declared attack outlives its maker's fall."""
    up = {each.name for each in fight.upright}
    free = {each.name for each in fight.upright if each.rider not in up}
    turn = replace(
        fight.turn,
        choosing=tuple(name for name in fight.turn.choosing if name in free),
        acting=tuple(name for name in fight.turn.acting if name in free),
    )
    blows = (
        replace(blow, targets=targets)
        for blow in fight.blows
        if blow.attacker in fight.named and (targets := tuple(t for t in blow.targets if t.name in up))
    )
    return replace(
        fight,
        fighters=tuple(_untied(fight, each, up, turn.acting) for each in fight.fighters),
        turn=turn,
        blows=tuple(blows),
        sequels=tuple(each for each in fight.sequels if each.who in up and each.other in (None, *up)),
        interrupting=fight.interrupting if fight.interrupting in up else None,
    )


def _untied(fight: Battle, each: Combatant, up: set[str], acting: tuple[str, ...]) -> Combatant:
    if each.holding and not up >= {each.name, each.holding}:
        each = replace(each, holding=None)
    if each.rider and not up >= {each.name, each.rider}:
        each = replace(each, rider=None)
    fighter = each.fighter
    if any(effect.leader not in (None, *up) for effect in fighter.effects):
        fighter = replace(fighter, effects=tuple(e for e in fighter.effects if e.leader in (None, *up)))
    if each.rider:
        fighter = fighter.entering(fight[each.rider].fighter.stance)
    phase = Phase.OFFENSE if (each.rider or each.name) in acting else Phase.DEFENSE
    if fighter.phase is not phase:  # a mount, or someone whose turn was cut short
        fighter = in_phase(fighter, phase)
    return each if fighter is each.fighter else replace(each, fighter=fighter)
