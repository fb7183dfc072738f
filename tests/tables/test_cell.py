import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.tables import parse_cell


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("85.3", {"value": 85.3, "decimals": 1}),
        (" 1.60", {"value": 1.6, "digits": "1.60", "decimals": 2}),
        (".36", {"value": 0.36}),
        ("12,345.5", {"value": 12345.5}),
        ("+0.8", {"value": 0.8}),
        ("−2.8", {"value": -2.8}),
        ("71.2 ± 0.3", {"value": 71.2, "spread": 0.3, "further": ()}),
        ("93.1%±0.2%", {"value": 93.1, "unit": "%", "spread": 0.2}),
        ("86.9 (68.8)", {"value": 86.9, "further": (68.8,)}),
        ("21.6±0.2 (21.9)", {"value": 21.6, "spread": 0.2, "further": (21.9,)}),
        ("0.71/0.12", {"value": 0.71, "further": (0.12,)}),
        ("6.5M", {"number": 6.5, "value": 6_500_000}),
        ("20k", {"value": 20_000}),
        ("15ms", {"number": 15, "value": 0.015, "unit": "ms"}),
        ("2 h", {"number": 2, "value": 7200}),
        ("2h 30m", {"number": 2, "value": 9000}),
        ("1:02:30", {"value": 3750}),
        ("2.1 ± 0.3 ms", {"value": 0.0021, "spread": 0.3}),
        ("1.8TB", {"number": 1.8, "value": 1.8e12}),
        ("2 KiB", {"value": 2048}),
        ("2.3×10⁷", {"number": 2.3, "value": 2.3e7, "marks": "", "further": (2.3e7,)}),
        ("1.3⋅107", {"value": 1.3e7}),
        ("5.30×10−6", {"value": 5.3e-6}),
        ("2 x 10^-3", {"value": 0.002}),
        ("(2.1 ± 0.3)×10⁻²", {"value": 0.021, "spread": 0.3}),
        ("10⁻³", {"value": 0.001}),
        ("3×100", {"value": 3, "further": (100,)}),
        ("80, 000", {"value": 80_000}),
        ("1'240", {"value": 1240}),
        ("82.4¹ᵃ", {"value": 82.4, "marks": "¹ᵃ"}),
        ("87.6*± 0.2", {"value": 87.6, "spread": 0.2}),
        ("4x", {"value": 4, "unit": "x"}),
        ("35.1†‡", {"value": 35.1, "marks": "†‡"}),
        ("*35.1", {"value": 35.1, "marks": "*"}),
        ("≤ 4.1", {"value": 4.1, "bound": "≤"}),
        ("2e-5", {"value": 2e-5, "decimals": 5}),
    ],
)
def test_reads_cells_as_papers_print_them(text, expected):
    cell = parse_cell(text)
    assert {name: getattr(cell, name) for name in expected} == expected


@pytest.mark.parametrize("text", ["", "-", "—", "n/a", "NR", "?", "*"])
def test_a_cell_that_says_there_is_no_value_is_blank(text):
    assert parse_cell(text).is_blank
    assert parse_cell(text).value is None


@pytest.mark.parametrize(
    "text",
    ["yes", "4-gram", "2nd", "128, 256", "11.28.11.05", "1e999", "9" * 400, "1 ± " + "9" * 400, f"1 ({10**400:,})"],
)
def test_words_and_garbled_numbers_have_no_value(text):
    assert parse_cell(text).value is None
    assert not parse_cell(text).is_blank


@given(st.decimals(-1_000_000, 1_000_000, places=2), st.sampled_from(["", "%", " ± 0.1", "*", " (3.2)", "/7"]))
def test_the_leading_number_survives_any_suffix(number, suffix):
    assert parse_cell(f"{number}{suffix}").value == float(number)


@given(st.text() | st.text("0123456789.,+-−eE%kM±()/ "))
def test_any_text_is_a_cell(text):
    cell = parse_cell(text)
    assert cell.text == text.strip()
    assert (cell.value is None) == (cell.digits == "")
