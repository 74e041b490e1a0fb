from collections.abc import Iterator, Sequence
from typing import Annotated

from exrules.base.soak import DamageType
from exrules.calculators.shared.inputs import MOST_MODIFIER, MOST_RATING, Someone
from exrules.calculators.stances import _defender
from exrules.calculators.stances._charms import (
    DEFENSE_CHARMS,
    SURVIVAL_CHARMS,
    Charms,
    equipped,
    for_defense,
    knowing,
    lasting,
    points_field,
    uses_of,
)
from exrules.calculators.stances._inputs import ATTACK_ALIASES, BYPASSES, Bypassed, TheDefender
from exrules.calculators.stances._searching import searched
from exrules.errors import Illegal
from exrules.forms.answer import Answer, Progress, unused_if
from exrules.forms.blocks import Block, Note, Ruled
from exrules.forms.bundles import Under
from exrules.forms.calculator import calculator
from exrules.forms.choices import Choice, Flag, Switches
from exrules.forms.display import percent
from exrules.forms.fields import Dice, Number
from exrules.forms.people import Theirs, Who
from exrules.forms.plots import Bar, Ranking
from exrules.forms.results import Data, Figure
from exrules.records import replace
from exrules.rulings import UNSWITCHED, Switched
from exrules.stances import rulings
from exrules.stances.character import Character
from exrules.stances.charms.activation import check_minimums, effect_of
from exrules.stances.charms.catalog import BY_ID, EXCELLENCIES
from exrules.stances.charms.charm import FREE, Charm, Use
from exrules.stances.charms.upgrades import BLISS, FLOW
from exrules.stances.effects import Effect, Modifiers
from exrules.stances.fighter import Fighter
from exrules.stances.precedence import Verdict
from exrules.stances.strikes import Strike
from exrules.stances.survival import Option, answers_to, worth_listing
from exrules.stances.words import COMBAT_STANCES, Stance

_ATTACK, _YOU = "The attack", _defender.GROUP
_KNOWN = ("dipping-swallow-defense", "reflex-sidestep-technique", "shadow-over-water")
_RUNNING = [charm for charm in DEFENSE_CHARMS if lasting(charm) or charm.id in EXCELLENCIES]
_SWITCHES = Switches(
    rulings.DEFENSE_ROUNDING,
    rulings.OPTIONAL_WOUNDS,
    rulings.FORCED_OFF_GUARD,
    rulings.EXTRAS_HEALTH,
    rulings.DEFENSIVE_COMBOS,
)


@calculator("How do I survive this?", system="stances", figures="_people:survive")
def stance_survive(
    *,
    attacker: Annotated[Someone, Who("Who attacks", group=_ATTACK)] = None,
    their_attack: Annotated[object, Theirs("Their attack", group=_ATTACK)] = None,
    attack: Annotated[
        Stance, Choice("Type", COMBAT_STANCES, aliases=ATTACK_ALIASES, example="quick", group=_ATTACK)
    ],
    dice: Annotated[int, Dice("Dice", example=12, group=_ATTACK)],
    base_damage: Annotated[int, Number("Base damage", 0, MOST_MODIFIER, example=6, group=_ATTACK)],
    damage_type: Annotated[DamageType, Choice("Damage", DamageType, group=_ATTACK)] = DamageType.LETHAL,
    minimum: Annotated[
        int, Number("Attacker's Essence", 1, MOST_RATING, help="Or Overwhelming, if higher", group=_ATTACK)
    ] = 3,
    bypass: Annotated[
        Bypassed | None, Choice("It bypasses", BYPASSES, blank="Nothing", group=_ATTACK)
    ] = None,
    lowers_dv: Annotated[int, Number("It lowers DV by", 0, MOST_MODIFIER, group=_ATTACK, more=True)] = 0,
    piercing: Annotated[bool, Flag("Piercing", group=_ATTACK, more=True)] = False,
    perfect: Annotated[bool, Flag("Perfect attack", group=_ATTACK, more=True)] = False,
    character: TheDefender = None,
    stance: _defender.InStance,
    traits: Annotated[_defender.Defender, Under(_YOU)],
    charm: Annotated[
        tuple[Charm, ...], Charms("Charms to try", SURVIVAL_CHARMS, example=_KNOWN, group=_YOU)
    ] = (),
    running: Annotated[
        tuple[Charm, ...],
        Charms(
            "Charms that are already running", _RUNNING, help="An Excellency needs Essence Flow", group=_YOU
        ),
    ] = (),
    points: Annotated[int, points_field(group=_YOU)] = 1,
    motes_spent: Annotated[
        int, Number("Motes spent this phase", 0, MOST_MODIFIER, group=_YOU, more=True)
    ] = 0,
    escape: _defender.Escape = None,
    just_forced: Annotated[bool, Flag("Forced off-guard on this tick", group=_YOU, more=True)] = False,
    switch: Annotated[Switched, _SWITCHES] = UNSWITCHED,
    defending: Fighter | None = None,
    attackers_effects: tuple[Effect, ...] = (),
) -> Iterator[Progress | Answer]:
    """The answers to an incoming attack, with their prices and the damage to expect, best first.

    It tries staying put and each change of stance, with every set of your charms that you can pay for. An
    answer with charms is left out if another does as well for no more. A charm that waits for a hit is paid
    for only if the attack hits.
    """
    stances, dvs = bypass or ((), ())
    tricks = Modifiers(bypass=stances, bypass_dvs=dvs, perfect_attack=perfect, lowers_dv=lowers_dv)
    strike = Strike(
        type=attack,
        pool=(("Dice", dice),),
        base=(("Base damage", base_damage),),
        damage_type=damage_type,
        minimum=minimum,
        piercing=piercing,
        yards_to_escape=escape or 0,
        effects=(Effect("The attacker's charms", tricks), *attackers_effects),
    )
    fighter = traits.fighter(stance, defending)
    flow = [fighter.character.known.get(FLOW, BY_ID[FLOW])] * any(one.id in EXCELLENCIES for one in running)
    fighter, _ = equipped(fighter, uses_of([*running, *flow], excellency=points, pieces=points))
    fighter = replace(
        _trying(fighter, charm),
        motes=max(0, fighter.motes - motes_spent),
        just_forced=just_forced and stance is Stance.OFF_GUARD,
    )
    tried = yield from searched(answers_to(strike, fighter, switch))
    found, who = worth_listing(tried), fighter.character
    leaps = any(effect_of(Use(one), who).modifiers.leap is not None for one in charm)

    def explain() -> Iterator[Block]:
        yield from _left_out(charm, who)
        if escape is None and leaps:
            yield Note("A leap is taken to get you clear. Against a ranged attack, enter the yards needed.")
        forced = [rulings.FORCED_OFF_GUARD] * fighter.just_forced
        yield Ruled(rulings.WHEN_TO_CHANGE, rulings.DEFENSE_ROUNDING, *forced)

    stances_met = ((option.exchange.defense, option.answer.stance or stance) for option in tried)
    unused = _defender.idle_traits(
        {dv for met in stances_met for dv in _defender.dvs_behind(*met)}, (*charm, *running)
    )
    unused |= unused_if(
        ("points", "no running charm takes any", not any(one.by_the_piece for one in running)),
        ("motes_spent", "there is no charm to try", not charm),
        ("escape", "nobody leaps", not leaps),
        ("just_forced", "the defender is not off-guard", stance is not Stance.OFF_GUARD),
        ("piercing", "no armor soaks this", not (who.armor.lethal or who.armor.bashing)),
    )
    yield Answer(
        Figure("best", "Best answer", _worded(found[0], stance)),
        Figure("mean_levels", "Levels lost", found[0].harm),
        Data("answers", [_facts(option, stance) for option in found], lambda: _ranking(found, stance)),
        explain=explain,
        unused=unused,
    )


