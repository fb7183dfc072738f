"""Noun phrases: names that belong together, and "our model", "the baseline" and "all other systems"."""

from dataclasses import replace

from numnlg.accuracy.result_tables.layout import Layout
from numnlg.accuracy.result_tables.tokens import (
    STRANGE,
    Mention,
    Role,
    Token,
    Tokens,
    mention_token,
    our_systems,
    systems,
)

_IN_PHRASE = ("determiner", "every", "mostly", "reference", "modifier", "system", "word", "=-", "adverb", "competitor")
_QUALIFIERS = (*STRANGE, "place_name")
_BEFORE_RIVAL = ("rival_verb", "standard", "parity", "change_verb", "=to", "=with", "=as", "=from")
_LONGEST_PHRASE = 10
_LONGEST_JOINT = 4
_MOST_QUALIFIERS = 3
_MOST_VARIANTS = 24


def modified(system: Mention, component: Mention, layout: Layout) -> Mention | None:
    """A system with or without a component, where the component's rows do not repeat the system's name."""
    if not system.role == component.role == "system" or system.ablated:
        return None
    if component.ablated:
        lines = system.lines - component.lines
    else:
        variants = sorted(component.lines - system.wider)[:_MOST_VARIANTS]
        lines = frozenset(line for line in variants if layout.bases(line) & system.lines)
    return replace(system, lines=lines, wider=lines, sure=system.sure or component.sure) if lines else None


def _joined(first: Mention, second: Mention, joint: Tokens, layout: Layout) -> Mention | None:
    if first.axis != second.axis:
        return None
    if first.is_rival or second.is_rival:
        group = first.each and first.role != "best_rival"
        apposed = joint.only("=(", "=,", "=:", "=-", "=ie", "determiner") and not (group and joint)
        return (
            second if second.role == "system" and apposed else first if first.role == "system" and not joint else None
        )
    if not joint.only("joiner", "determiner", "system", "removal", "=of", "=)"):
        return None
    modifies = joint.has("=with", "=using", "=+", "=plus", "removal")
    if modifies and (second.ablated or not second.wider & first.wider):
        return modified(first, second, layout)
    if (joint.has("=of") and first.is_system != second.is_system) or (
        joint.has("removal") and not second.lines & first.wider
    ):
        return None
    wider = first.wider & second.wider
    if not (lines := first.lines & second.lines or first.wider & second.lines or first.lines & second.wider or wider):
        return None
    role = next(role for role in ("system", "metric", "setting") if role in (first.role, second.role))
    return replace(
        first,
        lines=lines,
        wider=wider,
        role=role,
        sure=first.sure or second.sure,
        ordinary=first.ordinary and second.ordinary,
        ablated=first.ablated and second.ablated,
    )


def join_mentions(tokens: Tokens, text: str, layout: Layout) -> Tokens:
    """Make one mention of `BiLSTM with GloVe`, `News F1` and `the best baseline (CRF)`."""
    joined: list[Token] = []
    for token in tokens:
        if not token.has("mention", "=)"):
            joined.append(token)
            continue
        recent = range(len(joined) - 1, max(-1, len(joined) - 2 - _LONGEST_JOINT), -1)
        last = next((index for index in recent if joined[index].mention), None)
        first = None if last is None else joined[last]
        if first and first.mention and last is not None:
            closes = token.has("=)") and first is joined[-1] and first.text.count("(") > first.text.count(")")
            mention = (
                first.mention
                if closes
                else token.mention and _joined(first.mention, token.mention, Tokens(joined[last + 1 :]), layout)
            )
            if mention:
                joined[last:] = [mention_token(first.start, token.end, text[first.start : token.end], mention)]
                continue
        joined.append(token)
    return Tokens(joined)


def _is_head(tokens: Tokens, index: int) -> bool:
    """Whether a noun phrase about systems ends here."""
    token, following = tokens[index], tokens.next(index, "=-", "=based")
    if token.has("=other") and tokens.at(index - 1).has("rival_verb") and following.has("setting", "=metric"):
        return not tokens.part(index, index + 5).has("system")
    if token.has("=other", "next_best"):
        return not following.has(*_IN_PHRASE, *_QUALIFIERS, "setting", "superlative")
    if token.has("result"):
        return tokens.previous(index, "modifier", "superlative", "record").has("earlier")
    goes_on = following.has("system") or (not token.has("competitor") and following.has("competitor", "record"))
    return token.has("system", "record", "=ours", "competitor") and not goes_on


def _phrase_start(tokens: Tokens, head: int) -> int:
    start, qualifiers = head, 0
    while head - start < _LONGEST_PHRASE:
        token = tokens.at(start - 1)
        partitive = token.has("=of") and tokens.at(start - 2).has("every", "=rest")
        opened = tokens[start].has("determiner", "=our", "every")
        if opened and not (token.has("every", "mostly", "=the") or partitive):
            break
        if token.has("authors", "pronoun", "=that") or (token.has("verb") and not token.has("modifier")):
            break
        partitive |= token.has("digits") and tokens.at(start - 2).has("every", "others")
        best = token.has("superlative") and token.has("better")
        qualifiers += token.has(*_QUALIFIERS)
        if not (token.has(*_IN_PHRASE, *_QUALIFIERS) or partitive or best) or qualifiers > _MOST_QUALIFIERS:
            break
        start -= 1
    while start < head and tokens[start].has(*_QUALIFIERS, "adverb", "=-") and not tokens[start].has("reference"):
        start += 1
    return start


