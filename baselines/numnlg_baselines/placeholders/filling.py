"""From a generated template to a description: ranking, with the paper's placeholder memory."""

import re

from numnlg.tables import Table
from numnlg.text.sentences import sentences
from numnlg_baselines.placeholders.content import PLACEHOLDERS, ContentSet, content_sets, field_of

_PLACEHOLDER = re.compile("|".join(PLACEHOLDERS))
_SPACE_AFTER_OPENER = re.compile(rf"(?:(?<=[(\[“‘])|(?<=\S/)|(?<=[ (][-+])) (?={_PLACEHOLDER.pattern})")
# For a table that has nothing of the kind. They state no fact.
_NEUTRAL = {"table": "the table", "header": "the model", "cat": "model", "metric": "score", "value": "its score"}


class _Filler:
    def __init__(self, table: Table) -> None:
        self._sets = content_sets(table)
        self._used: set[int] = set()
        self._start_sentence()

    def _start_sentence(self) -> None:
        self._memory: dict[str, str] = {}
        self._said: set[str] = set()
        self._last: ContentSet | None = None

    def sentence(self, template: str) -> list[str]:
        self._start_sentence()
        return [self._replace(placeholder) for placeholder in _PLACEHOLDER.findall(template)]

    def _replace(self, placeholder: str) -> str:
        text = self._memory.pop(placeholder, None) or self._choose(placeholder)
        self._said.add(text)
        return text

    def _candidates(self, placeholder: str) -> list[tuple[int, str]]:
        """Rows with this placeholder, or else with its targeted twin: a table may have no `other` and no `diff`."""
        field = field_of(placeholder)
        twin = "" if placeholder == "<value_diff>" else f"<{field}_target>"
        for name in (placeholder, twin):
            if found := [(index, each.texts[name]) for index, each in enumerate(self._sets) if name in each.texts]:
                return found
        return []

    def _choose(self, placeholder: str) -> str:
        field = field_of(placeholder)

        def rank(candidate: tuple[int, str]) -> tuple[bool, ...]:
            index, text = candidate
            content, last = self._sets[index], self._last
            # A new header is a rival of the last one; a new metric or value is more about the last one.
            other_header = last is not None and field != "header" and content.header != last.header
            other_comparison = last is not None and content.comparison != last.comparison
            return text in self._said, other_header, other_comparison, index in self._used

        if not (candidates := self._candidates(placeholder)):
            return _NEUTRAL[field]
        index, text = min(candidates, key=rank)
        # The name, the category and the metric list are the whole table's, and commit the sentence to no row.
        if field != "cat" and self._sets[index].comparison is not None:
            self._last = self._sets[index]
            self._used.add(index)
            self._memory |= {name: other for name, other in self._last.texts.items() if other != text}
        return text


def replacements(template: str, table: Table) -> list[str]:
    """The text for each placeholder of the template, in order.

    Choosing a content set puts the rest of it in the memory, which later placeholders of the sentence draw on first.
    The next sentence starts with an empty memory, from the next content set.
    """
    filler = _Filler(table)
    return [text for sentence in sentences(template) for text in filler.sentence(sentence)]


def fill(template: str, table: Table) -> str:
    """The template with every placeholder replaced."""
    texts = iter(replacements(template, table))
    return _PLACEHOLDER.sub(lambda _: next(texts), _SPACE_AFTER_OPENER.sub("", template))
