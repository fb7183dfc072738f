"""Who may reach the app, and who may submit to it."""

import hmac
import ipaddress
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from numnlg.errors import InputError, option

TOKEN_VARIABLE = "NUMNLG_SUBMIT_TOKEN"
UPLOAD_MEGABYTES = 10
_SHORTEST_TOKEN = 16
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _name_in(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


@dataclass(frozen=True)
class Hosting:
    host: str = "127.0.0.1"
    public_names: tuple[str, ...] = ()
    token: str = field(default="", repr=False)

    @classmethod
    def from_environment(cls, host: str, public_names: Sequence[str] = ()) -> "Hosting":
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if 0 < len(token) < _SHORTEST_TOKEN:
            raise InputError(
                f"{TOKEN_VARIABLE} is short enough to be guessed. Give it at least {_SHORTEST_TOKEN} characters: "
                "openssl rand -hex 16"
            )
        for name in public_names:
            if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
                raise InputError(
                    option("public_names", flag="--public-name"),
                    f" takes a host name alone, such as board.example.org, not '{name}'.",
                )
        if not host.strip("[] "):
            raise InputError(option("host"), " is empty. Give an address, such as 127.0.0.1.")
        return cls(host.strip("[] ").lower(), tuple(name.lower() for name in public_names), token)

    @property
    def is_public(self) -> bool:
        """Whether others than this machine's users may reach the app."""
        return bool(self.public_names) or not _is_loopback(self.host)

    @property
    def is_read_only(self) -> bool:
        return self.is_public and not self.token

    @property
    def names(self) -> tuple[str, ...]:
        """The host names that the app answers to. Empty for any: a public host whose name was not given."""
        if self.is_public and not self.public_names:
            return ()
        return tuple(dict.fromkeys((*self.public_names, self.host, *_LOOPBACK_NAMES)))

    def authorise(self, token: str) -> None:
        """Raise `InputError` unless a visitor who gives this token may write."""
        if self.is_read_only:
            raise InputError("This board is read-only: its maintainer has set no submission token.")
        if self.token and not hmac.compare_digest(token.strip().encode(errors="replace"), self.token.encode()):
            raise InputError("That is not this board's submission token. Ask its maintainer for it.")

    def refusal(self, headers: Mapping[str, str]) -> str | None:
        """Why a request with these headers, named in lower case, is turned away; None if it is welcome."""
        host, origin = headers.get("host", ""), headers.get("origin")
        if self.names and _name_in(f"//{host}") not in self.names:
            return "The app does not answer to this host name. Start it with --public-name NAME."
        if not self.is_public and any(name in headers for name in _PROXY_HEADERS):
            return (
                "The app is behind a proxy, but was started for this machine alone. Start it with --public-name NAME."
            )
        if origin is not None and origin.partition("://")[2] != host and _name_in(origin) not in self.public_names:
            return "Pages of other sites may not use the app."
        return None
