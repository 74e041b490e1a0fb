"""A saved fight: its state now, and a step for each command with what it said and what it changed.

Steps are stored apart, so a command costs the same however long the fight has run. They hold results, not
commands, so undo and redo give the same fight after a rule is corrected.
"""

import json
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from exrules.characters.sheet import Condition
from exrules.engines.lineup import MOST_FIGHTERS, Stint
from exrules.engines.referee import Event
from exrules.errors import BadInput, Illegal
from exrules.fights.saves.changes import Change, changes, states_from
from exrules.fights.saves.codec import Damaged, Encoded, Json, as_stored, decode, encode, parsed, text_of
from exrules.fights.saves.store import Store
from exrules.names import quoted
from exrules.systems import FIGHT_SYSTEMS

if TYPE_CHECKING:
    from exrules.fights.play import Fight

MOST_FIGHTS = 250
LARGEST_FIGURE = 5000  # A Stamina of 99,999 would take minutes to draw.

# The fight that was last read or saved, by the text of its head. A tap then decodes nothing.
_latest: dict[str | None, "Fight[Any]"] = {}


@dataclass(frozen=True)
class Waiting:
    """A command, and the table's own dice for it so far. Each of `rolls` is faces, or successes."""

    option: str
    inputs: str | None
    rolls: tuple[Json, ...] = ()


@dataclass(frozen=True)
class Step:
    """What a command said and changed. With `None` for its changes, it cannot be undone or redone.

    The `command` is kept if dice were typed for it, or if it let some fighters play themselves.
    """

    events: tuple[Event, ...]
    changes: tuple[Change, ...] | None
    command: Waiting | None = None


@dataclass(frozen=True, kw_only=True)
class Head:
    """Where a fight stands. Of its `steps`, those after `done` have been undone.

    `gone` holds the name of each fighter who has left, with the step at which they did. `left` is the
    fight's, each with its step too. `written` is the fight's, and no undo changes it.
    """

    system: str
    state: Encoded
    done: int = 0
    steps: int = 0
    own_dice: bool = False
    waiting: Waiting | None = None
    name: str = ""
    date: str = ""
    playing_themselves: tuple[str, ...] = ()
    gone: tuple[tuple[str, int], ...] = ()
    left: tuple[tuple[Stint, int], ...] = ()
    written: tuple[tuple[str, Condition], ...] = ()


class FightTexts(NamedTuple):
    """A fight as it is stored. It can be copied, exported and imported with none of its steps decoded."""

    now: str
    steps: tuple[str, ...] = ()

    def pieces(self) -> list[str]:
        """Its text in a save file, not yet joined. Any that is not JSON is quoted, to spoil no other."""
        steps = [piece for step in self.steps for piece in (",", _as_json(step))]
        return ['{"now":', _as_json(self.now), ',"steps":[', *steps[1:], "]}"]


