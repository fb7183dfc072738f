from hypothesis import given
from hypothesis import strategies as st

from numnlg.accuracy.findings import Finding
from numnlg.datasets import load_split
from numnlg.tables import Table
from numnlg_app.components.findings import SIGNS, highlighted, in_context
from numnlg_app.components.labels import place_labels
from numnlg_app.components.table import table_figure


def nodes(node, *tags):
    if isinstance(node, dict):
        yield from [node] * (node["tag"] in tags)
        for child in node["children"]:
            yield from nodes(child, *tags)


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node["children"]))


def laid_out(table):
    """The text at each place, with joined cells repeated, as a browser lays the table out."""
    places = {}
    for row, line in enumerate(nodes(table_figure(table), "tr")):
        column = 0
        for cell in line["children"]:
            while (row, column) in places:
                column += 1
            height, width = (cell["attributes"].get(name, 1) for name in ("rowspan", "colspan"))
            covered = {(row + down, column + across) for down in range(height) for across in range(width)}
            assert not covered & places.keys()
            places |= dict.fromkeys(covered, text_of(cell))
    height, width = (max(each) + 1 for each in zip(*places, strict=True))
    return [[places[row, column] for column in range(width)] for row in range(height)]


def assert_cells_are_under_their_headers(table):
    grid = laid_out(table)
    top, left = len(grid) - len(table.rows), len(grid[0]) - len(table.column_headers)
    for cell in table.cells():
        assert grid[top + cell.row][left + cell.column] == cell.text
        above = {line[left + cell.column] for line in grid[:top]}
        beside = {grid[0][0], *grid[top + cell.row][:left]}
        assert set(table.column_headers[cell.column]) - {"", "-"} <= above
        assert set(table.row_headers[cell.row]) - {"", "-"} <= beside


def test_headers_of_several_levels_are_joined_and_a_shared_one_goes_in_the_corner():
    table = Table.build(
        row_headers=[("Model", "Old", "A"), ("Model", "Old", "B"), ("Model", "New", "-")],
        column_headers=[("Test", "P"), ("Test", "R"), ("-", "Size")],
        contents=[["1", "2", "3"], ["4", "5", "6"], ["7", "8", "9"]],
    )
    assert laid_out(table) == [
        ["Model", "Model", "Test", "Test", "Size"],
        ["Model", "Model", "P", "R", "Size"],
        ["Old", "A", "1", "2", "3"],
        ["Old", "B", "4", "5", "6"],
        ["New", "New", "7", "8", "9"],
    ]
    assert [text_of(each) for each in nodes(table_figure(table), "th")].count("Test") == 1


def test_metrics_that_no_header_names_are_added():
    table = Table.build(
        row_headers=["A"], column_headers=["News", "Web F1"], contents=[["1", "2"]], metrics=["BLEU", "F1"]
    )
    assert laid_out(table)[:2] == [["", "News", "Web F1"], ["", "BLEU", "Web F1"]]


headers = st.lists(st.lists(st.sampled_from(["a", "b", "", "-"]), max_size=3), min_size=1, max_size=5)


@given(headers, headers)
def test_every_cell_is_under_its_headers_however_ragged_they_are(rows, columns):
    contents = [[f"{row}.{column}" for column in range(len(columns))] for row in range(len(rows))]
    assert_cells_are_under_their_headers(Table.build(row_headers=rows, column_headers=columns, contents=contents))


def test_every_real_table_is_drawn_whole(real_data):
    for table in (*load_split("numericnlg", "val").tables, *load_split("numericnlg", "test").tables):
        assert_cells_are_under_their_headers(table)


@given(st.text("a *<$😀\n", min_size=1), st.data())
def test_highlighting_keeps_the_text_and_every_finding_can_be_chosen(text, data):
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    findings = [
        Finding(start, end, text[start:end], data.draw(st.sampled_from(list(SIGNS))))
        for start, end in data.draw(st.lists(spans, max_size=4))
    ]
    passage = next(nodes(highlighted(text, findings), "p"))
    assert text_of(passage) == text
    signs = sorted(each["attributes"]["data-finding"] for each in nodes(passage, "span"))
    assert signs == [f"0-{index}" for index in range(len(findings))]


def test_context_is_cut_between_words():
    text = "before " * 20 + "57.1" + " afterwards" * 20
    shown = text_of(in_context(text, Finding(140, 144, "57.1", "contradicted")))
    assert shown == "…" + "before " * 8 + "57.1" + " afterwards" * 5 + "…"


def test_names_on_a_plot_avoid_each_other_and_the_edge_or_are_left_out():
    places = place_labels([(500, 200, "a system")] * 14 + [(995, 200, "at the edge")], 1000, 400)
    assert len(set(places[:12])) == 12
    assert places[12:14] == [None, None]
    assert places[14].align == "right"
