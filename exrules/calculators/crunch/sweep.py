from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from exrules.base.attack import Attack, AttackOdds
from exrules.base.payoffs import average, hits
from exrules.calculators.crunch import _inputs as crunch
from exrules.calculators.shared.attacks import hit_and_levels, outcome, roll_buttons
from exrules.calculators.shared.inputs import MOST_MODIFIER, Rolled, Seed
from exrules.crunch.pools import Modifiers, modified
from exrules.crunch.rulings import ESSENCE_FLOOR, NET_SUCCESSES, SWEEP_REMAINDER
from exrules.crunch.sweeps import already_rolled, roll_sweep, shares, sweep_penalty, swept
from exrules.dice.rollers import SteadyDice
from exrules.errors import BadInput
from exrules.forms.answer import Answer
from exrules.forms.blocks import Block, Note, Row, Ruled, Section, Table, Working
from exrules.forms.calculator import calculator
from exrules.forms.choices import Flag
from exrules.forms.display import decimal, percent
from exrules.forms.fields import Number, Numbers, Penalty
from exrules.forms.results import Chance, Data, Figure
from exrules.forms.rolls import Faces, Trace
from exrules.phrases import count_successes, counted
from exrules.rulings import UNSWITCHED

MOST_TARGETS = 12


@calculator("Crunch sweep", system="crunch", figures="_people:strike")
def crunch_sweep(
    *,
    attacker: crunch.Attacker,
    dice: crunch.DiceUnlessRolled = None,
    successes: Annotated[
        int | None,
        Number("Successes rolled", 0, MOST_MODIFIER, help="Blank for the odds", group="Attacker"),
    ] = None,
    blow: crunch.Blow,
    targets: Annotated[int, Number("Targets", 1, MOST_TARGETS, example=3, group="Attacker")],
    target: crunch.Target,
    body: crunch.Body,
    penalties: Annotated[
        tuple[int, ...],
        Numbers(
            "Dice lost to the targets' charms",
            -MOST_MODIFIER,
            MOST_MODIFIER,
            longest=MOST_TARGETS,
            help="One for each target that imposes a penalty, such as 2, 1",
            more=True,
        ),
    ] = (),
    reductions: Annotated[
        tuple[int, ...],
        Numbers(
            "Successes lost against each",
            0,
            MOST_MODIFIER,
            longest=MOST_TARGETS,
            help="For a shield or cover that only some have, such as 1, 0",
            more=True,
        ),
    ] = (),
    attacker_mortal: Annotated[bool, Flag("The attacker is a mortal", more=True)] = False,
    attacker_wound: Annotated[
        int, Penalty("Attacker's wound penalty", 5, help="It is already off the attack dice", more=True)
    ] = 0,
    roll: Rolled = False,
    seed: Seed = None,
    switch: crunch.Floor = UNSWITCHED,
    magic: crunch.Magic = crunch.NO_MAGIC,
) -> Answer:
    """One strike shared among several like targets: the odds against each, or roll it.

    If you have rolled already, enter the successes. Those that do not divide evenly go to the first targets.
    """
    for field, numbers in {"penalties": penalties, "reductions": reductions}.items():
        if len(numbers) > targets:
            raise BadInput(f"Give at most one for each target: {counted(targets, 'number')}.", field)
    unused = target.unused()
    if successes is None:
        # A wound comes off after the Essence floor, so for dice that are already wounded it lowers the floor.
        floor = 0 if attacker_mortal else blow.essence + attacker_wound
        charms = Modifiers(targets=sweep_penalty(penalties))
        size = modified({"Attack dice": crunch.needed(dice)}, charms, essence=floor, switched=switch)
        pool = attacker.pool(size)
    else:
        pool = already_rolled(successes + attacker.automatic)
        unused |= dict.fromkeys(
            ("dice", "action", "penalties", "attacker_extra"), "The sweep is already rolled."
        )
    if successes is not None or ESSENCE_FLOOR not in switch:
        unused |= dict.fromkeys(("attacker_mortal", "attacker_wound"), "It bears only on the Essence floor.")

    def against(lost: int) -> Attack:
        return crunch.strike(target.but(reduction=target.reduction + lost).meeting(pool, magic), blow, body)

    attacks = [against(lost) for lost in (*reductions, *[0] * (targets - len(reductions)))]
    shared = [
        one._replace(to_hit=swept(one.to_hit, targets=targets, place=n)) for n, one in enumerate(attacks)
    ]
    each, means = [one.odds(enough=1) for one in shared], list(map(average, shared))
    dealt = None if successes is None else shares(pool.automatic, targets)
    rolled, memo = _rolled(attacks, seed) if roll else ([], None)

    def explain() -> Iterator[Block]:
        yield from magic.notes()
        if penalties and successes is None:
            yield Working("Dice rolled", pool.dice)
        if targets > 1:
            yield Note(
                f"Against one target it would hit {percent(average(hits(attacks[0])))} of the time, and "
                f"average {decimal(average(attacks[0]))} health levels."
            )
        yield Ruled(SWEEP_REMAINDER, NET_SUCCESSES)

    return Answer(
        Chance("hit_first", "Hits the first", each[0].hit),
        Chance("hit_last", "Hits the last", each[-1].hit),
        Figure("mean_levels", "Average levels in all", sum(means, Fraction())),
        *roll_buttons(roll),
        *rolled,
        Data(
            "targets",
            [{"hit": odds.hit, "mean_levels": mean} for odds, mean in zip(each, means, strict=True)],
            lambda: _table(each, means),
        ),
        *(
            [Data("shares", dealt, lambda: Note(f"The shares are {', '.join(map(str, dealt))}."))]
            if dealt
            else []
        ),
        explain=explain,
        memo=memo,
        unused=unused,
    )


def _table(each: list[AttackOdds], means: list[Fraction]) -> Table:
    rows = [
        (place, percent(hit), percent(levels.at_least(1)), decimal(mean))
        for place, ((hit, levels), mean) in enumerate(zip(each, means, strict=True), 1)
    ]
    return Table(("Target", "Hit", "Wounded", "Average levels"), rows)


def _rolled(attacks: list[Attack], seed: int | None) -> tuple[list[Block], str]:
    dice = SteadyDice(seed)
    thrown, each = roll_sweep(attacks, dice, [dice.apart(f"Target {n}") for n in range(len(attacks))])
    landed = sum(one.hit for one in each)
    memo = f"{count_successes(thrown.successes)}: hit {landed} of {len(attacks)}"

    def draw() -> Block:
        traces = (Section(f"Target {n}: {outcome(one)}", Trace(one.lines)) for n, one in enumerate(each, 1))
        return Section(memo, Faces(thrown), Row(*traces))

    return [Data("rolled", list(map(hit_and_levels, each)), draw)], memo
