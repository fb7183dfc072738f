"""What a header label says: its words, the names that a text may call it by, and what it measures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from numnlg.accuracy.result_tables.lexicon import TERMS, Term, atoms, terms_in
from numnlg.text.markup import plain_text

KEPT_MARKS = frozenset("+#")
"""The only marks that tell one name from another."""

_LONGEST_LABEL = 200
_CUT_OFFS = ("0", "1", "2", "3", "5", "10", "20", "50", "100", "k")
_SPARED = frozenset(("saved", "saving", "savings", "avoids", "avoiding", "avoidance", "free"))
_YEAR = r"(?:19|20)\d\d[a-z]?"
_AUTHORS = r"[A-Z][\w'’-]+(?: et\.? ?al\.?| (?:and|&) [A-Z][\w'’-]+)"
_CITATION = re.compile(rf"(?P<authors>{_AUTHORS})[ ,(\[]*{_YEAR}|(?P<short>[A-Z][\w'’-]+ et\.? ?al)\b|\[\d+\]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OURS = re.compile(r"\b(?:ours?|proposed|this (?:work|paper|study))\b", re.IGNORECASE)
_BASELINE = re.compile(r"\bbaselines?\b|^base(?: model)?$", re.IGNORECASE)
_EARLIER = re.compile(
    rf"\b(?:previous|prior|existing|published|sota|state.of.the.art)\b|[( ]{_YEAR} ?\)", re.IGNORECASE
)
_REMOVED = re.compile(
    r"(?:(?:^\W{0,2}?[-−–] ?| − ?| [-–])(?=[^\W\d])|\b(?:w/o|without|no|minus)\b[ -]?).", re.IGNORECASE
)
_SHORT_ROUGE = re.compile(r"\bR[- ]?(?=(?:[12L]|SU4?)\b)")
_SECONDS = re.compile(r"[(\[] ?(?:[mµ]?s|sec|min|h|hrs?)\.? ?[)\]]")
_TRAILING_MINUS = re.compile(r"(?<=\w)−(?!\w)")


def name_atoms(text: str) -> list[str]:
    return [atom for atom in atoms(_TRAILING_MINUS.sub(" minus", text)) if atom[0].isalnum() or atom in KEPT_MARKS]


@dataclass(frozen=True)
class Label:
    text: str
    words: tuple[str, ...]
    """Its atoms, without a citation or a remark such as `(ours)`."""
    names: frozenset[str]
    """Keys that mean this label itself."""
    short: frozenset[str]
    """Keys that it may be shortened to: without its brackets, or the authors that it cites."""
    removed: bool
    """Whether it names an ablation, such as `w/o attention`."""
    measure: Term | None
    ours: bool
    baseline: bool
    cited: bool

    def __hash__(self) -> int:
        return hash(self.text)


def _measure(words: list[str]) -> Term | None:
    found = []
    for start, end, term in terms_in(words):
        # The `N` of `W+N+C` is no count, nor is `mean ± std` a deviation, or `energy saved` a cost.
        is_initial = words[start:end] == ["n"] and start > 0
        is_spread = term is TERMS["std"] and not {"mean", "avg"}.isdisjoint(words)
        if is_initial or is_spread or (term.polarity < 0 and not _SPARED.isdisjoint(words)):
            continue
        # A letter or two is only a metric on its own, at either end: `Dev P` and `P@1`, but not `pre-trained`.
        short = len("".join(words[start:end])) <= 3 and term.names[0] in (("precision",), ("recall",), ("f", "1"))
        # `N = 3` and `dim 50` are settings.
        is_setting = term.kind == "count" and any(word.isdigit() for word in words[end : end + 1])
        if (
            term.is_measure
            and not is_setting
            and not (short and start == 0 and words[end:] and words[end] not in _CUT_OFFS and end == 1)
        ):
            found.append(term)
    for kinds in (("lower",), ("speed",), ("higher",), ("time", "size")):
        if chosen := [term for term in found if term.kind in kinds]:
            return chosen[-1]
    return found[0] if found else None


def _respellings(words: list[str]) -> Iterator[list[str]]:
    """The words themselves, and with each known term under its other names."""
    yield words
    for start, end, term in terms_in(words):
        if term.kind != "count" and (end - start > 1 or len(words[start]) > 1 or term is _measure(words)):
            yield from ([*words[:start], *name, *words[end:]] for name in term.names if len("".join(name)) > 1)


@lru_cache(maxsize=4096)
def read_label(given: str) -> Label:
    """
    >>> label = read_label("BiLSTM (Kim et al., 2018)")
    >>> label.words, label.cited, "kimetal" in label.names
    (('bilstm',), True, True)
    """
    written = plain_text(given[:_LONGEST_LABEL]).strip()
    text = _SHORT_ROUGE.sub("ROUGE-", written).replace("H@", "Hits@")
    citation = _CITATION.search(text)
    uncited = _CITATION.sub(" ", text)
    unremarked = _BRACKETS.sub(lambda remark: " " if _OURS.search(remark[0]) else remark[0], uncited)
    words = name_atoms(unremarked) or name_atoms(text)
    bare = name_atoms(_BRACKETS.sub(" ", uncited))
    spellings = [*_respellings(words), name_atoms(text), name_atoms(written)]
    names = {"".join(spelling) for spelling in spellings}
    names |= {name.replace("+", "") for name in names if not name.endswith("+")}
    short = {"".join(bare)}
    if citation and citation[0][0] != "[":
        names |= {"".join(name_atoms(citation[0]))}
        authors = name_atoms(citation["authors"] or citation["short"])
        (short if citation["authors"] and authors[-1] != "al" else names).add("".join(authors))
    if numbered := re.match(r"(\w{1,4}): ", text):
        names.add(numbered[1].casefold())
    return Label(
        text=given,
        words=tuple(words),
        names=frozenset(names - {""}),
        short=frozenset(short - {""}),
        removed=bool(_REMOVED.search(uncited)),
        measure=(TERMS["time"] if _SECONDS.search(text) else None) or _measure(bare) or _measure(words),
        ours=bool(_OURS.search(text)),
        baseline=bool(_BASELINE.search(text)),
        cited=bool(citation or _EARLIER.search(text)),
    )
