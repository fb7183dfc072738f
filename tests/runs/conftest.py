import shutil
from pathlib import Path

import pytest

_PLUGIN = Path(__file__).with_name("scripts") / "other_baselines.py"


@pytest.fixture(scope="session")
def plugin_folder(tmp_path_factory):
    """Another package, as pip would install it."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(_PLUGIN, folder)
    info = folder / "other_baselines-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: other-baselines\nVersion: 1\n")
    names = ("Echo", "Counted", "Raising", "Short", "Cheating", "Dying", "Missing", "Process")
    entries = "".join(f"{name.lower()} = other_baselines:{name}\n" for name in names)
    (info / "entry_points.txt").write_text(f"[numnlg.baselines]\n{entries}")
    return folder


@pytest.fixture
def plugin(plugin_folder, monkeypatch):
    monkeypatch.syspath_prepend(plugin_folder)
    import other_baselines

    other_baselines.Counted.runs = 0
    return other_baselines
