"""What a rater can answer. Everything that arrives from a browser or a script passes through here."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from numnlg.accuracy.findings import Category
from numnlg.errors import InputError
from numnlg.store.info import describe_problems
from numnlg.store.study_rows import Item, Question, StudyKind, StudyText
from numnlg.studies.words import characters_of, words_of_sentence, words_under

_Count = Annotated[int, Field(ge=0, le=999, strict=True)]
_Index = Annotated[int, Field(ge=0, strict=True)]
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Mark(_Model):
    """An error. `start` and `end` index the whole text, and are widened to whole words when it is saved."""

    start: _Index
    end: _Index
    category: Category
    correction: Annotated[str, Field(max_length=500)] = ""

    @field_validator("correction", mode="before")
    @classmethod
    def _one_line(cls, correction: Any) -> Any:
        return _UNPRINTABLE.sub(" ", correction).strip() if isinstance(correction, str) else correction


class Marks(_Model):
    """All the errors of one sentence. A finding that none of them touches is rejected."""

    marks: tuple[Mark, ...]


class Counts(_Model):
    descriptive_supported: _Count
    descriptive_contradicted: _Count
    inferred_supported: _Count
    inferred_contradicted: _Count
    relevance: Annotated[int, Field(ge=1, le=4, strict=True)]
    """From 1, irrelevant, to 4, highly relevant."""


class Choice(_Model):
    """The answer to an attention question."""

    option: _Index


class Preferences(_Model):
    """The better text of a pair on each criterion: `a` is the one shown first."""

    grammaticality: Literal["a", "b"]
    coherence: Literal["a", "b"]
    conciseness: Literal["a", "b"]


Answer = Marks | Counts | Choice | Preferences


def parse_answer(kind: StudyKind, item: Item, fields: Answer | Mapping[str, Any]) -> Answer:
    forms: dict[StudyKind, type[Answer]] = {"validation": Marks, "facts": Counts, "best-worst": Preferences}
    try:
        return (forms[kind] if item.texts else Choice).model_validate(fields)
    except ValidationError as error:
        raise InputError(describe_problems(error, "The answer's")) from error


def _on_whole_words(marks: Sequence[Mark], text: StudyText, sentence: int) -> Marks:
    allowed = words_of_sentence(text, sentence)
    fitted = []
    for mark in sorted(marks, key=lambda mark: mark.start):
        words = words_under(text, mark.start, mark.end)
        if mark.end <= mark.start or not words or words[0] not in allowed or words[-1] not in allowed:
            raise InputError(f"The mark from {mark.start} to {mark.end} is not on words of this sentence.")
        start, end = characters_of(text, words)
        fitted.append(mark.model_copy(update={"start": start, "end": end}))
    if any(later.start < earlier.end for earlier, later in pairwise(fitted)):
        raise InputError("Two marks share a word. Merge them, or drop one.")
    return Marks(marks=tuple(fitted))


def fit_answer(answer: Answer, item: Item, question: Question | None, texts: Mapping[int, StudyText]) -> Answer:
    """The answer as it is stored. One that cannot be about this item is refused."""
    if isinstance(answer, Marks) and item.sentence is not None:
        return _on_whole_words(answer.marks, texts[item.texts[0]], item.sentence)
    if isinstance(answer, Choice) and question and answer.option >= len(question.options):
        raise InputError(f"The question has no option {answer.option}. They count from 0.")
    return answer
