import itertools
import os
import secrets
from pathlib import Path
from random import Random

import pytest

# Every test runs the build that checks each index and each stored value.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
# Nothing learns in the background, or reads what was learnt, unless a test asks.
os.environ["VOIDMIND_LEARN"] = "0"
_LIBRARIES = itertools.count()


def pytest_configure():
    """A test that moves the home folder must not move the compiled code with it."""
    from voidmind.rules.jit.cache import cache_folder  # numba loads after the setting above

    os.environ["VOIDMIND_CACHE"] = str(cache_folder())
    os.environ["VOIDMIND_LIBRARY"] = os.devnull  # for what outlives a test, as a server may


@pytest.fixture(autouse=True)
def library_folder(tmp_path_factory, monkeypatch):
    """In place of the user's. It doesn't exist until something makes it."""
    folder = tmp_path_factory.getbasetemp() / f"library-{next(_LIBRARIES)}"
    monkeypatch.setenv("VOIDMIND_LIBRARY", str(folder))
    return folder


@pytest.fixture(autouse=True)
def fresh_seeds(request, monkeypatch):
    """What is left unseeded gets the same dice in every run of a test."""
    monkeypatch.setattr(secrets, "randbits", Random(request.node.nodeid).getrandbits)


@pytest.fixture
def fights(tmp_path, monkeypatch):
    """A folder of learned fights for this test alone. Compiled code stays where it is."""
    from voidmind.agents.networks import tuned

    monkeypatch.setattr(tuned, "cache_folder", lambda: tmp_path / "cache")
    return tuned.fights_folder()


@pytest.fixture(scope="session")
def shared():
    """The folder of source texts and independently worked odds, which a clone may lack."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder
