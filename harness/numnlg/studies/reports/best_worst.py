"""Best-worst scaling, reported as Table 5 of Suadaa et al. (2021)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from numnlg.studies.agreement import alpha
from numnlg.studies.answers import Preferences
from numnlg.studies.majority import majority
from numnlg.studies.ratings import Rating, Ratings
from numnlg.studies.reports.figures import (
    BASE,
    Figures,
    Section,
    alpha_sheet,
    base_cells,
    ratio,
    score_cells,
    sheet,
    time_sheet,
    timing,
    with_intervals,
)

CRITERIA = tuple(Preferences.model_fields)
_COLUMNS = ("Gram", "Coher", "Conc")
Pairs = dict[tuple[int, ...], list[Rating[Preferences]]]


def by_pair(ratings: Ratings) -> Pairs:
    """The judgements of each pair of texts, in whichever order a rater saw it."""
    pairs = defaultdict(list)
    for rating in ratings.of_form(Preferences):
        pairs[tuple(sorted(rating.item.texts))].append(rating)
    return dict(sorted(pairs.items()))


def winners(given: Sequence[Rating[Preferences]], criterion: str) -> list[int]:
    """The text that each rater preferred."""
    return [rating.item.texts["ab".index(getattr(rating.answer, criterion))] for rating in given]


def _system(pairs: Pairs, own: set[int]) -> Figures:
    played = [given for pair, given in pairs.items() if own.intersection(pair)]
    estimates, settled = {}, {}
    for criterion in CRITERIA:
        votes = [(given[0].item.example_id, winner) for given in played for winner in winners(given, criterion)]
        estimates[criterion] = ratio([(table, 100 if winner in own else -100, 1) for table, winner in votes])
        chosen = (majority(winners(given, criterion)) for given in played)
        outcomes = Counter("tied" if winner is None else "won" if winner in own else "lost" for winner in chosen)
        settled[criterion] = {outcome: outcomes[outcome] for outcome in ("won", "tied", "lost")}
    return {
        "texts": len({given[0].item.example_id for given in played}),
        "raters": len({rating.item.rater for given in played for rating in given}),
        "ratings": sum(map(len, played)),
        **with_intervals(estimates),
        "majority": settled,
    }


def results(ratings: Ratings, systems: Mapping[str, str], intervals: bool) -> Section:
    pairs = by_pair(ratings)
    figures = {
        system: _system(pairs, {id for id, text in ratings.texts.items() if text.system == system})
        for system in systems
    }
    rows = [
        [
            *(systems[key], *score_cells(each, intervals)),
            *("{won}/{tied}/{lost}".format(**each["majority"][criterion]) for criterion in CRITERIA),
            *base_cells(each),
        ]
        for key, each in figures.items()
    ]
    table = sheet(
        "Grammaticality, coherence and conciseness",
        ["System", *_COLUMNS, *(f"{column} W/T/L" for column in _COLUMNS), *BASE],
        rows,
        "Scores run from −100 (always the worse of a pair) to 100, and hold only among this study's systems.",
        "W/T/L: pairs won, tied and lost by the raters' majority.",
    )
    return Section({"systems": figures}, [table])


def _alpha(pairs: Pairs, criterion: str) -> float | None:
    """Each pair enters in both orders. In one, the figure would depend on how the systems happened to be listed."""
    units = [[winner == id for winner in winners(given, criterion)] for pair, given in pairs.items() for id in pair]
    return alpha(units, "nominal")


def details(ratings: Ratings) -> Section:
    pairs = by_pair(ratings)
    alphas = {f"alpha_{criterion}": _alpha(pairs, criterion) for criterion in CRITERIA}
    seconds = timing(rating.seconds for given in pairs.values() for rating in given)
    note = "Krippendorff's alpha, nominal, on which text of a pair is preferred, with each pair taken in both orders."
    return Section(
        {"agreement": alphas, "seconds_per_pair": seconds}, [alpha_sheet(alphas, note), time_sheet("pair", seconds)]
    )
