"""Train stock MaskablePPO, with all its defaults, on one environment: a baseline for `train`.

python tools/stock_ppo.py void stock.zip --minutes 10
voidmind match void sb3:stock.zip scripted --games 1000
"""

# pyright: reportMissingImports=false
import argparse
import time

import gymnasium as gym
from sb3_contrib import MaskablePPO

import voidmind.envs  # noqa: F401
from voidmind.scenarios import game_entry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("out")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    until = time.monotonic() + 60 * options.minutes
    env = gym.make(game_entry(options.game).env_id, scenario="generated", opponent="scripted")
    model = MaskablePPO("MultiInputPolicy", env, seed=options.seed)
    model.learn(10**12, callback=lambda *_: time.monotonic() < until)
    model.save(options.out)
    print(f"{model.num_timesteps:,} steps")


if __name__ == "__main__":
    main()
