import sys

import pytest

from voidmind.app.common import learner
from voidmind.scenarios import all_games


@pytest.fixture(params=all_games(), ids=lambda entry: entry.name)
def entry(request):
    return request.param


@pytest.fixture
def jobs(monkeypatch, fights):
    """The learners that have been started. Their processes only wait to be ended."""
    started, job = [], learner._Job
    monkeypatch.setenv("VOIDMIND_LEARN", "1")
    monkeypatch.setattr(learner, "COMMAND", [sys.executable, "-S", "-c", "input(); input()"])
    monkeypatch.setattr(learner, "_Job", lambda fight: started.append(job(fight)) or started[-1])
    yield started
    for each in started:
        each.end()
