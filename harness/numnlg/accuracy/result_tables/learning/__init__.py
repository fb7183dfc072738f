"""Rebuilding the reader's weights and the decision's from the corpus. Only this package needs torch."""
