"""Retraining the classifiers with validated findings, measured on tables that they did not learn from."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Protocol

from numnlg.accuracy import check
from numnlg.accuracy.classifiers import LEARNED_CATEGORIES, LabelledSentence, SentenceClassifiers
from numnlg.accuracy.findings import Finding
from numnlg.accuracy.result_tables.suspects import train_classifiers
from numnlg.accuracy.span_scoring import Share, score_spans
from numnlg.board.sheet import Sheet
from numnlg.errors import InputError, Message, option
from numnlg.runtime import progress
from numnlg.store.study_rows import GAMES, Study, StudyText
from numnlg.studies import games, learned
from numnlg.studies.design import seeded
from numnlg.studies.majority import checker_spans, settle, settled_errors
from numnlg.studies.ratings import Validation, find_study, list_studies, load_ratings
from numnlg.studies.reports.figures import number, sheet
from numnlg.studies.words import with_findings, wording
from numnlg.tables import Table

_FOLDS = 5
_TITLES = {"checker": "Whole checker, errors", "classifiers": "Classifiers alone, errors", "gate": "Gate, sentences"}


@dataclass(frozen=True)
class _Validated:
    study: Study
    table: Table
    given: Sequence[Validation]

    @property
    def text(self) -> StudyText:
        return self.given[0].text

    @cached_property
    def sentences(self) -> list[LabelledSentence]:
        """Those on which the raters do not tie."""
        settled = settle(self.given)
        labelled = []
        for words in (range(*sentence) for sentence in self.text.sentences):
            inside = [each for each in settled if each.words.start in words]
            if words and not any(each.is_tie for each in inside):
                categories = frozenset(each.categories[0] for each in inside)
                labelled.append(LabelledSentence(wording(self.text, words), categories))
        return labelled


@dataclass(frozen=True)
class _Model:
    check: Callable[[_Validated], list[Finding]]
    gate: SentenceClassifiers | None = None


class _Domain(Protocol):
    def train(self, held_out: Collection[str], extra: Sequence[_Validated]) -> _Model: ...

    def keep(self, extra: Sequence[_Validated]) -> Any: ...


class _ResultTables:
    def __init__(self) -> None:
        self._shipped = cache(train_classifiers)

    def _classifiers(self, extra: Sequence[_Validated]) -> SentenceClassifiers:
        sentences = [sentence for each in extra for sentence in each.sentences]
        return train_classifiers(sentences) if sentences else self._shipped()

    def train(self, held_out: Collection[str], extra: Sequence[_Validated]) -> _Model:
        trained = self._classifiers(extra)
        return _Model(lambda each: check(each.table, each.text.text, classifiers=trained), trained)

    def keep(self, extra: Sequence[_Validated]) -> Any:
        tables = sorted({each.text.example_id for each in extra})
        return {"classifiers": self._classifiers(extra).to_json(), "tables": tables}


class _BoxScores:
    def __init__(self, texts: Sequence[_Validated]) -> None:
        self._games = {}
        for split in {each.study.split for each in texts}:
            own = [each for each in texts if each.study.split == split]
            for each, game in zip(own, games.games_of(split, [each.text for each in own]), strict=True):
                errors = tuple(replace(span, text_id=game.id) for span in settled_errors(each.given))
                self._games[game.id] = games.ValidatedGame(game, split, errors)

    def train(self, held_out: Collection[str], extra: Sequence[_Validated]) -> _Model:
        checker = games.train_without(held_out, [self._games[each.text.example_id] for each in extra])
        return _Model(lambda each: checker.predict(self._games[each.text.example_id].game))

    def keep(self, extra: Sequence[_Validated]) -> Any:
        return games.to_json([self._games[each.text.example_id] for each in extra])


def _counts(model: _Model, each: _Validated) -> Iterator[tuple[str, tuple[int, int, int]]]:
    """For each measure: how many were right, how many were flagged, and how many there were to find."""
    findings = with_findings(each.text, model.check(each)).findings
    for name, source in (("checker", None), ("classifiers", "classifier")):
        score = score_spans(settled_errors(each.given), checker_spans(findings, each.given, source)).overall
        yield name, (score.recall.count, score.precision.total, score.recall.total)
    if model.gate is None:
        return
    for sentence in each.sentences:
        flagged = model.gate.error_probability(sentence.text) > 0.5
        wrong = not sentence.categories.isdisjoint(LEARNED_CATEGORIES)
        yield "gate", (flagged and wrong, flagged, wrong)


_Figures = dict[str, dict[str, float | None]]


def _figures(counts: Sequence[tuple[int, int, int]]) -> dict[str, float | None]:
    right, flagged, wanted = map(sum, zip(*counts, strict=True))
    shares = {"precision": (right, flagged), "recall": (right, wanted), "f1": (2 * right, flagged + wanted)}
    return {name: Share(*share).value for name, share in shares.items()}


def _cross_validate(domain: _Domain, texts: Sequence[_Validated], folds: Sequence[list[str]]) -> list[_Figures]:
    """The figures before and after. A table's texts are held out together, since they share their words."""
    counts: list[dict[str, list[tuple[int, int, int]]]] = [defaultdict(list), defaultdict(list)]
    for held_out in progress.track(folds, "Retraining"):
        others = [each for each in texts if each.text.example_id not in held_out]
        for found, extra in zip(counts, ([], others), strict=True):
            model = domain.train(held_out, extra)
            for each in (each for each in texts if each.text.example_id in held_out):
                for name, count in _counts(model, each):
                    found[name].append(count)
    return [{name: _figures(each) for name, each in found.items()} for found in counts]


