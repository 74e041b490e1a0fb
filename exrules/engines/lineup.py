"""What every system's state does with its list of fighters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from exrules.characters.sheet import Condition
from exrules.errors import Illegal
from exrules.names import plain, quoted
from exrules.records import replace
from exrules.rulings import Switched

SIDES = ("Heroes", "Foes", "Others")
MOST_FIGHTERS = 30


class Fighter(Protocol):
    """The least that any system's fighter has. A name is unique in its fight."""

    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def sheet_id(self) -> str: ...
    @property
    def arrived(self) -> Condition: ...


F = TypeVar("F", bound=Fighter)
T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)


def grouped(things: Iterable[T], by: Callable[[T], Key]) -> dict[Key, list[T]]:
    """Fighters or attacks in groups, each in the order in which it first comes up.

    >>> grouped(["Wolf 1", "Ox", "Wolf 2"], lambda name: name.split()[0])
    {'Wolf': ['Wolf 1', 'Wolf 2'], 'Ox': ['Ox']}
    """
    groups: dict[Key, list[T]] = {}
    for each in things:
        groups.setdefault(by(each), []).append(each)
    return groups


class Lineup(ABC, Generic[F]):
    """The base of a fight's state, which is a frozen dataclass of plain data with these two fields.

    It holds everything about its fighters, so a later change to the roster or a catalog leaves it as it was.

    Attributes:
        NAMES_IN: For each kind of record in the state, the fields that lead to a fighter's name.
    """

    NAMES_IN: ClassVar[Mapping[type, tuple[str, ...]]]

    switched: Switched
    fighters: tuple[F, ...]

    @abstractmethod
    def is_out(self, fighter: F) -> bool:
        """Whether a fighter is Incapacitated."""

    @property
    @abstractmethod
    def begun(self) -> bool:
        """Whether the order of turns has been settled, and the clock started."""

    @abstractmethod
    def involved(self) -> Iterable[str | None]:
        """Everyone whom the order of turns, or anything under way, depends on."""

    def __getitem__(self, name: str) -> F:
        return self.named[name]

    @cached_property
    def named(self) -> dict[str, F]:
        return {fighter.name: fighter for fighter in self.fighters}

    @cached_property
    def upright(self) -> list[F]:
        return [fighter for fighter in self.fighters if not self.is_out(fighter)]

    def standing(self) -> set[str]:
        """The sides that can still fight."""
        return {fighter.side for fighter in self.upright}

    def number_of(self, name: str) -> int:
        """Which to join a fighter was, counting from 1."""
        return list(self.named).index(name) + 1

    def missing(self) -> list[str]:
        """Anyone who is `involved` but is not in the fight. Only a damaged save has any."""
        return [name for name in dict.fromkeys(self.involved()) if name and name not in self.named]

    def check_can_begin(self) -> None:
        if len(self.upright) < 2:
            raise Illegal("A fight needs two fighters on their feet. Add some.")

    def squads(self) -> set[str]:
        """The squads' names, if they share the log with the fighters' own."""
        return set()

    def renamed(self, old: str, new: str) -> Self:
        """The fight with every mention of someone changed. The new name must differ from the others."""
        if new == old:
            return self
        if not plain(new):
            raise Illegal("A name needs a letter or a digit.", "name")
        if any(plain(other) == plain(new) for other in (*self.named, *self.squads()) if other != old):
            raise Illegal(f"Someone here is already called {quoted(new)}.", "name")

        def walked(part: Any) -> Any:
            if isinstance(part, tuple):
                return tuple(map(walked, part))
            if fields := self.NAMES_IN.get(type(part)):
                return replace(part, **{field: walked(getattr(part, field)) for field in fields})
            return new if part == old else part

        return cast(Self, walked(self))

    def new_squad_name(self, kind: str) -> str:
        """Such as "Bandit squad", or "Bandit squad 2" if a fighter or a squad has that name."""
        taken = {*self.named, *self.squads()}
        names = (f"{kind} squad{f' {number}' * (number > 1)}" for number in count(1))
        return next(name for name in names if name not in taken)

    def with_fighters(self, *fighters: F) -> Self:
        return replace(self, fighters=fighters)  # type: ignore[type-var]

    def updated(self, *fighters: F) -> Self:
        """The fight with these in place of the fighters of the same names."""
        named = self.named | {each.name: each for each in fighters}
        return self.with_fighters(*named.values())._knowing(named)

    def changed(self, name: str, /, **changes: object) -> Self:
        """The fight with one fighter changed."""
        old = self[name]
        new = replace(old, **changes)  # type: ignore[type-var]
        return self.with_fighters(*[new if each is old else each for each in self.fighters])

    def without_fighter(self, name: str) -> Self:
        return self.with_fighters(*(each for each in self.fighters if each.name != name))

    def _knowing(self, named: dict[str, F]) -> Self:
        """Fill in the cached `named`, which a simulation would otherwise rebuild at every step."""
        vars(self)["named"] = named
        return self


@dataclass(frozen=True)
class Stint:
    """A fighter's time in a fight: their sheet's condition as they joined, and their own at its end."""

    sheet_id: str
    arrived: Condition
    condition: Condition
