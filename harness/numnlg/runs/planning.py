"""From what was asked for to a list of jobs. Every mistake in it is found before the first job starts."""

import hashlib
import json
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from numnlg.baseline import Baseline, baseline_class, baseline_names
from numnlg.errors import InputError, UnavailableError
from numnlg.runs.job import Job, is_local_path

log = logging.getLogger(__name__)

_DEVICES = ("auto", "cpu", "cuda", "mps")
_DEFAULT_RECIPE = "paper"
_LONGEST_RECIPE = 60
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


def _shown_recipe(job: Job, changes: Mapping[str, Any]) -> str | None:
    base = [job.recipe] if job.recipe else []
    seed = [f"seed={job.seed}"] if job.seed else []
    words = [f"{name}={value}" for name, value in sorted(changes.items())]
    shown = "+".join([*base, *words, *seed])
    # A path is hashed rather than shortened, since two folders may have the same name.
    local = any(map(is_local_path, changes.values()))
    if local or len(shown) > _LONGEST_RECIPE or not re.fullmatch(r"[\w+=./-]*", shown):
        shown = "+".join([*base, f"custom-{hashlib.sha256(shown.encode()).hexdigest()[:8]}", *seed])
    return shown or None


def _configured(job: Job, overrides: Mapping[str, Any]) -> Job:
    """The job with those of the overrides that its baseline has a setting for."""
    defaults = job.baseline().settings()
    job = replace(job, overrides={key: _typed(overrides[key], defaults[key]) for key in overrides if key in defaults})
    changes = {key: value for key, value in job.baseline().settings().items() if value != defaults.get(key)}
    return replace(job, shown_recipe=_shown_recipe(job, changes))


def plan(
    names: Sequence[str] | None = None,
    *,
    recipe: str | None = None,
    seeds: Sequence[int] = (0,),
    device: str = "auto",
    overrides: Mapping[str, Any] | None = None,
) -> list[Job]:
    """A job for each baseline and seed. A name may be `NAME@RECIPE`; None means all that can run with the recipe.

    A baseline without recipes ignores `recipe`, and an override goes to the baselines that have that setting.
    """
    if device not in _DEVICES:
        raise InputError(f"There is no device '{device}'. Choose from: {', '.join(_DEVICES)}.")
    if not seeds or not all(seed in _SEEDS for seed in seeds):
        raise InputError(f"Give at least one seed, each from 0 to {_SEEDS[-1]}.")
    everything = names is None
    if names is None:
        recipe = recipe or _DEFAULT_RECIPE
        names = _all_names(recipe)
    wanted = {key.replace("-", "_"): value for key, value in (overrides or {}).items()}
    jobs, settings = {}, set()
    for name, _, own_recipe in (name.partition("@") for name in ([names] if isinstance(names, str) else names)):
        chosen = _recipe_of(name, own_recipe or recipe)
        for seed in (0,) if everything and not chosen else seeds:
            job = _configured(Job(name, chosen, seed, device), wanted)
            jobs[job.label] = job
            settings |= set(job.baseline().settings())
    if unknown := sorted(set(wanted) - settings):
        choices = f"Choose from: {', '.join(sorted(settings))}." if settings else "They have none."
        raise InputError(f"These baselines have no setting '{unknown[0]}'. {choices}")
    return list(jobs.values())
