import json

from hypothesis import given
from hypothesis import strategies as st

from skilllint.syntax.json import parse_json

SCALARS = st.none() | st.booleans() | st.integers(-999, 999) | st.text(max_size=8)
DOCUMENTS = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=4), inner), max_leaves=12
)


@given(DOCUMENTS, st.sampled_from([None, 2, "\t"]), st.sampled_from(["", "\ufeff", " \n"]), st.booleans())
def test_every_span_slices_back_to_its_value(data, indent, start, escapes):
    text = start + json.dumps(data, indent=indent, ensure_ascii=escapes).replace("\n", "\r\n") + "\n"
    waiting = [(parse_json(text).root, data)]
    while waiting:
        value, expected = waiting.pop()
        assert json.loads(text[slice(*value.span)]) == value.data == expected
        assert len(value.members) == (len(expected) if isinstance(expected, dict | list) else 0)
        waiting += ((member, expected[key]) for key, member in value.members.items())


@given(st.text('{}[]",:\\ \n1e-NaInfity\ufeff', max_size=12))
def test_any_text_gives_a_value_or_a_place(text):
    root, problem = parse_json(text)
    assert root or 0 <= problem.offset <= len(text)


def test_a_huge_number_is_read():
    assert parse_json("9" * 10_000).problem is None
