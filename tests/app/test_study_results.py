"""What the board shows of human studies, and what it keeps from their raters. The ratings are invented."""

import pytest

from numnlg.datasets import load_split
from numnlg.studies import close_study, create_study, open_screen, save_answer
from numnlg.studies.design import sample_ids
from numnlg.systems import find_system, remove, submit
from numnlg_app.hosting import Hosting

PUBLIC = Hosting(public_names=("board.example.org",))


def rate(name, systems=("copier", "vague@small"), **options):
    """A study of one pair, in which the text that is not `vague@small`'s wins. Returns the rater's key."""
    [rater] = create_study(name, "best-worst", systems, dataset="sample", tables=1, panel=["Annika"], **options)
    winner = "b" if open_screen(rater.key).texts[0] == "The results are good." else "a"
    save_answer(rater.key, 0, dict.fromkeys(["grammaticality", "coherence", "conciseness"], winner))
    return rater.key


def shown(page, url):
    return " ".join(page.go(url).texts(".root"))


def test_results_show_figures_but_no_pilot_rater_or_key(board, visit, sample):
    rate("trial", pilot=True)
    page = visit("studies", unblind=True)
    assert "No human study" in page.notices("info")
    key = rate("real")
    for text in (shown(page, url) for url in ("", "studies")):
        assert "-100.00" in text
        assert not any(private in text for private in ("trial", "Annika", key))
    close_study("real")
    assert "closed" in shown(page, "studies")
    remove(find_system("vague@small", sample.id), force=True)
    assert "-100.00" not in shown(page, "")


@pytest.mark.parametrize("hosting", [Hosting(), PUBLIC])
def test_rated_texts_and_results_are_hidden_until_the_study_is_closed(board, visit, sample, hosting):
    submit(["The results are poor."] * len(sample), sample, "flipped", metrics=["length"])
    rate("trial", ["caption", "vague@small"], pilot=True)
    rate("real", ["references", "vague@small"])
    rate("other", ["copier", "vague@small"])
    [rated] = sample_ids(sample.ids, 1, 0)
    other = next(id for id in sample.ids if id != rated)
    secrets = {
        f"examples?system=vague@small&example={other}&finding=0": "The results are good.",
        f"examples?system=flipped&example={other}": "The results are poor.",
        f"examples?system=caption&example={other}": sample[other].reference,
        f"examples?system=caption&example={rated}": "ROUGE-L",
        "compare?a=caption&b=vague@small": "The results are good.",
        "compare?a=caption&b=vague@small&score=length": "table_",
        "errors?system=copier": "57.1",
        "": "-100.00",
        "studies": "-100.00",
    }
    page = visit("studies", hosting=hosting)
    assert [url for url, secret in secrets.items() if secret in shown(page, url)] == []
    assert page.go(f"examples?system=caption&example={other}").texts(".passage") == [sample[other].table.caption]
    assert "once that study is closed" in page.notices("info")
    assert ("--unblind" in page.notices("info")) != hosting.is_public
    close_study("real")
    close_study("other")
    assert [url for url, secret in secrets.items() if secret not in shown(page, url)] == []


def test_the_maintainer_can_lift_the_blind(board, visit):
    rate("real")
    assert "The results are good." in shown(visit(unblind=True), "examples?system=vague")


def test_a_rated_system_is_hidden_on_other_splits_too(board, visit):
    val = load_split("sample", "val")
    submit(["Its own style."] * len(val), val, "copier", metrics=["length"])
    rate("real")
    assert visit("examples?board=sample-val&system=copier").texts(".passage") == [val[0].reference]
