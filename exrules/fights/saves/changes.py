"""The difference between two saved states, which can be applied in either direction."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple


class Change(NamedTuple):
    """One value that changed. `path` is the keys and positions that lead to it."""

    path: tuple[Any, ...]
    before: Any
    after: Any


def changes(before: Any, after: Any, path: tuple[Any, ...] = ()) -> Iterator[Change]:
    """What differs, at the deepest level that both have the same shape.

    >>> list(changes({"hurt": [0, 1], "round": 1}, {"hurt": [0, 3], "round": 1}))
    [Change(path=('hurt', 1), before=1, after=3)]
    """
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        keys: Iterable[Any] = before
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        keys = range(len(before))
    else:
        yield Change(path, before, after)
        return
    for key in keys:
        yield from changes(before[key], after[key], (*path, key))


def applied(state: Any, made: Iterable[Change], *, backward: bool = False) -> Any:
    """A copy of the state with the changes made or unmade. Raises `ValueError` if they do not fit it.

    >>> applied({"hurt": [0, 3]}, [Change(("hurt", 1), 1, 3)], backward=True)
    {'hurt': [0, 1]}
    """
    for path, before, after in made:
        state = _put(state, path, *((after, before) if backward else (before, after)))
    return state


def _put(state: Any, path: tuple[Any, ...], old: Any, new: Any) -> Any:
    if not path:
        if state != old:
            raise ValueError("a step does not fit the state")
        return new
    try:
        copy = state.copy()
        copy[path[0]] = _put(state[path[0]], path[1:], old, new)
    except (AttributeError, LookupError, TypeError) as fault:
        raise ValueError("a step does not fit the state") from fault
    return copy
