"""Reads and writes just enough of a WebAssembly file for the changes that engine.py makes to it."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import TypeVar

T = TypeVar("T")

TYPES, IMPORTS, FUNCTIONS, EXPORTS, TABLE_ENTRIES, CODE = 1, 2, 3, 7, 9, 10  # the sections' numbers
FUNCTION, GLOBAL = 0, 3  # kinds of import and export
UNREACHABLE, END, BRANCH_TABLE, CALL, CALL_INDIRECT, LOCAL_GET, BULK = 0, 0x0B, 0x0E, 0x10, 0x11, 0x20, 0xFC

NUMBERS = {
    **dict.fromkeys([0x00, 0x01, 0x05, END, 0x0F, 0x19, 0x1A, 0x1B, 0x43, 0x44, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([0x02, 0x03, 0x04, *range(0x06, 0x0A), 0x0C, 0x0D, CALL, 0x18, *range(0x20, 0x27)], 1),
    **dict.fromkeys([0x3F, 0x40, 0x41, 0x42, 0xD0], 1),
    **dict.fromkeys([CALL_INDIRECT, 0x1C, *range(0x28, 0x3F)], 2),
}
"""How many numbers follow each instruction that Pyodide uses. Any other stops the build."""
BULK_NUMBERS = dict.fromkeys(range(8), 0) | {8: 2, 9: 1, 10: 2, 11: 1, 15: 1, 16: 1, 17: 1}
FLOAT_BYTES = {0x43: 4, 0x44: 8}


class Reader(BytesIO):
    def byte(self) -> int:
        return self.read(1)[0]

    def number(self) -> int:
        """A number is written 7 bits to a byte, lowest first. The eighth bit says that more follow."""
        more, low = divmod(self.byte(), 128)
        return low + 128 * self.number() if more else low

    def sized(self) -> bytes:
        return self.read(self.number())

    def listed(self, read: Callable[["Reader"], T]) -> list[T]:
        return [read(self) for _ in range(self.number())]


def number(value: int) -> bytes:
    high, low = divmod(value, 128)
    return bytes([low + 128]) + number(high) if high else bytes([low])


def sized(content: bytes) -> bytes:
    return number(len(content)) + content


def listed(entries: Sequence[bytes]) -> bytes:
    return number(len(entries)) + b"".join(entries)


def calls_in(body: bytes) -> Iterator[tuple[int, list[int], slice]]:
    """Each call in a function's body: its instruction, the numbers that follow, and its place."""
    code = Reader(body)
    code.listed(lambda local: (local.number(), local.byte()))
    while (start := code.tell()) < len(body):
        instruction = code.byte()
        if instruction == BRANCH_TABLE:
            count = code.number() + 1
        else:
            count = BULK_NUMBERS[code.number()] if instruction == BULK else NUMBERS[instruction]
        numbers = [code.number() for _ in range(count)]
        code.read(FLOAT_BYTES.get(instruction, 0))
        if instruction in (CALL, CALL_INDIRECT):
            yield instruction, numbers, slice(start, code.tell())


class Module:
    """A file is a header of 8 bytes, then sections. Functions are numbered from the imported ones on."""

    def __init__(self, file: bytes) -> None:
        self.header, rest = file[:8], Reader(file[8:])
        self.sections = {key[0]: rest.sized() for key in iter(lambda: rest.read(1), b"")}
        # A type is a mark, what a function takes and what it gives.
        self.types = self._entries(TYPES, lambda type_: (type_.read(1), type_.sized(), type_.sized()))
        self.exports = self._entries(EXPORTS, lambda export: (export.sized(), export.byte(), export.number()))
        self.function_types = self._entries(FUNCTIONS, Reader.number)
        self.imports, kinds = zip(*self._entries(IMPORTS, _name_and_kind), strict=True)
        self.bodies = dict(enumerate(self._entries(CODE, Reader.sized), kinds.count(FUNCTION)))
        [self.in_table] = self._entries(TABLE_ENTRIES, _functions_in_table)

    def _entries(self, section: int, read: Callable[[Reader], T]) -> list[T]:
        return Reader(self.sections[section]).listed(read)

    def add_function(self, takes: bytes, gives: bytes, code: bytes) -> int:
        """Gives the function's number."""
        self.function_types.append(len(self.types))
        self.types.append((b"\x60", takes, gives))
        self.bodies[added := max(self.bodies) + 1] = body_of(code)
        return added

    def __bytes__(self) -> bytes:
        sections = self.sections | {
            TYPES: listed([mark + sized(takes) + sized(gives) for mark, takes, gives in self.types]),
            EXPORTS: listed([sized(name) + bytes([kind]) + number(at) for name, kind, at in self.exports]),
            FUNCTIONS: listed([*map(number, self.function_types)]),
            CODE: listed([*map(sized, self.bodies.values())]),
        }
        return self.header + b"".join(bytes([key]) + sized(content) for key, content in sections.items())


def body_of(code: bytes) -> bytes:
    """The body of a function that has no variables of its own."""
    return listed([]) + code + bytes([END])


def _name_and_kind(entry: Reader) -> tuple[str, int]:
    _module, name, kind = entry.sized(), entry.sized(), entry.byte()
    for _ in range({FUNCTION: 1, GLOBAL: 2}[kind]):
        entry.number()
    return name.decode(), kind


def _functions_in_table(entries: Reader) -> list[int]:
    _flags, _instruction, _first_place, _end = (entries.number() for _ in range(4))
    return entries.listed(Reader.number)
