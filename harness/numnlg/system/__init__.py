"""What a system is. `numnlg.systems` holds the things that can be done with one."""

from numnlg.system.info import SystemInfo
from numnlg.system.stored import Missing, SavedResult, System, outputs_hash

__all__ = ["Missing", "SavedResult", "System", "SystemInfo", "outputs_hash"]
