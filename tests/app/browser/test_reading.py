"""A reader's way through the pages, on a laptop and on a phone, and the published page."""

import re

import pytest
from playwright.sync_api import expect

from numnlg.systems import SystemInfo, evaluation_of, submit
from numnlg_baselines.template import Template

FIRST = "X00-1021table_2"
IS_UNCOVERED = """(element) => {
  const box = element.getBoundingClientRect();
  return element.contains(element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def test_back_from_a_finding_returns_to_the_same_page_search_and_place(page, sees, sample):
    text = " ".join(f"EviNet reaches an F1 of 5{number // 10}.{number % 10}." for number in range(45))
    submit([text, *["None."] * (len(sample) - 1)], sample, "slips", metrics=["accuracy"])
    page.goto("/errors?system=slips")
    page.get_by_role("link", name="Number", exact=True).click()
    expect(page.get_by_role("heading", name="Its findings")).to_be_in_viewport()
    page.get_by_label("Containing").fill("EviNet")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("category=number.*words=EviNet"))
    page.get_by_label("Next page").click()
    sees(page, "21–40 of 45")
    row = page.locator("tr", has=page.locator("mark", has_text="53.5"))
    row.get_by_role("link").click()
    expect(page.locator("mark[aria-pressed=true]")).to_have_text("53.5")
    page.go_back()
    sees(page, "21–40 of 45")
    expect(page.get_by_label("Containing")).to_have_value("EviNet")
    expect(row).to_be_in_viewport()


def test_the_chosen_finding_the_tab_and_the_theme_outlast_a_reload(page):
    page.goto("/")
    page.get_by_role("tab", name="Reported in the paper").click()
    expect(page).to_have_url(re.compile("tab=reported"))
    page.reload()
    expect(page.get_by_role("tab", name="Reported in the paper")).to_have_attribute("aria-selected", "true")
    expect(page.locator("[data-query]")).to_be_attached()
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()

    page.goto("/examples?system=copier")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 21, 28)")
    expect(page).to_have_url(re.compile(FIRST))
    page.locator(".card", has_text="Reference").locator("mark", has_text="76.9").click()
    page.reload()
    expect(page.locator(".card", has_text="Reference").locator("mark[aria-pressed=true]")).to_have_text("76.9")


def test_a_finding_of_the_references_leads_to_the_reference(page):
    page.goto("/errors?system=references&verdict=any")
    page.locator("tr", has=page.locator("mark", has_text="76.9")).first.get_by_role("link").click()
    expect(page.locator(".card", has_text="Reference").locator("mark[aria-pressed=true]")).to_have_text("76.9")
    expect(page.locator(".notice.warning")).to_have_count(0)


def test_compare_says_why_the_board_ties_two_systems_that_differ(page, sees, sample):
    texts = Template("template").generate(sample.tables)
    full = submit(texts, sample, "full", metrics=["accuracy"]).system
    # Six losses and no win give a p of 2/64: enough for one pair, and not among all pairs.
    lost = evaluation_of(full).results["accuracy"].example_scores["fact-f1"].nonzero()[0][:6]
    submit(
        ["Hm." if place in lost else text for place, text in enumerate(texts)], sample, "patchy", metrics=["accuracy"]
    )
    for left in range(9):
        others = ["Hm." if (place + left) % 10 < 5 else text for place, text in enumerate(texts)]
        submit(others, sample, f"other-{left}", metrics=["accuracy"])
    page.goto("/compare?a=full&b=patchy")
    expect(page.locator("tr", has_text="Fact F1").first).to_contain_text("A is betteryet they share a rank")
    sees(page, "It tests all its pairs at once")


def test_a_download_names_its_filter_and_the_controls_have_their_own(page, download, create):
    page.goto("/?kind=baseline")
    name, content = download(page.get_by_role("link", name="Markdown").first)
    assert name == "sample-test-systems-kind-baseline.md"
    assert ("kind: baseline" in content, "vague" in content, "copier" in content) == (True, True, False)
    assert "caption" in download(page.locator(".downloads", has_text="controls").get_by_role("link", name="CSV"))[1]
    create("best-worst", ["copier", "vague"])
    for refused in ("study?study=s", "board?format=pdf", "board?sort=x", "inputs?form=x", "x?"):
        assert page.request.get(f"/_download/{refused}&board=sample-test").status == 404


def test_on_a_phone_names_titles_verdicts_and_lit_cells_stay_in_view(phone, sample):
    submit(["Filler goes here. " * 80 + "EviNet reaches an F1 of 75.1."] * len(sample), sample, "long")
    phone.goto("/?sort=parent")
    row = phone.locator(".board tbody tr").first
    expect(row.locator(".sorted")).to_be_in_viewport(ratio=1)
    phone.locator(".frame").evaluate("(frame) => frame.scrollTo(1000, 1000)")
    for part in (".board th.name", ".board td.name"):
        expect(phone.locator(part).last).to_have_css("position", "sticky")
        assert 0 <= phone.locator(part).last.bounding_box()["x"] < 100

    phone.goto("/compare?a=copier&b=vague")
    expect(phone.get_by_text("A is better").first).to_be_in_viewport(ratio=1)
    expect(phone.locator(".as-cards td").first).to_contain_text("Fact F1")
    expect(phone).to_have_url(re.compile("b=vague@small"))

    phone.goto("/errors?system=long&verdict=supported")
    quoted = phone.locator("td", has=phone.locator("mark")).first
    assert quoted.bounding_box()["width"] > 300
    assert phone.locator(".bars td").evaluate_all(
        "(cells) => cells.map((each) => each.scrollWidth - each.clientWidth)"
    ) == ([0] * 8 * 4)
    phone.get_by_role("link", name=FIRST).first.click()
    for lit in (phone.locator("mark[aria-pressed=true]"), phone.locator("td.lit")):
        expect(lit).to_be_in_viewport(ratio=0.9)
        assert lit.evaluate(IS_UNCOVERED)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_published_page_sorts_and_opens_a_system_without_a_server(page, cli, sample, outputs, tmp_path, width):
    name = "<img src=x> & “mine”"
    submit([each * 9 for each in outputs], sample, SystemInfo(name=name, description="</main><b>"), metrics=["length"])
    (file := tmp_path / "index.html").write_text(cli("leaderboard", "--dataset", "sample", "--format", "html").out)
    asked = []
    page.on("request", lambda each: asked.append(each.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(file.as_uri())
    names = page.locator(".board:visible td.name a")
    expect(names).to_have_count(5)
    expect(names.first).not_to_have_text(name)
    page.get_by_role("link", name="Length").click()
    expect(names.first).to_have_text(name)
    names.first.click()
    expect(page.get_by_text("</main><b>", exact=True)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert asked == [file.as_uri()]
