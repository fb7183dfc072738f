"""Studies' reports, and the part of each that stands on the board."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from numnlg.board.sheet import Sheet
from numnlg.datasets import SplitId
from numnlg.errors import InputError, option
from numnlg.store import open_store, studies
from numnlg.store.study_rows import Study
from numnlg.studies.ratings import Ratings, list_studies, load_ratings
from numnlg.studies.reports import best_worst, facts, validation
from numnlg.studies.reports.figures import Figures
from numnlg.studies.status import short_tables, state_of

_RESULTS = {"validation": validation.results, "facts": facts.results, "best-worst": best_worst.results}
_DETAILS = {"validation": validation.details, "facts": facts.details, "best-worst": best_worst.details}
_TITLES = {"validation": "Validation", "facts": "Fact counting", "best-worst": "Best-worst scaling"}


@dataclass(frozen=True)
class Report:
    study: Study
    title: str
    figures: Figures
    """As `numnlg study report --json` prints them."""
    sheets: list[Sheet]
    """The same figures as tables of text. Neither names a rater."""


def _row_titles(ratings: Ratings, *, removed: bool, only: Collection[str] | None = None) -> dict[str, str]:
    """Ratings stay with the version that was rated, and are never passed off as a later one's."""
    titles = {}
    for system in ratings.systems:
        version, standing = ratings.standings.get(system, (1, "current"))
        if (removed or standing != "removed") and (only is None or system in only):
            titles[system] = system if standing == "current" else f"{system} (version {version}, since {standing})"
    return titles


def _results(ratings: Ratings, rows: Mapping[str, str], intervals: bool) -> Report:
    study, state, short = ratings.study, state_of(ratings), short_tables(ratings)
    section = _RESULTS[study.kind](ratings, rows, intervals)
    for system, figures in section.figures["systems"].items():
        figures["version"], figures["standing"] = ratings.standings.get(system, (None, None))
    design = {
        **{key: getattr(study, key) for key in ("name", "kind", "dataset", "split", "seed", "pilot")},
        **{"state": state, "tables": len(ratings.tables), "raters_per_table": study.raters_per_table},
        "short_tables": short,
        **({"checker_version": study.checker} if study.checker else {}),
    }
    title = (
        f"{_TITLES[study.kind]} '{study.name}' on {study.dataset}/{study.split}: {state}, "
        f"{len(ratings.latest):,} of {len(ratings.items):,} answers{', a pilot' * study.pilot}"
        + f", with too few raters who count on {short} of {len(ratings.tables)} tables"
        * bool(short)
    )
    return Report(study, title, {**design, **section.figures}, section.sheets)


def study_report(name: str, *, intervals: bool = False, allowed_misses: int | None = None) -> Report:
    """Everything that a study has found so far. `allowed_misses` tries another bar than the one it was created with."""
    ratings = load_ratings(name)
    if allowed_misses is not None:
        if ratings.study.kind != "facts" or allowed_misses < 0:
            raise InputError(option("allowed_misses"), " takes 0 or more, and is for fact counting only.")
        ratings = replace(ratings, study=replace(ratings.study, allowed_misses=allowed_misses))
    report = _results(ratings, _row_titles(ratings, removed=True), intervals)
    details = _DETAILS[ratings.study.kind](ratings)
    return replace(report, figures=report.figures | details.figures, sheets=report.sheets + details.sheets)


def human_results(split: SplitId, *, only: Collection[str] | None = None, intervals: bool = False) -> list[Report]:
    """For the board: the systems' results in each study on a split that is no pilot and has a rated text.

    `only` are the labels of the systems to keep.
    """
    with open_store():
        loaded = [
            load_ratings(study.name)
            for study in list_studies()
            if (study.dataset, study.split) == (split.dataset, split.split) and not study.pilot
        ]
    reports = [_results(each, _row_titles(each, removed=False, only=only), intervals) for each in loaded if each.saved]
    return [report for report in reports if any(each["texts"] for each in report.figures["systems"].values())]


def results_stamp() -> str:
    """Quick to get, and different whenever a report can be: a key under which to keep reports."""
    with open_store() as store:
        return studies.stamp(store)
