"""A study's answers as rows for CSV and JSON Lines, and as the shared task's submission file."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Any

from numnlg.errors import InputError, option
from numnlg.files.escaping import to_csv
from numnlg.store.study_rows import GAMES
from numnlg.studies.answers import Answer, Choice, Counts, Marks, Preferences
from numnlg.studies.decisions import decisions
from numnlg.studies.majority import majority, settle, settled_errors
from numnlg.studies.ratings import Rating, Ratings, load_ratings
from numnlg.studies.reports import best_worst, facts
from numnlg.studies.words import characters_of, findings_in, wording, words_of_sentence

FORMATS = ("csv", "jsonl", "submission")
ROWS = ("answers", "settled", "history")

_Row = dict[str, Any]
_FINDING = ("start", "end", "text", "category", "verdict", "source", "explanation")
_ANSWER_COLUMNS = {
    "validation": (
        *("system", "pre_annotated", "finished", "sentence", "sentence_text", "action"),
        *("start", "end", "text", "category", "correction", *(f"finding_{key}" for key in _FINDING)),
    ),
    "facts": ("system", *facts.MEASURES, "question", "chosen", "right", "left_out", "output"),
    "best-worst": ("system_a", "system_b", *best_worst.CRITERIA, "output_a", "output_b"),
}
_SETTLED_COLUMNS = {
    "validation": ("system", "start", "end", "text", "category", "correction", "votes", "tie", "tied_categories"),
    "facts": ("system", "measure", "value", "votes", "tie"),
    "best-worst": ("system_a", "system_b", "criterion", "winner", "votes_a", "votes_b", "tie"),
}

log = logging.getLogger(__name__)


def _decision_rows(ratings: Ratings, rating: Rating[Answer], answer: Marks) -> Iterator[_Row]:
    item = rating.item
    text, sentence = ratings.texts[item.texts[0]], item.sentence or 0
    shared = {
        "system": text.system,
        "pre_annotated": item.pre_annotated,
        "finished": any(each.rater == item.rater for each in ratings.validations.get(text.id, ())),
        "sentence": sentence + 1,
        "sentence_text": wording(text, words_of_sentence(text, sentence)),
    }
    made = decisions(findings_in(text, sentence) if item.pre_annotated else [], answer.marks)
    if not made:
        yield {**shared, "action": "no error"}
    for decision in made:
        row = {**shared, "action": decision.action}
        if mark := decision.mark:
            row |= {**mark.model_dump(), "text": text.text[mark.start : mark.end]}
        if decision.finding:
            row |= {f"finding_{key}": getattr(decision.finding, key) for key in _FINDING}
        yield row


def _answer_rows(ratings: Ratings, rating: Rating[Answer]) -> Iterator[_Row]:
    item, answer = rating.item, rating.answer
    texts = [ratings.texts[id] for id in item.texts]
    left_out = {"left_out": item.rater in ratings.left_out}
    if isinstance(answer, Marks):
        yield from _decision_rows(ratings, rating, answer)
    elif isinstance(answer, Counts):
        yield {"system": texts[0].system, "output": texts[0].text, **answer.model_dump(), **left_out}
    elif isinstance(answer, Choice) and (question := ratings.tables[item.example_id].question):
        right = ratings.is_right(item, answer)
        yield {"question": question.text, "chosen": question.options[answer.option], "right": right, **left_out}
    elif isinstance(answer, Preferences):
        a, b = texts
        yield {
            "system_a": a.system,
            "system_b": b.system,
            "output_a": a.text,
            "output_b": b.text,
            **answer.model_dump(),
        }


def _answers(ratings: Ratings, chosen: Sequence[Rating[Answer]]) -> Iterator[_Row]:
    for rating in chosen:
        item, saved = rating.item, rating.saved
        shared = {"id": item.example_id, "rater": item.rater, "item": item.position, "revision": saved.revision}
        shared |= {"seconds": rating.seconds, "saved_at": f"{saved.saved_at.isoformat(timespec='seconds')}Z"}
        yield from ({**shared, **row} for row in _answer_rows(ratings, rating))


def _settled_errors(ratings: Ratings) -> Iterator[_Row]:
    for given in ratings.validations.values():
        text, found = given[0].text, settle(given)
        shared = {"id": text.example_id, "system": text.system, "raters": len(given)}
        if not found:
            yield shared
        for each in found:
            start, end = characters_of(text, each.words)
            yield {
                **{**shared, "start": start, "end": end, "text": text.text[start:end], "category": each.categories[0]},
                **{"correction": each.correction, "votes": each.votes, "tie": each.is_tie},
                "tied_categories": " ".join(each.categories) if len(each.categories) > 1 else None,
            }


def _settled_counts(ratings: Ratings) -> Iterator[_Row]:
    for id, given in facts.counted(ratings).items():
        shared = {"id": ratings.texts[id].example_id, "system": ratings.texts[id].system, "raters": len(given)}
        for measure in facts.MEASURES:
            votes = facts.votes_on(given, measure)
            value = median(votes)
            tie = majority(votes) is None
            yield {**shared, "measure": measure, "value": value, "votes": sum(v == value for v in votes), "tie": tie}


def _settled_pairs(ratings: Ratings) -> Iterator[_Row]:
    for pair, given in best_worst.by_pair(ratings).items():
        a, b = (ratings.texts[id] for id in pair)
        shared = {"id": a.example_id, "system_a": a.system, "system_b": b.system, "raters": len(given)}
        for criterion in best_worst.CRITERIA:
            votes = best_worst.winners(given, criterion)
            winner = majority(votes)
            yield {
                **{**shared, "criterion": criterion, "votes_a": votes.count(a.id), "votes_b": votes.count(b.id)},
                **{"winner": None if winner is None else ratings.texts[winner].system, "tie": winner is None},
            }


def _submission(ratings: Ratings) -> str:
    from numnlg.accuracy.box_scores import format_spans, load_games
    from numnlg.studies.games import games_of

    study = ratings.study
    if study.dataset != GAMES:
        raise InputError(f"Only a study on {GAMES} has a submission file. Choose csv or jsonl.")
    finished = sorted(ratings.validations.values(), key=lambda given: given[0].text.example_id)
    games = games_of(study.split, [given[0].text for given in finished])
    if len(games) < (total := len(load_games(study.split))):
        log.warning(
            "%d of the split's %d texts are validated. `accuracy-task score` counts the others' errors as missed.",
            *(len(games), total),
        )
    spans = [
        replace(span, text_id=game.id)
        for game, given in zip(games, finished, strict=True)
        for span in settled_errors(given)
    ]
    return format_spans(spans, games)


def export_study(name: str, format: str = "csv", rows: str = "answers", *, rater: str | None = None) -> str:
    """`rows` are each item's latest `answers`, their whole `history`, or what the majority `settled` on.

    A `submission` holds the settled errors. With `rater`, only that rater's work is taken.
    """
    for given, flag, known in ((format, "format", FORMATS), (rows, "rows", ROWS)):
        if given not in known:
            raise InputError(option(flag), f" is '{given}'. Choose from: {', '.join(known)}.")
    ratings = load_ratings(name)
    if rater is not None:
        if rater not in (names := [each.name for each in ratings.raters]):
            raise InputError(f"'{name}' has no rater '{rater}'. Choose from: {', '.join(names)}.")
        ratings = replace(ratings, saved=[saved for saved in ratings.saved if saved.rater == rater])
    if format == "submission":
        return _submission(ratings)
    kind = ratings.study.kind
    if rows == "settled":
        columns = ("id", *_SETTLED_COLUMNS[kind], "raters")
        found = {"validation": _settled_errors, "facts": _settled_counts, "best-worst": _settled_pairs}[kind](ratings)
    else:
        columns = ("id", "rater", "item", "revision", "seconds", "saved_at", *_ANSWER_COLUMNS[kind])
        found = _answers(ratings, ratings.latest if rows == "answers" else ratings.history)
    table = [{"study": name, "pilot": ratings.study.pilot, **{key: row.get(key) for key in columns}} for row in found]
    if format == "csv":
        return to_csv([("study", "pilot", *columns), *(row.values() for row in table)])
    return "".join(json.dumps(row) + "\n" for row in table)
