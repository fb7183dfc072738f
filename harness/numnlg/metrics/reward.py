"""The board's scores as a reward, for trainers that learn from sampled texts."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any

from numnlg.datasets import Split, require_split
from numnlg.errors import InputError, require_type
from numnlg.metrics.registry import metric_of, score_specs
from numnlg.metrics.result import measure
from numnlg.outputs.alignment import descriptions_in
from numnlg.outputs.replies import text_in

_WEIGHTS = "Give a score's name, or weights such as {'fact-f1': 1, 'repetition': -0.5}."


def _weights(score: str | Mapping[str, float]) -> dict[str, float]:
    require_type(score, str | Mapping, "The score", _WEIGHTS)
    weights = {score: 1.0} if isinstance(score, str) else dict(score)
    if not weights or not all(isinstance(weight, Real) and math.isfinite(weight) for weight in weights.values()):
        raise InputError(f"The weights must be numbers. {_WEIGHTS}")
    for key in weights:
        metric_of(key)
    if isinstance(score, str) and not score_specs()[score].higher_is_better:
        raise InputError(f"A higher '{score}' is not better, so it needs a weight, such as {{{score!r}: -1}}.")
    return weights


def _listed(values: object, what: str) -> list[Any]:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        given = "missing" if values is None else f"one {type(values).__name__}"
        raise InputError(f"The {what} are {given}. Give a list of completions and a list `id` with the id of each.")
    # A tensor or an array of ids would give items that print as `tensor(3)`.
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _text(completion: object, index: int) -> str:
    text = text_in(completion)
    if text is not None:
        require_type(text, str, f"Completion {index}", "Give a string, or chat messages that end with the model's.")
    return str(text or "")


class Reward:
    """A reward function: for each completion, a hundredth of the score that the board would give it.

    `score` is a score's name, or a weight for each of several. With a list of splits, an id may be of any of them.

    >>> from numnlg import load_split
    >>> train = load_split("sample", "train")
    >>> Reward(train, "rouge-l")([train[0].reference, ""], [train[0].id, train[0].id])
    [1.0, 0.0]
    """

    def __init__(self, split: Split | Sequence[Split], score: str | Mapping[str, float] = "fact-f1") -> None:
        self._splits: list[Any] = list(split) if isinstance(split, list | tuple) and split else [split]
        self._weights = _weights(score)
        self._homes: dict[str, Split] = {}
        for each in self._splits:
            require_split(each)
            for id in each.ids:
                if self._homes.setdefault(id, each).id != each.id:
                    raise InputError(f"{self._homes[id].id} and {each.id} both have the id '{id}'. Give one of them.")
        self.__name__ = "+".join(self._weights)
        """Under which trainers log it."""

    def _home(self, id: str) -> Split:
        if id not in self._homes:
            names = " or ".join(str(each.id) for each in self._splits)
            raise InputError(f"'{id[:200]}' is no id of {names}. Ids there look like '{next(iter(self._homes))}'.")
        return self._homes[id]

    def __call__(self, completions: Sequence[Any], id: Sequence[Any] | None = None, **columns: Any) -> list[float]:
        """Ids may repeat, and may be called `ids`. Other columns, which trainers pass along, are ignored."""
        texts = [_text(each, index) for index, each in enumerate(_listed(completions, "completions"))]
        ids = list(map(str, _listed(columns.get("ids") if id is None else id, "ids")))
        if len(ids) != len(texts):
            raise InputError(
                f"There are {len(texts)} completions but {len(ids)} ids. Repeat an id for each of its own."
            )
        pairs = list(zip(ids, texts, strict=True))
        rewards = dict.fromkeys(pairs, 0.0)
        examples = [self._home(id)[id] for id, _ in rewards]
        # One at a time, so that no reward depends on what else is in the batch.
        outputs = [descriptions_in({id: text}, self._home(id))[id] for id, text in rewards]
        for metric in dict.fromkeys(map(metric_of, self._weights)) if pairs else ():
            scores = measure(metric, outputs, examples, self._splits[0].id).example_scores
            for key in (key for key in self._weights if key in scores):
                for pair, value in zip(rewards, scores[key].tolist(), strict=True):
                    rewards[pair] += self._weights[key] * value / 100 if math.isfinite(value) else 0.0
        return [rewards[pair] for pair in pairs]
