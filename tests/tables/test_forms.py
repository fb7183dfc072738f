"""Tables in the forms that people have them: how each is read, and which verdict follows."""

import json
import re
from pathlib import Path

import pytest

from numnlg import InputError, check
from numnlg.tables.reading import read_table
from numnlg.tables.showing import as_read

FOLDER = Path(__file__).parent
SECTIONS = re.split(r"^## ", (FOLDER / "forms.txt").read_text("utf-8"), flags=re.MULTILINE)[1:]
FORMS = {name: rest.split("=>\n") for name, rest in (section.split("\n", 1) for section in SECTIONS)}
CASES = {case["file"]: case for case in map(json.loads, (FOLDER / "cases/cases.jsonl").read_text("utf-8").splitlines())}


def shown(source):
    try:
        header, rows = as_read(read_table(source))
    except InputError as error:
        return f"refused: {error}"
    return "\n".join(" | ".join(row).rstrip() for row in (header[1:], *rows))


@pytest.mark.parametrize("name", FORMS)
def test_a_table_is_read_as_a_person_reads_it(name):
    source, expected = FORMS[name][0], FORMS[name][1].strip("\n")
    for saved in (source, source.replace("\n", "\r\n").encode("utf-16")):
        if expected.startswith("refused: "):
            assert expected.removeprefix("refused: ") in shown(saved)
        else:
            assert shown(saved) == expected


@pytest.mark.parametrize("file", CASES)
def test_a_claim_gets_its_verdict_and_never_the_opposite(file):
    case = CASES[file]
    try:
        verdicts = {finding.verdict for finding in check(read_table(FOLDER / "cases" / file), case["text"])}
    except InputError:
        verdicts = set()
    verdict = next((each for each in ("contradicted", "supported") if each in verdicts), None)
    assert verdict == case["expect"] or (verdict is None and case.get("may_abstain")), case["fault"]
