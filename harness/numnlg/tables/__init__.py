"""Tables, and the paper's representations of them."""

from numnlg.tables.cell import Cell, parse_cell
from numnlg.tables.data_table import DataRecord, data_table
from numnlg.tables.linearise import LINEARISATIONS, linear_facts, linearise
from numnlg.tables.operations import Difference, Extreme, OperationTable, operation_table
from numnlg.tables.representations import REPRESENTATIONS, header_text, represent
from numnlg.tables.table import Axis, Header, Table

__all__ = [
    "LINEARISATIONS",
    "REPRESENTATIONS",
    "Axis",
    "Cell",
    "DataRecord",
    "Difference",
    "Extreme",
    "Header",
    "OperationTable",
    "Table",
    "data_table",
    "header_text",
    "linear_facts",
    "linearise",
    "operation_table",
    "parse_cell",
    "represent",
]
