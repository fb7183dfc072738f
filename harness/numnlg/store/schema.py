"""The schema's versions. Version N is what the scripts `migrations/001_*.sql` to `N_*.sql` make, in order.

A released script is never edited: a change to the schema is a new script.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from numnlg.errors import NumnlgError

if TYPE_CHECKING:
    import duckdb

_MIGRATIONS = Path(__file__).with_name("migrations")


class DamagedStoreError(NumnlgError):
    """A file is no usable store, and no other program, full disk or permission explains why."""


def migrate(connection: "duckdb.DuckDBPyConnection", path: Path) -> None:
    """Bring the store up to date. Each step happens whole or not at all."""
    scripts = sorted(_MIGRATIONS.glob("[0-9]*.sql"))
    version = version_of(connection, path)
    if version > len(scripts):
        raise NumnlgError(
            f"{path} was written by a newer numnlg (schema {version}; this one reads up to {len(scripts)}). "
            "Upgrade numnlg, or set NUMNLG_HOME to another folder. The file is unchanged."
        )
    for number, script in enumerate(scripts[version:], version + 1):
        connection.begin()
        connection.execute(script.read_text(encoding="utf-8"))
        connection.execute(f"UPDATE schema_version SET version = {number}")
        connection.commit()


def initialise(connection: "duckdb.DuckDBPyConnection") -> None:
    connection.execute("CREATE TABLE schema_version AS SELECT 0 AS version")


def version_of(connection: "duckdb.DuckDBPyConnection", path: Path) -> int:
    import duckdb

    try:
        [(version,)] = connection.execute("SELECT version FROM schema_version").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        raise DamagedStoreError(f"{path} is a DuckDB file, but not a numnlg store. Move it away.") from error
    return int(version)
