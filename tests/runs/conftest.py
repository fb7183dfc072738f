import pytest

_PLUGIN = """
import os

from numnlg.baseline import Baseline


class Echo(Baseline):
    description = "Another package's baseline, without recipes."

    def settings(self):
        return {"times": 1, "word": "shown", **self.options.overrides}

    def generate(self, tables):
        settings = self.settings()
        print("chatter")
        return [" ".join([table.name, *[settings["word"]] * settings["times"]]) for table in tables]


class Counted(Baseline):
    recipes = ("smoke",)
    runs = 0

    def generate(self, tables):
        Counted.runs += 1
        return [f"{table.name}, run {Counted.runs}" for table in tables]


class Raising(Baseline):
    def generate(self, tables):
        raise KeyError("its own fault")


class Short(Baseline):
    def generate(self, tables):
        return ["one"]


class Cheating(Echo):
    def training_splits(self):
        return ("test",)


class Dying(Baseline):
    def generate(self, tables):
        os._exit(1)
"""


@pytest.fixture(scope="session")
def plugin_folder(tmp_path_factory):
    """Another package, as pip would install it."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "other_baselines.py").write_text(_PLUGIN)
    info = folder / "other_baselines-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: other-baselines\nVersion: 1\n")
    names = ("Echo", "Counted", "Raising", "Short", "Cheating", "Dying", "Missing")
    entries = "".join(f"{name.lower()} = other_baselines:{name}\n" for name in names)
    (info / "entry_points.txt").write_text(f"[numnlg.baselines]\n{entries}")
    return folder


@pytest.fixture
def plugin(plugin_folder, monkeypatch):
    monkeypatch.syspath_prepend(plugin_folder)
    import other_baselines

    other_baselines.Counted.runs = 0
    return other_baselines
