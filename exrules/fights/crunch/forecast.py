"""The odds of a blow, before its dice are rolled."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from exrules.crunch import pushes
from exrules.crunch.sweeps import sweeping_defense, swept
from exrules.dice.procedure import Apply, Step, Throw, solve
from exrules.fights.crunch.blows import attack_for, footing, pool_for, so_far, to_hit
from exrules.fights.crunch.guards import Paid, Price, likeliest
from exrules.fights.crunch.state import Blow, Kind, Skirmish
from exrules.fights.odds import OddsRow, odds_table
from exrules.forms.blocks import Block, Table, Working
from exrules.forms.display import decimal, percent


class Case(NamedTuple):
    """One way that a blow might be met."""

    label: str
    blow: Blow
    steps: Sequence[Step]


def cases_table(fight: Skirmish, cases: Sequence[Case]) -> Block:
    """The odds of each case, in the terms that suit its kind of attack."""
    kind = cases[0].blow.kind
    if kind is Kind.STRIKE:
        return odds_table(
            OddsRow(label, attack_for(fight, blow, steps).odds()) for label, blow, steps in cases
        )
    if kind is Kind.HOLD:
        solved = [(case.label, solve(case.steps)) for case in cases]
        rows = [(label, percent(left.at_least(1)), decimal(left.mean())) for label, left in solved]
        return Table(("Against", "Holds", "Average successes"), rows)
    return Table(("Against", "Average yards", "Knocks down"), [_push_row(fight, *case) for case in cases])


def _push_row(fight: Skirmish, label: str, blow: Blow, steps: Sequence[Step]) -> Sequence[str]:
    target, weapon = fight[blow.target], blow.weapon
    traits = target.traits
    raw = pushes.raw_odds(steps, glance=weapon.glance, precision=weapon.precision, wits=traits.wits)
    falls = pushes.knockdown_odds(
        raw, stamina=traits.stamina, resistance=traits.resistance, pool=footing(target)
    )
    return label, decimal(raw.map(pushes.knockback).mean()), percent(falls)


def defended(blows: Sequence[Blow], paid: Paid) -> list[Case]:
    """Each of some rolled blows, against its share of one defense."""
    standing = [so_far(blow).successes_left for blow in blows]

    def left(place: int, successes: int) -> int:
        return max(0, sweeping_defense(successes, standing)[place])

    return [
        Case(blow.attacker, blow, [Throw(paid.kind, paid.pool), Apply("Left", partial(left, place))])
        for place, blow in enumerate(blows)
    ]


def forecast(fight: Skirmish, blows: Iterable[Blow]) -> Iterator[Block]:
    """The first attacker's odds on each target, with and without that target's likeliest defense."""
    first, *rest = blows
    own = [first, *(blow for blow in rest if blow.attacker == first.attacker)]
    pool, cases = pool_for(fight, first), []
    for place, blow in enumerate(own):
        met = {"undefended": to_hit(blow, pool)}
        if answer := likeliest(fight, fight[blow.target]):
            price, paid = answer
            how = paid.kind.lower() if price is Price.HELD else f"Full {paid.kind}"
            met = {f"with a {how}": to_hit(blow, pool, [(paid.kind, paid.pool)]), **met}
        cases += [
            Case(f"{blow.target}, {how}", blow, swept(steps, targets=len(own), place=place))
            for how, steps in met.items()
        ]
    yield cases_table(fight, cases)
    yield Working(f"{first.attacker}'s dice", pool.dice)
