"""Arranges Material's search index so that the section which defines a thing comes first.

Material ranks by the words that match, and gives nothing for matching a name whole. So each section's names
are indexed again, in two fields whose weights are in mkdocs.yml: `keyword` for a word that it defines, and
`phrase` for the rest. "Guard" then finds the action, and "off guard" the stance.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from exrules.calculators import every_calculator
from exrules.names import SPELLINGS, slug
from exrules.systems import SYSTEMS
from site_plugins.finding.glossary import terms

Entry = dict[str, Any]

_OTHER_SPELLING = {ours: other for other, ours in SPELLINGS.items()}
_RESPELLED = re.compile(rf"\b({'|'.join(_OTHER_SPELLING)})(\w*)")
_CATALOGED = re.compile(r"stances/(actions|weapons|armor|charms)/#(?!catalog|rulings)")
_CODE = re.compile(r"(In Python\s*)?<pre>.*?</pre>", re.DOTALL)
_WHOLE_PAGE = 0.42  # Material scores a page 2.5 times as high as a section.
_DEFINING = 1.25  # for an entry in a catalog, or a section that the glossary or words.toml points to
_PER_WORD = 0.9  # Of two names that match, the shorter is the closer.


def arranged(entries: Iterable[Entry]) -> list[Entry]:
    """The index's entries, each with its rule set, its names and its weight."""
    kept = [entry for entry in entries if "/sheet/#" not in entry["location"]]  # A sheet repeats its rules.
    names, labels = _players_names(), _labels()
    if lost := names.keys() - {entry["location"] for entry in kept}:
        raise LookupError(f"The glossary or words.toml points to no section: {', '.join(sorted(lost))}")
    return [_arranged(entry, names.get(entry["location"], []), labels) for entry in kept]


def _arranged(entry: Entry, others: list[str], labels: dict[str, list[str]]) -> Entry:
    address = entry["location"]
    tags = next((tags for start, tags in labels.items() if address.startswith(start)), ["All systems"])
    if address.startswith("reference/") and not address.startswith("reference/#"):
        summary = "".join(entry["text"].partition("</p>")[:2])  # The rest would slow every search on a phone.
        return entry | {"tags": tags, "text": summary}
    title = _words(entry["title"])
    names = [title, *map(_words, others)]
    defining = others or _CATALOGED.match(address)
    keywords = [name for name in names if defining and len(name) == 1]
    weight = (
        _PER_WORD ** min(map(len, names))
        * (_DEFINING if defining else 1)
        * (1 if "#" in address else _WHOLE_PAGE)
    )
    text = _CODE.sub("", entry["text"])
    return entry | {
        "tags": tags,
        "text": text,
        "keyword": _field(keywords),
        "phrase": _field(name for name in names if name not in keywords),
        "spelling": " ".join(_respelled(text.lower())),
        "boost": round(entry.get("boost", 1) * weight, 4),
    }


def _players_names() -> dict[str, list[str]]:
    """What players call each section, by its address."""
    names = defaultdict(list, tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8")))
    for term in terms():
        names[term.address] += term.forms
    return names


def _labels() -> dict[str, list[str]]:
    """The tags under a hit, by the start of its address."""
    labels = {
        f"calculators/{each.name}/": [SYSTEMS[each.system].title, "Calculator"] for each in every_calculator()
    }
    for package, (title, folder) in SYSTEMS.items():
        labels[f"{folder}/rulings/"] = [title, "Our ruling"]
        labels[f"{folder}/"] = labels[f"fights/{folder}"] = [title]
        labels[f"reference/{package}/"] = [title, "Python"]
    return labels | {"reference/": ["All systems", "Python"], "maintainers/": ["Maintainers"]}


def _words(name: str) -> list[str]:
    return slug(re.sub(r"<.*?>|&\w+;", "", name)).split("-")


def _respelled(text: str) -> list[str]:
    """The other spelling of each word that has one.

    >>> _respelled("armored defenses, and more defenses")
    ['armoured', 'defences']
    """
    return sorted({_OTHER_SPELLING[stem] + ending for stem, ending in _RESPELLED.findall(text)})


def _field(names: Iterable[list[str]]) -> str:
    text = " ".join(dict.fromkeys(word for name in names for word in name))
    return " ".join([text, *_respelled(text)])
