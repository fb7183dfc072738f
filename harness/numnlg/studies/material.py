"""What a study shows: a copy of the sampled tables and texts and, for validation, of the checker's findings."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numnlg.accuracy import check
from numnlg.accuracy.classifiers import SentenceClassifiers
from numnlg.accuracy.result_tables.suspects import classifiers_version
from numnlg.datasets import load_split
from numnlg.errors import InputError, option
from numnlg.runtime import progress
from numnlg.store.study_rows import Study, StudyTable, StudyText
from numnlg.studies import learned
from numnlg.studies.attention import attention_question
from numnlg.studies.design import sample_ids, seeded
from numnlg.studies.words import with_findings, with_sentences, word_spans
from numnlg.systems import find_system
from numnlg.systems.contents import outputs_to_score
from numnlg.text.sentences import sentence_spans

DEFAULT_TABLES = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Material:
    tables: list[StudyTable]
    texts: list[StudyText]
    checker: str | None = None


def _sample(study: Study, ids: Sequence[str], count: int | None) -> list[str]:
    if (count or DEFAULT_TABLES) > len(ids):
        log.warning("%s/%s has only %d tables, so the study takes them all.", study.dataset, study.split, len(ids))
    return sample_ids(ids, count or DEFAULT_TABLES, study.seed)


def _retrained(fields: Mapping[str, Any]) -> tuple[SentenceClassifiers, set[str]]:
    return SentenceClassifiers.from_json(fields["classifiers"]), set(fields["tables"])


def result_tables(study: Study, labels: Sequence[str], count: int | None) -> Material:
    split = load_split(study.dataset, study.split)
    systems = [find_system(label, split.id) for label in labels]
    if len({system.id for system in systems}) < len(systems):
        raise InputError(option("systems"), " names a system twice. Name each once.")
    for system in systems:
        if study.split in system.info.trained_on:
            log.warning("%s was trained on %s, so its texts here may flatter it.", system.label, study.split)
        if system.runs > 1:
            log.warning("%s has %d runs. Raters see the first.", system.label, system.runs)
    outputs = [outputs_to_score(system, split) for system in systems]
    stored = learned.load("result-tables", _retrained) if study.kind == "validation" else None
    (retrained, known), stamp = stored or ((None, set()), "")
    tables, texts = [], list[StudyText]()
    for id in progress.track(_sample(study, split.ids, count), "Preparing the texts"):
        table = split[id].table
        question = attention_question(table, seeded(study.seed, "question", id)) if study.kind == "facts" else None
        tables.append(StudyTable(id, table, question=question))
        # Classifiers that have learned a table's errors would make the checker look better than it is.
        classifiers = retrained if retrained and id not in known else True
        for system, written in zip(systems, outputs, strict=True):
            text = StudyText(len(texts), id, system.id, system.label, written[id])
            if study.kind == "validation":
                text = with_sentences(text, word_spans(text.text), sentence_spans(text.text))
                text = with_findings(text, check(table, text.text, classifiers=classifiers))
            texts.append(text)
    return Material(tables, texts, classifiers_version() + stamp if study.kind == "validation" else None)


def box_scores(study: Study, count: int | None) -> Material:
    from numnlg.accuracy.box_scores import load_games
    from numnlg.studies.games import pre_annotate

    known = {game.id: game for game in load_games(study.split)}
    games = [known[id] for id in _sample(study, list(known), count)]
    findings, checker = pre_annotate(games)
    tables = [StudyTable(game.id, game.box_score.table, game.box_score.date, game.links) for game in games]
    texts = [
        with_findings(
            with_sentences(StudyText(id, game.id, None, "shared task", game.text), game.tokens, game.sentences),
            findings[game.id],
        )
        for id, game in enumerate(games)
    ]
    return Material(tables, texts, checker)
