"""`numnlg accuracy-task`: the checker and the scorer of the basketball shared task."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from numnlg.cli import terminal
from numnlg.cli.options import JsonOption

if TYPE_CHECKING:
    from numnlg.accuracy.span_scoring import Share, SpanScores

_Split = Annotated[str, typer.Option("--split", metavar="train|test", help="The task's split.")]
_Mode = Annotated[
    str,
    typer.Option(
        "--mode",
        metavar="paper|verified|full",
        help="paper: as published. verified: only what the box score contradicts. full: that, and learned suspects.",
    ),
]


def _share(share: "Share") -> str:
    return f"{'-' if share.value is None else format(share.value, '.3f')} ({share.count}/{share.total})"


def _print_scores(scores: "SpanScores") -> None:
    rows = {"All": scores.overall, **{name.upper(): score for name, score in scores.categories.items()}}
    terminal.print_table(
        ["Errors", "Recall", "Precision", "Token recall", "Token precision"],
        [[name, *map(_share, vars(score).values())] for name, score in rows.items()],
    )


def predict(
    out: Annotated[Path | None, typer.Option("--out", help="The CSV file to write. Default: stdout.")] = None,
    split: _Split = "test",
    mode: _Mode = "full",
    findings: Annotated[
        Path | None,
        typer.Option("--findings", help="Also write the findings, with cells and probabilities, as JSON Lines."),
    ] = None,
) -> None:
    """Find the errors in the task's texts, and write them in its CSV format."""
    import json

    from numnlg.accuracy.box_scores import BoxScoreChecker, format_spans, load_games, to_spans
    from numnlg.accuracy.box_scores.checker import check_mode
    from numnlg.errors import InputError
    from numnlg.files.atomic import write_text

    check_mode(mode)
    if folder := next((path for path in (out, findings) if path and path.is_dir()), None):
        raise InputError(f"{folder} is a folder. Give the path of a file.")
    if out and findings and out.resolve() == findings.resolve():
        raise InputError(f"--out and --findings both name {out}. Give each a file of its own.")
    games = load_games(split)
    checker = BoxScoreChecker.train(mode)
    found = [(game, checker.predict(game)) for game in games]
    spans = [span for game, errors in found for span in to_spans(game, errors)]
    if findings:
        lines = ({"id": game.id, "findings": [error.to_json() for error in errors]} for game, errors in found)
        write_text(findings, "".join(json.dumps(line) + "\n" for line in lines))
    if out:
        write_text(out, format_spans(spans, games))
        terminal.say(f"Wrote {len(spans)} errors in {len(games)} texts to {out}.")
    else:
        print(format_spans(spans, games), end="")
    if split == "train" and mode != "verified":
        terminal.say("The checker learned from these texts. `numnlg accuracy-task cross-validate` holds them out.")


def score(
    file: Annotated[Path, typer.Argument(help="Error spans in the task's format.")],
    split: _Split = "test",
    as_json: JsonOption = False,
) -> None:
    """The task's recall and precision of a file of error spans, overall and by category."""
    from numnlg.accuracy.box_scores import load_games, load_gold, read_spans
    from numnlg.accuracy.span_scoring import score_spans

    submitted = read_spans(file, load_games(split))
    scores = score_spans(load_gold(split), submitted)
    if as_json:
        terminal.print_json({"split": split, **scores.to_json()})
    else:
        _print_scores(scores)


def cross_validate(
    mode: _Mode = "full",
    folds: Annotated[int, typer.Option("--folds", help="How many parts the texts are split into.")] = 10,
    seed: Annotated[int, typer.Option("--seed", help="Decides which texts share a fold.")] = 0,
    texts: Annotated[
        str | None, typer.Option("--texts", metavar="A,B", help="Score only these texts. All are still learned from.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Score a mode on the training texts, predicting each without having learned from it."""
    from numnlg.accuracy.box_scores import evaluation, load_games, load_gold
    from numnlg.accuracy.box_scores.games import text_id
    from numnlg.accuracy.span_scoring import score_spans
    from numnlg.cli.options import comma_list
    from numnlg.errors import InputError

    games, gold = load_games("train"), load_gold("train")
    known = {game.id for game in games}
    wanted = set(map(text_id, comma_list(texts) or known))
    if unknown := sorted(wanted - known):
        raise InputError(f"There is no training text {', '.join(unknown)}. Choose from {min(known)} to {max(known)}.")
    predicted = evaluation.cross_validate(mode, games, gold, folds=folds, seed=seed)
    scores = score_spans(*([span for span in spans if span.text_id in wanted] for spans in (gold, predicted)))
    f1 = {}
    if mode == "paper" and wanted == known:
        f1 = asdict(evaluation.cross_validate_classifiers(games, gold, folds=folds, seed=seed))
    if as_json:
        terminal.print_json(
            {"mode": mode, "folds": folds, "seed": seed, "texts": len(wanted), **scores.to_json(), **f1}
        )
        return
    _print_scores(scores)
    if f1:
        print("Gate F1 {gate_f1:.2f}, multi-label F1 {multi_label_f1:.2f}".format(**f1))


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    for command in (predict, score, cross_validate):
        group.command()(command)
    app.add_typer(group, name="accuracy-task", help="Find and score errors in the basketball shared task's texts.")
