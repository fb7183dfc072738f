"""Messages. Streamlit's own read Markdown, which would garble a user's file name or system name."""

import re
from collections.abc import Sequence
from typing import Literal

from numnlg_app.components.markup import Child, draw, element
from numnlg_app.controls import for_app

_COMMAND = re.compile(r"`(numnlg [^`\n]*)`")


def with_commands(message: str) -> list[Child]:
    """The message as typed, with its cures as controls and numnlg's commands set as code."""
    return [element("code", part) if place % 2 else part for place, part in enumerate(_COMMAND.split(for_app(message)))]


def notice(kind: Literal["info", "success", "warning", "error"], message: str, items: Sequence[str] = ()) -> None:
    draw(
        element(
            f"div.notice.{kind}",
            element("p.as-typed", *with_commands(message)),
            element("ul", *(element("li", *with_commands(item)) for item in items)) if items else None,
            role="alert" if kind == "error" else "status",
        )
    )
