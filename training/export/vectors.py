"""Test vectors: what Voidmind's own code makes of some positions, and a model's error on them."""

import math
from random import Random
from typing import Any

import numpy as np
import onnxruntime

from ...agents.baselines.agents import ScriptedAgent
from ...agents.checkpoints import AnyTrained
from ...agents.networks import forward
from ...agents.networks.forward import FORWARD
from ...agents.ppo.trained import TrainedEntities
from ...agents.search.evaluator import Estimate
from ...rules.core import Moves, Position, RandomDice
from ...rules.jit.primitives import address_of
from ...scenarios import game_entry, load
from .interface import ILLEGAL, MASK, OUTPUTS, RATINGS

VECTORS = 8
ONLY_ERRORS = 3  # onnxruntime's level of logging. It warns of any input that has a default


def outputs_at(trained: AnyTrained, view: Position) -> dict[str, Any]:
    """For the side to move, with a logit for each of the `legal` actions."""
    legal = sorted(view.legal_actions())
    if isinstance(trained, TrainedEntities):
        logits, value = trained.outputs(view, legal)
        return {"legal": legal, "logits": logits.tolist(), "value": value}
    moves, found, ratings = Moves(count=len(legal)), Estimate(), ScriptedAgent(0).ratings(view)
    moves.actions[: len(legal)] = legal
    given = address_of(view.setup), address_of(view.state), trained.network.record, moves
    FORWARD[forward.rate_unaided](*given)
    unaided = moves.ratings[: len(legal)]
    FORWARD[forward.evaluate](*given, found)
    return {
        "legal": legal,
        "logits": unaided,
        "value": (2 * found.score - 1) * (1 - 2 * view.mover),
        RATINGS: [ratings[action] for action in legal],
        "logits_with_ratings": moves.ratings[: len(legal)],
    }


def vector_at(trained: AnyTrained, view: Position) -> dict[str, Any]:
    tables, found = view.observe(view.mover), outputs_at(trained, view)
    best = found["legal"][int(np.argmax(found["logits"]))]
    return {"tables": {name: each.tolist() for name, each in tables.items()}, **found, "best": best}


def sample_vectors(trained: AnyTrained) -> list[dict[str, Any]]:
    """From all through a random game."""
    position, dice = load(game_entry(trained.metadata.game).default_scenario).start(), RandomDice(0)
    position.settle(dice)
    views, random = [], Random(0)
    while not position.is_over:
        views.append(position.view(position.mover))
        position.play(random.choice(position.legal_actions()), dice)
    return [vector_at(trained, view) for view in views[:: math.ceil(len(views) / VECTORS) or 1]]


def largest_error(model: bytes, vectors: list[dict[str, Any]], actions: int) -> float:
    """Of onnxruntime's outputs for the vectors, as one batch."""

    def spread(key: str, illegal: float) -> np.ndarray:
        rows = np.full((len(vectors), actions), illegal, np.float32)
        for row, vector in zip(rows, vectors, strict=True):
            row[vector["legal"]] = vector[key]
        return rows

    if not vectors:
        return 0.0
    options = onnxruntime.SessionOptions()
    options.log_severity_level = ONLY_ERRORS
    session, first = onnxruntime.InferenceSession(model, options), vectors[0]
    feed = {n: np.array([each["tables"][n] for each in vectors], np.uint8) for n in first["tables"]}
    feed[MASK] = (spread("legal", -1) >= 0).astype(np.uint8)
    feeds, errors = {"logits": feed}, []
    if RATINGS in first:
        feeds["logits_with_ratings"] = feed | {RATINGS: spread(RATINGS, 0)}
    for key, given in feeds.items():
        found: Any = session.run(OUTPUTS, given)
        errors += [found[0] - spread(key, ILLEGAL), found[1] - [each["value"] for each in vectors]]
    return float(np.max([np.abs(each).max() for each in errors]))
