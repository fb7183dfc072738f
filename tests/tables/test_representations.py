from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg import InputError
from numnlg.tables import LINEARISATIONS, REPRESENTATIONS, Table, data_table, linearise, operation_table, represent
from numnlg.tables.linearise import linear_facts, representative_facts
from numnlg.text.tokens import ngrams

# The shape of the paper's Figure 2: two systems, three metrics, and the target loses on the middle one.
TABLE = Table.build(
    name="Table 5",
    caption="Chunking results on the Harbour corpus.",
    row_headers=[["System", "Our tagger"], ["System", "Rule list"]],
    column_headers=["Prec.", "Rec.", "F1"],
    contents=[["78.4", "70.1", "74.0"], ["72.2", "71.9", "72.0"]],
    metrics=["Prec.", "Rec.", "F1"],
    targets=["Our tagger"],
)
OPENING = "table 5 shows chunking results on the harbour corpus . "
VALUES = "prec. of system our tagger is 78.4 . rec. of system our tagger is 70.1 . f1 of system our tagger is 74.0 ."
DIFFERENCES = (
    "prec. of system our tagger is larger than system rule list . "
    "rec. of system our tagger is smaller than system rule list . "
    "f1 of system our tagger is larger than system rule list ."
)


def winners(extremes):
    return [(each.winner.header, each.winner.metric, each.winner.cell.text) for each in extremes]


def test_data_table_has_header_category_value_metric_and_target():
    assert [(r.header, r.category, r.cell.value, r.metric, r.targeted) for r in data_table(TABLE)] == [
        ("Our tagger", "System", 78.4, "Prec.", True),
        ("Our tagger", "System", 70.1, "Rec.", True),
        ("Our tagger", "System", 74.0, "F1", True),
        ("Rule list", "System", 72.2, "Prec.", False),
        ("Rule list", "System", 71.9, "Rec.", False),
        ("Rule list", "System", 72.0, "F1", False),
    ]


def test_a_non_target_can_win_and_differences_are_target_minus_other():
    operations = operation_table(TABLE)
    assert winners(operations.maxima) == [
        ("Our tagger", "Prec.", "78.4"),
        ("Rule list", "Rec.", "71.9"),
        ("Our tagger", "F1", "74.0"),
    ]
    assert [header for header, _, _ in winners(operations.minima)] == ["Rule list", "Our tagger", "Rule list"]
    assert [each.text for each in operations.differences] == ["6.2", "-1.8", "2.0"]


@pytest.mark.parametrize(
    ("representation", "expected"),
    [
        (
            "naive",
            "caption: table 5 chunking results on the harbour corpus. row name: system our tagger, system rule list. "
            "metric: prec., rec., f1. value: 78.4 70.1 74.0.",
        ),
        ("data", OPENING + VALUES),
        (
            "ops",
            f"{OPENING}our tagger has the largest prec. (78.4) of system . rule list has the largest rec. (71.9) of "
            f"system . our tagger has the largest f1 (74.0) of system . {DIFFERENCES}",
        ),
        (
            "data-ops",
            f"{OPENING}{VALUES} system our tagger has the largest prec. (78.4) . system rule list has the largest "
            f"rec. (71.9) . system our tagger has the largest f1 (74.0) . {DIFFERENCES}",
        ),
    ],
)
def test_linearisations_follow_the_papers_templates(representation, expected):
    assert linearise(TABLE, representation) == expected


def test_a_transposed_table_gives_the_same_sentences():
    transposed = Table.build(
        name=TABLE.name,
        caption=TABLE.caption,
        row_headers=TABLE.column_headers,
        column_headers=TABLE.row_headers,
        contents=[[cell.text for cell in column] for column in zip(*TABLE.rows, strict=True)],
        metrics=TABLE.metrics,
        metrics_axis="row",
        targets=TABLE.targets,
    )
    assert linearise(transposed, "data-ops") == linearise(TABLE, "data-ops")


def test_without_a_target_every_cell_is_targeted_and_the_largest_is_compared():
    table = replace(TABLE, targets=())
    assert all(record.targeted for record in data_table(table))
    assert [each.text for each in operation_table(table).differences] == ["6.2", "1.8", "2.0"]


def grouped(headers):
    contents = [["1"], ["2"], ["4"], ["3"]]
    return Table.build(row_headers=headers, column_headers=["F1"], contents=contents, metrics=["F1"], targets=["B"])


def test_blocks_in_which_the_systems_recur_are_compared_apart():
    table = grouped([["News", "A"], ["News", "B"], ["Web", "A"], ["Web", "B"]])
    assert winners(operation_table(table).maxima) == [("News B", "F1", "2"), ("Web A", "F1", "4")]


def test_families_of_systems_are_compared_together():
    table = grouped([["Old", "A"], ["Old", "B"], ["New", "C"], ["New", "D"]])
    assert winners(operation_table(table).maxima) == [("New C", "F1", "4")]


def test_systems_along_columns_are_compared_within_a_row():
    table = Table.build(
        row_headers=["News", "Web"],
        column_headers=["Base", "Ours"],
        contents=[["900k", "1.1M"], ["7", "-"]],
        metrics=["size", "size"],
        targets=["ours"],
    )
    operations = operation_table(table)
    assert winners(operations.maxima) == [("News Ours", "size", "1.1M")]
    assert [each.value for each in operations.differences] == pytest.approx([200_000])


def ranking(rows):
    """A table from each row's value and whether it is a target."""
    return Table.build(
        row_headers=[f"net{number}" for number in range(len(rows))],
        column_headers=["F1"],
        contents=[[value] for value, _ in rows],
        metrics=["F1"],
        targets=[f"net{number}" for number, (_, targeted) in enumerate(rows) if targeted],
    )


@given(st.lists(st.tuples(st.sampled_from(["-1", "0", "2", "2.0", "3%", "2k", "2000", "-"]), st.booleans())))
def test_the_representative_facts_have_the_same_runs_of_four_words_as_all_facts(rows):
    def runs(facts):
        return {run for fact in facts for run in ngrams(fact.split(), 4)}

    table = ranking(rows)
    every = [fact for name in LINEARISATIONS for fact in linear_facts(table, name)]
    assert runs(representative_facts(table)) == runs(every)


def test_the_representative_facts_grow_with_the_cells_and_not_with_the_pairs():
    facts = representative_facts(ranking([(str(number // 2), number % 2) for number in range(400)]))
    assert 400 <= len(facts) < 4 * 400


def test_markdown_keeps_every_cell_in_its_column():
    table = Table.build(row_headers=[["A", "x|y"]], column_headers=[["Dev", "-"], "Test"], contents=[["1"]])
    assert represent(table, "markdown").splitlines()[2:] == [
        "|  | Dev | Test |",
        "| --- | --- | --- |",
        "| A / x\\|y | 1 |  |",
    ]


def test_the_prompt_holds_the_table_its_metrics_and_its_targets():
    prompt = represent(TABLE, "prompt")
    assert represent(TABLE, "markdown") in prompt
    assert prompt.endswith("Metrics: Prec., Rec., F1\nFocus on: Our tagger")


@pytest.mark.parametrize("representation", REPRESENTATIONS)
def test_an_empty_table_can_be_represented(representation):
    assert represent(Table.build(row_headers=[], column_headers=[], contents=[]), representation)


def test_an_unknown_representation_names_the_choices():
    with pytest.raises(InputError, match="data-ops, markdown, prompt"):
        represent(TABLE, "html")
