import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numnlg.errors import InputError
from numnlg.files.decode import decode, read_bytes, read_text, without_fence

TEXT = "Ours: 85.3 ± 0.2 – “café”\nBase: 80.1\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "windows-1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_usual_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_text_survives(text, encoding):
    assert decode(f"a{text}".encode(encoding), "f") == f"a{text}"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("85.3 ± 0.2", "utf-8"), ('["α→β ✓✓✓"]', "utf-8"), ("a€", "utf-8"), ("café", "cp1252"), ("±±†‡§", "cp1252")],
)
def test_a_short_text_full_of_symbols_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "f") == text


def test_reading_as_windows_1252_is_announced(caplog):
    decode(TEXT.encode(), "plain.txt")
    assert not caplog.text
    decode(TEXT.encode("cp1252"), "old.txt")
    assert "old.txt is not UTF-8" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode() + "±".encode()[:1], "f, line 3: a byte is not valid UTF-8"),
        (TEXT.encode("utf-8-sig") + b"\xff", "f, line 3: a byte is not valid UTF-8\\."),
        (TEXT.encode("utf-16")[:-1], "f, line 2: a byte is not valid UTF-16"),
        (b"a\n\x81\n", "f, line 2: a byte is not valid CP1252"),
        (gzip.compress(b"text", mtime=0), "gzip archive"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected office document"),
        (bytes(range(1, 128)), "binary data"),
    ],
)
def test_what_is_not_text_is_refused_with_the_cure(content, message):
    with pytest.raises(InputError, match=f"{message}.*Save it as UTF-8"):
        decode(content, "f")


@pytest.mark.parametrize(
    ("name", "message"),
    [("typo.txt", "There is no file"), (".", "is a folder"), ("x" * 5000, "cannot be read"), ("\0", "cannot be read")],
    ids=["missing", "folder", "too long", "NUL"],
)
def test_a_bad_path_is_an_input_error(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_bytes(tmp_path / name)


def test_a_path_may_start_at_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "a.txt").write_bytes(TEXT.encode("utf-16"))
    assert read_text("~/a.txt") == TEXT


def test_a_code_fence_goes_and_lines_keep_their_numbers():
    assert without_fence("\n```json\n[1]\n```\n") == "\n\n[1]\n"
    assert without_fence("```json\nnever closed\n") == "```json\nnever closed\n"
