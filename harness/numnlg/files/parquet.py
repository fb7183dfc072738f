"""The rows of a Parquet file, read by DuckDB within the limits."""

import tempfile
from pathlib import Path
from typing import Any

from numnlg import limits
from numnlg.errors import InputError

_CONFIG: dict[str, Any] = {
    "threads": 1,
    "memory_limit": "200MB",
    "temp_directory": "",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_SIZES = "SELECT sum(total_uncompressed_size), sum(num_values), count(DISTINCT column_id) FROM parquet_metadata($1)"
_ROWS = "FROM (SELECT to_json(stored) AS json FROM read_parquet($1, hive_partitioning = false) AS stored)"


def is_parquet(content: bytes) -> bool:
    return content.startswith(b"PAR1\x15") or (content.startswith(b"PAR1") and content.endswith(b"PAR1"))


def parquet_as_json_lines(content: bytes, name: str) -> str:
    """One JSON object for each row, so that nested columns are read as nested records are."""
    import duckdb

    limits.FILE_SIZE.check(len(content), name)
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config=_CONFIG) as connection:
        path = Path(folder) / "rows.parquet"
        path.write_bytes(content)

        def fetch(query: str) -> list[Any]:
            return connection.execute(query, [str(path)]).fetchall()

        try:
            [(size, values, columns)] = fetch(_SIZES)
            limits.UNPACKED_SIZE.check(size or 0, name)
            limits.COLUMNS.check(columns, name)
            limits.FILE_LINES.check(fetch("SELECT num_rows FROM parquet_file_metadata($1)")[0][0], name)
            limits.JSON_VALUES.check(values or 0, name)
            # A repeated text is stored once, so a small file can stand for a huge table.
            limits.UNPACKED_SIZE.check(fetch(f"SELECT sum(strlen(json)) {_ROWS}")[0][0] or 0, name)
            return "".join(f"{row}\n" for (row,) in fetch(f"SELECT json {_ROWS}"))
        except (duckdb.OutOfMemoryException, MemoryError) as error:
            raise InputError(limits.UNPACKED_SIZE.refusal(name)) from error
        except (duckdb.Error, UnicodeError) as error:
            raise InputError(f"{name} is a damaged Parquet file. Write it again, or save it as JSON Lines.") from error
