"""What the board shows of human studies, and what it keeps from their raters. The ratings are invented."""

from numnlg.studies import close_study, create_study, open_screen, save_answer
from numnlg.systems import find_system, remove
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
    page = visit("studies")
    assert "No human study" in page.notices("info")
    key = rate("real")
    for text in (shown(page, url) for url in ("", "studies")):
        assert "-100.00" in text
        assert not any(private in text for private in ("trial", "Annika", key))
    close_study("real")
    assert "closed" in shown(page, "studies")
    remove(find_system("vague@small", sample.id), force=True)
    assert "-100.00" not in shown(page, "")


def test_a_public_board_hides_rated_texts_and_results_until_the_study_is_closed(board, visit, sample):
    rate("trial", ["caption", "vague@small"], pilot=True)
    rate("real", ["references", "vague@small"])
    rate("other", ["copier", "vague@small"])
    secrets = {
        "examples?system=vague@small&finding=0": "The results are good.",
        "examples?system=caption": sample.references[0],
        "compare?a=caption&b=vague@small": "The results are good.",
        "errors?system=copier": "57.1",
        "": "-100.00",
        "studies": "-100.00",
    }
    page = visit("studies", hosting=PUBLIC)
    assert [url for url, secret in secrets.items() if secret in shown(page, url)] == []
    assert page.go("examples?system=caption").texts(".passage") == [sample.tables[0].caption]
    assert "once that study is closed" in page.notices("info")
    close_study("real")
    close_study("other")
    assert [url for url, secret in secrets.items() if secret not in shown(page, url)] == []
