"""BERTScore F1, equal to bert-score's, with references embedded once and no output embedded twice."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from numnlg.datasets import Example
from numnlg.files.cache import DiskCache
from numnlg.metrics.base import Array, Metric, ScoreSpec
from numnlg.runtime.extras import require_extra

_MODEL = "FacebookAI/roberta-large"
_REVISION = "722cf37b1afa9454edce342e7895e588b6ff1d59"
_LAYER = 17
_WIDTH = 1024
_PAIRS_IN_MEMORY = 256

Vectors = NDArray[np.float32]
Pair = tuple[str, str]


def _f1(output: Vectors, reference: Vectors) -> float:
    """Greedy matching. The start and end markers can be matched, but are not themselves scored."""
    # Not `@`: BLAS would start threads that then spin against torch's.
    similarity = np.einsum("id,jd->ij", output, reference)
    precision, recall = similarity[1:-1].max(axis=1).mean(), similarity[:, 1:-1].max(axis=0).mean()
    return float(200 * precision * recall / (precision + recall))


class BertScore(Metric):
    name = "bertscore"
    scores = (
        ScoreSpec("bertscore", "BERTScore", "Likeness in meaning to the reference, as RoBERTa sees it.", most=100),
    )
    definition: ClassVar = {
        "case": "lc",
        "model": f"roberta-large@{_REVISION[:7]}",
        "layer": str(_LAYER),
        "idf": "no",
        "rescale": "no",
        "as": "bert-score-0.3.13+transformers-5",
    }
    libraries = ("torch", "transformers", "tokenizers")
    slow = True
    tolerance = 1e-3

    def statistics(self, outputs: Sequence[str], examples: Sequence[Example]) -> list[dict[str, float]]:
        require_extra("neural", "BERTScore")
        pairs = [
            (output.lower().strip(), example.reference.lower().strip())
            for output, example in zip(outputs, examples, strict=True)
        ]
        cache = self._cache("scores")
        known: dict[Pair, dict[str, float]] = {}
        for pair in pairs:
            if not all(pair):
                known[pair] = {"bertscore": 0.0, "cut": 0.0}
            elif stored := cache.get(json.dumps(pair)):
                known[pair] = json.loads(stored)
        for pair, statistics in self._compute([pair for pair in dict.fromkeys(pairs) if pair not in known]):
            known[pair] = statistics
            cache.put(json.dumps(pair), json.dumps(statistics).encode())
        return [known[pair] for pair in pairs]

    def notes(self, statistics: Mapping[str, Array]) -> list[str]:
        cut = int(statistics["cut"].sum())
        return [f"BERTScore read only the first 512 tokens of the output or reference in {cut} example(s)."] * bool(cut)

    def _cache(self, kind: str) -> DiskCache:
        return DiskCache(f"bertscore-{self.version}-{_REVISION[:7]}/{kind}")

    def _compute(self, pairs: list[Pair]) -> Iterator[tuple[Pair, dict[str, float]]]:
        if not pairs:
            return
        from numnlg.metrics.embedder import Embedder

        embedder = Embedder(_MODEL, _REVISION, _LAYER)
        cache = self._cache("references")
        for start in range(0, len(pairs), _PAIRS_IN_MEMORY):
            chunk = pairs[start : start + _PAIRS_IN_MEMORY]
            stored = {reference: cache.get(reference) for _, reference in chunk}
            references = {
                text: np.frombuffer(content, np.float32).reshape(-1, _WIDTH)
                for text, content in stored.items()
                if content
            }
            missing = [text for text in stored if text not in references]
            for position, vectors in embedder.embed(missing, "BERTScore: references (once)"):
                references[missing[position]] = vectors
                cache.put(missing[position], vectors.tobytes())
            for position, vectors in embedder.embed([output for output, _ in chunk], "BERTScore"):
                pair = chunk[position]
                yield pair, {"bertscore": _f1(vectors, references[pair[1]]), "cut": any(map(embedder.is_cut, pair))}
