from dataclasses import replace

import pytest

from numnlg.baseline import baseline_class
from numnlg.tables import Table

TABLE = Table.build(
    name="Table 5",
    caption="Chunking results. Bold is best.",
    row_headers=[["System", "Ours"], ["System", "Rules"]],
    column_headers=["Prec.", "F1", "Speed"],
    contents=[["78.4", "74.0", "3"], ["72.2", "72.0", "9"]],
    metrics=["Prec.", "F1", "Speed"],
    targets=["Ours"],
)
OPENING = "table 5 shows chunking results."


def describe(name, table=TABLE):
    [output] = baseline_class(name)(name).generate([table])
    return output


def test_the_template_speaks_of_the_last_maximum_that_a_target_wins():
    assert describe("template") == f"{OPENING} we can see that ours outperforms other system with 74.0 of f1."


def test_where_no_target_wins_the_template_speaks_of_the_last_maximum():
    table = Table.build(row_headers=["A", "B"], column_headers=["x", "y"], contents=[[1, 2], [3, 4]], targets=["A"])
    assert describe("template", table) == "the table shows results. we can see that b y outperforms others with 4."


def test_without_numbers_the_template_claims_nothing():
    assert describe("template", replace(TABLE, rows=())) == OPENING


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        ("control-caption", OPENING, "bold is best."),
        ("control-padded-caption", OPENING, "in terms of all metrics."),
        ("control-caption-values", OPENING, "best. 78.4 74.0 3"),
        ("control-linearised-input", "caption: table 5", "value: 78.4 74.0 3."),
        ("control-every-cell", "prec. of system ours is 78.4 .", "speed of system rules is 9 ."),
        ("control-last-row", "our model, rules,", "is best."),
        ("control-flipped-template", OPENING, "ours underperforms other system with 74.0 of f1."),
        ("control-everybody-best", "ours is the best on speed with 3.", "rules is the best on speed with 9."),
        ("control-guesses-and-cells", "rules is the best. rules outperforms ours. ours scores 78.4", "9 on speed."),
        ("control-guesses-with-values", "rules is the best on speed with 9.", "outperforms ours, which scores 3."),
        ("control-every-pair", "ours outperforms rules on prec. by 6.2", "on f1 by 2.0 (74.0 vs. 72.0)."),
        ("control-first-pairs", "ours outperforms rules on prec. by 6.2", "on f1 by 2.0 (74.0 vs. 72.0)."),
        ("control-every-winner", "ours is the best on prec. with 78.4.", "ours is the best on f1 with 74.0."),
        ("control-key-facts", "ours is the best on prec. with 78.4.", "on f1 by 2.0 (74.0 vs. 72.0)."),
    ],
)
def test_controls(name, start, end):
    assert baseline_class(name).kind == "control"
    assert describe(name).startswith(start) and describe(name).endswith(end)
