"""Fact counting, reported as Table 4 of Suadaa et al. (2021)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from numnlg.studies.agreement import alpha
from numnlg.studies.answers import Choice, Counts
from numnlg.studies.majority import majority
from numnlg.studies.ratings import Rating, Ratings
from numnlg.studies.reports.figures import (
    BASE,
    Figures,
    Section,
    alpha_sheet,
    base_cells,
    ratio,
    score_cells,
    sheet,
    time_sheet,
    timing,
    with_intervals,
)

MEASURES = tuple(Counts.model_fields)
_COLUMNS = [f"{kind} {count}" for kind in ("Descr.", "Inferred") for count in ("#Supp", "#Cont", "%Cont")]


def counted(ratings: Ratings) -> dict[int, list[Rating[Counts]]]:
    """By text, the ratings that count: of raters who are not left out, and who answered the table's question."""
    left_out = ratings.left_out
    attended = {(each.item.rater, each.item.example_id) for each in ratings.of_form(Choice)}
    by_text = defaultdict(list)
    for rating in ratings.of_form(Counts):
        if rating.item.rater not in left_out and (rating.item.rater, rating.item.example_id) in attended:
            by_text[rating.item.texts[0]].append(rating)
    return dict(sorted(by_text.items()))


def votes_on(given: Sequence[Rating[Counts]], measure: str) -> list[int]:
    return [getattr(rating.answer, measure) for rating in given]


def _scores(rows: Sequence[tuple[str, Mapping[str, float]]]) -> Figures:
    estimates = {}
    for kind in ("descriptive", "inferred"):
        right, wrong = f"{kind}_supported", f"{kind}_contradicted"
        for key in (right, wrong):
            estimates[key] = ratio([(table, row[key], 1) for table, row in rows])
        estimates[f"{wrong}_share"] = ratio([(table, 100 * row[wrong], row[right] + row[wrong]) for table, row in rows])
    estimates["relevance"] = ratio([(table, row["relevance"], 1) for table, row in rows])
    return with_intervals(estimates)


def _system(texts: Sequence[Sequence[Rating[Counts]]]) -> Figures:
    every = [rating for given in texts for rating in given]
    # Where there is a majority it is the median, which also serves where there is none.
    settled = [(given[0].item.example_id, {key: median(votes_on(given, key)) for key in MEASURES}) for given in texts]
    ties = sum(majority(votes_on(given, key)) is None for given in texts for key in MEASURES)
    return {
        "texts": len(texts),
        "raters": len({rating.item.rater for rating in every}),
        "ratings": len(every),
        **_scores([(rating.item.example_id, rating.answer.model_dump()) for rating in every]),
        "majority": {**_scores(settled), "ties": ties, "questions": len(texts) * len(MEASURES)},
    }


def results(ratings: Ratings, systems: Mapping[str, str], intervals: bool) -> Section:
    by_text = counted(ratings)
    figures = {
        system: _system([given for id, given in by_text.items() if ratings.texts[id].system == system])
        for system in systems
    }
    began = len({saved.rater for saved in ratings.saved})
    allowed = ratings.study.allowed_misses
    fault = f"more than {allowed} attention question{'s' * (allowed > 1)}" if allowed else "an attention question"
    averaged = sheet(
        "Facts per text and relevance, averaged over all ratings",
        ["System", *_COLUMNS, "Relevance", *BASE],
        [[systems[key], *score_cells(each, intervals), *base_cells(each)] for key, each in figures.items()],
        "Supp: supported. Cont: contradicted. Relevance runs from 1 (irrelevant) to 4 (highly relevant).",
        f"Left out for failing {fault}: {len(ratings.left_out)} of {began} raters.",
    )
    settled = sheet(
        "The same, with each text's counts settled by majority",
        ["System", *_COLUMNS, "Relevance", "Ties"],
        [
            [systems[key], *score_cells(each["majority"], intervals), "{ties}/{questions}".format(**each["majority"])]
            for key, each in figures.items()
        ],
        "A tie is a count or a relevance on which no answer has a majority; the median stands in for it.",
    )
    return Section({"systems": figures, "raters_left_out": len(ratings.left_out)}, [averaged, settled])


def details(ratings: Ratings) -> Section:
    texts = counted(ratings).values()
    alphas = {
        f"alpha_{key}": alpha(
            [votes_on(given, key) for given in texts], "ordinal" if key == "relevance" else "interval"
        )
        for key in MEASURES
    }
    seconds = timing(rating.seconds for given in texts for rating in given)
    note = "Krippendorff's alpha: interval for the counts, ordinal for relevance."
    return Section(
        {"agreement": alphas, "seconds_per_text": seconds}, [alpha_sheet(alphas, note), time_sheet("text", seconds)]
    )
