"""The target's answer to attacks that have been rolled."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from exrules.crunch.sweeps import shares
from exrules.crunch.turns import Defense
from exrules.errors import Illegal
from exrules.fights.crunch import words
from exrules.fights.crunch.attacking import BONUS, weapon_input
from exrules.fights.crunch.blows import so_far, thrown, to_hit
from exrules.fights.crunch.forecast import Case, cases_table, defended
from exrules.fights.crunch.guards import Paid, Price, best, likeliest, pay, prices
from exrules.fights.crunch.state import Blow, Guard, Skirmish, Stage
from exrules.fights.engine import Decision, Option, Referee
from exrules.forms.blocks import Block, Working
from exrules.forms.choices import Choice, Choices, Flag
from exrules.forms.form import Input

OTHER_DEFENSES = "Other defenses"
# Each price's button, what it costs, how the log tells it, and its rule. `{}` is Parry or Dodge.
_WORDING = {
    Price.HELD: ("{}", "costs a held action", "", words.DEFENDING),
    Price.FULL: ("Use your Full {}", "costs nothing", "", words.FULL_DEFENSE),
    Price.GIVE_UP: ("{} instead of attacking", "costs your attack", "gives up the attack", words.OPPORTUNITY),
    Price.ABORT: ("Abort to a Full {}", "costs all you hold", "aborts to a Full {}", words.ABORTING),
    Price.BORROW: (
        "Abort to a Full {}",
        "costs your next turn",
        "borrows a turn for a Full {}",
        words.ABORTING,
    ),
}
_AGAIN = Input(Flag("If it still hits, let me defend again", more=True), False)


def _made(blows: Sequence[Blow]) -> list[Defense]:
    return [guard.kind for blow in blows for guard in blow.guards]


def needs_answer(fight: Skirmish, blow: Blow) -> bool:
    """Whether a blow is still hitting, and its target has any defense left to try."""
    return so_far(blow).hit and likeliest(fight, fight[blow.target], _made([blow])) is not None


def defense_decision(fight: Skirmish) -> Decision[Skirmish]:
    blows = fight.due_at_one_target()
    first = blows[0]
    question = (
        f"{first.attacker}'s {first.kind.lower()} has {words.successes(_left(first))}. How do you meet it?"
    )
    if blows[1:]:
        threats = [f"{blow.attacker} ({words.successes(_left(blow))})" for blow in blows]
        question = f"{words.listed(threats)} would hit. How do you meet them?"
    return Decision(blows[0].target, question, list(_options(fight, blows)), partial(_explain, fight, blows))


def _left(blow: Blow) -> int:
    return so_far(blow).successes_left


def _options(fight: Skirmish, blows: list[Blow]) -> Iterator[Option[Skirmish]]:
    target, made = fight[blows[0].target], _made(blows[:1])
    offers = {price: best(fight, target, price, made) for price in prices(fight, target)}
    cheap = any(offers.get(price) for price in (Price.FULL, Price.HELD))
    for price, paid in offers.items():
        full = target.turn.full_defense
        kind = paid.kind if paid else full.kind if full and price is Price.FULL else Defense.PARRY
        if price is Price.HELD:
            other = next(each for each in Defense if each is not kind)
            yield from (_option(fight, blows, price, each) for each in (kind, other))
            if target.turn.held > 1 and not made:
                yield _both(fight, blows, kind, other)
        else:
            folded = not paid or (cheap and price in (Price.ABORT, Price.BORROW))
            yield replace(_option(fight, blows, price, kind), group=OTHER_DEFENSES if folded else "")
    if Price.HELD not in offers:
        yield from (
            replace(_option(fight, blows, Price.HELD, each), group=OTHER_DEFENSES) for each in Defense
        )

    def take(referee: Referee) -> Skirmish:
        referee.say(f"{target.name} does not defend{' again' if made else ''}.", words.DEFENDING)
        return fight.with_blows(blows, stage=Stage.OUTCOME)

    yield Option("take", f"Take the hit{'s' if blows[1:] else ''}", take, rule=words.DEFENDING)


def _option(fight: Skirmish, blows: list[Blow], price: Price, kind: Defense) -> Option[Skirmish]:
    """One price's option. A held action sweeps by default, and a Full Defense meets attacks one by one."""
    target, (label, hint, _, rule) = fight[blows[0].target], _WORDING[price]
    label, inputs = label.format(kind), {}
    fixed: dict[str, Any] = {}
    if price in (Price.HELD, Price.FULL):
        fixed["kind"] = kind
    else:
        inputs["kind"] = Input(Choice("Defense", Defense), kind)
    if blows[1:]:
        attackers = tuple(blow.attacker for blow in blows)
        sweeps = price is Price.HELD and kind not in _made(blows)
        label += " all at once" if sweeps else f" against {attackers[0]}"
        against = Choices("Against", attackers, help="Several share one roll")
        inputs["against"] = Input(against, attackers if sweeps else attackers[:1])
        odd = Choice("An odd success goes to", attackers, blank="The strongest attack", more=True)
        inputs["favored"] = Input(odd, None)
    inputs |= {**BONUS, "again": _AGAIN}
    if price is Price.HELD and kind is Defense.PARRY:
        inputs["weapon"] = weapon_input(target.melee_weapons)

    def preview(**values: Any) -> Iterator[Block]:
        met, paid = _planned(fight, price, **fixed, **values)
        yield cases_table(fight, defended(met, paid))
        yield Working(f"{paid.kind} dice", paid.pool.dice)

    with suppress(Illegal):  # It is then listed with its reason instead.
        hint = f"{words.dice(_planned(fight, price, kind)[1].pool.size)}; {hint}"
    key = kind.lower() if price is Price.HELD else price.value
    return Option(
        key, label, partial(_defend, fight, price=price, **fixed), inputs, preview, hint, rule, quick=True
    )


