from collections import Counter

import pytest

from numnlg.errors import InputError
from numnlg.studies import create_study, list_studies, study_status
from numnlg.studies.ratings import load_ratings


@pytest.fixture
def two(submit):
    return [submit("secret-one", "One {n}.").label, submit("secret-two", "Two {n}.").label]


def test_the_seed_fixes_the_sample_and_the_order_but_not_the_links(two, create):
    keys = [create("facts", two, name=name, tables=5, seed=seed) for name, seed in (("a", 1), ("b", 1), ("c", 2))]
    a, b, c = map(load_ratings, "abc")
    assert a.items == b.items
    assert set(a.tables) != set(c.tables)
    assert len({key for study in keys for key in study.values()}) == 9


def test_the_default_is_30_tables_with_3_raters_each(real_data):
    from numnlg import systems
    from numnlg.datasets import load_split

    systems.submit(["Text."] * 136, load_split("numericnlg", "val"), "mine", metrics=["length"])
    create_study("s", "facts", ["mine"], split="val")
    assert [each.items for each in study_status("s").raters] == [30 * 2] * 3


def test_a_larger_panel_shares_the_tables_evenly(two, create):
    create("best-worst", two, tables=10, panel=4)
    items = load_ratings("s").items
    assert set(Counter(example for _, example in {(item.rater, item.example_id) for item in items}).values()) == {3}
    assert sorted(Counter(item.rater for item in items).values()) == [7, 7, 8, 8]


@pytest.mark.parametrize("kind", ["validation", "facts", "best-worst"])
def test_raters_see_no_system_name_and_each_has_an_order_of_their_own(two, create, play, fixed_checker, kind):
    keys = create(kind, two, tables=8, panel=2)
    seen = [play(key, lambda screen: None) for key in keys.values()]
    assert "secret" not in repr(seen)
    one, other = ([text for screen in screens for text in screen.texts] for screens in seen)
    assert sorted(one) == sorted(other)
    assert one != other
    assert {text[:3] for text in one[::2]} == {"One", "Two"}


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("ranking", {}, "no kind 'ranking'"),
        ("best-worst", {"labels": ["secret-one"]}, "Name 2 or more"),
        ("facts", {"labels": []}, "Name 1 or more"),
        ("facts", {"labels": ["secret-one", "secret-one"]}, "twice"),
        ("facts", {"labels": ["secret-on"]}, "Did you mean 'secret-one'"),
        ("facts", {"tables": 0}, "`tables` is 0"),
        ("facts", {"raters": 4}, "need a panel of 4"),
        ("facts", {"panel": ["ann", "ann "]}, "twice"),
        ("facts", {"panel": 7}, "work for 6 raters"),
        ("facts", {"withhold": 0.5}, "is for validation"),
        ("facts", {"name": " "}, "printable"),
        ("facts", {"seed": 2**70}, "`seed` is"),
        ("facts", {"dataset": "accuracy-task"}, "Use `kind='validation'`"),
        ("validation", {"withhold": 50}, "Choose from 0 to 1"),
        ("validation", {"withhold": float("nan")}, "Choose from 0 to 1"),
    ],
)
def test_a_bad_design_is_refused_and_nothing_is_stored(two, create, kind, options, message):
    with pytest.raises(InputError, match=message):
        create(kind, **{"labels": two, **options})
    assert list_studies() == []
