import re
import subprocess
import sys

from streamlit.testing.v1 import AppTest

from numnlg import systems
from numnlg.outputs import to_jsonl

NUMNLG = [sys.executable, "-m", "numnlg"]


def board_page():
    from numnlg_app import navigation, site

    navigation.show(site.Site("sample"))


def test_eight_submissions_at_once_into_a_new_home_with_the_app_open_are_all_stored(sample, outputs, tmp_path):
    file = tmp_path / "outputs.jsonl"
    file.write_text(to_jsonl(sample.ids, outputs), encoding="utf-8")
    names = [f"system-{number}" for number in range(8)]
    submit = [*NUMNLG, "submit", file, "--dataset", "sample", "--metrics", "rouge-l", "--name"]
    serve = [*NUMNLG, "app", "--dataset", "sample", "--port", "0", "--no-browser"]
    page = AppTest.from_function(board_page, default_timeout=300)
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            submitters = [subprocess.Popen([*submit, name], stdout=subprocess.DEVNULL) for name in names]
            # A reader who reloads the board for as long as they run.
            while any(each.poll() is None for each in submitters):
                assert not page.run().exception
            assert re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline()) and server.poll() is None
        finally:
            server.kill()
    assert [each.returncode for each in submitters] == [0] * 8
    assert sorted(system.label for system in systems.list_systems(sample.id)) == names
    shown = "".join(each.proto.json for each in page.run().get("bidi_component"))
    assert all(name in shown for name in names)
