"""A file from the visitor."""

import streamlit as st

from numnlg.errors import InputError
from numnlg_app.hosting import UPLOAD_MEGABYTES


def upload(label: str, key: str) -> tuple[bytes, str] | None:
    """The content and the name. The content decides the format, so a file of any name is taken."""
    if (file := st.file_uploader(label, key=key, max_upload_size=UPLOAD_MEGABYTES)) is None:
        return None
    if file.size > UPLOAD_MEGABYTES * 2**20:
        raise InputError(f"{file.name} is past the limit of {UPLOAD_MEGABYTES} MB. Leave out what is not needed.")
    return file.getvalue(), file.name
