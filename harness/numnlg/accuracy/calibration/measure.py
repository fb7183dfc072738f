"""Measuring the checker on cases with known answers, corrupted and untouched references, and SciTab."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, get_args

from numnlg import progress
from numnlg.accuracy import Finding, check
from numnlg.accuracy.calibration.report import Rate
from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.corruption import CorruptionKind, corruptions
from numnlg.accuracy.result_tables.facts import fact_f1, facts
from numnlg.datasets import Split
from numnlg.errors import InputError
from numnlg.tables.batch import read_batch
from numnlg.text.sentences import sentence_spans

# The SciTab tables, by a digest of their caption, whose claims nobody read while the rules were written.
_SET_ASIDE = """
1600f0dd 2a17f817 2b66d7f3 2f084595 4b8a9003 4e1aa71d 50973f86 6050a8b1 620941db 66432d6f 75d50a65 79d1425f 964d4c6f
abb3e533 b9831f6f c51996a0 c9242aaa ccc1740d d08a066c d3eded96 da7a5bf0 dd287077 dde79905 e2fff84d f0fda5a1 f9417005
"""


def meets(expected: Mapping[str, str], text: str, findings: Sequence[Finding]) -> bool:
    """Whether the findings are what a case's `expect` asks for."""
    verdicts = {finding.verdict for finding in findings}
    if expected["verdict"] == "none":
        return not verdicts & {"supported", "contradicted"}
    if expected["verdict"] != "contradicted":
        return expected["verdict"] in verdicts and "contradicted" not in verdicts
    words = expected.get("span_overlaps", text)
    start = text.find(words)
    return any(
        finding.verdict == "contradicted"
        and finding.category == expected.get("category", finding.category)
        and finding.start < start + len(words)
        and start < finding.end
        for finding in findings
    )


def _checked_lines(path: Path, key: str) -> Iterator[tuple[dict[str, Any], list[Finding]]]:
    for item, fields in progress.track(read_batch(path), f"Checking {path.name}"):
        if item.table is None or key not in fields:
            raise InputError(f'{item.place}: a line of this file needs "rows" and "{key}".')
        yield fields, check(item.table, item.text, ours=item.ours)


def case_rates(path: Path) -> list[Rate]:
    passed = []
    for fields, findings in _checked_lines(path, "expect"):
        if not isinstance(fields["expect"], dict) or "verdict" not in fields["expect"]:
            raise InputError(f'{path}: "expect" of {fields.get("id")} needs a "verdict".')
        passed.append(meets(fields["expect"], fields["text"] or "", findings))
    return [Rate("cases", "Cases with known answers: right", sum(passed), len(passed), ">= 100%")]


def scitab_rates(path: Path) -> list[Rate]:
    counts: Counter[tuple[str, str, bool]] = Counter()
    for fields, findings in _checked_lines(path, "label"):
        digest = hashlib.sha256(str(fields.get("caption")).encode()).hexdigest()[:8]
        for part in ("all", "set-aside" if digest in _SET_ASIDE.split() else "development"):
            counts[part, str(fields["label"]), any(found.verdict == "contradicted" for found in findings)] += 1
    rates = []
    for part in ("all", "development", "set-aside"):
        for label, bar in (("refutes", ">= 30%"), ("supports", "<= 5%")):
            hits, total = counts[part, label, True], counts[part, label, True] + counts[part, label, False]
            rates.append(Rate(f"scitab-{part}-{label}", f"SciTab, {part}: '{label}' contradicted", hits, total, bar))
        right, wrong = counts[part, "refutes", True], counts[part, "supports", True]
        rates.append(Rate(f"scitab-{part}-precision", f"SciTab, {part}: precision on these two", right, right + wrong))
    return rates


def reference_rates(split: Split, seed: int = 0) -> list[Rate]:
    """What the rules say of a split's references, untouched and with one supported claim at a time made false."""
    made: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    verdicts: Counter[str] = Counter()
    sentences = contradicted = with_fact = 0
    for example in progress.track(split.examples, "Corrupting references"):
        checker = Checker(example.table)
        claims = checker.check(example.reference)
        starts = [claim.finding.start for claim in claims if claim.finding.verdict == "contradicted"]
        spans = sentence_spans(example.reference)
        sentences += len(spans)
        contradicted += sum(any(start <= position < end for position in starts) for start, end in spans)
        verdicts.update(fact.verdict for fact in facts(claims))
        with_fact += fact_f1(Counter(), facts(claims)) is not None
        for corruption in corruptions(checker, example.reference, Random(f"{seed}:{example.id}")):
            made[corruption.kind] += 1
            caught[corruption.kind] += corruption.is_caught(claim.finding for claim in checker.check(corruption.text))
    return [
        Rate("corruptions", "Seeded corruptions: caught at the right span", caught.total(), made.total(), ">= 85%"),
        *(Rate(f"corruptions-{kind}", f"  of a {kind}", caught[kind], made[kind]) for kind in get_args(CorruptionKind)),
        Rate("references", "Untouched references: sentences contradicted", contradicted, sentences, "<= 4%"),
        Rate("undecided", "Untouched references: claims left undecided", verdicts["unverifiable"], verdicts.total()),
        Rate("references-with-fact", "Untouched references with a supported fact", with_fact, len(split)),
    ]
