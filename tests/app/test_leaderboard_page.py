import json

import pytest

from numnlg import board as library
from numnlg.metrics import installed_metrics
from numnlg.systems import SystemInfo, find_system, remove, submit


def names(page):
    return [page.text_of(page.find("a", cell)[0]) for cell in page.find("td.name")]


def test_every_figure_is_the_command_lines(board, visit, cli):
    printed = json.loads(cli("leaderboard", "--dataset", "sample", "--json").out)
    keys = [spec.key for spec in library.leaderboard("sample").columns]
    rows = visit().rows("Rank")
    assert [each["name"] for each in printed] == ["copier", "vague"]
    for system, (rank, name, *cells) in zip(printed, rows[:2], strict=True):
        assert (rank, name[: len(system["name"])]) == (str(system["rank"]), system["name"])
        assert cells == [
            "–"
            if system["scores"][key] is None
            else "{:.2f}{:.2f}–{:.2f}".format(system["scores"][key], *system["intervals"][key])
            for key in keys
        ]


def test_controls_stand_apart_unranked_and_so_does_a_copy_of_the_references(board, visit, sample):
    submit(sample.references, sample, "thief")
    page = visit()
    assert names(page) == ["copier", "vague@small", "thief", "caption", "references"]
    assert [row[0] for row in page.rows("Rank")] == ["1", "2", "–", "–", "–"]
    assert "⚑ copies references" in page.rows("Rank")[2][1]
    assert not any(each.startswith("100.00") for each in page.texts("td.best"))
    assert any(each.startswith("copier leads on Fact F1") for each in page.texts("p"))


def test_filters_rerank_and_go_into_the_url(board, visit):
    page = visit().choose("kind", "baseline")
    assert (names(page), page.rows("Rank")[0][0]) == (["vague@small", "caption", "references"], "1")
    assert names(visit(f"?{page.query}")) == names(page)
    assert "No system passes" in page.choose("training", "none stated").notices("info")


def test_a_heading_sorts_by_its_score_and_keeps_the_filters(board, visit, sample, loosely):
    submit(["Short."] * len(sample), sample, "wordless", metrics=["rouge-l"])
    submit([each * 3 for each in loosely(sample.references)], sample, "wordy", metrics=["rouge-l"])
    page = visit("?kind=submitted&sort=rouge-l")
    assert names(page)[:3] == ["copier", "wordy", "wordless"]
    assert names(page.go(page.link("Length")))[:4] == ["wordy", "copier", "wordless", "caption"]


def test_a_missing_score_says_so_with_the_cure(board, visit, sample, outputs):
    submit(outputs, sample, "quick", metrics=["rouge-l"])
    page = visit()
    assert "not computed" in next(row for row in page.rows("Rank") if row[1].startswith("quick"))
    assert any("numnlg rescore" in note for note in page.texts(".note"))


def test_the_board_is_ranked_once_and_again_only_when_it_changes(board, visit, sample, outputs, monkeypatch):
    calls, rank = [], library.leaderboard
    monkeypatch.setattr(library, "leaderboard", lambda *given, **named: calls.append(1) or rank(*given, **named))
    page = visit().run().go("compare").go("")
    assert len(calls) == 1
    submit(outputs, sample, "later", metrics=["rouge-l"])
    assert "later" in names(page.run())
    remove(find_system("copier", sample.id))
    assert "copier" not in names(page.run())


def test_it_has_the_plot_the_signatures_and_the_downloads(board, visit, sample):
    page = visit()
    assert "Contradicted facts" in page.charts[0].proto.spec
    assert {each.signature(sample.id) for each in installed_metrics().values()} <= set(page.texts("code"))
    assert page.texts("a.download") == ["CSV", "Markdown", "LaTeX"] * 2


def test_reported_rows_have_a_tab_of_their_own(visit):
    page = visit(dataset="numericnlg")
    reported = page.app.tabs[1]
    assert reported.label == "Reported in the paper"
    assert "gpt2-data-ops" in reported.get("bidi_component")[1].proto.json
    assert "not comparable" in page.notices("info")


def test_a_name_is_shown_as_typed_and_its_link_leads_to_it(visit, sample, outputs):
    name = "$5 to $6 *x* <b>&a=1#?/![x](y)"
    submit(outputs, sample, SystemInfo(name=name, description=name), metrics=["rouge-l"])
    page = visit()
    assert names(page) == [name]
    page.go(page.link(name))
    assert page.app.selectbox(key="system").value == name
    assert name in page.texts("p")
    assert not any("$5" in each.value for each in (*page.app.markdown, *page.app.caption, *page.app.header))


@pytest.mark.parametrize("url", ["", "errors", "examples", "compare"])
def test_a_page_with_no_systems_says_how_to_add_one(visit, url):
    assert "numnlg run" in visit(url).notices("info")


def test_the_chosen_board_outlasts_a_change_of_page(board, visit):
    page = visit(dataset="numericnlg").choose("board", "sample-test").go("compare")
    assert page.query == "board=sample-test&a=copier&b=vague@small"


def test_a_link_to_what_is_not_there_says_so_and_shows_the_default(board, visit):
    page = visit("?board=nowhere&sort=nothing")
    assert "board=nowhere, sort=nothing" in page.notices("warning")
    assert page.query == "board=sample-test&sort=fact-f1"


def test_a_rater_sees_no_navigation_and_no_board(board, visit, monkeypatch):
    monkeypatch.setattr("streamlit.navigation", lambda *_, **__: 1 / 0)
    page = visit("?rater=unknown")
    assert "opens no study" in page.notices("error")
    assert not page.app.selectbox
    assert "copier" not in "".join(page.texts(".root"))
