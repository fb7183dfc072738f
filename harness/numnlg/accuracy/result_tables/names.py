"""An index from every name that a text may use to the lines of the table that it means."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from numnlg.accuracy.numbers import CARDINALS
from numnlg.accuracy.result_tables.headers import Label, read_label
from numnlg.accuracy.result_tables.layout import AXES, Layout, across
from numnlg.accuracy.result_tables.lexicon import TAGS, TERMS
from numnlg.accuracy.result_tables.lines import Line
from numnlg.accuracy.result_tables.tokens import Mention, Role
from numnlg.tables import Axis

_SHORTEST_MISSPELLING = 6
_TELLING_SHARE = 0.34


@dataclass
class _Entry:
    whole: set[int] = field(default_factory=set)
    partly: set[int] = field(default_factory=set)
    lacking: set[int] = field(default_factory=set)
    roles: set[Role] = field(default_factory=set)
    distinctive: bool = False
    telling: bool = False
    """Whether the key is distinctive, or at least a good share of a label."""


def _is_ordinary(key: str, label: Label) -> bool:
    return " " in label.text and key.isalpha() and (key in label.text or key.capitalize() in label.text)


def _has_metric(key: str, label: Label) -> bool:
    """Whether a part of a metric's label still names the metric."""
    names = ("".join(name) for name in (label.measure.names if label.measure else ()))
    named = (key in TERMS and TERMS[key].is_measure) or any(len(name) > 3 and key.endswith(name) for name in names)
    return named or any(map(str.isdigit, key))


