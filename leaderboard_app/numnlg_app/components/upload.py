"""A file from the visitor."""

import base64
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from numnlg.errors import InputError, Message
from numnlg_app.browser_code import component
from numnlg_app.components.markup import element
from numnlg_app.components.notices import notice
from numnlg_app.hosting import UPLOAD_MEGABYTES

_LIMIT = UPLOAD_MEGABYTES * 2**20
# Streamlit's own uploader loses its file with the session, and keeps the earlier one when the next is too large.
_COMPONENT = component("numnlg_upload", "upload.js")


def _content(file: dict) -> tuple[bytes, str]:
    name, encoded = str(file.get("name")), file.get("content")
    content = None if encoded is None else base64.b64decode(encoded)
    if (file.get("size", 0) if content is None else len(content)) > _LIMIT:
        raise InputError(f"{name} is past the limit of {UPLOAD_MEGABYTES} MB. Leave out what is not needed.")
    if content is None:
        raise InputError(f"The browser could not read {name}. Choose the file again.")
    return content, name


def upload(label: str, key: str) -> tuple[bytes, str] | None:
    """The content and the name. The content decides the format, so a file of any name is taken."""
    held = f"{key}-held"  # A component's own state ends when the visitor leaves its page.
    choose = element("label.choose", "Choose a file", element("input", type="file", aria_label=label))
    zone = element(
        "div.drop",
        choose,
        element("span.chosen.as-typed", data_empty=f"or drop it here, of up to {UPLOAD_MEGABYTES} MB"),
        element("button", "Remove", type="button"),
    )
    drawing = element("div.root", element("p.small", label), zone)
    data = {"drawing": drawing, "limit": _LIMIT, "held": st.session_state.get(held, {}).get("name")}
    if (chosen := _COMPONENT(data=data, key=key, on_file_change=lambda: None).get("file")) is not None:
        st.session_state[held] = chosen
    try:
        return _content(file) if (file := st.session_state.get(held)) else None
    except InputError as error:
        notice("error", error.message)
        return None


def forget_upload(key: str) -> None:
    st.session_state.pop(f"{key}-held", None)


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
