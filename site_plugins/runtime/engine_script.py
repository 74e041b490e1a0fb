"""Pyodide's script, less what only a C extension would call. Most of that is for graphics and sound."""

import re
import subprocess
from collections.abc import Collection

from site_plugins.bundles import ESBUILD

WEBGL = "emscripten_gl"

# Emscripten's script is one function.
BODY = re.compile(r"(?s)async function \w+\(moduleArg=\{\}\)\{(.*);return moduleRtn\}export default \w+;")
# It declares a variable for each export of the WebAssembly, and then fills them all.
DECLARED = re.compile(r"var ([\w,]+);(?=function assignWasmExports)")
FILLED = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;?')
# It offers each function of its own to the WebAssembly, notes its signature, and makes it public.
OFFERED = re.compile(r"(?<=var wasmImports=\{)[^}]*")
SIGNED = re.compile(r'(?<=[;}])([\w$]+)\.sig="\w+"(?=;)')
PUBLIC = re.compile(r'(?<=[;{}])Module\["([\w$]+)"\]=\1(?=[;}])')
# It compiles a small module to link each function of WebGL.
LINKS = re.compile(r"Object\.entries\(GOT\)\)\{if\(entry\.value==-1")
# A plain `eval` could name anything, so nothing would count as unused.
EVAL = re.compile(r'(?<![.\w"])eval\(')

IMPORT = "API._pyodide._base.pyimport_impl"
SHORTCUTS = {
    # A start runs these as Python source. The browser would compile all of Python's compiler for them.
    'API.rawRun("import _pyodide_core")': (
        '[!_PyImport_ImportModule(stringToNewUTF8("_pyodide_core")),"It raised an error."]'
    ),
    'API._pyodide._base.eval_code("{}")': f'{IMPORT}("builtins").dict()',
    'API.runPythonInternal("import importlib; importlib")': f'{IMPORT}("importlib")',
    'API.runPythonInternal("import __main__; __main__.__dict__")': f'{IMPORT}("__main__").__dict__',
    'API.runPythonInternal("import builtins; builtins.__dict__")': f'{IMPORT}("builtins").__dict__',
    # It lists every export, and every function in the table, for an extension to find.
    "updateGOT(origExports);": "",
    "updateTableMap(0,wasmTable.length)": "",
}


def trimmed_script(script: str, callers: str, imports: Collection[str]) -> str:
    """`callers` is the text of the scripts that use this one. `imports` is what the WebAssembly asks for."""
    patterns = BODY, DECLARED, FILLED, OFFERED, SIGNED, PUBLIC, LINKS
    if not all(each.search(script) for each in patterns) or not all(each in script for each in SHORTCUTS):
        raise ValueError(
            "Pyodide's script has changed. See 'Upgrading Pyodide' in docs/maintainers/runtime.md."
        )
    for long_way, shortcut in SHORTCUTS.items():
        script = script.replace(long_way, shortcut)
    body = _less_unused_exports(BODY.findall(script)[0], callers)
    body = _offering_only({name for name in imports if not name.startswith(WEBGL)}, body, callers)
    body = LINKS.sub(rf'\g<0>&&!symName.startsWith("{WEBGL}")', EVAL.sub("(0,eval)(", body))
    # esbuild drops only a file's own unused functions, so it is given the body as a file.
    options = ["--tree-shaking=true", "--minify-whitespace", "--format=esm", "--log-level=error"]
    shaken = subprocess.check_output([ESBUILD, *options], input=f"{body};RETURN(moduleRtn)", encoding="utf-8")
    return f"export default (async function(moduleArg={{}}){{{shaken.replace('RETURN(', 'return(')}}});"


def words(script: str) -> set[str]:
    return set(re.findall(r"[\w$]+", script))


def _less_unused_exports(body: str, callers: str) -> str:
    used = words(f"{FILLED.sub('', DECLARED.sub('', body))} {callers}")
    unused = {variable for variable, export in FILLED.findall(body) if not used & {variable, export}}
    body = FILLED.sub(lambda line: "" if line[1] in unused else line[0], body)
    return DECLARED.sub(lambda line: f"var {','.join(sorted(words(line[1]) - unused))};", body)


def _offering_only(imports: set[str], body: str, callers: str) -> str:
    offered = ",".join(each for each in OFFERED.findall(body)[0].split(",") if each.split(":")[0] in imports)
    body, signed = OFFERED.sub(offered, body), words(offered)
    body = SIGNED.sub(lambda line: line[0] if line[1] in signed else "", body)
    read = set(re.findall(r'(?:\.|\[")([\w$]+)', PUBLIC.sub("", body) + callers))
    return PUBLIC.sub(lambda line: line[0] if line[1] in read else "", body)
