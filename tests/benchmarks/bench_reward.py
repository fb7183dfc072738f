"""Texts a second of the reward function on one core, on val: four different completions for each table."""

import time

import numnlg

GROUP = 4


def completions(split, round):
    """Each table's reference, which is a paragraph as a model would write it, with an ending that no other has."""
    ids = [id for id in split.ids for _ in range(GROUP)]
    return [f"{split[id].reference} See also run {round}-{n % GROUP}." for n, id in enumerate(ids)], ids


def rate(reward, texts, ids):
    start = time.process_time()
    for first in range(0, len(ids), 32):
        reward(texts[first : first + 32], ids[first : first + 32])
    return len(ids) / (time.process_time() - start)


def main():
    split = numnlg.load_split(split="val")
    words = sum(len(text.split()) for text in split.references) / len(split)
    print(f"{GROUP * len(split)} texts of {words:.0f} words, in batches of 32")
    for score in ("fact-f1", "rouge-l"):
        reward = numnlg.Reward(split, score)
        cold, warm = (rate(reward, *completions(split, round)) for round in range(2))
        print(f"{score}: {cold:.0f} texts a second at first, {warm:.0f} once warm")


if __name__ == "__main__":
    main()
