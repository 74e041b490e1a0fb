"""Whatever is typed, every calculator answers or refuses in words. None raises anything else."""

import json
import re
from html import unescape
from itertools import islice
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exrules.browser import handle
from exrules.calculators import calculate, every_calculator, find
from exrules.characters.samples import SAMPLES
from exrules.dice.notation import count_dice
from exrules.errors import BadInput, Refusal
from exrules.forms.choices import Choice, Flag
from exrules.forms.display import jsonable
from exrules.forms.fields import Number, Numbers
from exrules.forms.links import flag, texts
from exrules.forms.people import Who

EACH = pytest.mark.parametrize("calculator", every_calculator(), ids=lambda calculator: calculator.name)
HOSTILE = '"><img src=x onerror=alert(1)>'


def typed_into(field):
    """Values that the field declares, at a table's size."""
    if isinstance(field, Number):
        return st.integers(field.least, min(field.most, max(field.least, 0) + 14))
    if isinstance(field, Numbers):
        return st.lists(typed_into(field.each), max_size=4)
    if isinstance(field, Who):
        return st.sampled_from([*SAMPLES, HOSTILE])
    if isinstance(field, Flag):
        return st.booleans()
    if isinstance(field, Choice):
        names = st.sampled_from(list(field.options) or [HOSTILE])
        return st.lists(names, max_size=3) if field.repeats else names
    return st.sampled_from([HOSTILE, "Ogre 3", "Ogre 3, Wolf 2", f"{HOSTILE} 2", "7", "’"]) | st.text(
        max_size=8
    )


def page_reply(calculator, link):
    """The last reply, or an early one from a calculator that reports progress."""
    request = json.dumps({"calculator": calculator.name, "inputs": link, "root": "/"})
    return json.loads(list(islice(handle(request), 3))[-1])


@EACH
@settings(max_examples=25)
@given(data=st.data())
def test_any_declared_input_is_answered_or_refused(calculator, data):
    fields = {name: entry.field for name, entry in calculator.form.inputs.items()}
    names = data.draw(st.sets(st.sampled_from(list(fields)), max_size=6))
    inputs = calculator.form.example | {
        name: data.draw(typed_into(fields[name]), label=name) for name in sorted(names)
    }
    reply = page_reply(
        calculator, urlencode([(flag(n), t) for n, value in inputs.items() for t in texts(value)])
    )
    assert "<img" not in (reply["html"] or "")
    if reply.get("refused"):
        assert all(reply["errors"].values())
        assert reply["errors"] or 'role="alert"' in reply["html"]


@EACH
def test_each_number_past_its_limit_is_refused_by_name(calculator):
    for name, (field, _) in calculator.form.inputs.items():
        if isinstance(field, Number):
            for past in (max(field.most, -field.least) + 1, 10**5000, "nine", 1.5, True):
                with pytest.raises(Refusal, match=f"^{name}: "):
                    calculate(calculator.name, **calculator.form.example | {name: past})


@given(
    st.sampled_from(every_calculator()), st.text(max_size=60) | st.text("dice=&%+0123456789-;", max_size=40)
)
def test_any_link_gets_a_reply(calculator, link):
    assert "html" in page_reply(calculator, link)


@settings(max_examples=300)
@given(st.text("0123456789dex#+->=() ", max_size=12) | st.text(max_size=12))
def test_any_pool_is_counted_or_refused(written):
    try:
        assert isinstance(count_dice(written), int)
    except BadInput as refusal:
        assert "pool" in str(refusal)  # noqa: PT017


@given(
    st.lists(
        st.tuples(st.integers(-40, 40), st.sampled_from(["{}d", "{}d10", "ex{}", "{}#", "({}+0)d10"])),
        min_size=1,
        max_size=20,
    )
    | st.lists(
        st.tuples(st.integers(-40, 40), st.sampled_from(["{}", "{} dice", "(1+{}-1)"])),
        min_size=1,
        max_size=20,
    )
)
def test_a_written_sum_is_its_terms_added_up(terms):
    written = " ".join(("- " if dice < 0 else "+") + style.format(abs(dice)) for dice, style in terms)
    assert count_dice(written) == sum(dice for dice, _ in terms)


@pytest.mark.parametrize("pasted", [" 7 ", "\u00a07\u200b", "+7", "7.0", "\uff17", "9 − 2", "9–2", 7.0])
def test_pasted_text_reads_as_the_clean_number(pasted):
    assert calculate("odds", dice=pasted)["mean"] * 2 == 7


@EACH
def test_the_page_marks_each_single_result_with_its_value(calculator):
    more = {"seed": 1, "roll": True, "fights": 2}
    answer = calculator.answer(
        calculator.form.example | {n: more[n] for n in more if n in calculator.form.inputs}
    )
    single = {
        key: each for key, each in jsonable(answer.results()).items() if not isinstance(each, list | dict)
    }
    marked = dict(re.findall(r'data-result="(\w+)" data-value="([^"]*)"', answer.html()))
    assert {key: unescape(text) for key, text in marked.items()} == {
        key: each if isinstance(each, str) else json.dumps(each) for key, each in single.items()
    }


def test_a_choice_whose_value_is_a_tuple_is_worded_by_its_label():
    field = find("stance-defense").form.inputs["bypass"].field
    assert field.worded(field.read("quick")) == "Quick"
