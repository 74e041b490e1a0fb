"""Exact odds through `calculate`, beside the same jobs in dyce and icepool.

Each figure is the least process time of several runs. Every run starts with cold caches and ends with
finished fractions, and all three must give equal results.
"""

import gc
import sys
from statistics import median
from time import process_time

from benchmarks._peers import Dyce, Icepool
from exrules.calculators import calculate, find

MOST_RUNS, SECONDS_FOR_EACH = 200, 0.6
TABLE = {"base_damage": 8, "soak": 5, "essence": 3}
LARGE = {"base_damage": 20, "soak": 15, "essence": 5}
CRUNCH = {"glance": 6, "precision": 2, "wits": 3, "soak": 7, "essence": 3}


def duel(a_dice, b_dice):
    a = {"dice": a_dice, "defense_dice": a_dice - 1, "base_damage": 6, "soak": 4, "essence": 3}
    b = {"dice": b_dice, "defense_dice": b_dice, "base_damage": 9, "soak": 6, "essence": 2}
    sides = {"a": a | {"stamina": 3, "initiative": 7}, "b": b | {"stamina": 2, "initiative": 5}}
    return {f"{side}_{name}": value for side, inputs in sides.items() for name, value in inputs.items()}


JOBS = [
    ("odds", {"dice": 20, "difficulty": 5}),
    ("odds", {"dice": 200, "difficulty": 90}),
    ("redux-attack", {"dice": 20, "defense_dice": 14, **TABLE}),
    ("redux-attack", {"dice": 200, "defense_dice": 150, **LARGE}),
    ("crunch-attack", {"dice": 20, "parry_dice": 8, "dodge_dice": 6, **CRUNCH}),
    ("crunch-attack", {"dice": 150, "parry_dice": 70, "dodge_dice": 50, **CRUNCH}),
    ("stance-attack", {"dice": 20, "dv": 7, **TABLE}),
    ("stance-attack", {"dice": 200, "dv": 75, **LARGE}),
    ("redux-takedown", {"dice": 20, "defense_dice": 18, "stamina": 3, **TABLE}),
    ("redux-takedown", {"dice": 200, "defense_dice": 190, "stamina": 5, **LARGE}),
    ("redux-heat-map", {"dice": 30, "defense_dice": 15, **TABLE}),
    ("redux-heat-map", {"dice": 300, "defense_dice": 300, **LARGE}),
    ("redux-duel", duel(12, 10)),
    ("redux-duel", duel(100, 98)),
]


def solver_caches():
    """Every cache in the rules and the solver. Only the list of calculators stays warm, like an import."""
    modules = [module for name, module in sys.modules.items() if name.startswith("exrules.")]
    found = {thing for module in modules for thing in vars(module).values() if hasattr(thing, "cache_clear")}
    return [cached for cached in found if cached.__module__ != "exrules.calculators"]


def timed(job, caches=()):
    """The job's results, and its least time in seconds."""
    times = []
    gc.collect()
    while len(times) < MOST_RUNS and sum(times) < SECONDS_FOR_EACH:
        for cached in caches:
            cached.cache_clear()
        start = process_time()
        results = job()
        times.append(process_time() - start)
    return results, min(times)


def race(name, inputs, peers):
    """Our time for a job, and how many times longer each peer takes."""
    find(name)
    ours, our_time = timed(lambda: calculate(name, **inputs), solver_caches())
    ratios = []
    for peer in peers:
        theirs, their_time = timed(lambda peer=peer: getattr(peer(), name.replace("-", "_"))(**inputs))
        assert all(ours[key] == value for key, value in theirs.items()), f"{peer.__name__} differs on {name}"
        ratios.append(their_time / our_time)
    return our_time, ratios


def main() -> None:
    print("| Job | Dice | exrules | dyce | icepool |\n| --- | --: | --: | --: | --: |")
    against_dyce, against_icepool = [], []
    for name, inputs in JOBS:
        seconds, (dyce, icepool) = race(name, inputs, (Dyce, Icepool))
        against_dyce.append(dyce)
        against_icepool.append(icepool)
        dice = inputs.get("dice") or inputs["a_dice"]
        print(f"| `{name}` | {dice} | {1000 * seconds:,.2f} ms | {dyce:.1f}× | {icepool:.1f}× |", flush=True)
    print(f"| Median | | | {median(against_dyce):.1f}× | {median(against_icepool):.1f}× |")
    print(f"| Least | | | {min(against_dyce):.1f}× | {min(against_icepool):.1f}× |")
