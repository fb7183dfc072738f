"""Any causal language model with a chat template."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, GenerationConfig, PreTrainedTokenizerFast

from numnlg.datasets import Example
from numnlg.errors import InputError
from numnlg.runtime import progress
from numnlg.tables import Table
from numnlg.text.reasoning import reasoning_spans
from numnlg_baselines.devices import decoding, has_bf16
from numnlg_baselines.hub import find_model
from numnlg_baselines.models.base import longest_first
from numnlg_baselines.models.subwords import byte_tokenizer
from numnlg_baselines.prompts import conversation
from numnlg_baselines.recipes import MODEL, SETTING, TINY_RANDOM, PromptSettings
from numnlg_baselines.unfinished import without_unfinished_sentence

_TODAY = datetime(2024, 7, 26)
"""For chat templates that state the date, so that a run repeats."""
_ASKS_FOR_DATE = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")


def _tiny_random() -> tuple[Any, Any]:
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=byte_tokenizer(), eos_token="</s>")
    tokenizer.chat_template = "{% for each in messages %}{{ each.role }}: {{ each.content }}\n{% endfor %}assistant:"
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = AutoConfig.for_model("llama", vocab_size=len(tokenizer), eos_token_id=0, initializer_range=0.5, **sizes)
    return tokenizer, AutoModelForCausalLM.from_config(config)


def _with_rows(table: Table, count: int) -> Table:
    """The table with only `count` rows, in their order: the targeted ones, then the first of the others."""
    ranked = sorted(range(len(table.rows)), key=lambda row: not all(map(table.is_targeted, table.rows[row])))
    kept = sorted(ranked[:count])
    by_row = table.metrics_axis == "row"
    return replace(
        table,
        rows=tuple(table.rows[row] for row in kept),
        row_headers=tuple(table.row_headers[row] for row in kept),
        metrics=tuple(table.metrics[row] for row in kept if row < len(table.metrics)) if by_row else table.metrics,
    )


class Chat:
    def __init__(self, settings: PromptSettings, shots: Sequence[Example], seed: int, device: torch.device) -> None:
        self._settings, self._shots = settings, shots
        self.origin = find_model(settings.model, settings.revision)
        torch.manual_seed(seed)
        if self.origin.name == TINY_RANDOM:
            self._tokenizer, model = _tiny_random()
        else:
            self._tokenizer = self.origin.load(AutoTokenizer)
            if not self._tokenizer.chat_template:
                raise InputError(
                    f"'{settings.model}' has no chat template. Give ", MODEL, " an instruction-tuned model."
                )
            model = self.origin.load(AutoModelForCausalLM, dtype=torch.bfloat16 if has_bf16(device) else torch.float32)
        self._model = model.to(device).eval()
        ends = model.generation_config.eos_token_id
        named = [*(ends if isinstance(ends, list) else [ends]), self._tokenizer.eos_token_id]
        self._ends = [token for token in dict.fromkeys(named) if token is not None]
        # A checkpoint's own defaults often sample or penalise, which the record would not show.
        sampling = {"temperature": settings.temperature, "top_p": settings.top_p, "top_k": 0}
        model.generation_config = GenerationConfig(
            do_sample=bool(settings.temperature),
            **(sampling if settings.temperature else {}),
            num_beams=settings.beams,
            length_penalty=settings.length_penalty if settings.beams > 1 else 1.0,
            no_repeat_ngram_size=settings.no_repeat_ngram,
            max_new_tokens=settings.max_target_tokens,
            eos_token_id=self._ends,
            pad_token_id=self._ends[0],
        )
        positions = getattr(model.config.get_text_config(), "max_position_embeddings", None) or float("inf")
        self._limit = positions - settings.max_target_tokens

    def _render(self, turns: list[dict[str, str]]) -> str:
        template = _ASKS_FOR_DATE.sub(lambda call: repr(_TODAY.strftime(call[2])), self._tokenizer.get_chat_template())
        options = {"add_generation_prompt": True, "tokenize": False, "enable_thinking": False}
        return str(self._tokenizer.apply_chat_template(turns, chat_template=template, **options))

    def _opens_reasoning(self) -> bool:
        """Whether the chat template does, so that an output which is cut while reasoning has no mark of it."""
        last_line = self._render([{"role": "user", "content": ""}]).rstrip().rpartition("\n")[2]
        return any(end > len(last_line) for _, end in reasoning_spans(f"{last_line}."))

    def _encode(self, table: Table) -> list[int]:
        text = self._render(conversation(table, self._settings.prompt, self._shots))
        return list(self._tokenizer(text, add_special_tokens=False, verbose=False).input_ids)

    def prompt(self, table: Table) -> tuple[list[int], int]:
        """The tokens, and how many rows had to go so that they fit. One row always stays."""
        room = min(self._limit, self._settings.max_source_tokens)
        counts = range(2, len(table.rows) + 1)
        rows = 1 + bisect_left(counts, True, key=lambda count: len(self._encode(_with_rows(table, count))) > room)
        tokens = self._encode(_with_rows(table, rows))
        if len(tokens) > self._limit:
            raise InputError(
                f"A prompt has {len(tokens)} tokens with one row of its table, and the model has room for "
                f"{self._limit}. Lower shots or max_target_tokens with ",
                SETTING,
                ", or choose a model with a longer context.",
            )
        return tokens, max(0, len(table.rows) - rows)

    @decoding()
    def _continue(self, prompts: list[list[int]]) -> list[list[int]]:
        width, device = max(map(len, prompts)), self._model.device
        ids = torch.tensor([self._ends[:1] * (width - len(each)) + each for each in prompts], device=device)
        mask = torch.tensor([[0] * (width - len(each)) + [1] * len(each) for each in prompts], device=device)
        return list(self._model.generate(input_ids=ids, attention_mask=mask)[:, width:].tolist())

    def describe(self, tables: Sequence[Table], name: str) -> tuple[list[str], dict[str, int]]:
        """The descriptions, and the counts of what was cut."""
        prompts = [self.prompt(table) for table in tables]
        texts, unfinished, opened = [""] * len(tables), 0, self._opens_reasoning()
        batches = longest_first([tokens for tokens, _ in prompts], self._settings.generation_batch_size)
        for batch in progress.track(batches, f"{name}: generating"):
            for index, tokens in zip(batch, self._continue([prompts[index][0] for index in batch]), strict=True):
                end = next((place for place, token in enumerate(tokens) if token in self._ends), None)
                text = self._tokenizer.decode(tokens[:end], skip_special_tokens=True).strip()
                if opened and end is None and not reasoning_spans(text):
                    text = ""
                texts[index] = without_unfinished_sentence(text) if end is None else text
                unfinished += end is None
        dropped = [rows for _, rows in prompts]
        return texts, {"inputs_cut": sum(map(bool, dropped)), "outputs_cut": unfinished, "rows_dropped": sum(dropped)}
