import pytest

from numnlg.accuracy.box_scores import format_spans, load_games, load_gold, read_spans, to_spans
from numnlg.accuracy.findings import Finding
from numnlg.accuracy.span_scoring import ErrorSpan, score_spans
from numnlg.errors import InputError

HEADER = "TEXT_ID,SENTENCE_ID,SENT_TOKEN_START,SENT_TOKEN_END,DOC_TOKEN_START,DOC_TOKEN_END,TYPE\n"
TEXT = "Reyes had 20 points . The Suns won 7-5 ."


@pytest.fixture
def read(game, tmp_path):
    def read(content, encoding="utf-8"):
        (tmp_path / "spans.csv").write_bytes(content.encode(encoding))
        return read_spans(tmp_path / "spans.csv", [game(TEXT)])

    return read


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "S001.txt,2,2,3,7,8,NOT_CHECKABLE",
        HEADER + "S001.txt,2,2,3,,,NOT_CHECKABLE",
        HEADER + "S001.txt,NA,NA,NA,7,8,NOT_CHECKABLE",
        HEADER + "S001,2,,,7.0,8.0,not checkable\n" + HEADER,
        "My run\r\n\r\ntype;Text ID;doc token start;doc token end\r\nNot_Checkable;s001.txt;7;8\r\n;;;\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_either_kind_of_index_however_it_was_saved(read, content, encoding):
    assert read(content, encoding) == [ErrorSpan("S001", 7, 8, "not_checkable")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("S001,,,,,,NAME", "there are no indices"),
        ("S001,,,,7,7,NAME", "this row has document indices, but others have sentence and document"),
        ("S001,1,2,3,2,3,NAME", "overlaps the one on line 2"),
        ("S001,2,2,2,8,8,NAME", "sentence indices mean tokens 7 to 7"),
        ("S001,3,1,1,7,7,NAME", "SENTENCE_ID is 3, but the sentences of S001 run from 1 to 2"),
        ("S001,2,0,1,6,6,NAME", "SENT_TOKEN_START is 0"),
        ("S001,2,1,1,6,11,NAME", "DOC_TOKEN_END is 11"),
        ("S001,2,2,1,7,6,NAME", "is before SENT_TOKEN_START"),
        ("S001,2,1,,6,6,NAME", "SENT_TOKEN_END is empty"),
        ("S001,2,1.5,2,6,6,NAME", "Give a whole number"),
        ("S001,2,1,1,6,6,NOUN", "TYPE is 'NOUN'"),
        ("T001,2,1,1,6,6,NAME", "no text 'T001' in this split"),
    ],
)
def test_refuses_a_bad_row_by_its_line(read, row, cause):
    with pytest.raises(InputError, match=f"spans.csv, line 3: .*{cause}"):
        read(f"{HEADER}S001,1,3,3,3,3,NUMBER\n{row}\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "no header"), ("TEXT_ID,TOKENS\n", "no column TYPE"), ("TEXT_ID,TYPE,TYPE\n", "two columns TYPE")],
)
def test_refuses_a_bad_header(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_reports_many_problems_at_once(read):
    with pytest.raises(InputError, match=r"(?s)line 2: .*line 11: .*and 5 more"):
        read(HEADER + "S001,,,,,,NAME\n" * 15)


def test_warns_of_indices_that_miss_the_quoted_tokens(read, caplog):
    read("TEXT_ID,TOKENS,DOC_TOKEN_START,DOC_TOKEN_END,TYPE\nS001,20,2,2,NUMBER\n")
    assert "line 2: TOKENS is not the text at the indices" in caplog.text


def test_findings_become_whole_tokens_without_overlaps_and_read_back(game, read, caplog):
    findings = [
        Finding(35, 36, "7", "contradicted", "number", correction="=1+1"),
        Finding(37, 38, "5", "contradicted", "number"),
        Finding(0, 5, "Reyes", "supported"),
        Finding(10, 19, "20 points", "suspect", "word", explanation="odd", probability=0.75),
    ]
    written = format_spans(to_spans(game(TEXT), findings), [game(TEXT)])
    assert written.split("\n")[1:] == [
        "S001.txt,1,1,20 points,3,4,3,4,WORD,,suspect: odd (probability 0.75)",
        "S001.txt,2,2,7-5,4,4,9,9,NUMBER,'=1+1,contradicted",
        "",
    ]
    assert [(span.first, span.last) for span in read(written)] == [(3, 4), (9, 9)]
    assert not caplog.text


@pytest.mark.parametrize("file", ["submission", "submission_doc_based", "submission_sent_based"])
def test_the_example_submissions_get_their_official_figures(real_data, file):
    spans = read_spans(real_data / f"accuracy-task/example_submissions/{file}.csv", load_games("train"))
    scores = score_spans(load_gold("train"), spans)
    rows = scores.overall, scores.categories["name"], scores.categories["number"]
    assert [list(row.to_json()["counts"].values()) for row in rows] == [
        [[350, 1214], [350, 571], [461, 1807], [461, 1074]],
        [[160, 317], [160, 237], [211, 437], [211, 271]],
        [[154, 474], [154, 334], [179, 484], [179, 803]],
    ]


@pytest.mark.parametrize(
    ("file", "cause"), [("blank", "no indices"), ("malformed", "same kind"), ("overlapping", "overlaps")]
)
def test_the_bad_example_submissions_are_refused(real_data, file, cause):
    with pytest.raises(InputError, match=rf"line \d+: .*{cause}"):
        read_spans(real_data / f"accuracy-task/example_submissions/submission_{file}.csv", load_games("train"))
