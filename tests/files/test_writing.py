from pathlib import Path

import pytest

from numnlg.files.atomic import replacing, write_text
from numnlg.files.cache import DiskCache


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as temporary:
        temporary.write_text("ha")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_text(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_text() == "new"


def test_a_stream_that_is_redirected_to_a_file_is_added_to(tmp_path):
    (tmp_path / "log").write_text("first\n")
    with (tmp_path / "log").open("a") as stream:
        write_text(Path(f"/dev/fd/{stream.fileno()}"), "second\n")
    assert (tmp_path / "log").read_text() == "first\nsecond\n"


@pytest.mark.parametrize("damage", [lambda stored: b"", lambda stored: stored[:-1], lambda stored: bytes(len(stored))])
def test_a_damaged_cache_entry_is_a_miss(home, damage):
    cache = DiskCache("scores")
    cache.put("key", b"value")
    assert cache.get("key") == b"value"
    [path] = (home / "cache" / "scores").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.get("key") is None


def test_a_cache_that_cannot_be_written_is_a_miss(home):
    (home / "cache").touch()
    DiskCache("scores").put("key", b"value")
    assert DiskCache("scores").get("key") is None
