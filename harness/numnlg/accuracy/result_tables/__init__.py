"""The rules for result tables. `checker.py` runs the three stages: link, parse and verify."""
