"""The runtime follows the package: its imports, its data files and its dependencies."""

import gzip
import json
import re
import shutil
import subprocess
import tomllib
from io import BytesIO
from zipfile import ZipFile

import pytest

from site_plugins.runtime import cache, library, wasm
from site_plugins.runtime.bytecode import PYODIDE, in_pyodide
from site_plugins.runtime.engine import SCRIPT, WASM, trimmed_engine
from site_plugins.runtime.engine_script import trimmed_script
from site_plugins.runtime.files import FOLDER, build_runtime
from site_plugins.runtime.package import compiled_dependencies, compiled_wheel
from tests.hosting import ROOT

PROJECT = """
[project]
name = "exrules"
version = "1"
description = "A stand-in."
dependencies = ["iniconfig"]
optional-dependencies.plugins = ["pluggy"]
"""


def test_what_the_package_needs_is_shipped_as_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "REHEARSAL", tmp_path / "rehearsal.py")
    (tmp_path / "rehearsal.py").write_text("def play_everything(): pass")
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "exrules/stances").mkdir(parents=True)
    (tmp_path / "exrules/stances/__init__.py").touch()
    (tmp_path / "exrules/__init__.py").write_text("def load():\n    import iniconfig, pluggy, tomllib\n")
    (tmp_path / "exrules/stances/weapons.toml").touch()
    runtime = build_runtime(tmp_path)
    manifest = json.loads(runtime.manifest)

    def entries(address):
        content = runtime.files[FOLDER + address]
        return set(
            ZipFile(BytesIO(gzip.decompress(content) if address.endswith(".bin") else content)).namelist()
        )

    assert [name for name in entries(manifest["wheel"]) if name.startswith("exrules/")] == [
        "exrules/__init__.pyc"
    ]
    assert "tomllib/_parser.pyc" in entries(manifest["library"])
    assert "smtplib.pyc" not in entries(manifest["library"])
    on_demand = json.loads(runtime.files[FOLDER + manifest["index"]])["onDemand"]
    archive_of = {name: address for address, names in on_demand.items() for name in names.split()}
    assert "exrules/stances/weapons.toml" in entries(archive_of["exrules.stances"])
    assert "iniconfig/__init__.pyc" in entries(archive_of["iniconfig"])
    assert archive_of["pluggy"].endswith("/plugins.bin")
    assert "smtplib.py" in entries(archive_of["smtplib"])


STARTED = """
import glob, json, random, runpy, sys
random.Random.__init__ = lambda self, seed=None: self.seed(seed or 0)  # as in the build
sys.path += glob.glob("/work/*.zip")
unused = sorted({"asyncio", "zipfile"} & set(sys.modules))
play = runpy.run_path("/runtime/rehearsal.py")["play"]
compiled, called = [], set()
sys.addaudithook(lambda event, about: event == "compile" and compiled.append(about[1]))
sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_qualname))
play("stances")
sys.setprofile(None)
from exrules.stances.records import catalog
print(json.dumps([unused, compiled, sorted(called), catalog("weapons.toml")]))
"""


def test_a_first_fight_finds_its_code_patterns_and_tables_made_ahead(tmp_path):
    runtime = build_runtime()
    shipped = runtime.files[FOLDER + json.loads(runtime.manifest)["library"]]
    (tmp_path / "library").write_bytes(gzip.decompress(shipped))
    shutil.copy(compiled_wheel(ROOT), tmp_path / "package.zip")
    shutil.copy(compiled_dependencies(ROOT)[0], tmp_path)
    printed = in_pyodide(STARTED, tmp_path / "library", work=tmp_path, runtime=cache.HERE)
    unused, compiled, called, weapons = json.loads(printed)
    assert unused == []
    # cattrs numbers these in the order in which it meets them.
    assert [name for name in compiled if "builtins.tuple" not in name] == []
    assert "Fight.do" in called
    assert not {"_parse_sub", "parse_key_value_pair"} & set(called)  # of `re` and of `tomllib`
    assert weapons == tomllib.loads((ROOT / "exrules/stances/weapons.toml").read_text("utf-8"))


