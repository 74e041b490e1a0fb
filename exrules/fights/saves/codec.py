"""Records to JSON's types and back."""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum, StrEnum
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from cattrs import BaseValidationError, transform_error
from cattrs.gen import make_dict_unstructure_fn
from cattrs.preconf.json import make_converter

from exrules.errors import BadInput
from exrules.names import quoted
from exrules.rulings import Ruling, Switched, switches
from exrules.systems import SYSTEMS

T = TypeVar("T")

Json = Any  # Lists, dicts, numbers and text. What was stored may have any shape.
Hook = Callable[..., Any]
Encoded = Annotated[Any, "already in JSON's types, so it is not walked again"]


class Damaged(BadInput):
    """Something stored does not fit the format. It is left as it is."""


def encode(record: object) -> Json:
    """A record as lists, dicts, numbers and text."""
    return _converter.unstructure(record)


def decode(data: object, kind: type[T], what: str) -> T:
    """The record that `encode` gave this for. `what` names it in the refusal if it is damaged."""
    try:
        return _converter.structure(data, kind)
    except (ArithmeticError, AttributeError, BaseValidationError, KeyError, TypeError, ValueError) as fault:
        reason, _, place = transform_error(fault, "", _reason)[0].rpartition(" @ ")
        where = f" in {quoted(place.lstrip('.'))}" if place else ""
        raise Damaged(f"{what} is damaged{where}: {reason}.") from fault


def text_of(data: object) -> str:
    return _writer.encode(data)


def parsed(text: str | None, what: str) -> Json:
    try:
        return json.loads(text or "")
    except (RecursionError, ValueError) as fault:
        raise Damaged(f"{what} is missing or damaged.") from fault


def as_stored(record: object) -> Json:
    """A record as JSON gives it back, with lists for tuples, so that it compares with a stored one."""
    return json.loads(text_of(encode(record)))


def ruling_named(name: str) -> Ruling | None:
    """A switchable ruling of any system. They are searched in turn, so as to load no more than needed."""
    return next((found for system in SYSTEMS if (found := switches([system]).get(name))), None)


def _ruling(name: str, _: type) -> Ruling:
    if ruling := ruling_named(name):
        return ruling
    raise ValueError(name)


def _is_word(kind: Any) -> bool:
    """Whether a type is an enum, or a union of them such as `Trait | None`."""
    parts = [part for part in get_args(kind) or [kind] if part is not type(None)]
    is_union = get_origin(kind) in (None, Union, UnionType)
    return is_union and all(isinstance(part, type) and issubclass(part, Enum) for part in parts)


@cache
def _words(kind: Any) -> dict[object, Enum | None]:
    """An enum is stored by its member's name, so that its label can change. The label is read too."""
    parts = get_args(kind) or [kind]
    members = [member for part in parts if part is not type(None) for member in part]
    words: dict[object, Enum | None] = {None: None} if type(None) in parts else {}
    return words | {word: member for member in members for word in (member.value, member.name.lower())}


def _exactly(value: Json, kind: type) -> object:
    """cattrs would make true of "no", "None" of null and 1 of 1.5. Only what loses nothing is converted."""
    if type(value) is kind:
        return value
    if (kind(value) == value) or (kind is int and str(int(value)) == value):
        return kind(value)
    raise ValueError(value)


def _at_first_use(write: Callable[[Any], Hook]) -> Callable[[Any], Hook]:
    """cattrs would write a function for every kind of record that a fight can hold. Most hold few of them."""
    written = cache(write)
    return lambda kind: lambda *given: written(kind)(*given)


def _reason(fault: BaseException, kind: type | None) -> str:
    """What is wrong with one field, in a player's words."""
    if extra := getattr(fault, "extra_fields", None):
        return f"it has a field that is not known, {quoted(min(extra))}"
    return _WANTED.get(kind, "something is missing, or is not what it should be")


_WANTED: dict[object, str] = {
    int: "a whole number is needed",
    str: "text is needed",
    bool: "true or false is needed",
}
_writer = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_converter = make_converter(forbid_extra_keys=True)
_converter.register_unstructure_hook_factory(
    is_dataclass, _at_first_use(_converter.gen_unstructure_attrs_fromdict)
)
_converter.register_structure_hook_factory(
    is_dataclass, _at_first_use(_converter.gen_structure_attrs_fromdict)
)
_converter.register_unstructure_hook(Ruling, lambda ruling: ruling.name)
_converter.register_structure_hook(Ruling, _ruling)
_converter.register_unstructure_hook_func(
    lambda kind: kind == Switched, lambda some: sorted(map(encode, some))
)
_converter.register_unstructure_hook(StrEnum, lambda word: word.name.lower())
_converter.register_structure_hook(StrEnum, lambda word, kind: _words(kind)[word])
_converter.register_structure_hook_func(_is_word, lambda word, kind: _words(kind)[word])
# A record of many fields that are nearly all unused, such as a charm's modifiers, is marked `sparse`.
_converter.register_unstructure_hook_factory(
    lambda kind: getattr(kind, "sparse", False),
    _at_first_use(lambda kind: make_dict_unstructure_fn(kind, _converter, _cattrs_omit_if_default=True)),
)
_converter.register_unstructure_hook_func(lambda kind: kind == Encoded, lambda data: data)
for _kind in (int, bool, str):
    _converter.register_structure_hook(_kind, _exactly)
