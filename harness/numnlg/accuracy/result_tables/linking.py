"""Stage 1: a sentence becomes tokens, and those that name rows, columns or metrics are linked to them."""

from collections.abc import Callable
from dataclasses import replace

from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.references import join_mentions, link_references
from numnlg.accuracy.result_tables.scanning import scan
from numnlg.accuracy.result_tables.tokens import (
    LIGHT,
    STRANGE,
    Mention,
    Token,
    Tokens,
    mention_token,
    settings,
    systems,
)
from numnlg.accuracy.result_tables.word_senses import in_context

_REACH = 40
"""How many tokens away a mention can still bear on another."""


def _with_mention(token: Token, mention: Mention) -> Token:
    return mention_token(token.start, token.end, token.text, mention)


def _with_removal(tokens: Tokens, index: int, layout: Layout) -> Token:
    """In `removing GloVe`, the row `+ GloVe` has what the text takes away, and the row `- GloVe` is what it leaves."""
    token, mention = tokens[index], tokens[index].mention
    if not (mention and mention.role == "system" and tokens.is_removed(index)):
        return token
    if mention.ablated:
        return _with_mention(token, replace(mention, ablated=False))
    if layout.lacks_a_part(mention.axis, mention.lines):
        return token
    added = mention.partial or layout.bases(min(mention.lines))
    return _with_mention(token, replace(mention, ablated=True) if added else replace(mention, sure=False))


def _is_another_variant(tokens: Tokens, index: int, mention: Mention) -> bool:
    """`BERT-tiny`, `BERT without masking` and `BERT trained from scratch` may not be the table's `BERT`."""
    joint = tokens.after(index, "system")
    after, tail = tokens.at(joint), tokens.next(joint, "determiner")
    is_subject = not tokens.part(index - _REACH, index).has("verb", "rival_verb", "change_verb", "standard")
    varies = len(mention.wider) > 1 or mention.partial or is_subject
    extends = after.has("=-", "=+", "=_", "=without", "=wo") or (varies and after.has("=with", "=using"))
    longer = extends and (tail.has(*STRANGE) or (after.has("=-") and tail.has("modifier"))) and not tail.has("=based")
    treated = after.has("unknown") and after.word.endswith("ed") and tail.has("preposition")
    prefixed = tokens.at(index - 1).has("=-", "=+") and tokens.at(index - 2).has("unknown", "name_part", "=non")
    # "X on its own" is not the row "CRF + X".
    isolated = mention.partial and (tokens.at(index - 1).has("isolation") or after.has("isolation"))
    return longer or prefixed or isolated or (treated and tokens.next(joint + 1, "determiner").has("unknown"))


def _is_not_the_topic(tokens: Tokens, index: int, mention: Mention) -> bool:
    """`the variance of BERT`, `a version of BERT` and `more than 6 layers` speak of something else than its cells."""
    governor = tokens.before(index, *LIGHT)
    owned = tokens.at(governor).has("=of") and tokens.at(governor - 1).has("unknown", "derivative")
    bounded = tokens[index].text[:1].isdigit() and tokens.at(index - 1).has("at_least", "at_most", "up_to")
    unknown_action = mention.ablated and tokens.at(governor).has("unknown")
    in_passing = mention.ordinary and (
        tokens.at(index - 1).has("unknown") or tokens.next(index, "=-", "=based").has("unknown")
    )
    return (owned and not tokens.next(index, "=,").has("relative")) or bounded or unknown_action or in_passing


def _with_doubt(tokens: Tokens, index: int) -> Token:
    token, mention = tokens[index], tokens[index].mention
    if not (mention and mention.role == "system"):
        return token
    doubtful = _is_another_variant(tokens, index, mention) or _is_not_the_topic(tokens, index, mention)
    return _with_mention(token, replace(mention, sure=False)) if doubtful else token


def _as_setting(tokens: Tokens, index: int) -> Token:
    """Where rows are named on two levels, `with CoT` and `for the 7B model` say under which label others compete."""
    token, mention = tokens[index], tokens[index].mention
    if not (mention and mention.role == "system" and len(mention.lines) > 1 and not mention.partial):
        return token
    governor = tokens.before(index, *LIGHT)
    if not tokens.at(governor).has("place", "=with", "=using") or tokens.at(governor - 1).has("parity"):
        return token
    near = tokens.part(index - _REACH, index + _REACH)
    named = (other for other in systems(near) if other.role == "system")
    crossed = any(other.lines & mention.lines and mention.lines - other.wider for other in named)
    return _with_mention(token, replace(mention, role="setting")) if crossed and not near.has("replacement") else token


def _former_or_latter(tokens: Tokens, index: int) -> Token:
    token = tokens[index]
    if not token.has("=theformer", "=thelatter"):
        return token
    kind = settings if tokens.at(index - 1).has("=on", "=in", "=intermsof") else systems
    pair = list(dict.fromkeys(kind(tokens.part(index - _REACH, index))))
    return _with_mention(token, pair[token.has("=thelatter")]) if len(pair) == 2 else token


def _each(tokens: Tokens, read: Callable[[Tokens, int], Token]) -> Tokens:
    return Tokens(read(tokens, index) for index in range(len(tokens)))


def link(text: str, names: Names) -> Tokens:
    """The sentence's tokens. A noun phrase that points at the table is a single token with a mention."""
    layout = names.layout
    tokens = _each(scan(text, names), lambda tokens, index: _with_removal(tokens, index, layout))
    tokens = _each(_each(join_mentions(tokens, text, layout), in_context), _with_doubt)
    tokens = join_mentions(link_references(tokens, text, layout), text, layout)
    tokens = _each(tokens, _with_doubt)  # "our model without masking"
    tokens = _each(_each(tokens, _as_setting), _former_or_latter)
    # Only a hyphen before a number is still of use, for ranges.
    return Tokens(token for i, token in enumerate(tokens) if not token.has("=-") or tokens.at(i + 1).has("digits"))
