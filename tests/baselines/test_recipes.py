import re

import pytest

from numnlg.errors import InputError
from numnlg_baselines.recipes import load_prompt_settings, load_settings, pinned_revision


def test_the_paper_recipe_has_the_papers_settings():
    pointer, gpt2, t5 = (load_settings("paper", family, {}) for family in ("pointer-generator", "gpt2", "t5"))
    assert (pointer.optimiser, pointer.batch_size, pointer.learning_rate) == ("adagrad", 8, 0.15)
    assert (gpt2.weight_decay, t5.learning_rate) == (3e-5, 1e-3)
    assert {(s.epochs, s.patience, s.beams, s.training_split) for s in (pointer, gpt2, t5)} == {(10, 3, 5, "train")}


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
