"""Getting the app's JavaScript, the ES modules in `browser/`, and its styles to the browser."""

from pathlib import Path

import streamlit as st
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit.components.v2.types import ComponentRenderer

_HERE = Path(__file__).parent
_ADDRESS = "_browser"


class _Modules(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Or else, after an upgrade, a browser would run the old modules on the new server's data.
        response.headers["Cache-Control"] = "no-cache"
        return response


def route() -> Mount:
    """Serves the modules beside the app's pages, under whatever base path Streamlit is configured with."""
    return Mount(f"/{{base:path}}{_ADDRESS}", _Modules(directory=_HERE / "browser"))


def shared_styles() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((_HERE / "components").glob("*.css")))


def component(name: str, module: str, *styles: Path) -> ComponentRenderer:
    """A component that the default export of `browser/<module>` draws, with the shared styles and then `styles`."""
    return st.components.v2.component(
        name,
        css="\n".join([shared_styles(), *(path.read_text(encoding="utf-8") for path in styles)]),
        # Streamlit runs a component's code from a blob, where a relative import has nothing to be relative to.
        js=f'const address = new URL("{_ADDRESS}/{module}", location.href);\n'
        "export default (await import(address)).default;",
    )
