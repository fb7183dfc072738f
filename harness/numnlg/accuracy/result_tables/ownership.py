"""What "our model" means in a table whose headers do not say."""

from numnlg.accuracy.result_tables.layout import Layout, Lines, across
from numnlg.accuracy.result_tables.names import Names
from numnlg.accuracy.result_tables.scanning import scan
from numnlg.accuracy.result_tables.tokens import Tokens


def _called_ours(tokens: Tokens) -> Lines:
    """The systems that scanned tokens name as in `our SpanNet` or `the proposed method, SpanNet`."""
    found: set[int] = set()
    for index, token in enumerate(tokens):
        named = tokens.after(index, "ours", "=new", "=novel", "=model", "=method", "=system", "=approach", "=,", "=(")
        mention = tokens.at(named).mention
        if token.has("ours") and mention and mention.role == "system" and not tokens.at(named + 1).has("baselines"):
            found |= mention.lines
    return frozenset(found)


def _targeted(layout: Layout) -> Lines:
    axis = layout.system_axis
    settings = {label for line in layout.lines[axis] for label in line.setting}
    named = layout.named(axis, [name for name in layout.table.targets if name.casefold() not in settings])
    return named if named != layout.everything[axis] else Lines()


def _after_citations(layout: Layout, theirs: Lines) -> Lines:
    """Papers cite what is not theirs, and put their own systems last."""
    everyone = layout.everything[layout.system_axis]
    last = max(theirs - layout.unrivalled, default=len(everyone))
    return frozenset(line for line in everyone if line > last) if 2 * len(theirs) >= len(everyone) else Lines()


def _last_and_best(layout: Layout) -> Lines:
    """The last system, if it also has the best result in most of its columns."""
    axis, lines = layout.system_axis, layout.lines[layout.system_axis]
    competing = sorted(layout.competing)
    if len(competing) < 2:
        return Lines()
    last = competing[-1]
    wins = []
    for crossing in layout.everything[across(axis)]:
        own = layout.cell(axis, last, crossing)
        if own.value is not None and layout.kind(own) in ("higher", "lower"):
            rivals = (
                layout.cell(axis, line, crossing).value for line in competing if lines[line].block == lines[last].block
            )
            wins.append(all(layout.polarity(own) * (own.value - rival) >= 0 for rival in rivals if rival is not None))
    if 2 * sum(wins) <= len(wins):
        return Lines()
    return frozenset(line for line in competing if lines[line].labels[-1:] == lines[last].labels[-1:])


def guess_ours(names: Names) -> Lines:
    """From the first of: the data set's targets, the caption, the place of citations, and the last row's results."""
    layout = names.layout
    theirs = layout.where("baseline", "cited") | layout.unrivalled
    return (
        _targeted(layout) - theirs
        or _called_ours(scan(layout.table.caption, names)) - theirs
        or _after_citations(layout, theirs) - theirs
        or _last_and_best(layout) - theirs
    )
