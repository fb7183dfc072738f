"""Write a store, its backup and a record, for later releases to open. Run it once for each new format.

Everything in them is on the invented sample, and the ratings are scripted pilots.
"""

import json
import lzma
import os
import shutil
import tempfile
from pathlib import Path

from numnlg import SystemInfo, load_split, studies, systems
from numnlg.store import open_store, store_path
from numnlg.store.backup import backup
from numnlg.store.records.folder import FORMAT
from numnlg.systems.inbox import Inbox, Upload

QUICK = ["bleu", "rouge-l", "parent", "accuracy"]
COUNTS = {"descriptive_supported": 2, "descriptive_contradicted": 1, "inferred_supported": 0}
ANSWERS = {
    "validation": {"marks": []},
    "facts": {**COUNTS, "inferred_contradicted": 3, "relevance": 4},
    "best-worst": {"grammaticality": "a", "coherence": "b", "conciseness": "a"},
}


def fill(records):
    split = load_split("sample")
    captions = [f"{table.name} shows {table.caption.lower()} Ours gets 99.9, naïvely." for table in split.tables]
    info = SystemInfo(name="recorded", recipe="r", kind="baseline", trained_on=("val",), run={"seed": 1})
    runs = [captions, [f"{text} A second run." for text in captions]]
    systems.submit_runs(runs, split, info, metrics=QUICK, record=records)
    store_path().unlink()  # So that the record comes back by import, with its pointers still unfilled.
    systems.submit(captions, split, SystemInfo(name="mine", authors="Équipe 1"), metrics=QUICK)
    systems.findings_of(systems.submit(split.references, split, "mine", metrics=QUICK, new_version=True).system)
    systems.submit_runs(runs, split, "other", metrics=["rouge-l", "bertscore"], defer_slow=True, ticket="0" * 24)
    systems.remove(systems.submit(captions, split, "withdrawn", metrics=["rouge-l"]).system)
    for kind, answer in ANSWERS.items():
        options = {"dataset": "sample", "tables": 1, "panel": ["script-1", "script-2"], "pilot": True}
        for rater in studies.create_study(kind, kind, ["mine", "other"], **options):
            for position in range(studies.open_screen(rater.key).progress.total):
                screen = studies.open_screen(rater.key, position)
                studies.save_answer(rater.key, position, {"option": 0} if screen.question else answer, 5)
    waiting = dict(zip(split.ids, captions, strict=True))
    Inbox().add(
        Upload(dataset="sample", split="test", info=SystemInfo(name="waiting"), outputs=waiting, new_version=False)
    )
    return {"captions": captions, "references": split.references, "runs": runs}


with tempfile.TemporaryDirectory() as home:
    records = Path(home, "records")
    os.environ |= {"NUMNLG_HOME": home, "NUMNLG_SUBMISSIONS": str(records)}
    expected = fill(records)
    expected["answers"] = {kind: studies.export_study(kind, "jsonl", rows="history") for kind in ANSWERS}
    expected["waiting"] = Inbox().waiting()
    with open_store() as store:
        [(version,)] = store.query("SELECT version FROM schema_version")
    folder = Path(__file__).with_name(f"store-{version}")
    folder.mkdir()
    (folder / "numnlg.duckdb.xz").write_bytes(lzma.compress(store_path().read_bytes()))
    backup(copy := Path(home, "backup.duckdb"))
    (folder / "backup.duckdb.xz").write_bytes(lzma.compress(copy.read_bytes()))
    if not (kept := Path(__file__).with_name(f"record-{FORMAT}")).exists():
        shutil.copytree(records, kept)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
