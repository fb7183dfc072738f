"""Finding a pretrained model: a local folder, or one commit of a repository on the Hugging Face Hub."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numnlg.errors import InputError, UnavailableError
from numnlg_baselines.recipes import MODEL, TINY_RANDOM, pinned_revision


@dataclass(frozen=True)
class ModelSource:
    name: str
    revision: str
    """A commit of the Hub, or a digest of a local folder's files."""
    local: bool = False

    def __str__(self) -> str:
        name = Path(self.name).name if self.local else self.name
        return f"{name}@{self.revision}" if self.revision else name

    def load(self, loader: Any, **options: Any) -> Any:
        """`loader.from_pretrained`, from the cache without a request where it is there. Runs no code of the model's."""
        from numnlg.runtime.model_hub import cached_folder, hub_answers

        with _explained(self.name), _without_progress_bars():
            if not self.local:
                at_hand = bool(cached_folder(self.name, self.revision)) or not hub_answers()
                options |= {"revision": self.revision, "local_files_only": at_hand}
            return loader.from_pretrained(self.name, trust_remote_code=False, **options)


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    from transformers.utils import logging

    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError, RevisionNotFoundError
    from safetensors import SafetensorError

    unknown = (HFValidationError, RepositoryNotFoundError, RevisionNotFoundError)
    try:
        yield
    except (OSError, ValueError, SafetensorError, *unknown) as error:
        # transformers hands on the Hub's errors inside an OSError.
        if any(isinstance(each, GatedRepoError) for each in _causes(error)):
            raise UnavailableError(
                f"The model '{name}' is gated. Ask for access at https://huggingface.co/{name}, then run "
                "`hf auth login` or set HF_TOKEN."
            ) from error
        if any(isinstance(each, unknown) for each in _causes(error)):
            raise InputError(
                f"'{name}' is neither a folder nor a model that the Hugging Face Hub offers at that revision. "
                "Check the spelling; for a private model, run `hf auth login`."
            ) from error
        cause = str(error).strip().partition("\n")[0]
        if Path(name).is_dir():
            raise InputError(f"The folder {name} does not hold a model that can be loaded here: {cause}") from error
        raise UnavailableError(
            f"The model '{name}' could not be loaded: {cause}\nCheck the connection to the Hugging Face Hub, or give ",
            MODEL,
            " a local folder.",
        ) from error


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return f"local-{digest.hexdigest()[:12]}"


def find_model(name: str, revision: str = "") -> ModelSource:
    """The model at an exact revision: the one asked for, else the pinned one, else the latest."""
    if name == TINY_RANDOM:
        return ModelSource(name, "")
    if (folder := Path(name).expanduser()).is_dir():
        return ModelSource(str(folder.absolute()), _digest(folder), local=True)
    revision = revision or pinned_revision(name)
    if not re.fullmatch("[0-9a-f]{40}", revision):
        from huggingface_hub import hf_hub_download

        from numnlg.runtime.model_hub import hub_answers

        with _explained(name):
            config = hf_hub_download(name, "config.json", revision=revision or None, local_files_only=not hub_answers())
        revision = Path(config).parent.name
    return ModelSource(name, revision)
