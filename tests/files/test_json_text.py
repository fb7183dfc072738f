import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.errors import InputError
from numnlg.files.json_text import json_values

VALUES = st.recursive(
    st.none() | st.integers() | st.text('a,:[]{}"\\\n#'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text('a:"'), inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(VALUES, max_size=4), st.sampled_from([None, 2]))
def test_a_stream_of_values_is_read_back(values, indent):
    text = "\n".join(json.dumps(value, indent=indent) for value in values)
    assert [found.value for found in json_values(text, "f")] == values


def test_comments_commas_and_marks_between_values_are_passed_over():
    found = json_values('// run 3\n{"a": 1},\n\n# second\n\ufeff{"a": 2}\n', "f")
    assert [(value.line, value.value) for value in found] == [(2, {"a": 1}), (5, {"a": 2})]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"a": "cut', "cut off"),
        ('{"a": 1', "cut off"),
        ('{"a": 1,}', "a comma before the closing bracket"),
        ("{'a': 1}", "a single or curly quote at column 2"),
        ('{"a": ' + "9" * 5000 + "}", "a number is too long"),
        ("Loading the model", "expecting value"),
    ],
    ids=range(6),
)
def test_a_broken_line_is_named_and_reading_goes_on(line, cause):
    first, broken, last = json_values(f'{{"a": 0}}\n{line}\n{{"a": 2}}\n', "f")
    assert (first.value, broken.line, last.line, last.value) == ({"a": 0}, 2, 3, {"a": 2})
    assert cause in broken.fault


@pytest.mark.parametrize("text", ['\n[\n"a,\\n",\n\n{"b":\n1}\n]', '\n{\n"a":\n1,\n"b": []}'])
def test_members_know_their_lines(text):
    assert next(json_values(text, "f")).member_lines() == [3, 5]


def test_a_repeated_key_still_shows():
    assert next(json_values('{"a": 1, "a": 2}', "f")).value.pairs == [("a", 1), ("a", 2)]


def test_a_fault_inside_a_document_is_named_by_its_own_line():
    [broken] = json_values("[1,\n2 3]", "f")
    assert broken.line == 2 and "not valid JSON" in broken.fault


def test_the_limit_on_nesting_is_exact():
    assert not next(json_values("[" * 50 + "]" * 50, "f")).fault
    with pytest.raises(InputError, match="f, line 2 is past the limit of 50 levels"):
        next(json_values("\n" + "[" * 51 + "]" * 51, "f"))
