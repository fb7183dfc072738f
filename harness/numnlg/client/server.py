"""Where a model is served, and keeping the credentials for it out of everything that is shown or kept."""

import math
import os
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from numnlg.errors import InputError, option

KEY_VARIABLE = "OPENAI_API_KEY"
_SHORTEST_SECRET = 6
"""Anything shorter is no secret, and would be found in ordinary words."""


def _parsed(endpoint: str) -> SplitResult | None:
    try:
        parts = urlsplit(endpoint)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except (ValueError, AttributeError):
        return None
    # An @ further on means a password with an unescaped mark in it, part of which would pass for the host.
    is_plain = endpoint.isprintable() and " " not in endpoint and "@" not in parts.path + parts.query + parts.fragment
    return parts if is_web and is_plain else None


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY_VARIABLE} holds a character that no key has. Set it anew.")
    return key


@dataclass(frozen=True)
class Server:
    """A model behind an OpenAI-compatible server. The key, if it needs one, is read from `OPENAI_API_KEY`.

    >>> Server("https://me:secret@example.org/v1/chat/completions?key=secret", "m").address
    'https://example.org/v1'
    """

    endpoint: str = field(repr=False)
    model: str
    concurrency: int = 8
    """How many requests wait for a reply at once."""
    retries: int = 6
    timeout: float = 600
    """Seconds for one reply."""

    def __post_init__(self) -> None:
        if not _parsed(self.endpoint):
            raise InputError(
                option("endpoint"),
                " must be a web address such as http://127.0.0.1:8000/v1. Percent-encode any marks in a password.",
            )
        if not (self.model and self.model.strip()):
            raise InputError("Say which of the server's models to ask, with ", option("model"), ".")
        if not (self.concurrency >= 1 and self.retries >= 0 and 0 < self.timeout < math.inf):
            raise InputError("The concurrency must be at least 1, the retries at least 0, and the timeout above 0.")

    @property
    def _parts(self) -> SplitResult:
        return urlsplit(self.endpoint)

    @property
    def host(self) -> str:
        return self._parts.hostname or ""

    @property
    def address(self) -> str:
        """Without user, password and query."""
        path = self._parts.path.rstrip("/").removesuffix("/chat/completions")
        return f"{self._parts.scheme}://{self._parts.netloc.rpartition('@')[2]}{path}"

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self._parts.query))

    @property
    def authorization(self) -> str | None:
        """The header's value. A user and password in the address come before the key."""
        if self._parts.username or self._parts.password:
            pair = unquote(f"{self._parts.username}:{self._parts.password or ''}")
            return f"Basic {b64encode(pair.encode()).decode()}"
        return f"Bearer {key}" if (key := _key()) else None

    def redacted(self, text: str) -> str:
        """For what the server says, which may quote what it was sent."""
        written = [self._parts.password or self._parts.username or ""]
        written += [pair.partition("=")[2] for pair in self._parts.query.split("&")]
        secrets = {*written, *map(unquote, written), _key(), (self.authorization or "").partition(" ")[2]}
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "***")
        return text
