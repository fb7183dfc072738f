"""Reading LaTeX: files become tokens, macros are expanded, and what is left is nested and rendered as text."""
