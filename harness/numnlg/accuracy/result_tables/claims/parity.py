"""A is on a par with B; A and B perform similarly; A matches B."""

from collections.abc import Iterator
from dataclasses import replace

from numnlg.accuracy.result_tables.claims.claim import Claim, undecided
from numnlg.accuracy.result_tables.claims.directions import relevant
from numnlg.accuracy.result_tables.claims.sides import Sides, is_negated, object_after, scope_of, sides
from numnlg.accuracy.result_tables.claims.tally import Outcome, tally
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.scope import Contest, value
from numnlg.accuracy.result_tables.tokens import LIGHT, settings

# Gaps as a share of the larger value. Between the two, people disagree about what is comparable.
_CLOSE, _FAR = 0.04, 0.12
_EQUAL, _UNEQUAL = 0.002, 0.02
_AFTER_PARITY = ("result", "metric", "preposition", "edge", "=.", "separator", "competitor", "=well", "place_name")


def _sides(clause: Clause, index: int) -> Sides | None:
    tokens = clause.tokens
    direct = tokens.at(tokens.after(index, *LIGHT, "result", "metric", "=of", "=that")).has("competitor")
    marker = index if direct else tokens.find("=to", "=with", "=as", "standard", start=index + 1)
    if marker < len(tokens):
        return sides(clause, object_after(clause, marker), scope_of(tokens, index))
    if len(clause.subject) > 1:
        return Sides(clause.subject[:1], clause.subject[1:], [settings(tokens), clause.inherited])
    group = clause.subject[0]
    if group.each and len(group.lines) > 1 and not tokens.part(index).has("every"):
        # "All three perform alike": the first against each of the others.
        first, *rest = (replace(group, lines=frozenset({line}), role="system") for line in sorted(group.lines))
        return Sides((first,), tuple(rest), [settings(tokens), clause.inherited])
    return sides(clause, None) if clause.standard and not tokens.has("every") else None


def _verify(clause: Clause, index: int) -> Claim:
    tokens, layout = clause.tokens, clause.layout
    token = tokens[index]
    found = _sides(clause, index)
    if not found or (len(found.own) > 1 and len(found.rivals) > 1):
        return undecided(token, "parity", "the checker cannot link both sides to the table")
    exact = token.has("exact") and not tokens.at(tokens.before(index, "determiner")).has("approximate")
    close, far = (_EQUAL, _UNEQUAL) if exact and not token.word.startswith("match") else (_CLOSE, _FAR)
    negated = is_negated(tokens, index)
    # "Competitive with" and "as good as" allow for being better, and "not as good as" means worse.
    at_least = token.word.startswith(("as ", "competitive", "match", "rival"))

    def judge(contest: Contest) -> Outcome:
        polarity = contest.polarity or 1
        own, rival = contest.decisive(polarity)
        if not (at_least or contest.rivals_each):
            rival = min(contest.rivals, key=lambda cell: abs(value(cell) - value(own)))
        lead = polarity * (value(own) - value(rival)) / (max(abs(value(own)), abs(value(rival))) or 1)
        if at_least and negated:
            return Outcome(lead >= 0, (own, rival))
        if lead > close:
            # To call a clearly better system comparable is modest rather than wrong.
            return Outcome(True if at_least else False if lead > 2 * far or exact else None, (own, rival))
        gap = abs(lead)
        return Outcome(True if gap <= close else False if gap > far else None, (own, rival))

    cases = [relevant(layout, case, "better") or case for case in found.cases(layout)]
    return tally(clause, token, "parity", cases, judge, found.links, negated=negated)


def parities(clause: Clause) -> Iterator[Claim]:
    tokens = clause.tokens
    # "Comparable or better" is left to the comparison.
    if not clause.subject or (tokens.has("=or") and tokens.has("comparative", "rival_verb")):
        return
    for index in tokens.where("parity"):
        performs = tokens.previous(index, "adverb", "bound", "negation").has("state")
        means_and = tokens[index].has("=aswellas") and not performs
        about_results = tokens.next(index, "determiner").has(*_AFTER_PARITY) and not tokens.at(index - 1).has("place")
        # "A is identical to B" is about their design.
        alike = tokens[index].has("likeness") and tokens.previous(index, *LIGHT, "bound").has("=is", "=are")
        by_design = alike and not tokens.has("result", "metric", "place_name", "digits")
        if index >= clause.verb and about_results and not (means_and or by_design):
            yield _verify(clause, index)
