"""A stretch of text and a table, as the arrays that the network takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from numnlg.accuracy.result_tables.headers import name_atoms, read_label
from numnlg.accuracy.result_tables.lexicon import PHRASE_STARTS, TAGS, TERMS
from numnlg.accuracy.result_tables.reader import figures, names
from numnlg.accuracy.result_tables.reader.figures import Figures
from numnlg.accuracy.result_tables.reader.names import Names, stem
from numnlg.accuracy.result_tables.reader.tokens import Sentence, Token, words_of
from numnlg.accuracy.result_tables.reader.traits import RELATIONS, ours, relations, traits
from numnlg.accuracy.result_tables.schema import AXES, Schema, across
from numnlg.tables import Axis

LONGEST = 256
"""Tokens in a window. With `MOST_LINES`, it keeps the time linear in the text and in the table."""
MOST_LINES = 40
CONTEXT = 80
LABEL_WORDS = 6
TAG_NAMES = sorted({tag for tags in TAGS.values() for tag in tags})
SHAPES = 20
FEATURES = SHAPES + 2 * len(names.CHANNELS) + 2 + len(TAG_NAMES)
CASE = slice(0, 2)
"""The features that a lower-cased text lacks."""
IN_RANGE = 18
"""The feature that says whether a number is near some cell."""

_TAG_INDEXES = {key: [TAG_NAMES.index(tag) for tag in tags] for key, tags in TAGS.items()}
_COPIED_RUN = 6


class Grid:
    """The lines that the network chooses among: rows, then columns. All of them, unless the table is very large."""

    def __init__(self, schema: Schema, kept: dict[Axis, list[int]], all_traits: dict[Axis, np.ndarray]) -> None:
        self.kept = kept
        self.height, size = len(kept["row"]), len(kept["row"]) + len(kept["column"])
        self.slices: dict[Axis, slice] = {"row": slice(0, self.height), "column": slice(self.height, size)}
        self.figures = Figures(schema.table, kept["row"], kept["column"])
        self.traits = np.concatenate([all_traits[axis][kept[axis]] for axis in AXES])
        self.relations = np.zeros((RELATIONS, size, size), np.float32)
        self.names: dict[Axis, Names] = {}
        self.label_words: list[list[str]] = []
        for axis, place in self.slices.items():
            lines = [schema.lines[axis][index] for index in kept[axis]]
            given = schema.table.metrics if schema.table.metrics_axis == axis else ()
            self.names[axis] = Names(lines, [read_label(given[i]) if i < len(given) else None for i in kept[axis]])
            self.relations[:, place, place] = relations(lines)
            self.label_words += [[w for label in line.labels for w in label.words][-LABEL_WORDS:] for line in lines]


@dataclass(frozen=True, eq=False)
class Window:
    tokens: tuple[Token, ...]
    first: int
    """The tokens before this one are context, whose claims belong to the window before."""
    grid: Grid
    features: np.ndarray
    sentences: np.ndarray
    names: np.ndarray
    figures: np.ndarray
    copied: np.ndarray
    """Whether each token is part of a phrase of the caption or of a header, and so no claim of the text's own."""


def _stretches(sentences: Sequence[Sentence]) -> Iterator[tuple[list[tuple[Sentence, Token]], int]]:
    """Whole sentences where they fit, each stretch with the end of the one before as its context."""
    stretch: list[tuple[Sentence, Token]] = []
    first = 0
    for sentence in sentences:
        for start in range(0, len(sentence.tokens), LONGEST - CONTEXT):
            piece = sentence.tokens[start : start + LONGEST - CONTEXT]
            if len(stretch) + len(piece) > LONGEST:
                yield stretch, first
                stretch, first = stretch[-CONTEXT:], CONTEXT
            stretch = [*stretch, *((sentence, token) for token in piece)]
    if stretch:
        yield stretch, first


def _tags(words: Sequence[str]) -> np.ndarray:
    found = np.zeros((len(words), len(TAG_NAMES)), np.float32)
    for start in range(len(words)):
        key = ""
        for end in range(start, min(len(words), start + 7)):
            if end > start and words[end] in "-'/.":
                continue
            key += words[end]
            if key not in PHRASE_STARTS:
                break
            if key in _TAG_INDEXES:
                found[start : end + 1, _TAG_INDEXES[key]] = 1
    return found


