"""Removing what is no part of any description, and is in an output only because of how it was generated or saved."""

import ast
import html
import json
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from numnlg import limits
from numnlg.datasets import Split
from numnlg.outputs.echo import without_prompts
from numnlg.outputs.replies import text_in
from numnlg.text.reasoning import reasoning_spans

NOTHING = {"None", "nan", "NaN", "NA", "N/A", "#N/A", "<NA>", "null", "NULL", "undefined", "[]"}
_LITERAL = re.compile(r"""(?:```json\s*+)?((?:[\[{][\[{\s]*+|b)["'].*[\]}"'])(?:\s*+```)?""", re.DOTALL)


def _turn(roles: str) -> str:
    """How chat templates open a turn of one of these roles, with their special tokens."""
    return (
        r"(?:<\|(?:im_start|start|start_header_id|header_start|start_of_role)\|>|<start_of_turn>|<\|turn>)"
        rf"(?:{roles})\b|<[|｜](?:{roles})(?:_token)?[|｜]>"
    )


_USERS, _MODELS = "system|user|human", "assistant|model|chatbot"
# Decoding without special tokens leaves the name of a role on a line of its own.
_OPENS_WITH_PROMPT = re.compile(
    rf"(?:\s*+<[^<>\s]{{1,30}}>){{0,200}}?\s*+(?:{_turn(_USERS)}|\[INST\]|(?:{_USERS})(?:\n|: )"
    r"|### (?:instruction|human)|below is an instruction)",
    re.IGNORECASE,
)
_MODEL_TURN = re.compile(
    rf"{_turn(_MODELS)}|\[/INST\]|### (?:response|assistant):|(?-i:(?:assistant|(?<=\n)model)\n)|(?<=\s)assistant:",
    re.IGNORECASE,
)
_USER_TURN = re.compile(_turn(_USERS), re.IGNORECASE)
_SPECIAL_TOKEN = re.compile(
    rf"""{_turn(_MODELS)}|\A(?:assistant|model)\n|\[/INST\]|(?-i:(?:\A|(?<=</s>))[a-z]{{2}}_[A-Z]{{2}}\ )
    |</?(?:s|pad|eos|bos|sos|sep|answer|final|final_answer|response|output|(?:start|end)_of_turn|extra_id_\d{{1,3}}|seed:eos)>
    |<[|｜][\w▁]{{1,40}}[|｜]>|<turn\|>|\[(?:CLS|SEP|PAD|EOS|BOS|end\ of\ text|END\ FINAL\ RESPONSE)\]""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_SENTENCE = re.compile(r"""(?:[\w,] |.[("'“‘`])\|(?: [\w(]|[-.,;:)"'”’`].?)""")
_ESCAPED_TAG = re.compile(r"&(?:amp;){0,3}(?:lt|#0*60|#x0*3c);|\\u003c", re.IGNORECASE)
_JSON_ESCAPE = re.compile(r"\\u00(3c|3e|26)", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;?]{0,20}[mKhl]")
_JOINER = re.compile(r"(?<=\S)@@(?: |$)|(?<=\S) ##(?=\w)| ?￭ ?")
_HYPHEN = re.compile(r" @([-.,])@ ")
_WORD_START = re.compile("[▁Ġ]")


def _without_literal(text: str) -> str:
    """`['text']`, `{"description": "text"}` and `b'text'`, as a script writes what it should have unpacked."""
    if len(text) > 5 * limits.OUTPUT_LENGTH.most or not (literal := _LITERAL.fullmatch(text)):
        return text
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            value = parse(literal[1])
            inner = value.decode() if isinstance(value, bytes) else text_in(value)
            return inner if isinstance(inner, str) else text
    return text


def _unescaped(text: str) -> str:
    """A text whose `<think>` or `</s>` was escaped for HTML, as often as it was, or as Go writes JSON."""
    plain = text
    for _ in range(4):
        if _ESCAPED_TAG.search(plain):
            plain = html.unescape(_JSON_ESCAPE.sub(lambda code: chr(int(code[1], 16)), plain))
    return plain if plain != text and _without_special_tokens(_without_reasoning(plain)) != plain.strip() else text


def _without_earlier_turns(text: str) -> str:
    turns = list(_MODEL_TURN.finditer(text)) if _OPENS_WITH_PROMPT.match(text) else []
    # gpt-oss opens a second turn for its answer, and the reasoning before that is removed later.
    return text[turns[-1].end() :] if turns else text


def _without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return " ".join(filter(None, pieces))


def _without_reasoning(text: str) -> str:
    return _without(text, reasoning_spans(text))


def _is_spoken_of(token: re.Match[str]) -> bool:
    """Whether it stands inside a sentence, as in "the [CLS] vector": many tables are about language models."""
    before, after = token.string[max(0, token.start() - 2) : token.start()], token.string[token.end() : token.end() + 2]
    return bool(_IN_SENTENCE.fullmatch(f"{before}|{after}")) and not token[0].startswith(("<|", "<｜"))


def _without_special_tokens(text: str) -> str:
    # A model that is not stopped at the end of its turn goes on to write the user's next.
    if (turn := _USER_TURN.search(text)) and _SPECIAL_TOKEN.sub("", text[: turn.start()]).strip():
        text = text[: turn.start()]
    return _without(text, (token.span() for token in _SPECIAL_TOKEN.finditer(text) if not _is_spoken_of(token)))


def _with_subwords_joined(text: str) -> str:
    if len(_WORD_START.findall(text)) > max(1, text.count(" ") / 10):
        return _WORD_START.sub(" ", text.replace(" ", "")).replace("Ċ", "\n").replace("<0x0A>", "\n")
    if text.count("</w>") > 1:
        return text.replace(" ", "").replace("</w>", " ")
    return _HYPHEN.sub(r"\1", _JOINER.sub("", text))


def _without_placeholder(text: str) -> str:
    return "" if text in NOTHING else text


TEXT_STEPS: dict[str, Callable[[str], str]] = {
    "a terminal's colours": partial(_COLOUR.sub, ""),
    "the escaping of tags": _unescaped,
    "an echoed prompt": _without_earlier_turns,
    "a reasoning block": _without_reasoning,
    "special tokens": _without_special_tokens,
    "subword marks": _with_subwords_joined,
    "brackets and quotes around the text": _without_literal,
    "a word for no output, such as 'None'": _without_placeholder,
}


def unwrap(
    texts: Mapping[str, str], prompts: Mapping[str, str], split: Split
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The descriptions by id, and for each thing that was removed, the ids that had it."""
    removed: dict[str, dict[str, None]] = {}
    current = dict(texts)

    def advance(kind: str, changed: Mapping[str, str]) -> None:
        for id, text in changed.items():
            if text.strip() != current[id]:
                removed.setdefault(kind, {})[id] = None
                current[id] = text.strip()

    advance("brackets and quotes around the text", {id: _without_literal(text) for id, text in current.items()})
    advance("an echoed prompt", {id: _without_earlier_turns(text) for id, text in current.items()})
    advance("an echoed prompt", without_prompts(current, prompts, split))
    for kind, step in TEXT_STEPS.items():
        advance(kind, {id: step(text) for id, text in current.items()})
    return current, {kind: list(ids) for kind, ids in removed.items()}
