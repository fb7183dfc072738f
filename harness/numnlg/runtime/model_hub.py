"""What is known of the Hugging Face Hub before a download. Needs the `neural` extra."""

from pathlib import Path

from huggingface_hub import constants, get_session, try_to_load_from_cache

MODEL_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TRIES = 2
_TIMEOUT_SECONDS = 10


def cached_folder(model: str, revision: str) -> Path | None:
    """The model's folder in the cache, if that has all of `MODEL_FILES`."""
    cached = [try_to_load_from_cache(model, file, revision=revision) for file in MODEL_FILES]
    return Path(str(cached[0])).parent if all(isinstance(path, str) for path in cached) else None


def hub_answers() -> bool:
    """Whether a download is worth starting. Without a network, the Hub's client spends 23 s retrying each file."""
    for _ in range(_TRIES):
        try:
            get_session().head(constants.ENDPOINT, timeout=_TIMEOUT_SECONDS)
        except Exception:  # The client's HTTP library, and so its errors, differ between its versions.
            continue
        return True
    return False
