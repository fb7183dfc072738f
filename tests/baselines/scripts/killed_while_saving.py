"""Trains in the given folder, and is killed halfway through writing the second epoch's checkpoint."""

import os
import signal
import sys
from pathlib import Path

from numnlg.baseline import RunOptions, baseline_class
from numnlg.datasets import load_split
from numnlg_baselines.training import checkpoints


def save_half(tensors, path, metadata, save=checkpoints.save_file):
    save(tensors, path, metadata)
    if ".last" in path.name and metadata["epochs"].count("{") == 2:
        os.truncate(path, path.stat().st_size // 2)
        os.kill(os.getpid(), signal.SIGKILL)


checkpoints.save_file = save_half
options = RunOptions("smoke", 0, "cpu", {"epochs": 3}, Path(sys.argv[1]))
baseline_class("pointer-generator")("pointer-generator", options).fit({"val": load_split("sample", "val")})
