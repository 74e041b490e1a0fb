"""A whole attack: the defender's answer, the dice, and what a hit leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from exrules.base.attack import Attack, AttackRoll
from exrules.base.damage import damage_dice
from exrules.base.soak import DamageType, core_soak, pierced
from exrules.dice.pool import Pool
from exrules.dice.procedure import Apply, Cancel, RollDamage, Step, Throw
from exrules.errors import Illegal
from exrules.rulings import UNSWITCHED, Sheet
from exrules.stances.actions import CHARGE, Outcome
from exrules.stances.charms.activation import activate, effect_of
from exrules.stances.charms.charm import Use
from exrules.stances.charms.upgrades import COUNTERATTACKS, FURY, tempered
from exrules.stances.defenses import Defense, defense_against
from exrules.stances.effects import Effect, Lasts, Modifiers, largest, terms
from exrules.stances.fighter import Fighter
from exrules.stances.precedence import Verdict
from exrules.stances.rolls import throws
from exrules.stances.rulings import CHARGE_FOLLOW_UP
from exrules.stances.strikes import Strike
from exrules.stances.triangle import Share
from exrules.stances.turns import change_stance, force_off_guard
from exrules.stances.words import Phase, Stance
from exrules.working import Total, total

STUN_TURNS = 3


@dataclass(frozen=True)
class Answer:
    """What a defender does about an attack, before it is rolled.

    Attributes:
        stance: The stance to move to: by a charm in `uses` if one allows it, or else for the whole gauge.
        speed_for_motes: Speed spent through Protection of Celestial Bliss.
    """

    stance: Stance | None = None
    uses: tuple[Use, ...] = ()
    speed_for_motes: int = 0


def answered(defender: Fighter, answer: Answer) -> Fighter:
    """The defender after paying for an answer. Rulings: [when-to-change][], [simultaneous-phases][].

    >>> from exrules.stances.charms.catalog import use
    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SNAKE_STYLIST
    >>> reed = ready(SNAKE_STYLIST, Stance.STRONG, Phase.DEFENSE, speed=4)
    >>> for answer in Answer(Stance.QUICK), Answer(uses=(use("Reflex Sidestep Technique"),)):
    ...     print(answered(reed, answer).stance, answered(reed, answer).speed, answered(reed, answer).motes)
    Quick 0 6
    Quick 4 4
    """
    who = defender.character
    if defender.incapacitated and answer != Answer():
        raise Illegal(f"{who.name} is Incapacitated, and cannot defend.")
    if answer.uses and defender.phase is Phase.OFFENSE:
        raise Illegal(f"{who.name} is in the offensive phase, and cannot defend with charms.")
    rest = []
    for use in answer.uses:
        if use.charm.name in COUNTERATTACKS:
            raise Illegal(f"{use} is used after the attack has been rolled, and is no defense against it.")
        if use.charm.name == FURY or use.charm.attack or use.charm.action:
            raise Illegal(f"{use} cannot be used in answer to an attack.")
        if stances := effect_of(use, who).modifiers.enter:
            chosen = answer.stance if answer.stance in stances else stances[0]
            defender = activate(defender, [use]).entering(chosen)
        else:
            rest.append(use)
    if answer.stance and answer.stance is not defender.stance:
        defender = change_stance(defender, answer.stance)
    if rest and defender.stance is Stance.OFF_GUARD and any(use.charm.phase is None for use in rest):
        raise Illegal("Off-guard there is no defense for a charm to improve.")
    return activate(defender, rest, speed_for_motes=answer.speed_for_motes)


def soak_against(defender: Fighter, strike: Strike) -> Total:
    """The soak that meets an attack, after piercing and charms.

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SWORDSWOMAN
    >>> [soak_against(ready(SWORDSWOMAN), Strike(type=Stance.QUICK, piercing=p)) for p in (False, True)]
    [5, 3]
    """
    who, kind = defender.character, strike.damage_type
    if strike.has(lambda change: change.stun_dice):
        return total({"Soak is ignored": 0})
    scaled = any(effect.modifiers.bashing_soaks_lethal for effect in defender.effects)

    def soak_of(kind: DamageType) -> Total:
        armor = core_soak(0, armor_bashing=who.armor.bashing, armor_lethal=who.armor.lethal).against(kind)
        body = core_soak(who.stamina, mortal=who.mortal).against(kind)
        bashing, lethal = kind is DamageType.BASHING, kind is DamageType.LETHAL
        extra = terms(defender.effects, lambda c: c.bashing_soak * bashing + c.lethal_soak * lethal)
        soak = total({f"Natural {kind.lower()} soak": int(body), who.armor.name: int(armor), **extra})
        if strike.has(lambda change: change.ignores_armor):
            return soak.adjusted_to(soak - armor, "Armor is ignored")
        return soak.adjusted_to(soak - armor + pierced(armor), "Piercing") if strike.piercing else soak

    if scaled and kind is DamageType.LETHAL:
        return max(soak_of(kind), soak_of(DamageType.BASHING))
    return soak_of(kind)


def plain_attack(
    dice: int, dv: int, *, base_damage: int, soak: int, minimum: int, hardness: int = 0
) -> Attack:
    """An attack from bare numbers. `minimum` is the attacker's Essence, or Overwhelming value if higher.

    >>> hit, levels = plain_attack(1, 1, base_damage=4, soak=9, minimum=2).odds()
    >>> hit, levels.mean()
    (Fraction(1, 10), Fraction(2, 25))
    """
    wound = _wounding(lambda left: base_damage + left, soak, minimum, hardness)
    return Attack([Throw("Attack roll", Pool(dice)), _less(dv, f"Less DV {dv}")], [*wound, RollDamage()])


def _less(amount: int, label: str) -> Apply:
    return Apply(label, lambda successes: max(0, successes - amount))


def _wounding(raw: Callable[[int], int], soak: int, minimum: int, hardness: int) -> list[Step]:
    return [
        Apply("Raw damage", lambda left: max(0, raw(left))),
        Apply(
            f"Dice after soak {soak}", lambda raw: damage_dice(raw, soak, minimum=minimum, hardness=hardness)
        ),
    ]


class Exchange(NamedTuple):
    """An attack and its defense, ready to roll or solve, with the working of each figure."""

    attack: Attack
    strike: Strike
    dice: Total
    defense: Defense
    soak: Total
    hardness: int

    def threshold(self, roll: AttackRoll) -> int:
        """The extra successes of a roll. A perfect attack has none. Rulings: [perfect-threshold][].

        >>> from exrules.stances.fighter import ready
        >>> from exrules.stances.samples import SOLDIER
        >>> sure = Strike(type=Stance.STRONG, effects=(Effect("Sure", Modifiers(perfect_attack=True)),))
        >>> exchange(sure, ready(SOLDIER)).threshold(AttackRoll(1, 0, ()))
        0
        """
        return 0 if self.defense.verdict is Verdict.PERFECT_HIT else roll.successes_left


def _to_hit(strike: Strike, dice: int, defense: Defense, stunt: int, rolled: int | None) -> list[Step]:
    if defense.verdict in (Verdict.STOPPED, Verdict.PERFECT_HIT):
        return [Apply(defense.verdict.value, lambda _: int(defense.verdict is Verdict.PERFECT_HIT))]
    steps: list[Step] = (
        throws("Attack roll", dice, strike.effects)
        if rolled is None
        else [Apply("Attack roll", lambda _: rolled)]
    )
    times, source = largest(strike.effects, lambda change: change.success_multiplier)
    if times > 1:
        steps.append(Apply(f"{source}, × {times}", lambda successes: successes * times))
    steps += [_less(lost, f"{reason}, less {lost}") for reason, lost in strike.lost]
    steps.append(_less(defense.dv, f"Less DV {defense.dv}"))
    if stunt and defense.verdict is Verdict.ROLLED and defense.share is not Share.NONE:
        steps.append(Cancel("Defender's stunt", Pool(stunt)))
    return steps


def _to_wound(strike: Strike, perfect: bool, soak: int, hardness: int) -> list[Step]:
    base = strike.base_damage
    each = 0 if perfect else largest(strike.effects, lambda change: change.threshold_multiplier)[0]
    whole = largest(strike.effects, lambda change: change.raw_multiplier)[0]
    steps = _wounding(lambda left: (base + each * left) * whole, soak, strike.minimum, hardness)
    if extra := terms(strike.effects, lambda change: change.post_soak_dice):
        added = sum(extra.values())
        steps.append(Apply(f"{', '.join(extra)}, + {added}", lambda dice: dice and dice + added))
    times, source = largest(strike.effects, lambda change: change.post_soak_multiplier)
    if times > 1:
        steps.append(Apply(f"{source}, × {times}", lambda dice: dice * times))
    return [*steps, RollDamage()]


def exchange(
    strike: Strike,
    defender: Fighter,
    switched: Sheet = UNSWITCHED,
    *,
    stunt: int = 0,
    rolled: int | None = None,
) -> Exchange:
    """An attack against a defender who has answered it.

    `stunt` is the defender's. `rolled` gives the successes of a roll that several targets share, as in a
    Sweeping Strike. Rulings: [damage-words][], [perfect-threshold][], [resistance-charms][].

    >>> from exrules.dice.rollers import TableDice
    >>> from exrules.stances.actions import STRONG_ATTACK
    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER, SWORDSWOMAN
    >>> from exrules.stances.strikes import Declaration, declare
    >>> _, strike = declare(ready(SWORDSWOMAN), Declaration(STRONG_ATTACK))
    >>> for line in exchange(strike, ready(SOLDIER)).attack.roll(TableDice([6, 2])).lines:
    ...     print(line.label, "->", line.value)
    Attack roll -> 6
    Less DV 4 -> 2
    Raw damage -> 9
    Dice after soak 3 -> 6
    Damage roll -> 2
    """
    defense, soak = defense_against(defender, strike, switched), soak_against(defender, strike)
    steady = strike.has(lambda change: change.ignores_penalties)
    hindered = {} if steady else terms(defender.effects, lambda change: -change.attacker_penalty)
    dice = total(
        {**dict(strike.pool), **{f"The target's {name}": n for name, n in hindered.items()}}
    ).at_least(0)
    changes = [effect.modifiers for effect in defender.effects]
    weakened = (
        defense.bypassed or defense.share is not Share.FULL or strike.has(lambda change: change.lowers_dv)
    )
    oak = weakened and any(change.soak_as_hardness for change in changes)
    hardness = max(defender.character.armor.hardness, int(soak) * oak)
    to_wound: list[Step] = []
    if strike.outcome in (Outcome.DAMAGE, Outcome.CONTROL):
        to_wound = _to_wound(strike, defense.verdict is Verdict.PERFECT_HIT, soak, hardness)
        if any(change.soaks_everything for change in changes):
            to_wound = [Apply("All the damage is soaked", lambda _: 0)]
    attack = Attack(_to_hit(strike, dice, defense, stunt, rolled), to_wound)
    return Exchange(attack, strike, dice, defense, soak, hardness)


def struck(defender: Fighter, strike: Strike, roll: AttackRoll, instead: Stance | None = None) -> Fighter:
    """The defender after an attack, hit or miss. `instead` is for one who cannot be forced off-guard.

    Rulings: [forcing-attacks][], [temper-limit][].

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER
    >>> struck(ready(SOLDIER), Strike(type=Stance.QUICK), AttackRoll(1, 2, ())).wounds.lethal
    2
    >>> ox = Strike(type=Stance.QUICK, effects=(Effect("Ox", Modifiers(stun_dice=4)),))
    >>> stunned = struck(ready(SOLDIER), ox, AttackRoll(1, 2, ()))
    >>> stunned.wounds.lost, stunned.effects[0].modifiers, stunned.effects[0].turns
    (0, Modifiers(penalty=2), 3)
    """
    if any(line.roll and line.roll.pool.die.damage and line.roll.pool.dice for line in roll.lines):
        defender = tempered(defender)
    defender = defender.without(Lasts.INSTANT)
    if roll.hit and strike.outcome is Outcome.OFF_GUARD:
        return force_off_guard(defender, instead)
    if not roll.levels:
        return defender
    if strike.has(lambda change: change.stun_dice):
        return defender.under(Effect("Stunned", Modifiers(penalty=roll.levels), Lasts.TURN, STUN_TURNS))
    if strike.has(lambda change: change.cripples):
        before = defender.effect("Crippled")
        penalty = roll.levels + (before.modifiers.penalty if before else 0)
        defender = defender.under(Effect("Crippled", Modifiers(penalty=penalty), Lasts.SCENE))
    return defender.hurt(roll.levels, strike.damage_type)


def followed_through(
    attacker: Fighter, strike: Strike, roll: AttackRoll, switched: Sheet = UNSWITCHED
) -> Fighter:
    """The attacker after an attack: a Charge that hits opens a follow-up. Rulings: [charge-follow-up][].

    >>> from exrules.stances.fighter import ready
    >>> from exrules.stances.samples import SOLDIER
    >>> charge, hit = Strike(name="Charge", type=Stance.STRONG, speed=3), AttackRoll(1, 0, ())
    >>> [followed_through(ready(SOLDIER), charge, hit, s).prepaid for s in (UNSWITCHED, {CHARGE_FOLLOW_UP})]
    [0, 3]
    """
    if strike.name != CHARGE.name or not roll.hit:
        return attacker
    return replace(
        attacker, charge_hit=True, prepaid=attacker.prepaid + strike.speed * (CHARGE_FOLLOW_UP in switched)
    )
