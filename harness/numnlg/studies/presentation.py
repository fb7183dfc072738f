"""One look for the texts of several systems, so that capitals and spacing neither name a writer nor sway a vote."""

import re

_QUOTES = str.maketrans("‘’“”", "''\"\"")
_LOOSE = re.compile(r" (?=[.,](?!\d)|[;:!?%)\]]|'s\b)|(?<=[(\[]) ")


def alike(text: str) -> str:
    """In lower case, on one line, and spaced as people type.

    >>> alike("Ours ( BERT ) gains .5 % ,\\n\\nso it ’s best .")
    "ours (bert) gains .5%, so it's best."
    """
    return _LOOSE.sub("", " ".join(text.translate(_QUOTES).lower().split()))
