"""The baselines of numericNLG, and controls that show what each metric can be gamed to."""
