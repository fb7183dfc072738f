import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import numnlg
from numnlg.accuracy.calibration import sealed
from numnlg.accuracy.result_tables.corpus.label_reader import LabelReader
from numnlg.accuracy.result_tables.corpus.notation import read_marked
from numnlg.accuracy.result_tables.corpus.sources import Source
from numnlg.accuracy.result_tables.corpus.texts import Labelled
from numnlg.accuracy.result_tables.model_reader.answer import readings_in
from numnlg.accuracy.result_tables.model_reader.question import instructions, reply_schema
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.tables.reading import read_table

TABLE = "Model,News,Web\nCRF,85.7,70.9\nBiLSTM,88.6,77.4\nOurs,91.2,75.3"
OURS, CRF = {"rows": [2], "columns": [0]}, {"rows": [0], "columns": [0]}
BEATS = {"kind": "Compare", "own": OURS, "rival": CRF, "direction": "better"}


def value(number):
    return {"kind": "Value", "own": OURS, "amount": {"value": number}}


def reply(*items):
    return json.dumps({"claims": [{"sentence": n, "words": words, "claim": claim} for n, words, claim in items]})


@pytest.fixture
def checked(model_server):
    def check(text, answer):
        model_server.answer = lambda asked: answer
        return numnlg.check(TABLE, text, reader=numnlg.ModelReader(numnlg.Server(model_server.url, "m")))

    return check


@pytest.fixture
def flags(model_server):
    return "--reader", "model", "--endpoint", model_server.url, "--model", "m"


def test_the_verifier_judges_the_models_claims(checked):
    text = "Ours has 92.1. It beats the CRF, and is faster."
    found = checked(text, reply((1, "92.1", value(92.1)), (2, "beats", BEATS), (2, "faster", {"kind": "Outside"})))
    assert [(text[each.start : each.end], each.verdict, each.correction, each.probability) for each in found] == [
        ("92.1", "contradicted", "91.2", None),
        ("beats", "supported", None, None),
        ("faster", "unverifiable", None, None),
    ]


def test_the_example_in_the_instructions_is_a_valid_reply(checked):
    text, answer = re.search(r"(?s)\n1\. (.*?)\n\ngives\n\n(.*)", instructions()).groups()
    assert [each.verdict for each in checked(text, answer)] == ["supported"] * 4


def test_the_model_sees_the_headers_and_no_value(checked, model_server):
    checked("Ours is good.", reply())
    [asked] = model_server.asked
    question = asked.prompt.removeprefix(instructions())
    assert "2: Model / Ours" in question and "1: Web" in question and "1. Ours is good." in question
    assert not re.search(r"\d\.\d", question)
    assert asked.body["response_format"]["json_schema"]["schema"] == reply_schema()


def test_the_precision_of_a_number_is_the_texts(checked):
    [found] = checked("Ours has 91.4.", reply((1, "91.4", value(91.4) | {"amount": {"value": 91.4, "decimals": 0}})))
    assert found.verdict == "contradicted"


def test_repeated_words_are_found_in_turn_and_never_inside_a_number(checked):
    text = "Of 91.25, 191 and 91, Ours has 91."
    found = checked(text, reply((1, "91", {"kind": "Outside"}), (1, "91", value(91))))
    assert [each.start for each in found] == [18, 31]


@pytest.mark.parametrize(
    ("answer", "words", "why"),
    [
        ("Sure!", "Ours beats 92.1. Yes.", "no list of claims"),
        ('{"claims": 3}', "Ours beats 92.1. Yes.", "no list of claims"),
        (reply((3, "beats", BEATS)), "Ours beats 92.1. Yes.", "sentence that the text does not have"),
        (reply((2, "beats", BEATS)), "Yes.", "words that this sentence does not have"),
        (reply((1, "beats", {"kind": "Wins"})), "beats", "no valid claim"),
        (reply((1, "beats", BEATS | {"negate": True})), "beats", "no valid claim"),
        (reply((1, "beats", BEATS | {"rival": {"rows": [3], "columns": [0]}})), "beats", "cells that"),
        (reply((1, "92.1", value(91.2))), "92.1", "not the one in the text"),
        (reply((1, "Ours", {"kind": "UnknownName"})), "Ours", "one of the table's names"),
    ],
)
def test_an_invalid_reply_or_span_is_undecided(checked, caplog, answer, words, why):
    [found] = checked("Ours beats 92.1. Yes.", answer)
    assert (found.text, found.verdict, found.category) == (words, "unverifiable", None)
    assert why in found.explanation
    assert "In 1 of 1 texts" in caplog.text


def test_a_blank_text_is_not_sent(checked, model_server):
    assert (checked(" \n", ""), model_server.asked) == ([], [])


