"""Which of a clause's mentions go with which of its numbers: by position in two lists, or by nearness."""

from dataclasses import replace
from itertools import pairwise

from numnlg.accuracy.result_tables.claims.quantities import Quantity
from numnlg.accuracy.result_tables.clauses import Clause
from numnlg.accuracy.result_tables.tokens import LIGHT, Mention, Tokens, mentions


def _continues_list(tokens: Tokens, last: int, index: int) -> bool:
    one, other, joint = tokens[last].mention, tokens[index].mention, tokens.part(last + 1, index)
    listed = joint.has("separator", "=/") and joint.only("separator", "=/", *LIGHT, "noun", "place", "=over")
    return bool(listed and one and other and one.axis == other.axis and one.lines.isdisjoint(other.lines))


def _mention_lists(tokens: Tokens) -> list[list[int]]:
    """The indexes of each run of mentions that commas, slashes or `and` join."""
    runs: list[list[int]] = []
    for index in (index for index, token in enumerate(tokens) if token.mention):
        if runs and _continues_list(tokens, runs[-1][-1], index):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [run for run in runs if len(run) > 1]


def _number_lists(tokens: Tokens, found: list[Quantity]) -> list[list[Quantity]]:
    runs: list[list[Quantity]] = []
    for quantity in found:
        joints = (
            "separator",
            "=/",
            "unit",
            "bound",
            "=-",
            "=–",
            *(("=to",) if quantity.bound in ("low", "high") else ()),
        )
        if runs and tokens.part(runs[-1][-1].index + 1, quantity.index).only(*joints):
            runs[-1].append(quantity)
        else:
            runs.append([quantity])
    return runs


def _cut(tokens: Tokens, first: Quantity, second: Quantity) -> int:
    """Where the words about one number end and those about the next begin."""
    start = first.index + 1
    between = tokens.part(start, second.index)
    if between.has("separator"):
        return start + between.last("separator")
    if between.has("=to", "versus", "arrow"):
        return start + between.find("=to", "versus", "arrow")
    turn = between.find("standard", "=from", "rival_verb", "comparative")
    if between.part(turn).has("mention"):
        return start + turn
    return start + min(between.find("=)") + 1, len(between))


def attach(tokens: Tokens, found: list[Quantity]) -> list[Quantity]:
    """The quantities with their `near` and `apart` mentions."""
    runs = _number_lists(tokens, [quantity for quantity in found if quantity.use != "setting"])
    cuts = [0, *(_cut(tokens, first[-1], second[0]) for first, second in pairwise(runs)), len(tokens)]
    lists = _mention_lists(tokens)
    attached = [quantity for quantity in found if quantity.use == "setting"]
    for run, (start, end) in zip(runs, pairwise(cuts), strict=False):
        matching = [each for each in lists if len(each) == len(run) and run[0].bound not in ("low", "high")]
        distances = [
            (not start <= each[0] < end, min(abs(each[0] - run[-1].index), abs(each[-1] - run[0].index)))
            for each in matching
        ]
        parallel = matching[distances.index(min(distances))] if matching else []
        rest = mentions(tokens[index] for index in range(start, end) if index not in parallel)
        for position, quantity in enumerate(run):
            own = mentions(tokens[index] for index in parallel[position : position + 1])
            apart = mentions(tokens[index] for place, index in enumerate(parallel) if place != position)
            attached.append(
                replace(
                    quantity,
                    averaged=tokens.part(0 if tokens.at(start).has("=to") else start, end).has("average"),
                    unpaired=len(run) > 1 and not parallel,
                    near=(*own, *rest),
                    apart=apart,
                )
            )
    return attached


def context_of(clause: Clause, quantity: Quantity) -> list[list[Mention]]:
    """The settings of a number, in falling order of authority."""
    earlier = mentions(clause.tokens.part(0, quantity.index))[::-1]
    adjacent = mentions(clause.tokens[quantity.index : clause.tokens.after(quantity.index, "unit", "mention")])
    tiers = (
        () if quantity.apart else adjacent,
        quantity.near,
        *([mention] for mention in earlier),
        mentions(clause.tokens),
        clause.inherited,
    )
    return [[mention for mention in tier if not mention.is_system and mention not in quantity.apart] for tier in tiers]
