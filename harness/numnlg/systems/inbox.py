"""Accepted submissions on disk, from before they are scored until they are in the store."""

import re
import secrets
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, PlainSerializer, PlainValidator, TypeAdapter, ValidationError

from numnlg.errors import Cure, Message, NumnlgError
from numnlg.files.atomic import write_text
from numnlg.runtime import settings
from numnlg.store.info import SystemInfo

_TICKET = re.compile(r"[0-9a-f]{24}")
_PARTS = TypeAdapter(list[str | Cure])


def _read_message(stored: object) -> Message:
    return Message(stored) if isinstance(stored, str) else Message(*_PARTS.validate_python(stored))


_StoredMessage = Annotated[
    str, PlainValidator(_read_message), PlainSerializer(lambda text: _PARTS.dump_python(list(Message(text).parts)))
]
"""Kept as its parts, so that whoever shows it can word its cures. Plain text is read too."""


class Upload(BaseModel, frozen=True):
    dataset: str
    split: str
    info: SystemInfo
    outputs: dict[str, str]
    new_version: bool
    further_runs: tuple[dict[str, str], ...] = ()

    @property
    def runs(self) -> list[dict[str, str]]:
        return [self.outputs, *self.further_runs]

    @property
    def system(self) -> tuple[str, str, str]:
        """What the versions of one system share."""
        return self.dataset, self.split, self.info.label


class Receipt(BaseModel, frozen=True):
    """What became of a job."""

    label: str
    status: str
    """As `Submission.status`, or `refused`."""
    reason: _StoredMessage = ""
    version: int | None = None
    """None if it was refused, or is older than the store's table of tickets."""


def issued_at(ticket: str) -> datetime:
    """In UTC, without a zone, as the store has its times."""
    return datetime.fromtimestamp(int(ticket[:16], 16) / 1e9, UTC).replace(tzinfo=None)


class Inbox:
    def __init__(self) -> None:
        self.folder = settings.home() / "inbox"

    def _path(self, ticket: str, state: str) -> Path:
        # A ticket may come from a URL, and must not name any other file.
        return self.folder / f"{ticket if _TICKET.fullmatch(ticket) else 'none'}.{state}.json"

    def add(self, job: Upload) -> str:
        """Write the job, and return its ticket. Tickets sort by age."""
        ticket = f"{time.time_ns():016x}{secrets.token_hex(4)}"
        # Without the fields that were not given, which a new version takes from the earlier one.
        write_text(self._path(ticket, "job"), job.model_dump_json(exclude_unset=True))
        return ticket

    def waiting(self) -> list[str]:
        return sorted(path.name.partition(".")[0] for path in self.folder.glob("[0-9a-f]*.job.json"))

    def job(self, ticket: str) -> Upload | None:
        """None once the job is closed."""
        path = self._path(ticket, "job")
        try:
            return Upload.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError as error:
            raise NumnlgError(f"{path} is damaged. Delete it, and submit the outputs again.") from error

    def close(self, ticket: str, receipt: Receipt) -> None:
        """The outputs of a refused job are kept, since the store does not have them."""
        write_text(self._path(ticket, "receipt"), receipt.model_dump_json())
        if receipt.status == "refused":
            self._path(ticket, "job").replace(self._path(ticket, "refused"))
        else:
            self._path(ticket, "job").unlink()

    def receipt(self, ticket: str) -> Receipt | None:
        try:
            return Receipt.model_validate_json(self._path(ticket, "receipt").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
