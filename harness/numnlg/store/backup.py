"""Copies of the whole store."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from numnlg.errors import InputError, NumnlgError, option
from numnlg.files.atomic import replacing
from numnlg.store import schema
from numnlg.store.connection import connect, locked, log_path, store_path


def _check(copy: Path, original: Path) -> None:
    """Read every value, which makes DuckDB test the checksum of every block."""
    with connect(copy) as connection:
        schema.migrate(connection, original)
        for (table,) in connection.execute("SELECT table_name FROM duckdb_tables()").fetchall():
            quoted = table.replace('"', '""')
            connection.execute(f'SELECT max(hash(COLUMNS(*))) FROM "{quoted}"').fetchall()
        connection.execute("CHECKPOINT")


def backup(destination: Path) -> None:
    """Write the store, people's ratings included, to one new DuckDB file."""
    path = store_path()
    if destination.exists():
        raise InputError(f"{destination} exists, and a backup never overwrites anything. Name a new file.")
    if not path.exists():
        raise InputError(f"There is no store at {path}. Is NUMNLG_HOME set as it was when you submitted?")
    with locked(), replacing(destination) as temporary:
        _check(path, path)
        shutil.copyfile(path, temporary)


def restore(source: Path, *, replace: bool = False) -> Path | None:
    """Make a backup the store. With `replace`, an existing store is set aside, and its new path is returned."""
    path = store_path()
    if not source.is_file():
        raise InputError(f"There is no file {source}. Name one that `numnlg backup` wrote.")
    with locked(), replacing(path) as temporary:
        if path.exists() and not replace:
            raise InputError(
                f"{path} exists. Use ", option("replace", True), " to set it aside and restore the backup in its place."
            )
        shutil.copyfile(source, temporary)
        try:
            _check(temporary, source)
        except NumnlgError as error:
            if error.__cause__ is None:
                raise
            raise InputError(f"{source} is damaged, or is not a backup of numnlg. The store is unchanged.") from error
        aside = path.with_name(f"{path.stem}.before-{datetime.now(UTC):%Y%m%dT%H%M%S%f}{path.suffix}")
        if path.exists():
            shutil.copyfile(path, aside)
        if log_path(path).exists():
            log_path(path).replace(log_path(aside))
    return aside if aside.exists() else None
