import pytest

TABLE = "| Model | F1 |\n|---|---|\n| Base | 80.1 |\n| Quill | 82.4 |"


def check(page, table=TABLE, text="Quill reaches 84.2 F1.", ours=""):
    page.app.text_area(key="pasted").set_value(table)
    page.app.text_area(key="paragraph").set_value(text)
    page.app.text_input(key="ours").set_value(ours)
    return page.click("check")


def test_a_pasted_table_is_checked_and_nothing_is_stored(visit, home):
    [row] = check(visit("check")).rows("Verdict")
    assert row == ["✗ Contradicted: number", "Quill reaches 84.2 F1.", "F1 of Quill is 82.4"]
    assert not list(home.iterdir())


def test_findings_stay_while_the_text_is_edited_but_not_after_a_refusal(visit):
    page = check(visit("check"))
    page.app.text_area(key="paragraph").set_value(" ")
    assert page.run().texts(".passage") == ["Quill reaches 84.2 F1."]
    assert "Give the paragraph" in page.click("check").notices("error")
    assert page.run().texts(".passage") == []


def test_a_file_is_used_in_place_of_what_is_pasted(visit):
    page = visit("check")
    page.upload("table-0", "t.csv", "Model;F1\r\nBase;80.1\r\nQuill;84.2".encode("utf-16"))
    assert check(page).rows("Verdict")[0][0] == "✓ Supported"


def test_a_guess_at_the_files_encoding_is_told(visit):
    page = visit("check")
    page.upload("table-0", "t.csv", "Modèle,F1\nBase,80.1\nQuill,84.2".encode("cp1252"))
    assert "read as Windows-1252" in check(page).notices("warning")


def test_our_model_can_be_named(visit):
    page = check(visit("check"), text="Our model has the best F1.", ours="Base")
    assert page.rows("Verdict")[0][0] == "✗ Contradicted: word"
    assert "no header 'Nobody'" in check(page, ours="Nobody").notices("warning")


def test_the_example_has_right_and_wrong_claims(visit):
    verdicts = {row[0] for row in visit("check").click("try").rows("Verdict")}
    assert verdicts == {"✓ Supported", "✗ Contradicted: word", "✗ Contradicted: number"}


def test_no_findings_is_not_taken_for_no_errors(visit):
    assert "does not mean that the paragraph is right" in check(visit("check"), text="We thank the reviewers.").notices(
        "info"
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"table": " "}, "Paste a table"),
        ({"text": ""}, "Give the paragraph"),
        ({"text": "a " * 10_001}, "past the limit"),
        ({"table": "just words"}, "holds no table"),
    ],
)
def test_bad_input_says_what_to_do(visit, given, message):
    assert message in check(visit("check"), **given).notices("error")


def test_pasted_text_is_never_taken_for_a_path(visit, tmp_path):
    (path := tmp_path / "secret.csv").write_text("Model,F1\nBase,80.1\nQuill,82.4")
    assert "holds no table" in check(visit("check"), table=str(path)).notices("error")


def test_what_was_not_read_is_told(visit):
    assert "'8O.1' in row 1 (Base)" in check(visit("check"), table=TABLE.replace("80.1", "8O.1")).notices("warning")


def test_one_of_several_tables_can_be_chosen(visit):
    page = check(visit("check"), table=f"{TABLE}\n\n{TABLE.replace('82.4', '84.2')}")
    assert "Choose one with “Which table”" in page.notices("error")
    page.app.text_input(key="which").set_value("2")
    assert page.click("check").rows("Verdict")[0][0] == "✓ Supported"


def test_a_whole_paper_is_checked(visit):
    page = visit("check")
    page.app.radio(key="what").set_value("A whole paper")
    assert "Upload the paper" in page.run().click("check-paper").notices("error")
    page.upload("paper-file", "a.md", f"{TABLE}\n\nIn Table 1, Quill reaches 84.2 F1.".encode())
    assert page.click("check-paper").rows("Where") == [
        ["a.md:6", "In Table 1, Quill reaches 84.2 F1.", "F1 of Quill is 82.4 (Table 1)"]
    ]
    assert page.texts("h3") == ["Table 1"]
