"""Where a language model's reasoning stands in its output."""

import re

_WORD = r"think(?:ing)?|thoughts?|reason(?:ing)?|scratch[_ ]?pad|reflection|inner[_ ]monologue|chain[_ ]of[_ ]thought"
# A maker may put its name in front: <seed:think>, <longcat_think>.
_NAME = rf"(?:(?!begin|start|end)[a-z]{{1,12}}[:_])?(?:{_WORD})"
_OPENS_TEXT = r"\A\s{0,20}"

# The mark that opens a block, and the mark that closes it.
_MARKS = (
    (rf"<\|?{_NAME}(?: [a-z]{{1,20}}=[^<>\n]{{0,80}})?\|?>", rf"<(?:\|?/|/\|){_NAME}\|?>"),
    (rf"\[(?-i:THINK(?:ING)?|THOUGHTS?|REASONING)\]|{_OPENS_TEXT}\[(?:{_WORD})\]", rf"\[/(?:{_WORD})\]"),
    (rf"◁(?:{_WORD})▷", rf"◁/(?:{_WORD})▷"),
    (
        rf"(?:<\|?|\[)(?:(?:begin|start)[_ ](?:of[_ ])?(?:{_WORD})|(?:{_WORD})_(?:begin|start))(?:\|?>|\])",
        rf"(?:<\|?|\[)(?:end[_ ](?:of[_ ])?(?:{_WORD})|(?:{_WORD})_end)(?:\|?>|\])",
    ),
    # gpt-oss, with its special tokens and as decoded without them.
    (
        r"(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)",
        r"(?:<\|start\|>assistant)?<\|channel\|>final(?: ?<\|constrain\|>\w{1,20})?(?:<\|message\|>)?",
    ),
    (rf"{_OPENS_TEXT}(?-i:(?:assistant)?analysis(?=[A-Z]))", r"(?-i:assistantfinal|(?<=[.!?\n]) ?assistant final\b)"),
    # Gemma, MedGemma, Apertus, Granite and Apriel.
    (r"<\|channel>thought", r"<channel\|>"),
    (r"<unused94>", r"<unused95>"),
    (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),
    (rf"{_OPENS_TEXT}here(?: is|'s) my thought process:", r"^here(?: is|'s) my response:"),
    (rf"{_OPENS_TEXT}here are my reasoning steps:", r"\[begin final response\]"),
    # Ollama's command line.
    (rf"{_OPENS_TEXT}thinking\.\.\.(?=\r?\n)", r"\.\.\.done thinking\."),
)
# Group 2k + 1 opens a block of kind k, and group 2k + 2 closes it.
_MARK = re.compile("|".join(f"({mark})" for pair in _MARKS for mark in pair), re.IGNORECASE | re.MULTILINE)
_ANY_WORD = re.compile(_WORD, re.IGNORECASE)
# These marks have other uses, so they hold reasoning only where they open the text and an answer follows.
_ANALYSIS = re.compile(
    r"""\s*+(?:<analysis>.*?</analysis>|<details\ type="reasoning".*?</details>|```think(?:ing)?\n.*?\n```)
    (?=\s*+[^\s<]|\s*+<[a-z])""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def _read(mark: re.Match[str]) -> tuple[bool, tuple[int, str]]:
    """Whether the mark closes, and what pairs it with another."""
    kind, closes = divmod((mark.lastindex or 1) - 1, 2)
    word = _ANY_WORD.search(mark[0])
    return bool(closes), (kind, word[0].lower() if word else "")


def reasoning_spans(text: str) -> list[tuple[int, int]]:
    """The `[start, end)` of each block of reasoning with its marks, in order and without overlap, in linear time.

    A block that never closes runs to the end. One that never opens, because the prompt opened it, runs from the start.

    >>> reasoning_spans("<think>Row 2.</think>Ours wins. [THINK]Or")
    [(0, 21), (32, 41)]
    >>> reasoning_spans("Row 2.</think>Ours wins.")
    [(0, 14)]
    """
    analysis = _ANALYSIS.match(text)
    spans = [analysis.span()] if analysis else []
    marks = [(mark.span(), *_read(mark)) for mark in _MARK.finditer(text, analysis.end() if analysis else 0)]
    last_close = {pair: start for (start, _), closes, pair in marks if closes}
    opened: tuple[int, tuple[int, str]] | None = None
    for (start, end), closes, pair in marks:
        if opened is None and closes:
            spans.append((start if spans else 0, end))
        elif opened is None:
            opened = start, pair
        # Another kind of block may lie inside this one. It ends this one only if this one's own end never comes.
        elif closes and (pair == opened[1] or last_close.get(opened[1], -1) < start):
            spans.append((opened[0], end))
            opened = None
    return spans if opened is None else [*spans, (opened[0], len(text))]
