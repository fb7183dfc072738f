"""Who is asked what, and in which order. All of it follows from the study's seed."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

from numnlg.store.study_rows import Item, Study, StudyText


def seeded(seed: int, *purpose: str) -> random.Random:
    """A stream of its own for each purpose, so that one choice does not move the others."""
    return random.Random("|".join([str(seed), *purpose]))


def sample_ids(ids: Sequence[str], count: int, seed: int) -> list[str]:
    """The same seed gives the same tables for any kind and any systems, and a larger sample holds the smaller."""
    return sorted(ids, key=lambda id: seeded(seed, "sample", id).random())[:count]


def share_out(example_ids: Sequence[str], names: Sequence[str], per_table: int) -> dict[str, list[str]]:
    """Each rater's tables, dealt in turn so that the loads differ by one table at most."""
    tables: dict[str, list[str]] = {name: [] for name in names}
    for turn in range(len(example_ids) * per_table):
        tables[names[turn % len(names)]].append(example_ids[turn // per_table])
    return tables


def _shown_together(study: Study, texts: Sequence[StudyText], chance: random.Random) -> Iterator[tuple[StudyText, ...]]:
    if study.kind == "best-worst":
        pairs = [tuple(chance.sample(pair, 2)) for pair in combinations(texts, 2)]
        yield from chance.sample(pairs, len(pairs))
        return
    if study.kind == "facts":
        yield ()
    yield from ((text,) for text in chance.sample(texts, len(texts)))


def _withheld(study: Study, texts: Sequence[StudyText], chance: random.Random) -> set[int]:
    """Drawn for each rater, so that a text is seen both ways, and evenly over the systems."""
    systems = list(dict.fromkeys(text.system for text in texts))
    chance.shuffle(systems)
    order = sorted(chance.sample(texts, len(texts)), key=lambda text: systems.index(text.system))
    count = round(study.withheld_share * len(order))
    if 0 < study.withheld_share < 1 and len(order) > 1:
        count = min(max(count, 1), len(order) - 1)
    return {order[step * len(order) // count].id for step in range(count)}


def items_for(study: Study, rater: str, example_ids: Sequence[str], texts: Sequence[StudyText]) -> list[Item]:
    """One rater's items. The texts of a table come together, because reading a table takes longer than a text."""
    chance = seeded(study.seed, "rater", rater)
    withheld = _withheld(study, [text for text in texts if text.example_id in example_ids], chance)
    items: list[Item] = []
    for example_id in chance.sample(example_ids, len(example_ids)):
        for shown in _shown_together(study, [text for text in texts if text.example_id == example_id], chance):
            ids = tuple(text.id for text in shown)
            if study.kind == "validation":
                for sentence in range(len(shown[0].sentences)):
                    items.append(Item(rater, len(items), example_id, ids, sentence, ids[0] not in withheld))
            else:
                items.append(Item(rater, len(items), example_id, ids))
    return items