class Windows:
    """Cuts texts about one table into windows."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._traits = {axis: traits(schema, axis) for axis in AXES}
        self._grid: Grid | None = None
        caption = words_of(schema.table.caption)
        self._run = max(2, min(_COPIED_RUN, len(caption) - 2))
        self._runs = {tuple(caption[i : i + self._run]) for i in range(len(caption) - self._run + 1)}
        self._in_caption = {stem(word) for word in caption}
        self._in_shared = {stem(word) for axis in AXES for label in schema.shared[axis] for word in label.words}
        self._in_shared |= {stem(word) for metric in schema.table.metrics for word in name_atoms(metric)}
        self._in_cells = {
            stem(word) for cell in schema.table.cells() if cell.number is None for word in name_atoms(cell.text)
        }

    def _kept(self, axis: Axis, words: set[str]) -> list[int]:
        lines = self._schema.lines[axis]
        if len(lines) <= MOST_LINES:
            return list(range(len(lines)))
        own = ours(self._schema, axis)
        shares = [len(line.words & words) / max(1, len(line.words)) + (i in own) for i, line in enumerate(lines)]
        return sorted(sorted(range(len(lines)), key=lambda i: (-shares[i], min(i, len(lines) - i)))[:MOST_LINES])

    def _grid_for(self, tokens: Sequence[Token]) -> Grid:
        kept = {axis: self._kept(axis, {token.word for token in tokens}) for axis in AXES}
        grid = self._grid
        if grid is None or grid.kept != kept:
            grid = self._grid = Grid(self._schema, kept, self._traits)
        return grid

    def _from_caption(self, tokens: Sequence[Token]) -> np.ndarray:
        places = [i for i, token in enumerate(tokens) if not token.is_mark]
        words = [tokens[i].word for i in places]
        copied = np.zeros(len(tokens), bool)
        for i in range(len(words) - self._run + 1):
            if tuple(words[i : i + self._run]) in self._runs:
                copied[places[i] : places[i + self._run - 1] + 1] = True
        return copied

    def _shape(self, token: Token, sentence: Sentence, opens_line: bool, grid: Grid) -> list[float]:
        number, root = token.number, stem(token.word)
        opens = token is sentence.tokens[0]
        return [
            token.written[0].isupper() and not opens,
            token.written[1:] != token.written[1:].lower(),
            token.glued,
            opens,
            opens and opens_line,
            sentence.passage.is_bullet,
            root in self._in_caption,
            root in self._in_shared,
            root in self._in_cells,
            token.word in TERMS and TERMS[token.word].is_measure,
            *(
                (
                    1,
                    number.decimals > 0,
                    number.decimals > 1,
                    number.signed,
                    number.times,
                    number.scale > 1,
                    not number.decimals and 1950 < number.value < 2040,
                    sum(abs(number.value) > bound for bound in (1, 10, 100)) / 2,
                    grid.figures.is_in_range(number),
                    number.form == "ordinal",
                )
                if number
                else (0,) * 10
            ),
        ]

    def _window(self, stretch: Sequence[tuple[Sentence, Token]], first: int) -> Window:
        tokens = tuple(token for _, token in stretch)
        grid = self._grid_for(tokens)
        before = [None, *(sentence for sentence, _ in stretch)]
        sentences = np.cumsum([sentence is not last for (sentence, _), last in zip(stretch, before, strict=False)]) - 1
        named = np.concatenate([grid.names[axis].evidence(tokens, sentences) for axis in AXES], 1)
        equal = np.zeros((*named.shape[:2], len(figures.CHANNELS)), np.float32)
        for place, token in enumerate(tokens):
            if token.number and token.number.form != "ordinal":
                equal[place] = grid.figures.evidence(token.number)
        shapes = [
            self._shape(token, sentence, not last or last.passage.line != sentence.passage.line, grid)
            for (sentence, token), last in zip(stretch, before, strict=False)
        ]
        axis = self._schema.system_axis
        summaries = [named[:, grid.slices[each]].max(1) for each in (axis, across(axis))]
        from_caption = self._from_caption(tokens)
        whole = named[..., names.LONGEST] > 0
        continued = (whole[1:] & whole[:-1]).any(1)
        in_long_name = np.append(continued, False) | np.insert(continued, 0, False)
        parts = (shapes, *summaries, np.stack([from_caption, in_long_name], 1), _tags([t.word for t in tokens]))
        features = np.concatenate(parts, 1, dtype=np.float32)
        return Window(tokens, first, grid, features, sentences, named, equal, from_caption)

    def of(self, sentences: Sequence[Sentence]) -> Iterator[Window]:
        if all(self._schema.lines[axis] for axis in AXES):
            yield from (self._window(stretch, first) for stretch, first in _stretches(sentences))
