"""Playing a fight as a table does: what is on offer, and what a command does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from exrules.characters.beings import Role
from exrules.characters.foes import FOES
from exrules.characters.party import Party
from exrules.characters.person import Person
from exrules.characters.roster import Roster
from exrules.characters.samples import BANDIT, CINDER, JADE
from exrules.characters.sheet import Condition
from exrules.dice.rollers import DiceNeeded, RandomDice, Roller
from exrules.engines.common_moves import Join, Leave, PlayThemselves, Remark, Together, is_up_to
from exrules.engines.engine import Engine, Move, S
from exrules.engines.lineup import MOST_FIGHTERS, SIDES, Stint
from exrules.engines.referee import Event, Referee
from exrules.errors import BadInput, Illegal
from exrules.fights.cards import Card
from exrules.fights.inputs import Inputs, RosterName, pick
from exrules.fights.options import Menu, Option, Prompt, menu_for
from exrules.fights.own_dice import OwnDice
from exrules.forms.blocks import Block, Note
from exrules.forms.choices import Choice
from exrules.forms.fields import Number, Text
from exrules.forms.form import Form, Input
from exrules.names import Names
from exrules.records import replace
from exrules.rulings import UNSWITCHED, Switched

CAST = "Who is here"
OVERRIDES = "Storyteller's override"
JOIN, PARTY = "join", "party-"  # keys of options
LET_THEM_PLAY, ROLL_AT_ONCE = UNPROMPTED = "let-them-play", "roll-at-once"  # A tracker takes these by itself.
# Who, on which side, and how many.
SAMPLE_FIGHT = ((JADE.name, SIDES[0], 1), (CINDER.name, SIDES[1], 1), (BANDIT.name, SIDES[1], 2))

_USUAL_SIDE = "Player characters join the Heroes, and the rest the Foes"
_JOINING = {
    "side": Input(Choice("Side", SIDES, blank="As usual", help=_USUAL_SIDE), None),
    "copies": Input(Number("How many", 1, MOST_FIGHTERS), 1),
}
_NOTE = {"note": Input(Text("Note", longest=300))}

T = TypeVar("T")
_LAST: dict[object, tuple[object, Any]] = {}


class Fight(NamedTuple, Generic[S]):
    """A fight at one moment, with what happened in the command that led to it.

    >>> from exrules.dice.rollers import TableDice
    >>> fight = Fight.new("redux").join("Jade Heron", "Heroes").join("Bandit", "Foes")
    >>> fight = fight.do("initiative", TableDice([6, 2]))
    >>> print(fight)
    Round 1. Initiative: Jade Heron (13), Bandit (6).
    → Jade Heron: What do you do?

    Attributes:
        playing_themselves: The fighters who are left to the engine's tactics.
        gone: Those who have left. The log still names them, so no newcomer takes their number.
        left: How each of the table's own characters was when they left the fight, once it had begun.
        written: By a sheet's id, how its fighter was when the fight was last written to it.
    """

    menu: Menu[S]
    state: S
    roster: Roster = Roster()
    events: tuple[Event, ...] = ()
    playing_themselves: frozenset[str] = frozenset()
    gone: tuple[str, ...] = ()
    left: tuple[Stint, ...] = ()
    written: tuple[tuple[str, Condition], ...] = ()

    @staticmethod
    def new(system: str, roster: Roster = Roster(), switched: Switched = UNSWITCHED) -> "Fight[Any]":
        """A fight with nobody in it yet."""
        menu = menu_for(system)
        return Fight(menu, menu.engine.state(switched=switched), roster)

    @staticmethod
    def sample(system: str, dice: Roller, switched: Switched = UNSWITCHED) -> "Fight[Any]":
        """The sample fight, already begun."""
        fight = Fight.new(system, switched=switched)
        for name, side, copies in SAMPLE_FIGHT:
            fight = fight.join(name, side, copies)
        return fight.do(fight.prompt().options[0].key, dice)

    @property
    def engine(self) -> Engine[S]:
        return self.menu.engine

    def prompt(self) -> Prompt[S]:
        return _once(self.menu.prompt, self.state)

    def cards(self) -> Sequence[Card]:
        return _once(self.menu.cards, self.state)

    def has_begun(self) -> bool:
        return self.state.begun

    def stint(self, name: str) -> Stint:
        """A fighter's time in the fight so far."""
        fighter = self.state[name]
        return Stint(fighter.sheet_id, fighter.arrived, self.engine.condition(self.state, name))

    def own_fighters(self) -> list[Any]:
        """Those who come from the table's own sheets."""
        return [each for each in self.state.fighters if each.sheet_id in self.roster.by_id]

    def involves_the_roster(self) -> bool:
        """Whether any of the table's own characters is in the fight, or has left it."""
        return any(each.sheet_id in self.roster.by_id for each in (*self.state.fighters, *self.left))

    def foes(self) -> list[str]:
        """Everyone who is not on the heroes' side."""
        return [each.name for each in self.state.fighters if each.side != SIDES[0]]

    def foes_play_themselves(self) -> bool:
        return bool(self.foes()) and self.playing_themselves.issuperset(self.foes())

    def is_up_to_them(self) -> bool:
        """Whether the next decision is for those who play themselves."""
        return is_up_to(self.playing_themselves, self.engine, self.state)

    def is_decision(self, key: str) -> bool:
        """Whether an option answers the decision of the moment, and is not one that always stands."""
        return key in UNPROMPTED or any(option.key == key for option in self.prompt().options)

    def __str__(self) -> str:
        prompt = self.prompt()
        last = self.outcome() or f"{prompt.who}: {prompt.question}"
        return "\n".join([*(event.words for event in self.events), f"→ {last}"])

    def outcome(self) -> str | None:
        """How a fight that has begun ended, once at most one of its sides is standing."""
        standing, sides = self.state.standing(), {fighter.side for fighter in self.state.fighters}
        if not self.has_begun() or len(standing) > 1 or len(sides) < 2:
            return None
        return f"The {standing.pop()} win." if standing else "Nobody is left standing."

    def following(self, switched: Switched) -> "Fight[S]":
        """The fight under other rulings."""
        said = Event("The fight now follows the table's rulings.", "fights/rulings/")
        return self._replace(state=replace(self.state, switched=switched), events=(said,))  # type: ignore[type-var]

    def join(self, who: str | Person, side: str, copies: int = 1) -> "Fight[S]":
        """Add a character: one from the roster or a sample by name, or any other."""
        if isinstance(who, str):
            return self.do(JOIN, character=who, side=side, copies=copies)
        return self.make(Join(self.engine, who, side, copies, self.gone), RandomDice())

    def do(self, key: str, roller: Roller | None = None, /, **inputs: object) -> "Fight[S]":
        """Take one option. Without a roller, any dice that it needs are rolled at random."""
        option = self.option(key)
        form = Form(option.inputs)
        return self.take(option, form.values(form.named(inputs)), roller or RandomDice())

    def take(self, option: Option[S], values: Mapping[str, object], dice: Roller) -> "Fight[S]":
        """Take an option whose inputs have been read."""
        fight = self.make(option.move(**values), dice)
        if not option.overrules:
            return fight
        overruled = Event(f"{OVERRIDES}: {option.label}{_changes(option, values)}.")
        return fight._replace(events=(overruled, *fight.events))

    def make(self, move: Move[S], dice: Roller) -> "Fight[S]":
        """Make a move."""
        referee = dice.referee if isinstance(dice, OwnDice) else Referee(dice)
        state = self.engine.play(self.state, move, referee)
        gone = [name for name in self.state.named if name not in state.named]
        leaving = gone if self.has_begun() and len(state.fighters) < len(self.state.fighters) else ()
        left = (self.stint(name) for name in leaving if self.state[name].sheet_id in self.roster.by_id)
        return self._replace(
            state=state, events=tuple(referee.events), gone=(*self.gone, *gone), left=(*self.left, *left)
        )

    def option(self, key: str) -> Option[S]:
        if key == ROLL_AT_ONCE and self.engine.decide(self.state).only_the_roll:
            return Option(key, "Roll", partial(self.engine.tactic, self.state))
        for option in self._their_turn() if key == LET_THEM_PLAY else self.prompt().options:
            if option.key == key:
                return option
        return Names({option.key: option for option in self.options()}).find(key)

    def options(self) -> list[Option[S]]:
        """Everything that can be tried now. `why_not` tells which of them a rule forbids."""
        return [*self._their_turn(), *self.prompt().options, *self.standing_options()]

    def standing_options(self) -> list[Option[S]]:
        """What the Storyteller can do whoever's decision it is."""
        overrides = [
            replace(each, group=OVERRIDES, overrules=True) for each in self.menu.overrides(self.state)
        ]
        return [*self._cast(), Option("note", "Write in the log", Remark, _NOTE, group=CAST), *overrides]

    def why_not(self, option: Option[S], values: Mapping[str, object] | None = None) -> str | None:
        """The rule that forbids an option with these inputs or its defaults. It is found by trying it."""
        try:
            given = Form(option.inputs).values({}) if values is None else values
            option.move(**given).tried(self.state)
        except Illegal as refusal:
            return str(refusal)
        except DiceNeeded:
            return None
        except BadInput as refusal:
            return None if values is None else str(refusal)  # with no values, it only waits to be filled in
        return None

    def _their_turn(self) -> Iterable[Option[S]]:
        if self.is_up_to_them():
            yield Option(
                LET_THEM_PLAY, "Let them play", partial(PlayThemselves, self.engine, self.playing_themselves)
            )

    def _cast(self) -> Iterable[Option[S]]:
        def join(character: str, side: str | None, copies: int) -> Move[S]:
            person = self.roster.find(character)
            side = side or SIDES[person.sheet.role is not Role.PLAYER]
            return Join(self.engine, self._returning(person), side, copies, self.gone)

        def inputs() -> Inputs:
            known = self.roster.names()
            first_absent = next((name for name in known if name not in self.state.named), known[0])
            return {"character": Input(RosterName("Character").among(self.roster), first_absent), **_JOINING}

        yield Option(JOIN, "Add a fighter", join, inputs, _introduction, group=CAST)
        for party in self.roster.of_kind(Party):
            if joins := tuple(self._joins(party)):
                hint = ", ".join(f"{each.copies} × " * (each.copies > 1) + each.person.name for each in joins)
                yield Option(
                    PARTY + party.id, f"Add {party.name}", partial(Together, joins), hint=hint, group=CAST
                )
        if here := list(self.state.named):
            who = {"fighter": pick("Who leaves", here)}
            yield Option("leave", "Remove a fighter", partial(Leave, self.engine), who, group=CAST)

    def _joins(self, party: Party) -> Iterable[Join[S]]:
        """A party's members, but for any player character who is here already."""
        here = {each.sheet_id for each in self.state.fighters}
        for member in party.members:
            person = self.roster.with_id(member.id)
            if person and not (member.id in here and person.sheet.role is Role.PLAYER):
                yield Join(self.engine, self._returning(person), party.side, member.copies, self.gone)

    def _returning(self, person: Person) -> Person:
        """A player character who left this fight comes back as they left it."""
        sheet = person.sheet
        earlier = [each for each in self.left if each.sheet_id == sheet.id]
        here = any(each.sheet_id == sheet.id for each in self.state.fighters)
        if here or not earlier or sheet.role is not Role.PLAYER:
            return person
        return person.in_condition(earlier[-1].condition)


def _introduction(join: Join[S]) -> Iterable[Block]:
    """A line about a ready foe, who may be new to the Storyteller, and about a crowd that is no squad."""
    foe = FOES.get(join.person.name)
    if foe and foe.person == join.person:
        yield Note(foe.person.sheet.notes + f" They usually come {foe.copies} at a time." * (foe.copies > 1))
    if join.copies > 2 and not join.person.sheet.extra:
        yield Note("They are not extras, so each has a card and a turn of their own.")


def _once(work: Callable[[S], T], state: S) -> T:
    """A screen asks about one state several times. States never change, so the last answer still holds."""
    if work not in _LAST or _LAST[work][0] is not state:
        _LAST[work] = state, work(state)
    answer: T = _LAST[work][1]
    return answer


def _changes(option: Option[S], values: Mapping[str, object]) -> str:
    """The inputs of an override that were changed, or all of them if none was."""
    changed = [name for name, entry in option.inputs.items() if values[name] != entry.default]
    listed = [
        f"{option.inputs[name].field.label}: {option.inputs[name].field.worded(values[name])}"
        for name in changed or (option.inputs if len(option.inputs) == 1 else ())
    ]
    return f" ({'; '.join(listed)})" if listed else ""
