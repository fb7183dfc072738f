"""Noun phrases: names that belong together, and "our model", "the baseline" and "all other systems"."""

from dataclasses import replace

from numnlg.accuracy.result_tables.layout import Layout, Lines
from numnlg.accuracy.result_tables.tokens import Mention, Role, Token, Tokens, mention_token

_IN_PHRASE = ("determiner", "every", "mostly", "reference", "modifier", "system", "word", "=-", "adverb")
_STRANGE = ("unknown", "caption_word", "name_part", "place_name")
_BEFORE_RIVAL = ("rival_verb", "standard", "parity", "change_verb", "=to", "=with", "=as", "=from", "=of")
_LONGEST_PHRASE = 10
_LONGEST_JOINT = 4


def _joined(first: Mention, second: Mention, joint: Tokens) -> Mention | None:
    if first.axis != second.axis:
        return None
    apposed = all(token.has("=(", "=,", "=:", "=ie", "determiner") for token in joint)
    if first.is_rival and second.role == "system" and apposed and (not first.each or not joint):
        return second
    if first.is_rival or second.is_rival:
        return first if not joint and first.role == "system" else None
    if not all(token.has("joiner", "determiner", "system", "removal", "=of", "=)") for token in joint):
        return None
    if first.is_system != second.is_system and joint.has("=of"):
        return None
    lines = first.lines & second.lines or first.wider & second.lines or first.lines & second.wider
    if joint.has("removal") and not second.lines & first.wider:
        return None
    if not (lines := lines or first.wider & second.wider):
        return None
    role = (
        "system"
        if first.is_system or second.is_system
        else "metric"
        if "metric" in (first.role, second.role)
        else "setting"
    )
    ablated = first.ablated and second.ablated
    return Mention(first.axis, lines, first.wider & second.wider, role, first.sure or second.sure, ablated=ablated)


def join_mentions(tokens: list[Token], text: str) -> list[Token]:
    """Make one mention of `BiLSTM with GloVe`, `News F1` and `the best baseline (CRF)`."""
    joined: list[Token] = []
    for token in tokens:
        recent = range(len(joined) - 1, max(-1, len(joined) - 2 - _LONGEST_JOINT), -1)
        last = next((index for index in recent if joined[index].mention), None)
        if token.mention and last is not None and (first := joined[last].mention):
            joint = Tokens(joined[last + 1 :])
            if mention := _joined(first, token.mention, joint):
                start = joined[last].start
                del joined[last:]
                joined.append(mention_token(start, token.end, text[start : token.end], mention))
                continue
        last_text = joined[-1].text if joined and joined[-1].mention else ""
        if token.has("=)") and last_text.count("(") > last_text.count(")"):
            joined[-1] = replace(joined[-1], end=token.end, text=text[joined[-1].start : token.end])
        else:
            joined.append(token)
    return joined


def _is_head(token: Token) -> bool:
    return token.has("system", "record", "next_best", "=ours", "competitor", "=other", "=sota")


def _phrase_start(tokens: Tokens, head: int) -> int:
    start, strange = head, 0
    while head - start < _LONGEST_PHRASE:
        token = tokens.at(start - 1)
        partitive = token.has("=of") and tokens.at(start - 2).has("every", "=rest", "=none")
        opened = tokens[start].has("determiner", "=our", "every")
        if opened and not (token.has("every", "mostly", "=the") or partitive):
            break
        best = token.has("superlative") and token.has("better")
        if token.has("authors", "pronoun", "=that") or (token.has("verb") and not token.has("modifier")):
            break
        if not (token.has(*_IN_PHRASE, *_STRANGE, "competitor") or partitive or best):
            break
        strange += token.has(*_STRANGE)
        if strange > 3:
            break
        start -= 1
    while start < head and tokens[start].has(*_STRANGE, "adverb", "=-") and not tokens[start].has("reference"):
        start += 1
    return start


