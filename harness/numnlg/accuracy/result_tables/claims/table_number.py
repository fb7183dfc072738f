"""Table 3 shows …: the table's own number, where the text introduces the table."""

from collections.abc import Iterator, Sequence

from numnlg.accuracy.result_tables.claims.claim import Claim
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.markup import Passage
from numnlg.accuracy.result_tables.tokens import Tokens


def _cited(tokens: Tokens) -> dict[float, int]:
    """The numbers in `Table 3` and `Tables 2 and 4`, with their indexes."""
    cited: dict[float, int] = {}
    for start, token in enumerate(tokens):
        if token.has("=table", "=tab", "=tables"):
            end = tokens.after(start, "digits", "=.", *(("separator", "=-", "=–") if token.has("=tables") else ()))
            for index in range(start, end):
                if (number := tokens[index].number) and not number.decimals:
                    cited.setdefault(number.value, index)
    return cited


def is_about_another_table(tokens: Tokens, layout: Layout) -> bool:
    cited = _cited(tokens)
    jointly = layout.caption.number in cited and (len(cited) == 1 or tokens.has("=tables"))
    return bool(cited) and layout.caption.number is not None and not jointly


def _introduces(tokens: Tokens, index: int) -> bool:
    subject = tokens.next(index, "adverb").has("verb")
    source = tokens.at(index - 2).has("=in", "=from", "=accordingto")
    return subject or (source and not tokens.part(0, index).has("=(", "standard"))


def table_numbers(sentences: Sequence[tuple[Passage, Tokens]], layout: Layout) -> Iterator[tuple[Passage, Claim]]:
    """Texts also cite other tables, so only the first citation can be wrong, and only if none is right."""
    own = layout.caption.number
    if own is None:
        return
    explanation = f"this is Table {own}"
    citing = [(passage, tokens, cited) for passage, tokens in sentences if (cited := _cited(tokens))]
    right = [(passage, tokens[cited[own]]) for passage, tokens, cited in citing if own in cited]
    yield from ((passage, Claim(token, "table number", "supported", explanation)) for passage, token in right)
    for passage, tokens, cited in [] if right else citing[:1]:
        index = min(cited.values())
        if len(cited) == 1 and _introduces(tokens, index):
            yield (
                passage,
                Claim(tokens[index], "table number", "contradicted", explanation, (), "number", str(own)),
            )
