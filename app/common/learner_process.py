"""The program that learns a fight. It reads the scenario as one line of JSON, and runs until it
has finished or its input is closed. If it can't learn, it prints why."""

import json
import os
import sys
import threading


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    data = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_input, daemon=True).start()
    # Only now, so that it doesn't outlive its parent for as long as these take to load.
    from ...agents.search.budget import usable_cores
    from ...rules.core import VoidmindError
    from ...scenarios import load
    from ...training import fine_tuning

    try:
        fine_tuning.fine_tune(load(data), fine_tuning.RUNS, max(1, usable_cores() // 2))
    except OSError as error:
        _give_up(f"The cache can't be written: {error.strerror}. Set VOIDMIND_CACHE to a folder.")
    except VoidmindError as error:
        _give_up(str(error))


def _give_up(reason: str) -> None:
    sys.stdout.buffer.write(reason.encode(errors="replace")[:1000])
    sys.exit(1)


if __name__ == "__main__":
    main()
