import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from numnlg_baselines.models.subwords import Subwords, byte_tokenizer
from numnlg_baselines.models.words import UNKNOWN, Words
from numnlg_baselines.placeholders import PLACEHOLDERS


@pytest.fixture(scope="module")
def t5_tokenizer(t5_small):
    return t5_small.load(AutoTokenizer)


@pytest.fixture(scope="module", params=["t5", "bytes"])
def subwords(request):
    tokenizer = request.getfixturevalue("t5_tokenizer").backend_tokenizer if request.param == "t5" else byte_tokenizer()
    return Subwords(tokenizer, list(PLACEHOLDERS))


def test_a_spelt_character_is_read_without_its_semicolon():
    tokenizer = byte_tokenizer()
    assert Subwords(tokenizer).decode(tokenizer.encode("a &#8658, b &#9651; c").ids) == "a ⇒, b △ c"


@pytest.mark.parametrize(
    "text",
    [
        "< { } ~ ± ≤ × α Δ † −",
        "10² −0.5",
        "p<0.05, 71.2±0.3† (a⇒b) 模型 ﬁ",
        "<table_id>, <header_max>'s ( <value_max>%)",
        "</s> <unk> <extra_id_0> &#38; &amp; a▁b",
    ],
)
def test_text_survives_a_round_trip(subwords, text):
    assert subwords.decode(subwords.encode(text)) == text


@given(st.text())
def test_any_text_survives_a_round_trip(subwords, text):
    assert subwords.decode(subwords.encode(text)) == " ".join(text.split())


def test_a_placeholder_is_one_token(subwords):
    assert {len(subwords.encode(placeholder)) for placeholder in PLACEHOLDERS} == {1}


def test_ordinary_text_gets_the_tokens_that_t5_was_trained_on(t5_tokenizer):
    text = "our tagger (ok) reaches 85.3 f1, up by 2%."
    assert Subwords(t5_tokenizer.backend_tokenizer).encode(text) == t5_tokenizer(text).input_ids[:-1]


def test_a_word_outside_the_vocabulary_can_only_be_copied():
    words = Words(["the model is best.", "the model is odd."], min_count=2)
    source = "bi-zork (85.3)"
    assert words.encode("best", source) == [UNKNOWN]
    assert words.decode(words.encode("the model is bi-zork (85.3).", source), source) == "the model is bi-zork (85.3)."
