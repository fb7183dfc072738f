"""From what was asked for to a list of jobs. Every mistake in it is found before the first job starts."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from numnlg import limits
from numnlg.baseline import Baseline, baseline_class, baseline_names
from numnlg.client import Server
from numnlg.errors import InputError, UnavailableError, option
from numnlg.runs.job import Job, is_local_path
from numnlg.store.info import SystemInfo

log = logging.getLogger(__name__)

_DEVICES = ("auto", "cpu", "cuda", "mps")
_DEFAULT_RECIPE = "paper"
_LONGEST_RECIPE = 60
_LONGEST_SEEDS = 20
_SEEDS = range(2**32)


def loadable_baselines() -> dict[str, type[Baseline]]:
    """The installed baselines by name, quick ones first. One that cannot be imported is left out with a warning."""
    classes = {}
    for name in baseline_names():
        try:
            classes[name] = baseline_class(name)
        except UnavailableError as error:
            log.warning(error)
    return dict(sorted(classes.items(), key=lambda item: (bool(item[1].recipes), item[1].kind)))


def _all_names(recipe: str) -> list[str]:
    classes = loadable_baselines()
    known = dict.fromkeys(each for baseline in classes.values() for each in baseline.recipes)
    if recipe not in known:
        raise InputError(f"There is no recipe '{recipe}'. Choose from: {', '.join(known)}.")
    return [name for name, baseline in classes.items() if not baseline.recipes or recipe in baseline.recipes]


def _recipe_of(name: str, wanted: str | None) -> str | None:
    recipes = baseline_class(name).recipes
    if not recipes:
        return None
    if wanted and wanted not in recipes:
        raise InputError(f"{name} has no recipe '{wanted}'. Choose from: {', '.join(recipes)}.")
    return wanted or recipes[0]


def _typed(value: Any, default: Any) -> Any:
    """Text from the command line as a number, truth value or list, unless the setting is text."""
    if isinstance(value, str) and not isinstance(default, str):
        with suppress(ValueError):
            return json.loads(value)
    return value


def _seed_words(seeds: Sequence[int]) -> list[str]:
    if len(seeds) == 1:
        return [f"seed={seed}" for seed in seeds if seed]
    listed = "-".join(map(str, seeds))
    return [f"seeds={listed if len(listed) <= _LONGEST_SEEDS else _digest(listed)}"]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _shown_recipe(job: Job, changes: Mapping[str, Any], seeds: Sequence[int]) -> str | None:
    base = [job.recipe] if job.recipe else []
    base += ["served"] if job.endpoint else []
    seed = _seed_words(seeds)
    words = [f"{name}={value}" for name, value in sorted(changes.items())]
    shown = "+".join([*base, *words, *seed])
    # A path is hashed rather than shortened, since two folders may have the same name.
    local = any(map(is_local_path, changes.values()))
    if local or len(shown) > _LONGEST_RECIPE or not re.fullmatch(r"[\w+=./-]*", shown):
        shown = "+".join([*base, f"custom-{_digest(shown)}", *seed])
    return shown or None


def _runs(job: Job, overrides: Mapping[str, Any], seeds: Sequence[int]) -> list[Job]:
    """The job for each seed, with those of the overrides that its baseline has a setting for."""
    defaults = job.baseline().settings()
    job = replace(job, overrides={key: _typed(overrides[key], defaults[key]) for key in overrides if key in defaults})
    baseline = job.baseline()
    settings = baseline.settings()
    changes = {
        key: settings[key] for key in settings.keys() - baseline.neutral_settings if settings[key] != defaults.get(key)
    }
    if len(seeds) > 1 and settings.get("temperature") == 0 and not baseline.training_splits():
        log.warning("At temperature 0, every seed gives %s the same outputs. Set temperature to sample.", job.name)
    system = replace(job, shown_recipe=_shown_recipe(job, changes, seeds)).label
    return [replace(job, seed=seed, shown_recipe=_shown_recipe(job, changes, [seed]), system=system) for seed in seeds]


def _check_served(name: str, endpoint: str, model: object) -> None:
    if not baseline_class(name).can_be_served:
        raise InputError(f"{name} does not run on a server. Run prompted, or leave out ", option("endpoint"), ".")
    Server(endpoint, str(model or ""))


def _named(jobs: Sequence[Job], label: str) -> list[Job]:
    name, _, recipe = label.partition("@")
    info = SystemInfo.checked(name=name, recipe=recipe or None)
    if len({job.system for job in jobs}) > 1:
        raise InputError(option("name"), " names one system. Run one baseline at a time.")
    if info.name in baseline_names():
        raise InputError(f"'{info.name}' is the name of a baseline. Choose another.")
    return [replace(job, system=info.label, is_named=True) for job in jobs]


def plan(
    names: Sequence[str] | None = None,
    *,
    recipe: str | None = None,
    seeds: Sequence[int] = (0,),
    device: str = "auto",
    overrides: Mapping[str, Any] | None = None,
    endpoint: str | None = None,
    name: str | None = None,
) -> list[Job]:
    """A job for each baseline and seed. A name may be `NAME@RECIPE`; None means all that can run with the recipe.

    A baseline without recipes ignores `recipe`, and an override goes to the baselines that have that setting. The
    seeds of a baseline are the runs of one system, which `name` may name. With `endpoint`, the model is that server's.
    """
    if device not in _DEVICES:
        raise InputError(f"There is no device '{device}'. Choose from: {', '.join(_DEVICES)}.")
    if not seeds or not all(seed in _SEEDS for seed in seeds):
        raise InputError(f"Give at least one seed, each from 0 to {_SEEDS[-1]}.")
    seeds = sorted(set(seeds))
    limits.RUNS.check(len(seeds), "This system")
    everything = names is None
    if names is None:
        recipe = recipe or _DEFAULT_RECIPE
        names = _all_names(recipe)
    wanted = {key.replace("-", "_"): value for key, value in (overrides or {}).items()}
    jobs, settings = {}, set()
    for each, _, own_recipe in (label.partition("@") for label in ([names] if isinstance(names, str) else names)):
        chosen = _recipe_of(each, own_recipe or recipe)
        if endpoint is not None:
            _check_served(each, endpoint, wanted.get("model"))
        first = Job(each, chosen, device=device, endpoint=endpoint or "")
        for job in _runs(first, wanted, (0,) if everything and not chosen else seeds):
            jobs[job.label] = job
            settings |= set(job.baseline().settings())
    if unknown := sorted(set(wanted) - settings):
        choices = f"Choose from: {', '.join(sorted(settings))}." if settings else "They have none."
        raise InputError(f"These baselines have no setting '{unknown[0]}'. {choices}")
    return list(jobs.values()) if name is None else _named(list(jobs.values()), name)
