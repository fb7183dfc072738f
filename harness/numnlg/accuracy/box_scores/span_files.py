"""The shared task's CSV of error spans: reading anybody's, and writing findings as one."""

import csv
import io
import logging
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from numnlg.accuracy.box_scores.games import Game, gold_path, load_games, text_id
from numnlg.accuracy.findings import CATEGORIES, Category, Finding
from numnlg.accuracy.span_scoring import ErrorSpan
from numnlg.errors import InputError, Message, option
from numnlg.files.decode import read_bytes
from numnlg.files.escaping import escape_cell
from numnlg.files.grid import find_header, read_grid

_SENTENCE = ("SENTENCE_ID", "SENT_TOKEN_START", "SENT_TOKEN_END")
_DOCUMENT = ("DOC_TOKEN_START", "DOC_TOKEN_END")
_HEADER = ("TEXT_ID", "SENTENCE_ID", "ANNOTATION_ID", "TOKENS", *_SENTENCE[1:], *_DOCUMENT, "TYPE")
_NOTES = ("CORRECTION", "COMMENT")
_PROBLEMS_SHOWN = 10

log = logging.getLogger(__name__)


class _RowError(InputError):
    """What is wrong with one row, and the cure."""


def _key(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell).upper()


def _is_header(cells: Sequence[str]) -> bool:
    return "TEXT_ID" in map(_key, cells)


def _value(cell: str) -> str:
    """R and pandas write these for an empty cell."""
    return "" if cell in ("NA", "NaN", "nan") else cell


def _read_rows(path: Path | str) -> list[tuple[int, dict[str, str]]]:
    rows = read_grid(read_bytes(path), str(path), is_header=_is_header)
    header = find_header(rows, _is_header)
    if header is None:
        raise InputError(f"{path} has no header with TEXT_ID. Start it with the line {','.join(_HEADER + _NOTES)}")
    names = [_key(cell) for cell in rows[header].cells]
    place = f"{path}, line {rows[header].line}"
    if twice := [name for name in _HEADER if names.count(name) > 1]:
        raise InputError(f"{place}: there are two columns {twice[0]}. Keep one.")
    if "TYPE" not in names:
        raise InputError(f"{place}: there is no column TYPE. Add it, with each error's category.")
    return [
        (row.line, {name: _value(row.cell(column)) for column, name in enumerate(names)})
        for row in rows[header + 1 :]
        # Files that were joined repeat their header.
        if row.cells != rows[header].cells
    ]


def _index(fields: Mapping[str, str], column: str, most: int, counted: str) -> int:
    written = fields.get(column, "")
    if not written:
        raise _RowError(f"{column} is empty. Fill it in.")
    # Data frames write whole numbers as 18.0 in a column that has gaps.
    if not (whole := re.fullmatch(r"([0-9]{1,9})(?:[.,]0+)?", written)):
        raise _RowError(f"{column} is '{written[:40]}'. Give a whole number from 1.")
    if not 1 <= int(whole[1]) <= most:
        raise _RowError(f"{column} is {whole[1]}, but {counted} run from 1 to {most}. Correct it.")
    return int(whole[1])


def _token_range(fields: Mapping[str, str], columns: Sequence[str], tokens: range, counted: str) -> tuple[int, int]:
    first, last = (_index(fields, column, len(tokens), counted) for column in columns)
    if last < first:
        raise _RowError(f"{columns[1]} ({last}) is before {columns[0]} ({first}). The end is the span's last token.")
    return tokens.start + first, tokens.start + last


def _kinds(fields: Mapping[str, str]) -> tuple[str, ...]:
    columns = {"sentence": _SENTENCE[1:], "document": _DOCUMENT}
    return tuple(kind for kind, names in columns.items() if any(map(fields.get, names)))


def _position(fields: Mapping[str, str], game: Game, kinds: Sequence[str]) -> tuple[int, int]:
    positions = []
    if "sentence" in kinds:
        number = _index(fields, _SENTENCE[0], len(game.sentences), f"the sentences of {game.id}")
        tokens = game.sentence_tokens[number - 1]
        positions.append(_token_range(fields, _SENTENCE[1:], tokens, f"the tokens of sentence {number}"))
    if "document" in kinds:
        positions.append(_token_range(fields, _DOCUMENT, range(len(game.tokens)), f"the tokens of {game.id}"))
    if not positions:
        raise _RowError(f"there are no indices. Give {', '.join(_SENTENCE)}, or {' and '.join(_DOCUMENT)}.")
    if positions[0] != positions[-1]:
        raise _RowError(
            "the sentence indices mean tokens {} to {} of the text, but the document indices say {} to {}. "
            "Correct them, or give only one kind.".format(*positions[0], *positions[1])
        )
    return positions[0]


def _category(written: str) -> Category | None:
    for category in CATEGORIES:
        if _key(written) == category.upper():
            return category
    if written:
        raise _RowError(f"TYPE is '{written[:40]}'. Use one of {', '.join(CATEGORIES).upper()}.")
    return None


def _span(fields: Mapping[str, str], games: Mapping[str, Game], kinds: Sequence[str]) -> ErrorSpan:
    game = games.get(text_id(fields["TEXT_ID"]))
    if game is None:
        known = f"{min(games)} to {max(games)}" if games else "none"
        raise _RowError(
            f"there is no text '{fields['TEXT_ID'][:40]}' in this split ({known}). Check ", option("split"), "."
        )
    first, last = _position(fields, game, kinds)
    return ErrorSpan(game.id, first, last, _category(fields["TYPE"]), *(fields.get(note, "") for note in _NOTES))


