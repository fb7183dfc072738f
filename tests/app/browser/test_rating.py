"""A rater's page, in a real browser."""

import json
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import trustme
from playwright.sync_api import expect

from numnlg.studies import close_study, export_study, link, open_screen, study_status

TEXT = "😀 Ours gets 84.2 for $5 <b>or</b> *$6*. It is the best model. Nothing is far behind. The end."


@pytest.fixture
def visit(page):
    def open_link(key, tab=page):
        tab.goto(f"/?rater={key}")
        return tab

    return open_link


def word(page, text):
    return page.locator(".sentence").get_by_role("button", name=text, exact=True)


def rows(name, which="answers"):
    return [json.loads(line) for line in export_study(name, "jsonl", which).splitlines()]


def test_a_validation_in_a_browser(submit, create, fixed_checker, visit, sees):
    submit("secret", TEXT)
    page = visit(create("validation", ["secret"], tables=1)["ann"])
    sees(page, "Find the wrong facts")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".sentence")).to_have_text("😀 Ours gets 84.2 for $5 <b>or</b> *$6*.")
    sees(page, "It is the best model.")
    assert "secret" not in page.locator(".rater").text_content()

    page.get_by_label("Correction").press_sequentially("rc 82.4x")
    page.keyboard.press("Enter")
    sees(page, "Sentence 2 of 4")
    word(page, "the").drag_to(word(page, "best"))
    page.keyboard.press("4")
    page.get_by_role("button", name="Confirm 1 error").click()

    sees(page, "Sentence 3 of 4")
    page.get_by_role("button", name="Not an error").dblclick()
    word(page, "far").click()
    page.get_by_role("button", name="Add the word after").click()
    page.reload()
    sees(page, "Changes not saved yet")
    page.keyboard.press("Enter")

    sees(page, "Sentence 4 of 4")
    page.get_by_text("The whole text").click()
    page.keyboard.press("Enter")
    sees(page, "All done")
    assert [(row["action"], row["text"], row["category"], row["correction"]) for row in rows("s")] == [
        ("accepted", "84.2", "number", "rc 82.4x"),
        ("changed", "the best", "context", ""),
        ("added", "far behind", "word", ""),
        ("rejected", None, None, None),
        ("no error", None, None, None),
    ]

    page.get_by_role("button", name="Review my answers").click()
    sees(page, "Sentence 1 of 4")
    page.keyboard.press("x")
    page.keyboard.press("ArrowRight")
    sees(page, "Sentence 2 of 4")
    assert [(row["revision"], row["action"]) for row in rows("s", "history")[:2]] == [(1, "accepted"), (2, "rejected")]
    assert all(row["seconds"] > 0 for row in rows("s"))

    close_study("s")
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    sees(page, "Not saved. This study is closed")


def test_counting_comparing_and_a_box_score_in_a_browser(submit, create, training, visit, sees):
    labels = [submit("one", "One.").label, submit("two", "Two.").label]
    facts = create("facts", labels[:1], name="facts", tables=1)["ann"]
    page = visit(facts)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    page.get_by_role("button", name=open_screen(facts).options[2], exact=True).click()
    page.keyboard.press("Enter")
    page.get_by_label("More inferred contradicted").dblclick()
    count = page.get_by_label("descriptive supported", exact=True)
    count.click()
    page.keyboard.type("1.5d")
    sees(page, "A count is a whole number")
    expect(page.get_by_role("button", name="Save")).to_be_disabled()
    count.fill("")
    page.keyboard.type("12" + page.get_by_role("button", name="Relevant", exact=True).locator("kbd").text_content())
    page.keyboard.press("Enter")
    sees(page, "All done")
    assert open_screen(facts, 0).answer.option == 2
    assert list(open_screen(facts, 1).answer.model_dump().values()) == [12, 0, 0, 2, 3]

    pairs = create("best-worst", labels, name="pairs", tables=1)["ann"]
    visit(pairs).get_by_role("button", name="Start").click()
    for key in ("a", "b", "b", "Enter"):
        page.keyboard.press(key)
    sees(page, "All done")
    assert list(open_screen(pairs).answer.model_dump().values()) == ["a", "b", "b"]

    game = create("validation", [], name="game", dataset="accuracy-task", split="train", tables=1)["ann"]
    visit(game).get_by_role("button", name="Start").click()
    expect(page.locator(".lit")).to_have_text("27")
    expect(page.locator(".named th")).to_have_text("Anton Reyes")
    expect(page.locator(".month .today")).to_have_text("10")
    expect(page.get_by_role("link", name="Calendar")).to_have_attribute("href", "https://example.org/month")
    assert study_status("game").state == "not begun"
    calendar = page.get_by_role("link", name="Calendar")
    calendar.evaluate("(link) => link.addEventListener('click', (event) => event.preventDefault())")
    calendar.click()
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"^1 of \d+ answered"))).to_be_visible()


