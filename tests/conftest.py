import os
from pathlib import Path

import pytest

# Every test runs the build that checks each index and each stored value.
os.environ["NUMBA_BOUNDSCHECK"] = "1"


@pytest.fixture(scope="session")
def shared():
    """The folder of source texts and independently worked odds, which a clone may lack."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder
