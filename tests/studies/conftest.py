"""Studies on the sample, played by scripts. Every rating here is invented, and stays in a test's own store."""

import runpy
from itertools import permutations
from pathlib import Path

import pytest

from numnlg import systems
from numnlg.accuracy.findings import Finding
from numnlg.store import open_store
from numnlg.studies import create_study, open_screen, save_answer

_INVENTED_GAMES = runpy.run_path(str(Path(__file__).parents[1] / "accuracy" / "box_scores" / "conftest.py"))
write_split, training = _INVENTED_GAMES["write_split"], _INVENTED_GAMES["training"]


@pytest.fixture
def submit(sample):
    """Put a system on the board whose output is `text`, with `{n}` as the number of the table."""

    def run(name, text, **options):
        outputs = [text.replace("{n}", str(number)) for number in range(len(sample))]
        return systems.submit(outputs, sample, name, metrics=["length"], **options).system

    return run


@pytest.fixture
def create():
    """Create the study `s` on the sample, and return the raters' keys by name."""

    def run(kind, labels, *, name="s", panel=("ann", "bo", "cy"), **options):
        raters = create_study(name, kind, labels, **{"dataset": "sample", "tables": 2, "panel": panel, **options})
        return {rater.name: rater.key for rater in raters}

    return run


@pytest.fixture
def play():
    """Go through a rater's items. `decide` sees the screen alone, and gives the answer, or None to skip."""

    def run(key, decide, seconds=lambda screen: 10):
        with open_store():  # One connection for all, which is quicker.
            screens = [open_screen(key, position) for position in range(open_screen(key).progress.total)]
            for screen in screens:
                if (answer := decide(screen)) is not None:
                    save_answer(key, screen.position, answer, seconds(screen))
        return screens

    return run


@pytest.fixture
def marking():
    """Make a rater who marks these phrases, with these categories, wherever they stand."""

    def rater(phrases):
        def decide(screen):
            words = screen.sentences[screen.sentence]
            places = {phrase: screen.texts[0].find(phrase, words[0][0], words[-1][1]) for phrase in phrases}
            marks = [
                {"start": start, "end": start + len(phrase), "category": phrases[phrase]}
                for phrase, start in places.items()
                if start >= 0
            ]
            return {"marks": marks}

        return decide

    return rater


@pytest.fixture
def fixed_checker(monkeypatch):
    """A checker whose findings are known, so that the figures can be worked out by hand."""
    flagged = [("84.2", "contradicted", "number", "rule"), ("best", "suspect", "word", "classifier")]
    flagged += [("Nothing", "contradicted", "name", "rule"), ("model", "supported", None, "rule")]

    def check(table, text, **_):
        return [
            Finding(start, start + len(word), word, verdict, category, source=source)
            for word, verdict, category, source in flagged
            if (start := text.find(word)) >= 0
        ]

    monkeypatch.setattr("numnlg.studies.material.check", check)


@pytest.fixture
def alpha_by_definition():
    """One minus the disagreement within units over that between all values, pair by pair."""

    def alpha(units, distance=lambda a, b: a != b):
        units = [unit for unit in units if len(unit) > 1]
        values = [value for unit in units for value in unit]
        within = sum(distance(a, b) / (len(unit) - 1) for unit in units for a, b in permutations(unit, 2))
        return 1 - within / (sum(distance(a, b) for a, b in permutations(values, 2)) / (len(values) - 1))

    return alpha
