"""A calculator on a page: the element as it is built, and the replies that keep it current."""

import json
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import parse_qs

from exrules.errors import BadInput, Refusal
from exrules.forms.answer import Answer, Progress
from exrules.forms.blocks import Note
from exrules.forms.calculator import Calculator
from exrules.forms.form import Form
from exrules.forms.html import Html, join, tag
from exrules.forms.links import calculator_link, flag, query
from exrules.names import quoted

LONGEST_LINK = 20_000
_SAMPLE_SEED = 3


def element(
    calculator: Calculator, preset: Mapping[str, object], key: str | None, people: Collection[str]
) -> Html:
    """The calculator with its first answer. A link names its inputs `key.flag`, or `flag` with no key."""
    form = calculator.form
    given = form.completed(preset or form.example)
    sampled = {"seed": _SAMPLE_SEED} if "seed" in form.inputs else {}  # so that builds repeat
    answer = calculator.answer(sampled | given)
    sample = Note("This roll is a sample, the same for every visitor.").html() if answer.memo else None
    own_page = tag("a", "Own page", href=calculator_link(calculator.name, **given), data_own_page=True)
    controls = form.controls(given, key or calculator.name, answer.unused)
    return tag(
        "ex-calculator",
        tag("p", tag("strong", calculator.title), own_page, class_="ex-title") if key else None,
        tag(
            "div",
            tag(
                "form",
                controls,
                autocomplete="off",
                autocapitalize="none",
                spellcheck="false",
                novalidate=True,
            ),
            tag(
                "div",
                tag("div", class_="ex-status"),
                tag("div", answer.html(), sample, class_="ex-answer"),
                class_="ex-output",
            ),
            class_="ex-body",
        ),
        tag("p", class_="ex-unseen", role="status"),
        name=calculator.name,
        role="group",
        aria_label=f"{calculator.title} calculator",
        aria_busy="false",
        data_key=key,
        data_people=json.dumps(list(people)),
        data_inputs=query(given),
        data_search_exclude=True,
    )


def replies(calculator: Calculator, link: str, root: str) -> Iterator[dict[str, object]]:
    """What the page needs in order to show the answer to the inputs in a query string."""
    form = calculator.form
    given: dict[str, object] = {}
    slips: list[str] = []
    try:
        given, slips = _read_link(form, link)
        values, errors = form.read(given)
        for stage in () if errors else calculator.work(values):
            if isinstance(stage, Progress):
                so_far = stage.so_far.html().rooted(root) if stage.so_far else None
                yield {"partial": True, "progress": stage.done / stage.total, "html": so_far}
            else:
                answer = stage
                html = answer.html()
    except Refusal as refusal:
        at_fault = refusal.field if refusal.field and refusal.field in form.names else None
        errors = {form.names.find(at_fault) if at_fault else "": str(refusal)}
    if errors:
        answer, html = Answer(), _no_answer(form, errors)
    yield {
        "html": join((Note(slip, warning=True).html() for slip in slips), html).rooted(root),
        "errors": {flag(name): message for name, message in errors.items() if name},
        "refused": bool(errors),
        "inputs": query(given),
        "shown": form.shown(given),
        "unused": [flag(name) for name in answer.unused],
        "summary": "" if errors else answer.summary(),
        "memo": answer.memo,
    }


def _read_link(form: Form, link: str) -> tuple[dict[str, object], list[str]]:
    """A link's inputs, and a warning for each name in it that looks like a slip. Others are ignored."""
    if len(link) > LONGEST_LINK:
        raise BadInput(f"This link is too long. The limit is {LONGEST_LINK:,} characters.")
    parts = parse_qs(link, keep_blank_values=True)
    known = {name: texts for name, texts in parts.items() if name in form.names}
    slips = [
        f"The link's {quoted(name)} was left out. Did it mean {nearest[0]}?"
        for name in list(parts)[:50]
        if name not in known and (nearest := form.names.nearest(name))
    ]
    return form.completed(known), slips


def _no_answer(form: Form, errors: Mapping[str, str]) -> Html:
    if "" in errors:
        return tag("p", errors[""], class_="ex-error", role="alert")
    labels = " and ".join(form.inputs[name].field.label for name in errors)
    return Note(f"No answer yet: see {labels}.").html()
