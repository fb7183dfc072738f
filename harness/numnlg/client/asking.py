"""Many requests side by side. Each reply is kept as it arrives, so that none is paid for twice."""

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool
from typing import Any

from pydantic import ValidationError

from numnlg.client.replies import Completion, Reply, Usage, read_reply, without_unfinished_reasoning
from numnlg.client.server import Server
from numnlg.errors import UnavailableError
from numnlg.files.cache import DiskCache
from numnlg.runtime import progress, settings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    messages: Sequence[Mapping[str, str]]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of the request's body. One that is None is not sent."""
    about: str = ""
    """What a message calls it, such as the id of its table."""

    def body(self, model: str) -> dict[str, Any]:
        given = {name: value for name, value in self.parameters.items() if value is not None}
        return {**given, "model": model, "messages": [dict(message) for message in self.messages]}

    def reply(self, completion: Completion, *, cached: bool) -> Reply:
        return read_reply(completion, "\n".join(message["content"] for message in self.messages), cached=cached)


def _cache_name(server: Server) -> str:
    return f"replies/{hashlib.sha256(json.dumps([server.address, server.model]).encode()).hexdigest()[:12]}"


def _kept(cache: DiskCache, requests: Mapping[str, Request]) -> Iterator[tuple[str, Reply]]:
    for key, request in requests.items():
        with suppress(ValidationError):
            yield key, request.reply(Completion.model_validate_json(cache.get(key) or b""), cached=True)


def _fetched(server: Server, cache: DiskCache, requests: Mapping[str, Request]) -> Iterator[tuple[str, Reply]]:
    """After a failure nothing more is sent, but the requests under way are waited for, since they are paid for."""
    if not requests:
        return
    from numnlg.client.connection import Connection

    failures: list[UnavailableError] = []

    def fetch(key: str) -> tuple[str, Reply] | None:
        request = requests[key]
        if failures:
            return None
        try:
            completion = connection.complete(request.body(server.model))
        except UnavailableError as error:
            failures.append(UnavailableError(f"No reply for {request.about}. " * bool(request.about), error))
            return None
        reply = request.reply(completion, cached=False)
        # A server that dropped input will be started again with more room, and must then be asked again.
        if not reply.prompt_cut:
            cache.put(key, completion.model_dump_json().encode())
        return key, reply

    # Unlike an executor's, this pool's threads do not hold up Ctrl-C.
    with closing(Connection(server)) as connection, ThreadPool(min(server.concurrency, len(requests))) as pool:
        yield from filter(None, pool.imap_unordered(fetch, requests))
    if failures:
        raise failures[0]


def _report(server: Server, usage: Usage, task: str) -> None:
    tokens = f"{usage.prompt_tokens:,} tokens in, {usage.completion_tokens:,} out"
    replies = "1 reply" if usage.replies == 1 else f"{usage.replies} replies"
    log.info("%s: %s, %d cut; %s.", task, replies, usage.outputs_cut, tokens)
    if usage.cached:
        folder = settings.cache_dir() / _cache_name(server)
        log.info("%d came from the cache. If the model has changed under its name, delete %s.", usage.cached, folder)
    if usage.inputs_cut:
        log.warning(
            "For %d of %d prompts the server counted too few tokens, so it has probably dropped part of them. "
            "Start it with a longer context (for Ollama, OLLAMA_CONTEXT_LENGTH) and ask again.",
            *(usage.inputs_cut, usage.replies),
        )


def ask(server: Server, requests: Sequence[Request], task: str) -> list[Reply]:
    """A reply to every request, in their order, or `UnavailableError`. `task` names the work in progress and logs."""
    cache = DiskCache(_cache_name(server))
    keys = [json.dumps(request.body(server.model), sort_keys=True) for request in requests]
    distinct = dict(zip(keys, requests, strict=True))
    replies = dict(_kept(cache, distinct))
    missing = {key: request for key, request in distinct.items() if key not in replies}
    progress.report(task, len(replies), len(distinct))
    try:
        for key, reply in _fetched(server, cache, missing):
            replies[key] = reply
            progress.report(task, len(replies), len(distinct))
    except UnavailableError as error:
        kept = f" {len(replies)} of {len(distinct)} replies are kept, and will not be asked for again."
        raise UnavailableError(error, kept * bool(replies)) from None
    if replies:
        _report(server, Usage.of(list(replies.values())), task)
    return without_unfinished_reasoning([replies[key] for key in keys])
