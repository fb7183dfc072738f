"""Opening the store: for one short piece of work at a time, under a lock file.

Any open DuckDB connection, even a read-only one, keeps every other process from writing.
"""

import json
import os
import stat
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from numnlg.errors import NumnlgError
from numnlg.files.atomic import replacing
from numnlg.runtime import settings
from numnlg.store import schema

# DuckDB is imported on first use: a machine that only trains needs `store.info`, and may lack it.
if TYPE_CHECKING:
    import duckdb

_WAIT_SECONDS = 120
_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.2.0",
    "autoinstall_known_extensions": False,
    "threads": 1,
}


def store_path() -> Path:
    return settings.home() / "numnlg.duckdb"


def log_path(path: Path) -> Path:
    """DuckDB's write-ahead log for a file."""
    return path.with_name(f"{path.name}.wal")


def now() -> str:
    """The time in UTC, for a TIMESTAMP column."""
    return datetime.now(UTC).replace(tzinfo=None).isoformat()


class _Rehearsed(Exception):
    pass


class Store:
    """An open store. Only modules of `numnlg.store` pass it SQL, and values always go in as parameters."""

    def __init__(self, connection: "duckdb.DuckDBPyConnection") -> None:
        self._connection = connection
        self._in_transaction = False

    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql, parameters).fetchall()

    def insert(self, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """Add rows that all have the same columns. A JSON column takes the value itself, not its JSON text."""
        if not rows:
            return
        # As one JSON document, which is a hundred times faster than binding the values one by one.
        types = {name: type for name, type, *_ in self.query(f"DESCRIBE {table}") if name in rows[0]}
        self.query(
            f"INSERT INTO {table} BY NAME SELECT unnest(from_json_strict(?, '{json.dumps([types])}'), max_depth := 2)",
            json.dumps(rows, allow_nan=False),
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that the block writes is kept, or none of it. Blocks may nest."""
        if self._in_transaction:
            yield
            return
        self._connection.begin()
        self._in_transaction = True
        try:
            yield
        except BaseException:
            self._connection.rollback()
            raise
        else:
            self._connection.commit()
        finally:
            self._in_transaction = False

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """The block sees what it writes, and none of it is kept. Not for use inside a transaction."""
        with suppress(_Rehearsed), self.transaction():
            yield
            raise _Rehearsed


_open: ContextVar[Store | None] = ContextVar("store", default=None)


@contextmanager
def locked() -> Iterator[None]:
    """Keep every other thread and process of numnlg away from the store. Files made meanwhile are private."""
    path = store_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path.with_suffix(".lock")).acquire(timeout=_WAIT_SECONDS, poll_interval=0.01)
    except Timeout as error:
        raise NumnlgError(f"Another numnlg has held {path} for {_WAIT_SECONDS} s. Let it finish, or end it.") from error
    with held:
        # The store holds raters' keys. So do the log and the copies that DuckDB makes, and it takes no file mode.
        usual = os.umask(0o077)
        try:
            for file in (path, log_path(path)):
                with suppress(OSError):
                    if file.stat().st_mode & stat.S_IROTH:
                        file.chmod(0o600)
            yield
        finally:
            os.umask(usual)


def _explain(error: "duckdb.Error", path: Path) -> NumnlgError:
    import duckdb

    detail, kind = str(error).partition("\n")[0], NumnlgError
    if "lock on file" in detail or "used by another process" in detail or isinstance(error, duckdb.ConnectionException):
        cure = "Another program has it open: close that, and query a copy made by `numnlg backup` instead."
    elif any(cause in detail for cause in ("No space", "File too large", "quota", "Permission denied", "Read-only")):
        cure = "Free some space or mend the permissions, or set NUMNLG_HOME to another folder."
    else:
        kind = schema.DamagedStoreError
        cure = (
            "If it is damaged, `numnlg restore BACKUP --replace` brings back a backup; or move it away to start anew."
        )
    return kind(f"Cannot use the store {path} ({detail}). {cure}")


@contextmanager
def connect(path: Path) -> Iterator["duckdb.DuckDBPyConnection"]:
    """A connection whose file errors become messages. The caller holds the lock, or owns the file."""
    import duckdb

    try:
        with duckdb.connect(path, config=_CONFIG) as connection:
            yield connection
    except (duckdb.ProgrammingError, duckdb.IntegrityError):
        raise  # A fault in numnlg's SQL, and not in the file.
    except duckdb.Error as error:
        raise _explain(error, path) from error


def _create(path: Path) -> None:
    # Under another name, because a kill while DuckDB creates its file leaves one that never opens.
    with replacing(path) as temporary, connect(temporary) as connection:
        schema.initialise(connection)
        schema.migrate(connection, path)
        connection.execute("CHECKPOINT")
        if log_path(path).exists():  # The log of a store that was moved away must not be replayed into this one.
            log_path(path).replace(path.with_name(f"{path.name}.wal.orphan"))


@contextmanager
def open_store() -> Iterator[Store]:
    """The store, created or migrated if need be. Inside another `open_store` block it reuses that connection.

    Everyone else waits while the block runs, so scoring happens outside it.
    """
    if outer := _open.get():
        yield outer
        return
    path = store_path()
    with locked():
        if not path.exists():
            _create(path)
        with connect(path) as connection:
            schema.migrate(connection, path)
            store = Store(connection)
            token = _open.set(store)
            try:
                yield store
            finally:
                _open.reset(token)
