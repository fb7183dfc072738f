import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
import sacrebleu

import numnlg
from numnlg.datasets import Example, Split
from numnlg.limits import OUTPUT_LENGTH
from numnlg.metrics.parent import parent, table_records
from numnlg.tables import Table
from numnlg_baselines.template import Template

CASES = json.loads(Path(__file__).with_name("parent_cases.json").read_text())
QUICK = ["bleu", "rouge-l", "parent"]
TABLE = Table.build(
    caption="Parsing results on the news corpus.",
    row_headers=["Base", "Ours"],
    column_headers=["LAS", "UAS"],
    contents=[["68.0", "70.0"], ["85.3", ""]],
    targets=["Ours"],
)


def scores(sample, output, reference, *metrics):
    split = Split(sample.id, (Example("a", TABLE, reference, reference),))
    return numnlg.score([output], split, metrics).scores


def mangled(sample, seed):
    """References with words dropped and swapped, cut to lengths from nothing to the whole."""
    generator = random.Random(seed)
    texts = []
    for reference in sample.references:
        words = [word.upper() if generator.random() < 0.1 else word for word in reference.split()]
        words = [generator.choice(words) if generator.random() < 0.4 else word for word in words]
        texts.append(" ".join(words[: generator.randint(0, [3, 6, 200][seed % 3])]))
    return texts


@pytest.mark.parametrize("seed", range(9))
def test_bleu_equals_sacrebleu(sample, seed):
    outputs = mangled(sample, seed)
    result = numnlg.score(outputs, sample, ["bleu"])
    assert result.scores["bleu"] == pytest.approx(
        sacrebleu.corpus_bleu(outputs, [sample.references], lowercase=True).score, rel=1e-9, abs=0
    )
    assert [each["bleu"] for each in result.per_example().values()] == [
        sacrebleu.sentence_bleu(output, [reference], lowercase=True).score
        for output, reference in zip(outputs, sample.references, strict=True)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_rouge_l_equals_rouge_score(sample, seed):
    from rouge_score.rouge_scorer import RougeScorer

    outputs = mangled(sample, seed)
    pairs = zip(sample.references, outputs, strict=True)
    expected = [100 * RougeScorer(["rougeL"]).score(*pair)["rougeL"].fmeasure for pair in pairs]
    result = numnlg.score(outputs, sample, ["rouge-l"])
    assert [each["rouge-l"] for each in result.per_example().values()] == pytest.approx(expected)
    assert result.scores["rouge-l"] == pytest.approx(sum(expected) / len(expected))


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["name"])
def test_parent_equals_the_public_implementation(case):
    result = parent(case["output"].split(), CASES["reference"].split(), CASES["records"])
    assert result == pytest.approx((case["precision"], case["recall"], case["f"]), abs=1e-6)


def test_parents_records_are_targeted_values_and_the_captions_noun_phrases():
    assert table_records(TABLE) == [["85.3"], ["parsing", "results"], ["news", "corpus"]]


def test_parent_finds_a_value_that_touches_punctuation(sample):
    assert scores(sample, "It is 85.3, at best.", "x", "parent") == scores(
        sample, "it is 85.3 , at best .", "x", "parent"
    )


def test_parent_works_on_a_table_without_records():
    assert table_records(replace(TABLE, caption="", rows=())) == []
    assert parent([*"abcd"], [*"abcd"], []) == pytest.approx((1, 1, 1))


def test_empty_outputs_score_nothing_and_stay_in_the_mean(sample):
    result = numnlg.score([*sample.references[:5], *[""] * 5], sample, QUICK)
    assert result.scores["rouge-l"] == 50
    assert [result.per_example()[sample.ids[-1]][key] for key in QUICK] == [0, 0, 0]


def test_a_word_repeated_to_the_limit_is_scored_by_every_quick_metric(sample, wordnet):
    output = "best " * (OUTPUT_LENGTH.most // 5)
    result = scores(sample, output, "ours is the best parser", *QUICK, "meteor", "accuracy")
    assert result["rouge-l"] == pytest.approx(200 / 4005)
    assert result["repetition"] > 99.9


def test_copying_is_told_by_its_source(sample):
    reference = "one two three four five six seven eight nine ten eleven"
    caption = scores(sample, "parsing results on the news corpus, and two more", reference, "length")
    assert (caption["length"], caption["copied-input"], caption["copied-reference"]) == (10, pytest.approx(600 / 9), 0)
    assert scores(sample, reference.upper(), reference, "length")["copied-reference"] == 100


def test_signatures_tell_data_references_and_subsets_apart(sample, outputs):
    whole = numnlg.score(outputs, sample, ["bleu"]).signatures["bleu"]
    described = numnlg.score(outputs, numnlg.load_split("sample", reference="description"), ["bleu"])
    part = numnlg.score({sample.ids[0]: outputs[0]}, sample, ["bleu"], partial=True)
    assert whole == f"bleu|data:sample/test@{sample.id.revision}|ref:data-sentences|case:lc|tok:13a|smooth:exp|v:1"
    assert len({whole, described.signatures["bleu"], part.signatures["bleu"]}) == 3


def test_the_template_lands_near_the_papers_row(real_data, wordnet):
    test = numnlg.load_split()
    result = numnlg.score(Template("template").generate(test.tables), test, [*QUICK, "meteor"]).scores
    assert 1.8 < result["bleu"] < 4 and 19 < result["rouge-l"] < 28
    assert 14 < result["meteor"] < 22 and 13 < result["parent"] < 22
