"""The verifier, without English: claims are written in the corpus's notation."""

import json

import pytest

from numnlg import InputError
from numnlg.accuracy.result_tables import claims
from numnlg.accuracy.result_tables.corpus.notation import read_label
from numnlg.accuracy.result_tables.forms import amount_in, claim_of
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import verify
from numnlg.tables import Table

CASES = """
qa      HOLDS    72.5   v r4c2
qa      FAILS    72.6   v r4c2
qa      HOLDS    64     v r4c1
qa      UNCLEAR  55     v r2c1
qa      HOLDS    70     v r3c2 about
qa      FAILS    80     v r3c2 about
qa      HOLDS    40     v r1-4c1 above
qa      FAILS    45     v r1-4c1 above
qa      HOLDS    64.1   v r*c1 max
qa      HOLDS    80.0   v r*c1 max
qa      HOLDS    60.4   v r1-3c1 top
qa      HOLDS    58.0   v r2,3c1 mean
qa      HOLDS    0.22B  v r4c7
speech  HOLDS    4.8    v r1-3c1 top
parts   HOLDS    71.2%  v r1c1
parts   HOLDS    0.03   v r1c1 p2
parts   FAILS    0.03   v r1c1
parts   HOLDS    84     v r2c2 p2
qa      HOLDS    8.5    gap r4c1 r2
qa      UNCLEAR  8.6    gap r4c1 r2
qa      FAILS    8.9    gap r4c1 r2
qa      HOLDS    3.7    gap r4c1 r1-3 top
qa      HOLDS    22.9   gap r4c1 r1-3 max
qa      HOLDS    8.4    gap r4c2 c1
speech  HOLDS    70     rel r4c2 r1
speech  FAILS    60     rel r4c2 r1
qa      HOLDS    twice  times r3c7 r4
qa      FAILS    3      times r3c7 r4
qa      HOLDS    4      wins r4c* r*
qa      FAILS    5      wins r4c* r*
qa      HOLDS    -      better r4c* r3
qa      FAILS    -      better r4c* r3 all
qa      HOLDS    -      better r3c* r4 some
qa      FAILS    -      better r3c* r4
qa      HOLDS    -      better r4c1 r*
qa      FAILS    -      better r4c1 r5
qa      FAILS    -      better r4c1 r3 not
qa      FAILS    -      better r1-3c5 r4 not
qa      HOLDS    -      better r1-3c1 r4 not
qa      FAILS    -      better r4c1 r4
speech  HOLDS    -      better r4c* r* all
speech  FAILS    -      better r4c3 r1
speech  FAILS    -      higher r4c1 r1
speech  UNCLEAR  -      better r2c1,2 r3
speech  HOLDS    -      higher r*c2 c1 all
blocks  HOLDS    -      better r2,4c1 r1,3 all
blocks  HOLDS    -      best r2c1 r*
blocks  HOLDS    -      higher r3,4c1 r1,2 all
qa      HOLDS    -      best r4c* r*
qa      FAILS    -      best r4c6 r*
qa      HOLDS    -      best r4c6 r* 2nd
qa      HOLDS    -      best r3c1 r1-3
qa      HOLDS    -      worst r1,2c1 r*
qa      HOLDS    -      best r4c2 c*
parts   HOLDS    -      highest r2c1 r*
parts   HOLDS    -      highest r1c1 r* p2
qa      HOLDS    -      close r4c5 r3
qa      FAILS    -      close r4c5 r1
qa      FAILS    -      tie r4c5 r3
depth   HOLDS    -      rises r3c1 r*
depth   FAILS    -      falls r3c1 r*
depth   UNCLEAR  -      rises r3c2 r*
depth   FAILS    -      rises r3c2 r* all
speech  HOLDS    -      mostgain r4c2 r1
speech  FAILS    -      mostgain r4c1 r1
qa      HOLDS    -      sig r4c1 r2
qa      FAILS    -      sig r4c5 r2
speech  UNCLEAR  -      sig r4c1 r2
"""


def claim(table, number, label):
    return claim_of(read_label(label, (len(table.rows), len(table.column_headers)))[0], amount_in(number))


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_claim_has_its_outcome_and_survives_json(tables, case):
    name, outcome, number, label = case.split(maxsplit=3)
    claimed = claim(tables[name], number, label)
    assert verify(claimed, Schema(tables[name])).outcome.name == outcome
    assert claims.from_json(json.loads(json.dumps(claims.to_json(claimed)))) == claimed


@pytest.mark.parametrize("rows", [(9,), (-1,), ()])
def test_cells_outside_the_table_decide_nothing(tables, rows):
    claimed = claims.Value(own=claims.Cells(rows, (0,)), amount=claims.Amount(80.0))
    assert verify(claimed, Schema(tables["qa"])).outcome.name == "UNCLEAR"


@pytest.mark.parametrize("fields", [[], {"kind": "Guess"}, {"kind": "Rank", "own": 3}])
def test_what_is_no_claim_is_refused(fields):
    with pytest.raises(InputError, match="claim"):
        claims.from_json(fields)


def test_a_cell_that_was_not_read_leaves_its_claims_undecided():
    table = Table.build(row_headers=list("ABC"), column_headers=["F1"], contents=[["80.1"], ["82.4"], ["83.1.5"]])
    outcomes = [
        verify(claim(table, "-", label), Schema(table)).outcome.name for label in ("best r2c1 r*", "better r2c1 r1")
    ]
    assert outcomes == ["UNCLEAR", "HOLDS"]


@pytest.mark.parametrize(
    ("caption", "column", "outcome"),
    [
        ("Results", "Wobble", "HOLDS"),
        ("Results", "Wobble ↓", "FAILS"),
        ("Results", "Total (s)", "FAILS"),
        ("Results (lower is better)", "Wobble", "FAILS"),
        ("Perplexity of two models", "Test", "FAILS"),
        ("Error analysis with F1", "Test", "HOLDS"),
        ("Accuracy of two models", "Triplet loss", "HOLDS"),
        ("Mean training time of two models", "Small", "FAILS"),
        ("Results", "Energy saved", "HOLDS"),
        ("Accuracy", "Mean ± std", "HOLDS"),
        ("Accuracy of two models. LW is the lane error.", "LW", "FAILS"),
    ],
)
def test_which_way_is_better(caption, column, outcome):
    table = Table.build(row_headers=list("AB"), column_headers=[column], contents=[["82.4"], ["80.1"]], caption=caption)
    assert verify(claim(table, "-", "better r1c1 r2"), Schema(table)).outcome.name == outcome


def test_an_unlisted_metric_that_runs_against_a_listed_one_has_no_better_side():
    contents = [["70.0", "9.5", "1.5"], ["75.0", "6.5", "2.5"], ["80.0", "2.5", "3.5"]]
    table = Table.build(row_headers=list("ABC"), column_headers=["F1", "Wobble", "Vigour"], contents=contents)
    labels = ("best r3c2 r*", "highest r3c2 r*", "best r1c3 r*")
    assert [verify(claim(table, "-", each), Schema(table)).outcome.name for each in labels] == [
        "UNCLEAR",
        "FAILS",
        "FAILS",
    ]


def test_a_variant_that_follows_each_system_meets_that_system_alone():
    names = ["Alder", "Alder + noise", "Birch large", "with noise"]
    table = Table.build(row_headers=names, column_headers=["F1"], contents=[["60.0"], ["62.0"], ["70.0"], ["71.0"]])
    assert verify(claim(table, "-", "better r2,4c1 r1,3 all"), Schema(table)).outcome.name == "HOLDS"
