"""Descriptions from a model behind an OpenAI-compatible server."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import PurePath
from typing import Any

from numnlg.client import Request, Server, Usage, ask
from numnlg.datasets import Example
from numnlg.runs.job import is_local_path
from numnlg.tables import Table
from numnlg_baselines.prompts import conversation
from numnlg_baselines.provenance import stopwatch
from numnlg_baselines.recipes import ServedSettings
from numnlg_baselines.unfinished import without_unfinished_sentence


def _shown(model: str) -> str:
    """vLLM and llama.cpp name a model by its path."""
    return PurePath(model).name if is_local_path(model) else model


def describe_served(
    tables: Sequence[Table], endpoint: str, settings: ServedSettings, shots: Sequence[Example], seed: int, name: str
) -> tuple[list[str], dict[str, Any]]:
    """The descriptions, and what to record about the run."""
    server = Server(endpoint, settings.model, settings.concurrency, settings.retries, settings.timeout)
    # Servers differ in their defaults, so the ones that all of them know are always sent.
    parameters = {
        "max_tokens": settings.max_target_tokens,
        "temperature": settings.temperature,
        "top_p": settings.top_p,
        "seed": seed if settings.temperature else None,
        **settings.extra,
    }
    requests = [
        Request(conversation(table, settings.prompt, shots), parameters, f"table {place} of {len(tables)}")
        for place, table in enumerate(tables, 1)
    ]
    with stopwatch() as times:
        replies = ask(server, requests, name)
    extra = f", {json.dumps(settings.extra, ensure_ascii=False)}" * bool(settings.extra)
    return [without_unfinished_sentence(reply.text) if reply.cut else reply.text for reply in replies], {
        "model": _shown(settings.model),
        "decoding": f"{settings.description}, at most {settings.max_target_tokens} tokens{extra}",
        "run": {
            "server": {"host": server.host, "models": sorted({_shown(each.model) for each in replies if each.model})},
            "libraries": {"openai": metadata.version("openai")},
            "generation": asdict(Usage.of(replies)) | {"seconds": times["seconds"]},
        },
    }