class Names:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._entries: dict[str, dict[Axis, _Entry]] = defaultdict(lambda: defaultdict(_Entry))
        self._words: set[str] = set()
        self._spellings: dict[str, str] = {}
        self._mentions: dict[str, Mention] = {}
        for axis in AXES:
            common = [label for label in layout.shared[axis] if label.measure and axis != layout.system_axis]
            for index, line in enumerate(layout.lines[axis]):
                metric = layout.metric_labels[axis][index]
                for label in line.labels:
                    self._add(axis, index, label, self._role(axis, line, label))
                for label in [*common, *([metric] if metric and metric.measure else [])]:
                    self._add(axis, index, label, "metric")
        self._add_caption_measure()
        whole_words = {*self._entries, *TAGS}
        for index, line in enumerate(layout.lines[layout.system_axis]):
            for hump in (hump for label in line.labels for hump in label.humps if hump not in whole_words):
                entry = self._entries[hump][layout.system_axis]
                entry.partly.add(index)
                entry.telling = entry.distinctive = True
        self.starts = frozenset(key[:length] for key in self._entries for length in range(1, len(key) + 1))

    def _add_caption_measure(self) -> None:
        """`BLEU` in a text means the columns that have no metric of their own, if the caption says BLEU."""
        layout, axis = self.layout, across(self.layout.system_axis)
        if layout.caption.measure and not any(line.measure for line in layout.lines[layout.system_axis]):
            label = read_label(" ".join(layout.caption.measure.names[0]))
            for index, line in enumerate(layout.lines[axis]):
                if not line.measure:
                    self._add(axis, index, label, "metric")

    def _role(self, axis: Axis, line: Line, label: Label) -> Role:
        if line.measure and label.measure:
            return "metric"
        return "system" if axis == self.layout.system_axis and "".join(label.words) not in line.setting else "setting"

    def _add(self, axis: Axis, index: int, label: Label, role: Role) -> None:
        self._words.update(word for word in label.words if word.isalpha())
        for key in label.names | label.parts:
            entry = self._entries[key][axis]
            whole = key in label.names
            (entry.lacking if key in label.removed else entry.whole if whole else entry.partly).add(index)
            if role == "metric" and not whole and not _has_metric(key, label):
                # The other words of `News F1` name a setting, and those of `F1 ours` a system.
                entry.roles.add("system" if axis == self.layout.system_axis else "setting")
            else:
                entry.roles.add(role)
            distinctive = whole or role != "system" or not _is_ordinary(key, label)
            entry.distinctive |= distinctive
            entry.telling |= distinctive or len(key) >= _TELLING_SHARE * sum(map(len, label.words))

    @cached_property
    def numeric_labels(self) -> frozenset[str]:
        labels = (label for axis in AXES for line in self.layout.lines[axis] for label in line.labels)
        return frozenset(label.text.replace(" ", "") for label in labels if "".join(label.words).isdigit())

    @cached_property
    def initialisms(self) -> frozenset[str]:
        """The keys that headers write in capitals, other than the metrics, whose long names are known."""
        labels = {label for axis in AXES for line in self.layout.lines[axis] for label in line.labels}
        capitals = {word for label in labels for word in label.words if word.upper() in label.text}
        return frozenset(word for word in capitals if word in self and word not in TERMS)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def mention(self, key: str, *, removed: bool = False) -> Mention:
        """What the key means. `removed` says that the text has a word such as "without" before it."""
        found = self._entries[key]
        axis = max(found, key=lambda axis: (bool(found[axis].whole), axis == self.layout.system_axis))
        entry = found[axis]
        role: Role = "metric" if "metric" in entry.roles else "setting" if "setting" in entry.roles else "system"
        if removed and entry.lacking:
            return Mention(axis, frozenset(entry.lacking), frozenset(entry.lacking), role)
        if key not in self._mentions:
            wider = frozenset(entry.whole | entry.partly or entry.lacking)
            # A row such as "Gain over CRF" is no variant of CRF.
            wider = frozenset(i for i in wider if not self.layout.lines[axis][i].has("derived")) or wider
            # "F1" means every column that measures it, but "BiLSTM" only the system of that name.
            lines = wider if role == "metric" and key in TERMS else frozenset(entry.whole) or wider
            ablated = not (entry.whole or entry.partly)
            self._mentions[key] = Mention(
                axis,
                lines,
                wider,
                role,
                sure=entry.telling,
                partial=not (entry.whole or entry.lacking),
                ordinary=not entry.distinctive,
                ablated=ablated,
            )
        return self._mentions[key]

    @cached_property
    def _long_words(self) -> list[str]:
        return sorted(key for key in self._entries if key.isalpha() and len(key) >= _SHORTEST_MISSPELLING - 1)

    def _respell(self, word: str) -> str:
        singular = word.removesuffix("s")
        for form in (singular, word + "s"):
            if form in self._words and len(singular) > 2:
                return form
        if len(word) >= _SHORTEST_MISSPELLING:
            near = process.extract(word, self._long_words, scorer=OSA.distance, score_cutoff=1, limit=2)
            # Names that differ in their first or last letter, such as TransE and TransH, are different systems.
            if len(near) == 1 and (near[0][0][0], near[0][0][-1]) == (word[0], word[-1]):
                return near[0][0]
        cut = (word[:length] for length in range(min(len(word) - 3, 8), 2, -1))
        return next((start for start in cut if start in self._abbreviations), word)

    @cached_property
    def _abbreviations(self) -> set[str]:
        """Words of headers that could be the start of a longer one: `Conf.` and `disc`, but not `BERT`."""
        labels = {label for axis in AXES for line in self.layout.lines[axis] for label in line.labels}
        return {
            word
            for label in labels
            for word in label.words
            if f"{word}." in label.text.casefold() or (len(word) > 3 and word.upper() not in label.text)
            if word not in TAGS
        }

    def spelling(self, word: str) -> str:
        """The header's word for a word of the text that is its plural, near spelling, long form or number word."""
        if word in CARDINALS and word not in self._words:
            return str(CARDINALS[word])
        if word in self._words or word in self._entries or word in TAGS or word in TERMS or not word.isalpha():
            return word
        if word not in self._spellings:
            self._spellings[word] = self._respell(word)
        return self._spellings[word]
