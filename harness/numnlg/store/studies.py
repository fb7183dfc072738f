"""Human studies. Nothing here deletes or overwrites an answer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from numnlg.accuracy.findings import Finding
from numnlg.store.connection import Store, now
from numnlg.store.study_rows import Item, Question, Rater, SavedAnswer, Study, StudyTable, StudyText
from numnlg.tables import Table


def _columns(row: type) -> str:
    return ", ".join(field.name for field in fields(row))


def _table_row(each: StudyTable) -> dict[str, Any]:
    table = each.table
    kept = ("caption", "name", "row_headers", "column_headers", "metrics", "metrics_axis", "targets")
    contents = [[cell.text for cell in row] for row in table.rows]
    return {
        "example_id": each.example_id,
        "content": {**{name: getattr(table, name) for name in kept}, "contents": contents},
        "date": each.date and each.date.isoformat(),
        "links": dict(each.links),
        "question": each.question and asdict(each.question),
    }


def add_study(store: Store, study: Study, tables: Sequence[StudyTable], texts: Sequence[StudyText]) -> Study:
    """Store a study, and return it with its id."""
    [(id,)] = store.query("SELECT coalesce(max(id), 0) + 1 FROM studies")
    store.insert("studies", [{**asdict(study), "id": id, "created_at": study.created_at.isoformat()}])
    store.insert("study_tables", [{"study_id": id, **_table_row(table)} for table in tables])
    store.insert("study_texts", [{"study_id": id, **asdict(text)} for text in texts])
    return replace(study, id=id)


def add_raters(store: Store, study: Study, raters: Sequence[Rater], items: Sequence[Item]) -> None:
    store.insert("study_raters", [{"study_id": study.id, **asdict(rater)} for rater in raters])
    store.insert("study_items", [{"study_id": study.id, **asdict(item)} for item in items])


def set_closed(store: Store, study: Study, closed: bool) -> None:
    store.query("UPDATE studies SET closed_at = ? WHERE id = ?", now() if closed else None, study.id)


def all_studies(store: Store) -> list[Study]:
    return [Study(*row) for row in store.query(f"SELECT {_columns(Study)} FROM studies ORDER BY id")]


def raters_of(store: Store, study: Study) -> list[Rater]:
    return [
        Rater(*row)
        for row in store.query("SELECT name, key FROM study_raters WHERE study_id = ? ORDER BY rowid", study.id)
    ]


def holder_of(store: Store, key: str) -> tuple[Study, str] | None:
    """The study and the rater that a link's key stands for."""
    rows = store.query(
        "SELECT study_raters.name, studies.* FROM study_raters JOIN studies ON id = study_id WHERE key = ?", key
    )
    return (Study(*rows[0][1:]), rows[0][0]) if rows else None


def _select(store: Store, columns: str, table: str, study: Study, **equal: str | None) -> list[tuple[Any, ...]]:
    """A study's rows, in the order of their writing. A condition whose value is None is left out."""
    given = {"study_id": study.id, **{column: value for column, value in equal.items() if value is not None}}
    conditions = " AND ".join(f"{column} = ?" for column in given)
    return store.query(f"SELECT {columns} FROM {table} WHERE {conditions} ORDER BY rowid", *given.values())


def tables_of(store: Store, study: Study, example_id: str | None = None) -> dict[str, StudyTable]:
    tables = {}
    columns = "example_id, content, date, links, question"
    for id, content, date, links, question in _select(store, columns, "study_tables", study, example_id=example_id):
        asked = json.loads(question or "null")
        asked = asked and Question(asked["text"], tuple(asked["options"]), asked["right"])
        tables[id] = StudyTable(id, Table.build(**json.loads(content)), date, json.loads(links), asked)
    return tables


def example_ids_of(store: Store, study: Study) -> list[str]:
    return [id for (id,) in _select(store, "example_id", "study_tables", study)]


def texts_of(store: Store, study: Study, example_id: str | None = None) -> dict[int, StudyText]:
    rows = _select(store, _columns(StudyText), "study_texts", study, example_id=example_id)
    return {
        id: StudyText(
            id,
            example,
            system_id,
            system,
            text,
            tuple(map(tuple, words)),
            tuple(map(tuple, sentences)),
            tuple(map(Finding.from_json, json.loads(findings))),
        )
        for id, example, system_id, system, text, words, sentences, findings in rows
    }


def items_of(store: Store, study: Study, rater: str | None = None) -> list[Item]:
    rows = _select(store, _columns(Item), "study_items", study, rater=rater)
    return [Item(name, position, example, tuple(texts), *rest) for name, position, example, texts, *rest in rows]


def answers_of(store: Store, study: Study, rater: str | None = None) -> list[SavedAnswer]:
    """Every revision of every answer, oldest first."""
    rows = _select(store, _columns(SavedAnswer), "study_answers", study, rater=rater)
    return [
        SavedAnswer(name, position, revision, json.loads(answer), *rest)
        for name, position, revision, answer, *rest in rows
    ]


def add_answer(store: Store, study: Study, item: Item, answer: Mapping[str, Any], seconds: float | None) -> None:
    key = study.id, item.rater, item.position
    store.query(
        "INSERT INTO study_answers SELECT ?, ?, ?, count(*) + 1, ?, ?, ? FROM study_answers "
        "WHERE study_id = ? AND rater = ? AND position = ?",
        *(*key, json.dumps(answer), seconds, now(), *key),
    )


def studies_that_rated(store: Store, system_ids: Sequence[int]) -> list[str]:
    """The names of the studies in which someone has answered about a text of these systems."""
    rows = store.query(
        "SELECT DISTINCT studies.name FROM study_answers JOIN study_items USING (study_id, rater, position) "
        "JOIN study_texts USING (study_id, example_id) JOIN studies ON studies.id = study_id "
        "WHERE list_contains(texts, study_texts.id) AND system_id IN (SELECT unnest(?)) ORDER BY ALL",
        list(system_ids),
    )
    return [name for (name,) in rows]


def standing_of_systems(store: Store, study: Study) -> dict[str, tuple[int, str]]:
    """By label, the version that was rated, and whether that is `current`, `replaced` or `removed`."""
    rows = store.query(
        "SELECT DISTINCT system, version, CASE WHEN removed_at IS NOT NULL THEN 'removed' "
        "WHEN systems.id IN (SELECT id FROM current_systems) THEN 'current' ELSE 'replaced' END "
        "FROM study_texts JOIN systems ON systems.id = system_id WHERE study_id = ?",
        study.id,
    )
    return {label: (version, standing) for label, version, standing in rows}


def stamp(store: Store) -> str:
    """Changes whenever any study's report could, so it serves as the key of a cache."""
    return repr(
        store.query(
            "SELECT (SELECT [count(*)::VARCHAR, max(saved_at)::VARCHAR] FROM study_answers), "
            "(SELECT count(*) FROM study_raters), "
            "(SELECT list([created_at, closed_at] ORDER BY id) FROM studies), "
            "(SELECT [count(*), count(removed_at)] FROM systems)"
        )
    )
