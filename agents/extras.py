"""The optional packages, and what to tell someone who lacks them."""

import re
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from ..rules.core import VoidmindError


def require_extra(extra: str, work: str, *modules: str) -> None:
    """Refuse `work` unless these modules, which the extra installs, are there."""
    if missing := [name for name in modules if not sys.modules.get(name) and not find_spec(name)]:
        # Voidmind isn't on PyPI, so asking pip for it by name could fetch a stranger's package.
        packages = " ".join(f'"{each}"' for each in _packages(extra))
        raise VoidmindError(
            f"{work} needs {missing[0]}, from the {extra} extra. In Voidmind's source folder, run "
            f'pip install ".[{extra}]"; or anywhere, pip install {packages}'
        )


def _packages(extra: str) -> list[str]:
    listed = (each.partition(";") for each in requires("voidmind") or ())
    return [name.strip() for name, _, when in listed if re.search(rf"extra == .{extra}\b", when)]