@dataclass(frozen=True)
class Retraining:
    domain: learned.Domain
    studies: list[str]
    texts: int
    folds: int
    before: _Figures
    """Of the classifiers as they ship."""
    after: _Figures
    in_use: bool
    outcome: str

    def sheet(self) -> Sheet:
        columns = [(key, side) for key in ("precision", "recall", "f1") for side in ("before", "after")]
        return sheet(
            f"Retraining for {self.domain.replace('-', ' ')} with {self.texts} texts of {', '.join(self.studies)}",
            ["Held out", *(f"{key.capitalize()} {side}" for key, side in columns)],
            [
                [_TITLES[name], *(number(getattr(self, side)[name][key], 3) for key, side in columns)]
                for name in self.after
            ],
            f"Against the validated errors, in {self.folds} folds by table. Before: the classifiers as they ship.",
            self.outcome,
        )


def _retrain(name: learned.Domain, texts: Sequence[_Validated], dry_run: bool, force: bool) -> Retraining:
    tables = sorted({each.text.example_id for each in texts})
    if len(tables) < 2:
        raise InputError(f"Held-out figures need finished texts of two tables, but {name} has one. Validate more.")
    seeded(0, "folds").shuffle(tables)
    folds = [tables[fold::_FOLDS] for fold in range(min(_FOLDS, len(tables)))]
    domain: _Domain = _BoxScores(texts) if name == "box-scores" else _ResultTables()
    before, after = _cross_validate(domain, texts, folds)
    doubts = []
    if (after["checker"]["f1"] or 0) < (before["checker"]["f1"] or 0):
        doubts.append("the whole checker's F1 fell")
    if any(each.study.split == "test" for each in texts):
        doubts.append("they learned from a test split")
    if any(each.study.pilot for each in texts):
        doubts.append("they learned from a pilot")
    if in_use := not dry_run and (force or not doubts):
        learned.save(name, domain.keep(texts))
        outcome: str = "The new classifiers pre-annotate the studies that are created from now on."
    elif dry_run:
        outcome = "This was a dry run, so nothing has changed."
    else:
        outcome = Message(
            f"The new classifiers are not put to use, because {' and '.join(doubts)}. ",
            option("force", True),
            " overrides that.",
        )
    studies = list(dict.fromkeys(each.study.name for each in texts))
    return Retraining(name, studies, len(texts), len(folds), before, after, in_use, outcome)


def retrain(names: Sequence[str] = (), *, dry_run: bool = False, force: bool = False) -> list[Retraining]:
    """One result for each domain that the studies cover; by default, all validation studies that are no pilots."""
    chosen = [find_study(name) for name in names]
    if other := next((study for study in chosen if study.kind != "validation"), None):
        raise InputError(f"'{other.name}' is a {other.kind} study, which marks no errors. Name validation studies.")
    texts: dict[learned.Domain, dict[tuple[str, str], _Validated]] = defaultdict(dict)
    for study in chosen or [each for each in list_studies() if each.kind == "validation" and not each.pilot]:
        ratings = load_ratings(study.name)
        for given in ratings.validations.values():
            known = texts["box-scores" if study.dataset == GAMES else "result-tables"]
            key = given[0].text.example_id, given[0].text.text
            # A text that was validated twice counts once, where it had the most raters.
            if key not in known or len(known[key].given) <= len(given):
                known[key] = _Validated(study, ratings.tables[key[0]].table, given)
    if not texts:
        raise InputError("Nobody has finished a text of a validation study yet. `numnlg study status` shows progress.")
    return [_retrain(domain, list(known.values()), dry_run, force) for domain, known in texts.items()]
