"""A rater's screen as the data that the browser draws."""

from itertools import pairwise
from typing import Any

from numnlg.store.study_rows import Span
from numnlg.studies import Screen
from numnlg_app.components.table import table_figure
from numnlg_app.studies.game import game_figure
from numnlg_app.studies.instructions import CATEGORIES, instructions


def _sentence(screen: Screen, index: int) -> str:
    words = screen.sentences[index] if 0 <= index < len(screen.sentences) else ()
    return screen.as_shown(screen.texts[0][words[0][0] : words[-1][1]]) if words else ""


def _gap(screen: Screen, before: Span, after: Span) -> str:
    text = screen.texts[0]
    if not screen.one_of_several:
        return text[before[1] : after[0]]
    return " " * (" " in screen.as_shown(text[before[0] : after[1]]))


def _validation(screen: Screen, index: int) -> dict[str, Any]:
    """Words come cut out, because JavaScript counts characters otherwise than Python does."""
    text, spans = screen.texts[0], screen.sentences[index]
    gaps = ["", *(_gap(screen, *pair) for pair in pairwise(spans))]
    words: list[dict[str, Any]] = [
        {"start": start, "end": end, "text": screen.as_shown(text[start:end]), "gap": gap}
        for (start, end), gap in zip(spans, gaps, strict=False)
    ]
    view: dict[str, Any] = {
        "form": "validation",
        "words": words,
        "previous": _sentence(screen, index - 1),
        "next": _sentence(screen, index + 1),
        "findings": [finding.to_json() | {"text": screen.as_shown(finding.text)} for finding in screen.findings],
        "preAnnotated": screen.pre_annotated,
        "categories": CATEGORIES,
    }
    if screen.date and screen.table:
        view["table"] = game_figure(screen.table, screen.date, screen.links, {word["text"] for word in words})
        view["game"] = True
    return view


def view_of(screen: Screen) -> dict[str, Any]:
    progress = screen.progress
    view: dict[str, Any] = {
        "form": "question" if screen.question else progress.kind,
        "rater": progress.rater,
        "unit": "Text" if progress.kind == "validation" else "Table",
        "instructions": instructions(progress.kind, progress.dataset, alike=screen.one_of_several),
        "position": screen.position,
        "parts": [[part.start, part.stop] for part in progress.parts],
        "answered": sorted(progress.answered),
        "nextOpen": progress.next_open,
        "answer": screen.answer and screen.answer.model_dump(mode="json"),
        "revision": screen.revision,
        "texts": list(map(screen.as_shown, screen.texts)),
        "question": screen.question,
        "options": screen.options,
    }
    if screen.table and not screen.date:
        view["table"] = table_figure(screen.table, mark_targets=False)
        view["metrics"] = list(dict.fromkeys(filter(None, screen.table.metrics)))
        view["targets"] = screen.table.targets
    return view if screen.sentence is None else view | _validation(screen, screen.sentence)
