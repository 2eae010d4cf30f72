"""Keeps a process learning whichever fight is in front of the GM."""

import json
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from ...agents.networks.trained import shipped_path
from ...rules.core import Position
from ...scenarios import Game, Scenario
from .learning_text import CANT_LEARN, LEARNING, learning_text

# With -P, a file in the working folder can't stand in for a module.
COMMAND = sys.executable, "-P", "-m", f"{__package__}.learner_process"
LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


class _Job:
    """The process ends with this one however this one ends, since that closes its input."""

    def __init__(self, fight: Scenario) -> None:
        self.fight, self.status, self._process = fight, LEARNING, None
        try:
            pipe = subprocess.PIPE
            process = subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        except OSError as error:
            self.status = f"{CANT_LEARN} Python can't be started: {error.strerror}."
            return
        self._process = process
        with suppress(psutil.Error):
            psutil.Process(process.pid).nice(LOWEST_PRIORITY)
        threading.Thread(target=self._attend, args=[process], daemon=True).start()

    def _attend(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError):  # it has ended already
            process.stdin.write(json.dumps(self.fight.as_data(resolved=True)).encode() + b"\n")
            process.stdin.flush()
        with process.stdout:
            reason = process.stdout.read().decode(errors="replace")
        self.status = f"{CANT_LEARN} {reason}".strip() if process.wait() else ""
        with suppress(OSError):
            process.stdin.close()

    def end(self) -> None:
        if self._process:
            self._process.kill()


class FightLearner:
    """It learns one fight at a time, and nothing here waits for the learning."""

    def __init__(self) -> None:
        self._lock, self._is_closed = threading.Lock(), False
        self._job: _Job | None = None

    def follow(self, game: Game) -> None:
        """Learn this game's fight, in place of any other."""
        if game.position.is_over or not shipped_path(game.opening.game):
            return
        fight = _fight_of(game)
        with self._lock:
            if self._is_closed or (self._job and self._job.fight.opening == fight.opening):
                return
            if self._job:
                self._job.end()
            self._job = _Job(fight)

    def status(self, position: Position) -> str:
        """Whether the commander has learned this position's fight, as a sentence for the GM."""
        job = self._job
        is_followed = job and job.fight.opening.setup == position.setup
        return learning_text(position, job.status if job and is_followed else "")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._job:
                self._job.end()


def _fight_of(game: Game) -> Scenario:
    """Where the present setup began, so that an edit to a ship's damage changes nothing."""
    starts = game.opening, *(each.edit for each in game.history if each.edit)
    same = (each for each in starts if each.opening.setup == game.position.setup)
    return next((each for each in same if not each.opening.is_over), game.scenario)
