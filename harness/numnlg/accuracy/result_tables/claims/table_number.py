"""Table 3 shows …: the table's own number, where the text introduces the table."""

from numnlg.accuracy.result_tables.claims.claim import Claim
from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import Token, Tokens


def cited_tables(tokens: Tokens) -> list[Token]:
    """The numbers in `Table 3` and `Tables 2 and 4`."""
    cited = []
    for index, token in enumerate(tokens):
        if token.has("=table", "=tab", "=tables"):
            end = tokens.after(index, "digits", "=.", *(("separator", "=-", "=–") if token.has("=tables") else ()))
            cited += [each for each in tokens[index:end] if each.number and not each.number.decimals]
    return cited


def cites_another_table(tokens: Tokens, layout: Layout) -> bool:
    return layout.number is not None and any(
        token.number and token.number.value != layout.number for token in cited_tables(tokens)
    )


def table_number(tokens: Tokens, layout: Layout, *, own_is_cited: bool, first: bool) -> Claim | None:
    """A wrong number is an error only in the first table that a text cites, if it never cites the right one."""
    cited = cited_tables(tokens)
    if layout.number is None or not cited:
        return None
    explanation = f"this is Table {layout.number}"
    for token in cited:
        if token.number and token.number.value == layout.number:
            return Claim(token, "table number", "supported", explanation)
    index = tokens.index(cited[0])
    subject = tokens.at(tokens.after(index, "adverb")).has("presenting", "reporting", "verb")
    source = tokens.at(index - 2).has("=in", "=from", "=accordingto") and not tokens.part(0, index).has(
        "=(", "standard"
    )
    if first and not own_is_cited and len(cited) == 1 and (subject or source):
        return Claim(
            cited[0], "table number", "contradicted", explanation, category="number", correction=str(layout.number)
        )
    return None
