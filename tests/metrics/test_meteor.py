"""numnlg stems, finds synonyms and aligns without NLTK, so each of the three is held equal to NLTK's."""

import io
import random
import shutil
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.stem.porter import PorterStemmer
from nltk.translate.meteor_score import meteor_score
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import numnlg
from numnlg.datasets import Example, Split
from numnlg.metrics import meteor, wordnet_files
from numnlg.metrics.porter import stem

SUFFIXES = ["", "s", "es", "ed", "ing", "er", "est", "ly", "ally", "ies", "ied", "y", "ness", "ation", "eed", "logy"]
KIN = "big large Larger great car cars auto the show shows shown demonstrate present better well good , 1".split()  # noqa: SIM905


class Reader(WordNetCorpusReader):
    """NLTK's reader, without its need for files that METEOR never uses."""

    def open(self, file):
        return io.StringIO("".join(f"{n} unnamed 0\n" for n in range(45))) if file == "lexnames" else super().open(file)

    def map_wn(self, version="wordnet"):
        return None


@pytest.fixture(scope="module")
def files():
    try:
        return wordnet_files.read_files(wordnet_files.find_wordnet()[0])
    except numnlg.UnavailableError:
        pytest.skip("needs WordNet")


@pytest.fixture(scope="module")
def folder(files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnet")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def nltk_wordnet(folder):
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        patch.setattr(nltk.data, "path", [*nltk.data.path, str(folder)])
        yield Reader(str(folder), omw_reader=None)


@pytest.fixture(scope="module")
def words(files):
    """A draw of WordNet's words, bare and with suffixes, and its irregular forms."""
    lines = (line for name, content in files.items() if "data" not in name for line in content.decode().splitlines())
    generator = random.Random(0)
    drawn = generator.sample([line.split()[0] for line in lines], 4000)
    return [*drawn, *(word + generator.choice(SUFFIXES) for word in drawn), *SUFFIXES[1:], "skies", "dying", "é", "~"]


def split_of(sample, references):
    return Split(sample.id, tuple(Example(str(n), sample[0].table, text, text) for n, text in enumerate(references)))


def assert_equals_nltk(outputs, split, wordnet):
    def tokens(text):
        return Tokenizer13a()(text).split()

    expected = [
        100 * meteor_score([tokens(reference)], tokens(output), wordnet=wordnet)
        for output, reference in zip(outputs, split.references, strict=True)
    ]
    # Not through `score`, which refuses texts that belong to other tables.
    statistics = meteor.Meteor().statistics(outputs, split.examples)
    assert [each["meteor"] for each in statistics] == pytest.approx(expected, abs=1e-10)


def test_stems_equal_nltks(words):
    assert list(map(stem, words)) == list(map(PorterStemmer().stem, words))


@given(st.text("aeylsbtwz1", max_size=4), st.sampled_from(SUFFIXES), st.sampled_from(SUFFIXES))
def test_stems_of_made_up_words_equal_nltks(start, first, second):
    assert stem(start + first + second) == PorterStemmer().stem(start + first + second)


def test_synonyms_equal_nltks(words, wordnet, nltk_wordnet):
    for word in words:
        names = {name for synset in nltk_wordnet.synsets(word) for name in synset.lemma_names() if "_" not in name}
        assert wordnet.synonyms(word) == names, word


def test_equals_nltk_where_many_words_compete_for_a_match(sample, wordnet, nltk_wordnet):
    generator = random.Random(0)
    texts = [" ".join(generator.choices(KIN, k=generator.randint(1, 15))) for _ in range(600)]
    assert_equals_nltk(["", *texts[1:300]], split_of(sample, texts[300:]), nltk_wordnet)


def test_equals_nltk_on_real_descriptions(real_data, wordnet, nltk_wordnet):
    split = numnlg.load_split("numericnlg", "val")
    assert_equals_nltk([*split.references[1:], split.references[0]], split, nltk_wordnet)


def test_synonyms_count(sample, wordnet):
    # Four of four words in one chunk: 1 - 0.5 * (1/4)^3.
    result = numnlg.score(["the car is big"], split_of(sample, ["the auto is big"]), ["meteor"])
    assert result.scores["meteor"] == pytest.approx(99.21875)


def test_scoring_does_not_import_nltk(wordnet, folder, outputs, tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(folder))
    (file := tmp_path / "outputs.txt").write_text("\n".join(outputs), encoding="utf-8")
    arguments = ["score", file, "--dataset", "sample", "--metrics", "bleu,rouge-l,meteor,parent"]
    run = subprocess.run([sys.executable, "-Ximporttime", "-m", "numnlg", *arguments], capture_output=True, text=True)
    assert run.returncode == 0 and "METEOR" in run.stdout
    assert "sacrebleu" in run.stderr and "nltk" not in run.stderr


@pytest.fixture
def bare_machine(monkeypatch):
    monkeypatch.setattr(meteor, "load_wordnet", wordnet_files.load_wordnet.__wrapped__)
    monkeypatch.setattr(wordnet_files, "_SYSTEM_FOLDERS", ())
    monkeypatch.setattr(wordnet_files, "_NLTK_PARENTS", ())
    for variable in ("NLTK_DATA", "WNSEARCHDIR"):
        monkeypatch.delenv(variable, raising=False)


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as writer:
        for name, content in files.items():
            writer.writestr(f"wordnet/{name}", content)
    return packed.getvalue()


def test_wordnet_arrives_through_a_proxy_once(files, bare_machine, file_host, sample, outputs, monkeypatch):
    file_host.files["wordnet.zip"] = archive(files)
    monkeypatch.setattr(wordnet_files, "_SHA256", wordnet_files._checksum(files))
    monkeypatch.setenv("http_proxy", file_host.url)
    monkeypatch.setenv("NUMNLG_MIRROR", f"{file_host.url}/mirror")
    for _ in range(2):
        assert numnlg.score(outputs, sample, ["meteor"]).scores["meteor"] > 0
    # Only a proxy is asked for a whole address.
    assert file_host.asked == [f"{file_host.url}/mirror/{wordnet_files._ARCHIVE}"]


@pytest.mark.parametrize(
    "content", [b"<html>Sign in", archive(dict.fromkeys(wordnet_files.FILES, b"other"))], ids=[0, 1]
)
def test_what_is_not_wordnet_is_not_kept_and_the_cure_is_named(bare_machine, file_host, sample, outputs, home, content):
    file_host.files["wordnet.zip"] = content
    result = numnlg.score(outputs, sample, ["meteor", "bleu"])
    assert result.scores["meteor"] is None and result.scores["bleu"] > 0
    assert "wrong checksum" in result.not_computed["meteor"] and "wordnet-base" in result.not_computed["meteor"]
    assert not list(home.glob("*wordnet*"))


def test_nltks_own_copy_is_used(files, bare_machine, file_host, sample, outputs, tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora" / "wordnet.zip").write_bytes(archive(files))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    assert numnlg.score(outputs, sample, ["meteor"]).scores["meteor"] > 0
    assert file_host.asked == []


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("index.noun", lambda content: content[:2_000_000], "incomplete"),
        ("data.adj", lambda content: content.replace(b"WordNet 3.0", b"WordNet 3.1"), "it is not version 3.0"),
    ],
)
def test_a_cut_or_other_wordnet_is_refused(
    folder, bare_machine, sample, outputs, home, monkeypatch, name, damage, cause
):
    copy = Path(shutil.copytree(folder, home / "copy"))
    (copy / name).write_bytes(damage((copy / name).read_bytes()))
    monkeypatch.setenv("WNSEARCHDIR", str(copy))
    assert cause in numnlg.score(outputs, sample, ["meteor"]).not_computed["meteor"]
