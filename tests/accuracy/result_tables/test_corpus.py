import re

import pytest

from numnlg import InputError
from numnlg.accuracy.result_tables.amounts import Outcome
from numnlg.accuracy.result_tables.corpus.notation import read_marked
from numnlg.accuracy.result_tables.corpus.sources import corpus_folder, invented_sources, load_sources, sections
from numnlg.accuracy.result_tables.corpus.texts import open_texts
from numnlg.accuracy.result_tables.forms import amount_in, claim_of
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.accuracy.result_tables.verify import verify
from numnlg.text.tokens import ngrams


def test_labels_index_the_text_without_them():
    text, marks = read_marked("A {beats|better r1c* r2 all} B by {2.5|gap r1c3 r2 !}.", (2, 2), skipped=1)
    assert [(text[mark.start : mark.end], mark.is_false) for mark in marks] == [("beats", False), ("2.5", True)]
    assert (marks[1].form.rival.rows, marks[1].form.rival.columns) == ((1,), (1,))


@pytest.mark.parametrize("label", ["wow r1c1", "v r3c1", "v r1", "better r1c1", "v r1c1 loudly"])
def test_a_faulty_label_is_named(label):
    with pytest.raises(InputError, match=re.escape(label)):
        read_marked(f"{{word|{label}}}", (2, 2))


def test_the_verifier_agrees_with_the_labels_of_the_invented_tables():
    outcomes = []
    for text in open_texts(invented_sources())[::3]:
        schema = Schema(text.source.table)
        for mark in (mark for mark in text.marks if mark.form.own):
            claim = claim_of(mark.form, amount_in(text.text[mark.start : mark.end]))
            outcomes.append(verify(claim, schema).outcome == (Outcome.FAILS if mark.is_false else Outcome.HOLDS))
    assert len(outcomes) > 1000
    assert sum(outcomes) > 0.95 * len(outcomes)


def test_the_parts_share_no_paper_and_hold_no_published_passage(corpus_data):
    def runs(text):
        return set(ngrams(re.findall(r"[^\W_]+", text.lower()), 12))

    sources = load_sources()
    for path in corpus_folder().glob("[st]e*/*.txt"):
        for id, body in sections(path):
            assert (sources[id].part == "sealed") == (path.parent.name == "sealed"), id
            assert runs(body).isdisjoint(runs(" ".join(sources[id].texts.values()))), id
