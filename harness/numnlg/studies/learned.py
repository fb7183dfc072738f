"""The files in which retraining keeps what it has learned, one for each domain. Only later studies use them."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from numnlg.errors import NumnlgError
from numnlg.files.atomic import write_text
from numnlg.runtime import settings

Domain = Literal["result-tables", "box-scores"]
T = TypeVar("T")


def _path(domain: Domain) -> Path:
    return settings.home() / "retrained" / f"{domain}.json"


def save(domain: Domain, content: Any) -> None:
    write_text(_path(domain), json.dumps(content))


def load(domain: Domain, read: Callable[[Any], T]) -> tuple[T, str] | None:
    """What `read` makes of the domain's file, with a stamp for the checker's version; None if there is no file."""
    if not (path := _path(domain)).exists():
        return None
    content = path.read_bytes()
    try:
        return read(json.loads(content)), f"+retrained-{hashlib.sha256(content).hexdigest()[:7]}"
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise NumnlgError(f"{path} cannot be read. Retrain, or run `numnlg study retrain --reset`.") from error


def reset() -> None:
    """Later studies are pre-annotated by the checker as it ships."""
    for domain in get_args(Domain):
        _path(domain).unlink(missing_ok=True)