class SavedFight:
    """One fight in a store."""

    def __init__(self, store: Store, number: int) -> None:
        self.store, self.number = store, number

    @staticmethod
    def every(store: Store) -> list["SavedFight"]:
        """Newest first."""
        return [SavedFight(store, number) for number in reversed(_numbers(store, "fight/"))]

    @staticmethod
    def create(store: Store, texts: FightTexts) -> "SavedFight":
        others = SavedFight.every(store)
        if len(others) >= MOST_FIGHTS:
            raise BadInput(f"The limit is {MOST_FIGHTS} saved fights. Export an old one, then delete it.")
        saved, before = SavedFight(store, others[0].number + 1 if others else 1), store.size
        saved.write(texts)
        store.check_room(before)
        return saved

    @staticmethod
    def begin(store: Store, fight: "Fight[Any]") -> "SavedFight":
        head = Head(system=fight.engine.system, state=encode(fight.state))
        return SavedFight.create(store, FightTexts(text_of(encode(head))))

    @property
    def key(self) -> str:
        return f"fight/{self.number}"

    def step_key(self, number: int | str) -> str:
        return f"step/{self.number}/{number}"

    @property
    def head(self) -> Head:
        return self.store.get(self.key, Head)

    def step(self, number: int) -> Step:
        return self.store.get(self.step_key(number), Step)

    def fight(self) -> "Fight[Any]":
        """The fight as it stands, with the table's roster to draw on."""
        head, text = self.head, self.store.text(self.key)
        if text not in _latest:
            self._remember(opened(head.system, head.state, f"The saved “{self.key}”"))
        return _latest[text]._replace(
            roster=self.store.roster,
            events=(),
            playing_themselves=frozenset(head.playing_themselves),
            gone=tuple(name for name, step in head.gone if step <= head.done),
            left=tuple(stint for stint, step in head.left if step <= head.done),
            written=head.written,
        )

    def amend(self, **settings: Any) -> None:
        """Change some of the head's fields."""
        if (head := replace(self.head, **settings)) != self.head:
            self.store.put(self.key, head)

    def record(self, fight: "Fight[Any]", command: Waiting | None = None) -> None:
        """Save the fight after one more command. Any undone steps are gone."""
        head, state = self.head, self._encoded(fight)
        for undone in range(head.done + 2, head.steps + 1):
            self.store.drop(self.step_key(undone))
        done = head.done + 1
        self.store.put(self.step_key(done), Step(fight.events, tuple(changes(head.state, state)), command))
        gone = dict.fromkeys(fight.gone, done) | {name: step for name, step in head.gone if step < done}
        left = [(stint, step) for stint, step in head.left if step < done]
        left += [(stint, done) for stint in fight.left[len(left) :]]
        took_part = {each.sheet_id for each in (*fight.state.fighters, *fight.left)}
        self.amend(
            state=state,
            done=done,
            steps=done,
            waiting=None,
            gone=tuple(gone.items()),
            left=tuple(left),
            written=tuple(each for each in fight.written if each[0] in took_part),
        )
        self._remember(fight)

    def undo(self) -> None:
        if not self.head.done:
            raise Illegal("There is nothing to undo.")
        self._move(self.head.done, backward=True)

    def redo(self) -> None:
        if self.head.done >= self.head.steps:
            raise Illegal("There is nothing to redo.")
        self._move(self.head.done + 1, backward=False)

    def delete(self) -> None:
        for number in self.store.under(self.step_key("")):
            self.store.drop(self.step_key(number))
        self.store.drop(self.key)

    def texts(self) -> FightTexts:
        numbers = _numbers(self.store, self.step_key(""))
        last = min(max(numbers, default=0), 2 * len(numbers))  # A gap is a damaged step, but not without end.
        steps = (self.store.text(self.step_key(number)) or "null" for number in range(1, last + 1))
        return FightTexts(self.store.text(self.key) or "null", tuple(steps))

    def write(self, texts: FightTexts) -> None:
        self.store.write(self.key, texts.now)
        for number, step in enumerate(texts.steps, 1):
            self.store.write(self.step_key(number), step)

    def _move(self, step: int, *, backward: bool) -> None:
        states = states_from(self.head.state, [self.step(step).changes], backward=backward)
        if not states:
            raise BadInput(f"Step {step} of this fight is damaged, so it cannot be crossed.")
        fight = checked(self.head.system, states[0], f"Step {step} of this fight")
        self.amend(state=states[0], done=step - backward, waiting=None)
        self._remember(fight)

    def _encoded(self, fight: "Fight[Any]") -> Json:
        """A new state as it is stored. A command changes few fighters, and the rest are not encoded again."""
        stored = zip(self.fight().state.fighters, self.head.state.get("fighters", ()), strict=True)
        same = {id(fighter): data for fighter, data in stored}
        fighters = [same.get(id(each)) or as_stored(each) for each in fight.state.fighters]
        return as_stored(replace(fight.state, fighters=())) | {"fighters": fighters}

    def _remember(self, fight: "Fight[Any]") -> None:
        _latest.clear()
        _latest[self.store.text(self.key)] = fight


def check_system(system: str, what: str) -> None:
    if system not in FIGHT_SYSTEMS:
        raise Damaged(f"{what} is for {quoted(system)}, which is not a system that we know.")


def opened(system: str, state: Json, what: str) -> "Fight[Any]":
    """The fight with this saved state. `what` names it in a refusal."""
    from exrules.fights.play import Fight  # Reading only a file's characters does not wait for it.

    check_system(system, what)
    fight = Fight.new(system)
    fight = fight._replace(state=decode(state, type(fight.state), what))
    for name in fight.state.missing():
        raise Damaged(f"{what} is damaged: it names {quoted(name)}, who is not among its fighters.")
    return fight


def checked(system: str, state: Json, what: str) -> "Fight[Any]":
    """The same, for a state that may have been edited by hand."""
    fight = opened(system, state, what)
    if len(fight.state.fighters) > MOST_FIGHTERS:
        raise Damaged(f"{what} has over {MOST_FIGHTERS} fighters.")
    if len(fight.state.named) < len(fight.state.fighters):
        raise Damaged(f"{what} has two fighters of the same name.")
    if _largest([encode(each) for each in fight.state.fighters]) > LARGEST_FIGURE:
        raise Damaged(f"{what} has a fighter with a figure of over {LARGEST_FIGURE:,}.")
    return fight


def _numbers(store: Store, folder: str) -> list[int]:
    return sorted(int(name) for name in store.under(folder) if name.isdecimal() and len(name) < 10)


def _largest(data: Json) -> int:
    """JSON's own reader finds the numbers several times as fast as a walk through the data would."""
    numbers: set[str] = set()
    json.loads(text_of(data), parse_int=numbers.add)
    return max((abs(int(each)) for each in numbers), default=0)


def _as_json(text: str) -> str:
    try:
        parsed(text, "It")
    except Damaged:
        return text_of(text)
    return text
