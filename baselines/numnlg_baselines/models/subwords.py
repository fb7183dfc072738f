"""Subword tokenisation that gives back the text it was given."""

import re
import sys
from collections.abc import Sequence
from functools import cache

from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers

# Frequent in tables, and missing from T5's vocabulary or changed by its normaliser.
_SYMBOLS = "<{}~^`\\±≤≥≈×−→↑↓†‡§∗αβγδλµμρστχΔ²"
# A model that copies a reference often leaves out its semicolon.
_REFERENCE = re.compile(r"&#(\d{1,7});?")


def byte_tokenizer() -> Tokenizer:
    """One token a byte, after an end token with id 0."""
    pieces = ["</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({piece: index for index, piece in enumerate(pieces)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["</s>"])
    return tokenizer


def _character(reference: re.Match[str]) -> str:
    code = int(reference[1])
    return chr(code) if code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else reference[0]


class Subwords:
    """A checkpoint's tokeniser, with a token for each placeholder and for each common symbol that it lacks.

    Any other character that it lacks is spelt as `&#8658;`, and so is the start of a `</s>` in the text.
    Only runs of white space are not preserved.
    """

    def __init__(self, tokenizer: Tokenizer, placeholders: Sequence[str] = ()) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.normalizer = None
        special = [token.content for token in tokenizer.get_added_tokens_decoder().values() if token.special]
        self._reserved = re.compile("|".join(map(re.escape, ["&#", *special])))
        if isinstance(self._tokenizer.model, models.Unigram):
            # As shipped, it invents a space after every added token.
            self._tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
            self._tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
        self._known = cache(self._survives)
        missing = [symbol for symbol in _SYMBOLS if not self._survives(symbol)]
        self.first_added: int = self._tokenizer.get_vocab_size()
        added = [*missing, *(f" {placeholder}" for placeholder in placeholders)]
        self._tokenizer.add_tokens([AddedToken(token, normalized=False) for token in added])

    def __len__(self) -> int:
        return int(self._tokenizer.get_vocab_size())

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _survives(self, character: str) -> bool:
        return bool(self._tokenizer.decode(self._ids(character)) == character)

    def encode(self, text: str) -> list[int]:
        """The tokens of the text as it would stand after a space, so that the counts of pieces add up."""
        text = self._reserved.sub(lambda match: f"&#{ord(match[0][0])};{match[0][1:]}", text)
        spaced = "".join(f" {word}" for word in text.split())
        return self._ids("".join(each if each == " " or self._known(each) else f"&#{ord(each)};" for each in spaced))

    def decode(self, tokens: Sequence[int]) -> str:
        return " ".join(_REFERENCE.sub(_character, self._tokenizer.decode(list(tokens))).split())
