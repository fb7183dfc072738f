"""Backups: one DuckDB file with the whole store, and with the files beside it that cannot be made again."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from numnlg.errors import InputError, NumnlgError, option
from numnlg.files.atomic import replacing
from numnlg.store import schema
from numnlg.store.connection import connect, locked, log_path, store_path
from numnlg.store.damage import is_intact
from numnlg.store.schema import DamagedStoreError

if TYPE_CHECKING:
    import duckdb

# Jobs first: one that is closed meanwhile is then found by its receipt.
_KEPT = ("inbox/*.job.json", "inbox/*.json", "retrained/*.json", "datasets/*.json")
_KEPT_NAME = re.compile(r"(inbox|retrained|datasets)/\w[\w .()-]*\.json")


def _files_beside(store: Path) -> dict[str, bytes]:
    files = {}
    for path in (path for pattern in _KEPT for path in sorted(store.parent.glob(pattern))):
        if _KEPT_NAME.fullmatch(name := path.relative_to(store.parent).as_posix()):
            with suppress(FileNotFoundError):
                files[name] = path.read_bytes()
    return files


def _read_tables(connection: "duckdb.DuckDBPyConnection") -> dict[str, object]:
    """For each table, its number of rows and a hash of them."""
    tables = connection.execute("SELECT table_name FROM duckdb_tables() WHERE database_name = current_database()")
    quoted = {table: table.replace('"', '""') for (table,) in tables.fetchall()}
    return {
        table: connection.execute(f'SELECT count(*), sum(hash(each)) FROM "{name}" AS each').fetchall()
        for table, name in quoted.items()
    }


@contextmanager
def _copying(source: Path, copy: Path, shown_as: Path) -> Iterator["duckdb.DuckDBPyConnection"]:
    """Copy row by row, so that no damage is carried over unseen. The block may change the copy, then it is checked."""
    try:
        with connect(source) as connection:
            schema.migrate(connection, shown_as)
            [(name,)] = connection.execute("SELECT current_database()").fetchall()
            quoted = str(copy).replace("'", "''")
            connection.execute(f"""ATTACH '{quoted}' AS copy; COPY FROM DATABASE "{name}" TO copy; USE copy""")
            yield connection
            written = _read_tables(connection)
            connection.execute("CHECKPOINT copy")
    finally:
        log_path(copy).unlink(missing_ok=True)
    if is_intact(copy):
        with connect(copy) as connection:
            if _read_tables(connection) == written:
                return
    raise NumnlgError(f"A copy of {shown_as} did not read back as it was written. Check the disk of {copy.parent}.")


def backup(destination: Path) -> None:
    """Write the store, the inbox, retrained classifiers and own data sets to one new DuckDB file, and check it."""
    path = store_path()
    if destination.exists():
        raise InputError(f"{destination} exists, and a backup never overwrites anything. Name a new file.")
    if not path.exists():
        raise InputError(f"There is no store at {path}. Is NUMNLG_HOME set as it was when you submitted?")
    with locked(), replacing(destination.absolute()) as temporary, _copying(path, temporary, path) as copy:
        copy.execute("CREATE OR REPLACE TABLE backup_files (path VARCHAR, content BLOB)")
        if files := _files_beside(path):
            copy.execute("INSERT INTO backup_files SELECT unnest(?), unnest(?)", [[*files], [*files.values()]])


def _unpack(source: Path, store: Path) -> dict[str, bytes]:
    """Make a store of a backup, and return the other files that it held."""
    damaged = InputError(f"{source} is damaged, or is not a backup of numnlg. The store is unchanged.")
    # On a copy, since opening a file may migrate it.
    with TemporaryDirectory(".part", ".restoring.", store.parent) as folder:
        scratch = Path(shutil.copyfile(source, Path(folder, "backup.duckdb")))
        try:
            if not is_intact(scratch):
                raise damaged
            with _copying(scratch, store, source) as copy:
                copy.execute("CREATE TABLE IF NOT EXISTS backup_files (path VARCHAR, content BLOB)")
                files = dict(copy.execute("SELECT path, content FROM backup_files").fetchall())
                copy.execute("DROP TABLE backup_files")
        except DamagedStoreError as error:
            raise damaged from error
    if not all(map(_KEPT_NAME.fullmatch, files)):
        raise damaged
    return files


def _check_unused(path: Path) -> None:
    """An open connection would later write its log into whatever file then has the store's name."""
    with suppress(DamagedStoreError), connect(path) as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown")


def _put_back(files: Mapping[str, bytes], home: Path, aside: Path) -> None:
    """Files that came since the backup stay, so no accepted submission is lost. Those in the way go to `aside`."""
    # A job that waits again must not look finished.
    receipts = [name.replace(".job.", ".receipt.") for name in files if ".job." in name]
    for name in (*receipts, *files):
        if (path := home / name).exists() and path.read_bytes() != files.get(name):
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            path.replace(aside / name)
    for name, content in files.items():
        with replacing(home / name) as temporary:
            temporary.write_bytes(content)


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
        files = _unpack(source, temporary)
        aside = path.with_name(f"{path.stem}.before-{datetime.now(UTC):%Y%m%dT%H%M%S%f}{path.suffix}")
        if path.exists():
            _check_unused(path)
            shutil.copyfile(path, aside)
        _put_back(files, path.parent, aside.with_suffix(".files"))
        if log_path(path).exists():
            log_path(path).replace(log_path(aside))
    return aside if aside.exists() else None
