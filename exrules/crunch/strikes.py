"""Strikes: attacks that wound."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from exrules.base.attack import Attack
from exrules.base.damage import damage_dice
from exrules.base.soak import DamageType, Soak
from exrules.characters.charms import Does, Use
from exrules.crunch.charms import added
from exrules.crunch.soak import soak_of
from exrules.crunch.traits import Traits
from exrules.crunch.weapons import Weapon
from exrules.dice.procedure import Apply, RollDamage, Step
from exrules.working import Total, terms_of, total


def raw_damage(successes_left: int, *, glance: int, precision: int, wits: int) -> Total:
    """Glance for any hit, and Precision for each success beyond the target's Wits.

    Rulings: [successes-over-wits][].

    >>> [raw_damage(left, glance=6, precision=2, wits=3) for left in range(7)]
    [0, 6, 6, 6, 8, 10, 12]
    """
    if successes_left < 1:
        return total({"A miss": 0})
    beyond = max(0, successes_left - wits)
    return total(
        {**terms_of(glance, "Glance"), f"Precision {precision} × {beyond} beyond Wits": precision * beyond}
    )


@lru_cache(maxsize=8)
def _raw_damages(glance: tuple[tuple[str, int], ...], precision: int, wits: int) -> Callable[[int], Total]:
    """`raw_damage` for one weapon and target. A flurry or a takedown asks for the same figures many times."""
    return cache(partial(raw_damage, glance=total(dict(glance)), precision=precision, wits=wits))


def strike(
    to_hit: Sequence[Step],
    *,
    glance: int,
    precision: int,
    wits: int,
    soak: int,
    essence: int,
    hardness: int = 0,
) -> Attack:
    """A strike. Soak comes off raw damage, but a hit rolls at least the attacker's Essence in dice.

    Rulings: [essence-users][], [minimum-damage][].

    >>> from exrules.crunch.defenses import contest
    >>> from exrules.dice.pool import Pool
    >>> from exrules.dice.rollers import TableDice
    >>> cut = strike(contest(Pool(10), parry=Pool(6)), glance=6, precision=2, wits=3, soak=7, essence=2)
    >>> [(line.label, line.value) for line in cut.roll(TableDice([8, 2, 3])).lines]
    [('Attack', 8), ('Parry', 6), ('Raw damage', 12), ('Damage dice', 5), ('Damage roll', 3)]

    A glancing hit that soak would stop still pings:

    >>> [line.value for line in cut.roll(TableDice([3, 2, 1])).lines]
    [3, 1, 6, 2, 1]
    >>> strike(contest(Pool(1)), glance=1, precision=0, wits=1, soak=9, essence=1).odds().levels.mean()
    Fraction(4, 25)
    """
    to_wound: list[Step] = [
        Apply("Raw damage", _raw_damages(tuple(terms_of(glance, "Glance").items()), precision, wits)),
        Apply("Damage dice", lambda raw: damage_dice(raw, soak, minimum=essence, hardness=hardness)),
        RollDamage(),
    ]
    return Attack(to_hit, to_wound)


def glance_with(weapon: Weapon, charms: Sequence[Use]) -> Total:
    """The raw damage of any hit, with what the wielder's charms add.

    >>> from exrules.characters.starters import STARTERS
    >>> from exrules.crunch.weapons import SAMPLE_WEAPONS
    >>> glance_with(SAMPLE_WEAPONS["Sword"], [Use(STARTERS["starter-damage"])]).terms
    (('Glance', 6), ('Heavy Blow (charm)', 1))
    """
    return total({"Glance": weapon.glance, **added(charms, [Does.DAMAGE], weapon.ability)}).at_least(0)


def soak_with(traits: Traits, charms: Sequence[Use], *, piercing: bool = False) -> Soak:
    """A character's soak, with what their charms add.

    >>> from exrules.characters.charms import Charm, Effect
    >>> skin = Charm(id="own-1", name="Skin", effects=(Effect(Does.SOAK, 2),))
    >>> soak_with(Traits(stamina=3), [Use(skin)]).lethal.terms
    (('Stamina', 3), ('Skin (charm)', 2))
    """
    plain = soak_of(traits, piercing=piercing)
    if not charms:
        return plain
    return Soak(
        *(
            total({**terms_of(soak), **added(charms, [Does.SOAK], against=kind)}).at_least(0)
            for kind, soak in zip(DamageType, plain, strict=True)
        )
    )


def hardness_of(traits: Traits, kind: DamageType, charms: Sequence[Use] = ()) -> int:
    """A character's Hardness against one kind of damage. Only the highest counts. Rulings: [crunch-charms][].

    >>> from exrules.characters.starters import STARTERS
    >>> shrug = [Use(STARTERS["starter-hardness"])]
    >>> [hardness_of(Traits(hardness=own), DamageType.LETHAL, shrug) for own in (5, 10)]
    [8, 10]
    """
    sources = {"Armor or hide": traits.hardness, **added(charms, [Does.HARDNESS], against=kind)}
    highest = max(sources, key=sources.__getitem__)
    return total({highest: sources[highest]})


def strike_with(
    to_hit: Sequence[Step],
    attacker: Traits,
    weapon: Weapon,
    target: Traits,
    *,
    charms: Sequence[Use] = (),
    target_charms: Sequence[Use] = (),
) -> Attack:
    """A strike, with its figures read from a weapon, two characters and the charms that each has in force.

    >>> from exrules.crunch.defenses import contest
    >>> from exrules.crunch.weapons import SAMPLE_WEAPONS
    >>> from exrules.dice.pool import Pool
    >>> from exrules.dice.rollers import TableDice
    >>> cut = strike_with(contest(Pool(10)), Traits(), SAMPLE_WEAPONS["Sword"], Traits(wits=3, stamina=4))
    >>> [line.value for line in cut.roll(TableDice([5, 2])).lines]
    [5, 10, 6, 2]
    """
    return strike(
        to_hit,
        glance=glance_with(weapon, charms),
        precision=weapon.precision,
        wits=target.wits,
        soak=soak_with(target, target_charms, piercing=weapon.piercing).against(weapon.damage),
        essence=attacker.essence,
        hardness=hardness_of(target, weapon.damage, target_charms),
    )
