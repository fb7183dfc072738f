"""Keeping results that the board cannot trust off it. `numnlg verify` goes further, and scores the outputs again."""

import logging
from collections import Counter
from collections.abc import Sequence

from numnlg.datasets import SplitId
from numnlg.store import Store, results, systems
from numnlg.store.records.soundness import current_signatures, unsoundness
from numnlg.store.system import SavedResult

Ids = tuple[str, ...]

log = logging.getLogger(__name__)


def usual_ids(store: Store, split: SplitId, arriving: Sequence[Ids] = ()) -> Ids:
    """The split's ids in order, known without its data: as a system scored here has them, or else as most do."""
    stored = systems.example_orders(store, current_signatures(split))
    local = [ids for ids, origin in stored if origin == "local"]
    counts = Counter(local or [*(ids for ids, _ in stored), *arriving])
    return max(counts, key=lambda ids: (counts[ids], len(ids)), default=())


def fault_of(result: SavedResult, ids: Ids, usual: Ids) -> str:
    """What is wrong with a result that has a current signature; empty if nothing is."""
    # Paired tests match statistics by position, so the order counts too.
    return unsoundness(result) if ids == usual else "it is not for the split's examples, in their order"


def drop_unsound_results(store: Store, split: SplitId) -> None:
    """Check the results that could not be checked when they came, such as those of a metric installed since."""
    if not (unchecked := results.unchecked_results(store, current_signatures(split))):
        return
    usual = usual_ids(store, split)
    with store.transaction():
        for id in dict.fromkeys(id for id, _ in unchecked):
            signatures = [signature for each, signature in unchecked if each == id]
            ids = tuple(systems.stored_outputs(store, id))
            results.mark_checked(store, id, signatures)
            for result in results.load_results(store, [id], signatures)[id]:
                if fault := fault_of(result, ids, usual):
                    label = systems.get_system(store, split, id).label
                    log.warning("%s of %s is dropped: %s. `numnlg rescore` computes it.", result.metric, label, fault)
                    results.delete_result(store, id, result.signature)
