"""Starting the app."""

import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from numnlg.datasets import DEFAULT_DATASET, get_dataset, load_split
from numnlg.errors import InputError, UnavailableError, option
from numnlg_app import browser_code, downloads, navigation
from numnlg_app.gate import Gate
from numnlg_app.hosting import TOKEN_VARIABLE, UPLOAD_MEGABYTES, Hosting
from numnlg_app.site import Site
from numnlg_app.theme import THEME

_DEFAULT_PORTS = range(8501, 8601)
_WILDCARDS = ("0.0.0.0", "::")

# Under the library's name, so that the command prints it as it does the library's messages.
log = logging.getLogger("numnlg.app")


def open_site(hosting: Hosting, dataset: str | None, split: str, *, unblind: bool = False) -> Site:
    """Get the data if it can be had. If not, and no data set was asked for, the app opens on the sample."""
    wanted = dataset or DEFAULT_DATASET
    try:
        load_split(wanted, split)
    except UnavailableError as error:
        outcome = "shows recorded scores only" if dataset else "opens on the invented sample"
        log.warning("%s could not be had, so the app %s. %s", get_dataset(wanted).title, outcome, error)
        return Site(dataset or "sample", split, fell_back=not dataset, hosting=hosting, unblind=unblind)
    return Site(wanted, split, hosting=hosting, unblind=unblind)


def _free_port(host: str, wanted: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in _DEFAULT_PORTS if wanted is None else [wanted]:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(
                    f"Cannot listen on '{host}'. Give ", option("host"), " an address of this machine."
                ) from error
    raise InputError(
        f"Port {wanted or _DEFAULT_PORTS[0]} is in use, or reserved. Choose another with ", option("port"), "."
    )


def streamlit_options(hosting: Hosting, port: int) -> dict[str, Any]:
    """These take precedence over the user's own configuration of Streamlit."""
    return {
        "server.address": hosting.host,
        "server.port": port,
        "server.headless": True,
        "server.allowedHosts": list(hosting.names) or ["*"],
        "server.corsAllowedOrigins": [f"https://{name}" for name in hosting.public_names],
        "server.enableCORS": True,
        "server.enableXsrfProtection": True,
        "server.enableAgentApi": False,
        "server.maxUploadSize": UPLOAD_MEGABYTES,
        "server.fileWatcherType": "none",
        "browser.serverAddress": "localhost",
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
        "client.toolbarMode": "viewer",
        "client.showErrorDetails": "none" if hosting.is_public else "full",
        "client.showErrorLinks": False,
        "global.disableWidgetStateDuplicationWarning": True,
        "runner.postScriptGC": False,
        **THEME,
    }


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _announce(hosting: Hosting, port: int, browser: bool) -> None:
    host = "localhost" if hosting.host in _WILDCARDS else hosting.host
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    if hosting.is_read_only:
        log.info("Others may reach the app, so it is read-only. Set %s to take submissions.", TOKEN_VARIABLE)
    print(f"The leaderboard is at {url} (Ctrl+C stops it)", flush=True)
    if browser and _has_screen():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    public_names: Sequence[str] = (),
    dataset: str | None = None,
    split: str = "test",
    browser: bool = True,
    unblind: bool = False,
) -> None:
    """Serve the app until it is interrupted."""
    hosting = Hosting.from_environment(host, public_names)
    free = _free_port(hosting.host, port)
    site = open_site(hosting, dataset, split, unblind=unblind)

    def script() -> None:
        navigation.show(site)

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
        _announce(hosting, free, browser)
        yield

    routes = [browser_code.route(), downloads.route(site)]
    app = st.App(script, lifespan=lifespan, routes=routes, middleware=[Middleware(Gate, hosting=hosting)])
    try:
        site.queue.resume()
        app.run(config=streamlit_options(hosting, free))
    except KeyboardInterrupt:
        pass
    finally:
        site.queue.stop()
