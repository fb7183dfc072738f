"""A language model as the reader. It writes claims, without seeing the values, and the verifier does the arithmetic."""

from numnlg.accuracy.result_tables.model_reader.reader import ModelReader

__all__ = ["ModelReader"]
