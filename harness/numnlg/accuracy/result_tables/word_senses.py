"""Words whose part in a sentence depends on their neighbours, and verbs that no word list has."""

from dataclasses import replace

from numnlg.accuracy.result_tables.tokens import LIGHT, STRANGE, Token, Tokens

_AFTER_VERB = ("determiner", "digits", "comparative", "factor", "=only", "=just", "approximate")


def _as(token: Token, *tags: str) -> Token:
    return Token(token.start, token.end, token.text, frozenset(tags))


def _is_exception(tokens: Tokens, index: int) -> bool:
    """`but` in `all sets but Web`."""
    if not (tokens[index].has("=but") and tokens.part(index - 4, index).has("every")):
        return False
    named = tokens.after(index, "determiner")
    ends = tokens.next(named, "mention").has("edge", "=.", "=,", "relative")
    return tokens.at(named).has("mention") and ends and not tokens.at(index - 1).has("=,")


def _is_unlisted_verb(tokens: Tokens, index: int) -> bool:
    """`solves` in `A solves 60%`, and `trains` in `… and trains in an hour`."""
    token, before = tokens[index], tokens.previous(index, "adverb")
    if not (token.has(*STRANGE) and token.text.isalpha() and token.text.islower() and token.word.endswith("s")):
        return False
    after = tokens.next(index, "=in", "=for", "=much", "=far")
    has_object = tokens.at(index + 1).has(*_AFTER_VERB) or after.has("digits", "comparative")
    return has_object and before.has("competitor", "=and", "=but", "=it", "relative")


def _is_our_system(tokens: Tokens, index: int) -> bool:
    """`sampler` in `our sampler reaches`: a noun for something that does the task."""
    token = tokens[index]
    doer = token.has(*STRANGE) and token.text.islower() and token.word.endswith(("er", "or"))
    return doer and tokens.previous(index, "modifier").has("ours") and not tokens.at(index + 1).has(*STRANGE, "noun")


def in_context(tokens: Tokens, index: int) -> Token:
    """The token at `index`, with the tags that it has in this sentence."""
    token, before, after = tokens[index], tokens.at(index - 1), tokens.at(index + 1)
    if _is_exception(tokens, index):
        return _as(token, "preposition", "exception")
    if token.has("=no") and before.has("=with", "=using", "=uses", "=use") and after.has("mention", *STRANGE):
        return replace(token, tags=token.tags - {"negation"})  # "with no gating" denies no claim.
    if token.has("=without") and tokens.next(index, *LIGHT, "every").has("change_verb", "change_noun"):
        return replace(token, tags=token.tags | {"negation"})  # "without hurting recall" does.
    if token.has("=of") and index == 0 and tokens.part(0, tokens.find("=,")).has("system"):
        return _as(token, "preposition", "among")
    if token.mention and token.mention.ordinary and before.has("competitor") and token.text.islower():
        return _as(token, "noun")  # "features" in "lexical features" is not the row "All features".
    participle = token.text.islower() and token.word.endswith("ed") and after.has("=to")
    in_a_header = token.mention and (token.mention.partial or token.mention.ablated)
    if in_a_header and participle and not before.has("determiner", "standard"):
        return _as(token, "verb", "attain")  # "A converged to 80"
    if _is_unlisted_verb(tokens, index):
        return _as(token, "verb", "unlisted_verb")
    return _as(token, "noun", "system") if _is_our_system(tokens, index) else token
