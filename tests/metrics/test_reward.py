import pickle

import numpy as np
import pytest

import numnlg
from numnlg import InputError, Reward, Table
from numnlg.datasets import Example, Split, SplitId

TABLE = Table.build(row_headers=["Base", "Ours"], column_headers=["F1"], contents=[["80.1"], ["82.4"]])
SPLIT = Split(SplitId("toy", "train", "1"), (Example("7", TABLE, "Ours wins.", "Ours wins."),))
TRUE, FALSE = "Ours is the best, with 82.4 F1.", "Base is the best, with 99.9 F1."


def test_it_is_a_hundredth_of_the_boards_score_and_prints_nothing(sample, outputs, capfd, caplog):
    rewards = Reward(sample, {"rouge-l": 1, "length": -0.5})(outputs, sample.ids)
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")
    scores = numnlg.score(outputs, sample, ["rouge-l"]).to_pandas()
    assert rewards == pytest.approx(list((scores["rouge-l"] - scores["length"] / 2) / 100))


def test_a_true_text_earns_more_than_a_false_one_under_a_repeated_id():
    true, false, again, empty = Reward(SPLIT)([TRUE, FALSE, TRUE, None], ["7"] * 4)
    assert 1 >= true == again > false >= empty == 0


def test_it_is_called_as_trl_calls_it_and_reasoning_earns_nothing():
    reward = pickle.loads(pickle.dumps(Reward(SPLIT, "rouge-l")))
    texts = ["<think>Hm.</think>Ours wins.", "<think>Ours wins."]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    assert reward(prompts=["a", "b"], completions=chats, completion_ids=[[1], [2]], id=np.array([7, 7])) == [1, 0]
    assert (reward.__name__, reward([], ids=[])) == ("rouge-l", [])


def test_no_text_ends_the_training():
    odd = ["word " * 10_000, "\ud83d\x00", "", "| --- |"]
    assert Reward(SPLIT, {"rouge-l": 1, "bleu": 1})(odd, ["7"] * 4) == [0] * 4


def test_an_id_may_be_of_any_of_several_splits(sample):
    assert Reward([SPLIT, sample], "rouge-l")(["Ours wins.", sample[3].reference], ["7", sample[3].id]) == [1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Reward("train"), "load_split"),
        (lambda: Reward(SPLIT, "f1"), "no score 'f1'"),
        (lambda: Reward(SPLIT, "contradicted-share"), "needs a weight"),
        (lambda: Reward(SPLIT, {"bleu": "1"}), "must be numbers"),
        (lambda: Reward(SPLIT)([TRUE]), "ids are missing"),
        (lambda: Reward(SPLIT)(TRUE, ["7"]), "one str"),
        (lambda: Reward(SPLIT)([TRUE, TRUE], ["7"]), "2 completions but 1 ids"),
        (lambda: Reward(SPLIT)([TRUE], ["8"]), "'8' is no id of toy/train"),
        (lambda: Reward(SPLIT)([[1, 2]], ["7"]), "Completion 0"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
