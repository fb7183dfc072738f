"""Ids are known by being the split's, whatever they look like and wherever they stand."""

import csv
import html
import io
import json
from dataclasses import replace

import pytest

from numnlg.outputs import OutputsError, align_outputs, read_outputs

WORDS = ["main", "a", "ablation", "model", "Table-2", "speed", "t7", "größe", "a-b", "end"]
IDS = {
    "words": WORDS,
    "paths": [f"scigen/test-CL/{n}" for n in (1, 12, 120, 2, 3, 4, 5, 6, 7, 8)],
    "numbers": [str(n) for n in (3, 1, 2, 7, 5, 4, 10, 9, 8, 6)],
    "large numbers": [str(n) for n in range(500, 400, -10)],
}


def renamed(split, ids):
    return replace(split, examples=tuple(replace(each, id=id) for each, id in zip(split, ids, strict=True)))


@pytest.fixture(params=IDS)
def split(request, sample):
    return renamed(sample, IDS[request.param])


@pytest.fixture
def backwards(split, texts):
    return list(zip(split.ids, texts, strict=True))[::-1]


def test_named_columns_are_joined_on_any_ids(split, texts, backwards, write, name):
    rows = [(1, int(id) if id.isdigit() else id, "model-a", text) for id, text in backwards]
    assert read_outputs(write(name, [("seed", "id", "by", "output"), *rows]), split, name=name).texts == texts


@pytest.mark.parametrize(
    "shape",
    [
        lambda pairs: json.dumps(dict(pairs)),
        lambda pairs: json.dumps({"outputs": dict(pairs)}),
        lambda pairs: "\n".join(json.dumps({id: text}) for id, text in pairs),
        lambda pairs: "\n".join(f"{id}\t{text}" for id, text in pairs),
        lambda pairs: "\n".join(f"{id}: {text}" for id, text in pairs),
        lambda pairs: "\n".join(json.dumps({"custom_id": f"request-{id}", "output": text}) for id, text in pairs),
    ],
)
def test_ids_are_found_without_a_header(split, texts, backwards, shape):
    assert read_outputs(shape(backwards).encode(), split).texts == texts


def test_a_position_is_not_taken_for_an_id_that_is_a_number(sample, texts):
    lines = [json.dumps({"index": n, "output": text}) for n, text in enumerate(texts, 1)][::-1]
    assert read_outputs("\n".join(lines).encode(), renamed(sample, IDS["numbers"])).texts == texts


def test_a_word_that_is_also_an_id_stays_in_plain_text(sample):
    texts = tuple(f"A system, model, wins set {n} at the end" for n in range(10))
    assert read_outputs("\n".join(texts).encode(), renamed(sample, WORDS)).texts == texts


@pytest.mark.parametrize("name", ["o.txt", "o.csv"])
@pytest.mark.parametrize("form", ["{} {}", "{} ({})", "{} [{}]", "{} ||| {}", "{}\t{}", "{} #{}", "{} (id: {})"])
def test_an_id_at_the_end_of_each_line_is_its_id(sample, form, name):
    texts = tuple(f"System {n} is the best one." for n in range(10))
    lines = [form.format(*pair) for pair in zip(texts, sample.ids, strict=True)]
    assert read_outputs("\n".join(lines[::-1]).encode(), sample, name=name).texts == texts


def test_an_id_that_ends_a_sentence_is_part_of_it(sample):
    texts = tuple(f"Ours is best on {id}." for id in sample.ids)
    assert align_outputs(texts, sample).texts == texts


def test_a_line_that_lacks_its_id_is_named(sample, pairs):
    lines = [f"{text} ({id})" for id, text in pairs[:-1]]
    with pytest.raises(OutputsError, match="line 10: there is no id"):
        read_outputs("\n".join([*lines, "Ours is best."]).encode(), sample)


@pytest.mark.parametrize("name", ["o.txt", "o.csv"])
@pytest.mark.parametrize(("mark", "score"), [(",", "-0.25"), (";", "-0.25"), (";", "-0,25"), (",", "-0,25")])
@pytest.mark.parametrize("quoted", [True, False])
def test_fairseqs_lines_are_read_with_commas_or_semicolons(sample, texts, name, mark, score, quoted):
    rows = [
        row
        for n, text in list(enumerate(texts))[::-1]
        for row in ([f"S-{n}", "the source", ""], [f"H-{n}", score, "to@@ ken"], [f"D-{n}", score, text])
    ]
    file = io.StringIO()
    csv.writer(file, delimiter=mark).writerows(rows)
    content = file.getvalue() if quoted else "\n".join(map(mark.join, rows))
    assert read_outputs(content.encode(), sample, name=name).texts == texts


@pytest.mark.parametrize(
    "escape",
    [html.escape, lambda text: html.escape(html.escape(text)), lambda text: text.replace("<", "\\u003c")],
)
def test_escaped_reasoning_is_removed(sample, texts, escape):
    given = [escape(f"<think>Is 3 < 4?</think>{text}</s>") for text in texts]
    assert align_outputs(given, sample).texts == texts


def test_an_escaped_sign_alone_is_left_as_it_is(sample):
    texts = tuple(f"It wins {n} times (p &lt; 0.05)." for n in range(10))
    assert align_outputs(texts, sample).texts == texts
