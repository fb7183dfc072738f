"""`numnlg`, where neither DuckDB nor Streamlit can be imported."""

import runpy
import sys

sys.modules.update(duckdb=None, streamlit=None)
runpy.run_module("numnlg", run_name="__main__")