def _refuse(path: Path | str, problems: Sequence[tuple[int, str]]) -> None:
    if problems:
        lines = [Message(f"{path}, line {line}: ", problem) for line, problem in problems[:_PROBLEMS_SHOWN]]
        more = len(problems) - len(lines)
        raise InputError(
            lines[0], *(Message("\n", line) for line in lines[1:]), f"\n... and {more} more." if more else ""
        )


def span_characters(game: Game, span: ErrorSpan) -> tuple[int, int]:
    """Where the span starts and ends in the game's text."""
    return game.tokens[span.first - 1][0], game.tokens[span.last - 1][1]


def _span_text(game: Game, span: ErrorSpan) -> str:
    return " ".join(game.text[slice(*span_characters(game, span))].split())


def read_spans(path: Path | str, games: Iterable[Game]) -> list[ErrorSpan]:
    """The spans of a file in the task's format, in its order. Bad rows are refused together, by line."""
    by_id = {game.id: game for game in games}
    rows = _read_rows(path)
    usual = next((kinds for kinds, _ in Counter(_kinds(fields) for _, fields in rows).most_common() if kinds), ())
    spans, problems, misquoted = [], [], []
    taken: dict[tuple[str, int], int] = {}
    for line, fields in rows:
        try:
            span = _span(fields, by_id, kinds := _kinds(fields))
            if kinds != usual:
                raise _RowError(
                    f"this row has {' and '.join(kinds)} indices, but others have {' and '.join(usual)} indices. "
                    "Give the same kind on every row."
                )
            tokens = [(span.text_id, token) for token in range(span.first, span.last + 1)]
            if earlier := next(filter(None, map(taken.get, tokens)), None):
                raise _RowError(f"this span overlaps the one on line {earlier}. Merge them or drop one.")
        except _RowError as problem:
            problems.append((line, problem.message))
            continue
        taken |= dict.fromkeys(tokens, line)
        spans.append(span)
        quoted = "".join(fields.get("TOKENS", "").lstrip("'").lower().split())
        if quoted and quoted != _span_text(by_id[span.text_id], span).lstrip("'").lower().replace(" ", ""):
            misquoted.append(line)
    _refuse(path, problems)
    if misquoted:
        log.warning(
            "%s, line %d: TOKENS is not the text at the indices (%d such rows). The indices are scored; "
            "they count from 1 and include the end.",
            *(path, misquoted[0], len(misquoted)),
        )
    if untyped := sum(span.category is None for span in spans):
        log.warning("%s: %d rows have no TYPE, so they count only in the overall figures.", path, untyped)
    return spans


def load_gold(split: str) -> list[ErrorSpan]:
    """The errors that the task's annotators marked in `train` or `test`."""
    games = {game.id: game for game in load_games(split)}
    path = gold_path(split)
    spans, problems = [], []
    # The gold is taken as it was published: none of the demands on a submission may keep anyone from scoring.
    for line, fields in _read_rows(path):
        try:
            spans.append(_span(fields, games, _kinds(fields)[-1:]))
        except _RowError as problem:
            problems.append((line, problem.message))
    _refuse(path, problems)
    return spans


def to_spans(game: Game, findings: Iterable[Finding]) -> list[ErrorSpan]:
    """The errors among the findings, widened to whole tokens, in text order.

    The task forbids overlaps, so of two findings that share a token only the one listed first is kept.
    """
    starts, ends = [start for start, _ in game.tokens], [end for _, end in game.tokens]
    spans: list[ErrorSpan] = []
    for finding in findings:
        first, last = bisect_right(ends, finding.start) + 1, bisect_left(starts, finding.end)
        chance = "" if finding.probability is None else f" (probability {finding.probability:.2f})"
        comment = f"{finding.verdict}: {finding.explanation}{chance}" if finding.explanation else finding.verdict
        span = ErrorSpan(game.id, first, last, finding.category, finding.correction or "", comment)
        if finding.is_error and first <= last and not any(map(span.overlaps, spans)):
            spans.append(span)
    return sorted(spans, key=lambda span: span.first)


def _as_text(cell: str) -> str:
    """A sign alone is one of the task's tokens, and no formula."""
    return cell if cell in ("=", "+", "-", "@") else escape_cell(cell)


def format_spans(spans: Iterable[ErrorSpan], games: Iterable[Game]) -> str:
    """The task's CSV, with both kinds of index. A span is cut at the end of the sentence in which it starts."""
    by_id = {game.id: game for game in games}
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_HEADER + _NOTES)
    for number, span in enumerate(spans, 1):
        game = by_id[span.text_id]
        sentence, tokens = next(pair for pair in enumerate(game.sentence_tokens, 1) if span.first - 1 in pair[1])
        first, last = span.first, min(span.last, tokens.stop)
        writer.writerow(
            [
                *(
                    f"{game.id}.txt",
                    sentence,
                    number,
                    _as_text(_span_text(game, ErrorSpan(game.id, first, last, None))),
                ),
                *(first - tokens.start, last - tokens.start, first, last),
                *((span.category or "").upper(), _as_text(span.correction), _as_text(span.comment)),
            ]
        )
    return out.getvalue()