def test_what_is_made_ahead_is_the_same_in_every_build(tmp_path, monkeypatch):
    """Or each deployment would make every player download it again, and the snapshot too."""
    before = build_runtime().manifest

    def afresh(name, inputs, fill):
        if name != "ahead":
            return cache.cached(name, inputs, fill)
        fill(tmp_path)
        return tmp_path

    monkeypatch.setattr(library, "cached", afresh)
    assert build_runtime().manifest == before
    assert (tmp_path / "library.zip").exists()


LITTERING = """
import gc
for _ in range(300_000):
    loop = []
    loop.append(loop)
print(gc.get_freeze_count(), gc.collect())
"""


def test_garbage_is_collected_once_a_starts_worth_of_objects_is_made():
    set_aside, waiting = map(int, in_pyodide(LITTERING, library.untrimmed_library()).split())
    assert 0 < set_aside < 100_000
    assert waiting < 20_000


def test_pyodide_keeps_iphones_off_the_webassembly_that_crashes_their_tabs():
    """See "Upgrading Pyodide" in docs/maintainers/runtime.md."""
    engine = (trimmed_engine() / SCRIPT).read_text("utf-8")
    trampoline = engine.partition("function getPyEMTrampolinePtr()")[2][:400]
    assert "if(isIOS){return 0}" in trampoline


def exports_of(wasm):
    """As Node's own reader of WebAssembly lists them."""
    code = "WebAssembly.Module.exports(new WebAssembly.Module(fs.readFileSync(0))).map((e) => e.name).join()"
    listed = subprocess.run(["node", "-p", code], input=wasm.read_bytes(), capture_output=True, check=True)
    return set(listed.stdout.decode().strip().split(","))


def test_the_engine_exports_what_its_script_asks_for_and_little_else():
    stock, trimmed = exports_of(PYODIDE / WASM), exports_of(trimmed_engine() / WASM)
    asked = set(re.findall(r'wasmExports\d*\["(\w+)"\]', (trimmed_engine() / SCRIPT).read_text("utf-8")))
    assert "malloc" in asked
    assert asked & stock <= trimmed <= stock
    assert len(trimmed) < len(stock) / 10


def test_the_engine_calls_through_its_table_from_one_place_for_each_type():
    bodies = wasm.Module((trimmed_engine() / WASM).read_bytes()).bodies.values()
    calls = (call for body in bodies for call in wasm.calls_in(body))
    types = [numbers[0] for instruction, numbers, _ in calls if instruction == wasm.CALL_INDIRECT]
    assert len(types) == len(set(types)) > 0


def test_an_engine_that_is_laid_out_otherwise_stops_the_build():
    script = (PYODIDE / SCRIPT).read_text("utf-8").replace("assignWasmExports", "renamed")
    with pytest.raises(ValueError, match="Upgrading Pyodide"):
        trimmed_script(script, "", [])


def test_a_failed_step_is_not_cached_and_a_finished_one_is(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)

    def fail(folder):
        (folder / "half").touch()
        raise RuntimeError

    with pytest.raises(RuntimeError):
        cache.cached("step", ["input"], fail)
    made = cache.cached("step", ["input"], lambda folder: (folder / "whole").touch())
    assert cache.cached("step", ["input"], fail) == made
    assert [file.name for file in made.iterdir()] == ["whole"]
    assert cache.cached("step", ["other input"], lambda _: None) != made


def test_two_builds_may_make_the_same_step_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)

    def overtaken(folder):
        (folder / "slow").touch()
        cache.cached("step", [], lambda other: (other / "quick").touch())

    assert [file.name for file in cache.cached("step", [], overtaken).iterdir()] == ["quick"]
