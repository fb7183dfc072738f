"""One download, through any proxy that the environment names, with patience for faults that pass."""

import logging
from collections.abc import Callable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import ReadTimeoutError

from numnlg.errors import UnavailableError
from numnlg.runtime import progress

_TRIES = 3
_BACKOFF_SECONDS = 2.0
_CONNECT_SECONDS = 5.0
_READ_SECONDS = 10.0
_LONGEST_WAIT_SECONDS = 120
_PASSING = (408, 429, 500, 502, 503, 504)

log = logging.getLogger(__name__)


class DownloadError(UnavailableError):
    """Its message is the cause alone. The caller knows the cure."""


class _Retry(Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        """urllib3 would wait for hours, without a word."""
        if seconds := super().get_retry_after(response):
            if seconds > _LONGEST_WAIT_SECONDS:
                raise DownloadError(f"the server asks to try again in {seconds / 60:.0f} minutes")
            log.info("The server asks to wait %.0f s.", seconds)
        return seconds


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code}"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate could not be verified (set REQUESTS_CA_BUNDLE to the file of your network's authority)"
    if isinstance(error, requests.exceptions.ProxyError):
        return "the proxy cannot be reached, or refuses (check HTTPS_PROXY)"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure (TLS) connection could be made"
    reason = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(error, requests.Timeout) or isinstance(reason, ReadTimeoutError):
        return "the host did not answer"
    return "the host cannot be reached"


def _body(response: requests.Response, task: str) -> bytes:
    content = bytearray()
    total = int(response.headers.get("Content-Length", 0))
    for chunk in response.iter_content(1 << 16):
        content += chunk
        # Content-Length counts compressed bytes, and so does `tell`.
        progress.report(task, response.raw.tell(), total)
    progress.report(task, len(content), len(content))
    return bytes(content)


def download(url: str, is_published: Callable[[bytes], bool]) -> bytes:
    """The content at `url`, which has passed the test. Raises `DownloadError`."""
    retry = _Retry(
        _TRIES - 1, other=0, backoff_factor=_BACKOFF_SECONDS, status_forcelist=_PASSING, raise_on_status=False
    )
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        # urllib3 retries only until the headers have come. This loop is for faults in the body.
        for _ in range(_TRIES):
            try:
                response = session.get(url, stream=True, timeout=(_CONNECT_SECONDS, _READ_SECONDS))
                response.raise_for_status()
            except requests.RequestException as error:
                raise DownloadError(_cause(error)) from error
            try:
                if is_published(content := _body(response, f"Downloading {Path(url).name}")):
                    return content
                cause = "what arrived has the wrong checksum"
            except requests.RequestException:
                cause = "the transfer broke off or stalled"
    raise DownloadError(cause)
