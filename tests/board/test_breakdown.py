from dataclasses import replace

import pytest

from numnlg.accuracy.findings import CATEGORIES, Finding
from numnlg.board.breakdown import ERRORS, by_table_size, errors_by_example, errors_per_text, list_findings
from numnlg.board.ordering import order_examples
from numnlg.systems import submit

ONE_WRONG = "EviNet reaches an F1 of 57.1."
TWO_WRONG = "TermBridge reaches a BLEU of 63.5 on Legal. Generic reaches a BLEU of 42.9 on Medical."
FINDINGS = {
    "a": [
        Finding(0, 4, "57.1", "contradicted", "number", explanation="F1 of EviNet is 75.1"),
        Finding(5, 9, "best", "supported", kind="inferred"),
    ],
    "b": [
        Finding(0, 4, "huge", "contradicted", "word"),
        Finding(5, 9, "fast", "unverifiable", "not_checkable", "inferred"),
        Finding(10, 11, "3", "unverifiable"),
    ],
}


def test_errors_per_text_are_the_counts_over_all_examples(sample):
    system = submit([ONE_WRONG, TWO_WRONG, *["See below."] * 8], sample, "s", metrics=["accuracy"]).system
    assert errors_per_text(system) == dict.fromkeys(CATEGORIES, 0) | {"number": 0.3}


def test_a_system_without_accuracy_has_no_errors_rather_than_none(sample, outputs, scored):
    assert errors_per_text(submit(outputs, sample, "s", metrics=["length"]).system) == {}
    assert errors_by_example(scored({}, ["length"])) == {}


def test_sizes_split_the_tables_and_each_group_is_scored_alone(sample, scored):
    groups = by_table_size(scored({0: ONE_WRONG, 1: TWO_WRONG}), sample)
    assert [(each.fewest, each.most, each.tables) for each in groups] == [(8, 12, 6), (15, 15, 1), (16, 16, 3)]
    assert [each.estimates["contradicted-facts"].value for each in groups] == pytest.approx([1 / 6, 0, 2 / 3])
    assert groups[1].estimates["contradicted-share"].value is None


def test_tables_of_one_size_are_one_group(sample, scored):
    same = replace(sample, examples=tuple(replace(each, table=sample[0].table) for each in sample))
    assert [each.tables for each in by_table_size(scored({}), same)] == [10]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["a0", "a1", "b0", "b1", "b2"]),
        ({"verdict": ERRORS}, ["a0", "b0", "b1"]),
        ({"verdict": "unverifiable"}, ["b1", "b2"]),
        ({"category": "word"}, ["b0"]),
        ({"verdict": ERRORS, "kind": "inferred"}, ["b1"]),
        ({"words": " evinet "}, ["a0"]),
        ({"words": ".*"}, []),
    ],
)
def test_filtered_findings_keep_their_positions(filters, expected):
    assert [f"{each.example}{each.position}" for each in list_findings(FINDINGS, **filters)] == expected


def test_worst_sums_the_errors_and_disagreement_takes_their_spread(sample, scored):
    both = [scored({0: ONE_WRONG, 1: TWO_WRONG}), scored({1: TWO_WRONG})]
    first, second, *rest = sample.ids
    assert order_examples(sample.ids, both, "errors") == [second, first, *rest]
    assert order_examples(sample.ids[::-1], both, "errors-apart") == [first, *rest[::-1], second]


def test_overlap_orders_by_rouge(sample, scored):
    perfect = dict(enumerate(sample.references))
    both = [scored(perfect | {4: "No.", 7: "No."}, ["rouge-l"]), scored(perfect | {4: "No."}, ["rouge-l"])]
    assert order_examples(sample.ids, both, "overlap")[:2] == [sample.ids[4], sample.ids[7]]
    assert order_examples(sample.ids, both, "overlap-apart")[0] == sample.ids[7]


@pytest.mark.parametrize("order", ["given", "errors", "overlap", "errors-apart", "overlap-apart"])
def test_without_scores_the_order_stays(sample, scored, order):
    assert order_examples(sample.ids, [], order) == sample.ids
    assert order_examples(sample.ids, [scored({}, ["length"])], order) == sample.ids