def _trying(fighter: Fighter, charms: Sequence[Charm]) -> Fighter:
    """A fighter with only these charms to answer with. Their permanent charms and their combos stay."""
    who = fighter.character
    kept = tuple(charm for charm in who.charms if charm not in for_defense(who) or charm.id == FLOW)
    return knowing(replace(fighter, character=replace(who, charms=kept)), charms)


def _left_out(charms: Sequence[Charm], who: Character) -> Iterator[Block]:
    defensive = {BLISS, *(charm.id for charm in for_defense(who))}
    for charm in charms:
        try:
            check_minimums(Use(charm, charm.amounts[0]), who)
        except Illegal as refusal:
            yield Note(f"Left out: {refusal}", warning=True)
            continue
        if charm.id not in defensive:
            yield Note(f"Left out: {charm.name} does not lessen an attack.", warning=True)
        elif charm.id != BLISS and not effect_of(Use(charm), who).modifiers.changed:
            yield Note(
                f"Left out: {charm.name} has no figures here. A table can enter its book's.", warning=True
            )


def _worded(option: Option, stance: Stance) -> str:
    moves = option.answer.stance not in (None, stance)
    combo = [f"start {option.combo.name}"] if option.combo else []
    return ", ".join(
        [
            f"Go {str(option.answer.stance).lower()}" if moves else "Stay",
            *combo,
            *map(str, option.answer.uses),
        ]
    )


def _facts(option: Option, stance: Stance) -> dict[str, object]:
    return {
        "answer": _worded(option, stance),
        "price": vars(option.cost),
        "price_if_hit": vars(option.if_hit),
        "hit": option.hit,
        "mean_levels": option.harm,
    }


def _ranking(found: Sequence[Option], stance: Stance) -> Block:
    def detail(option: Option) -> str:
        defense = option.exchange.defense
        met = {Verdict.STOPPED: "A perfect defense", Verdict.PERFECT_HIT: "No DV counts"}
        dv = f"{defense.means.dv} DV {defense.dv}" if defense.means and defense.dv else "DV 0"
        later = f", and {option.if_hit} if it hits" if option.if_hit != FREE else ""
        return (
            f"{str(option.cost).capitalize()}{later}. "
            f"{met.get(defense.verdict, dv)}. The attack hits {percent(option.hit)}."
        ).replace("willpower", "Willpower")

    bars = (Bar(_worded(option, stance), option.harm, detail(option)) for option in found)
    return Ranking("Health levels that you can expect to lose", bars, least_is_best=True)
