"""Files from the visitor."""

import base64
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from numnlg.errors import InputError, Message
from numnlg_app.browser_code import component
from numnlg_app.components.markup import Node, element
from numnlg_app.components.notices import notice
from numnlg_app.hosting import UPLOAD_MEGABYTES

_LIMIT = UPLOAD_MEGABYTES * 2**20
# Streamlit's own uploader loses its file with the session, and keeps the earlier one when the next is too large.
_COMPONENT = component("numnlg_upload", "upload.js")


File = tuple[bytes, str]
"""The content and the name. The content decides the format, so a file of any name is taken."""


def _contents(files: Sequence[dict]) -> list[File]:
    names = [str(file.get("name")) for file in files]
    contents = [None if file.get("content") is None else base64.b64decode(file["content"]) for file in files]
    sizes = (file.get("size", 0) if each is None else len(each) for file, each in zip(files, contents, strict=True))
    if sum(sizes) > _LIMIT:
        which = f"{names[0]} is" if len(files) == 1 else f"These {len(files)} files together are"
        raise InputError(f"{which} past the limit of {UPLOAD_MEGABYTES} MB. Leave out what is not needed.")
    if None in contents:
        raise InputError(f"The browser could not read {names[contents.index(None)]}. Choose the file again.")
    return [(content or b"", name) for content, name in zip(contents, names, strict=True)]


def uploads(label: str, key: str, *, add: str | None = None) -> list[File]:
    """Several files can be chosen only with `add`, the words on the button that adds to those that are there."""
    held = f"{key}-held"  # A component's own state ends when the visitor leaves its page.

    def button(tag: str, words: str, name: str) -> Node:
        return element(tag, words, element("input", type="file", aria_label=name, multiple="" if add else None))

    zone = element(
        "div.drop",
        button("label.choose", "Choose files" if add else "Choose a file", label),
        element("span.chosen.as-typed", data_empty=f"or drop here, up to {UPLOAD_MEGABYTES} MB"),
        button("label.choose.add", add, add) if add else None,
        element("button", "Remove", type="button"),
    )
    drawing = element("div.root", element("p.small", label), zone)
    data = {"drawing": drawing, "limit": _LIMIT, "key": key, "holds": bool(st.session_state.get(held))}
    if (chosen := _COMPONENT(data=data, key=key, on_files_change=lambda: None).get("files")) is not None:
        st.session_state[held] = chosen
    try:
        return _contents(st.session_state.get(held, []))
    except InputError as error:
        notice("error", error.message)
        return []


def upload(label: str, key: str) -> File | None:
    return next(iter(uploads(label, key)), None)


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
