"""Outputs that are generated but not yet stored. They outlive a failure in scoring, which must not cost a long run."""

import hashlib
import json
from pathlib import Path

from numnlg.client import Server
from numnlg.datasets import Split
from numnlg.files.atomic import write_text
from numnlg.runs.job import Generated, Job
from numnlg.store.info import SystemInfo


class Unscored:
    def __init__(self, job: Job, split: Split, training: dict[str, Split]) -> None:
        data = [repr(each.id) for each in (split, *training.values())]
        server = [Server(job.endpoint, job.name).address] if job.endpoint else []
        identity = json.dumps([job.label, job.device, job.baseline().settings(), data, *server], sort_keys=True)
        self.path: Path = job.workdir / f"unscored-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.json"
        # A baseline without recipes is quick, and may be in the middle of being written.
        self._worth_keeping = job.recipe is not None

    def load(self) -> Generated | None:
        try:
            kept = json.loads(self.path.read_bytes())
            return Generated(kept["outputs"], SystemInfo(**kept["info"]))
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def keep(self, generated: Generated) -> None:
        if self._worth_keeping:
            write_text(self.path, json.dumps({"info": generated.info.model_dump(), "outputs": generated.outputs}))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
