"""Positions with a real choice, as the side to move sees them."""

from itertools import islice

import numpy as np

from support.playing import steps
from voidmind.scenarios import Game, generate


def varied_views(game, scenarios=3, each=8):
    """From random play in generated fights, both stock and homebrew."""
    views = []
    for seed in range(scenarios):
        played = steps(Game(generate(game, seed, "wide" if seed % 2 else "validation"), seed))
        choices = (at.view(at.mover) for at in played if len(at.legal_actions()) > 1)
        views += islice(choices, 0, 5 * each, 5)
    return views


def batch_of(views):
    """Their tables and their masks."""
    seen = [view.observe(view.mover) for view in views]
    tables = {name: np.stack([each[name] for each in seen]) for name in seen[0]}
    return tables, np.stack([view.action_mask() for view in views]).astype(bool)
