"""Mutation testing of the rule packages: `make mutants`. docs/maintainers/changing.md has the method.

mutmut makes the mutants. Its own runner cannot select doctests or change a constant, so this one runs them.
"""

import argparse
import doctest
import os
import re
import signal
import sys
from collections import Counter
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path

import icepool  # noqa: F401 - loaded once here, and not by every mutant's tests
import libcst
import pytest
from hypothesis import Phase, settings
from mutmut.mutation.file_mutation import create_mutations

from conftest import FENCE, OPTIONS

PACKAGES = ["dice", "base", "redux", "crunch", "movement", "stances"]
EXAMPLES, TESTS, ALIVE = "killed by an example", "killed by a test", "alive"
PATIENCE = {EXAMPLES: 10, TESTS: 30}  # seconds; a mutant that hangs is dead
settings.register_profile("unshrunk", settings.get_profile("seeded"), phases=[Phase.explicit, Phase.generate])


@cache
def mutations(path):
    """Every mutation in a function, and every change of a number. mutmut skips whatever is decorated."""
    module, found, *_ = create_mutations(str(path), re.sub(r"(?m)^( *)@", r"\1#@", path.read_text()))
    return module, [one for one in found if in_function(one) or is_number(one)]


def in_function(mutation):
    return isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef)


def is_number(mutation):
    return isinstance(mutation.original_node, libcst.BaseNumber)


def plant(path, source):
    """Make this process import `source` in place of the file."""
    usual = SourceFileLoader.get_code
    target = str(path.resolve())
    SourceFileLoader.get_code = lambda loader, name: (
        compile(source, target, "exec") if loader.path == target else usual(loader, name)
    )


@cache
def examples_in(path):
    text = path.read_text()
    parts = [FENCE.sub("", text)] if path.suffix == ".md" else re.findall(r'(?s)"""(.*?)"""', text)
    return [example for part in parts for example in doctest.DocTestParser().get_examples(part)]


@cache
def documents(package):
    """The modules and pages whose examples show a package. Every system shows `dice` and `base`."""
    shown_by = PACKAGES if package in ("dice", "base") else [package]
    modules = [path for name in (package, *shown_by) for path in Path("exrules", name).rglob("*.py")]
    pages = [path for name in ("basics", *shown_by) for path in Path("docs", name).glob("*.md")]
    return [path for path in dict.fromkeys(modules + pages) if examples_in(path)]


def examples_pass(path):
    for document in dict.fromkeys([path, *documents(path.parts[1])]):
        names = (
            vars(import_module(".".join(document.with_suffix("").parts))) if document.suffix == ".py" else {}
        )
        test = doctest.DocTest(examples_in(document), names, str(document), None, 0, None)
        if doctest.DocTestRunner(optionflags=OPTIONS | doctest.FAIL_FAST).run(test).failed:
            return False
    return True


def tests_pass(path):
    package = path.parts[1]
    users = [Path("tests", folder, f"test_{package}.py") for folder in ("calculators", "fights")]
    chosen = ["tests/test_working.py", f"tests/{package}", *(str(user) for user in users if user.exists())]
    quick = ["-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-k", "not listed_first"]
    return pytest.main([*quick, "--hypothesis-profile=unshrunk", *chosen]) == 0


def survives(check, path, source, seconds):
    """Whether a check passes in a silent process of its own."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
        signal.alarm(seconds)
        plant(path, source)
        os._exit(not check(path))
    finally:
        os._exit(1)


def fate(job):
    path, index, checks = job
    module, found = mutations(path)
    mutation = found[index]
    source = re.sub(
        r"(?m)^( *)#@", r"\1@", module.deep_replace(mutation.original_node, mutation.mutated_node).code
    )
    killers = (name for name, check in checks.items() if not survives(check, path, source, PATIENCE[name]))
    before, after = (
        " ".join(module.code_for_node(n).split()) for n in (mutation.original_node, mutation.mutated_node)
    )
    return (
        next(killers, ALIVE),
        is_number(mutation),
        f"{path}:{mutation.source_span.start_line}: {before} -> {after}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path("exrules", name) for name in PACKAGES])
    parser.add_argument(
        "--examples", action="store_true", help="Run the examples alone, which is far quicker."
    )
    arguments = parser.parse_args()
    checks = {EXAMPLES: examples_pass} | ({} if arguments.examples else {TESTS: tests_pass})
    files = [file for path in arguments.paths for file in (sorted(path.rglob("*.py")) or [path])]
    files = [file for file in files if file.name != "samples.py"]  # made-up fighters are not rules
    for file in {file.parts[1]: file for file in files}.values():
        documents(file.parts[1])
        for name, check in checks.items():
            assert survives(check, file, file.read_text(), PATIENCE[name]), f"{file}: fails with no mutant"
    jobs = [(file, index, checks) for file in files for index in range(len(mutations(file)[1]))]
    every, numbers = Counter(), Counter()
    with get_context("fork").Pool() as pool:
        for result, number, change in pool.imap(fate, jobs):
            every[result] += 1
            numbers[result] += number
            if result == ALIVE or (number and result == TESTS):
                print(f"{result}: {change}", flush=True)
    print(f"{1 - every[ALIVE] / every.total():.1%} of {every.total()} mutants die: {dict(every)}")
    print(f"The examples alone kill {numbers[EXAMPLES]} of the {numbers.total()} that change a number.")


if __name__ == "__main__":
    main()
