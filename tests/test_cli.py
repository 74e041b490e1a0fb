"""The shell door."""

import json
import os
import subprocess
import sys

import pytest

from exrules.calculators import calculate, every_calculator
from exrules.cli import main
from exrules.forms.display import jsonable
from exrules.systems import SYSTEMS
from site_plugins.calculator_pages import shell_words


@pytest.fixture
def shell(capsys):
    def run(*words):
        try:
            code = main(words[0].split() if len(words) == 1 else words)
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("roll 3 --faces 10,7,3", {"dice": 3, "faces": [10, 7, 3], "successes": 3, "botch": False}),
        ("roll 3 --faces 10,7,3 --damage", {"successes": 2}),
        ("roll 3 --faces 10,7,3 --extra", {"successes": 2}),
        ("roll 3 --faces 1,3,4", {"successes": 0, "botch": True}),
        ("roll 3 --faces 1,3,4 --damage", {"botch": False}),
        ("roll 3 --faces 1,3,4 --auto 1", {"successes": 1, "botch": False}),
        ("roll 3 --faces 6,5,10 --target 6", {"successes": 3}),
        ("roll d10", {"dice": 1}),
        ("roll 8+-2", {"dice": 6}),
        ("roll (3+2)d10", {"dice": 5}),
        ("roll 8d10 + 2d10 - 1d", {"dice": 9}),
        ("roll 8 --faces 0,7,3", {"dice": 3, "faces": [10, 7, 3], "successes": 3}),
        ("roll --faces 10,7,3", {"dice": 3}),
        ("soak --system redux --stamina 1+2 --armor-bashing 3+4", {"bashing": 10}),
        ("roll 1-2+2", {"dice": 1}),
        ("roll 2-4", {"dice": 0, "faces": [], "botch": False}),
        ("roll 4 + 3 − 2", {"dice": 5}),
        *(
            (f"roll {pool}", {"dice": 10})
            for pool in ("10", "10d", "10d10", "10D10", "ex10", "10#", "\uff11\uff10")
        ),
        (
            "odds --dice 1",
            {"success": "2/5", "botch": "1/10", "distribution": {"0": "3/5", "1": "3/10", "2": "1/10"}},
        ),
        ("odds --dice=0 --auto 2 --difficulty 2", {"success": "1", "botch": "0", "mean": "2"}),
        ("Redux_Defence --dice 5", {"successes": 3}),
        ("soak --system REDUX --stamina 3 --armour-lethal 2", {"lethal": 3}),
    ],
)
def test_json_holds_the_results(shell, command, expected):
    code, out, _ = shell(f"{command} --json")
    assert code == 0
    assert json.loads(out).items() >= expected.items()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("roll 9999999", ["pool", "300"]),
        ("roll 200+200", ["pool", "300"]),
        ("roll 10d10>7", ["7 for 7 and up", "8 for 8 and up"]),
        ("roll 3d6", ["d10"]),
        ("roll", ["pool", "needed"]),
        ("roll --faces 10-7-3", ["--faces", "commas"]),
        ("odds --dice 13d10+5", ["--dice", "write 18", "write 13", "automatic successes"]),
        ("roll 13d10-2", ["write 11", "write 13", "difficulty"]),
        ("roll ex10+2", ["write 12", "write 10"]),
        ("roll (3+2", ["d10s"]),
        ("roll 2(3)", ["d10s"]),
        ("roll 3 4", ["d10s"]),
        ("roll (1-3)d10>=7", ["target"]),
        ("soak --system redux --character nobody", ["--character", "Jade Heron"]),
        ("soak --system redux --character reed --file no-such-file.json", ["--file", "no-such-file.json"]),
        ("soak --system redux --stamina 3 --file party.json", ["--file", "character"]),
        ("roll 1 --faces 11", ["--faces", "1 to 10"]),
        ("odds --dice -3", ["--dice", "0 to 300"]),
        ("odds --dice 2.5", ["--dice"]),
        ("odds --dice 3 --dice 4", ["--dice", "more than once"]),
        ("odds --dice 3 --dificulty 2", ["Did you mean difficulty?"]),
        ("odds --dice", ["--dice"]),
        ("ods --dice 3", ["Did you mean odds?"]),
        ("saved no-such-file.json", ["no-such-file.json"]),
    ],
)
def test_bad_input_exits_2_and_says_what_would_do(shell, command, words):
    code, out, error = shell(command)
    assert (code, out) == (2, "")
    assert all(word in error for word in words), error


@pytest.mark.parametrize("calculator", every_calculator(), ids=lambda calculator: calculator.name)
def test_every_calculator_has_help_text_and_the_same_json_as_python(shell, calculator):
    seed = {"seed": 1} if "seed" in calculator.form.inputs else {}
    words = [*shell_words(calculator)[1:], *(["--seed", "1"] if seed else [])]
    results = calculate(calculator.name, **calculator.form.example | seed)
    assert json.loads(shell(*words, "--json")[1]) == jsonable(results)
    assert len(shell(*words)[1]) > 20
    assert calculator.description[0][:30] in shell(calculator.name, "--help")[1]


def test_the_help_lists_every_calculator_under_its_system(shell):
    listed = {
        (part.splitlines()[0], *line.split(maxsplit=1))
        for part in shell("--help")[1].split("\n\n")[2:-1]
        for line in part.splitlines()[1:]
    }
    assert listed == {
        (f"{SYSTEMS[each.system].title}:", each.name, each.title) for each in every_calculator()
    }


def test_a_fraction_of_thousands_of_digits_is_printed_whole(shell):
    command = "redux-takedown --dice 300 --defense-dice 290 --base-damage 9 --soak 9 --essence 1 --stamina 9"
    code, out, _ = shell(f"{command} --within 20 --json")
    assert code == 0
    assert len(json.loads(out)["down_within"]) > 2 * 4300  # Python's own limit for printing a number
    assert shell(f"{command} --within 20")[0] == 0


def test_a_seed_repeats_a_roll_and_no_seed_does_not():
    def faces(*more):
        command = [sys.executable, "-m", "exrules", "roll", "40", "--json", *more]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["faces"]

    assert faces("--seed", "7") == faces("--seed", "7")
    assert faces() != faces()


RECORDS = """
import dataclasses, sys
from exrules.cli import main
main()
@dataclasses.dataclass(frozen=True)
class Sword:
    damage: int
try:
    Sword(1).damage = 2
except dataclasses.FrozenInstanceError:
    print(Sword(1), Sword(1) == Sword(1), Sword(1) == Sword(2), len({Sword(1), Sword(1)}), file=sys.stderr)
"""


def test_records_behave_as_usual_in_a_commands_own_process():
    ran = subprocess.run([sys.executable, "-c", RECORDS], capture_output=True, check=True, text=True)
    assert ran.stderr == "Sword(damage=1) True False 1\n"


def test_output_survives_the_encoding_that_windows_redirects_with():
    command = [sys.executable, "-m", "exrules", "odds", "--dice", "10"]
    ran = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert b"###" in ran.stdout
    assert b"?" not in ran.stdout
