"""Between a fight and the roster: who is in it, and what it has done to them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from exrules.base.health import Wounds
from exrules.characters.party import Member, Party
from exrules.characters.person import Person
from exrules.characters.roster import Roster
from exrules.characters.sheet import Condition, Sheet
from exrules.engines.engine import S
from exrules.engines.lineup import SIDES, Fighter, Stint, grouped
from exrules.fights.play import Fight
from exrules.fights.squads import unnumbered
from exrules.records import replace

_WRITTEN = ("wounds", "willpower_spent", "running", "power_level", "personal_spent", "peripheral_spent")


def person_behind(fighter: Fighter, roster: Roster) -> Person | None:
    """The character that a fighter was made from, as they are today. An old save knows only their name."""
    if person := roster.with_id(fighter.sheet_id):
        return person
    names = (fighter.name, unnumbered(fighter.name))
    return next((roster.find(name) for name in names if name in roster.names()), None)


def party_of(fight: Fight[S], side: str, name: str) -> Party:
    """One side of a fight, as a party that can join another."""
    people = (person_behind(each, fight.roster) for each in fight.state.fighters if each.side == side)
    copies = Counter(person.sheet.id for person in people if person)
    return Party(name=name, side=side, members=tuple(Member(*each) for each in copies.items()))


class Aftermath(NamedTuple):
    """One of the table's own sheets: how its character would join a fight today, and with this one written.

    `reached` is how their fighter is, from which the next write will count.
    """

    sheet: Sheet
    before: Condition
    after: Condition
    reached: Condition = Condition()

    def written(self) -> Sheet:
        """The sheet with what the fight did to its wounds, Willpower and Essence, and nothing else."""
        after = {name: getattr(self.after, name) for name in _WRITTEN}
        changed = {name: now for name, now in after.items() if now != getattr(self.before, name)}
        if "wounds" in changed:
            changed["hours_rested"] = 0  # They were toward healing another level.
        return replace(self.sheet, condition=replace(self.sheet.condition, **changed))

    def changes(self) -> Iterator[str]:
        """What would change on the sheet.

        >>> hurt = Condition(wounds=Wounds(lethal=2), willpower_spent=1)
        >>> list(Aftermath(Sheet(name="Reed"), Condition(), hurt).changes())
        ['Lethal levels 0 → 2', 'Willpower 5 → 4']
        """
        before, after = _told(self.sheet, self.before), _told(self.sheet, self.after)
        return (f"{what} {before[what]} → {now}" for what, now in after.items() if now != before[what])


def aftermaths(fight: Fight[S]) -> Iterator[Aftermath]:
    """For each own sheet that the fight has changed. One that stands for several fighters is left alone."""
    own = fight.own_fighters()
    copies, written = Counter(each.sheet_id for each in own), dict(fight.written)
    every = (*fight.left, *(fight.stint(each.name) for each in own))
    for key, stints in grouped(every, lambda stint: stint.sheet_id).items():
        sheet = fight.roster.by_id.get(key)
        came_back = all(one.condition.wounds == later.arrived.wounds for one, later in pairwise(stints))
        if isinstance(sheet, Sheet) and copies[key] < 2 and came_back:
            whole = replace(stints[-1], arrived=stints[0].arrived)
            aftermath = aftermath_of(fight, fight.roster.person(sheet), whole, written.get(key))
            if any(aftermath.changes()):
                yield aftermath


def aftermath_of(fight: Fight[S], person: Person, stint: Stint, since: Condition | None = None) -> Aftermath:
    """What a fighter has been through, since they joined or since a write, on top of today's sheet."""
    sheet = person.sheet
    today = _on_joining(fight, person)
    if since is None:
        same = stint.arrived == sheet.condition
        since = today if same else _on_joining(fight, person.in_condition(stint.arrived))
    after = _moved(today, since, stint.condition)
    after = replace(after, willpower_spent=min(after.willpower_spent, sheet.willpower))
    return Aftermath(sheet, today, after, stint.condition)


def _on_joining(fight: Fight[S], person: Person) -> Condition:
    """A sheet's condition as this system reads it, so that reading it does not count as a change."""
    joined = Fight.new(fight.engine.system, switched=fight.state.switched).join(person, SIDES[0])
    return fight.engine.condition(joined.state, person.name)


def _moved(today: Condition, start: Condition, end: Condition) -> Condition:
    """Today's condition, changed as a fighter's was from start to end. What else befell it stays.

    A count that already agrees with the fighter's was marked on the sheet as well, and is not added again.

    >>> today, start, end = (Condition(wounds=Wounds(lethal=lost)) for lost in (4, 1, 3))
    >>> _moved(today, start, end).wounds.lethal
    6
    """

    def tally(name: str) -> int:
        now, first, last = map(attrgetter(name), (today, start, end))
        return int(now if now == last else max(0, now + last - first))

    begun = [each for each in end.running if each not in start.running]
    kept = (each for each in today.running if each in end.running or each not in start.running)
    running = (*(each for each in kept if all(each.name != new.name for new in begun)), *begun)
    return replace(
        today,
        wounds=Wounds(tally("wounds.bashing"), tally("wounds.lethal"), tally("wounds.aggravated")),
        willpower_spent=tally("willpower_spent"),
        personal_spent=tally("personal_spent"),
        peripheral_spent=tally("peripheral_spent"),
        running=end.running if today.running == start.running else running,
        power_level=end.power_level if today.power_level == start.power_level else today.power_level,
    )


def _told(sheet: Sheet, condition: Condition) -> dict[str, object]:
    return {
        **{f"{kind.title()} levels": lost for kind, lost in vars(condition.wounds).items()},
        "Willpower": sheet.willpower - condition.willpower_spent,
        "Committed": ", ".join(f"{each.name} {each.points}" for each in condition.running) or "nothing",
        "Power Level": condition.power_level,
        "Personal motes spent": condition.personal_spent,
        "Peripheral motes spent": condition.peripheral_spent,
    }
