"""Length, copying and repetition: the properties of a text that move overlap scores without saying anything."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from numnlg.datasets import Example
from numnlg.metrics.base import Metric, ScoreSpec
from numnlg.tables.linearise import representative_facts
from numnlg.text.tokens import ngrams, tokenise

_INPUT_RUN = 4  # `representative_facts` stands for the linearisations only up to this length.
_REFERENCE_RUN = 10
_REPEATED_RUN = 4


def _words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token[-1].isalnum()]


def _covered(words: list[str], sources: Iterable[str], run: int) -> set[int]:
    """Positions of the words that lie in a run which some source also has."""
    runs = ngrams(words, run)
    wanted = set(runs)
    shared = {ngram for source in sources for ngram in wanted.intersection(ngrams(_words(tokenise(source)), run))}
    return {start + offset for start, ngram in enumerate(runs) if ngram in shared for offset in range(run)}


def _describe(output: str, example: Example) -> dict[str, float]:
    tokens = tokenise(output)
    words = _words(tokens)
    from_input = _covered(words, representative_facts(example.table), _INPUT_RUN)
    from_reference = _covered(words, (example.reference, example.description), _REFERENCE_RUN) - from_input
    runs = ngrams(words, _REPEATED_RUN)
    return {
        "length": len(tokens),
        "copied-input": 100 * len(from_input) / max(1, len(words)),
        "copied-reference": 100 * len(from_reference) / max(1, len(words)),
        "repetition": 100 * (len(runs) - len(set(runs))) / max(1, len(runs)),
    }


def _spec(key: str, label: str, description: str) -> ScoreSpec:
    is_share = key != "length"
    return ScoreSpec(key, label, description, None, headline=not is_share, most=100 if is_share else None)


class Length(Metric):
    name = "length"
    scores = (
        _spec("length", "Length", "Tokens in an output, on average."),
        _spec("copied-input", "Copied input", "Percent of words in runs of four that a linearisation also has."),
        _spec("copied-reference", "Copied reference", "Percent of words in runs of ten that only the reference has."),
        _spec("repetition", "Repetition", "Percent of runs of four words that occurred earlier in the same output."),
    )
    definition: ClassVar = {"tok": "numnlg"}

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        return [_describe(output, example) for output, example in zip(outputs, examples, strict=True)]