def fitting(shape):
    """Anything that the reply's schema allows."""
    if "$ref" in shape:
        return fitting(reply_schema()["$defs"][shape["$ref"].rpartition("/")[2]])
    if "anyOf" in shape:
        return st.one_of(*map(fitting, shape["anyOf"]))
    if "enum" in shape:
        return st.sampled_from(shape["enum"])
    if shape["type"] == "object":
        return st.fixed_dictionaries({name: fitting(each) for name, each in shape["properties"].items()})
    return {
        "array": st.lists(st.integers(0, 1), min_size=1, max_size=3),
        "integer": st.sampled_from([0, 1, 2, -1, 10**9]),
        "number": st.just(2),
        "boolean": st.booleans(),
        "null": st.none(),
    }[shape["type"]]


@given(
    st.lists(fitting(reply_schema()["properties"]["claims"]["items"]["properties"]["claim"]), min_size=5, max_size=5)
)
def test_any_reply_of_the_right_form_is_survived(claims):
    class Replying:
        signature = "test"

        def read(self, text, table):
            return [found for claim in claims for found in readings_in(reply((1, "2", claim)), text, table)]

    assert [each.text for each in numnlg.check(TABLE, "It is 2.", reader=Replying())] == ["2"] * 5


def test_check_and_errors_name_the_reader_and_leave_the_board_alone(
    cli, flags, model_server, sample, outputs, tmp_path
):
    (table := tmp_path / "table.csv").write_text(TABLE)
    model_server.answer = lambda asked: reply((1, "92.1", value(92.1)))
    result = cli("check", "--table", table, "--text", "Ours has 92.1.", *flags, "--json", "--fail-on=contradicted")
    assert result.code == 1
    assert re.fullmatch(r"checker\|reader:model:m@\w{7}\|v:\d+", json.loads(result.out)["signature"])

    numnlg.submit(outputs, sample, "mine", metrics=["accuracy"])
    command = ("errors", "mine", "--dataset", "sample", "--all", "--json")
    before = cli(*command).out
    rows = json.loads(cli(*command, *flags, "--set", "concurrency=2", "--set", "max_tokens=99").out)
    assert {each["verdict"] for row in rows for each in row["findings"]} == {"unverifiable"}
    assert rows[0]["signature"] != json.loads(result.out)["signature"]
    assert [asked.body["max_tokens"] for asked in model_server.asked[1:]] == [99] * len(sample)
    assert cli(*command).out == before


def test_a_paper_is_asked_about_in_one_go(cli, flags, model_server):
    model_server.answer = lambda asked: reply()
    result = cli("check", Path(__file__).parents[1] / "papers" / "report.md", *flags)
    assert (result.code, result.err.count(" tokens in")) == (0, 1)
    assert len(model_server.asked) > 1 and "reader:model:m@" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--reader", "model", "--model", "m"], "--endpoint must be"),
        (["--model", "m"], "for --reader model"),
        (["--reader", "labels"], "no reader 'labels'"),
        (["--reader", "model", "--set", "concurrency=many"], "whole number"),
    ],
)
def test_a_mistake_in_choosing_the_reader(cli, arguments, message):
    result = cli("errors", "mine", *arguments)
    assert result.code == 2 and message in result.err


def test_labels_are_read_without_their_verdict():
    table = read_table(TABLE)
    text, marks = read_marked("Ours {beats|better r3c1 r1 !} the CRF by {9|rel r3c1 r1}%.", (3, 2))
    reader = LabelReader(Labelled("test", "id", Source(table, "paper"), text, tuple(marks)))
    assert reader.read(text, Schema(table))[1].alternatives[0][0].amount.percent
    assert [each.verdict for each in numnlg.check(table, text, reader=reader)] == ["supported", "contradicted"]


def test_the_report_measures_a_model_and_the_ceiling(cli, flags, model_server, monkeypatch, tmp_path):
    (folder := tmp_path / "sealed").mkdir()
    for name in ("cases.jsonl", "weak.txt", "sentences.txt", "context.txt"):
        (folder / name).touch()
    (folder / "paragraphs.txt").write_text("@ t\nOurs has {92.1|v r3c1 !}. The CRF has {58.7|v r1c1 !}.")
    monkeypatch.setattr(sealed, "corpus_folder", lambda: tmp_path)
    monkeypatch.setattr(Source, "part", "sealed")
    sources = {"t": Source(read_table(TABLE), "paper")}
    monkeypatch.setattr("numnlg.accuracy.result_tables.corpus.sources.load_sources", lambda: sources)
    model_server.answer = lambda asked: reply((1, "92.1", value(92.1)))
    model, labels = (json.loads(cli("checker-report", *each, "--json").out) for each in (flags, ["--reader=labels"]))
    assert [(report["rates"][1]["hits"], report["rates"][1]["total"]) for report in (model, labels)] == [(1, 2), (2, 2)]
    assert "reader:model:m@" in model["signature"] and "reader:labels" in labels["signature"]
