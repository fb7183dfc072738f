"""Measuring the checker on the sealed part of the corpus, from which nothing was learned or chosen."""

from collections import Counter
from collections.abc import Iterable, Mapping

from numnlg.accuracy import check
from numnlg.accuracy.calibration.report import Rate
from numnlg.accuracy.result_tables.corpus.label_reader import LabelReader
from numnlg.accuracy.result_tables.corpus.samples import Sample, read_paragraphs, sample_of, tally
from numnlg.accuracy.result_tables.corpus.sources import Source, corpus_folder
from numnlg.accuracy.result_tables.corpus.texts import read_texts
from numnlg.accuracy.result_tables.model_reader import ModelReader
from numnlg.runtime import progress

_FIGURES = {
    "precision": ("accusations that are right", "caught", "accusations"),
    "recall": ("errors caught", "caught", "errors"),
    "confirmed": ("true claims confirmed", "confirmed", "true"),
    "clean": ("texts without an error accused", "clean accused", "clean"),
    "endorsed": ("errors endorsed", "endorsed", "errors"),
}


def _tally(samples: Iterable[Sample], task: str, reader: ModelReader | None) -> Counter[str]:
    samples = list(samples)
    if reader:
        reader.read_ahead((sample.table, sample.text, ()) for sample in samples)
    checking = progress.track(samples, f"Checking {task}")
    return _summed(tally(sample, check(sample.table, sample.text, reader=reader)) for sample in checking)


def _summed(tallies: Iterable[Counter[str]]) -> Counter[str]:
    total = sum(tallies, Counter[str]())
    total["accusations"] = total["caught"] + total["unfounded"]
    return total


def _rates(key: str, title: str, total: Counter[str], *figures: str) -> list[Rate]:
    chosen = ((figure, *_FIGURES[figure]) for figure in figures or _FIGURES)
    return [Rate(f"{key}-{name}", f"{title}: {label}", total[hits], total[of]) for name, label, hits, of in chosen]


def _scitab(sources: Mapping[str, Source], reader: ModelReader | None) -> list[Rate]:
    accused: Counter[str] = Counter()
    claims: Counter[str] = Counter()
    claimed = [each for each in sources.values() if "claim" in each.texts]
    if reader:
        reader.read_ahead((source.table, source.texts["claim"], ()) for source in claimed)
    for source in progress.track(claimed, "Checking SciTab"):
        claims[source.texts["label"]] += 1
        findings = check(source.table, source.texts["claim"], reader=reader)
        accused[source.texts["label"]] += any(finding.verdict == "contradicted" for finding in findings)
    titles = {"refutes": "refuted claims caught", "supports": "true claims accused"}
    return [Rate(f"scitab-{key}", f"SciTab: {title}", accused[key], claims[key]) for key, title in titles.items()]


def sealed_rates(sources: Mapping[str, Source], reader: ModelReader | None = None) -> list[Rate]:
    """On those of the sealed texts whose tables are among the sources."""
    sources = {id: source for id, source in sources.items() if source.part == "sealed"}
    folder = corpus_folder() / "sealed"
    cases = _tally(read_paragraphs(folder / "cases.jsonl", sources), "paragraphs", reader)
    written, weak, sentences, context = (
        _tally(map(sample_of, read_texts(folder / f"{name}.txt", sources)), name, reader)
        for name in ("paragraphs", "weak", "sentences", "context")
    )
    planted = written + sentences
    return [
        *_rates("paragraphs", "Paragraphs", cases + written),
        *_rates("cases", "  those written apart from the corpus", cases),
        *_rates("weak", "Weak systems' outputs", weak, "precision", "recall"),
        *_rates("sentences", "One-claim sentences", sentences, "recall", "clean"),
        *_scitab(sources, reader),
        *(
            Rate(
                f"category-{name}",
                f"Planted '{name}' errors caught",
                planted[f"{name} caught"],
                planted[f"{name} errors"],
            )
            for name in ("number", "name", "word")
        ),
        Rate("category-context", "Planted 'context' errors caught", context["caught"], context["errors"]),
    ]


def ceiling_rates(sources: Mapping[str, Source]) -> list[Rate]:
    """What the labelled claims reach through the verifier, on those of the sealed texts that have such labels."""
    sources = {id: source for id, source in sources.items() if source.part == "sealed"}

    def total(name: str) -> Counter[str]:
        texts = progress.track(
            list(read_texts(corpus_folder() / "sealed" / f"{name}.txt", sources)), f"Checking {name}"
        )
        return _summed(
            tally(sample_of(each), check(each.source.table, each.text, reader=LabelReader(each))) for each in texts
        )

    return [
        *_rates("labelled", "Paragraphs with labelled claims", total("paragraphs")),
        *_rates("weak", "Weak systems' outputs", total("weak"), "precision", "recall"),
        *_rates("sentences", "One-claim sentences", total("sentences"), "recall", "clean"),
    ]
