import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.text.phrases import noun_phrases
from numnlg.text.sentences import sentences
from numnlg.text.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("85.3, (85.3) 85.3.", "85.3 , ( 85.3 ) 85.3 ."),
        ("+0.5 −0.5 1-2", "+0.5 -0.5 1 - 2"),
        ("12,345 and 1,2", "12,345 and 1 , 2"),
        ("F1 of 2nd ROUGE-2 is .36", "f1 of 2nd rouge - 2 is .36"),
        ("6.32M", "6.32 m"),
        ("naïve_α", "naïve _ α"),
    ],
)
def test_numbers_stay_whole_and_keep_their_signs(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])))
def test_tokenising_drops_nothing_but_space(text):
    assert "".join(tokenise(text)) == "".join(text.lower().replace("−", "-").split())


@pytest.mark.parametrize(
    "expected",
    [
        ["A gets 85.3.", "B does not!", "Why?"],
        ["see lee et al . , 2018 , e.g. the first .", "it is 85 . 3 ."],
        ["We report acc. on dev.", "The gap is small."],
        ["prec. of ours is 89.6 .", "rec. is lower ."],
    ],
)
def test_sentences_end_at_stops_but_not_in_abbreviations_or_numbers(expected):
    assert sentences(" ".join(expected)) == expected


@given(st.text("ab1 .!?\n)"))
def test_sentences_drop_nothing_but_space(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_noun_phrases_leave_out_verbs_function_words_and_bare_numbers():
    caption = "Accuracy of our taggers trained on web text (2019). Bold indicates the best accuracy; accuracy in %."
    expected = ["accuracy", "taggers", "web text", "bold", "best accuracy"]
    assert [" ".join(phrase) for phrase in noun_phrases(caption)] == expected
