import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from numnlg.errors import InputError
from numnlg_baselines.recipes import load_prompt_settings, load_settings, pinned_revision


def test_the_paper_recipe_has_the_papers_settings():
    pointer, gpt2, t5 = (load_settings("paper", family, {}) for family in ("pointer-generator", "gpt2", "t5"))
    assert (pointer.optimiser, pointer.batch_size, pointer.learning_rate) == ("adagrad", 8, 0.15)
    assert (gpt2.weight_decay, t5.learning_rate) == (3e-5, 1e-3)
    assert (gpt2.optimiser, t5.optimiser) == ("adam", "adafactor")
    assert {s.no_repeat_ngram for s in (pointer, gpt2, t5)} == {0}
    assert {(s.epochs, s.patience, s.beams, s.training_split) for s in (pointer, gpt2, t5)} == {(10, 3, 5, "train")}


@pytest.mark.parametrize("name", ["t5-data", "gpt2-data", "pointer-generator"])
def test_the_few_shot_recipe_is_that_of_the_recorded_runs(name):
    record = json.loads((Path(__file__).parents[2] / f"submissions/{name}@few-shot/system.json").read_text())
    [run] = [part["run"] for part in (record, *record.values()) if isinstance(part, dict) and "run" in part]
    assert load_settings("few-shot", name.removesuffix("-data"), {}).model_dump() == run["settings"]


def test_gpt2_reads_all_that_its_positions_leave_and_t5_more(untrained, sample):
    table = sample.tables[0]
    table = replace(table, caption="a word " * 200)
    read = {}
    for family in ("gpt2", "t5"):
        limits = load_settings("paper", family, {}).model_dump(include={"max_source_tokens", "max_target_tokens"})
        describer = untrained(f"{family}-data", **limits)
        read[family] = describer.source(table), len(describer.model.encode_source(describer.source(table).text))
    assert 1024 - 384 - 20 < read["gpt2"][1] <= 1024 - 384
    assert read["t5"][0].dropped == 0 and read["t5"][1] > 1024


def test_every_model_of_a_recipe_is_pinned():
    trained = [load_settings(recipe, family, {}) for recipe in ("paper", "few-shot") for family in ("gpt2", "t5")]
    for settings in [*trained, load_prompt_settings("zero-shot", {})]:
        assert re.fullmatch("[0-9a-f]{40}", pinned_revision(settings.model))


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"epoch": 3}, "no setting 'epoch'. Choose from: .*epochs"),
        ({"epochs": 0}, "epochs is not valid"),
        ({"learning_rate": float("nan")}, "learning_rate is not valid"),
        ({"training_split": "test"}, "'train' or 'val'"),
        ({"training_split": "val"}, "nothing to stop on"),
    ],
)
def test_a_bad_setting_is_refused(overrides, message):
    with pytest.raises(InputError, match=message):
        load_settings("paper", "t5", overrides)
