"""Filling in a calculator from a character in the roster."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from exrules.calculators.shared.figures import figures
from exrules.calculators.shared.people import people
from exrules.errors import Refusal
from exrules.fights.engine import FIGHT_SYSTEMS, engine_for
from exrules.fights.saves.codec import encode
from exrules.fights.saves.store import Store
from exrules.forms.calculator import Calculator
from exrules.forms.links import flag
from exrules.names import plain


def filled(calculator: Calculator, store: Store, request: Mapping[str, Any]) -> dict[str, object]:
    """The inputs that a character changes, and a note that names any that they could not fill."""
    try:
        known = _figures(calculator, store, request)
    except Refusal as refusal:
        return {"changes": {}, "note": str(refusal)}
    changes, left = {}, []
    for name, figure in people(calculator)[request["person"]].items():
        entry = calculator.form.inputs[name]
        if figure not in known:
            continue
        try:
            changes[flag(name)] = entry.field.shown(entry.read(known[figure]))
        except Refusal:
            left.append(entry.field.label)
    note = f"Not filled in, as this calculator does not offer theirs: {', '.join(left)}." if left else ""
    if not left and "soak" in people(calculator)[request["person"]].values():
        note = "Their soak is against lethal damage."
    return {"changes": changes, "note": note}


def _figures(calculator: Calculator, store: Store, request: Mapping[str, Any]) -> dict[str, object]:
    chosen = [plain(text) for text in parse_qs(request["inputs"]).get("system", [])]
    system = next((each for each in FIGHT_SYSTEMS if each in (calculator.system, *chosen)), calculator.system)
    roster, name = store.roster, request["character"]
    equipped = roster.equipped(name, engine_for(system if system in FIGHT_SYSTEMS else FIGHT_SYSTEMS[0]))
    known = figures(system, equipped)
    if "sheet" in people(calculator)[request["person"]].values():
        known["sheet"] = json.dumps(encode(roster.with_gear(name)), separators=(",", ":"))
    return known
