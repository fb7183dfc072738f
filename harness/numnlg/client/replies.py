"""What a server answered, and what that cost."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from numnlg.text.reasoning import reasoning_spans

_FINISHED = ("stop", "eos", "eos_token", "end_turn", None)
_TOKEN = re.compile(r"[A-Za-z]+|\d+|(?<=\d)\.(?=\d)|(?<= )\|(?= )")
"""Pieces that tokenisers keep apart, so that a text has at least about this many tokens."""
_SLACK = 0.9


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    """The parts of a chat completion that matter here. Reasoning in a field of its own is not among them."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None
    model: str | None = None


@dataclass(frozen=True)
class Reply:
    text: str
    """The answer, without reasoning."""
    cut: bool
    """Whether the server stopped the model, mostly at the limit of tokens."""
    prompt_cut: bool
    """Whether the server counted far fewer tokens than the prompt has, and so has dropped some of it."""
    prompt_tokens: int
    completion_tokens: int
    model: str
    """As the server names it."""
    cached: bool = False
    closes_reasoning: bool = False
    """Whether it ends a block of reasoning that it did not open."""


def read_reply(completion: Completion, prompt: str, *, cached: bool) -> Reply:
    choice, tokens = completion.choices[0], completion.usage or _Tokens()
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
    spans = reasoning_spans(text)
    # With its closing mark broken, only a block that the text opens is still found.
    unopened = bool(spans) and not reasoning_spans(text[: spans[0][1] - 1])
    for start, end in reversed(spans):
        text = text[:start] + text[end:]
    counted = tokens.prompt_tokens or 0
    return Reply(
        text.strip(),
        cut=choice.finish_reason not in _FINISHED,
        prompt_cut=0 < counted < _SLACK * len(_TOKEN.findall(prompt)),
        prompt_tokens=counted,
        completion_tokens=tokens.completion_tokens or 0,
        model=completion.model or "",
        cached=cached,
        closes_reasoning=unopened,
    )


def without_unfinished_reasoning(replies: Sequence[Reply]) -> list[Reply]:
    """Where the chat template opens the reasoning, a reply that was cut before closing it has no mark at all."""
    if not any(reply.closes_reasoning for reply in replies):
        return list(replies)
    return [replace(each, text="") if each.cut and not each.closes_reasoning else each for each in replies]


@dataclass(frozen=True)
class Usage:
    replies: int
    cached: int
    prompt_tokens: int
    completion_tokens: int
    outputs_cut: int
    inputs_cut: int

    @classmethod
    def of(cls, replies: Sequence[Reply]) -> "Usage":
        fields = ("cached", "prompt_tokens", "completion_tokens", "cut", "prompt_cut")
        return cls(len(replies), *(sum(getattr(reply, field) for reply in replies) for field in fields))
