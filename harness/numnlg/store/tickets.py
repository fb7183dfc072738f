"""Which version of which system each of the app's submissions became."""

from datetime import datetime

from numnlg.datasets import identify_split
from numnlg.store.connection import Store
from numnlg.store.system import Status, System
from numnlg.store.systems import get_system


def save_ticket(store: Store, ticket: str, id: int, status: Status) -> None:
    store.insert("tickets", [{"ticket": ticket, "system_id": id, "status": status}])


def load_ticket(store: Store, ticket: str) -> tuple[System, Status] | None:
    sql = "SELECT id, dataset, split, status FROM tickets JOIN systems ON id = system_id WHERE ticket = ?"
    for id, dataset, split, status in store.query(sql, ticket):
        return get_system(store, identify_split(dataset, split), id), status
    return None


def stored_next_to(store: Store, name: str, time: datetime, *, after: bool) -> System | None:
    """The first version of this name that was stored after the time, or else the last one before it."""
    sql = (
        "SELECT id, dataset, split FROM systems WHERE name = $1 AND recipe IS NULL AND (created_at >= $2) = $3 "
        "ORDER BY abs(epoch_us(created_at) - epoch_us($2)) LIMIT 1"
    )
    for id, dataset, split in store.query(sql, name, time, after):
        return get_system(store, identify_split(dataset, split), id)
    return None
