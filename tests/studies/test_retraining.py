import json

import pytest

from numnlg.errors import NumnlgError
from numnlg.studies import study_status

TEXT = "It zorbs. The table lists the results."


@pytest.fixture
def validate(submit, create, play, marking):
    def run(text, phrases):
        submit("mine", text)
        play(create("validation", ["mine"], tables=6, panel=1)["rater-1"], marking(phrases))

    return run


def retrain(cli, *flags):
    [done] = json.loads(cli("study", "retrain", "--json", *flags).out)
    return done


def test_what_raters_mark_is_learned_and_pre_annotates_other_tables(validate, create, play, cli, home):
    validate(TEXT, {"zorbs": "context"})
    done = retrain(cli)
    assert (done["before"]["checker"]["recall"], done["after"]["checker"]["recall"]) == (0, 1)
    assert (done["texts"], done["folds"], done["in_use"]) == (6, 5, False)
    assert "test split" in done["outcome"]
    assert not retrain(cli, "--force", "--dry-run")["in_use"]
    assert not (home / "retrained").exists()

    def flagged(name):
        screens = play(create("validation", ["mine"], name=name, tables=10, panel=1)["rater-1"], lambda screen: None)
        return sum(finding.text == "zorbs" for screen in screens for finding in screen.findings)

    assert retrain(cli, "--force")["in_use"]
    assert flagged("after") == 10 - 6
    assert "+retrained" in study_status("after").study.checker

    (home / "retrained" / "result-tables.json").write_text("{")
    with pytest.raises(NumnlgError, match="--reset"):
        flagged("damaged")
    assert cli("study", "retrain", "--reset").code == 0
    assert flagged("reset") == 0


def test_the_figures_are_held_out(validate, cli):
    """Each text's error is a word of its own, which only a classifier that saw the text could know."""
    validate("Zorb{n}. The table lists the results.", {f"Zorb{number}": "context" for number in range(10)})
    assert retrain(cli)["after"]["checker"]["recall"] == 0
