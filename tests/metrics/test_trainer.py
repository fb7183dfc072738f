from types import SimpleNamespace

import numpy as np
import pytest

import numnlg
from numnlg import ComputeMetrics, InputError

transformers = pytest.importorskip("transformers")


@pytest.fixture
def tokenizer(sample):
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = dict.fromkeys(["<pad>", "</s>", "<unk>", *" ".join(sample.references).split()])
    core = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>"
    )


def padded(tokenizer, texts):
    rows = tokenizer(texts)["input_ids"]
    return SimpleNamespace(predictions=np.array([row + [-100] * (max(map(len, rows)) - len(row)) for row in rows]))


def test_a_real_trainer_logs_the_scores_of_what_its_model_writes(sample, tokenizer, tmp_path):
    transformers.set_seed(0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "vocab_size": len(tokenizer)}
    model = transformers.T5ForConditionalGeneration(transformers.T5Config(decoder_start_token_id=0, **sizes))
    data = [{"input_ids": ids, "labels": [*ids, 1]} for ids in tokenizer(sample.references)["input_ids"]]
    trainer = transformers.Seq2SeqTrainer(
        model,
        transformers.Seq2SeqTrainingArguments(
            str(tmp_path),
            predict_with_generate=True,
            generation_max_length=8,
            max_steps=12,
            learning_rate=0.05,
            eval_strategy="steps",
            eval_steps=12,
            per_device_eval_batch_size=4,
            metric_for_best_model="rouge-l",
            use_cpu=True,
            report_to=[],
        ),
        data_collator=transformers.DataCollatorForSeq2Seq(tokenizer),
        train_dataset=data,
        eval_dataset=data,
        compute_metrics=ComputeMetrics(sample, tokenizer, ["rouge-l", "accuracy"]),
    )
    trainer.train()
    [logged] = [each for each in trainer.state.log_history if "eval_rouge-l" in each]
    tokens = trainer.predict(data).predictions
    texts = tokenizer.batch_decode(np.maximum(tokens, 0), skip_special_tokens=True)
    expected = numnlg.score(texts, sample, ["rouge-l", "accuracy"]).scores
    assert trainer.state.best_metric == logged["eval_rouge-l"] == pytest.approx(expected["rouge-l"])
    assert logged["eval_rouge-l"] > 0 and logged["eval_fact-f1"] == expected["fact-f1"]


def test_padding_is_dropped_and_a_part_is_scored_in_the_order_of_its_ids(sample, tokenizer, caplog):
    part = [sample[5], sample[2]]
    compute = ComputeMetrics(sample, tokenizer, ["rouge-l"], ids=[each.id for each in part])
    assert compute(padded(tokenizer, [each.reference for each in part]))["rouge-l"] == 100
    assert caplog.text == ""


def test_a_shuffled_evaluation_set_is_noticed(sample, tokenizer, caplog):
    ComputeMetrics(sample, tokenizer, ["rouge-l"])(padded(tokenizer, sample.references[::-1]))
    assert "shuffled" in caplog.text


@pytest.mark.parametrize(
    ("predictions", "message"),
    [((np.zeros((10, 4, 9)), None), "predict_with_generate"), (np.ones((3, 4), int), "3 predictions for 10")],
)
def test_logits_and_a_wrong_count_are_refused(sample, tokenizer, predictions, message):
    with pytest.raises(InputError, match=message):
        ComputeMetrics(sample, tokenizer)(SimpleNamespace(predictions=predictions))
