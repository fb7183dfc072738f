"""The sentence gate and word classifier of Garneau and Lamontagne (2021), for any domain.

Both are logistic regressions on the TF-IDF weights of a sentence's words; neither sees the table. The gate says whether
a sentence holds an error. In a sentence that passes, a word is pointed at when its TF-IDF weight times its coefficient
for a category reaches a threshold. Training needs scikit-learn; predicting, saving and loading do not.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from numnlg.accuracy.findings import CATEGORIES, Category, Finding
from numnlg.errors import InputError
from numnlg.text.sentences import sentence_spans

LEARNED_CATEGORIES: tuple[Category, ...] = ("word", "context", "not_checkable")
"""The paper leaves numbers and names to rules."""

_WORD = re.compile(r"[^\W_]{2,}")
_FORMAT = 1
_DECIMALS = 5


@dataclass(frozen=True)
class LabelledSentence:
    text: str
    categories: frozenset[Category] = frozenset()
    """The categories of the errors in the sentence; empty for a correct one."""


@dataclass(frozen=True)
class _Regression:
    intercept: float
    coefficients: Mapping[str, float]

    def probability(self, weights: Mapping[str, float]) -> float:
        score = self.intercept + sum(weight * self.coefficients[word] for word, weight in weights.items())
        return (1 + math.tanh(score / 2)) / 2


def _words(sentence: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(sentence)]


@dataclass(frozen=True)
class SentenceClassifiers:
    """The gate and the word classifier. Get one from `train` or `from_json`.

    >>> wrong = [LabelledSentence(f"{name} clearly wins", frozenset({"word"})) for name in ("Ada", "Bo", "Cy")]
    >>> right = [LabelledSentence(f"{name} is listed") for name in ("Ada", "Bo", "Cy")]
    >>> classifiers = SentenceClassifiers.train(wrong + right)
    >>> [(found.text, found.verdict) for found in classifiers.findings("Di is listed. Di wins.")]
    [('wins', 'suspect')]
    """

    idf: Mapping[str, float]
    gate: _Regression
    by_category: Mapping[Category, _Regression]

    @classmethod
    def train(
        cls, sentences: Iterable[LabelledSentence], categories: Sequence[Category] = LEARNED_CATEGORIES
    ) -> "SentenceClassifiers":
        """Learn these categories; errors of the others are ignored. The same sentences give the same classifiers."""
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression

        usable = [sentence for sentence in sentences if _words(sentence.text)]
        labels = [sentence.categories.intersection(categories) for sentence in usable]
        if all(labels) or not any(labels):
            raise InputError(
                f"The classifiers need sentences both with and without an error ({', '.join(categories)}), but "
                f"{sum(map(bool, labels))} of {len(labels)} have one. Label more sentences."
            )
        vectoriser = TfidfVectorizer(analyzer=_words)
        matrix = vectoriser.fit_transform([sentence.text for sentence in usable])
        vocabulary = vectoriser.get_feature_names_out()

        def by_word(values: Iterable[float]) -> dict[str, float]:
            return {str(word): round(float(value), _DECIMALS) for word, value in zip(vocabulary, values, strict=True)}

        def fit(targets: list[bool]) -> _Regression:
            # Errors are rare: unweighted, the gate would pass almost nothing.
            model = LogisticRegression(class_weight="balanced", max_iter=1000).fit(matrix, targets)
            return _Regression(round(float(model.intercept_[0]), _DECIMALS), by_word(model.coef_[0]))

        seen = [category for category in CATEGORIES if any(category in label for label in labels)]
        return cls(
            idf=by_word(vectoriser.idf_),
            gate=fit([bool(label) for label in labels]),
            by_category={category: fit([category in label for label in labels]) for category in seen},
        )

    def _weights(self, sentence: str) -> dict[str, float]:
        raw = {word: count * self.idf[word] for word, count in Counter(_words(sentence)).items() if word in self.idf}
        length = math.hypot(*raw.values())
        return {word: weight / length for word, weight in raw.items()}

    def error_probability(self, sentence: str) -> float:
        """The gate's score, with both classes weighted equally. A sentence passes above 0.5."""
        return self.gate.probability(self._weights(sentence))

    def categories(self, sentence: str) -> frozenset[Category]:
        """The categories that the multi-label classifier gives the sentence, whatever the gate says."""
        weights = self._weights(sentence)
        return frozenset(name for name, model in self.by_category.items() if model.probability(weights) > 0.5)

    def findings(
        self, text: str, sentences: Iterable[tuple[int, int]] | None = None, *, threshold: float = 0.5
    ) -> list[Finding]:
        """A `suspect` finding for each word pointed at, whose probability is the gate's for its sentence.

        `sentences` are the character spans to look at; by default, all sentences. `threshold` is the paper's τ.
        """
        found = []
        for start, end in sentence_spans(text) if sentences is None else sentences:
            weights = self._weights(text[start:end])
            probability = self.gate.probability(weights)
            if probability <= 0.5:
                continue
            for word in _WORD.finditer(text, start, end):
                if category := self._category_of(word.group().lower(), weights, threshold):
                    found.append(
                        Finding(
                            *word.span(),
                            word.group(),
                            "suspect",
                            category,
                            kind="inferred",
                            explanation="sentences with this word often hold an error",
                            source="classifier",
                            probability=round(probability, 3),
                        )
                    )
        return found

    def _category_of(self, word: str, weights: Mapping[str, float], threshold: float) -> Category | None:
        for category in CATEGORIES:
            model = self.by_category.get(category)
            if model and word in weights and weights[word] * model.coefficients[word] >= threshold:
                return category
        return None

    def to_json(self) -> dict[str, Any]:
        """Plain data for `json.dumps`. It holds single words of the training sentences, and no more of them."""
        return {"format": _FORMAT, **asdict(self)}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "SentenceClassifiers":
        if fields.get("format") != _FORMAT:
            raise InputError("These classifiers were saved in a format that this numnlg cannot read. Train them again.")
        by_category = {name: _Regression(**model) for name, model in fields["by_category"].items()}
        return cls(fields["idf"], _Regression(**fields["gate"]), by_category)
