"""What a caption says about its table: its number, what the cells measure, and which way is better."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from numnlg.accuracy.result_tables.headers import Label, name_atoms
from numnlg.accuracy.result_tables.lexicon import TERMS, Term, terms_in
from numnlg.tables import Table

_LOWER_IS_BETTER = re.compile(r"\b(?:lower|smaller|less)\b[\w ,]{0,24}\bbetter", re.IGNORECASE)
_HIGHER_IS_BETTER = re.compile(r"\b(?:higher|larger|greater)\b[\w ,]{0,24}\bbetter", re.IGNORECASE)
_NOT_A_METRIC = re.compile(
    r"\b(?:errors? (?:analysis|correction|detection|types?|reduction)|size|loss(?:es)?|distance|times?|cross.entropy"
    r"|bias|forgetting|hallucinations?|repetitions?|divergence|steps|iterations|epochs|energy|mr|m, r)\b"
    r"(?! \((?:in )?[%a-zµ]{1,7}\))",
    re.IGNORECASE,
)
"""In a caption, these more often name a method or a topic than what the cells measure."""
_TIMED = re.compile(
    r"\b(?:mean|average|total|clock|cpu|run(?:ning)?|training|inference|decoding|execution|computation(?:al)?) times?\b"
    r"(?! steps?| series)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z])")
_AND_COSTS = re.compile(r"\b(?:results?|quality|performance|scores?) and\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[.;] |,? (?:while|whereas) ")
_CAPTION_OPENING, _EXPLAINED_WITHIN, _LONGEST_CAPTION = 12, 5, 2000
_LONGEST_METRIC = 5
_CITED_TABLE = re.compile(r"\btab(?:les?|\.) ?(\d{1,4})", re.IGNORECASE)
_TABLE_NUMBER = re.compile(r"\W*tab(?:le|\.) ?(\d{1,4})(?!\d|\.\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Caption:
    words: frozenset[str]
    number: int | None
    cited: frozenset[int]
    """The numbers of the tables that it refers to."""
    measure: Term | None
    """What the cells measure whose headers name no metric, if the caption opens with it."""
    polarity: int
    """Which way is better in those cells: 1 for higher, -1 for lower, and 0 if that is in doubt."""
    clauses: tuple[tuple[str, int], ...]
    """The words of each clause that says which way is better, or that explains an error, and which way that is."""

    def polarity_of(self, label: Label) -> int:
        """For a header that the caption explains, as in "ALE is the absolute lane error"; else 0."""
        spelt = f" {' '.join(label.words)} "
        found = {polarity for words, polarity in self.clauses if spelt in words}
        return found.pop() if len(found) == 1 and label.words[0].isalpha() else 0


def _measures(words: list[str]) -> list[Term]:
    return [term for start, end, term in terms_in(words) if term.is_measure and len("".join(words[start:end])) > 1]


def _polarity(text: str, measure: Term | None, spoken_of: set[Term]) -> int:
    if _HIGHER_IS_BETTER.search(text):
        return 1
    if _LOWER_IS_BETTER.search(text):
        return -1
    if measure:
        return measure.polarity
    # Where only errors are spoken of, an unknown column may well count errors too.
    return 0 if {term.kind for term in spoken_of} & {"higher", "lower"} == {"lower"} else 1


def _clauses(text: str) -> Iterator[tuple[str, int]]:
    for clause in _CLAUSE.split(text[:_LONGEST_CAPTION]):
        words = name_atoms(_NOT_A_METRIC.sub("", clause))
        said = [way for way, phrase in ((1, _HIGHER_IS_BETTER), (-1, _LOWER_IS_BETTER)) if phrase.search(clause)]
        if len(said) == 1:
            yield f" {' '.join(words)} ", said[0]
        for start, end, term in () if said else terms_in(words):
            if term.kind == "lower":
                yield f" {' '.join(words[max(0, start - _EXPLAINED_WITHIN) : end + 1])} ", -1


@lru_cache(maxsize=8)
def _opening(caption: str) -> list[Term]:
    """The measures among the first words: those of the first sentence, if it has any."""
    text = _NOT_A_METRIC.sub("", _TIMED.sub("runtime", caption[:_LONGEST_CAPTION]))
    first, whole = (_measures(name_atoms(each)[:_CAPTION_OPENING]) for each in (_SENTENCE_END.split(text)[0], text))
    return first or whole


def names_a_method(label: Label, caption: str, *, is_title: bool) -> bool:
    """Whether a header such as `Triplet loss` is no metric, since the caption gives another, or it is a long name."""
    word = _NOT_A_METRIC.search(label.text)
    if not label.measure or label.measure.polarity >= 0 or label.measure is TERMS["time"]:
        return False
    if word and len(label.words) > _LONGEST_METRIC:
        return True
    is_doubtful = is_title or (word and len(label.words) > 1 and word[0].casefold() not in caption.casefold())
    return bool(is_doubtful) and any(term.kind == "higher" for term in _opening(caption)[:1])


def read_caption(table: Table, in_headers: set[Term | None]) -> Caption:
    text, words = table.caption, name_atoms(table.caption)
    measures = frozenset(_measures(words))
    left = [term for term in _opening(text) if term not in in_headers and term.kind != "count"]
    if any(in_headers) or _AND_COSTS.search(text):
        # In "results and decoding time", the time is that of a column or two, not of every column without a metric.
        left = [term for term in left if term.kind in ("higher", "lower")]
    measure = left[0] if len({term.kind for term in left}) == 1 else None
    spoken_of = {term for term in measures if term.kind == "higher" or term is TERMS["error"]}
    number = _TABLE_NUMBER.match(table.name) or _TABLE_NUMBER.match(text)
    polarity = _polarity(text, measure, spoken_of | set(filter(None, in_headers)))
    cited = frozenset(int(found[1]) for found in _CITED_TABLE.finditer(text))
    return Caption(frozenset(words), int(number[1]) if number else None, cited, measure, polarity, (*_clauses(text),))
