"""Creating a study, giving it another rater, and closing it."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from numnlg.datasets import DEFAULT_DATASET, dataset_name, dataset_names
from numnlg.errors import Cure, InputError, Message, option
from numnlg.store import open_store, studies
from numnlg.store.study_rows import GAMES, KINDS, Rater, Study, StudyKind
from numnlg.studies.design import items_for, share_out
from numnlg.studies.links import app_address, remember_address
from numnlg.studies.ratings import find_study, list_studies

_DEFAULT_RATERS = 3
_MOST_RATERS = 200
_REOPEN = Cure("reopen", "`close_study(name, reopen=True)`", "`numnlg study close --reopen`")
_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{1,80}")


def _name(name: str, whose: str) -> str:
    if not _NAME.fullmatch(name.strip()):
        raise InputError(f"{whose} name must be one line of 1 to 80 printable characters.")
    return name.strip()


def _new_rater(name: str) -> Rater:
    # Hexadecimal, because mail and chat programs drop a link's final `-` or `_`.
    return Rater(_name(name, "A rater's"), secrets.token_hex(16))


def _within(value: float, what: Cure | Message, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(what, f" is {value}. Choose from {least} to {most:,}.")


def _panel(panel: int | Sequence[str] | None, per_table: int | None) -> tuple[list[Rater], int]:
    if per_table is not None:
        _within(per_table, option("raters"), 1, _MOST_RATERS)
    if panel is None:
        panel = per_table or _DEFAULT_RATERS
    _within(panel if isinstance(panel, int) else len(panel), Message("The size of ", option("panel")), 1, _MOST_RATERS)
    names = [f"rater-{number + 1}" for number in range(panel)] if isinstance(panel, int) else panel
    raters = list(map(_new_rater, names))
    if len({rater.name for rater in raters}) < len(raters):
        raise InputError(option("panel"), " names a rater twice. Give each a name of their own.")
    if per_table and per_table > len(raters):
        raise InputError(f"{per_table} raters a table need a panel of {per_table} or more, but it has {len(raters)}.")
    return raters, per_table or min(_DEFAULT_RATERS, len(raters))


def _kind(kind: str) -> StudyKind:
    for known in KINDS:
        if kind == known:
            return known
    raise InputError(f"There is no kind '{kind}'. Choose from: {', '.join(KINDS)}.")


def _check_design(study: Study, systems: Sequence[str]) -> None:
    _within(study.seed, option("seed"), 0, 2**32 - 1)
    _within(study.withheld_share, option("withhold"), 0, 1)
    _within(study.allowed_misses, option("allowed_misses"), 0, 10_000)
    if study.withheld_share and study.kind != "validation":
        raise InputError(option("withhold"), " is for validation studies: the others show no findings. Leave it out.")
    if study.allowed_misses and study.kind != "facts":
        raise InputError(
            option("allowed_misses"), " is for fact counting: the others ask no attention question. Leave it out."
        )
    if study.dataset not in (known := (*dataset_names(), GAMES)):
        raise InputError(f"There is no data set '{study.dataset}'. Choose from: {', '.join(known)}.")
    if study.dataset == GAMES:
        if study.kind != "validation" or systems:
            raise InputError(
                f"{GAMES} comes with its texts, for validation. Use ",
                option("kind", "validation"),
                ", without ",
                option("systems"),
                ".",
            )
    elif len(systems) < (least := 2 if study.kind == "best-worst" else 1):
        raise InputError(f"Name {least} or more systems in ", option("systems"), ". `numnlg leaderboard` lists them.")


def _check_free(name: str) -> None:
    if any(study.name == name for study in list_studies()):
        raise InputError(f"There is a study '{name}' already, and it is never overwritten. Choose another name.")


def create_study(
    name: str,
    kind: str,
    systems: Sequence[str] = (),
    *,
    dataset: str = DEFAULT_DATASET,
    split: str = "test",
    tables: int | None = None,
    raters: int | None = None,
    panel: int | Sequence[str] | None = None,
    seed: int = 0,
    withhold: float = 0,
    allowed_misses: int = 0,
    pilot: bool = False,
    url: str | None = None,
) -> list[Rater]:
    """Fix a study's sample and design, whole or not at all, and return its raters.

    By default 30 `tables` get 3 `raters` each. A larger `panel`, as a number or as names, shares that work out.
    `url` is where raters reach the app, which `link` then remembers.
    """
    from numnlg.studies import material

    people, per_table = _panel(panel, raters)
    now = datetime.now(UTC).replace(tzinfo=None)
    name, dataset = _name(name, "A study's"), dataset_name(dataset)
    study = Study(0, name, _kind(kind), dataset, split, seed, per_table, withhold, allowed_misses, None, pilot, now)
    _check_design(study, systems)
    app_address(url)
    if tables is not None:
        _within(tables, option("tables"), 1, 100_000)
    _check_free(name)
    shown = material.box_scores(study, tables) if dataset == GAMES else material.result_tables(study, systems, tables)
    shares = share_out([table.example_id for table in shown.tables], [rater.name for rater in people], per_table)
    if not all(shares.values()):
        most = len(shown.tables) * per_table
        raise InputError(f"The study has work for {most} raters, but the panel has {len(people)}. Make it smaller.")
    items = [item for rater, share in shares.items() for item in items_for(study, rater, share, shown.texts)]
    with open_store() as store, store.transaction():
        _check_free(name)
        study = studies.add_study(store, replace(study, checker=shown.checker), shown.tables, shown.texts)
        studies.add_raters(store, study, people, items)
        if url is not None:
            remember_address(study, url)
    return people


def add_rater(study_name: str, name: str, *, like: str | None = None) -> Rater:
    """Another rater, for all tables or for those of the rater `like`, who dropped out or was left out."""
    rater = _new_rater(name)
    with open_store() as store, store.transaction():
        study = find_study(study_name)
        names = [each.name for each in studies.raters_of(store, study)]
        if study.closed_at:
            raise InputError(f"'{study.name}' is closed. ", _REOPEN, " opens it again.")
        if rater.name in names:
            raise InputError(f"'{study.name}' has a rater '{rater.name}' already. Choose another name.")
        if like is not None and like not in names:
            raise InputError(f"'{study.name}' has no rater '{like}'. Choose from: {', '.join(names)}.")
        share = sorted({item.example_id for item in studies.items_of(store, study, like)})
        texts = list(studies.texts_of(store, study).values())
        studies.add_raters(store, study, [rater], items_for(study, rater.name, share, texts))
    return rater


def close_study(name: str, *, reopen: bool = False) -> None:
    """Take no more answers, so that published figures stay as they are."""
    with open_store() as store:
        studies.set_closed(store, find_study(name), not reopen)