def _rival_role(phrase: Tokens, before: Token, after: Tokens) -> Role | None:
    plural = phrase[-1].word.endswith("s") or phrase.has("every", "=work", "=rest")
    best = phrase.has("superlative", "next_best") or (phrase.has("record") and not plural)
    if best:
        qualified = phrase.has("baselines", "earlier", "others")
        predicate = before.has("state", "attain") or (after.at(0).has("state") and after.has("competitor"))
        return "best_rival" if before.has(*_BEFORE_RIVAL) or (qualified and not predicate) else None
    if phrase.has("baselines", "earlier", "record"):
        return "baselines" if plural else "baseline"
    return "others" if phrase.has("others", "every") else None


def _reference(phrase: Tokens, before: Token, after: Tokens, layout: Layout) -> Mention | None:
    axis = layout.system_axis
    plain = not phrase.has(*_STRANGE)
    named = [token.mention for token in phrase if token.mention and token.mention.is_system]
    ours = phrase.has("ours") and not phrase.has("baselines", "earlier", "others")
    if len(named) > 1:
        return None
    if named:
        lines = named[0].lines & layout.ours or named[0].wider & layout.ours if ours else Lines()
        if phrase.has("superlative") and before.has("state"):
            return None
        if phrase[-1].has("system") and phrase[-1].word.endswith("s") and not ours:
            lines = named[0].wider
        vague = any(token.has("unknown", "name_part") for token in phrase[: phrase.find("competitor")])
        return replace(
            named[0], lines=lines or named[0].lines, sure=named[0].sure and not vague, each=phrase.has("every")
        )
    if ours:
        if phrase.has("superlative") and after.at(0).has("state") and after.has("competitor"):
            return None
        sure = plain or len(layout.ours) == 1
        return Mention(axis, layout.ours, layout.ours, "system", sure=sure, each=phrase.has("every"))
    if role := _rival_role(phrase, before, after):
        lines = layout.everything[axis] - layout.unrivalled
        if role != "others":
            lines = layout.baselines or lines - layout.ours
            if phrase.has("earlier", "record") and not phrase.has("baselines"):
                lines = layout.cited - layout.ours or layout.everything[axis] - layout.unrivalled - layout.ours
            elif role == "best_rival" and not phrase.has("baselines"):
                lines = layout.everything[axis] - layout.unrivalled
            elif role != "baseline" and len(layout.baselines) < 2:
                lines = layout.everything[axis] - layout.unrivalled - layout.ours
        narrowed = after.at(0).has("=that", "=with", "=without", "=using", "relative", "unknown") and not after.at(
            after.after(0, "determiner", "modifier", "bound")
        ).has("number", "metric", "result", "gap", "measure")
        sure = plain and not narrowed and not phrase.has("mostly")
        return Mention(
            axis, lines, lines, role, sure=sure, each=role in ("others", "baselines") and not phrase.has("mostly")
        )
    return None


def link_references(tokens: list[Token], text: str, layout: Layout) -> list[Token]:
    """Make one token of each noun phrase that refers to systems. `this model` becomes a pronoun."""
    run = Tokens(tokens)
    linked: list[Token] = []
    done = 0
    for head, token in enumerate(run):
        following = run.at(run.after(head, "=-", "=based"))
        goes_on = following.has("system") or (not token.has("competitor") and following.has("competitor", "record"))
        if (
            not _is_head(token)
            or goes_on
            or (
                token.has("=other", "next_best")
                and following.has(*_IN_PHRASE, *_STRANGE, "setting", "superlative", "earlier")
            )
        ):
            continue
        start = max(done, _phrase_start(run, head))
        phrase = run.part(start, head + 1)
        begin, end = phrase[0].start, token.end
        if mention := _reference(phrase, run.at(start - 1), run.part(head + 1, head + 5), layout):
            core = next((each for each in phrase if each.has("competitor")), None)
            made = mention_token(
                *((core.start, core.end, core.text) if core else (begin, end, text[begin:end])), mention
            )
            extra = {"every"} if phrase.has("every") else set()
            linked += [
                *run[done:start],
                *(each for each in phrase if each.has("place_name")),
                replace(made, tags=made.tags | {f"{tag}_one" for tag in extra}),
            ]
            done = head + 1
        elif len(phrase) == 2 and phrase[0].has("pointer", "=the") and token.has("system"):
            linked += [*run[done:start], Token(begin, end, text[begin:end], frozenset({"pronoun"}))]
            done = head + 1
    return [*linked, *run[done:]]
