"""Optional dependencies, and the message for a missing one."""

from importlib.metadata import requires
from importlib.util import find_spec

from numnlg.errors import UnavailableError

_MODULES = {"neural": ("torch", "transformers"), "cluster": ("ray",)}


def _packages(extra: str) -> str:
    """Named one by one, since `numnlg[extra]` could send pip to look for numnlg in an index."""
    parts = (requirement.partition(";") for requirement in requires("numnlg") or ())
    return " ".join(f'"{package}"' for package, _, marker in parts if extra in marker)


def require_extra(extra: str, purpose: str) -> None:
    """Raise `UnavailableError`, with the command that installs it, unless the extra is installed."""
    if any(find_spec(module) is None for module in _MODULES[extra]):
        raise UnavailableError(
            f"{purpose} needs the '{extra}' extra, which is not installed. "
            f'In a checkout of numnlg, run `pip install -e ".[{extra}]"`; elsewhere, `pip install {_packages(extra)}`.'
        )
