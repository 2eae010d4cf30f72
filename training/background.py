"""Keeps a process learning whichever fight is in front of the GM."""

import json
import logging
import subprocess
import sys
import threading
from contextlib import suppress

from ..agents.networks.trained import shipped_path
from ..scenarios import Scenario

WORKER = f"{__package__}.fine_tuning"


class FightLearner:
    """The process has the lowest priority, and ends with this one however this one ends."""

    def __init__(self) -> None:
        self._lock, self._scenario = threading.Lock(), None
        self._process: subprocess.Popen[bytes] | None = None

    def follow(self, scenario: Scenario) -> None:
        """Learn this fight, in place of any other. It never waits for the learning."""
        with self._lock:
            before, self._scenario = self._scenario, scenario
            if before and (before is scenario or before.opening.setup == scenario.opening.setup):
                return
            self._end()
            if shipped_path(scenario.game) and not scenario.opening.is_over:
                self._begin(scenario)

    def close(self) -> None:
        with self._lock:
            self._end()

    def _begin(self, scenario: Scenario) -> None:
        try:
            # -P, so that a file in the working folder can't stand in for a module.
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", WORKER],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            logging.getLogger("voidmind.training").warning("Can't learn this fight: %s.", error)
            return
        threading.Thread(target=_send, args=(process, scenario), daemon=True).start()

    def _end(self) -> None:
        if self._process:
            self._process.kill()
            threading.Thread(target=_reap, args=(self._process,), daemon=True).start()
        self._process = None


def _send(process: subprocess.Popen[bytes], scenario: Scenario) -> None:
    assert process.stdin
    with suppress(OSError, ValueError):  # it has been ended already
        process.stdin.write(json.dumps(scenario.as_data(resolved=True)).encode() + b"\n")
        process.stdin.flush()


def _reap(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    process.wait()
    with suppress(OSError):
        process.stdin.close()
