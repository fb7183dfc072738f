"""Validation: the errors that people settled on, and how the checker fares against them."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from numnlg.accuracy.findings import CATEGORIES
from numnlg.accuracy.span_scoring import ErrorSpan, Share, SpanScore, score_spans
from numnlg.errors import NumnlgError
from numnlg.store.study_rows import GAMES
from numnlg.studies.agreement import alpha, span_f1
from numnlg.studies.decisions import ACTIONS, decisions
from numnlg.studies.majority import checker_spans, error_spans, settle, settled_errors
from numnlg.studies.ratings import Ratings, Validation
from numnlg.studies.reports.figures import (
    BASE,
    Figures,
    Section,
    alpha_sheet,
    base_cells,
    number,
    ratio,
    score_cells,
    sheet,
    time_sheet,
    timing,
    with_intervals,
)
from numnlg.studies.reports.withholding import effect_of_pre_annotation
from numnlg.studies.words import words_under

_CATEGORY_TITLES = [category.replace("_", " ").capitalize() for category in CATEGORIES]

log = logging.getLogger(__name__)


def _system(texts: Sequence[Sequence[Validation]]) -> Figures:
    settled = [(given[0].text.example_id, settle(given)) for given in texts]
    errors = [(table, [each for each in found if not each.is_tie]) for table, found in settled]
    every = [error for _, found in errors for error in found]
    estimates = {
        "errors_per_text": ratio([(table, len(found), 1) for table, found in errors]),
        "error_free_share": ratio([(table, 100 * (not found), 1) for table, found in errors]),
    }
    return {
        "texts": len(texts),
        "raters": len({each.rater for given in texts for each in given}),
        "ratings": sum(map(len, texts)),
        **with_intervals(estimates),
        "errors": {category: sum(error.categories[0] == category for error in every) for category in CATEGORIES},
        "ties": sum(each.is_tie for _, found in settled for each in found),
        "category_ties": sum(len(error.categories) > 1 for error in every),
    }


def results(ratings: Ratings, systems: Mapping[str, str], intervals: bool) -> Section:
    figures = {
        system: _system([given for given in ratings.validations.values() if given[0].text.system == system])
        for system in systems
    }
    table = sheet(
        "Errors that most of a text's raters marked",
        ["System", "Errors a text", "Error-free %", *_CATEGORY_TITLES, "Ties", "Category ties", *BASE],
        [
            [
                systems[key],
                *score_cells(each, intervals),
                *each["errors"].values(),
                each["ties"],
                each["category_ties"],
                *base_cells(each),
            ]
            for key, each in figures.items()
        ],
        "A tie, marked by exactly half of the raters, is not counted as an error.",
        "A category tie is counted, under the first of its categories in this table.",
    )
    return Section({"systems": figures}, [table])


def _share(share: Share) -> str:
    return f"{number(share.value, 3)} ({share.count}/{share.total})"


def _score_row(title: str, score: SpanScore) -> list[str]:
    return [title, _share(score.precision), _share(score.recall)]


def _checker(ratings: Ratings) -> Section:
    texts = list(ratings.validations.values())
    errors = [span for given in texts for span in settled_errors(given)]
    every, rules, classifiers = (
        score_spans(errors, [span for given in texts for span in checker_spans(given[0].text.findings, given, source)])
        for source in (None, "rule", "classifier")
    )
    precision = every.overall.precision
    on_ties = sum(len(error_spans(given[0].text, given[0].text.findings)) for given in texts) - precision.total
    actions = Counter(
        decision.action
        for given in texts
        for each in given
        if each.pre_annotated
        for decision in decisions(each.text.findings, each.marks)
    )
    rows = [
        _score_row("All findings", every.overall),
        _score_row("Rules alone", rules.overall),
        _score_row("Classifiers alone", classifiers.overall),
        *map(_score_row, _CATEGORY_TITLES, every.categories.values()),
    ]
    figures: Figures = {
        "checker": {**every.to_json(), "rules": rules.overall.to_json(), "classifiers": classifiers.overall.to_json()},
        "findings_on_ties": on_ties,
        "decisions": {action: actions[action] for action in ACTIONS},
    }
    table = sheet(
        f"The checker ({ratings.study.checker}) against the validated errors",
        ["", "Precision", "Recall"],
        rows,
        f"Precision leaves out {on_ties} of {precision.total + on_ties} findings, on which the raters split evenly. "
        f"Counted as wrong, they would make it {_share(Share(precision.count, precision.total + on_ties))}."
        * bool(on_ties),
        "Where findings were shown, raters accepted {accepted}, changed {changed}, rejected {rejected} "
        "and added {added}.".format(**figures["decisions"]),
        "Raters who see a finding may lean towards it, which flatters the checker."
        * (ratings.study.withheld_share < 1),
    )
    return Section(figures, [table])


def _labels(validation: Validation) -> list[str]:
    labels = [""] * len(validation.text.words)
    for mark in validation.marks:
        for word in words_under(validation.text, mark.start, mark.end):
            labels[word] = mark.category
    return labels


def _agreement(ratings: Ratings) -> Section:
    texts = list(ratings.validations.values())
    labelled = [(given[0].text, list(map(_labels, given))) for given in texts]
    words = [unit for _, raters in labelled for unit in zip(*raters, strict=True)]
    sentences = [
        [any(labels[first:stop]) for labels in raters] for text, raters in labelled for first, stop in text.sentences
    ]
    figures = {
        "alpha_words": alpha(words, "nominal"),
        "alpha_sentences": alpha(sentences, "nominal"),
        "span_f1": span_f1(texts),
        "span_f1_with_category": span_f1(texts, same_category=True),
    }
    note = "Krippendorff's alpha, nominal: on each word's category or none, and on whether a sentence has an error."
    note += " Raters who start from the same findings agree more than they would alone." * (
        ratings.study.withheld_share < 1
    )
    return Section({"agreement": figures}, [alpha_sheet(figures, note)])


def _gold(ratings: Ratings) -> list[ErrorSpan] | None:
    """The task's own errors in the finished texts of a study on box scores."""
    if ratings.study.dataset != GAMES or not ratings.validations:
        return None
    from numnlg.accuracy.box_scores import load_gold

    ids = {ratings.texts[id].example_id: str(id) for id in ratings.validations}
    try:
        return [
            replace(span, text_id=ids[span.text_id]) for span in load_gold(ratings.study.split) if span.text_id in ids
        ]
    except NumnlgError as error:
        log.warning("The report has no figures against the task's gold. %s", error)
        return None


def _against_gold(ratings: Ratings, gold: Sequence[ErrorSpan]) -> Section:
    texts = ratings.validations.values()
    alone = score_spans(gold, [span for given in texts for span in error_spans(given[0].text, given[0].text.findings)])
    hybrid = score_spans(gold, [span for given in texts for span in settled_errors(given)])
    rows = [_score_row("The checker", alone.overall), _score_row("Validated", hybrid.overall)]
    return Section(
        {"gold": {"checker": alone.to_json(), "validated": hybrid.to_json()}},
        [sheet("Against the shared task's gold, on the finished texts", ["", "Precision", "Recall"], rows)],
    )


def details(ratings: Ratings) -> Section:
    seconds = timing(each.seconds for given in ratings.validations.values() for each in given)
    gold = _gold(ratings)
    sections = [
        _checker(ratings),
        *([_against_gold(ratings, gold)] if gold is not None else []),
        _agreement(ratings),
        Section({"seconds_per_text": seconds}, [time_sheet("text", seconds)]),
        *([effect_of_pre_annotation(ratings, gold)] if ratings.study.withheld_share else []),
    ]
    figures = {key: value for section in sections for key, value in section.figures.items()}
    return Section(figures, [each for section in sections for each in section.sheets])
