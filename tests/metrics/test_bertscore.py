from pathlib import Path

import pytest

import numnlg
from numnlg.datasets import Example, Split
from numnlg.metrics import bertscore, embedder
from numnlg.runtime import extras
from numnlg.runtime.model_hub import MODEL_FILES

PAIRS = [
    ("Our tagger is the best.", "The proposed tagger beats all baselines by 2.5 points."),
    ("it rained", "Table 1 shows F1 ± 0.3 on the naïve split."),
    ("", "Nothing was said."),
]


@pytest.fixture(scope="module")
def model():
    try:
        return embedder.Embedder(bertscore._MODEL, bertscore._REVISION, bertscore._LAYER)
    except numnlg.UnavailableError:
        pytest.skip("needs roberta-large")


@pytest.fixture
def embedded(model, monkeypatch):
    """The texts that the model was run on."""
    texts = []

    def embed(batch, task):
        texts.extend(batch)
        return type(model).embed(model, batch, task)

    monkeypatch.setattr(model, "embed", embed)
    monkeypatch.setattr(embedder, "Embedder", lambda *arguments: model)
    return texts


def evaluate(sample, pairs):
    split = Split(sample.id, tuple(Example(str(n), sample[0].table, text, text) for n, (_, text) in enumerate(pairs)))
    return numnlg.score([output for output, _ in pairs], split, ["bertscore"])


def each(sample, pairs):
    return [scores["bertscore"] for scores in evaluate(sample, pairs).per_example().values()]


def test_equals_bert_score_and_its_known_values(sample, embedded, tmp_path, monkeypatch):
    import bert_score

    outputs, references = ([text.lower() for text in texts] for texts in zip(*PAIRS[:2], strict=True))
    # A folder of its own, so that nothing else in this machine's cache can matter.
    monkeypatch.chdir(tmp_path)
    (folder := Path("roberta")).mkdir()
    for file in MODEL_FILES:
        (folder / file).symlink_to(embedder._snapshot(bertscore._MODEL, bertscore._REVISION).absolute() / file)
    (folder / "tokenizer_config.json").write_text('{"model_max_length": 512}')
    library = bert_score.score(outputs, references, model_type=str(folder), num_layers=17)[2]
    ours = each(sample, PAIRS)
    assert ours[:2] == pytest.approx((100 * library).tolist(), abs=1e-3)
    assert ours == pytest.approx([90.2053, 83.5263, 0], abs=1e-3)


def test_nothing_is_embedded_twice(sample, embedded):
    first = each(sample, PAIRS)
    embedded.clear()
    assert each(sample, [PAIRS[0], ("a new output", PAIRS[1][1])])[0] == first[0]
    assert embedded == ["a new output"]


def test_a_damaged_cache_is_computed_again(sample, embedded, home):
    first = each(sample, PAIRS)
    cached = [path for path in (home / "cache").rglob("*") if path.is_file()]
    for number, path in enumerate(cached):
        path.write_bytes(path.read_bytes()[:-3] + b"9.}" if number % 2 else b"")
    assert len(cached) == 4
    assert each(sample, PAIRS) == pytest.approx(first)


def test_a_text_past_512_tokens_is_reported_as_cut(sample, embedded):
    [note] = evaluate(sample, [("best " * 600, "Ours is best.")]).notes
    assert "512 tokens" in note and "1 example" in note


def test_without_the_extra_it_is_not_computed_and_the_command_is_named(sample, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    result = evaluate(sample, PAIRS)
    assert result.scores["bertscore"] is None
    assert 'pip install -e ".[neural]"' in result.not_computed["bertscore"]
    assert '"torch>=' in result.not_computed["bertscore"] and "ray" not in result.not_computed["bertscore"]


@pytest.mark.parametrize(("answers", "cause"), [(True, "OSError"), (False, "cannot be reached")])
def test_without_the_model_it_is_not_computed_and_the_command_is_named(sample, monkeypatch, answers, cause):
    def unreachable(*arguments, **options):
        raise OSError

    monkeypatch.setattr(embedder, "cached_folder", lambda model, revision: None)
    monkeypatch.setattr(embedder, "hub_answers", lambda: answers)
    monkeypatch.setattr(embedder, "snapshot_download", unreachable)
    reason = evaluate(sample, PAIRS).not_computed["bertscore"]
    assert "hf download FacebookAI/roberta-large" in reason
    assert cause in reason
