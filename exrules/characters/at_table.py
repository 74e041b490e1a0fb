"""Play from a character's sheet, with no tracker: the core book's part. Each system adds its own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import ClassVar, Self, TypeVar

from exrules.base.healing import DAY, after_rest
from exrules.base.health import wound_penalty
from exrules.base.soak import DamageType
from exrules.base.unskilled import unskilled
from exrules.characters.attempts import Attempt, Blow, Known, Meter, Plan, Tied
from exrules.characters.charms import (
    ARMORING,
    ON_ANY_ROLL,
    ON_ATTACK,
    ON_DEFENSE,
    Charm,
    Does,
    Use,
    When,
    granted,
)
from exrules.characters.figures import Figures, Stat, figures
from exrules.characters.person import Person, counting
from exrules.characters.sheet import Condition, Sheet, Specialty
from exrules.characters.traits import MOST_SPECIALTY_DICE, Ability, Trait
from exrules.characters.wording import cost_text, described
from exrules.dice.pool import DAMAGE, EXTRA, STANDARD, Pool
from exrules.dice.rollers import Roller
from exrules.errors import BadInput, Illegal
from exrules.records import replace
from exrules.rulings import UNSWITCHED, Switched
from exrules.working import Total, terms_of, total

ON_ATTACK_ROLL = ON_ATTACK - {Does.PERFECT_ATTACK}  # A sheet has no defender for a perfect attack to beat.
AGAINST_A_HIT = ARMORING | {Does.PERFECT_DEFENSE}

T = TypeVar("T")


class AtTable:
    """One character under one system. Each change gives their new `Condition`, or is refused with the reason.

    Attributes:
        steps: What moves the game's clock on, by its key, such as the end of a scene.
        stances: The stances that they can be in, if the system has any.
        commits: Whether Essence is committed and released, and never spent.
        on_attack: The kinds of effect that count on an attack roll.
        hit_rule: The page and anchor of the rule for damage. `health_rule` is that for wounds.
    """

    system: ClassVar[str] = ""
    steps: ClassVar[Mapping[str, str]] = {}
    stances: ClassVar[Sequence[str]] = ()
    commits: ClassVar[bool] = False
    on_attack: ClassVar[frozenset[Does]] = ON_ATTACK_ROLL | ON_ANY_ROLL
    hit_rule: ClassVar[str] = "basics/damage/"
    health_rule: ClassVar[str] = "basics/damage/#health"

    def __init__(self, person: Person, switched: Switched = UNSWITCHED) -> None:
        self.person, self.switched = person, switched
        self.sheet, self.condition = person.sheet, person.sheet.condition

    @cached_property
    def figures(self) -> Figures:
        return figures(self.person, self.system, self.switched)

    @property
    def penalty(self) -> int | None:
        """Their wound penalty, or `None` if they are Incapacitated."""
        return wound_penalty(self.condition.wounds.lost, self.figures.track)

    @property
    def dying(self) -> bool:
        """Whether even their last level was lost to worse than bashing.

        >>> from exrules.base.health import Wounds
        >>> reed = rules_of("stances")(Person(Sheet(name="Reed")))
        >>> felled = (Wounds(bashing=1, lethal=6), Wounds(lethal=6, aggravated=1))
        >>> [reed.changed(condition=Condition(wounds=each)).dying for each in felled]
        [False, True]
        """
        wounds = self.condition.wounds
        return wounds.lethal + wounds.aggravated >= len(self.figures.track)

    @property
    def willpower(self) -> int:
        return max(0, self.sheet.willpower - self.condition.willpower_spent)

    def meters(self) -> list[Meter]:
        """Their Willpower, and then their Essence in this system's terms."""
        stat = Stat("Willpower", self.willpower, "character/help/#rolling")
        return [Meter(stat, self.sheet.willpower, "willpower")]

    def remarks(self) -> list[str]:
        """What else their state calls for, such as the look of their anima."""
        return []

    def with_meter(self, key: str, left: int) -> Condition:
        """Set one of the `meters` by hand."""
        return replace(self.condition, willpower_spent=self.sheet.willpower - left)

    def after_step(self, key: str) -> Condition:
        """Take one of the `steps`."""
        return self.condition

    def lost_by_step(self, key: str) -> str:
        """A warning, if one of the `steps` would throw away something that is paid for and not yet used."""
        return ""

    def in_stance(self, stance: str) -> Condition:
        """Move to one of the `stances`."""
        return replace(self.condition, stance=stance)

    def stance_defenses(self) -> Mapping[str, Sequence[int]]:
        """For each of the `stances`, what the first of their defenses would be in it."""
        return {}

    def charms(self) -> list[Known]:
        """Everything that they can use, and the charms that are always on."""
        return [self._known(charm.id, charm) for charm in self.person.charms(self.system)]

    def charms_for(self, what: Attempt | Blow) -> list[Known]:
        """The charms that are not yet working, and would change a roll or a hit."""
        return []

    def use(self, key: str, points: int = 1) -> Condition:
        """Use one of the `charms`."""
        raise NotImplementedError

    def running(self) -> list[Tied]:
        return [Tied(each.name, each.points, place) for place, each in enumerate(self.condition.running)]

    def commit(self, name: str, points: int) -> Condition:
        """Tie up Essence in something that is not on the sheet, where the system `commits`."""
        raise NotImplementedError

    def end(self, place: int) -> Condition:
        """End one of the things that are `running`."""
        running = self.condition.running
        return replace(self.condition, running=(*running[:place], *running[place + 1 :]))

    def pools(self) -> Mapping[str, Attempt]:
        """The figures that are rolled, by their labels. Attacks always are."""
        return {}

    def ability_in(self, attempt: Attempt) -> Ability | None:
        if attempt.attack is not None:
            return Ability(self.figures.attacks[attempt.attack].ability)
        return attempt.ability

    def specialties_for(self, attempt: Attempt) -> dict[int, Specialty]:
        """The specialties that a roll may add, by their place. One that counts unasked is left out.

        >>> tombs, duels = Specialty("Tombs", Ability.LORE), Specialty("Duels", Ability.MELEE)
        >>> omens = Specialty("Omens", Ability.LORE, only=("redux",))
        >>> reed = AtTable(Person(Sheet(name="Reed", specialties=(duels, tombs, omens))))
        >>> {at: each.name for at, each in reed.specialties_for(Attempt(ability=Ability.LORE)).items()}
        {1: 'Tombs'}
        """
        ability, armed = self.ability_in(attempt), attempt.attack is not None or attempt.guard
        return {
            place: each
            for place, each in enumerate(self.sheet.specialties)
            if ability and counting([each], self.system)
            if each.ability is ability or (armed and not each.ability and ability is not Ability.DODGE)
            if not (each.defense if attempt.guard else each.attack and armed)
        }

    def plan(self, attempt: Attempt) -> Plan:
        """A roll's pool, with wounds and charms, and what it costs. Rulings: [rolls-from-a-sheet][]."""
        if self.penalty is None:
            raise Illegal(f"{self.sheet.name} is Incapacitated, and cannot roll.")
        spent = attempt.willpower + bool(attempt.virtue)
        if spent > self.willpower:
            raise Illegal(f"{self.sheet.name} has no Willpower left to spend.")
        chosen = (
            replace(each, attack=True, defense=True) if place in attempt.specialties else each
            for place, each in enumerate(self.sheet.specialties)
        )
        paid = replace(self.condition, willpower_spent=self.condition.willpower_spent + spent)
        table = self.changed(specialties=tuple(chosen), condition=paid)
        channel = {attempt.virtue.value: self.sheet.rating(attempt.virtue)} if attempt.virtue else {}
        plan = table._plan(attempt, {**channel, "Other dice": attempt.other_dice})
        return plan._replace(pool=plan.pool._replace(automatic=plan.pool.automatic + attempt.willpower))

    def harm(self, blow: Blow) -> Plan:
        """The damage dice that a hit rolls, after any perfect defense, soak and Hardness."""
        raise NotImplementedError

    def hurt(self, levels: int, kind: DamageType) -> Condition:
        wounds = self.condition.wounds.plus(levels, kind, len(self.figures.track))
        return replace(self.condition, wounds=wounds, hours_rested=0) if levels else self.condition

    def recovery(self) -> Pool:
        """What they roll each day to regain Willpower. Rulings: [resting][]."""
        return Pool(total({"Conviction": self.sheet.conviction}))

    def rested(self, hours: int, roller: Roller, *, active: bool = False) -> Condition:
        """End the scene, heal for some hours, and roll for Willpower each whole day. Rulings: [resting][]."""
        now, spent = self.condition, self.sheet.willpower - self.willpower
        wounds, begun = after_rest(
            self.figures.track,
            now.wounds,
            hours,
            begun=now.hours_rested,
            mortal=self.sheet.mortal,
            active=active,
        )
        for day in range(hours // DAY):
            spent -= roller.roll(self.recovery(), f"Day {day + 1}").successes if spent > 0 else 0
        now = replace(now, wounds=wounds, hours_rested=begun, willpower_spent=max(0, spent))
        return self.changed(condition=now).after_step("scene")

    def price(self, bought: Trait | str, *, favored: bool = False) -> int | None:
        """The experience for a trait's next dot, a charm or a spell, or `None` if the book decides."""
        return None

    def changed(self, **changes: object) -> Self:
        """The same character, with some of their sheet's fields changed."""
        sheet: Sheet = replace(self.sheet, **changes)  # type: ignore[arg-type]
        return type(self)(Person(sheet, self.person.own), self.switched)

    def _plan(self, attempt: Attempt, bonus: dict[str, int]) -> Plan:
        """The system's part of `plan`. `bonus` is the dice from Willpower and from the table."""
        raise NotImplementedError

    def _specialty_dice(self, attempt: Attempt) -> int:
        dots = sum(self.sheet.specialties[place].dots for place in attempt.specialties)
        return min(MOST_SPECIALTY_DICE, dots)

    def _traits(self, attempt: Attempt) -> dict[str, int]:
        return {each.value: self.sheet.rating(each) for each in (attempt.trait, attempt.ability) if each}

    def _trait_pool(self, attempt: Attempt, bonus: dict[str, int], working: Iterable[Use]) -> Pool:
        """A 1st edition roll of any traits. A charm adds no more than its limit on this roll."""
        sheet, ability = self.sheet, attempt.ability
        attribute, dots = (sheet.rating(each) if each else 0 for each in (attempt.trait, ability))
        limits = {"essence": sheet.essence, "attribute": attribute, "ability": dots}
        uses = [
            Use(use.charm, min(use.points, use.charm.most_points(**limits))) for use in working if ability
        ]
        terms = {
            **self._traits(attempt),
            **(unskilled(dots, mortal=sheet.mortal) if ability else {}),
            "Specialty": self._specialty_dice(attempt),
            **{f"{name} (charm)": n for name, n in granted(uses, Does.ABILITY_DICE, ability=ability).items()},
            "Stunt": attempt.stunt,
            **bonus,
            "Wounds": self.penalty or 0,
        }
        automatic = max(0, sum(granted(uses, Does.ABILITY_SUCCESSES, ability=ability).values()))
        return Pool(total(terms).at_least(0), EXTRA if sheet.extra else STANDARD, automatic)

    def _helps(self, charm: Charm, what: Attempt | Blow) -> bool:
        """Whether a charm has an effect on a roll, or against a hit."""
        if isinstance(what, Blow):
            return bool(granted([Use(charm)], *AGAINST_A_HIT, against=what.kind))
        kinds = (
            self.on_attack if what.attack is not None else ON_ANY_ROLL | (ON_DEFENSE if what.guard else set())
        )
        ability = self.ability_in(what)
        return bool(ability and granted([Use(charm)], *kinds, ability=ability))

    def _known(self, key: str, charm: Charm, verb: str = "Use", most: int = 1) -> Known:
        verb = "" if charm.when is When.ALWAYS else verb
        return Known(key, charm.name, cost_text(charm, self.system), described(charm), verb, most=most)


def still_known(charms: Mapping[str, T], key: str) -> T:
    """A charm by its key. Another tab may have taken it off the sheet.

    >>> still_known({}, "keen-edge")
    Traceback (most recent call last):
    exrules.errors.BadInput: That charm is no longer on the sheet.
    """
    if key not in charms:
        raise BadInput("That charm is no longer on the sheet.")
    return charms[key]


def stopped(after: Condition) -> Plan:
    """A hit that meets a perfect defense.

    >>> plan = stopped(Condition())
    >>> plan.pool.dice, plan.stopped
    (0, True)
    """
    return Plan(Pool(0, DAMAGE), after, stopped=True)


def itemized(dice: int, lump: str, parts: Mapping[str, int]) -> Total:
    """The same working, with one of its terms shown as the parts that were added up to make it.

    >>> itemized(total({"Melee": 4, "Bonus": 3}), "Bonus", {"Stunt": 2, "Valor": 1}).terms
    (('Melee', 4), ('Stunt', 2), ('Valor', 1))
    """
    shown: dict[str, int] = {}
    for label, amount in terms_of(dice).items():
        for name, part in parts.items() if label == lump else [(label, amount)]:
            shown[name] = shown.get(name, 0) + part
    return total(shown)


def rules_of(system: str) -> type[AtTable]:
    """A system's rules for play from the sheet. Only that system is imported."""
    if not system:
        return AtTable
    rules: type[AtTable] = getattr(import_module(f"exrules.{system}.at_table"), f"{system.title()}AtTable")
    return rules
