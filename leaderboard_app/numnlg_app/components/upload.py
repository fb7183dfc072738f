"""A file from the visitor."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from numnlg.errors import InputError, Message
from numnlg_app.hosting import UPLOAD_MEGABYTES


def upload(label: str, key: str) -> tuple[bytes, str] | None:
    """The content and the name. The content decides the format, so a file of any name is taken."""
    if (file := st.file_uploader(label, key=key, max_upload_size=UPLOAD_MEGABYTES)) is None:
        return None
    if file.size > UPLOAD_MEGABYTES * 2**20:
        raise InputError(f"{file.name} is past the limit of {UPLOAD_MEGABYTES} MB. Leave out what is not needed.")
    return file.getvalue(), file.name


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:  # Other threads read other visitors' files.
            self.messages.append(record.getMessage() if record.args else Message(record.msg))


@contextmanager
def reading_warnings() -> Iterator[list[str]]:
    """What the library logs about the files that are read in this block, such as a guess at their encoding."""
    log, collector = logging.getLogger("numnlg.files"), _Collector()
    log.addHandler(collector)
    try:
        yield collector.messages
    finally:
        log.removeHandler(collector)
