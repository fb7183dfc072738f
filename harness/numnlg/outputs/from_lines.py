"""Records from plain text."""

import re
from collections import defaultdict

from numnlg.outputs.clues import Clues, numbers_in
from numnlg.outputs.entry import Entry

# "3. ", "[3] " or "Output 3: ", but not "Table 3: ", with which a description may open.
_NUMBERED = re.compile(
    r"\s*+((?!(?i:table))[A-Za-z]{0,12}[ #\[(_-]?\d{1,6})(?:[.:)\]]\s|\s?\|\|\||\t|[.:)\]]?$)(.*)", re.DOTALL
)
_BARE_NUMBER = re.compile(r"\s*+(\d{1,6})[ ,;]\s*+(.*)", re.DOTALL)
# fairseq's hypotheses, as generated (H) and detokenised (D), each with its position and score.
_HYPOTHESIS = re.compile(r"([HD])-(\d{1,9})\s(?:[^\t]*+\t| *+-?\d[\d.]*+(?: |$))?(.*)", re.DOTALL)
# The score may have a decimal comma, and a spreadsheet fills short rows with delimiters.
_RESAVED = re.compile(
    r"""^"?(?P<key>[HD]-\d{1,9})"?(?P<mark>[,;])\ *+
    (?P<score>"?-?\d++(?:[.,]\d++)?(?:[eE]-?\d++)?"?(?:(?P=mark)\ *+|$))?(?P<text>.*)""",
    re.MULTILINE | re.VERBOSE,
)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def _hypotheses(text: str, lines: list[tuple[int, str]], expected: int) -> list[Entry]:
    kinds = defaultdict(list)
    for number, line in lines:
        if found := _HYPOTHESIS.match(line):
            kinds[found[1]].append(Entry(f"line {number}", found[2], found[3]))
    # A description may open with a name such as "D-2", but not most of them.
    found_lines = kinds["D"] or kinds["H"]
    return found_lines if len(found_lines) > expected / 2 or is_log(text) else []


def line_records(text: str, clues: Clues) -> list[Entry]:
    """One output a line, in the split's order unless every line opens with its number."""
    expected = len(clues.split)
    lines = list(enumerate(text.removesuffix("\n").split("\n"), 1))
    if hypotheses := _hypotheses(text, lines, expected):
        return hypotheses
    filled = [(number, line) for number, line in lines if line.strip()]
    numbered = {number: found for number, line in filled if (found := _NUMBERED.match(line))}
    if len(numbered) == len(filled) and len(set(numbers_in([each[1] for each in numbered.values()]) or ())) > 1:
        return [Entry(f"line {number}", found[1], found[2].partition(" ||| ")[0]) for number, found in numbered.items()]
    # With no mark after it, a number may open a description, unless the numbers are exactly the positions.
    bare = {number: found for number, line in filled if (found := _BARE_NUMBER.match(line))}
    positions = sorted(int(found[1]) for found in bare.values())
    if len(bare) == len(filled) and positions in (list(range(expected)), list(range(1, expected + 1))):
        return [Entry(f"line {number}", found[1], found[2]) for number, found in bare.items()]
    while len(lines) > expected and not lines[-1][1].strip():
        lines.pop()
    return [Entry(f"line {number}", None, line) for number, line in lines]


def is_log(text: str) -> bool:
    """Whether these are fairseq's lines, whose tabs part no columns."""
    return bool(re.search(r"^[HD]-\d{1,9}\t", text, re.MULTILINE))


def _tabbed(line: re.Match[str]) -> str:
    text = line["text"].rstrip(line["mark"])
    return f"{line['key']}\t0\t" + (text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text)


def resaved_log(text: str, clues: Clues) -> str:
    """fairseq's lines with their tabs back, if they have become commas or semicolons; otherwise nothing."""
    lines = [] if is_log(text) else list(_RESAVED.finditer(text))
    keys = [line["key"] for line in lines]
    # A description may open with a name such as "D-2, ", but not most of them, nor with a score after it.
    is_resaved = 2 * len(keys) > len(clues.split) or any(line["score"] for line in lines)
    return _RESAVED.sub(_tabbed, text) if is_resaved and not any(map(clues.is_member, keys)) else ""
