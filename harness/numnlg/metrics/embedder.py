"""Contextual token embeddings for BERTScore. Importing this module imports torch."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

from numnlg.errors import UnavailableError
from numnlg.runtime import progress
from numnlg.runtime.model_hub import MODEL_FILES, cached_folder, hub_answers

MAX_TOKENS = 512
# A CPU gains nothing from larger batches, and would spend the time on their padding.
_CPU_BATCH_TOKENS = 384
_GPU_BATCH_TOKENS = 16384

log = logging.getLogger(__name__)


def _snapshot(model: str, revision: str) -> Path:
    """The model's folder. The network is asked only when a file is missing."""
    if folder := cached_folder(model, revision):
        return folder

    def unavailable(cause: str) -> UnavailableError:
        return UnavailableError(
            f"BERTScore needs the model {model}, which could not be downloaded ({cause}). Run "
            f"`hf download {model} {' '.join(MODEL_FILES)} --revision {revision}` on a machine with a network, "
            "and copy its Hugging Face cache here."
        )

    if not hub_answers():
        raise unavailable("the Hugging Face Hub cannot be reached")
    log.info("Downloading %s (1.4 GB, once) for BERTScore.", model)
    try:
        folder = Path(snapshot_download(model, revision=revision, allow_patterns=list(MODEL_FILES)))
        for file in MODEL_FILES:
            (folder / file).stat()
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        raise unavailable(type(error).__name__) from error
    return folder


def _device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def _batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Positions grouped by length, longest first, so that little of a batch is padding."""
    order = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    while order:
        size = max(1, budget // lengths[order[0]])
        yield order[:size]
        order = order[size:]


def _multiply_with_onednn(encoder: torch.nn.Module) -> None:
    """Torch's default, MKL, leaves AVX-512 unused on AMD processors. The precision stays the same."""
    for layer in encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(lambda _, inputs: inputs[0].to_mkldnn())
            layer.register_forward_hook(lambda _, __, output: output.to_dense())


class Embedder:
    """The first `layers` layers of an encoder, on a GPU where there is one."""

    def __init__(self, model: str, revision: str, layers: int) -> None:
        folder = _snapshot(model, revision)
        self.device = _device()
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()  # It would list the weights of the layers that are left out.
        transformers.logging.disable_progress_bar()
        try:
            self._tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
            encoder = transformers.AutoModel.from_pretrained(
                folder, num_hidden_layers=layers, add_pooling_layer=False, dtype=torch.float32
            )
        except Exception as error:  # Each file has its own reader, with its own errors.
            raise UnavailableError(
                f"The model {model} cannot be read. Delete it to fetch it anew.\nIt is in {folder}: {error}"
            ) from error
        finally:
            transformers.logging.set_verbosity(verbosity)
        self._tokeniser.enable_truncation(MAX_TOKENS)
        self._encoder = encoder.to(self.device).eval()
        if self.device == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX512":
            _multiply_with_onednn(self._encoder)

    def is_cut(self, text: str) -> bool:
        return bool(self._tokeniser.encode(text).overflowing)

    def embed(self, texts: Sequence[str], task: str) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Yield each text's position and its unit vectors: one a token, with the start and end markers."""
        ids = [encoding.ids for encoding in self._tokeniser.encode_batch(list(texts))]
        lengths = list(map(len, ids))
        done = 0
        for batch in _batches(lengths, _CPU_BATCH_TOKENS if self.device == "cpu" else _GPU_BATCH_TOKENS):
            progress.report(task, done, sum(lengths))
            vectors = self._encode([ids[position] for position in batch])
            for row, position in enumerate(batch):
                yield position, vectors[row, : lengths[position]]
                done += lengths[position]
        progress.report(task, done, done)

    def _encode(self, ids: list[list[int]]) -> NDArray[np.float32]:
        rows = [torch.tensor(row, device=self.device) for row in ids]
        padded = torch.nn.utils.rnn.pad_sequence(rows, True, self._encoder.config.pad_token_id)
        mask = torch.nn.utils.rnn.pad_sequence(list(map(torch.ones_like, rows)), True)
        with torch.inference_mode():
            states = self._encoder(input_ids=padded, attention_mask=mask).last_hidden_state
            return torch.nn.functional.normalize(states, dim=-1).cpu().numpy()
