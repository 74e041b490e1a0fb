"""The ways to pay for a parry or a dodge, and the pool that each buys."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from exrules.crunch import turns
from exrules.crunch.defenses import check_defense
from exrules.crunch.pools import defense_pool, full_defense_modifiers
from exrules.crunch.turns import Defense, Turn
from exrules.crunch.weapons import Weapon
from exrules.dice.pool import Pool
from exrules.errors import Illegal
from exrules.fights.crunch.blows import modifiers
from exrules.fights.crunch.state import Fighter, Skirmish


class Price(StrEnum):
    """What a defense is paid for with."""

    HELD = "held"
    FULL = "full"
    GIVE_UP = "give-up"
    ABORT = "abort"
    BORROW = "borrow"


class Paid(NamedTuple):
    """A defense's pool, and the defender's turn once it is paid for."""

    kind: Defense
    pool: Pool
    turn: Turn


def refusal(attempt: Callable[[], object]) -> str | None:
    """The rule that forbids something, if one does."""
    try:
        attempt()
    except Illegal as reason:
        return str(reason)
    return None


def pay(
    fight: Skirmish,
    fighter: Fighter,
    price: Price,
    kind: Defense,
    *,
    made: Sequence[Defense] = (),
    weapon: Weapon | None = None,
    bonus: int = 0,
) -> Paid:
    """Pay for one defense, or refuse it. `made` is those that have already met the attack."""
    turn, weapon = fighter.turn, weapon or fighter.melee_weapons[0]
    parrying = weapon if kind is Defense.PARRY else None
    if price is Price.GIVE_UP:
        check_defense(kind, Turn(declared=1), made=made, ambushed=fighter.ambushed)  # the attack's action
        changes = modifiers(fighter, fight.unrolled(fighter.name)[0].split, bonus)
        turn = turns.give_up_attack(turn, parrying)
    elif price is Price.HELD:
        check_defense(kind, turn, made=made, ambushed=fighter.ambushed)
        changes, turn = modifiers(fighter, turn.next_penalty(), bonus), turns.spend(turn, parrying)
    else:
        if price is not Price.FULL:
            turn = (turns.abort_held if price is Price.ABORT else turns.borrow_next_turn)(turn, kind)
        if not (full := turn.full_defense) or full.kind is not kind:
            raise Illegal(f"No Full {kind} is running. Abort to one first.")
        check_defense(kind, turn, made=made, ambushed=fighter.ambushed)
        changes = full_defense_modifiers(full, modifiers(fighter, bonus=bonus))
        turn = turns.use_full_defense(turn, weapon)
    pool = defense_pool(kind, fighter.traits, weapon, changes, switched=fight.switched)
    if price is Price.FULL and pool.size <= max(0, bonus):
        raise Illegal(f"The Full {kind} has run out of dice.")
    return Paid(kind, pool, turn)


def best(fight: Skirmish, fighter: Fighter, price: Price, made: Sequence[Defense] = ()) -> Paid | None:
    """The larger of the defenses that this price can buy, if it can buy any."""
    offers = []
    for kind in Defense:
        try:
            offers.append(pay(fight, fighter, price, kind, made=made))
        except Illegal:
            continue
    return max(offers, key=lambda paid: paid.pool.size, default=None)


def prices(fight: Skirmish, fighter: Fighter) -> list[Price]:
    """What a fighter might pay with now, cheapest first."""
    turn = fighter.turn
    at_hand = {
        Price.FULL: turn.full_defense,
        Price.HELD: turn.held,
        Price.GIVE_UP: len(fight.exchange) > 1 and fight.unrolled(fighter.name),
        Price.ABORT: turn.held,
        Price.BORROW: not turn.held,
    }
    return [price for price, there in at_hand.items() if there]


def likeliest(fight: Skirmish, fighter: Fighter, made: Sequence[Defense] = ()) -> tuple[Price, Paid] | None:
    """The cheapest defense that a fighter has, or `None` if they have none."""
    offers = ((price, best(fight, fighter, price, made)) for price in prices(fight, fighter))
    return next(((price, paid) for price, paid in offers if paid), None)
