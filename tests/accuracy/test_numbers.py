import pytest

from numnlg.accuracy.numbers import read_numbers, write_like


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("85.3, then 85 . 3 and .75", [85.3, 85.3, 0.75]),
        ("1,240 and 1, 240", [1240, 1, 240]),
        ("−0.5, +1.2 and (-3)", [-0.5, 1.2, -3]),
        ("98-90, 98 - 90, 1.2–3.4", [98, 90, 98, 90, 1.2, 3.4]),
        ("Twenty-one, one hundred and two, twelve", [21, 102, 12]),
        ("3rd, second, twenty first", [3, 2, 21]),
        ("F1, word2vec, 76ers, v1.2.3, someone", []),
        ("1e-4 and " + "9" * 400, [0.0001]),
    ],
)
def test_values(text, values):
    assert [number.value for number in read_numbers(text)] == values


def test_a_number_keeps_its_form():
    text = "7.10 % of 6 million, 2.5x"
    share, size, factor = read_numbers(text)
    assert (text[share.start : share.end], share.decimals, share.percent) == ("7.10", 2, True)
    assert (size.value, size.scale, factor.times) == (6, 1e6, True)


@pytest.mark.parametrize(
    ("value", "like", "written"), [(3, "two", "three"), (3, "2", "3"), (3, "first", "third"), (111, "first", "111th")]
)
def test_corrections_follow_the_form(value, like, written):
    assert write_like(value, read_numbers(like)[0]) == written
