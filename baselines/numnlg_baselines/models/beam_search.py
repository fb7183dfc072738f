"""Batched beam search for every family. It finds what `transformers` finds, and drops examples as they finish.

It stands in for `generate()`, which takes over 1.5 times as long (`tests/benchmarks/bench_decoding.py`), cannot run the
pointer-generator, and counts GPT-2's input among the n-grams that must not be repeated, so bans quoting the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from numnlg_baselines.devices import decoding
from numnlg_baselines.models.base import Generator
from numnlg_baselines.recipes import Decoding


@dataclass(frozen=True)
class Hypothesis:
    tokens: list[int]
    score: float
    ended: bool
    """False if the length limit stopped it."""


@dataclass
class _Search:
    """The state of one example."""

    beams: list[list[int]]
    finished: list[Hypothesis] = field(default_factory=list)

    def advance(
        self, candidates: list[tuple[float, int, int]], end_token: int, normaliser: float, last: bool
    ) -> list[tuple[float, int, int]]:
        """Take (score, parent, token) candidates, best first. Returns those that go on: none if the search is over."""
        width = len(self.beams)
        for score, parent, token in candidates[:width]:
            if token == end_token:
                self.finished.append(Hypothesis(self.beams[parent], score / normaliser, ended=True))
            elif last:
                self.finished.append(Hypothesis([*self.beams[parent], token], score / normaliser, ended=False))
        self.finished = sorted(self.finished, key=lambda hypothesis: -hypothesis.score)[:width]
        running = [candidate for candidate in candidates if candidate[2] != end_token][:width]
        if last or (len(self.finished) == width and running[0][0] / normaliser <= self.finished[-1].score):
            return []
        self.beams = [[*self.beams[parent], token] for _, parent, token in running]
        return running


def _repeats(tokens: list[int], size: int) -> list[int]:
    """The next tokens that would complete an n-gram for the second time."""
    context = tokens[len(tokens) - size + 1 :]
    return [tokens[end] for end in range(size - 1, len(tokens)) if tokens[end - size + 1 : end] == context]


def _ban_repeats(log_probs: Tensor, searches: Sequence[_Search], size: int) -> None:
    banned = [
        (row, beam, token)
        for row, search in enumerate(searches)
        for beam, tokens in enumerate(search.beams)
        for token in _repeats(tokens, size)
    ]
    if banned:
        log_probs[tuple(torch.tensor(banned, device=log_probs.device).T)] = -torch.inf


def _best_candidates(scores: Tensor, log_probs: Tensor) -> list[list[tuple[float, int, int]]]:
    """Twice as many as there are beams, so that enough go on even if every beam ends."""
    wanted = 2 * scores.shape[1]
    each = min(wanted, log_probs.shape[2])
    best, tokens = log_probs.topk(each)
    totals, places = (scores[:, :, None] + best).flatten(1).topk(wanted)
    columns = (totals.tolist(), (places // each).tolist(), tokens.flatten(1).gather(1, places).tolist())
    return [list(zip(*row, strict=True)) for row in zip(*columns, strict=True)]


def _compacted(rows: Sequence[int]) -> list[int]:
    """The rows, with the last ones moved into the gaps, so that few of a decoder's rows have to be copied."""
    kept = set(rows)
    spare = [row for row in rows if row >= len(rows)]
    return [place if place in kept else spare.pop() for place in range(len(rows))]


@decoding()
def beam_search(model: Generator, sources: Sequence[list[int]], settings: Decoding, steps: int) -> list[Hypothesis]:
    """The best hypothesis for each source, by log-probability over length to the power of `length_penalty`."""
    width, device = settings.beams, model.device
    decoder = model.decoder(sources, width, steps)
    active = searches = [_Search([[] for _ in range(width)]) for _ in sources]
    tokens = torch.full((len(sources), width), model.start_token, device=device)
    # All beams start alike, so only the first may grow.
    scores = torch.tensor([[0.0] + [-1e9] * (width - 1)] * len(sources), device=device)
    for length in range(1, steps + 1):
        log_probs = decoder.step(tokens)
        if settings.no_repeat_ngram:
            _ban_repeats(log_probs, active, settings.no_repeat_ngram)
        running = [
            search.advance(candidates, model.end_token, length**settings.length_penalty, length == steps)
            for search, candidates in zip(active, _best_candidates(scores, log_probs), strict=True)
        ]
        if not (rows := _compacted([row for row, beams in enumerate(running) if beams])):
            break
        scores, parents, tokens = (
            torch.tensor([[beam[column] for beam in running[row]] for row in rows], device=device)
            for column in range(3)
        )
        decoder.select(rows, parents)
        active = [active[row] for row in rows]
    return [search.finished[0] for search in searches]
