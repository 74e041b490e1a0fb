"""Exact odds through `calculate`, beside the same jobs in dyce and icepool.

Each figure is the least process time of several runs. Every run starts with cold caches and ends with
finished fractions, and all three must give equal results.
"""

import gc
import sys
from statistics import median
from time import process_time

from benchmarks._peers import Dyce, Icepool, IcepoolChain
from exrules.calculators import calculate, find

TURNS, SECONDS_A_TURN, ENOUGH_SECONDS = 10, 0.03, 1.5
TABLE = {"base_damage": 8, "soak": 5, "essence": 3}
LARGE = {"base_damage": 20, "soak": 15, "essence": 5}
CRUNCH = {"glance": 6, "precision": 2, "wits": 3, "soak": 7, "essence": 3}


def duel(a_dice, b_dice, a_stamina, b_stamina):
    a = {"dice": a_dice, "defense_dice": a_dice - 1, "base_damage": 6, "soak": 4, "essence": 3}
    b = {"dice": b_dice, "defense_dice": b_dice, "base_damage": 9, "soak": 6, "essence": 2}
    sides = {
        "a": a | {"stamina": a_stamina, "initiative": 7},
        "b": b | {"stamina": b_stamina, "initiative": 5},
    }
    return {f"{side}_{name}": value for side, inputs in sides.items() for name, value in inputs.items()}


JOBS = [
    ("odds", {"dice": 10, "difficulty": 3}),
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
    ("redux-duel", duel(12, 10, 3, 2)),
    ("redux-duel", duel(100, 98, 0, 0)),  # icepool's chain takes many minutes on longer health tracks
]


def solver_caches():
    """Every cache in the rules and the solver. Only the list of calculators stays warm, like an import."""
    modules = [module for name, module in sys.modules.items() if name.startswith("exrules.")]
    found = {thing for module in modules for thing in vars(module).values() if hasattr(thing, "cache_clear")}
    return [cached for cached in found if cached.__module__ != "exrules.calculators"]


def race(name, inputs, peers):
    """Our time for a job, and how many times longer each peer takes. Turns spread the machine's noise."""
    find(name)
    caches, method = solver_caches(), name.replace("-", "_")
    runners = {"exrules": lambda: calculate(name, **inputs)}
    runners |= {peer.__name__: lambda peer=peer: getattr(peer(), method)(**inputs) for peer in peers}
    times, results = {who: [] for who in runners}, {}
    for _ in range(TURNS):
        for who, run in runners.items():
            if sum(times[who]) > ENOUGH_SECONDS:
                continue
            gc.collect()
            turn_ends = process_time() + SECONDS_A_TURN
            while process_time() < turn_ends:
                for cached in caches:
                    cached.cache_clear()
                start = process_time()
                results[who] = run()
                times[who].append(process_time() - start)
    for who, theirs in results.items():
        assert all(results["exrules"][key] == theirs[key] for key in theirs), f"{who} differs on {name}"
    ours, *others = map(min, times.values())
    return ours, [theirs / ours for theirs in others]


def main() -> None:
    print("| Job | Dice | exrules | dyce | icepool | icepool's chain solver |")
    print("| --- | --: | --: | --: | --: | --: |")
    against_dyce, against_icepool = [], []
    for name, inputs in JOBS:
        peers = (Dyce, Icepool, IcepoolChain) if name == "redux-duel" else (Dyce, Icepool)
        seconds, (dyce, icepool, *chain) = race(name, inputs, peers)
        against_dyce.append(dyce)
        against_icepool.append(icepool)
        ratios = f"{dyce:.1f}× | {icepool:.1f}× | {f'{chain[0]:.0f}×' if chain else ''}"
        dice = inputs.get("dice") or inputs["a_dice"]
        print(f"| `{name}` | {dice} | {1000 * seconds:,.2f} ms | {ratios} |", flush=True)
    for label, pick in (("Median", median), ("Least", min)):
        print(f"| {label} | | | {pick(against_dyce):.1f}× | {pick(against_icepool):.1f}× | |")
