"""Measuring the checker on cases with known answers, corrupted and untouched references, and SciTab."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, get_args

from numnlg.accuracy import Finding, check
from numnlg.accuracy.calibration.report import Rate, load_report
from numnlg.accuracy.result_tables.checker import Checker
from numnlg.accuracy.result_tables.corruption import CorruptionKind, corruptions
from numnlg.accuracy.result_tables.facts import fact_f1, facts
from numnlg.datasets import Split
from numnlg.errors import InputError
from numnlg.runtime import progress
from numnlg.tables.batch import read_batch
from numnlg.text.sentences import sentence_spans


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
    return [Rate("cases", "Cases with known answers, in-sample: right", sum(passed), len(passed), ">= 100%")]


def scitab_rates(path: Path) -> list[Rate]:
    """Today's rates, which are in-sample, and then the recorded out-of-sample ones, which no rerun can renew."""
    caught: Counter[str] = Counter()
    claims: Counter[str] = Counter()
    for fields, findings in _checked_lines(path, "label"):
        claims[str(fields["label"])] += 1
        caught[str(fields["label"])] += any(found.verdict == "contradicted" for found in findings)
    right, wrong = caught["refutes"], caught["supports"]
    return [
        Rate("scitab-all-refutes", "SciTab, in-sample: 'refutes' contradicted", right, claims["refutes"], ">= 30%"),
        Rate("scitab-all-supports", "SciTab, in-sample: 'supports' contradicted", wrong, claims["supports"], "<= 5%"),
        Rate("scitab-all-precision", "SciTab, in-sample: precision on these two", right, right + wrong),
        *(rate for rate in load_report().rates if rate.key.startswith("scitab-set-aside-")),
    ]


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
        Rate("corruptions", "Seeded corruptions, in-sample: caught", caught.total(), made.total(), ">= 85%"),
        *(Rate(f"corruptions-{kind}", f"  of a {kind}", caught[kind], made[kind]) for kind in get_args(CorruptionKind)),
        Rate("references", "References, in-sample: sentences contradicted", contradicted, sentences, "<= 4%"),
        Rate("undecided", "References, in-sample: claims left undecided", verdicts["unverifiable"], verdicts.total()),
        Rate("references-with-fact", "References, in-sample: with a supported fact", with_fact, len(split)),
    ]
