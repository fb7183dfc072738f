"""Asking a served model for the claims in texts."""

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numnlg.accuracy.result_tables.model_reader.answer import readings_in
from numnlg.accuracy.result_tables.model_reader.question import instructions, question, reply_schema
from numnlg.accuracy.result_tables.reading import Reading
from numnlg.accuracy.result_tables.schema import Schema
from numnlg.client import Reply, Request, Server, ask
from numnlg.tables import Table
from numnlg.text.sentences import sentence_spans

_MAX_TOKENS = 4096

log = logging.getLogger(__name__)


class ModelReader:
    """For `check(..., reader=...)`. `extra` has further fields of each request; one that is None is not sent."""

    def __init__(self, server: Server, extra: Mapping[str, Any] | None = None) -> None:
        self._server = server
        self._parameters = {
            "max_tokens": _MAX_TOKENS,
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": {"name": "claims", "schema": reply_schema()}},
            **(extra or {}),
        }
        self._replies: dict[str, Reply] = {}
        asked = hashlib.sha256(json.dumps([instructions(), self._parameters], sort_keys=True).encode()).hexdigest()
        self.signature = f"model:{server.model}@{asked[:7]}"
        """With a hash of the instructions and the decoding."""

    def _fetch(self, texts: Iterable[tuple[str, Schema]]) -> None:
        asked = {question(text, schema): (text, schema) for text, schema in texts if sentence_spans(text)}
        if not (new := [each for each in asked if each not in self._replies]):
            return
        # Some chat templates have no system role.
        requests = [Request([{"role": "user", "content": f"{instructions()}\n\n{q}"}], self._parameters) for q in new]
        self._replies |= zip(new, ask(self._server, requests, "Reading claims"), strict=True)
        if faulty := sum(any(reading.doubt for reading in self.read(*asked[each])) for each in new):
            log.warning("In %d of %d texts, some of the reply is not valid and stays undecided.", faulty, len(new))

    def read_ahead(self, texts: Iterable[tuple[Table, str, Sequence[str]]]) -> None:
        """Ask about many texts side by side, each with its table and `ours`, so that `read` need not wait."""
        self._fetch((text, Schema(table, ours)) for table, text, ours in texts)

    def read(self, text: str, table: Schema) -> list[Reading]:
        if not sentence_spans(text):
            return []
        self._fetch([(text, table)])
        reply = self._replies[question(text, table)]
        if reply.prompt_cut:
            return readings_in("", text, table, cut=True)
        return readings_in(reply.text, text, table, cut=reply.cut)
