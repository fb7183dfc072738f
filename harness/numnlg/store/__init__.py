"""The DuckDB store. All of numnlg's SQL is in this package."""

from numnlg.store.connection import Store, open_store, store_path

__all__ = ["Store", "open_store", "store_path"]