def _both(fight: Skirmish, blows: list[Blow], first: Defense, second: Defense) -> Option[Skirmish]:
    def both(referee: Referee) -> Skirmish:
        target, attackers = fight[blows[0].target], [blow.attacker for blow in blows]
        turn = _planned(fight, Price.HELD, first, against=attackers)[1].turn
        pay(
            fight, replace(target, turn=turn), Price.HELD, second, made=_made(blows)
        )  # refused before any dice
        after = _defend(fight, referee, Price.HELD, first, against=attackers, again=True)
        still = [blow.attacker for blow in after.due_at_one_target() if _left(blow)]
        return _defend(after, referee, Price.HELD, second, against=still) if still else after

    label, hint = f"{first}, then {second.lower()}", "the second only if needed"
    return Option("both", label, both, hint=hint, rule=words.DEFENDING)


def _planned(
    fight: Skirmish,
    price: Price,
    kind: Defense,
    *,
    against: Sequence[str] = (),
    favored: str | None = None,
    weapon: str | None = None,
    bonus: int = 0,
    automatic: int = 0,
    again: bool = False,
) -> tuple[list[Blow], Paid]:
    """The blows that a defense meets, in the order that its successes are shared, and its pool."""
    blows = fight.due_at_one_target()
    met = [blow for blow in blows if blow.attacker in against] or blows[:1]
    if met[1:]:
        met.sort(key=lambda blow: (blow.attacker != favored, -_left(blow)))
    target = fight[blows[0].target]
    wielded = target.weapon(weapon) if weapon else None
    paid = pay(fight, target, price, kind, made=_made(met), weapon=wielded, bonus=bonus)
    return met, paid._replace(pool=paid.pool._replace(automatic=automatic))


def _defend(fight: Skirmish, referee: Referee, price: Price, kind: Defense, **how: Any) -> Skirmish:
    met, paid = _planned(fight, price, kind, **how)
    name, (_, _, deed, rule) = met[0].target, _WORDING[price]
    _, line = working = thrown(f"{name}'s {kind.lower()}", paid.pool, referee)
    if deed:
        referee.say(f"{name} {deed.format(kind)}.", rule)
    attackers = tuple(blow.attacker for blow in met)
    each = list(zip(met, shares(line.value, len(met)), strict=True))
    verb = "parries" if kind is Defense.PARRY else "dodges"
    said = f"{name} {verb} with {words.dice(paid.pool.size)}: {words.successes(line.value)}"
    if met[1:]:
        shared = words.shared([(blow.attacker, share) for blow, share in each])
        referee.say(f"{said}, {shared}.", words.SWEEPING_DEFENSES, working)
    else:
        referee.say(f"{said}.", rule if price is Price.FULL else words.DEFENDING, working)
    stage = Stage.DEFENSE if how.get("again") else Stage.OUTCOME
    for blow, share in each:
        fight = fight.with_blows([blow], stage=stage, guards=(*blow.guards, Guard(kind, share, attackers)))
    if price is Price.GIVE_UP:
        fight = fight.without(fight.unrolled(name))
    return fight.changed(name, turn=paid.turn)


def _explain(fight: Skirmish, blows: list[Blow]) -> Iterator[Block]:
    blow, target = blows[0], fight[blows[0].target]
    if blows[1:]:
        yield cases_table(fight, [Case(f"{each.attacker}, undefended", each, to_hit(each)) for each in blows])
        return
    cases = [
        defended(blows, paid)[0]._replace(label=_WORDING[price][0].format(paid.kind))
        for price in prices(fight, target)
        if (paid := best(fight, target, price, _made(blows)))
    ]
    yield cases_table(fight, [*cases, Case("Take the hit", blow, to_hit(blow))])
