"""A whole study, read at one moment: the maintainer's side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Generic, TypeVar

from numnlg.errors import InputError
from numnlg.store import open_store, studies
from numnlg.store.study_rows import Item, Rater, SavedAnswer, Study, StudyTable, StudyText
from numnlg.studies.answers import Answer, Choice, Mark, Marks, parse_answer

A = TypeVar("A", bound=Answer, covariant=True)


@dataclass(frozen=True)
class Rating(Generic[A]):
    item: Item
    answer: A
    saved: SavedAnswer
    seconds: float | None
    """Over this revision and all before it."""


@dataclass(frozen=True)
class Validation:
    """One rater's errors in a text that they have finished."""

    text: StudyText
    rater: str
    pre_annotated: bool
    marks: tuple[Mark, ...]
    seconds: float | None


def total_seconds(parts: Iterable[float | None]) -> float | None:
    """None where a part was not timed, since the rest would understate the whole."""
    given = list(parts)
    return None if None in given else round(sum(filter(None, given)), 3)


@dataclass(frozen=True)
class Ratings:
    study: Study
    tables: Mapping[str, StudyTable]
    texts: Mapping[int, StudyText]
    raters: Sequence[Rater]
    items: Sequence[Item]
    saved: Sequence[SavedAnswer]
    standings: Mapping[str, tuple[int, str]]
    """By system, the version that was rated and what has become of it."""

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(text.system for text in self.texts.values()))

    @cached_property
    def history(self) -> list[Rating[Answer]]:
        """Every revision of every answer, in the order of the items."""
        revisions = defaultdict(list)
        for saved in self.saved:
            revisions[saved.rater, saved.position].append(saved)
        history = []
        for item in self.items:
            for saved in (all_saved := revisions[item.rater, item.position]):
                seconds = total_seconds(each.seconds for each in all_saved[: saved.revision])
                history.append(Rating(item, parse_answer(self.study.kind, item, saved.answer), saved, seconds))
        return history

    @cached_property
    def latest(self) -> list[Rating[Answer]]:
        return list({rating.item: rating for rating in self.history}.values())

    def of_form(self, form: type[A]) -> list[Rating[A]]:
        return [
            Rating(each.item, each.answer, each.saved, each.seconds)
            for each in self.latest
            if isinstance(each.answer, form)
        ]

    def is_right(self, item: Item, choice: Choice) -> bool:
        question = self.tables[item.example_id].question
        return question is not None and choice.option == question.right

    @cached_property
    def misses(self) -> dict[str, int]:
        """How many attention questions each rater has wrong."""
        wrong = [each.item.rater for each in self.of_form(Choice) if not self.is_right(each.item, each.answer)]
        return {rater.name: wrong.count(rater.name) for rater in self.raters}

    @property
    def left_out(self) -> list[str]:
        return [name for name, misses in self.misses.items() if misses > self.study.allowed_misses]

    @cached_property
    def validations(self) -> dict[int, list[Validation]]:
        """By text. A text that a rater has only begun is not there: its unread sentences would pass for correct."""
        begun = defaultdict(list)
        for rating in self.of_form(Marks):
            begun[rating.item.texts[0], rating.item.rater].append(rating)
        finished = defaultdict(list)
        for (id, rater), sentences in begun.items():
            if len(sentences) == len(self.texts[id].sentences):
                marks = tuple(mark for sentence in sentences for mark in sentence.answer.marks)
                seconds = total_seconds(sentence.seconds for sentence in sentences)
                finished[id].append(Validation(self.texts[id], rater, sentences[0].item.pre_annotated, marks, seconds))
        return dict(sorted(finished.items()))


def list_studies() -> list[Study]:
    """Every study in the store, oldest first."""
    with open_store() as store:
        return studies.all_studies(store)


def find_study(name: str) -> Study:
    known = {study.name: study for study in list_studies()}
    name = name.strip()
    if name not in known:
        close = get_close_matches(name, known, n=1)
        hint = f"Did you mean '{close[0]}'?" if close else "`numnlg study status` lists the studies."
        raise InputError(f"There is no study '{name}'. {hint}")
    return known[name]


def load_ratings(name: str) -> Ratings:
    with open_store() as store:
        study = find_study(name)
        return Ratings(
            study,
            studies.tables_of(store, study),
            studies.texts_of(store, study),
            studies.raters_of(store, study),
            studies.items_of(store, study),
            studies.answers_of(store, study),
            studies.standing_of_systems(store, study),
        )
