"""The pointer-generator's vocabulary, which each source extends with its own unknown words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from numnlg.text.tokens import tokenise

UNKNOWN, START, END = range(3)
_SPECIAL = ("<unk>", "<s>", "</s>")
_NO_SPACE = re.compile(r" (?=[,;:%)\]?!/'’-](?: |$)|\.(?: |$))|(?<=[(\[/'’-]) ")


class Words:
    def __init__(self, texts: Iterable[str], min_count: int) -> None:
        """The words that occur in at least `min_count` texts. Rarer ones can only be copied, which teaches copying."""
        counts = Counter(word for text in texts for word in set(tokenise(text)))
        self._words = [*_SPECIAL, *sorted(word for word, count in counts.items() if count >= min_count)]
        self._ids = {word: index for index, word in enumerate(self._words)}

    def __len__(self) -> int:
        return len(self._words)

    def _unknown_in(self, source: str) -> list[str]:
        return [word for word in dict.fromkeys(tokenise(source)) if word not in self._ids]

    def encode(self, text: str, source: str) -> list[int]:
        """Ids from `len(self)` on stand for the unknown words of the source, in its order."""
        extra = {word: index for index, word in enumerate(self._unknown_in(source), len(self))}
        return [self._ids.get(word, extra.get(word, UNKNOWN)) for word in tokenise(text)]

    def decode(self, tokens: Sequence[int], source: str) -> str:
        words = [*self._words, *self._unknown_in(source)]
        return _NO_SPACE.sub("", " ".join(words[token] for token in tokens if token >= len(_SPECIAL)))
