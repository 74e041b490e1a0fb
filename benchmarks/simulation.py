"""A simulated fight's time, beside that of the first release. It needs the repository's history."""

import subprocess
import sys
from functools import partial
from io import BytesIO
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from exrules.systems import FIGHT_SYSTEMS
from tests.hosting import ROOT

RELEASE = "3d3c32d"
TURNS = 3
CIRCLE = [("Jade Heron", "Heroes", 2), ("Iron Ox", "Heroes", 2)]

# Each line-up, and how many fights of it to time.
LINE_UPS = {
    "Four heroes, a boss and 12 extras": (
        [*CIRCLE, ("Captain Cinder", "Foes", 1), ("Bandit", "Foes", 12)],
        20,
    ),
    "Four heroes and four bosses": ([*CIRCLE, ("Captain Cinder", "Foes", 4)], 20),
    "One hero and three extras": ([("Jade Heron", "Heroes", 1), ("Bandit", "Foes", 3)], 100),
    "A duel": ([("Iron Ox", "Heroes", 1), ("Captain Cinder", "Foes", 1)], 100),
}

THEN = "from exrules.fights.simulation import endings; played = endings(fight, 1)"
NOW = "from exrules.engines.simulation import endings; played = endings(fight.engine, fight.state, 1)"
TIMED = """
from time import process_time
from exrules.fights.play import Fight
fight = Fight.new({system!r})
for joining in {line_up!r}:
    fight = fight.join(*joining)
{playing}
next(played)
start = process_time()
for _ in range({fights}):
    next(played)
print(1000 * (process_time() - start) / {fights})
"""


def milliseconds(folder, **blanks):
    return float(subprocess.check_output([sys.executable, "-c", TIMED.format(**blanks)], cwd=folder))


def main():
    print(f"| Line-up | System | At {RELEASE} | Now | Times as fast |")
    print("| --- | --- | --: | --: | --: |")
    with TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE, "exrules"], cwd=ROOT)
        ZipFile(BytesIO(archive)).extractall(released)
        for title, (line_up, fights) in LINE_UPS.items():
            for system in FIGHT_SYSTEMS:
                timed = partial(milliseconds, system=system, line_up=line_up, fights=fights)
                turns = [(timed(released, playing=THEN), timed(ROOT, playing=NOW)) for _ in range(TURNS)]
                then, now = map(min, zip(*turns, strict=True))
                print(
                    f"| {title} | {system.title()} | {then:.1f} ms | {now:.1f} ms | {then / now:.1f} |",
                    flush=True,
                )
