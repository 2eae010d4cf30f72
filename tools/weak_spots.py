"""Look for fights in which one agent is measurably weaker than another.

    python tools/weak_spots.py commander:5ms search:5ms --games 20

It plays every shipped scenario, and the first twenty of each game's `unusual` split. Any that go
badly are played again, for longer and on fresh dice, and only that second match counts.
"""

# pyright: reportMissingImports=false
import argparse
from statistics import fmean

from voidmind.evaluation import Match
from voidmind.evaluation.workers.connecting import on_workers
from voidmind.scenarios import all_games, generate, shipped

UNUSUAL = 20
SUSPECT = 0.45
LONGER = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs=2)
    parser.add_argument("--game", action="append")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--workers", type=int)
    given, weak = parser.parse_args(), []
    with on_workers(given.workers) as workers:
        for game in given.game or [entry.name for entry in all_games()]:
            unusual = [generate(game, number, "unusual") for number in range(UNUSUAL)]
            for kind, fights in {"shipped": shipped(game), "unusual": unusual}.items():
                scores = []
                for fight in fights:
                    agents = tuple(given.agents)
                    result = Match(fight, agents, given.games, seed=given.seed).play(workers)
                    scores.append((result.adjusted or result).score)
                    if scores[-1] < SUSPECT:
                        again = Match(fight, agents, LONGER * given.games, seed=given.seed + 1)
                        found = (result := again.play(workers)).adjusted or result
                        bounds = f"{found.low:.3f} to {found.high:.3f}; {result.games}"
                        print(f"  {fight.name}: {found.score:.3f} ({bounds})", flush=True)
                        weak += [fight.name] * (found.high < 0.5)
                print(f"{game}, {len(fights)} {kind}: {fmean(scores):.3f} on average", flush=True)
    raise SystemExit(f"Weaker in: {', '.join(weak)}" if weak else 0)


if __name__ == "__main__":
    main()
