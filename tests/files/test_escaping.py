import pytest

import numnlg
from numnlg.accuracy.box_scores import span_files
from numnlg.errors import InputError, for_command, option
from numnlg.files.atomic import check_folder, write_text
from numnlg.files.escaping import escape_latex, escape_markdown, printable, to_csv

STEERING = "\x1b\x07\x9b\u202e\u2066"


@pytest.mark.parametrize(
    "escape", [printable, escape_latex, escape_markdown, lambda text: to_csv([[text]]), span_files._as_text]
)
def test_nothing_that_steers_a_terminal_is_written(escape):
    assert escape(f"a{STEERING}b").strip() == "a" + "\ufffd" * len(STEERING) + "b"


def test_a_cell_keeps_its_lines_and_hides_no_formula_behind_one():
    assert to_csv([["a\r\nb\tc", "\r=1"]]) == '"a\nb\tc","\'\n=1"\n'


@pytest.mark.parametrize("format", ["table", "json", "csv", "markdown", "latex"])
def test_no_board_passes_on_a_terminal_escape(cli, sample, outputs, format):
    numnlg.submit(outputs, sample, numnlg.SystemInfo(name="a", training_data=f"web{STEERING}"), metrics=["length"])
    run = cli("leaderboard", "--dataset", "sample", "--format", format)
    assert run.code == 0 and not set(STEERING) & set(run.out)


def test_a_folder_that_is_a_file_is_refused_in_the_users_words(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="`record` needs to write") as raised:
        check_folder(tmp_path / "file" / "below", option("record"))
    assert for_command(raised.value).startswith("--record needs to write")


def test_a_private_file_stays_private_when_it_is_written_again(tmp_path):
    (path := tmp_path / "links.csv").touch(0o600)
    write_text(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