def test_a_stale_tab_does_not_overrule_a_saved_answer(submit, create, fixed_checker, visit, page, sees):
    submit("secret", TEXT)
    key = create("validation", ["secret"], tables=1)["ann"]
    stale = visit(key, page.context.new_page())
    for tab in (stale, visit(key)):
        tab.get_by_role("button", name="Start").click()
    word(page, "Ours").click()
    page.keyboard.press("Enter")
    sees(page, "Sentence 2 of 4")

    stale.get_by_role("button", name="Not an error").click()
    stale.keyboard.press("Enter")
    sees(stale, "Not saved. You have answered this since")
    expect(stale.locator(".word.marked")).to_have_text(["Ours", "84.2"])
    assert (len(open_screen(key, 0).answer.marks), open_screen(key, 0).revision) == (2, 1)
    stale.get_by_role("button", name="Show that one").click()
    stale.keyboard.press("Enter")
    sees(stale, "Sentence 2 of 4")
    assert open_screen(key, 0).answer.marks == ()


def test_a_rater_learns_no_writer_from_the_texts_or_from_the_other_pages(submit, create, visit, sees, sample):
    labels = [submit("plain", "ours ( bert ) is best .").label, submit("tidy", "Ours (BERT)\n\nis best.").label]
    submit("flipped", "Ours (BERT)\n\nis last.")
    page = visit(create("best-worst", labels, tables=1)["ann"])
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".wording")).to_have_count(2)
    assert page.locator(".wording").all_text_contents() == ["ours (bert) is best."] * 2
    for url in ("/examples?system=tidy&system=flipped", "/compare?a=tidy&b=flipped&score=length"):
        page.goto(url)
        sees(page, "the texts of tidy and flipped")
        expect(page.locator("[data-query]")).to_be_attached()
        expect(page.get_by_text("Ours (BERT)")).to_have_count(0)


def test_results_wait_for_the_close_and_say_what_precision_leaves_out(
    submit, create, play, marking, fixed_checker, page, sees
):
    submit("secret", TEXT)
    keys = create("validation", ["secret"], tables=1, panel=["ann", "bo"])
    play(keys["ann"], marking({"84.2": "number", "best": "word"}))
    play(keys["bo"], marking({"84.2": "number", "best": "word", "Nothing": "name"}))
    page.goto("/studies")
    sees(page, "closed")
    expect(page.locator("[data-query]")).to_be_attached()
    expect(page.get_by_text("secret")).to_have_count(0)
    close_study("s")
    page.reload()
    sees(page, "Precision leaves out 1 of 3 findings")


def test_on_a_phone_each_item_opens_at_its_top_with_the_table_in_view(submit, create, visit, phone, sees):
    labels = [submit(name, "A long text. " * 60).label for name in ("one", "two")]
    visit(create("facts", labels, tables=1)["ann"]).get_by_role("button", name="Start").click()
    for step in ("Description 1 of 2", "Description 2 of 2"):
        phone.locator(".option").first.click()
        phone.get_by_role("button", name="Save").click()
        expect(phone.get_by_text(step)).to_be_in_viewport()
        expect(phone.locator(".results")).to_be_in_viewport()


@pytest.fixture
def proxy(public_server, tmp_path):
    """nginx on loopback, configured as the docs say. Gives its address."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("needs nginx")
    docs = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", docs, re.DOTALL)[1]
    trustme.CA().issue_cert("board.example.org").private_key_and_cert_chain_pem.write_to_path(tmp_path / "tls.pem")
    site = re.sub(r"/etc/ssl/[^;]+", "tls.pem", site).replace("/var/log/nginx/", "")
    folders = "".join(f"{each}_temp_path tmp;" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8501", f":{public_server.port}")
    config = f"daemon off; master_process off; pid pid; events {{}} http {{ {folders}\n{site} }}"
    (tmp_path / "nginx.conf").write_text(config, encoding="utf-8")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as running:
        while not (tmp_path / "pid").exists():  # It is written once the port is open.
            with pytest.raises(subprocess.TimeoutExpired):
                running.wait(0.05)
        yield f"https://board.example.org:{port}"
        running.kill()


def test_a_raters_link_works_through_a_real_proxy_whose_visitors_get_no_commands(
    proxy, submit, create, page, sees, download, tmp_path
):
    submit("unscored", "Hm.")
    key = create("best-worst", ["copier", "vague"], tables=1, url=proxy)["ann"]
    page.goto(link(study_status("s").raters[0].rater))
    page.get_by_role("button", name="Start").click()
    for pressed in ("a", "b", "b", "Enter"):
        page.keyboard.press(pressed)
    sees(page, "All done")
    assert list(open_screen(key).answer.model_dump().values()) == ["a", "b", "b"]
    page.goto(proxy)
    expect(page.locator(".board tr", has_text="unscored")).to_contain_text("not computed")
    sees(page, "The board's maintainer has not computed it")
    expect(page.get_by_text("numnlg rescore")).to_have_count(0)
    page.goto(f"{proxy}/submit")
    assert '"output": ""' in download(page.get_by_role("link", name="Starter file"))[1]
    logged = (tmp_path / "numnlg.log").read_text()
    assert ("GET /submit" in logged, key in logged) == (True, False)


def test_the_maintainer_can_lift_the_blinding(submit, create, unblinded_server, page, sees):
    labels = [submit("plain", "Ours is good.").label, submit("tidy", "Ours (BERT) is best.").label]
    create("best-worst", labels, tables=1)
    page.goto(f"{unblinded_server.url.rstrip('/')}/examples?system=tidy")
    sees(page, "Ours (BERT) is")
