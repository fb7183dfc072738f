"""Evaluation harness for numericNLG."""
