"""Stances, played from a character's sheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from types import MappingProxyType
from typing import TypeVar

from exrules.base.damage import damage_working
from exrules.characters import traits
from exrules.characters.at_table import AtTable, still_known, stopped
from exrules.characters.attempts import Attempt, Blow, Known, Meter, Plan, Tied
from exrules.characters.figures import Figures, Stat
from exrules.characters.sheet import Condition, Running, Turn
from exrules.dice.pool import DAMAGE, Pool
from exrules.dice.procedure import RollDamage
from exrules.errors import Illegal, refusal
from exrules.records import replace
from exrules.stances import turns
from exrules.stances.charms.activation import activate
from exrules.stances.charms.charm import Charm, Use
from exrules.stances.charms.upgrades import as_used
from exrules.stances.combos import start_combo
from exrules.stances.effects import Lasts
from exrules.stances.exchange import check_defense_charms, wounding
from exrules.stances.fighter import Fighter
from exrules.stances.reading import present
from exrules.stances.sheet_charms import (
    amounts_of,
    bears_on,
    charm_card,
    combo_card,
    is_stopped,
    paid_in_combo,
)
from exrules.stances.sheet_rolls import attack, trait_roll
from exrules.stances.sheet_turns import lessened, outside_fights, resumed, running_uses, written
from exrules.stances.stats import against_each, in_each_stance
from exrules.stances.strikes import Strike
from exrules.stances.words import Phase, Stance

_COMBO = "combo-"

What = TypeVar("What", bound=Attempt | Blow)


class StancesAtTable(AtTable):
    """A sheet has no clock, so a roll that this turn cannot pay for begins the next.

    Rulings: [turns-on-a-sheet][].

    >>> from exrules.characters.samples import SAMPLES
    >>> cut = StancesAtTable(SAMPLES["Jade Heron"]).plan(Attempt(attack=0, charms=(("first-excellency", 2),)))
    >>> cut.pool.dice, cut.after.turn.motes_spent, cut.after.turn.speed_spent
    (15, 2, 5)
    """

    system, hit_rule = "stances", "stances/attack/"
    stances = tuple(map(str, Stance))
    steps = MappingProxyType(
        {"turn": "New turn", "defend": "End turn", "tick": "One tick", "scene": "End scene"}
    )

    @cached_property
    def fighter(self) -> Fighter:
        return resumed(self.person, self.switched)

    @cached_property
    def figures(self) -> Figures:
        """While defending, a charm that waits for one defense counts in it."""
        figures = super().figures
        with suppress(Illegal):  # more Excellency than any DV allows
            if self.fighter.phase is Phase.DEFENSE:
                against = zip(
                    figures.defenses, against_each(self.fighter, self.switched).values(), strict=False
                )
                now = [stat._replace(value=dv) for stat, dv in against]
                return figures._replace(defenses=(*now, *figures.defenses[len(now) :]))
        return figures

    def meters(self) -> list[Meter]:
        """Willpower, this phase's motes if they have any, and the speed gauge.

        >>> from exrules.characters.samples import SAMPLES
        >>> for name in ("Iron Ox", "Bandit"):
        ...     print({each.key: each.full for each in StancesAtTable(SAMPLES[name]).meters()})
        {'willpower': 7, 'motes': 4, 'speed': 6}
        {'willpower': 3, 'speed': 6}
        """
        fighter = self.fighter
        motes = Meter(Stat("Motes", fighter.motes, "stances/motes/#budget"), fighter.budget, "motes")
        speed = Meter(Stat("Speed", fighter.speed, "stances/turns/#gauge"), fighter.character.gauge, "speed")
        return [*super().meters(), *([motes] if fighter.budget else []), speed]

    def remarks(self) -> list[str]:
        """Whether they are defending, and what is left of a combo.

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = StancesAtTable(SAMPLES["Jade Heron"])
        >>> jade.remarks(), jade.changed(condition=jade.after_step("defend")).remarks()
        ([], ['In the defensive phase.'])
        """
        left = self.fighter.combo
        combo = [f"Left in the combo: {', '.join(map(str, left)) or 'nothing'}."] if left is not None else []
        return [*(["In the defensive phase."] if self.fighter.phase is Phase.DEFENSE else []), *combo]

    def with_meter(self, key: str, left: int) -> Condition:
        """Set Willpower, motes or speed by hand.

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = StancesAtTable(SAMPLES["Jade Heron"])
        >>> jade.with_meter("motes", 4).turn.motes_spent, jade.with_meter("speed", 1).turn.speed_spent
        (2, 5)
        """
        if key == "willpower":
            return super().with_meter(key, left)
        return self._written(
            replace(self.fighter, motes=left) if key == "motes" else replace(self.fighter, speed=left)
        )

    def after_step(self, key: str) -> Condition:
        """Move the clock on. Each phase has a new budget, and each tick gives a point of speed:

        >>> from exrules.characters.samples import SAMPLES
        >>> struck = Condition(turn=Turn(motes_spent=2, speed_spent=5))
        >>> jade = StancesAtTable(SAMPLES["Jade Heron"]).changed(condition=struck)
        >>> later = [jade.after_step(key).turn for key in ("defend", "tick", "turn")]
        >>> [(turn.motes_spent, turn.speed_spent) for turn in later]
        [(0, 5), (0, 4), (0, 0)]
        >>> jade.after_step("scene") == Condition()
        True
        """
        if key == "scene":
            return replace(self.condition, running=(), turn=Turn())
        fighter = self._new_turn() if key == "turn" else self._in(Phase.DEFENSE)
        return self._written(turns.tick(fighter) if key == "tick" else fighter)

    def lost_by_step(self, key: str) -> str:
        """A warning, if the step would end a combo that has charms left.

        >>> from exrules.characters.samples import SAMPLES
        >>> StancesAtTable(SAMPLES["Jade Heron"]).lost_by_step("turn")
        ''
        """
        return self._combo_lost() if self.fighter.combo and self.after_step(key).turn.combo is None else ""

    def in_stance(self, stance: str) -> Condition:
        """It is free as a turn begins. Later it empties the gauge, into which a tick is taken to have run.

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = StancesAtTable(SAMPLES["Jade Heron"])
        >>> later = jade.changed(condition=Condition(turn=Turn(speed_spent=2)))
        >>> [each.in_stance("Quick").turn.speed_spent for each in (jade, later)]
        [0, 6]
        """
        fighter, wanted = self.fighter, Stance(stance)
        if self.condition.turn == Turn():
            return self._written(fighter.entering(wanted))
        return self._written(
            turns.change_stance(fighter if fighter.speed else turns.tick(fighter), wanted, self.switched)
        )

    def stance_defenses(self) -> Mapping[str, Sequence[int]]:
        """Each stance's defense against each type of attack, without the charms that wait for one roll.

        >>> from exrules.characters.samples import SAMPLES
        >>> StancesAtTable(SAMPLES["Jade Heron"]).stance_defenses()["Strong"]
        [5, 0, 3]
        """
        return in_each_stance(present(self.person, self.switched), self.switched)

    def charms(self) -> list[Known]:
        """Their charms, and then their combos. A combo costs 1 Willpower for each Essence in motes:

        >>> from exrules.characters.samples import SAMPLES
        >>> costs = {each.name: each.cost for each in StancesAtTable(SAMPLES["Jade Heron"]).charms()}
        >>> costs["Heavenly Guardian Defense"], costs["Falling Sun"]
        ('3 motes', 'Combo: 3 Willpower, for 9 motes')
        """
        fighter, who = self.fighter, self.fighter.character
        combos = (
            combo_card(fighter, f"{_COMBO}{at}", each, self.switched) for at, each in enumerate(who.combos)
        )
        cards = (*(charm_card(fighter, each) for each in who.charms), *combos)
        return [
            card._replace(cost=f"{card.cost}. Ends your paid combo") if self._ends_combo(card) else card
            for card in cards
        ]

    def charms_for(self, what: Attempt | Blow) -> list[Known]:
        """Each charm is tried. It is offered if the rules allow it, and up to the most that they do.

        Strength 3 and Athletics 3 allow 6 dice, at 2 for a mote:

        >>> from exrules.characters.samples import SAMPLES
        >>> lift = Attempt(trait=traits.Attribute.STRENGTH, ability=traits.Ability.ATHLETICS)
        >>> [(each.name, each.most) for each in StancesAtTable(SAMPLES["Jade Heron"]).charms_for(lift)]
        [('First Excellency', 3)]
        """
        running = {each.id for each in self.condition.running}
        offers = (
            self._offer(what, charm)
            for charm in self.fighter.character.charms
            if charm.id not in running and bears_on(self.fighter, charm, what)
        )
        return list(filter(None, offers))

    def use(self, key: str, points: int = 1) -> Condition:
        """Pay for a charm or a combo. A defense charm begins the defensive phase:

        >>> from exrules.characters.samples import SAMPLES
        >>> turn = StancesAtTable(SAMPLES["Jade Heron"]).use("dipping-swallow-defense").turn
        >>> turn.defending, turn.motes_spent
        (True, 1)
        """
        who = self.fighter.character
        if key.startswith(_COMBO) and key not in who.known:
            combo = who.combos[int(key.removeprefix(_COMBO))]
            defensive = any(use.charm.phase is Phase.DEFENSE for use in combo.uses)
            return self._written(
                start_combo(self._in(Phase.DEFENSE if defensive else Phase.OFFENSE), combo, self.switched)
            )
        uses = self._uses([(key, points)])
        paid = activate(self._in(as_used(uses[0], who).phase), uses)
        return self._written(paid.under(*outside_fights(uses, who)), uses)

    def running(self) -> list[Tied]:
        """The charms that are still working, with the motes that each took.

        >>> from exrules.characters.samples import SAMPLES
        >>> ox = StancesAtTable(SAMPLES["Iron Ox"])
        >>> ox.changed(condition=ox.use("fists-of-iron-technique")).running()
        [Tied(name='Fists of Iron Technique', points=2, place=0)]
        """
        known = self.fighter.character.known
        return [
            Tied(
                charm_card(self.fighter, known[each.id]).name if each.id in known else each.name,
                each.points,
                place,
            )
            for place, each in enumerate(self.condition.running)
        ]

    def pools(self) -> Mapping[str, Attempt]:
        """Join Battle, which is Wits + Awareness. No defense is rolled.

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = StancesAtTable(SAMPLES["Jade Heron"])
        >>> jade.plan(jade.pools()["Join Battle"]).pool.dice
        6
        """
        return {"Join Battle": Attempt(trait=traits.Attribute.WITS, ability=traits.Ability.AWARENESS)}

    def harm(self, blow: Blow) -> Plan:
        """The damage dice of a hit. Stamina 3 and a breastplate soak 5 lethal, or 3 if it pierces:

        >>> from exrules.characters.samples import SAMPLES
        >>> blows = (Blow(raw=9), Blow(raw=9, piercing=True), Blow(raw=5, least=2))
        >>> [StancesAtTable(SAMPLES["Jade Heron"]).harm(each).pool.dice for each in blows]
        [4, 6, 2]
        """
        return self._fitted(blow, StancesAtTable._harm)

    def _plan(self, attempt: Attempt, bonus: dict[str, int]) -> Plan:
        return self._fitted(attempt, partial(StancesAtTable._roll, bonus=bonus))

    def _fitted(self, what: What, plan_of: Callable[["StancesAtTable", What], Plan]) -> Plan:
        """A plan in which each running charm counts for as much as this roll allows, so that none bars it."""
        bare, running = replace(what, charms=()), self.condition.running

        def under(some: Iterable[Running]) -> StancesAtTable:
            return self.changed(condition=replace(self.condition, running=tuple(some)))

        def works(table: StancesAtTable) -> bool:
            return refusal(partial(plan_of, table, bare)) is None

        try:
            return plan_of(self, what)
        except Illegal:
            if not running or works(self):  # The fault is in what was ticked.
                raise
        kept: list[Running] = []
        who, notes = self.fighter.character, []
        for each in running:
            fit = next((less for less in lessened(who, each) if works(under([*kept, less]))), None)
            kept += [fit] if fit else []
            if not fit:
                notes.append(f"{each.name} cannot be used on this roll, and is left out.")
            elif fit != each:
                notes.append(f"This roll can use only {fit.points} of {each.name}'s {each.points} motes.")
        plan = plan_of(under(kept), what)
        # Whatever the roll did not use up runs on as it was paid for.
        spent = {each.id for each in kept} - {each.id for each in plan.after.running}
        new = (each for each in plan.after.running if each.id not in {old.id for old in running})
        after = replace(plan.after, running=(*(each for each in running if each.id not in spent), *new))
        return plan._replace(after=after, warning=" ".join([*notes, plan.warning]).strip())

    def _harm(self, blow: Blow) -> Plan:
        uses = self._uses(blow.charms)
        fighter = activate(self._in(Phase.DEFENSE if uses else None), uses)
        strike = Strike(
            type=Stance(blow.type),
            base=(("Raw damage", blow.raw),),
            damage_type=blow.kind,
            minimum=blow.least,
            piercing=blow.piercing,
        )
        check_defense_charms(fighter, uses, strike)
        after = self._written(
            fighter.without(Lasts.INSTANT) if fighter.phase is Phase.DEFENSE else fighter, uses
        )
        warning = self._combo_lost() if fighter.combo is None else ""
        if is_stopped(strike, fighter, uses, self.switched):
            return stopped(after)._replace(warning=warning)
        soak, hardness, steps = wounding(strike, fighter)
        dice = damage_working(blow.raw, soak, minimum=blow.least, hardness=hardness)
        if not any(isinstance(step, RollDamage) for step in steps):
            dice = dice.adjusted_to(0, steps[0].label)
        return Plan(Pool(dice, DAMAGE), after, warning=warning)

    def _roll(self, attempt: Attempt, bonus: dict[str, int]) -> Plan:
        if attempt.attack is None or self.fighter.phase is Phase.OFFENSE:
            try:
                return self._plan_from(self.fighter, attempt, bonus)
            except Illegal:
                if self.fighter.combo and self._in_this_turn(attempt):
                    raise  # A paid combo is not given up for a charm outside it.
        # A charm that was waiting for this roll goes with it, and comes out of the new budget.
        running = running_uses(self.fighter.character, self.condition)
        waiting = (
            use
            for use in running
            if use.charm.lasts is Lasts.INSTANT and bears_on(self.fighter, use.charm, attempt)
        )
        charms = (*attempt.charms, *((use.charm.id, use.amount) for use in waiting))
        plan = self._plan_from(self._new_turn(), replace(attempt, charms=charms), bonus)
        return plan._replace(note=f"This begins a new turn. {plan.note}".strip(), warning=self._combo_lost())

    def _plan_from(self, fighter: Fighter, attempt: Attempt, bonus: dict[str, int]) -> Plan:
        uses = self._uses(attempt.charms)
        if attempt.attack is None:
            made = trait_roll(fighter, attempt, uses, self._specialty_dice(attempt), bonus, self.switched)
        else:
            made = attack(
                fighter, self.figures.attacks[attempt.attack], uses, attempt.stunt, bonus, self.switched
            )
        after = turns.reward_stunt(made.after, attempt.stunt, fighter.phase) if attempt.stunt else made.after
        moved = "" if after.stance is fighter.stance else f"It puts you in {after.stance.lower()} stance."
        pool = made.steps[0].pool._replace(dice=made.dice)
        unused = [str(use) for use in after.combo or () if bears_on(fighter, use.charm, attempt)]
        warning = f"Paid for in your combo, and not ticked: {', '.join(unused)}." if unused else ""
        then = [*made.steps[1:], *made.then]
        return Plan(pool, self._written(after, uses), then, made.stats, moved, warning=warning)

    def _offer(self, what: Attempt | Blow, charm: Charm) -> Known | None:
        """A charm as one roll can have it: from the running combo, or else for motes."""
        fighter, tried = self.fighter, partial(self._tried, what, charm.id)
        paid = paid_in_combo(fighter, charm)
        if not (paid and (plan := tried(paid.amount)) and plan.after.turn.combo is not None):
            fighter = replace(fighter, combo=None)
        amounts = list(takewhile(tried, amounts_of(fighter, charm)))
        return charm_card(fighter, charm)._replace(name=charm.name, most=amounts[-1]) if amounts else None

    def _tried(self, what: Attempt | Blow, key: str, amount: int) -> Plan | None:
        with suppress(Illegal):
            tried = replace(what, charms=((key, amount),))
            return self.harm(tried) if isinstance(tried, Blow) else self._plan(tried, {})
        return None

    def _in_this_turn(self, attempt: Attempt) -> bool:
        """Whether this turn can pay for a roll with no charms."""
        return refusal(partial(self._plan_from, self.fighter, replace(attempt, charms=()), {})) is None

    def _ends_combo(self, card: Known) -> bool:
        """Whether a card begins the other phase, while a combo has charms left."""
        with suppress(Illegal):
            if self.fighter.combo and card.verb:
                return self.use(card.key, card.least).turn.defending != self.condition.turn.defending
        return False

    def _combo_lost(self) -> str:
        left = ", ".join(map(str, self.fighter.combo or ()))
        return f"This ends the combo that you paid for. You lose {left}." if left else ""

    def _uses(self, charms: Iterable[tuple[str, int]]) -> tuple[Use, ...]:
        return tuple(Use(still_known(self.fighter.character.known, key), amount) for key, amount in charms)

    def _new_turn(self) -> Fighter:
        fighter = self.fighter
        return turns.begin_turn(turns.gain_speed(fighter, fighter.character.gauge), fighter.stance)

    def _in(self, phase: Phase | None) -> Fighter:
        """The fighter in a phase, which begins now if they are in the other."""
        if phase in (None, self.fighter.phase):
            return self.fighter
        return self._new_turn() if phase is Phase.OFFENSE else turns.in_phase(self.fighter, Phase.DEFENSE)

    def _written(self, fighter: Fighter, uses: Sequence[Use] = ()) -> Condition:
        return written(fighter, self.condition, uses)
