"""Inputs as they stand in a link, and the addresses of the site's pages. `~/` is the site's root."""

from collections.abc import Mapping
from urllib.parse import urlencode

from exrules.rulings import Ruling
from exrules.systems import SYSTEMS


def flag(name: str) -> str:
    """A Python parameter's name as a flag, a control and a link spell it."""
    return name.replace("_", "-")


def texts(value: object) -> list[str]:
    """One input's value as the texts that a link repeats under its name.

    >>> texts(3), texts(True), texts(False), texts(None), texts(("a", "b"))
    (['3'], ['yes'], [], [], ['a', 'b'])
    """
    if isinstance(value, list | tuple | set | frozenset):
        return [text for item in value for text in texts(item)]
    if isinstance(value, Ruling):
        return [value.name]
    if value is None or isinstance(value, bool):
        return ["yes"] if value else []
    return [str(value)]


def query(inputs: Mapping[str, object]) -> str:
    """Inputs as a query string."""
    return urlencode([(flag(name), text) for name, value in inputs.items() for text in texts(value)])


def calculator_link(name: str, /, **inputs: object) -> str:
    """The address of a calculator's own page, set to these inputs.

    >>> calculator_link("redux-attack", dice=9, defense_dice=6)
    '~/calculators/redux-attack/?dice=9&defense-dice=6'
    """
    return f"~/calculators/{name}/?{query(inputs)}".rstrip("?")


def ruling_link(ruling: Ruling) -> str:
    """The address of a ruling on its system's page of rulings."""
    return f"~/{SYSTEMS[ruling.system].folder}/rulings/#{ruling.name}"
