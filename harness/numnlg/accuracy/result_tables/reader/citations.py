"""Table 3 shows …: the numbers of the tables that a text cites."""

import re
from collections.abc import Iterator, Sequence

from numnlg.accuracy.result_tables.caption import Caption
from numnlg.accuracy.result_tables.claims import TableNumber
from numnlg.accuracy.result_tables.lexicon import is_tagged
from numnlg.accuracy.result_tables.reader.tokens import Sentence
from numnlg.accuracy.result_tables.reading import Reading

_WHOLE = re.compile(r"[0-9]{1,4}")


def _cited(sentence: Sentence) -> dict[int, int]:
    """The numbers in `Table 3` and `Tables 2 and 4`, with the places of their tokens."""
    cited: dict[int, int] = {}
    listing = ""
    for place, token in enumerate(sentence.tokens):
        if token.word in ("table", "tab", "tables"):
            listing = token.word
        elif listing and _WHOLE.fullmatch(token.word):
            cited.setdefault(int(token.word), place)
            listing = listing if listing == "tables" else ""
        elif token.word not in {"tables": (",", "and", "&", "-"), "tab": (".",)}.get(listing, ()):
            listing = ""
    return cited


def _introduces(sentence: Sentence, place: int) -> bool:
    words = ["", "", *(token.word for token in sentence.tokens), "", ""]
    before, following = words[: place + 1], words[place + 3 : place + 5]
    is_subject = is_tagged(following[is_tagged(following[0], "adverb")], "verb")
    is_source = before[-1] in ("in", "from") or before[-2:] == ["according", "to"]
    return is_subject or (is_source and not any(word == "(" or is_tagged(word, "standard") for word in before))


def citations(sentences: Sequence[Sentence], caption: Caption) -> tuple[list[Reading], set[Sentence]]:
    """The claims to the table's own number, and the sentences that are about another table.

    Texts also cite other tables, so only the first citation can be wrong, and only if none is right.
    """
    own = caption.number
    citing = {sentence: cited for sentence in sentences if own is not None and (cited := _cited(sentence))}

    def claimed() -> Iterator[tuple[Sentence, int]]:
        if right := [(sentence, own) for sentence, cited in citing.items() if own and own in cited]:
            yield from right
            return
        for sentence, cited in list(citing.items())[:1]:
            (number, place), *others = cited.items()
            if not others and number not in caption.cited and _introduces(sentence, place):
                yield sentence, number

    found = dict(claimed())
    tokens = ((sentence.tokens[citing[sentence][number]], number) for sentence, number in found.items())
    readings = [Reading(token.start, token.end, ((TableNumber(number), 1.0),)) for token, number in tokens]
    return readings, set(citing) - set(found)
