"""Signs that something went wrong in making a system's outputs. They are read off the outputs, so need no rescoring."""

from numnlg.outputs.advice import PRE_TOKENISED, too_many_alike
from numnlg.outputs.unwrapping import NOTHING
from numnlg.store.connection import Store

_TOKENISED_SHARE = 0.1
# Until a record's pointers are filled in, they stand for their text: equal pointers are equal text.
_COUNTS = """
    WITH texts AS (
        SELECT system_id, run, coalesce(output, array_to_string(recorded ->> '$[*]', '')) AS text, count(*) AS copies
        FROM outputs WHERE system_id IN (SELECT unnest($1)) AND run = coalesce($4, run) GROUP BY ALL
    ), marked AS (SELECT *, text = '' OR list_contains($2, text) AS is_empty FROM texts)
    SELECT system_id, sum(copies), bool_or(is_empty), coalesce(max(copies) FILTER (NOT is_empty), 0),
        coalesce(sum(copies) FILTER (regexp_matches(text, $3)), 0)
    FROM marked GROUP BY system_id, run
"""


def symptoms_of(store: Store, ids: list[int], run: int | None = None) -> dict[int, tuple[str, ...]]:
    """By system id, the flags that the outputs of this run raise, or those of any run."""
    found: dict[int, tuple[str, ...]] = {}
    rows = store.query(_COUNTS, ids, sorted(NOTHING), PRE_TOKENISED.pattern, run) if ids else []
    for id, outputs, has_empty, alike, tokenised in rows:
        signs = {
            "empty outputs": has_empty,
            "identical outputs": too_many_alike(alike, outputs),
            "pre-tokenised": tokenised >= _TOKENISED_SHARE * outputs,
        }
        found[id] = tuple(flag for flag, is_raised in signs.items() if is_raised or flag in found.get(id, ()))
    return found
