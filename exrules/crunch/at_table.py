"""The Crunch, played from a character's sheet."""

from collections.abc import Mapping
from functools import cached_property, partial, reduce
from types import MappingProxyType

from exrules.base.damage import damage_working
from exrules.characters.at_table import AGAINST_A_HIT, ON_ATTACK_ROLL, AtTable, itemized, still_known, stopped
from exrules.characters.attempts import Attempt, Blow, Bought, Known, Meter, Plan
from exrules.characters.charms import ARMORING, ON_ANY_ROLL, ON_DEFENSE, Charm, Does, Use
from exrules.characters.figures import Figures, Stat
from exrules.characters.sheet import Condition, Running
from exrules.characters.traits import Ability, Attribute
from exrules.crunch.charms import added, is_perfect, label_of
from exrules.crunch.in_play import InPlay
from exrules.crunch.paying import Roll, attack_roll, lasts, most_points, paid
from exrules.crunch.pools import Modifiers
from exrules.crunch.reading import condition_of, figures, read
from exrules.crunch.strikes import hardness_of, soak_with
from exrules.crunch.turns import Defense
from exrules.crunch.weapons import Weapon
from exrules.dice.pool import DAMAGE, Pool
from exrules.dice.rollers import Roller
from exrules.phrases import counted
from exrules.records import replace
from exrules.working import total

MOTES_AN_HOUR = {"resting": 8, "active": 4}
_POOLS = ("personal", "peripheral")
_COUNTED = ON_ANY_ROLL | ON_ATTACK_ROLL | ON_DEFENSE | AGAINST_A_HIT


