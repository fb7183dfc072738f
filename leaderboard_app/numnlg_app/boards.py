"""The boards that visitors may choose, and the first filling of one that has no records."""

import streamlit as st

from numnlg.datasets import SplitId, dataset_names, get_dataset, installed_datasets
from numnlg.systems import list_splits
from numnlg.systems.yardsticks import due_yardsticks
from numnlg_app.components.notices import notice
from numnlg_app.site import Site


def boards(site: Site) -> dict[str, tuple[str, str]]:
    """Data set and split, by their name in addresses. The user's own tables are private until they have a system."""
    installed = installed_datasets()
    shown = [(name, split) for name, dataset in installed.items() for split in reversed(dataset.splits)]
    if len(dataset_names()) > len(installed):
        shown += [(site.dataset, site.split), *((each.dataset, each.split) for each in list_splits())]
    return {f"{dataset}-{split}": (dataset, split) for dataset, split in shown}


def fetch_advice(site: Site, split: SplitId) -> str:
    folder = get_dataset(split.dataset).folder.name
    command = f"numnlg data fetch --dataset {split.dataset} --split {split.split}"
    return site.advice(f"Run `{command}`, or set NUMNLG_DATA to a folder that holds {folder}/.")


@st.fragment(run_every=10)
def _follow(site: Site, split: SplitId, due: list[str]) -> None:
    if due_yardsticks(split) != due or site.queue.complete_board(split, due).failure:
        st.rerun()
    notice("info", f"The template and the controls are being scored on these tables, once. To come: {', '.join(due)}.")


def complete_board(site: Site, split: SplitId) -> None:
    """Start on the template and the controls that the board lacks, and show each as it arrives."""
    if not (due := due_yardsticks(split)):
        return
    dataset = get_dataset(split.dataset)
    if not site.queue.complete_board(split, due).failure:
        _follow(site, split, due)
    elif dataset.is_present(split.split):
        notice("warning", f"The template and the controls could not be scored.{site.advice('The log says why.')}")
    else:
        lacking = f"The template and the controls are scored on {dataset.title}'s tables, which could not be had."
        notice("info", lacking + fetch_advice(site, split))
