"""Boards of data sets that ship no records."""

import json

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from numnlg import load_split, submit
from numnlg.datasets.scigen import SciGen
from numnlg.runtime import settings
from numnlg_app import downloads
from numnlg_app.site import Site

HEADER, ROWS = ["Model", "F1"], [["Base", "70.1"], ["Ours", "82.4"]]


@pytest.fixture
def own(tmp_path):
    lines = ({"id": id, "header": HEADER, "rows": ROWS, "text": "Ours wins."} for id in ("a/1", "<b> 2"))
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return tmp_path / "mine.jsonl"


def test_scigens_board_fills_in_the_background_once_its_tables_are_there(visit, monkeypatch):
    monkeypatch.setattr(SciGen, "yardsticks", ("template", "control-caption"))
    page = visit("?board=scigen-test")
    page.site.queue.wait()
    assert "numnlg data fetch --dataset scigen" in page.run().notices("info")

    entry = {"table_caption": "Table 1: F1.", "table_column_names": HEADER, "table_content_values": ROWS, "text": "Hm."}
    (folder := settings.data_dir() / "scigen").mkdir()
    for name in ("test-CL.json", "test-Other.json"):
        (folder / name).write_text(json.dumps({"0": entry}))
    page.run().site.queue.wait()
    assert {"template", "control-caption"} <= set(page.run().texts("a"))
    assert "learned from texts about SciGen" in page.notices("info") and "To come" not in page.notices("info")
    page.go("./examples?board=scigen-test")
    assert "Moosavi et al., 2021), under CC BY-NC-SA 4.0" in " ".join(page.texts("p.note"))


def test_own_tables_are_offered_once_they_have_a_system(visit, own):
    split, page = load_split(own), visit()
    assert "mine, test" not in page.app.selectbox(key="board").options
    submit(["Ours reaches 99.9 F1.", "Ours reaches 82.4 F1."], split, "model", metrics=["accuracy"])
    assert "model" in page.go("?board=mine-test").texts("a")
    for name in ("examples", "errors"):
        assert "99.9" in " ".join(page.go(f"./{name}?board=mine-test&system=model").texts("div"))
    for name in ("compare", "submit"):
        assert not page.go(f"./{name}?board=mine-test").notices("error")


def test_only_an_offered_board_can_be_downloaded(own):
    load_split(own)
    for site, board, status in ((Site(), "mine", 404), (Site(), own, 404), (Site("mine"), "mine", 200)):
        client = TestClient(Starlette(routes=[downloads.route(site)]))
        assert client.get("/_download/inputs", params={"board": f"{board}-test"}).status_code == status