def _named(phrase: Tokens, named: Mention, layout: Layout) -> Mention:
    """`our SpanNet`, `the LSTM models`, `the two-layer BiLSTM`."""
    lines = named.lines
    if phrase.has("ours") and not phrase.has("baselines", "earlier", "others"):
        ours = layout.where("ours")
        lines = named.lines & ours or named.wider & ours or lines
    elif phrase.has("superlative") or (phrase[-1].has("system") and phrase[-1].word.endswith("s")):
        lines = named.wider
    if phrase.previous(len(phrase) - 1).word in ("full", "complete") and len(lines) == 1:
        named = replace(named, sure=True)
    qualifiers = [token for token in phrase.part(0, phrase.find("competitor")) if token.has("unknown", "name_part")]
    # "A distilled BERT" may be in no row. Another unknown word may pick a variant, so the mention covers them all.
    treated = any(token.word.removesuffix("based").endswith("ed") for token in qualifiers) and (
        phrase[0].has("=a", "=an") or len(named.wider) > 1
    )
    return replace(
        named, lines=named.wider if qualifiers else lines, sure=named.sure and not treated, each=phrase.has("every")
    )


def _rival_role(phrase: Tokens, before: Token, after: Tokens) -> Role | None:
    plural = phrase[-1].word.endswith("s") or phrase.has("every", "=work", "=rest")
    if phrase.has("superlative", "next_best") or (phrase.has("record") and not plural):
        qualified = phrase.has("baselines", "earlier", "others")
        predicate = before.has("state", "attain") or (after.at(0).has("state") and after.has("competitor"))
        return "best_rival" if before.has(*_BEFORE_RIVAL) or (qualified and not predicate) else None
    if phrase.has("baselines", "earlier", "record"):
        return "baselines" if plural else "baseline"
    return "others" if phrase.has("others", "every") else None


def _rivals(phrase: Tokens, role: Role, after: Tokens, layout: Layout) -> Mention:
    lines = layout.competing
    if phrase.has("baselines"):
        lines = layout.baselines if len(layout.baselines) > (role != "baseline") else lines - layout.ours
    elif phrase.has("earlier", "record"):
        lines = layout.cited - layout.ours if len(layout.cited) > 1 else lines - layout.ours
    restricted = after.at(0).has("=that", "=with", "=without", "=using", "relative", "unknown")
    measured = after.next(0, "determiner", "modifier", "bound").has("number", "metric", "result", "gap", "measure")
    # `the unsupervised baselines` are only some of them, and the checker cannot tell which.
    some = (
        phrase.has(*STRANGE, "mostly")
        or (len(phrase) > 1 and phrase[-1].has("=other"))
        or (restricted and not measured)
    )
    if some and role == "best_rival":
        role = "baseline"
    # "This baseline" and "the other two", of many, point at systems that were named before.
    few = any(token.number and token.number.value < len(lines) / 2 for token in phrase)
    points_back = (role == "baseline" and phrase[0].has("=this")) or (role == "others" and few)
    return Mention(layout.system_axis, lines, lines, role, sure=not points_back, each=role != "baseline" and not some)


def _reference(phrase: Tokens, before: Token, after: Tokens, layout: Layout) -> Mention | None:
    named = systems(phrase)
    predicate = before.has("state") or (after.at(0).has("state") and after.has("competitor"))
    if len(named) > 1 or (phrase.has("superlative") and predicate and (named or phrase.has("ours"))):
        return None
    if named:
        return _named(phrase, named[0], layout)
    if phrase.has("ours") and not phrase.has("baselines", "earlier", "others"):
        one_kind = phrase.has("superlative") and phrase.has("subset")  # "our best single model"
        return replace(our_systems(layout), each=phrase.has("every"), sure=not one_kind)
    role = _rival_role(phrase, before, after)
    return _rivals(phrase, role, after, layout) if role else None


def link_references(tokens: Tokens, text: str, layout: Layout) -> Tokens:
    """Make one token of each noun phrase that refers to systems. `this model` becomes a pronoun."""
    linked: list[Token] = []
    done = 0
    for head in tokens.where("system", "result", "record", "=ours", "competitor", "=other", "next_best"):
        token = tokens[head]
        if not _is_head(tokens, head):
            continue
        start = max(done, _phrase_start(tokens, head))
        phrase = tokens.part(start, head + 1)
        whole = Token(phrase[0].start, token.end, text[phrase[0].start : token.end], frozenset({"pronoun"}))
        if mention := _reference(phrase, tokens.at(start - 1), tokens.part(head + 1, head + 5), layout):
            core = next((each for each in phrase if each.has("competitor")), whole)
            settings = (each for each in phrase if each.has("place_name"))
            linked += [*tokens[done:start], *settings, mention_token(core.start, core.end, core.text, mention)]
            done = head + 1
        elif len(phrase) == 2 and phrase[0].has("pointer", "=the") and token.has("system"):
            linked += [*tokens[done:start], whole]
            done = head + 1
    return Tokens([*linked, *tokens[done:]])
