"""Runs every benchmark, or those named: `python -m benchmarks startup`."""

from argparse import ArgumentParser
from importlib import import_module
from pkgutil import iter_modules

import benchmarks

known = [module.name for module in iter_modules(benchmarks.__path__) if not module.name.startswith("_")]
parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
names = parser.parse_args().names
if unknown := [name for name in names if name not in known]:
    parser.error(f"there is no benchmark called {unknown[0]}. Choose from {', '.join(known)}.")

for name in names or known:
    print(f"\n## {name}\n", flush=True)
    import_module(f"benchmarks.{name}").main()
