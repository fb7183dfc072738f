import pytest
import torch

from numnlg.datasets import load_split
from numnlg.errors import InputError
from numnlg.tables import Table, represent
from numnlg_baselines.models.chat import Chat
from numnlg_baselines.models.subwords import byte_tokenizer
from numnlg_baselines.recipes import load_prompt_settings


def prompt_for(table, shots=(), **overrides):
    tokens, dropped = Chat(load_prompt_settings("smoke", overrides), shots, 0, torch.device("cpu")).prompt(table)
    return byte_tokenizer().decode(tokens), dropped


def test_the_prompt_is_the_standard_one_after_the_worked_examples(small_table):
    shot = load_split("sample", "val")[0]
    expected = (
        f"user: {represent(shot.table, 'prompt')}\nassistant: {shot.reference}\n"
        f"user: {represent(small_table, 'prompt')}\nassistant:"
    )
    assert prompt_for(small_table, [shot], max_source_tokens=2000) == (expected, 0)


def test_a_long_table_loses_whole_rows_but_not_its_target():
    rows = [f"net{number}" for number in range(40)]
    table = Table.build(row_headers=rows, column_headers=["F1"], contents=[["50.0"]] * 40, targets=["net39"])
    text, dropped = prompt_for(table, max_source_tokens=400)
    assert 400 - len("| net10 | 50.0 |\n") < len(text) <= 400
    assert "| net39 | 50.0 |" in text
    assert text.count("50.0") == 40 - dropped > 1


def test_a_prompt_that_cannot_fit_is_refused(small_table):
    with pytest.raises(InputError, match="Lower shots"):
        prompt_for(small_table, load_split("sample", "val").examples)


def test_batched_output_equals_single_output(fitted, sample):
    batched, single = (
        fitted("prompted", shots=0, generation_batch_size=size).generate(sample.tables[:4]) for size in (4, 1)
    )
    assert batched == single
    assert len(set(batched)) > 1


def test_only_worked_examples_count_as_training(fitted):
    assert fitted("prompted", shots=0).training_splits() == ()
    few = fitted("prompted", shots=2)
    assert few.training_splits() == ("val",)
    assert few.details()["training_data"].startswith("2 worked examples from sample/val")


def test_a_template_replaces_the_standard_prompt(small_table):
    text, _ = prompt_for(small_table, prompt='{name}: {caption} {"a": 1} {{x}}\n{table}')
    assert text.startswith('user: Table 4: Span finding on the held-out recipes. {"a": 1} {x}\n|  | Precision |')


def test_sampling_follows_the_seed(fitted, sample):
    first, again, other = (
        fitted("prompted", seed=seed, shots=0, temperature=1).generate(sample.tables[:2]) for seed in (0, 0, 1)
    )
    assert first == again != other


def with_chat_template(template):
    chat = Chat(load_prompt_settings("smoke", {}), (), 0, torch.device("cpu"))
    chat._tokenizer.chat_template = template
    return chat


def test_a_chat_template_always_gets_the_same_date(small_table):
    tokens, _ = with_chat_template("{{ strftime_now('%Y-%m-%d') }}").prompt(small_table)
    assert byte_tokenizer().decode(tokens) == "2024-07-26"


@pytest.mark.parametrize(("ending", "is_kept"), [("<think>\n", False), ("<think>\n\n</think>\n", True), ("", True)])
def test_an_output_that_is_cut_inside_reasoning_which_the_template_opened_is_empty(small_table, ending, is_kept):
    [text], cuts = with_chat_template("assistant: " + ending).describe([small_table], "prompted")
    assert (bool(text), cuts["outputs_cut"]) == (is_kept, 1)
