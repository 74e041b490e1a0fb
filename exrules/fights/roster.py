"""A table's characters and its own gear, kept as their forms were filled in."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from exrules.errors import BadInput
from exrules.fights.characters import TRAITS, Character
from exrules.fights.engine import FIGHT_SYSTEMS, Engine, engine_for
from exrules.fights.samples import SAMPLES
from exrules.forms.form import Form
from exrules.forms.links import texts
from exrules.names import Names, plain, quoted, slug

MOST_ENTRIES = 300
CHARACTER = "character"


@dataclass(frozen=True)
class Entry:
    """A character or a piece of gear. `kind` is "character", or a system and a kind, as "redux weapon"."""

    kind: str
    sheet: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.sheet.get("name", ""))


class Equipped(NamedTuple):
    """A character with their gear for one system."""

    character: Character
    kit: Mapping[str, Any]


def gear_kinds() -> list[str]:
    """Every kind of gear that a table may invent."""
    return [f"{system} {kind}" for system in FIGHT_SYSTEMS for kind in engine_for(system).gear]


@dataclass(frozen=True)
class Roster:
    """Every entry. A change gives a new roster, and is refused if it would leave any entry unreadable."""

    entries: tuple[Entry, ...] = ()

    def of_kind(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def find(self, kind: str, name: str) -> Entry | None:
        return next((entry for entry in self.of_kind(kind) if plain(entry.name) == plain(name)), None)

    def names(self) -> list[str]:
        """Who can join a fight: the table's characters, then the samples that they do not replace."""
        own = [entry.name for entry in self.of_kind(CHARACTER)]
        return own + [name for name in SAMPLES if not self.find(CHARACTER, name)]

    def form(self, kind: str) -> Form:
        """The form for one kind of entry. A character's offers the table's gear."""
        if kind == CHARACTER:
            kits = (self._kit(engine_for(system)).inputs for system in FIGHT_SYSTEMS)
            return Form(TRAITS | {name: entry for kit in kits for name, entry in kit.items()})
        system, _, piece = Names({known: known for known in gear_kinds()}).find(kind).partition(" ")
        return Form.of(engine_for(system).gear[piece])

    def equipped(self, name: str, engine: Engine[Any]) -> Equipped:
        """One of `names`, ready for a fight."""
        name = Names({known: known for known in self.names()}).find(name)
        own = self.find(CHARACTER, name)
        sheet = own.sheet if own else {**asdict(SAMPLES[name]), **engine.sample_kits[name]}
        return Equipped(Character(**Form(TRAITS).values(sheet)), self._kit(engine).values(sheet))

    def with_gear(self, name: str) -> tuple[Entry, ...]:
        """A character's entry, after those of the table's gear that they carry or that their gear names."""
        needed = [self.find(CHARACTER, name) or self.sample(name)]
        for entry in reversed(self.entries):  # a combo comes after its charms
            named = (plain(text) for other in needed for text in texts(list(other.sheet.values())))
            if entry.kind != CHARACTER and plain(entry.name) in named:
                needed.insert(0, entry)
        return tuple(needed)

    def sample(self, name: str) -> Entry:
        """A sample character, as an entry to start from."""
        kits = (engine_for(system).sample_kits[name] for system in FIGHT_SYSTEMS)
        sheet = asdict(SAMPLES[name]) | {key: value for kit in kits for key, value in kit.items()}
        return self.entry(CHARACTER, sheet)

    def entry(self, kind: str, given: Mapping[str, object]) -> Entry:
        """A form's inputs, checked and written in their plainest spelling."""
        form = self.form(kind)
        values = form.values(form.named(given))
        if not slug(values["name"]):
            raise BadInput("A name needs a letter or a digit.", "name")
        return Entry(kind, form.stored(values))

    def put(self, entry: Entry, instead_of: Entry | None = None) -> "Roster":
        """Add an entry, or change one. Characters keep gear that is renamed."""
        if self.find(entry.kind, entry.name) not in (None, instead_of):
            raise BadInput(f"There is already a {entry.kind} called {quoted(entry.name)}.", "name")
        if instead_of is None:
            if len(self.entries) >= MOST_ENTRIES:
                raise BadInput(f"The roster is full. The limit is {MOST_ENTRIES} entries.")
            return Roster((*self.entries, entry))._checked(entry)
        entries = (entry if other == instead_of else other for other in self.entries)
        return Roster(renamed(entries, instead_of, entry.name))._checked(entry)

    def without(self, entry: Entry) -> "Roster":
        """Delete an entry, unless a character still carries it."""
        rest = Roster(tuple(other for other in self.entries if other != entry))
        form = rest.form(CHARACTER)
        if owners := [other.name for other in rest.of_kind(CHARACTER) if form.read(other.sheet)[1]]:
            raise BadInput(
                f"{quoted(entry.name)} is still carried by {', '.join(owners)}. Change that first."
            )
        return rest

    def _checked(self, entry: Entry) -> "Roster":
        """Building a system's gear applies that system's own guards to it."""
        if entry.kind != CHARACTER:
            self._kit(engine_for(entry.kind.partition(" ")[0]))
        return self

    def _kit(self, engine: Engine[Any]) -> Form:
        gear = {
            kind: [
                make(**Form.of(make).values(entry.sheet)) for entry in self.of_kind(f"{engine.system} {kind}")
            ]
            for kind, make in engine.gear.items()
        }
        return Form(engine.kit(gear))


def renamed(entries: Iterable[Entry], gear: Entry, name: str) -> tuple[Entry, ...]:
    """The entries, with every character who carries this gear calling it by a new name."""
    system = gear.kind.partition(" ")[0]

    def mended(value: object) -> object:
        if isinstance(value, list):
            return [mended(item) for item in value]
        return slug(name) if value == slug(gear.name) else value

    return tuple(
        replace(
            entry, sheet={k: mended(v) if k.startswith(f"{system}_") else v for k, v in entry.sheet.items()}
        )
        for entry in entries
    )
