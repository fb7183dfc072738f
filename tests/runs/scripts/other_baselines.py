"""The baselines of another package, sound and faulty."""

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


class Process(Baseline):
    def generate(self, tables):
        return [str(os.getpid())] * len(tables)
