"""A rater's side of a study. The key of a link opens that rater's own items and answers, and names no system."""

import datetime
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from numnlg.accuracy.findings import Finding
from numnlg.errors import InputError
from numnlg.store import Store, open_store, studies
from numnlg.store.study_rows import Item, Span, Study, StudyKind
from numnlg.studies.answers import Answer, fit_answer, parse_answer
from numnlg.studies.presentation import alike
from numnlg.studies.words import findings_in
from numnlg.tables import Table

_MOST_SECONDS = 3600


class AnsweredElsewhere(InputError):
    """The item has a newer answer than the rater's screen showed."""


@dataclass(frozen=True)
class Progress:
    study: str
    kind: StudyKind
    dataset: str
    rater: str
    closed: bool
    parts: tuple[range, ...]
    """The positions of the items of each text (validation) or table (the other kinds)."""
    answered: frozenset[int]

    @property
    def total(self) -> int:
        return self.parts[-1].stop

    @property
    def next_open(self) -> int | None:
        """The first item without an answer; None when all is done."""
        return next((position for position in range(self.total) if position not in self.answered), None)


@dataclass(frozen=True)
class Screen:
    """All that a rater may know about one item."""

    progress: Progress
    position: int
    answer: Answer | None
    """The rater's own latest answer."""
    texts: tuple[str, ...]
    table: Table | None = None
    """None in best-worst scaling, which is about the wording alone."""
    date: datetime.date | None = None
    links: Mapping[str, str] = field(default_factory=dict)
    question: str | None = None
    options: tuple[str, ...] = ()
    sentences: tuple[tuple[Span, ...], ...] = ()
    """The character spans of the words of each sentence."""
    sentence: int | None = None
    findings: tuple[Finding, ...] = ()
    """The checker's, in this sentence."""
    pre_annotated: bool = False
    revision: int = 0
    """How often the rater has saved this item."""
    one_of_several: bool = False
    """Whether the study has other systems' texts about this table."""

    def as_shown(self, wording: str) -> str:
        """A text, or a part of one, as the rater should see it."""
        return alike(wording) if self.one_of_several else wording


def _holder(store: Store, key: str) -> tuple[Study, list[Item]]:
    holder = studies.holder_of(store, key) if key.isascii() else None
    if holder is None:
        raise InputError("This link opens no study. Check that it was copied whole, or ask for it again.")
    study, rater = holder
    return study, studies.items_of(store, study, rater)


def _item(items: list[Item], position: int) -> Item:
    if type(position) is not int or not 0 <= position < len(items):
        raise InputError(f"There is no item {position}. They run from 0 to {len(items) - 1}.")
    return items[position]


def _parts(study: Study, items: list[Item]) -> tuple[range, ...]:
    groups = groupby(items, lambda item: item.texts if study.kind == "validation" else item.example_id)
    return tuple(range(part[0].position, part[-1].position + 1) for part in (list(group) for _, group in groups))


def open_screen(key: str, position: int | None = None) -> Screen:
    """One item of the key's rater: by default the first without an answer, or the last when all have one."""
    with open_store() as store:
        study, items = _holder(store, key)
        rater = items[0].rater
        answers = {saved.position: saved for saved in studies.answers_of(store, study, rater)}
        closed = study.closed_at is not None
        progress = Progress(
            study.name, study.kind, study.dataset, rater, closed, _parts(study, items), frozenset(answers)
        )
        if position is None:
            position = len(items) - 1 if progress.next_open is None else progress.next_open
        item = _item(items, position)
        table = studies.tables_of(store, study, item.example_id)[item.example_id]
        known = studies.texts_of(store, study, item.example_id)
    texts = [known[id] for id in item.texts]
    screen = Screen(progress, position, None, tuple(text.text for text in texts), one_of_several=len(known) > 1)
    if saved := answers.get(position):
        screen = replace(screen, answer=parse_answer(study.kind, item, saved.answer), revision=saved.revision)
    if study.kind == "best-worst":
        return screen
    screen = replace(screen, table=table.table, date=table.date, links=table.links)
    if table.question and not texts:
        return replace(screen, question=table.question.text, options=table.question.options)
    if item.sentence is None:
        return screen
    return replace(
        screen,
        sentences=tuple(texts[0].words[first:stop] for first, stop in texts[0].sentences),
        sentence=item.sentence,
        findings=tuple(findings_in(texts[0], item.sentence)) if item.pre_annotated else (),
        pre_annotated=item.pre_annotated,
    )


def save_answer(
    key: str,
    position: int,
    answer: Answer | Mapping[str, Any],
    seconds: float | None = None,
    *,
    revision: int | None = None,
) -> None:
    """Store an answer, and how long it took. It is on disk when this returns, beside any that it corrects.

    With the `revision` of the screen that the rater saw, an answer that was saved since is not overruled unseen.
    """
    if seconds is not None:
        # A broken clock must not cost the answer.
        usable = isinstance(seconds, int | float) and math.isfinite(seconds) and seconds >= 0
        seconds = min(seconds, _MOST_SECONDS) if usable else None
    with open_store() as store:
        study, items = _holder(store, key)
        if study.closed_at:
            raise InputError("This study is closed, so the answer was not saved. Your earlier answers are kept.")
        item = _item(items, position)
        question = None if item.texts else studies.tables_of(store, study, item.example_id)[item.example_id].question
        texts = studies.texts_of(store, study, item.example_id)
        fitted = fit_answer(parse_answer(study.kind, item, answer), item, question, texts)
        earlier = [each for each in studies.answers_of(store, study, item.rater) if each.position == position]
        if revision is not None and earlier and revision != earlier[-1].revision:
            if parse_answer(study.kind, item, earlier[-1].answer) == fitted:
                return
            raise AnsweredElsewhere("You have answered this since, in another tab or window. That answer stands.")
        studies.add_answer(store, study, item, fitted.model_dump(mode="json"), seconds)