class CrunchAtTable(AtTable):
    """A charm for one roll waits, once it is paid for, until a roll or a hit that it helps.

    >>> from exrules.characters.samples import SAMPLES
    >>> jade = CrunchAtTable(SAMPLES["Jade Heron"])
    >>> dodge = replace(jade.pools()["Dodge"], stunt=2)
    >>> jade.plan(dodge).pool.dice, jade.harm(Blow(raw=9, least=3)).pool.dice
    (9, 3)
    """

    system, hit_rule = "crunch", "crunch/soak/"
    steps = MappingProxyType({"scene": "End scene"})

    @cached_property
    def who(self) -> InPlay:
        return read(self.person)

    @cached_property
    def figures(self) -> Figures:
        """Each pool counts a waiting charm for as much as its own roll can use."""
        whole = super().figures

        def seen_by(attempt: Attempt) -> Figures:
            who, limited = self._within_limits(self.who, attempt)
            if not limited:
                return whole
            return figures(self.changed(condition=condition_of(who, self.condition)).person, self.switched)

        rolled = self.pools()
        return whole._replace(
            attacks=tuple(seen_by(Attempt(attack=n)).attacks[n] for n in range(len(whole.attacks))),
            defenses=tuple(
                seen_by(rolled[stat.label]).defenses[n] if stat.label in rolled else stat
                for n, stat in enumerate(whole.defenses)
            ),
        )

    def meters(self) -> list[Meter]:
        """Willpower, and each pool of motes that they have.

        >>> from exrules.characters.samples import SAMPLES
        >>> for name in ("Jade Heron", "Bandit"):
        ...     print({each.key: each.full for each in CrunchAtTable(SAMPLES[name]).meters()})
        {'willpower': 6, 'personal': 15, 'peripheral': 36}
        {'willpower': 3}
        """
        pools = [(key, full) for key, full in zip(_POOLS, self.who.pools, strict=True) if full]
        stats = (stat._replace(unit="") for stat in self.figures.essence)
        return [
            *super().meters(),
            *(Meter(stat, full, key) for (key, full), stat in zip(pools, stats, strict=False)),
        ]

    def remarks(self) -> list[str]:
        """How their anima shows, and any artifact that they have too few motes to attune.

        >>> from exrules.characters.samples import SAMPLES
        >>> CrunchAtTable(SAMPLES["Jade Heron"]).changed(condition=Condition(anima=8)).remarks()
        ['Anima: Aura, after 8 peripheral motes.']
        """
        who = self.who
        anima = [f"Anima: {who.anima}, after {counted(who.flare, 'peripheral mote')}."] if who.anima else []
        return [*anima, *(f"{name} is not attuned: there are too few motes." for name in who.unattuned)]

    def with_meter(self, key: str, left: int) -> Condition:
        """Set Willpower or motes. Peripheral motes that are spent by hand still show in the anima:

        >>> from exrules.characters.samples import SAMPLES
        >>> after = CrunchAtTable(SAMPLES["Jade Heron"]).with_meter("peripheral", 30)
        >>> after.peripheral_spent, after.anima
        (6, 6)
        """
        now, who = self.condition, self.who
        if key == "personal":
            return replace(now, personal_spent=who.pools.personal - left)
        if key == "peripheral":
            shown = max(0, who.motes.peripheral - left)
            return replace(now, peripheral_spent=who.pools.peripheral - left, anima=now.anima + shown)
        return super().with_meter(key, left)

    def after_step(self, key: str) -> Condition:
        """End the scene. Charms end and the anima fades, but no mote comes back:

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"])
        >>> after = jade.changed(condition=Condition(peripheral_spent=8, anima=8)).after_step("scene")
        >>> after.peripheral_spent, after.anima
        (8, 0)
        """
        return replace(self.condition, running=(), anima=0)

    def charms(self) -> list[Known]:
        """Their charms, each with the most points that it can buy. Here that is Dexterity + Melee:

        >>> from exrules.characters.samples import SAMPLES
        >>> from exrules.characters.sheet import Held
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"]).changed(charms=(Held("starter-attack-dice"),))
        >>> [(each.key, each.name, each.most) for each in jade.charms()]
        [('0-starter-attack-dice', 'Sure Strike', 9)]
        """
        return [self._offer(key, None) for key in self._charms]

    def charms_for(self, what: Attempt | Blow) -> list[Known]:
        """The charms that are not yet working, and would change a roll or a hit.

        >>> from exrules.characters.samples import SAMPLES
        >>> from exrules.characters.sheet import Held
        >>> known = (Held("starter-attack-dice"), Held("starter-soak"))
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"]).changed(charms=known)
        >>> [[each.name for each in jade.charms_for(what)] for what in (Attempt(attack=0), Blow(raw=9))]
        [['Sure Strike'], ['Stone Skin']]

        The roll sets a charm's limit. Here that is Dexterity + Dodge, whatever weapon is in hand:

        >>> jade = jade.changed(charms=(Held("starter-defense-dice"),))
        >>> [(each.name, each.most) for each in jade.charms_for(jade.pools()["Dodge"])]
        [('Sure Guard', 7)]
        """
        roll = self._dots(what) if isinstance(what, Attempt) else None
        offers = (self._offer(key, roll) for key, charm in self._charms.items() if self._helps(charm, what))
        return [offer for offer in offers if offer.verb]

    def use(self, key: str, points: int = 1) -> Condition:
        """Pay for a charm. One for a single roll is used up by that roll:

        >>> from exrules.characters.samples import SAMPLES
        >>> from exrules.characters.sheet import Held
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"]).changed(charms=(Held("starter-attack-dice"),))
        >>> cut = jade.changed(condition=jade.use("0-starter-attack-dice", 4)).plan(Attempt(attack=0))
        >>> cut.pool.dice, cut.after.personal_spent, cut.after.running
        (14, 4, ())
        """
        who, (use,) = self._paid(((key, points),), None)
        now, charm = condition_of(who, self.condition), use.charm
        if lasts(charm) or not charm.does(*_COUNTED):
            return now
        return replace(
            now, running=(*now.running, Running(label_of(charm, who.charms), charm.price(points), charm.id))
        )

    def pools(self) -> Mapping[str, Attempt]:
        """The defenses, and the roll to keep one's feet after a push.

        >>> from exrules.characters.samples import SAMPLES
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"])
        >>> [jade.plan(jade.pools()[label]).pool.dice for label in ("Parry with Sword", "Dodge", "Footing")]
        [10, 7, 7]
        """
        footing = Attempt(trait=Attribute.DEXTERITY, ability=Ability.DODGE)
        guards = {
            label: weapon.ability if weapon else Ability.DODGE for label, weapon in self._guards.items()
        }
        return {
            "Footing": footing,
            **{label: Attempt(guard=label, ability=guards[label]) for label in guards},
        }

    def harm(self, blow: Blow) -> Plan:
        """The damage dice of a hit. Stamina 3, Resistance 2 and light armor soak 11, 7 and 2:

        >>> from exrules.characters.samples import SAMPLES
        >>> from exrules.base.soak import DamageType
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"])
        >>> [jade.harm(Blow(raw=12, kind=kind, least=3)).pool.dice for kind in DamageType]
        [3, 5, 10]
        """
        who, uses = self._paid(blow.charms, None)
        working = (*who.in_force, *(use for use in uses if not lasts(use.charm)))
        if is_perfect(working, Does.PERFECT_DEFENSE, who.defending_abilities):
            return stopped(self._after(who, blow))
        soak = soak_with(who.traits, working, piercing=blow.piercing).against(blow.kind)
        hardness = hardness_of(who.traits, blow.kind, working)
        dice = damage_working(blow.raw, soak, minimum=blow.least, hardness=hardness)
        return Plan(Pool(dice, DAMAGE), self._after(who, blow))

    def rested(self, hours: int, roller: Roller, *, active: bool = False) -> Condition:
        """The scene ends, and motes come back, the personal ones first. Rulings: [resting][].

        >>> from exrules.characters.samples import SAMPLES
        >>> from exrules.dice.rollers import TableDice
        >>> spent = Condition(personal_spent=10, peripheral_spent=20)
        >>> jade = CrunchAtTable(SAMPLES["Jade Heron"]).changed(condition=spent)
        >>> for active in (False, True):
        ...     after = jade.rested(2, TableDice([]), active=active)
        ...     print(after.personal_spent, after.peripheral_spent)
        0 14
        2 20
        """
        now = super().rested(hours, roller, active=active)
        motes = hours * MOTES_AN_HOUR["active" if active else "resting"]
        personal = min(motes, now.personal_spent)
        peripheral = min(motes - personal, now.peripheral_spent)
        return replace(
            now,
            personal_spent=now.personal_spent - personal,
            peripheral_spent=now.peripheral_spent - peripheral,
        )

    def _plan(self, attempt: Attempt, bonus: dict[str, int]) -> Plan:
        who, uses = self._paid(attempt.charms, self._dots(attempt))
        who, warning = self._within_limits(who, attempt)
        brief, more = [use for use in uses if not lasts(use.charm)], {"Stunt": attempt.stunt, **bonus}
        modifiers, stats = Modifiers(bonus=sum(more.values())), []
        if attempt.attack is not None:
            weapon = who.weapons[attempt.attack]
            pool = who.attack(weapon, modifiers, charms=brief, switched=self.switched)
            glance = {
                "Glance": weapon.glance,
                **added([*who.in_force, *brief], [Does.DAMAGE], weapon.ability),
            }
            stats = [Stat("Glance", total(glance)), Stat("Precision", weapon.precision)]
        elif attempt.guard:
            held = self._guards[attempt.guard]
            kind = Defense.PARRY if held else Defense.DODGE
            pool = who.defense(kind, modifiers, weapon=held, charms=brief, switched=self.switched)
        else:
            pool = self._trait_pool(attempt, bonus, [*who.in_force, *brief])
        pool = pool._replace(dice=itemized(pool.dice, "Bonus dice", more))
        return Plan(pool, self._after(who, attempt), stats=stats, warning=warning)

    def _within_limits(self, who: InPlay, attempt: Attempt) -> tuple[InPlay, str]:
        """A charm that waits for this roll counts for no more than could be bought on it."""
        running, notes = list(who.running), []
        for place, use in enumerate(running):
            most = most_points(who, use.charm, self._dots(attempt))
            if use.points > most and not lasts(use.charm) and self._helps(use.charm, attempt):
                running[place] = replace(use, points=most)
                notes.append(f"This roll can use only {most} of {use.charm.name}'s {use.points} points.")
        return replace(who, running=tuple(running)), " ".join(notes)

    @cached_property
    def _charms(self) -> dict[str, Charm]:
        """A charm may be known for several Abilities, so its key has its place."""
        return {f"{place}-{charm.id}": charm for place, charm in enumerate(self.who.charms)}

    @cached_property
    def _guards(self) -> dict[str, Weapon | None]:
        return {**{f"Parry with {each.name}": each for each in self.who.parrying_weapons}, "Dodge": None}

    def _helps(self, charm: Charm, what: Attempt | Blow) -> bool:
        """A perfect parry is no help to someone who has nothing to parry with."""
        if isinstance(what, Blow) and not charm.does(*ARMORING):
            return is_perfect([Use(charm)], Does.PERFECT_DEFENSE, self.who.defending_abilities)
        return super()._helps(charm, what)

    def _dots(self, attempt: Attempt) -> Roll:
        """The Attribute and the Ability that limit a roll's charms."""
        if attempt.attack is not None:
            return attack_roll(self.who, self.who.weapons[attempt.attack])
        attribute = self.sheet.rating(attempt.trait or Attribute.DEXTERITY)
        return attribute, self.sheet.rating(attempt.ability) if attempt.ability else 0

    def _offer(self, key: str, roll: Roll | None) -> Known:
        charm = self._charms[key]
        most = most_points(self.who, charm, roll)
        running = any(use.charm == charm for use in self.who.running)
        known = self._known(key, charm, "Use" if most and not running else "", most)
        return known._replace(name=label_of(charm, self.who.charms))

    def _paid(self, charms: Bought, roll: Roll | None) -> tuple[InPlay, list[Use]]:
        uses = [Use(still_known(self._charms, key), points) for key, points in charms]
        return reduce(partial(paid, roll=roll), uses, self.who), uses

    def _after(self, who: InPlay, what: Attempt | Blow) -> Condition:
        """The condition without the waiting charms that this roll has used up."""
        kept = (use for use in who.running if lasts(use.charm) or not self._helps(use.charm, what))
        return condition_of(replace(who, running=tuple(kept)), self.condition)
