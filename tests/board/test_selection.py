import pytest

from numnlg.board import leaderboard
from numnlg.board.selection import best_in_columns, select, training_of
from numnlg.systems import SystemInfo, submit


@pytest.fixture
def systems(sample, outputs, loosely):
    given = [
        (outputs, SystemInfo(name="base", kind="baseline", trained_on=("train", "val"))),
        (outputs, SystemInfo(name="mine", training_data="the\nweb")),
        (["No."] * len(sample), SystemInfo(name="poor")),
        (loosely(sample.references), SystemInfo(name="saw-it", trained_on=("test",))),
        (sample.references, SystemInfo(name="trick", kind="control")),
    ]
    return [submit(texts, sample, info, metrics=["rouge-l"]).system for texts, info in given]


def test_filters_combine_and_never_drop_a_control(systems):
    def labels(**filters):
        return [each.label for each in select(systems, **filters)]

    assert [training_of(each) for each in systems[:3]] == ["train+val", "the web", "none stated"]
    assert labels(kind="baseline") == ["base", "trick"]
    assert labels(kind="submitted", training="the web") == ["mine", "trick"]
    assert labels(kind="baseline", training="the web") == ["trick"]


def test_the_best_are_all_that_tie_but_no_control_and_none_that_saw_the_split(systems):
    assert best_in_columns(leaderboard("sample")) == {"rouge-l": {systems[0].id, systems[1].id}}
